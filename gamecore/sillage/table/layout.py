"""Where things lie on a wide table and on an upright one."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Point

NAME_HEIGHT = 15
SMALLEST_TURNING = 58
"""Under this size, the numbers on an Action that is turned towards the planet would not fit."""
_GAP, _LARGEST_CELL, _PLAIN, _CAPTIONED = 4, 92, 64, 185


class Layout(NamedTuple):
    title: Point
    pack: Point
    name: Point
    """Of the planet, with its habitat under it."""
    planet: Point
    thresholds: Point
    world: Box
    """The planet, its name and its habitat."""
    piles: Box
    columns: tuple[Box, ...]
    """Where the seats go."""
    tray: Box
    across: int
    """The most cards in a row of the tray."""

    def seats(self, players: int) -> list[Box]:
        """Clockwise from Player 1, who sits next to the tray."""
        first, *others = self.columns
        if not others:
            return _rows(first, players)[::-1]
        return _rows(first, players // 2)[::-1] + _rows(others[0], players - players // 2)

    def slots(self, count: int, widest: float = 150) -> list[Box]:
        """Places for this many cards in the tray, in centred rows."""
        tray, rows = self.tray, 1 if count <= self.across or self.across > 4 else 2
        columns = math.ceil(max(count, 1) / rows)
        height = tray.h / (1 if self.across > 4 else 2)
        cells = _cells(
            tray._replace(h=height * rows), count, columns, min(widest, tray.w / columns), height
        )
        return [cell.grown(-2) for cell in cells]


WIDE = Layout(
    title=(450, 13),
    pack=(450, 30),
    name=(450, 51),
    planet=(450, 120),
    thresholds=(450, 183),
    world=Box(368, 40, 164, 124),
    piles=Box(366, 218, 168, 102),
    columns=(Box(4, 2, 358, 316), Box(538, 2, 358, 316)),
    tray=Box(2, 336, 896, 104),
    across=7,
)
TALL = Layout(
    title=(362, 13),
    pack=(186, 115),
    name=(186, 16),
    planet=(52, 64),
    thresholds=(186, 67),
    world=Box(4, 4, 266, 120),
    piles=Box(278, 24, 168, 100),
    columns=(Box(4, 126, 442, 504),),
    tray=Box(2, 648, 446, 232),
    across=4,
)


def layout_of(scene: Scene) -> Layout:
    return TALL if scene.tall else WIDE


def _rows(column: Box, count: int) -> list[Box]:
    pitch = (column.h + _GAP) / count
    return [column._replace(y=column.y + row * pitch, h=pitch - _GAP) for row in range(count)]


def grid(room: Box, count: int) -> list[Box]:
    """The largest cells that fit, in centred rows."""

    def size(rows: int) -> float:
        return min(room.w / math.ceil(count / rows), room.h / rows - NAME_HEIGHT, _LARGEST_CELL)

    if not count:
        return []
    rows = max(range(1, 6), key=size)
    columns = math.ceil(count / rows)
    w = min(room.w / columns, max(size(rows) + 6, 84))
    return _cells(room, count, columns, w, min(room.h / rows, size(rows) + NAME_HEIGHT))


def captioned(room: Box, with_text: Sequence[bool]) -> list[Box]:
    """Cells in rows, wide enough for a text beside each card that has one. None if too many."""
    widths: list[float] = [_CAPTIONED if text else _PLAIN + 4 for text in with_text]
    rows: list[list[float]] = [[]]
    for width in widths:
        if sum(rows[-1]) + width > room.w + 24:
            rows.append([])
        rows[-1].append(width)
    height = min(room.h / len(rows), _PLAIN + NAME_HEIGHT + 8)
    if not any(with_text) or height < SMALLEST_TURNING + NAME_HEIGHT:
        return []
    cells, y = [], room.y + (room.h - height * len(rows)) / 2
    for row in rows:
        squeeze = min(1, room.w / sum(row))
        x = room.x + (room.w - sum(row) * squeeze) / 2
        for width in row:
            cells.append(Box(x, y, width * squeeze, height))
            x += width * squeeze
        y += height
    return cells


def _cells(room: Box, count: int, columns: int, w: float, h: float) -> list[Box]:
    rows = math.ceil(count / columns)
    left, top = room.x + (room.w - w * columns) / 2, room.y + (room.h - h * rows) / 2
    return [Box(left + i % columns * w, top + i // columns * h, w, h) for i in range(count)]
