"""Where things lie on a wide table and on an upright one. Each player has a row."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from gamecore.draw.scene import PHONE, Scene
from gamecore.draw.shapes import Box, Point

UPRIGHT = PHONE, 700
WHOLE_CARD = 84, 108
"""The least width and height of a card that shows its picture and all its text."""
_GAP, _LEAST_ROW = 3, 50
_PLAIN, _WITH_BRIEF, _WITH_TEXT = 88, 114, 176
"""The widths of an Action on the table, by the words beside it."""


class Seat(NamedTuple):
    whole: Box
    alien: Box
    name: Box
    score: Box
    stake: Box
    hand: Box
    gauges: Box
    table: Box


class Layout(NamedTuple):
    title: Point
    pack: Point
    name: Point
    """Of the planet, with its habitat under it."""
    planet: Box
    thresholds: Box
    decks: tuple[Box, ...]
    discards: Box
    """It has the size of a card in the tray."""
    rows: Box
    tray: Box
    bearing: int
    """Which way the planet lies from the seats, in degrees."""

    def seat(self, player: int, players: int) -> Seat:
        """Player 1 sits next to the tray."""
        x, _, w, pitch = self.rows._replace(h=self.rows.h / players)
        y, h = self.rows.bottom - pitch * (player + 1), pitch - _GAP
        if self is TALL:  # the Actions go under the rest
            head, tank = min(60, max(41, h * 0.42)), 43
            gauges = Box(x + w - 3 * tank - 1, y + 2, 3 * tank, head - 3)
            table, top = Box(x + 1, y + head, w - 2, h - head - 1), y
        else:
            head, tank = min(72, h), 54
            gauges = Box(x + head + 158, y + 3, 3 * tank, h - 6)
            table = Box(gauges.right + 3, y + 1, x + w - gauges.right - 4, h - 2)
            top = y + (h - head) / 2
        alien = Box(x + 3, top + 2, head - 4, head - 4)
        name = Box(alien.right + 4, top + 1, gauges.x - alien.right - 6, head * 0.34)
        score = Box(name.x, name.bottom, name.w - 100, head - name.h - 3)
        stake = Box(score.right + 2, score.y, 98, score.h / 2)
        hand = stake._replace(y=stake.bottom)
        return Seat(Box(x, y, w, h), alien, name, score, stake, hand, gauges, table)

    def slots(self, count: int) -> list[Box]:
        """Places for this many cards in the tray. More than seven overlap."""
        w, h = self.discards.w + _GAP, self.discards.h + _GAP
        if self is WIDE:
            return [slot.grown(-_GAP / 2) for slot in spread(self.tray, count, w, h)]
        above = count if count < 4 else max(4, count // 2 + 1)
        below = Box(self.tray.x, self.tray.y + h, 3 * w, h)
        slots = spread(self.tray._replace(h=h), above, w, h) + spread(below, count - above, w, h)
        return [slot.grown(-_GAP / 2) for slot in slots]


WIDE = Layout(
    title=(82, 12),
    pack=(82, 29),
    name=(82, 147),
    planet=Box(37, 42, 90, 90),
    thresholds=Box(4, 178, 156, 58),
    decks=tuple(Box(x, y, w, 26) for y in (240, 268) for x, w in ((2, 76), (78, 84))),
    discards=Box(31, 299.5, 102, 138),
    rows=Box(164, 2, 734, 283),
    tray=Box(163, 298, 735, 141),
    bearing=180,
)
TALL = Layout(
    title=(137, 9),
    pack=(137, 62),
    name=(137, 27),
    planet=Box(6, 7, 56, 56),
    thresholds=Box(208, 1, 146, 47),
    decks=tuple(Box(226 + 30 * kind, 48, 24, 24) for kind in range(4)),
    discards=Box(268.5, 587.5, 86, 111),
    rows=Box(1, 73, 354, 388),
    tray=Box(0, 472, 356, 228),
    bearing=-90,
)


def layout_of(scene: Scene) -> Layout:
    return TALL if scene.tall else WIDE


def spread(room: Box, count: int, w: float, h: float) -> list[Box]:
    """Boxes in a row, in the middle of the room. They overlap if they must."""
    pitch = min(w, (room.w - w) / max(1, count - 1))
    x, y = room.centre[0] - (w + pitch * (count - 1)) / 2, room.centre[1] - h / 2
    return [Box(x + pitch * number, y, w, h) for number in range(count)]


def laid_cells(room: Box, lasting: Sequence[bool]) -> list[Box]:
    """A place for each Action of a seat. Those whose text still acts get the most room."""
    count = len(lasting)
    if room.h >= WHOLE_CARD[1] + _GAP and count * (WHOLE_CARD[0] + _GAP) <= room.w + 6:
        return _in_rows(room, [[105] * count])
    per_row = math.ceil(count / max(1, room.h // _LEAST_ROW))
    for wide in (_WITH_TEXT, _WITH_BRIEF):
        widths = [wide if lasts else _PLAIN for lasts in lasting]
        rows = [widths[first : first + per_row] for first in range(0, count, per_row or 1)]
        if all(sum(row) - 22 * row.count(_PLAIN) <= room.w + 14 for row in rows):
            break
    return _in_rows(room, rows)


def _in_rows(room: Box, rows: Sequence[Sequence[float]]) -> list[Box]:
    """A row that is too long is squeezed: first its narrow cells, down to a finger's width."""
    cells, h = [], room.h / max(1, len(rows))
    for number, row in enumerate(rows):
        excess = max(0, sum(row) - room.w) / max(1, row.count(_PLAIN))
        widths = [max(46, w - excess) if w == _PLAIN else w for w in row]
        least, x = min(42, room.w / max(1, len(row))), room.x
        share = min(1, (room.w - least * len(row)) / max(1, sum(widths) - least * len(row)))
        for w in (least + (w - least) * share for w in widths):
            cells.append(Box(x, room.y + h * number, w, h))
            x += w
    return cells
