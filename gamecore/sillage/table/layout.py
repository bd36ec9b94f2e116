"""Where the seats, and the Actions within a seat, lie on the 900×440 table."""

from __future__ import annotations

import math
from typing import NamedTuple

PLANET_AT = (450, 140)
NAME_HEIGHT, CAPTION_HEIGHT = 12, 36
_TOP, _BOTTOM, _WIDTH, _GAP = 4, 340, 358, 4
_LARGEST_CELL = 88


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float


def seat_boxes(players: int) -> list[Box]:
    """Clockwise round the planet, from the bottom left."""

    def column(x: float, count: int) -> list[Box]:
        pitch = (_BOTTOM - _TOP + _GAP) / count
        return [Box(x, _TOP + row * pitch, _WIDTH, pitch - _GAP) for row in range(count)]

    left = players // 2
    return column(_GAP, left)[::-1] + column(900 - _GAP - _WIDTH, players - left)


def grid(room: Box, count: int) -> list[Box]:
    """The largest cells that fit, in centred rows."""

    def size(rows: int) -> float:
        across = room.w / math.ceil(count / rows)
        return min(across, room.h / rows - NAME_HEIGHT + 4, _LARGEST_CELL)

    if not count:
        return []
    rows = max(range(1, 6), key=size)
    columns = math.ceil(count / rows)
    w = min(room.w / columns, max(size(rows) + 6, 64))
    h = min(room.h / rows, size(rows) + NAME_HEIGHT)
    return _cells(room, count, columns, w, h)


def captioned_grid(room: Box, count: int) -> list[Box]:
    """Cells with room for each card's text, three to a row. None if they would not fit."""
    rows, columns = math.ceil(count / 3), min(count, 3)
    if not count or room.h / rows < 100:
        return []
    return _cells(room, count, columns, room.w / 3, min(room.h / rows, 136))


def _cells(room: Box, count: int, columns: int, w: float, h: float) -> list[Box]:
    rows = math.ceil(count / columns)
    left, top = room.x + (room.w - w * columns) / 2, room.y + (room.h - h * rows) / 2
    return [Box(left + i % columns * w, top + i // columns * h, w, h) for i in range(count)]
