"""Cutting the parts that differ out of several boards, to fit them into less room at full size."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, bounds, flatten

_GAP = 6
_LARGE = 180 * 180
"""A part with more area than this is mostly background."""


class Collage(NamedTuple):
    """Each cutting of a board with its new place, and the size of the whole."""

    cuttings: list[tuple[Box, Box]]
    width: float
    height: float


def cuttings(scenes: Sequence[Scene], parts: Sequence[Box]) -> Iterator[list[Box]]:
    """Less and less: all the parts, those that differ, then only the changes within large ones."""
    drawn = [set(flatten(scene.shapes)) for scene in scenes]
    changes = [bounds(shape) for shape in set.union(*drawn) - set.intersection(*drawn)]
    inside = {part: [c for c in changes if part.grown(3).holds(c)] for part in parts}
    differing = [part for part in parts if inside[part]] or parts
    frame = scenes[0].frame
    small = [part for part in differing if part.w * part.h <= _LARGE]
    spots = [c.grown(8) for part in differing if part.w * part.h > _LARGE for c in inside[part]]
    for boxes in filter(None, [parts, differing, small + spots]):
        yield merged((box.grown(1).within(frame) for box in boxes), _overlap_snugly)


def packed(boxes: Sequence[Box], width: float, zoom: float) -> Collage:
    """Each as high up as it fits, the tallest first."""
    placed: list[tuple[Box, Box]] = []
    for box in sorted(boxes, key=lambda box: (-round(box.h / 20), box.y, box.x)):
        taken = [place for _, place in placed]
        lefts, tops = [0, *(t.right + _GAP for t in taken)], [0, *(t.bottom + _GAP for t in taken)]
        places = (
            Box(x, y, box.w * zoom, box.h * zoom) for y in sorted(tops) for x in sorted(lefts)
        )
        free = (place for place in places if not any(map(place.grown(_GAP - 1).meets, taken)))
        placed.append((box, next(place for place in free if place.right <= width or not place.x)))
    whole = Box.around([place for _, place in placed])
    return Collage(placed, whole.w, whole.h)


def merged(boxes: Iterable[Box], belong: Callable[[Box, Box], bool]) -> list[Box]:
    """Any two boxes that `belong` together become one."""
    apart: list[Box] = []
    for box in sorted(set(boxes)):
        while other := next((other for other in apart if belong(box, other)), None):
            apart.remove(other)
            box = Box.around([box, other])
        apart.append(box)
    return apart


def _overlap_snugly(a: Box, b: Box) -> bool:
    """One box around both would take in little else."""
    both = Box.around([a, b])
    return a.meets(b) and both.w * both.h <= 1.3 * (a.w * a.h + b.w * b.h)
