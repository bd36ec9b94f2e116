"""The tutor: after a costly move, a pause, a reason, and a chance to find a better one."""

from __future__ import annotations

from functools import partial

import ipywidgets as w

from gamecore.coach.advice import Decision
from gamecore.coach.levels import is_coached
from gamecore.coach.tutor import Blunder, judging
from gamecore.draw.marks import Mark, contrasted
from gamecore.engine.rules import CHANCE
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.base import Panel, grow, show_if
from gamecore.widgets.study.level import LevelChoice
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase


class Tutor:
    """It weighs each of the person's moves in the background, once it has been played.

    Lay out `switch` and `widget`, give `marks()` to the board, and hold the bots while `holding`.
    """

    def __init__(self, panel: Panel, moves: MoveControls, level: LevelChoice, on: bool) -> None:
        self._panel, self._moves, self.on = panel, moves, on
        self._level = level
        self.blunder: Blunder | None = None
        """The move that the pause is about."""
        self._taken_back: Blunder | None = None
        self._told = self._both_lines = False
        """Whether the better move is shown, and whether what follows each move is."""
        self._jobs: list[tuple[Decision, Job]] = []
        self.switch = panel.tick(phrase("coach.tutor"), self._switch)
        self._text = grow(w.HTML())
        self.find_button = panel.button(phrase("coach.find-better"), self._take_back, main=True)
        self.show_button = panel.button(phrase("coach.show-better"), self._tell)
        self.lines_button = panel.button(phrase("coach.show-lines"), self._show_lines)
        self.keep_button = panel.button(phrase("coach.keep-move"), self._dismiss)
        buttons = self.find_button, self.show_button, self.lines_button, self.keep_button
        choices = w.Box(buttons).add_class("gc-choices")
        self.widget = w.HBox([self._text, choices]).add_class("gc-tutor")
        moves.on_play.append(self._weigh)

    @property
    def seat(self) -> int | None:
        """Whose move it is weighing, or has stopped."""
        pending = [decision for decision, job in self._jobs if job.running]
        pending += [self.blunder.decision] if self.blunder else []
        return next((each.player for each in pending if self._stands(each)), None)

    @property
    def holding(self) -> bool:
        return self.seat is not None

    @property
    def is_speaking(self) -> bool:
        return self._subject is not None

    def waiting_for(self) -> Text | None:
        """The prompt during a pause, and while someone else's turn waits for the verdict."""
        if self.blunder and self._stands(self.blunder.decision):
            return phrase("coach.paused")
        keeps_waiting = self.holding and self._moves.game.player not in (None, self.seat)
        return phrase("coach.tutor-thinking") if keeps_waiting else None

    def marks(self) -> list[Mark]:
        """Once a move is taken back it is crossed out, and later the better one is ticked."""
        if self.blunder or not (blunder := self._subject):
            return []
        better, played = contrasted(blunder.decision.move, blunder.weighed.better.move)
        return [better, played] if self._told else [played]

    @property
    def _subject(self) -> Blunder | None:
        """What it says may name a card, which nobody else at the screen must read."""
        game, blunder = self._moves.game, self.blunder
        if not blunder and self._taken_back and self._taken_back.decision.state is game.state:
            blunder = self._taken_back
        if blunder and game.rules.has_secrets:
            return blunder if self._moves.viewer() in ("all", blunder.decision.player) else None
        return blunder

    def _stands(self, decision: Decision) -> bool:
        steps, number = self._moves.game.steps, decision.number
        return number < len(steps) and steps[number] is decision.game.steps[number]

    # Weighing

    def _weigh(self, number: int) -> None:
        self.blunder = None  # playing on is an answer too
        game, earlier = self._moves.game, self._taken_back
        if not self.on or not is_coached(game.rules) or game.steps[number].actor == CHANCE:
            return
        decision, searched = Decision(game.fork(), number), False
        if earlier and earlier.decision.state is decision.state:
            if earlier.decision.move == decision.move:  # the player insists
                return
            searched = not self._told
        done = partial(self._pause, decision, searched)
        job = self._panel.background(judging(decision, self._level.bot), done, self._give_up)
        self._jobs = [*(each for each in self._jobs if each[1].running), (decision, job)]

    def _pause(self, decision: Decision, searched: bool, blunder: Blunder | None) -> None:
        # Of quick moves that are weighed side by side, the earliest bad one is the one to mend.
        later = self.blunder and self.blunder.decision.number < decision.number
        if later or not self._stands(decision):
            return
        if blunder:
            self.blunder, self._told, self._both_lines = blunder, False, False
            self._taken_back = None
            self._panel.reveal(self.widget)
        elif searched:
            self._panel.tell(phrase("coach.well-found"), "right")

    # Answers

    def _take_back(self) -> None:
        if blunder := self.blunder:
            self.blunder, self._taken_back = None, blunder
            self._moves.take_back(blunder.decision.number)

    def _tell(self) -> None:
        self._take_back()
        self._told = True

    def _show_lines(self) -> None:
        self._tell()
        self._both_lines = True

    def _dismiss(self) -> None:
        self.blunder = None

    def _switch(self, on: bool) -> None:
        self.on = on
        self.start_afresh()

    def start_afresh(self) -> None:
        self.blunder = self._taken_back = None
        for _, job in self._jobs:
            job.cancel()

    def _give_up(self, error: GameError) -> None:
        self._switch(False)
        self._panel.explain(error)

    # Showing

    def refresh(self) -> None:
        if self.blunder and not self._stands(self.blunder.decision):
            self.blunder = None
        game, subject, lang = self._moves.game, self._subject, self._panel.lang
        self.switch.value = self.on
        self._text.value = ""
        if subject:
            first, *others = self._words(subject)
            lines = [markup.block("", line, lang) for line in others]
            words = "".join([markup.block("gc-prompt", first, lang), *lines])
            self._text.value = f'<div role="alert">{words}</div>'
        no_reason = subject and subject.reason.played is None
        show_if(self.switch, is_coached(game.rules) and not game.over)
        show_if(self.widget, subject)
        show_if(self.find_button, self.blunder)
        show_if(self.keep_button, self.blunder)
        show_if(self.show_button, not self._told)
        show_if(self.lines_button, (self._told or no_reason) and not self._both_lines)

    def _words(self, blunder: Blunder) -> list[Text]:
        reason = blunder.reason
        tip = [reason.kind.tip] if reason.kind.tip else []
        if self.blunder and blunder.mendable:
            tip.append(phrase("coach.mendable"))
        if not self._told:
            first = blunder.warning if self.blunder else phrase("coach.try-another")
            return [first, join([reason.half, *tip])]
        if not self._both_lines:
            return [blunder.headline, join([reason.text, *tip])]
        played, better = blunder.stories
        return [blunder.headline, join(["✗", played]), join(["✓", better])]
