"""The board of one game: the sky, the base and the tracks, once the tiles are laid."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

COLUMNS = "ABCDE"
SKY_ROWS = 16
BASE_ROWS = 6
PURPLE_SHIPS, WHITE_SHIPS = 5, 4
WORKER_DICE = "gggww"

Cell = tuple[str, int]
"""A space of the sky, such as ("B", 7). A space of the base is text, such as "B2"."""

PATH = tuple(
    f"{column}{row}"
    for row in range(1, BASE_ROWS + 1)
    for column in (COLUMNS[::-1] if row % 2 else COLUMNS)
)
"""The base in the order that the excavator digs it."""
DEPTH = {space: depth for depth, space in enumerate(PATH)}
GUNS = frozenset(PATH[: len(COLUMNS)])


def cell_name(cell: Cell) -> str:
    return f"{cell[0]}{cell[1]}"


class Room(NamedTuple):
    kind: str
    spaces: tuple[str, ...]
    modifier: int
    cost: int


@dataclass(frozen=True, eq=False, repr=False)
class Board:
    pack: Any
    city: str
    damaged: bool
    hard_tiles: tuple[int, ...]
    sky: Mapping[Cell, str]
    """The symbol on each space that has one: "<", ">", "M", or an explosion's number."""
    edge: Mapping[int, tuple[str, int]]
    """The mothership's action on each row that has one, such as ("white", 1)."""
    skull_row: int
    research: tuple[int, ...]
    """The cost of each space of the track, from the bottom."""
    rooms: Mapping[str, Room]
    """The room on each space that is neither a gun nor a tunnel."""
    excavator: str
    start_energy: int
    max_energy: int
    fatal_hit: int

    def explosion(self, cell: Cell) -> int | None:
        symbol = self.sky.get(cell, "")
        return int(symbol) if symbol.isdigit() else None
