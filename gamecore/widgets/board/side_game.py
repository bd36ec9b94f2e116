"""A game tried from some moment of a replay or a review, on a board of its own."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Protocol

from gamecore.engine.game import Game
from gamecore.engine.rules import CHANCE
from gamecore.widgets.board.seats import Seating
from gamecore.widgets.frame.ask_first import AskFirst
from gamecore.widgets.frame.base import Panel
from gamecore.words.text import Text, phrase


class Playable(Protocol):
    """The board that is opened. It is handed in, as it can itself open a replay or a review."""

    @property
    def game(self) -> Game: ...

    def load(self, game: Game, bots: Seating = None) -> None: ...


BoardMaker = Callable[[Game, Seating, bool], Playable]
"""From a game, its bots and whether hands are open, to a `Panel`."""


class SideGame:
    """Lay out `question.widget`, and call `question.refresh`."""

    def __init__(self, panel: Panel, make_board: BoardMaker, back: Text) -> None:
        self._panel, self._make_board, self._back = panel, make_board, back
        self.board: Playable | None = None
        self.question = AskFirst(panel)
        self._began: tuple[Game, int] | None = None

    def open(self, game: Game, bots: Seating, open_hands: bool = False) -> None:
        start = partial(self._start, game, bots, open_hands)
        if played := self._under_way():
            self.question.ask(
                phrase("player.under-way", n=played),
                (phrase("player.go-on"), self._visit),
                (phrase("player.start-anew"), start),
            )
        else:
            start()

    def forget(self) -> None:
        if isinstance(self.board, Panel):
            self.board.close()
        self.board = None
        self.question.withdraw()

    def _under_way(self) -> int:
        if self.board is None or self._began is None or self.board.game.over:
            return 0
        game, (began, first) = self.board.game, self._began
        return sum(step.actor != CHANCE for step in game.steps[first if game is began else 0 :])

    def _start(self, game: Game, bots: Seating, open_hands: bool) -> None:
        self._began = game, len(game.steps)
        if self.board is None:
            self.board = self._make_board(game, bots, open_hands)
        else:
            self.board.load(game, bots)
        self._visit()

    def _visit(self) -> None:
        assert isinstance(self.board, Panel)
        self.board.act(lambda: None)
        self._panel.visit(self.board, self._back)
