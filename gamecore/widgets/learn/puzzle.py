"""An exercise to play: reach the goal before the deadline."""

from __future__ import annotations

import copy

import ipywidgets as w

from gamecore.draw.scene import Scene
from gamecore.engine.rules import Viewer
from gamecore.lessons import misses
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.exercises import Exercise
from gamecore.widgets.board.copy_link import CopyLink
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.board.play_panel import PlayPanel
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.base import show_if
from gamecore.widgets.learn import brief
from gamecore.words.errors import IllegalMove
from gamecore.words.text import Text, join, labelled, phrase


class Puzzle(PlayPanel):
    """`solved` says whether the goal has been met. `miss` says why it no longer can be."""

    description = "gamecore exercise"
    others: object = None
    """The list of the other exercises, if it has one."""

    def __init__(self, exercise: Exercise, *, rehearsal: bool = False) -> None:
        super().__init__()
        self.exercise, self.game = exercise, Attempt(exercise)
        self.moves = moves = MoveControls(self, self.game)
        board, moves.news = moves.board, self.game.first
        self.board, self.tabs = board.view, board.tabs
        self.brief = brief.Brief(self, exercise, rehearsal=rehearsal)
        self.miss: misses.Miss | None = None
        self._search: Job | None = None
        self._task, self.help = w.HTML(), self.brief.help
        self.restart_button = self.button(phrase("exercise.start-again"), self._restart)
        self._link = CopyLink(self, lambda: self.game)
        self.tabs.settings(self._link.widget)
        actions = moves.action_row(self.brief.button, self.restart_button)
        above = self._task, board.top, board.canvas, actions
        self.lay_out(*above, self.help, board.under, moves.keyboard, board.footer)
        self.follow_store()

    @property
    def solved(self) -> bool:
        return self.game.status == "solved"

    def play(self, move: str) -> None:
        self.moves.play(move)

    def start_afresh(self) -> None:
        self.brief.start_afresh()
        self._restart()

    def _restart(self) -> None:
        self.game.restart()
        self.moves.changed(self.game.first)

    # What the board asks and tells

    def viewer(self) -> Viewer:
        return self.exercise.player

    def waiting_for(self) -> Text | None:
        if self.game.status == "open":
            return None
        return phrase("exercise.solved" if self.solved else "exercise.goal-is-missed")

    def refused(self, text: str, error: IllegalMove) -> None:
        self.brief.recorder.refused(self.game.own_moves, " ".join(text.split()), error.rule)

    def moved(self) -> None:
        if self._search:
            self._search.cancel()
        self.miss, game = None, self.game
        if self.solved:
            self.reveal(self.help)
        elif game.status == "failed" or not game.on_script:
            work = misses.explain(copy.copy(game), self.moves.board.table.move_label)
            self._search = self.background(work, self._explained)
        self.brief.recorder.played(game.own_moves, self.solved)

    def _explained(self, miss: misses.Miss | None) -> None:
        self.miss = miss
        if miss:
            self.reveal(self.help)

    # Showing

    def _goal_now(self) -> Text:
        # A goal that must hold until its deadline is not reached before then.
        goals, judged = [], not self.exercise.hold or self.game.status != "open"
        for condition, value, met in self.game.progress():
            lost = self.miss and self.miss.goals == [condition]
            sign = "☒" if lost else "☑" if met and judged else "☐"
            has_figure = value is not None and not condition.is_yes_or_no
            now = [phrase("exercise.now", value=str(value))] * has_figure
            goals.append(join([sign, condition.describe(self.game.rules), *now]))
        return labelled(self.exercise.deadline_text(), join(goals, " · "))

    def heading(self) -> list[Text | str]:
        exercise = self.exercise
        return [Text(*exercise.title), Text(*exercise.task), exercise.goal_text()]

    def picture(self) -> Scene:
        return self.board.scene

    def idle_notice(self) -> str:
        return "" if self.miss else self.moves.notice()

    def refresh(self) -> None:
        moves, exercise, miss, lang = self.moves, self.exercise, self.miss, self.lang
        focus, is_open = moves.focus(), self.game.status == "open"
        if not is_open:  # while it is open, the lit parts would hide what can be clicked
            told = miss.events if miss else focus.events
            focus = focus._replace(lit=[part for event in told for part in event.parts])
        lost = phrase("exercise.out-of-reach") if miss and is_open else None
        moves.refresh(prompt=lost or self.waiting_for(), focus=focus)
        done = None if self.game.own_moves else self.brief.recorder.done()
        task = brief.task(Text(*exercise.title), Text(*exercise.task), done and done.text, lang)
        self._task.value = task + markup.block("gc-goal", self._goal_now(), lang)
        hints = self.brief.hints()
        if self.solved:
            why = Text(*exercise.explanation) if exercise.explanation else ""
            rule = self.game.rules.book.rule(exercise.rule) if exercise.rule else None
            verdict = markup.note(self.waiting_for(), "right", lang)
            self.help.value = verdict + brief.moral(why, rule, lang)
        else:
            self.help.value = markup.note(miss and miss.text, "wrong", lang) + hints
        self._link.refresh()
        show_if(self.restart_button, self.game.own_moves)
        show_if(self.help, self.help.value)
        moves.board.make_room(self.help.value)
