"""The tutor: after a costly move, a pause, the reason, and an offer to take it back."""

from __future__ import annotations

from functools import partial

import ipywidgets as w

from gamecore.coach.tutor import Blunder, weighing
from gamecore.draw.marks import Mark, contrasted
from gamecore.engine.events import PlayedMove
from gamecore.engine.rules import CHANCE
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.base import Panel, grow, show_if
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase


class Tutor:
    """It weighs each of the person's moves in the background, once it has been played.

    Lay out `switch` and `widget`, give `marks()` to the board, and hold the bots while `holding`.
    """

    def __init__(self, panel: Panel, moves: MoveControls, on: bool = False) -> None:
        self._panel, self._moves, self.on = panel, moves, on
        self.blunder: Blunder | None = None
        """The move that the pause is about."""
        self._step: PlayedMove | None = None
        self._jobs: list[Job] = []
        self._taken_back: tuple[object, Blunder] | None = None
        self.switch = panel.tick(phrase("coach.tutor"), self._switch)
        self._text = grow(w.HTML())
        self.take_back_button = panel.button(phrase("coach.take-back"), self._take_back, main=True)
        self.keep_button = panel.button(phrase("coach.keep-move"), self._dismiss)
        buttons = w.Box([self.take_back_button, self.keep_button]).add_class("gc-choices")
        self.widget = w.HBox([self._text, buttons]).add_class("gc-tutor")
        moves.on_play.append(self._weigh)

    @property
    def holding(self) -> bool:
        return self.blunder is not None or any(job.running for job in self._jobs)

    def waiting_for(self) -> Text | None:
        """The prompt during a pause."""
        return phrase("coach.paused") if self.blunder else None

    def marks(self) -> list[Mark]:
        """Once a move is taken back, it shows beside the better one."""
        if not self._taken_back or self._taken_back[0] is not self._moves.game.state:
            return []
        blunder = self._taken_back[1]
        return contrasted(blunder.played.move, blunder.better.move)

    def refresh(self) -> None:
        if self.blunder and not (
            self._stands(self.blunder.number, self._step) and self._is_private
        ):
            self.blunder = None
        self.switch.value = self.on
        show_if(self.switch, self._is_able and not self._moves.game.over)
        show_if(self.widget, self.blunder)
        self._text.value = self._advice(self.blunder) if self.blunder else ""

    def _advice(self, blunder: Blunder) -> str:
        lines = ("gc-prompt", blunder.headline), ("", blunder.reason)
        words = "".join(markup.block(css, line, self._panel.lang) for css, line in lines)
        return f'<div role="alert">{words}</div>'

    @property
    def _is_able(self) -> bool:
        return "expert" in self._moves.game.rules.bots

    @property
    def _is_private(self) -> bool:
        """The better move may name a card, which the next person at the screen must not read."""
        viewer, secrets = self._moves.viewer(), self._moves.game.rules.has_secrets
        return not secrets or viewer in ("all", "public", self._step and self._step.actor)

    def _weigh(self, number: int) -> None:
        game = self._moves.game
        step, before = game.steps[number], game.steps[number - 1].state if number else game.start
        self.blunder = None  # playing on is an answer too
        earlier = self._taken_back
        insists = earlier and earlier[0] is before and earlier[1].played.move == step.move
        if self.on and self._is_able and step.actor != CHANCE and not insists:
            done = partial(self._pause, step)
            job = self._panel.background(weighing(game.fork(), number), done, self._give_up)
            self._jobs = [*(each for each in self._jobs if each.running), job]

    def _pause(self, step: PlayedMove, blunder: Blunder | None) -> None:
        # Of quick moves that are weighed side by side, the earliest bad one is the one to mend.
        later = blunder and self.blunder and self.blunder.number < blunder.number
        if blunder and not later and self._stands(blunder.number, step):
            self.blunder, self._step = blunder, step
            self._panel.reveal(self.widget)

    def _stands(self, number: int, step: PlayedMove | None) -> bool:
        steps = self._moves.game.steps
        return number < len(steps) and steps[number] is step

    def _take_back(self) -> None:
        if blunder := self.blunder:
            self._moves.take_back(blunder.number)
            self.blunder, self._taken_back = None, (self._moves.game.state, blunder)
            self._panel.tell(phrase("coach.taken-back", reason=blunder.reason))

    def _dismiss(self) -> None:
        self.blunder = None

    def _switch(self, on: bool) -> None:
        self.on, self.blunder = on, None
        for job in self._jobs:
            job.cancel()

    def _give_up(self, error: GameError) -> None:
        self._switch(False)
        self._panel.explain(error)
