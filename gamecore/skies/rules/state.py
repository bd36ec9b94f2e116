"""Everything that changes during a game."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from gamecore.skies.rules.board import DEPTH, PURPLE_SHIPS, WHITE_SHIPS, Board, Cell


class State(NamedTuple):
    """Its mappings are never changed in place: a move makes new ones."""

    board: Board
    round: int
    phase: str
    """One of roll, dice, rooms, robot, spawn and over."""
    outcome: str | None
    mothership: int
    """The row of the drop points."""
    ships: Mapping[Cell, str]
    """The colour, "purple" or "white", of each ship in the sky."""
    waiting_white: int
    energy: int
    research: int
    damage: int
    excavator: str
    hand: tuple[str, ...]
    """Rolled dice such as "g4", sorted."""
    to_roll: str
    """The colours of the dice that wait for a roll, such as "ggw"."""
    workers: Mapping[str, str]
    robots: Mapping[str, int]
    exhausted: frozenset[str]
    building: int
    """The value of the robot that waits to be installed, or 0."""
    boosted: bool

    @property
    def waiting_purple(self) -> int:
        return PURPLE_SHIPS - list(self.ships.values()).count("purple")

    @property
    def reserve_white(self) -> int:
        return WHITE_SHIPS - self.waiting_white - list(self.ships.values()).count("white")

    @property
    def digger(self) -> str | None:
        """The space of the die that waits ahead of the excavator."""
        depth = DEPTH[self.excavator]
        for space in self.workers:
            if DEPTH[space] > depth:
                return space
        return None

    def excavated(self, space: str) -> bool:
        return DEPTH[space] < DEPTH[self.excavator]

    def rows_in(self, column: str) -> list[int]:
        """The rows of a column's ships, from the top."""
        return sorted([row for at, row in self.ships if at == column])


def pips(die: str) -> int:
    return int(die[1])
