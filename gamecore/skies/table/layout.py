"""Where everything lies, on a wide screen and on an upright one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from gamecore.draw.scene import PHONE, Scene
from gamecore.draw.shapes import Box, Point
from gamecore.skies.rules.board import BASE_ROWS, COLUMNS, SKY_ROWS, Cell, Space

CITY_ROW = SKY_ROWS + 1
UPRIGHT = PHONE, 720
SKYLINE, LETTERS = 22, 18
"""The heights of the city, and of the columns' names under it."""


class Layout(NamedTuple):
    first_cell: Box
    """Row 0 of column A, in the sky."""
    first_space: Box
    """A1, in the base."""
    hand: Box
    panels: Mapping[str, Box]
    """The title and the three tracks."""
    k: float
    """The size of the art."""

    def cell(self, cell: Cell) -> Box:
        """All rows under the sky are the city."""
        return _in_grid(self.first_cell, cell[0], min(cell[1], CITY_ROW))

    def space(self, space: Space) -> Box:
        return _in_grid(self.first_space, space[0], int(space[1]) - 1)

    def room(self, spaces: Sequence[Space]) -> Box:
        """Its spaces lie side by side, from the left."""
        return _in_grid(self.first_space, spaces[0][0], int(spaces[0][1]) - 1, len(spaces))

    def row(self, row: int) -> Box:
        return _in_grid(self.first_cell, "A", row, across=len(COLUMNS))

    def edge(self, row: int) -> Box:
        beside = self.row(row)
        return Box(beside.right + 3, beside.y, 48 if self.k == 1 else 45, beside.h - 1)

    @property
    def base(self) -> Box:
        return _in_grid(self.first_space, "A", 0, len(COLUMNS), BASE_ROWS)

    def on_space(self, space: Space) -> Point:
        """Where a die stands: above the room's numbers."""
        x, y = self.space(space).centre
        return x, y - 7

    def in_hand(self, index: int) -> Point:
        """Out of line with the columns, so that no die seems to belong to one."""
        return self.hand.right - (42 + 49 * (4 - index)) * self.k, self.hand.bottom - 27 * self.k

    def in_bay(self, mothership: int, index: int) -> Point:
        """Where a ship waits on the mothership."""
        row = self.row(mothership)
        return row.x + 98 + (row.w - 124) / 8 * index, row.y - 11


@cache
def _in_grid(first: Box, column: str, row: int, across: int = 1, down: int = 1) -> Box:
    x, y, w, h = first
    return Box(x + w * COLUMNS.index(column), y + h * row, w * across, h * down)


_WIDE = Layout(
    Box(26, 24, 60, 22),
    Box(404, 100, 60, 56),
    Box(402, 4, 304, 70),
    {
        "title": Box(712, 4, 184, 44),
        "research": Box(712, 52, 68, 386),
        "energy": Box(782, 52, 56, 386),
        "damage": Box(840, 52, 56, 386),
    },
    1,
)
# The base lies under the sky, column for column, as on a real table.
_UPRIGHT = Layout(
    Box(21, 23, 48, 19),
    Box(21, 388, 48, 44),
    Box(2, 656, 259, 62),
    {
        "title": Box(264, 656, 91, 62),
        "research": Box(311, 2, 44, 382),
        "energy": Box(264, 388, 45, 264),
        "damage": Box(311, 388, 44, 264),
    },
    0.82,
)


def layout_of(scene: Scene) -> Layout:
    return _UPRIGHT if scene.tall else _WIDE
