"""The board of one game: the sky, the base and the tracks, once the tiles are laid."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from gamecore.formats.packs import Pack

Column = str
"""A letter of `COLUMNS`. The sky and the base have the same five."""
Cell = tuple[Column, int]
"""A space of the sky, such as ("B", 7)."""
Space = str
"""A space of the base, such as "B2"."""

COLUMNS = "ABCDE"
SKY_ROWS, TILE_ROWS = 16, 4
BASE_ROWS = 6

PATH = tuple(
    f"{column}{row}"
    for row in range(1, BASE_ROWS + 1)
    for column in (COLUMNS[::-1] if row % 2 else COLUMNS)
)
"""The base in the order that the excavator digs it."""
DEPTH = {space: depth for depth, space in enumerate(PATH)}
GUNS = frozenset(PATH[: len(COLUMNS)])

ARROWS = {"<": -1, ">": 1}
"""The sky's two arrows, and how many columns each pushes a ship."""
MOTHERSHIP_SYMBOL = "M"


def cell_name(cell: Cell) -> str:
    return f"{cell[0]}{cell[1]}"


class RoomKind(StrEnum):
    ENERGY = "energy"
    FIGHTER = "fighter"
    RESEARCH = "research"
    ROBOT = "robot"


class Room(NamedTuple):
    kind: RoomKind
    spaces: tuple[Space, ...]
    modifier: int
    cost: int


class Action(StrEnum):
    """What the edge of a row makes the mothership do."""

    WHITE = "white"
    EXCAVATOR = "excavator"
    RESEARCH = "research"
    DAMAGE = "damage"
    SKULL = "skull"


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    pack: Pack
    city: str
    damaged: bool
    hard_tiles: tuple[int, ...]
    sky: Mapping[Cell, str]
    """The symbol on each space that has one: "<", ">", "M", or an explosion's number."""
    edge: Mapping[int, tuple[Action, int]]
    """The mothership's action on each row that has one, and its amount."""
    skull_row: int
    research: tuple[int, ...]
    """The cost of each space of the track, from the bottom."""
    rooms: Mapping[Space, Room]
    """The room on each space that is neither a gun nor a tunnel."""
    excavator: Space
    start_energy: int
    max_energy: int
    fatal_hit: int

    @cached_property
    def room_names(self) -> frozenset[Space]:
        """A room goes by its leftmost space."""
        return frozenset(room.spaces[0] for room in self.rooms.values())

    def explosion(self, cell: Cell) -> int | None:
        symbol = self.sky.get(cell, "")
        return int(symbol) if symbol.isdigit() else None

    def is_hard(self, row: int) -> bool:
        return (row - 1) // TILE_ROWS + 1 in self.hard_tiles
