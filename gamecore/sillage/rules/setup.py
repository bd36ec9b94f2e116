"""The options of a game: how many play, for how long, and how two players settle a round."""

from __future__ import annotations

from typing import Literal, NamedTuple

MAX_PLAYERS = 5
LENGTHS = (5, 6, 10, 15, "all")
LONGEST_GAME = 100
"""Rounds, when the game goes on until every alien is won."""


class Setup(NamedTuple):
    players: int
    rounds: int | Literal["all"]
    duel_threshold: bool

    @property
    def last_round(self) -> int:
        return LONGEST_GAME if self.rounds == "all" else self.rounds

    @property
    def has_thresholds(self) -> bool:
        """By our ruling, two players ignore the planet's thresholds unless they agree not to."""
        return self.players > 2 or self.duel_threshold


def usual_rounds(players: int) -> int:
    return 6 if players == 2 else 5
