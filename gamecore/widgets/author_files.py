"""An exercise's way out of the author widget, and the draft that outlives its kernel."""

from __future__ import annotations

import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import ipywidgets as w

from gamecore.classroom.draft import Draft
from gamecore.classroom.sketch import Sketch
from gamecore.formats import files
from gamecore.lessons.exercises import Exercise
from gamecore.widgets import autosave, markup
from gamecore.widgets.base import grow, row, show_if
from gamecore.widgets.exercise import Puzzle, Question, widget_for
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import phrase

if TYPE_CHECKING:
    from gamecore.widgets.author import Author

_DRAFT = "draft"


class SaveForm:
    def __init__(self, author: Author) -> None:
        self._author = author
        self.rehearsal: Puzzle | Question | None = None
        self._replaceable: set[Path] = set()
        trial = phrase("editor.try-it-as-learner")
        self.try_button = author.button(trial, self._try, main=True)
        self.link = w.HTML()
        self.path = author.label(grow(w.Text()), phrase("editor.file"))
        self.save_button = author.button(phrase("editor.save"), self._save)
        on_disk = row(self.path, self.save_button)
        # The visitors of a served lesson must not write on its owner's disk.
        self._served = "VOILA_REQUEST_URL" in os.environ
        show_if(on_disk, not self._served)
        self.widget = w.VBox([row(self.try_button, self.link), on_disk])

    def fill(self, exercise: Exercise | None) -> None:
        self.try_button.disabled = self.save_button.disabled = exercise is None
        self.link.value = ""
        if exercise:
            label = phrase("editor.download-exercise")
            self.path.placeholder = name = f"{exercise.name}.json"
            content = files.to_json(exercise.data())
            self.link.value = markup.download(label, name, content, self._author.lang)

    def _try(self) -> None:
        self.rehearsal = widget_for(self._author.exercise(), rehearsal=True)
        self._author.visit(self.rehearsal, phrase("editor.back-to-editor"))

    def _save(self) -> None:
        if self._served:
            return
        exercise = self._author.exercise()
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
        self._author.tell(phrase("editor.saved-as-path", path=str(path)), "right")


class DraftKeeper:
    """Saves the draft after every change, and offers the last one when the cell is run again."""

    def __init__(self, author: Author) -> None:
        self._author, self._written = author, ""
        home = autosave.folder()
        self._path = home and home / f"{_DRAFT}-{secrets.token_hex(8)}.json"
        self._offer: tuple[Path, Draft, Sketch] | None = None
        for path in autosave.saves(_DRAFT)[:1]:
            with suppress(GameError):
                self._offer = (path, *Draft.restored(files.read_bytes(path)))
        self._text = grow(w.HTML())
        self.resume_button = author.button(phrase("editor.resume-it"), self._resume)
        later = author.button(phrase("editor.not-now"), lambda: setattr(self, "_offer", None))
        self.widget = row(self._text, self.resume_button, later)

    def keep(self, content: str) -> None:
        """The first content is the widget's untouched start, which is not worth offering."""
        before, self._written = self._written, content
        if self._path is None or before in ("", content):
            return
        first = not os.path.exists(self._path)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(self._path, content)
        except (OSError, BadFile):
            self._author.tell(_NOT_KEPT, "wrong")
        for old in autosave.saves(_DRAFT)[autosave.KEPT :] if first else ():
            with suppress(OSError):
                old.unlink()

    def fill(self) -> None:
        show_if(self.widget, self._offer)
        if self._offer:
            path, draft, sketch = self._offer
            name = sketch.title[0] or sketch.title[1] or draft.opening.rules.title
            offer = phrase("editor.your-draft-of-when")
            offer = offer(when=autosave.when(path), name=name[:80])
            self._text.value = markup.note(offer, lang=self._author.lang)

    def _resume(self) -> None:
        if self._offer:
            (_, draft, sketch), self._offer = self._offer, None
            self._author.take(draft, sketch)


_NOT_KEPT = phrase("editor.not-kept")
