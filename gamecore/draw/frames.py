"""What a live board must redraw: the cells that change between two frames."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import zip_longest
from operator import or_

from gamecore.draw.shapes import Box, Label, Piece, Shape, bounds, flatten

CELL = 20
"""A frame is redrawn in squares of this size. A set of them is an integer, with a bit for each."""
_ACROSS = 128  # cells in a row, more than any board has
_BLEED = 2  # smoothed edges, and letters that lean out of their box


class _Mark:
    """A shape or a piece, set down. Equal ones are the same object, and so quick to compare."""

    def __init__(self, item: Shape | Piece) -> None:
        self.parts = [(shape, _cells_under(shape)) for shape in flatten([item])]
        self.cells = reduce(or_, (cells for _, cells in self.parts), 0)


_mark = lru_cache(maxsize=4096)(_Mark)


class Frame:
    """What is on a canvas, in the order of drawing."""

    def __init__(self, items: Iterable[Shape | Piece] = ()) -> None:
        self.items = list(items)
        self._marks = [*map(_mark, self.items)]

    def patch(self, before: Frame) -> tuple[list[Box], list[Shape]]:
        """Where it differs from another frame, as (x, y, w, h), and the shapes to draw there."""
        old, new = set(before._marks), set(self._marks)
        changed = old ^ new
        kept = ([mark for mark in frame._marks if mark not in changed] for frame in (before, self))
        for was, now in zip_longest(*kept):
            if was is not now:  # they lie in another order
                changed.update(filter(None, (was, now)))
        dirty = reduce(or_, (mark.cells for mark in changed), 0)
        parts = (part for mark in self._marks if mark.cells & dirty for part in mark.parts)
        return _strips(dirty), [shape for shape, cells in parts if cells & dirty]


def _strips(cells: int) -> list[Box]:
    """Neighbours in a row make one box."""
    bits = f"{cells:b}"[::-1]
    runs = (run.span() for run in re.finditer("1+", bits))
    return [Box(a % _ACROSS * CELL, a // _ACROSS * CELL, (b - a) * CELL, CELL) for a, b in runs]


def _cells_under(shape: Shape) -> int:
    # Accents and tails reach out of a line of text.
    box = bounds(shape).grown(
        _BLEED + (shape.size if isinstance(shape, Label) else shape.width) / 2
    )

    def reach(start: float, end: float) -> range:
        # The last column stays empty, so that no strip runs on into the next row.
        return range(max(0, int(start // CELL)), min(_ACROSS - 2, int(end // CELL)) + 1)

    columns, rows = reach(box.x, box.right), reach(box.y, box.bottom)
    strip = (1 << len(columns)) - 1 << columns.start
    return sum(strip << row * _ACROSS for row in rows)
