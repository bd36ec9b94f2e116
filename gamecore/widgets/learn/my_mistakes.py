"""The button in "My work" that finds the mistakes that recur in a learner's own games."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from gamecore.engine.game import Game
from gamecore.store import store
from gamecore.widgets.frame.base import Panel
from gamecore.widgets.play.autosave import SIDE_GAME
from gamecore.widgets.play.player import side_board
from gamecore.widgets.study.habits import Habits
from gamecore.words.errors import GameError
from gamecore.words.text import phrase


class MyMistakes:
    """Lay out `button`. It shows the review in the place of `host`."""

    def __init__(self, page: Panel, host: Panel) -> None:
        self._host = host
        self.habits: Habits | None = None
        self.button = page.button(phrase("coach.my-mistakes"), self._open)

    def _open(self) -> None:
        self.habits = self.habits or Habits(side_board)
        self.habits.act(self.habits.load, _own_games())
        self._host.visit(self.habits, phrase("coach.back"))


def _own_games() -> Iterator[Game]:
    """The newest first. A second try at a position would count its first moves twice."""
    for entry in store().entries():
        if entry.key.endswith(".json") and f"-{SIDE_GAME}-" not in entry.key:
            with suppress(GameError):
                yield Game.from_bytes(entry.text.encode())
