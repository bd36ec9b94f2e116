"""An exercise's way out of the author widget, and the draft that outlives its kernel."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import ipywidgets as w

from gamecore import host
from gamecore.classroom.draft import Desk, Draft
from gamecore.classroom.sketch import Sketch
from gamecore.formats import files
from gamecore.lessons.exercises import Exercise
from gamecore.store import Entry, store
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.learn.exercise import Puzzle, Question, widget_for
from gamecore.widgets.play import autosave
from gamecore.words.errors import GameError
from gamecore.words.text import phrase

_DRAFT = "draft"


class SaveForm:
    def __init__(self, panel: Panel, desk: Desk) -> None:
        self._panel, self._desk = panel, desk
        self.rehearsal: Puzzle | Question | None = None
        self._replaceable: set[Path] = set()
        trial = phrase("editor.try-it-as-learner")
        self.try_button = panel.button(trial, self._try, main=True)
        self.link = w.HTML()
        self.path = panel.label(grow(w.Text()), phrase("editor.file"))
        self.save_button = panel.button(phrase("editor.save"), self._save)
        on_disk = row(self.path, self.save_button)
        # A visitor must not write on the server's disk, and a browser's own is gone with the page.
        self._served = host.is_a_visit()
        show_if(on_disk, not self._served)
        self.widget = w.VBox([row(self.try_button, self.link), on_disk])

    def fill(self, exercise: Exercise | None) -> None:
        self.try_button.disabled = self.save_button.disabled = exercise is None
        self.link.value = ""
        if exercise:
            label = phrase("editor.download-exercise")
            self.path.placeholder = name = f"{exercise.name}.json"
            content = files.to_json(exercise.data())
            self.link.value = markup.download(label, name, content, self._panel.lang)

    def _try(self) -> None:
        self.rehearsal = widget_for(self._desk.exercise(), rehearsal=True)
        self._panel.visit(self.rehearsal, phrase("editor.back-to-editor"))

    def _save(self) -> None:
        if self._served:
            return
        exercise = self._desk.exercise()
        path = files.as_path(self.path.value.strip() or ".").absolute()
        if os.path.isdir(path):
            path /= f"{exercise.name}.json"
        elif path.suffix.lower() != ".json":
            path = path.with_name(f"{path.name}.json")
        known, self._replaceable = self._replaceable, {path}
        if os.path.exists(path) and path not in known:
            message = phrase("editor.path-already-exists")
            raise GameError(message(path=str(path)))
        files.write_atomically(path, files.to_json(exercise.data()))
        self._panel.tell(phrase("editor.saved-as-path", path=str(path)), "right")


class DraftKeeper:
    """Saves each game's draft after every change, and offers it when the cell is run again."""

    def __init__(self, panel: Panel, desk: Desk, take: Callable[[Draft, Sketch], object]) -> None:
        self._panel, self._desk, self._take = panel, desk, take
        self._owner = secrets.token_hex(6)
        self._kept: dict[str, tuple[autosave.Slot, str]] = {}
        self._offers: list[Entry] = []
        self._declined: set[str] = set()
        self._text = grow(w.HTML())
        self.resume_button = panel.button(phrase("editor.resume-it"), self._resume)
        self.widget = row(
            self._text, self.resume_button, panel.button(phrase("editor.not-now"), self._decline)
        )
        self._look()
        panel.follow_store(self._look)

    def _look(self) -> None:
        """The last editor's drafts: it may have had one for each game."""
        others = [e for e in store().entries(f"{_DRAFT}-") if _owner_of(e) != self._owner]
        last = [entry for entry in others if _owner_of(entry) == _owner_of(others[0])]
        self._offers = [e for e in last if e.key not in self._declined and _name_of(e.text)]

    def _decline(self) -> None:
        self._declined |= {entry.key for entry in self._offers[:1]}
        self._look()

    def _resume(self) -> None:
        if self._offers:
            self._take(*Draft.restored(self._offers[0].text))
            self._decline()

    def refresh(self) -> None:
        # The first content is the editor's untouched start, which is not worth offering.
        title, content = self._desk.draft.title, self._desk.draft.saved(self._desk.sketch)
        slot, before = self._kept.get(title) or (autosave.Slot(_DRAFT, self._owner), content)
        self._kept[title] = slot, content
        if content != before:
            slot.keep(content)
        show_if(self.widget, self._offers)
        for entry in self._offers[:1]:
            offer = phrase(
                "editor.your-draft-of-when", when=autosave.when(entry), name=_name_of(entry.text)
            )
            self._text.value = markup.note(offer, lang=self._panel.lang)


def _owner_of(entry: Entry) -> str:
    return entry.key.split("-")[1]


@lru_cache(maxsize=8)
def _name_of(saved: str) -> str | None:
    """`None` for a damaged draft."""
    with suppress(GameError):
        draft, sketch = Draft.restored(saved)
        return (sketch.title[0] or sketch.title[1] or draft.opening.rules.title)[:80]
    return None
