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
from gamecore.store import store
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.ask_first import AskFirst
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.learn.exercise import widget_for
from gamecore.widgets.play import autosave
from gamecore.words.errors import GameError
from gamecore.words.text import phrase, quote

_DRAFT = "draft"
Take = Callable[[Draft, Sketch, Callable[[], object]], object]


class SaveForm:
    def __init__(self, panel: Panel, desk: Desk) -> None:
        self._panel, self._desk = panel, desk
        self.rehearsal: Panel | None = None
        self._replaceable: set[Path] = set()
        self.try_button = panel.button(phrase("editor.rehearse"), self._try, main=True)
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
            raise GameError(phrase("editor.file-exists", path=str(path)))
        files.write_atomically(path, files.to_json(exercise.data()))
        self._panel.tell(phrase("editor.saved", path=str(path)), "right")


class DraftKeeper:
    """Saves each game's draft after every change, and offers those of other editors."""

    def __init__(self, panel: Panel, desk: Desk, question: AskFirst, take: Take) -> None:
        self._panel, self._desk, self._question, self._take = panel, desk, question, take
        self.choice = grow(panel.dropdown(phrase("editor.your-drafts"), []))
        self.resume_button = panel.button(phrase("editor.resume-it"), self._resume, main=True)
        self.delete_button = panel.button(phrase("editor.delete-draft"), self._ask_to_delete)
        not_now = panel.button(phrase("editor.not-now"), self._decline)
        self.widget = row(self.choice, self.resume_button, self.delete_button, not_now)
        self.start_afresh()
        panel.follow_store(self._look)

    def start_afresh(self) -> None:
        self._owner, self._declined = secrets.token_hex(6), False
        self._kept: dict[str, tuple[autosave.Slot, str]] = {}
        self._look()

    def _look(self) -> None:
        others = (e for e in store().entries(f"{_DRAFT}-") if self._owner not in e.key)
        self._offers = {} if self._declined else {e.key: e for e in others if _name_of(e.text)}

    def _decline(self) -> None:
        self._declined, self._offers = True, {}

    def _resume(self) -> None:
        if entry := self._offers.get(self.choice.value):
            draft, sketch = Draft.restored(entry.text)

            def go_on_with_it() -> None:
                """Under a key of its own, so that the draft that was on the desk stays too."""
                self._kept[draft.title] = autosave.Slot(_DRAFT, self._owner, entry.key), ""

            self._take(draft, sketch, go_on_with_it)

    def _ask_to_delete(self) -> None:
        if entry := self._offers.get(self.choice.value):
            self._question.ask(
                phrase("editor.delete-for-good", name=quote(_name_of(entry.text))),
                (phrase("editor.keep-work"), lambda: None),
                (phrase("editor.yes-delete"), lambda: store().delete(entry.key)),
            )

    def refresh(self) -> None:
        # The first content is the editor's untouched start, which is not worth offering.
        title, content = self._desk.draft.title, self._desk.draft.saved(self._desk.sketch)
        slot, before = self._kept.get(title) or (autosave.Slot(_DRAFT, self._owner), content)
        self._kept[title] = slot, content
        if content != before:
            slot.keep(content)
            self._look()
        labels = {k: f"{_name_of(e.text)} · {autosave.when(e)}" for k, e in self._offers.items()}
        self._panel.offer(self.choice, [(label, key) for key, label in labels.items()])
        show_if(self.widget, self._offers)


@lru_cache(maxsize=256)
def _name_of(saved: str) -> str | None:
    """`None` for a damaged draft."""
    with suppress(GameError):
        draft, sketch = Draft.restored(saved)
        return (sketch.title[0] or sketch.title[1] or draft.opening.rules.title)[:80]
    return None
