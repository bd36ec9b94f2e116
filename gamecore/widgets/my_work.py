"""A learner's own page: what they have solved, and the one file that they hand in."""

from __future__ import annotations

import threading
import time
import weakref
from functools import cache
from pathlib import Path
from typing import Any

import ipywidgets as w

from gamecore.classroom.attempts import Try, file_stem, tidy_name, work_from_bytes
from gamecore.classroom.journal import Journal
from gamecore.classroom.marking import OUTCOMES, outcome
from gamecore.draw.scene import Scene
from gamecore.engine.registry import game_names, rules_of
from gamecore.formats import files
from gamecore.lessons.examples import bundled
from gamecore.lessons.exercises import exercise_from_bytes
from gamecore.widgets import autosave, markup
from gamecore.widgets.base import Panel, grow, lock, row, show_if
from gamecore.widgets.class_results import KEY, SIGNS
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase

TITLE = phrase("classroom.my-work")
_POLL_SECONDS = 1.0
_pages: weakref.WeakSet[MyWork] = weakref.WeakSet()


def journal() -> Journal:
    """The one that every lesson on this computer shares, or this kernel's if autosave is off."""
    home = autosave.folder()
    return _journal_in(home and home / "work")


@cache
def _journal_in(folder: Path | None) -> Journal:
    found = Journal(folder)
    found.listeners.append(_update_pages)
    return found


def _update_pages() -> None:
    with lock:
        pages = list(_pages)
    for page in pages:
        page.act(lambda: None, quietly=True)


@cache
def _follow_other_kernels(followed: Journal) -> None:
    """A download link holds its file, and must not go stale while another lesson is played."""

    def follow(seen: object) -> None:
        while True:
            time.sleep(_POLL_SECONDS)
            if (now := followed.stamp()) != seen:
                seen = now
                _update_pages()

    if followed.folder:
        threading.Thread(target=follow, args=(followed.stamp(),), daemon=True).start()


def exercise_upload(panel: Panel, host: Panel) -> Any:
    """A control of `panel` that shows the exercise of a file in `host`'s place."""

    def show(name: str, content: bytes) -> None:
        from gamecore.widgets.exercise import widget_for

        host.visit(widget_for(exercise_from_bytes(name, content)), phrase("classroom.back"))

    return panel.upload(phrase("classroom.open-exercise-file"), show)


def add_tab(host: Any) -> None:
    """Offer the page under a board, and build it only when it is first opened."""
    holder = w.VBox()

    def fill() -> None:
        if not holder.children:
            host.my_work = MyWork(host)
            holder.children = [host.my_work.widget]

    host.tabs.add("work", TITLE, holder, fill)


class ExerciseOpener(Panel):
    description = "gamecore exercise, from a file"

    def __init__(self) -> None:
        super().__init__()
        self.file, self._text = exercise_upload(self, self), grow(w.HTML())
        self.lay_out(row(self._text, self.file, self.language_button), self.notice)

    def heading(self) -> list[Text | str]:
        return [phrase("classroom.choose-your-teachers-file")]

    def picture(self) -> Scene:
        return Scene(height=0)

    def refresh(self) -> None:
        self._text.value = markup.block("gc-prompt", self.heading()[0], self.lang)


class MyWork(Panel):
    """`host` is the exercise under which it is shown, if any."""

    description = "gamecore work"

    def __init__(self, host: Panel | None = None) -> None:
        super().__init__()
        self.journal, self._confirming, self._name_seen = journal(), False, ""
        self.name_box = self.label(w.Text(), phrase("classroom.your-name"))
        self.watch(self.name_box, self.journal.rename)
        self.link, self.list, self._kept, self._warning = w.HTML(), w.HTML(), w.HTML(), w.HTML()
        self.exercise_file = exercise_upload(self, host or self)
        earlier = phrase("classroom.add-my-earlier-work")
        self.earlier_file = self.upload(earlier, self._adopt)
        self.afresh_button = self.button(phrase("classroom.next-learner"), self._ask_first)
        yes = phrase("classroom.yes-start-afresh")
        self.confirm_button = self.button(yes, self._start_afresh, main=True)
        cancel = self.button(phrase("classroom.no"), self._ask_first)
        self._question = row(grow(self._warning), self.confirm_button, cancel)
        show_if(self.language_button, host is None)
        self.lay_out(
            row(self.name_box, grow(self.link), self.language_button),
            self._kept,
            self.list,
            row(self.exercise_file, self.earlier_file, self.afresh_button),
            self._question,
            self.notice,
        )
        with lock:
            _pages.add(self)
        _follow_other_kernels(self.journal)

    def _adopt(self, name: str, content: bytes) -> None:
        try:
            work = work_from_bytes(content)
        except GameError as error:
            raise files.in_file(name, error.text) from error
        self.journal.adopt(work)
        self.tell(phrase("classroom.name-is-added", name=name), "right")

    def _ask_first(self) -> None:
        self._confirming = not self._confirming

    def _start_afresh(self) -> None:
        self._confirming = False
        done = phrase("classroom.list-is-empty")
        kept = phrase("classroom.done-earlier-work-is-kept")
        aside = self.journal.start_afresh()
        self.tell(kept(done=done, file=str(aside)) if aside else done, "right")

    # Showing

    def heading(self) -> list[Text | str]:
        return [
            TITLE,
            phrase("classroom.exercises-that-you-have-solved"),
        ]

    def picture(self) -> Scene:
        return Scene(height=0)

    def refresh(self) -> None:
        work, lang = self.journal.work(), self.lang
        # Only a name changed elsewhere may replace what is being typed here.
        if work.learner not in (self._name_seen, tidy_name(self.name_box.value)):
            self.name_box.value = work.learner
        self._name_seen = work.learner
        if work.learner:
            label = phrase("classroom.download-my-work")
            name = f"{file_stem(work.learner) or 'my'}-work.json"
            self.link.value = markup.download(label, name, work.to_json(), lang)
        else:
            self.link.value = markup.block("gc-quiet", _NAME_FIRST, lang)
        self._kept.value = markup.block("", _ON_DISK if self.journal.folder else _IN_MEMORY, lang)
        self.list.value = self._list(work.attempts) + markup.block("gc-quiet", KEY, lang)
        self._warning.value = markup.note(_SURE, lang=lang)
        show_if(self._question, self._confirming)

    def _list(self, attempts: list[Try]) -> str:
        tried: dict[str, list[Try]] = {}
        for attempt in attempts:
            tried.setdefault(attempt.exercise, []).append(attempt)
        marks = {
            name: outcome([each.solved for each in tries], question=tries[0].answer is not None)
            for name, tries in tried.items()
        }
        groups: dict[Text | str, dict[str, Any]] = {
            rules_of(game).title: {n: e["title"] for n, e in bundled("exercises", game).items()}
            for game in game_names()
        }
        known = bundled("exercises")
        own = {name: tries[-1].title for name, tries in tried.items() if name not in known}
        groups = {phrase("classroom.from-your-teacher"): own, **groups}
        return "".join(self._group(*group, marks) for group in groups.items() if group[1])

    def _group(self, name: Text | str, titles: dict[str, Any], marks: dict[str, str]) -> str:
        lang, lines = self.lang, []
        for exercise, title in titles.items():
            mark = marks.get(exercise)
            words = markup.escape(title if isinstance(title, str) else Text(*title), lang)
            if mark:
                sign = f'<b role="img" aria-label="{OUTCOMES[mark].say(lang)}">{SIGNS[mark]}</b>'
                lines.append(f'<div class="gc-{mark}">{sign} {words}</div>')
            else:
                lines.append(f'<div class="gc-quiet"><b></b> {words}</div>')
        count = phrase("classroom.name-n-of-all-solved")
        solved = sum(marks.get(exercise) == "solved" for exercise in titles)
        summary = markup.escape(count(name=name, n=solved, all=len(titles)), lang)
        opened = " open" if titles.keys() & marks.keys() else ""
        body = f'<div class="gc-marks">{"".join(lines)}</div>'
        return f'<details class="gc-work"{opened}><summary>{summary}</summary>{body}</details>'


_NAME_FIRST = phrase("classroom.name-first")
_ON_DISK = phrase("classroom.on-disk")
_IN_MEMORY = phrase("classroom.in-memory")
_SURE = phrase("classroom.this-empties-list-and-name")
