"""A class's results on the page, with their spreadsheet, and the page that files are dropped on."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count
from pathlib import PurePosixPath

import ipywidgets as w

from gamecore.classroom.collect import Collection
from gamecore.classroom.inbox import items_of
from gamecore.classroom.marking import KEY, OUTCOMES, SIGNS
from gamecore.classroom.results import NOBODY_YET, Results, Sheet
from gamecore.classroom.roster import Pupil, roster_from_bytes
from gamecore.draw.picture import Bundle
from gamecore.draw.scene import Scene
from gamecore.lessons.exercises import Exercise
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import Text, join, phrase

_LISTS = (".csv", ".tsv", ".xlsx", ".ods")


class ResultsView(Panel):
    def __init__(self, results: Results) -> None:
        super().__init__()
        self._results, self.description = results, repr(results).strip("<>")
        self.link, self.tables = w.HTML(), w.HTML()
        self.lay_out(self.link, self.tables, self.notice)

    def refresh(self) -> None:
        self.link.value = _csv_link(self._results, self.lang)
        self.tables.value = _tables(self._results, self.lang)

    def still(self) -> Bundle:
        """Saved as its tables rather than as a picture."""
        return {"text/plain": repr(self), "text/html": _tables(self._results, self.lang)}, {}


class MarkingDesk(Panel):
    """Marks the files that are dropped on it. It keeps none of them. `results` is the latest."""

    description = "gamecore marking"

    def __init__(self, exercises: Sequence[tuple[str, Exercise]], roster: Sequence[Pupil]) -> None:
        super().__init__()
        self._exercises, self._roster = exercises or None, roster
        self._files: dict[str, bytes] = {}
        self.results: Results | None = None
        self.files = w.FileUpload(multiple=True, icon="", tooltip="", button_style="primary")
        self.watch(self.label(self.files, phrase("classroom.choose-files")), self._take)
        lists = ",".join([*_LISTS, ".txt"])
        self.roster = self.upload(phrase("classroom.choose-roster"), self._take_roster, lists)
        self.clear_button = self.button(phrase("classroom.clear-files"), self.start_afresh)
        self._invitation, self._count, self.link, self.tables = (w.HTML() for _ in range(4))
        zone = w.VBox([self._invitation, row(self.files, self.roster)]).add_class("gc-drop")
        zone.add_class(f"gc-upload-{self.files.model_id}")
        self._summary = row(self.link, grow(self._count), self.clear_button)
        self.lay_out(zone, self.notice, self._summary, self.tables)

    def _take(self, chosen: Sequence[w.Bunch]) -> None:
        if not chosen:  # the control has only been emptied, below
            return
        self.files.value, lists = (), []
        for upload in chosen:
            path, content = PurePosixPath(upload["name"]), bytes(upload["content"])
            if any(part.startswith((".", "__MACOSX")) for part in path.parts):
                continue
            if path.suffix.lower() in _LISTS and len(path.parts) == 1:
                lists.append((path.name, content))
                continue
            name, twins = str(path), count(2)
            while self._files.setdefault(name, content) != content:  # two pupils, one file name
                name = str(path.with_stem(f"{path.stem} ({next(twins)})"))
        self._mark()
        for name_and_content in lists:
            self._take_roster(*name_and_content)

    def _take_roster(self, name: str, content: bytes) -> None:
        self._roster = roster_from_bytes(name, content)
        self._mark()

    def start_afresh(self) -> None:
        self._files, self._roster, self.results = {}, [], None

    def _mark(self) -> None:
        self.results = Results(Collection(items_of(self._files), self._exercises, self._roster))

    def heading(self) -> list[Text | str]:
        return [phrase("classroom.drop-files")]

    def picture(self) -> Scene:
        return Scene(height=0)

    def refresh(self) -> None:
        results, lang = self.results, self.lang
        privacy = markup.block("gc-quiet", phrase("classroom.files-stay"), lang)
        self._invitation.value = markup.block("gc-prompt", self.heading()[0], lang) + privacy
        counts = [phrase("classroom.n-files", n=len(self._files))]
        counts += [phrase("classroom.n-pupils", n=len(self._roster))] * bool(self._roster)
        self._count.value = markup.block("gc-quiet", join(counts, " · "), lang)
        self.link.value = _csv_link(results, lang) if results else ""
        self.tables.value = _tables(results, lang) if results else ""
        show_if(self._summary, results)


def _csv_link(results: Results, lang: str) -> str:
    content = results.to_csv(lang=lang).decode()
    label = phrase("classroom.download-csv")
    return markup.download(label, "results.csv", content, lang, "text/csv")


def _tables(results: Results, lang: str) -> str:
    learners, exercises, *others, missing, problems = results.sheets()
    # Exercises go by number, so that a whole lesson's worth fits across the page.
    signs: dict[object, str] = {OUTCOMES[name]: sign for name, sign in SIGNS.items()}
    grid = Sheet(
        learners.title,
        [*learners.header[:2], *range(1, len(exercises.rows) + 1)],
        [[*cells[:2], *(signs.get(c, "") for c in cells[2:])] for cells in learners.rows],
    )
    numbered = Sheet(
        exercises.title,
        exercises.header[:1] + exercises.header[2:],
        [
            [join([f"{number}.", title, f"({name})"]), *counts]
            for number, (name, title, *counts) in enumerate(exercises.rows, 1)
        ],
    )
    key = markup.block("gc-quiet", KEY if grid.rows else NOBODY_YET, lang)
    return (
        _sheet(grid, lang)
        + key
        + "".join(_sheet(each, lang) for each in [missing, problems, numbered, *others])
    )


def _sheet(sheet: Sheet, lang: str) -> str:
    if not sheet.rows:
        return ""
    table = markup.sheet(sheet.header, sheet.rows, lang)
    for name, sign in SIGNS.items():
        table = table.replace(f"<td>{sign}</td>", f'<td class="gc-{name}">{sign}</td>')
    title = markup.escape(sheet.title, lang)
    return f'<h4 class="gc-heading">{title}</h4><div class="gc-report">{table}</div>'
