"""A question on a board: answer it, see the working, and get another."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

import ipywidgets as w

from gamecore.classroom.journal import journal
from gamecore.classroom.practice import Examiner
from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus
from gamecore.engine.events import Event
from gamecore.lessons.questions import Kind, Named, Question
from gamecore.lessons.replies import read_reply
from gamecore.widgets.board.game_board import GameBoard
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, announced, grow, row, show_if
from gamecore.widgets.learn import answers, my_work
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase

_MOST_TOLD = 6
"""Events in the working under the board. The rest can be stepped through."""


class _Picture(NamedTuple):
    caption: Text
    view: Any
    events: list[Event]
    is_figure: bool = False


class Quiz(Panel):
    """What a prediction and practice share. `question` is on the board, and `reply` answers it."""

    def __init__(self, question: Question, examiner: Examiner, more: Text) -> None:
        super().__init__()
        self.examiner, self.journal = examiner, journal()
        self._task, self._verdict = announced(grow(w.HTML())), announced(grow(w.HTML()))
        self._working = w.HTML()
        self.bar = answers.AnswerBar(self, [], self.answer)
        self.more_button = self.button(more, self.ask_another, main=True)
        self.back_button, self.next_button = (
            self.button(label, partial(self._turn, by), repeats=True)
            for label, by in ((phrase("practice.back"), -1), (phrase("practice.forward"), 1))
        )
        self._after = row(self._verdict, self.back_button, self.next_button, self.more_button)
        self.board = GameBoard(self, question.game, log=self._events_so_far)
        self.tabs = self.board.tabs
        my_work.add_tab(self)
        self.reply: str | None = None
        self._pictures: list[_Picture] = []
        self._pose(question)

    def arrange(self, *below: w.Widget) -> None:
        board = self.board
        above = self._task, self.bar.widget, self._after, board.top
        self.lay_out(*above, board.canvas, self._working, board.under, *below, board.footer)

    def next_kind(self) -> Kind[Any]:
        return self.question.kind

    def answer(self, reply: str) -> None:
        if self.reply is not None:
            raise GameError(phrase("practice.answered"))
        asked = self.question.asked
        asked.accepts(reply)  # it refuses what is no answer, which costs nothing
        kinds, moment = [event.kind for event in self.question.case.events], asked.moment
        self.reply = reply
        self._shown = kinds.index(moment) + 1 if moment in kinds else len(self._pictures) - 1
        self.board.animate = True
        self.journal.keep_answer(self.question, reply)
        self._hand_focus_to(self.more_button)

    def ask_another(self) -> None:
        def found(question: Question) -> None:
            self._pose(question)
            self._hand_focus_to(self.bar.widget.children[0])

        def failed(error: GameError) -> None:
            self._looking = False
            self.explain(error)

        if not self._looking:
            self._looking = True
            self.background(self.examiner.find(self.next_kind()), found, failed)

    def _pose(self, question: Question) -> None:
        self.question, self.board.game, self._looking = question, question.game, False
        self.reply = None
        self.choices = _choices(question)
        self._pictures, self._shown = _pictures(question), 0
        self.bar.offer(self.choices)

    def _turn(self, by: int) -> None:
        self._shown = min(max(self._shown + by, 0), len(self._pictures) - 1)
        self.board.animate = by > 0

    def _hand_focus_to(self, control: w.Widget) -> None:
        """The control that had the keyboard has just been hidden."""
        self.update()
        control.focus()

    # Showing

    def heading(self) -> list[Text | str]:
        return [*self._title(), self.question.asked.task, answers.offered(self.choices)]

    def _title(self) -> list[Text]:
        posed = self.question.posed
        return [Text(*posed.title)] if isinstance(posed, Named) else []

    def picture(self) -> Scene:
        """Always as it is asked, so that a saved notebook gives no answer away."""
        asked = self._pictures[0]
        return self.board.table.scene(asked.view, self._focus(asked, answered=False), self.lang)

    def _focus(self, picture: _Picture, *, answered: bool) -> Focus:
        asked, player = self.question.asked, self.question.case.player
        lit = [*asked.parts, *(part for event in picture.events for part in event.parts)]
        return Focus(
            player, events=picture.events, lit=lit, hidden=() if answered else asked.hidden
        )

    def refresh(self) -> None:
        lang, asked, picture = self.lang, self.question.asked, self._pictures[self._shown]
        answered = self.reply is not None
        title = "".join(markup.lead_in(markup.escape(each, lang)) for each in self._title())
        self._task.value = f'<div class="gc-task">{title} {markup.escape(asked.task, lang)}</div>'
        focus = self._focus(picture, answered=answered)._replace(hover=self.board.view.hover)
        figure = asked.figure(lang) if asked.figure and picture.is_figure else None
        self.board.show(picture.view, focus, self._prompt(picture), figure)
        self.board.make_room(answered)
        self._verdict.value = "" if self.reply is None else self._judgement(self.reply)
        self._working.value = self._explanation() if answered else ""
        self.back_button.disabled = self._shown == 0
        self.next_button.disabled = self._shown == len(self._pictures) - 1
        for button in (self.back_button, self.next_button):
            show_if(button, len(self._pictures) > 1)
        show_if(self.bar.widget, not answered)
        show_if(self._after, answered)
        show_if(self._working, answered)

    def _events_so_far(self, count: int) -> list[Event]:
        return self.question.case.events[: self._shown][-count:]

    def _prompt(self, picture: _Picture) -> Text:
        if self._looking:
            return phrase("practice.looking")
        if self.reply is not None:
            return picture.caption
        is_chance = not self.choices and isinstance(self.question.asked.answer, Fraction)
        return phrase("practice.fraction-hint" if is_chance else "practice.study")

    def _judgement(self, reply: str) -> str:
        asked, labels = self.question.asked, {key: label for label, key in self.choices}
        said = labels.get(reply) or answers.as_typed(reply)
        truth = next((label for key, label in labels.items() if asked.accepts(key)), None)
        right, truth = asked.accepts(reply), truth or answers.show_number(read_reply(asked.answer))
        verdict = answers.verdict(right, said, truth)
        return markup.note(verdict, "right" if right else "wrong", self.lang)

    def _explanation(self) -> str:
        """What happened, and the rule last."""
        case, working, rule = self.question.case, self.question.asked.working, self.question.rule
        told = [working] if working else [event.text for event in case.events[:_MOST_TOLD]]
        if case.refusal:
            told, rule = [case.refusal.text, *told], case.rules.book.rules[case.refusal.rule]
        sentences = markup.block("gc-task", join(told), self.lang)
        return f'<div class="gc-note">{sentences}{markup.statement(rule, self.lang)}</div>'


def _choices(question: Question) -> list[answers.Choice]:
    asked, posed = question.asked, question.posed
    if isinstance(asked.choices, dict):
        return [(label, key) for key, label in asked.choices.items()]
    if isinstance(asked.answer, bool):
        return answers.YES_NO
    listed = (posed.choices if isinstance(posed, Named) else []) or asked.choices
    return [(str(choice), str(choice)) for choice in listed]


def _pictures(question: Question) -> list[_Picture]:
    """The position as it is asked, then the working: event by event, or as a figure."""
    case, events = question.case, question.case.events
    before, after = (case.rules.seen_by(state, case.player) for state in (case.state, case.after))
    pictures = [_Picture(phrase("practice.as-asked"), before, [])]
    pictures += [_Picture(event.text, event.state, [event]) for event in events]
    if len(events) > 1:
        pictures.append(_Picture(phrase("practice.afterwards"), after, events))
    if question.asked.figure:
        pictures.append(_Picture(phrase("practice.working"), before, [], is_figure=True))
    return pictures
