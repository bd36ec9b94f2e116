"""Exercises on the page: a puzzle to play, or a question to answer before the replay shows why."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

import ipywidgets as w

from gamecore.classroom.journal import Journal, Recorder
from gamecore.draw.scene import Area
from gamecore.draw.table import Focus
from gamecore.engine.rules import Rules, Viewer
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.exercises import Exercise, refusal_of
from gamecore.lessons.goals import read_reply
from gamecore.widgets import answers, markup, my_work
from gamecore.widgets.base import show_if
from gamecore.widgets.game_panel import GamePanel
from gamecore.widgets.playing import Playing
from gamecore.widgets.stepper import Stepper
from gamecore.words.errors import BadFile, GameError, IllegalMove
from gamecore.words.text import Text, join, phrase


def widget_for(exercise: Exercise, *, rehearsal: bool = False) -> Puzzle | Question:
    """A rehearsal, which is a teacher's own try, stays out of the learner's work."""
    return (Question if exercise.ask else Puzzle)(exercise, rehearsal=rehearsal)


class Brief:
    """An exercise's title and task, its hints one at a time, and the record of what is tried."""

    def __init__(self, panel: GamePanel, exercise: Exercise, rehearsal: bool) -> None:
        self._exercise, self.shown = exercise, 0
        self.button = panel.button("", self._next_hint)
        self.recorder = Recorder(Journal() if rehearsal else my_work.journal(), exercise)
        if not rehearsal:
            my_work.add_tab(panel)

    def _next_hint(self) -> None:
        self.recorder.hints = self.shown = min(self.shown + 1, len(self._exercise.hints))

    def lines(self) -> list[Text | str]:
        return [Text(*self._exercise.title), Text(*self._exercise.task)]

    def task(self, lang: str) -> str:
        title, task = (markup.escape(line, lang) for line in self.lines())
        return f"<div>{markup.lead_in(title)} {task}</div>"

    def hints(self, lang: str) -> str:
        hints = self._exercise.hints
        label = phrase("player.hint-n-left", n=len(hints) - self.shown)
        self.button.description, self.button.disabled = label.say(lang), self.shown == len(hints)
        show_if(self.button, hints)
        hint = phrase("player.hint-n")
        given = enumerate(hints[: self.shown], 1)
        return "".join(markup.note(hint(n=n, hint=Text(*words)), lang=lang) for n, words in given)

    def moral(self, rules: Rules[Any], lang: str) -> str:
        """The explanation and the rule, which come last."""
        exercise = self._exercise
        why = markup.block("", exercise.explanation and Text(*exercise.explanation), lang)
        rule = exercise.rule and markup.statement(rules.book.rule(exercise.rule), lang)
        return f'<div class="gc-note">{why}{rule or ""}</div>' if why or rule else ""


class Puzzle(Playing):
    """`solved` says whether the goal has been met."""

    description = "gamecore exercise"
    game: Attempt

    def __init__(self, exercise: Exercise, *, rehearsal: bool = False) -> None:
        super().__init__(Attempt(exercise))
        self.exercise, self._news = exercise, self.game.first
        self.brief = Brief(self, exercise, rehearsal)
        self._task, self._help, self._moral = w.HTML(), w.HTML(), w.HTML()
        self.restart_button = self.button(phrase("player.start-again"), self._restart)
        actions = self.action_row(self.brief.button, self.restart_button)
        board = self.top, self.board.canvas, self._moral, self.under_board
        self.lay_out(self._task, *board, actions, self._help, self.keyboard, self.footer)

    @property
    def solved(self) -> bool:
        return self.game.status == "solved"

    @property
    def viewer(self) -> Viewer:
        return self.exercise.player

    def waiting_for(self) -> Text | None:
        if self.game.status == "open":
            return None
        if self.solved:
            return phrase("player.solved-well-played")
        return phrase("player.goal-is-missed")

    def prompt(self, view: Any, focus: Focus) -> Text | str:
        return self.waiting_for() or super().prompt(view, focus)

    def play(self, move: str) -> None:
        try:
            super().play(move)
        except IllegalMove:
            with suppress(BadFile):  # the rule matters more; the next move tells of the disk
                self.brief.recorder.refused(self.game.own_moves, " ".join(move.split()))
            raise

    def moved(self) -> None:
        self.brief.recorder.played(self.game.own_moves, self.solved)

    def _restart(self) -> None:
        self.game.restart()
        self._changed(self.game.first)

    def _goal(self, marks: bool) -> Text:
        # A goal that must hold until its deadline is not reached before then.
        goals, judged = [], not self.exercise.hold or self.game.status != "open"
        for condition, value, met in self.game.progress():
            now = phrase("player.now-v", v=str(value))
            goal = condition.describe(self.game.rules)
            told = [goal] if condition.says or value is None else [goal, now]
            goals.append(join(["☑" if met and judged else "☐", *told]) if marks else goal)
        return join([self.exercise.deadline_text(), join(goals, " · ")], " → ")

    def heading(self) -> list[Text | str]:
        return [*self.brief.lines(), self._goal(marks=False)]

    def idle_notice(self) -> str:
        ended = self.waiting_for()
        verdict = markup.note(ended, "right" if self.solved else "wrong", self.lang)
        return verdict + super().idle_notice()

    def refresh(self) -> None:
        super().refresh()
        goal = markup.block("gc-goal", self._goal(marks=True), self.lang)
        self._task.value = self.brief.task(self.lang) + goal
        self._help.value = self.brief.hints(self.lang)
        self._moral.value = self.brief.moral(self.game.rules, self.lang) if self.solved else ""
        show_if(self._help, not self.solved)
        show_if(self._moral, self.solved)


class Question(Stepper):
    """The replay stays locked until the learner commits. `solved` says if they were right."""

    description = "gamecore question"

    def __init__(self, exercise: Exercise, *, rehearsal: bool = False) -> None:
        assert exercise.ask is not None
        self.exercise, self._ask, self._rehearsal = exercise, exercise.ask, rehearsal
        self._answer = exercise.answer()
        self.reply: str | None = None
        super().__init__(exercise.solved(), player=exercise.player)

    def arrange(self, *extras: Any) -> None:
        opening = len(self.exercise.opening)
        asked_at = max(i for i, m in enumerate(self.timeline.moments) if m.moves <= opening)
        self.earliest = self.index = self._came_from = asked_at
        listed: list[answers.Choice] = [(choice, choice) for choice in self._ask.choices]
        yes_or_no = self._ask.legal or self._ask.choices == ["yes", "no"]
        self.choices = answers.YES_NO if yes_or_no else listed
        self.brief = Brief(self, self.exercise, self._rehearsal)
        self.bar = answers.AnswerBar(self, self.choices, self.answer)
        self.bar.widget.children += (self.brief.button,)
        self._help = w.HTML()
        self._moral = w.HTML()
        self.footer.children = (self._moral, *self.footer.children)
        super().arrange(self.bar.widget, self._help)

    @property
    def solved(self) -> bool:
        return self.reply is not None and read_reply(self.reply) == self._answer

    def answer(self, reply: str) -> None:
        if self.reply is not None:
            raise GameError(phrase("player.you-have-answered"))
        read_reply(reply)
        self.reply = reply
        self.brief.recorder.answered(reply, self.solved)

    def go(self, index: int) -> None:
        if self.reply is not None:
            super().go(index)

    def clicked(self, area: Area | None) -> None:
        if self.reply is None:
            self.tell(self.prompt(self.view(), self.focus()))
        else:
            super().clicked(area)

    def prompt(self, view: Any, focus: Focus) -> Text | str:
        if self.reply is None:
            return phrase("player.study-board-then-answer-above")
        return super().prompt(view, focus)

    def heading(self) -> list[Text | str]:
        return [*self.brief.lines(), answers.offered(self.choices)]

    def idle_notice(self) -> str:
        """The moral states its rule, which need not stand twice."""
        event, book = self.timeline.moments[self.index].event, self.game.rules.book
        stated = event and markup.statement(book.rules[event.rule], self.lang) in self._moral.value
        return "" if stated else super().idle_notice()

    def _verdict(self, reply: str) -> str:
        numbers = read_reply(reply), self._answer
        legal, in_words = self._ask.legal, self.choices is answers.YES_NO
        said, truth = (
            answers.YES_NO[not n][0] if in_words else answers.show_number(n) for n in numbers
        )
        text, rule = answers.verdict(self.solved, said, truth), None
        if error := legal and refusal_of(self.game, legal):
            text, rule = join([text, error.text]), self.game.rules.book.rules[error.rule]
        return markup.note(text, "right" if self.solved else "wrong", self.lang, rule)

    def refresh(self) -> None:
        self.intro.value = self.brief.task(self.lang)
        super().refresh()
        hints = self.brief.hints(self.lang)
        self._help.value = hints if self.reply is None else self._verdict(self.reply)
        show_if(self.bar.widget, self.reply is None)
        show_if(self.controls, self.reply is not None)
        ended = self.reply is not None and self.index == self.timeline.last
        self._moral.value = self.brief.moral(self.game.rules, self.lang) if ended else ""
