"""What a live board must redraw: the frames of a slide, and the cells that change between two."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, product

from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Circle, Label, Piece, Poly, Pose, Shape, flatten

CELL = 20
"""A frame is redrawn in squares of this size."""
_BLEED = 2  # smoothed edges, and letters that lean out of their box
Cell = tuple[int, int]
"""A row and a column."""
Box = tuple[float, float, float, float]


class Frame:
    """Shapes in the order of drawing, and the ones that touch each cell."""

    def __init__(self, shapes: Iterable[Shape] = ()) -> None:
        self.shapes = [(shape, _cells_under(shape)) for shape in shapes]
        self._cells: dict[Cell, list[Shape]] = defaultdict(list)
        for shape, cells in self.shapes:
            for cell in cells:
                self._cells[cell].append(shape)

    def patch(self, before: Frame) -> tuple[list[Box], list[Shape]]:
        """Where it differs from another frame, as (x, y, w, h), and the shapes to draw there."""
        # A scene's ground lies under every cell, so none is left out.
        changed = {cell for cell, here in self._cells.items() if before._cells.get(cell) != here}
        return _strips(changed), [s for s, cells in self.shapes if not changed.isdisjoint(cells)]


def slide(before: Scene, after: Scene, steps: int) -> Iterator[Frame]:
    """The frames between two scenes, with the pieces that move on top. None if no piece moves."""
    if moving := _departures(before, after):
        still = list(flatten(shape for i, shape in enumerate(after.shapes) if i not in moving))
        for step in range(1, steps):
            share = math.sin(step / steps * math.pi / 2)
            posed = (p._replace(pose=start.towards(p.pose, share)) for p, start in moving.values())
            yield Frame([*still, *flatten(posed)])


def _departures(before: Scene, after: Scene) -> dict[int, tuple[Piece, Pose]]:
    """The pieces of `after` that have moved, by their index, with where they come from."""
    was = {s.key: s.pose for s in before.shapes if isinstance(s, Piece) and s.key}
    pieces = ((i, s) for i, s in enumerate(after.shapes) if isinstance(s, Piece))
    starts = ((i, piece, piece.origin or was.get(piece.key or "")) for i, piece in pieces)
    return {i: (piece, start) for i, piece, start in starts if start and start != piece.pose}


def _strips(cells: Iterable[Cell]) -> list[Box]:
    """Neighbours in a row make one box."""
    strips: list[Box] = []
    for _, run in groupby(enumerate(sorted(cells)), lambda at: (at[1][0], at[1][1] - at[0])):
        (_, (row, column)), *rest = run
        strips.append((column * CELL, row * CELL, (1 + len(rest)) * CELL, CELL))
    return strips


@lru_cache(maxsize=4096)
def _cells_under(shape: Shape) -> tuple[Cell, ...]:
    margin = _BLEED + (0 if isinstance(shape, Label) else shape.width / 2)
    rows, columns = (
        range(int(max(0, min(along) - margin) // CELL), int((max(along) + margin) // CELL) + 1)
        for along in reversed(_extent(shape))
    )
    return tuple(product(rows, columns))


def _extent(shape: Shape) -> tuple[list[float], list[float]]:
    """Some xs and some ys, between which the shape lies."""
    if isinstance(shape, Poly):
        return [x for x, _ in shape.points] or [0], [y for _, y in shape.points] or [0]
    x, y = shape.x, shape.y
    if isinstance(shape, Circle):
        return [x - shape.r, x + shape.r], [y - shape.r, y + shape.r]
    if not isinstance(shape, Label):
        return [x, x + shape.w], [y, y + shape.h]
    if shape.angle:
        reach = shape.span + shape.size
        return [x - reach, x + reach], [y - reach, y + reach]
    left = x - shape.span * {"left": 0, "center": 0.5, "right": 1}[shape.align]
    lean = shape.size / 4
    return [left - lean, left + shape.span + lean], [y - shape.size, y + shape.size]
