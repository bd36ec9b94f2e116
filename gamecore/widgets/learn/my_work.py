"""A learner's own page: what they have done, and the one file that they hand in."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import ipywidgets as w

from gamecore.classroom.attempts import (
    Try,
    file_stem,
    guide_name,
    practice_name,
    same_name,
    tidy_name,
    work_from_bytes,
)
from gamecore.classroom.journal import journal as journal
from gamecore.classroom.marking import KEY, OUTCOMES, SIGNS, outcome, rules_known, steps_done
from gamecore.draw.scene import Scene
from gamecore.engine.registry import game_names, rules_of
from gamecore.formats import files
from gamecore.lessons.examples import bundled
from gamecore.lessons.exercises import Exercise, exercise_from_bytes
from gamecore.lessons.guide import find_guide, has_guide
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.errors import GameError
from gamecore.words.text import Text, labelled, phrase, quote

TITLE = phrase("classroom.my-work")
WidgetFor = Callable[[Exercise], Panel]
_KEPT = {
    "disk": phrase("classroom.on-disk"),
    "browser": phrase("classroom.in-browser"),
    "memory": phrase("classroom.in-memory"),
}


def add_tab(host: Any, widget_for: WidgetFor | None = None) -> None:
    """Offer the page among a panel's `tabs`. It is built, as `my_work`, when first opened."""
    holder = w.VBox()

    def fill() -> None:
        if not holder.children:
            host.my_work = MyWork(widget_for, host)
            holder.children = [host.my_work.widget]

    host.tabs.add("work", TITLE, holder, fill)


def _exercise_upload(panel: Panel, host: Panel, widget_for: WidgetFor) -> w.FileUpload:
    """A control of `panel` that shows the exercise of a file in `host`'s place."""

    def show(name: str, content: bytes) -> None:
        host.visit(widget_for(exercise_from_bytes(name, content)), phrase("classroom.back"))

    return panel.upload(phrase("classroom.open-exercise-file"), show)


class ExerciseOpener(Panel):
    description = "gamecore exercise, from a file"

    def __init__(self, widget_for: WidgetFor) -> None:
        super().__init__()
        self.file, self._text = _exercise_upload(self, self, widget_for), grow(w.HTML())
        self.lay_out(row(self._text, self.file, self.language_button), self.notice)

    def heading(self) -> list[Text | str]:
        return [phrase("classroom.choose-file")]

    def picture(self) -> Scene:
        return Scene(height=0)

    def refresh(self) -> None:
        self._text.value = markup.block("gc-prompt", self.heading()[0], self.lang)


class _Confirmation(NamedTuple):
    question: Text
    yes: Text
    action: Callable[[], None]


class _Line(NamedTuple):
    words: Text
    outcome: str | None


class MyWork(Panel):
    """`host` is the board under which it is shown, if any."""

    description = "gamecore work"

    def __init__(self, widget_for: WidgetFor | None = None, host: Panel | None = None) -> None:
        super().__init__()
        self.journal, self._name_seen = journal(), ""
        self._asking: _Confirmation | None = None
        self.name_box = self.label(w.Text(), phrase("classroom.your-name"))
        self.watch(self.name_box, self.journal.rename)
        self.link, self.list, self._kept, self._warning = w.HTML(), w.HTML(), w.HTML(), w.HTML()
        self.earlier_file = self.upload(phrase("classroom.add-my-earlier-work"), self._add_earlier)
        self.afresh_button = self.button(phrase("classroom.next-learner"), self._ask_afresh)
        self.confirm_button = self.button("", self._confirm, main=True)
        self.cancel_button = self.button(phrase("classroom.no"), self._cancel)
        self._question = row(grow(self._warning), self.confirm_button, self.cancel_button)
        opening = [_exercise_upload(self, host or self, widget_for)] if widget_for else []
        show_if(self.language_button, host is None)
        self.lay_out(
            row(self.name_box, grow(self.link), self.language_button),
            self._kept,
            self.list,
            row(*opening, self.earlier_file, self.afresh_button),
            self._question,
            self.notice,
        )
        # A download link holds its file, and must not go stale while another lesson is played.
        self.follow_store()

    def _add_earlier(self, file: str, content: bytes) -> None:
        try:
            work = work_from_bytes(content)
        except GameError as error:
            raise files.in_file(file, error.text) from error

        def add() -> None:
            self.journal.adopt(work)
            added = phrase("classroom.is-added", file=file, learner=quote(work.learner))
            self.tell(added, "right")

        mine, self._asking = self.journal.work(), None
        if same_name(work.learner, mine.learner) or not (mine.learner or mine.attempts):
            add()
        else:
            doubt = phrase("classroom.someone-else", file=file, other=quote(work.learner))
            self._ask(_Confirmation(doubt, phrase("classroom.yes-mine"), add))

    def _ask_afresh(self) -> None:
        yes = phrase("classroom.yes-start-afresh")
        self._ask(_Confirmation(phrase("classroom.sure"), yes, self._start_afresh))

    def _ask(self, confirmation: _Confirmation) -> None:
        self._asking = confirmation
        self.reveal(self._question)

    def _cancel(self) -> None:
        self._asking = None

    def _confirm(self) -> None:
        asked, self._asking = self._asking, None
        if asked:
            asked.action()

    def _start_afresh(self) -> None:
        aside, folder = self.journal.start_afresh(), self.journal.store.folder
        done = phrase("classroom.list-is-empty")
        kept = folder and phrase("classroom.put-aside", done=done, file=str(folder / aside))
        self.tell(kept or done, "right")

    # Showing

    def heading(self) -> list[Text | str]:
        return [TITLE, phrase("classroom.my-work-intro")]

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
            self.link.value = markup.block("gc-quiet", phrase("classroom.name-first"), lang)
        self._kept.value = markup.block("", _KEPT[self.journal.store.where], lang)
        key = markup.block("gc-quiet", KEY, lang)
        self.list.value = self._list(work.attempts) + key + self._put_aside()
        show_if(self._question, self._asking)
        if self._asking:
            self._warning.value = markup.note(self._asking.question, lang=lang)
            self.confirm_button.description = self._asking.yes.say(lang)

    def _list(self, attempts: list[Try]) -> str:
        tried: dict[str, list[Try]] = {}
        for attempt in attempts:
            tried.setdefault(attempt.exercise, []).append(attempt)
        groups = [(rules_of(g).title, list(self._lines(g, tried))) for g in game_names()]
        own = [_line(tries[-1].title, tries) for tries in tried.values()]
        teachers = self._group(phrase("classroom.from-your-teacher"), own)
        return teachers + "".join(self._group(*group) for group in groups)

    def _lines(self, game: str, tried: dict[str, list[Try]]) -> Iterator[_Line]:
        """All that comes with a game. It takes their attempts out of `tried`."""
        if has_guide(game):
            tries = tried.pop(guide_name(game), [])
            reached = max((each.reached for each in tries), default=0)
            done = steps_done(reached, len(find_guide(game).step))
            words = labelled(phrase("classroom.guided-game-line"), done.text)
            yield _Line(words, done.outcome if tries else None)
        if rules_of(game).questions:
            done = rules_known(game, self.journal.standings(game))
            words = labelled(phrase("classroom.practice-line"), done.text)
            yield _Line(words, done.outcome if tried.pop(practice_name(game), []) else None)
        for name, entry in (bundled("exercises", game) | bundled("questions", game)).items():
            yield _line(entry["title"], tried.pop(name, []))

    def _group(self, name: Text | str, lines: list[_Line]) -> str:
        lang, marks, shown = self.lang, [line.outcome for line in lines], []
        for words, mark in lines:
            sign = mark and f'role="img" aria-label="{OUTCOMES[mark].say(lang)}">{SIGNS[mark]}'
            text = markup.escape(words, lang)
            shown.append(f'<div class="gc-{mark or "quiet"}"><b {sign or ">"}</b> {text}</div>')
        count = phrase("classroom.count-solved", name=name, n=marks.count("solved"), all=len(marks))
        body = f'<div class="gc-marks">{"".join(shown)}</div>'
        return self._folded(count, body, opened=any(marks)) if lines else ""

    def _put_aside(self) -> str:
        """A browser has no folder in which to find it."""
        aside = self.journal.put_aside() if self.journal.store.where == "browser" else []
        links = " ".join(markup.download(e.key, e.key, e.text, self.lang) for e in aside)
        return links and self._folded(phrase("classroom.earlier-learners"), links, opened=False)

    def _folded(self, summary: Text, body: str, *, opened: bool) -> str:
        heading = f"<summary>{markup.escape(summary, self.lang)}</summary>"
        return f'<details class="gc-work"{" open" * opened}>{heading}{body}</details>'


def _line(title: str | tuple[str, str], tries: list[Try]) -> _Line:
    words = Text(title, title) if isinstance(title, str) else Text(*title)
    question, successes = any(each.answer for each in tries), [each.solved for each in tries]
    return _Line(words, outcome(tries, successes, question=question) if tries else None)
