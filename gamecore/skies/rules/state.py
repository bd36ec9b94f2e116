"""Everything that changes during a game."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from operator import countOf
from typing import NamedTuple

from gamecore.skies.rules.board import DEPTH, Board, Cell, Column, Space
from gamecore.skies.rules.pieces import PURPLE_SHIPS, WHITE_SHIPS, Die, Ship


class Stage(StrEnum):
    """What the game waits for. The rule text's three phases are cut where a move is due."""

    ROLL = "roll"
    DICE = "dice"
    ROOMS = "rooms"
    ROBOT = "robot"
    SPAWN = "spawn"
    OVER = "over"


class Outcome(StrEnum):
    WON = "won"
    DESTROYED = "destroyed"
    LANDED = "landed"


class State(NamedTuple):
    """Its mappings are never changed in place: a move makes new ones."""

    board: Board
    round: int
    phase: Stage
    outcome: Outcome | None
    mothership: int
    """The row of the drop points."""
    ships: Mapping[Cell, Ship]
    waiting_white: int
    energy: int
    research: int
    damage: int
    excavator: Space
    hand: tuple[Die, ...]
    """The dice that are rolled and not yet placed, sorted."""
    to_roll: str
    """The colours of the dice that wait for a roll, such as "ggw"."""
    workers: Mapping[Space, Die]
    robots: Mapping[Space, int]
    exhausted: frozenset[Space]
    building: int
    """The value of the robot that waits to be installed, or 0."""
    boosted: bool

    @property
    def waiting_purple(self) -> int:
        return PURPLE_SHIPS - countOf(self.ships.values(), Ship.PURPLE)

    @property
    def reserve_white(self) -> int:
        return WHITE_SHIPS - self.waiting_white - countOf(self.ships.values(), Ship.WHITE)

    @property
    def digger(self) -> Space | None:
        """The space of the die that waits ahead of the excavator."""
        depth = DEPTH[self.excavator]
        for space in self.workers:
            if DEPTH[space] > depth:
                return space
        return None

    def excavated(self, space: Space) -> bool:
        return DEPTH[space] < DEPTH[self.excavator]

    def steps_to(self, space: Space) -> int:
        """How far a space lies ahead of the excavator, along its path."""
        return DEPTH[space] - DEPTH[self.excavator]

    def symbol_at(self, cell: Cell) -> str | None:
        """The mothership covers its own row, and those above."""
        return self.board.sky.get(cell) if cell[1] > self.mothership else None

    def rows_in(self, column: Column) -> list[int]:
        """The rows of a column's ships, from the top."""
        return sorted([row for at, row in self.ships if at == column])


def pips(die: str) -> int:
    """The value of a die that is given as text, as in a move."""
    return int(die[1])
