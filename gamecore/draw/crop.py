"""Shapes enlarged, moved and cut to a box. No adapter then needs to know of a zoom."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from gamecore.draw.shapes import (
    Box,
    Circle,
    Label,
    Piece,
    Point,
    Poly,
    Pose,
    Rect,
    Shape,
    bounds,
    flatten,
    outline,
)


def scaled(item: Shape | Piece, k: float, dx: float = 0, dy: float = 0) -> Shape | Piece:
    """Made `k` times as large about (0, 0), then moved."""

    def moved(pose: Pose) -> Pose:
        return Pose(pose.x * k + dx, pose.y * k + dy, pose.angle)

    if isinstance(item, Piece):
        inside = item.shapes if k == 1 else tuple(scaled(shape, k) for shape in item.shapes)
        return item._replace(
            pose=moved(item.pose), shapes=inside, path=tuple(map(moved, item.path))
        )
    if isinstance(item, Poly):
        points = tuple((x * k + dx, y * k + dy) for x, y in item.points)
        return item._replace(points=points, width=item.width * k)
    x, y = item.x * k + dx, item.y * k + dy
    if isinstance(item, Label):
        return item._replace(x=x, y=y, size=item.size * k, span=item.span * k)
    if isinstance(item, Circle):
        return item._replace(x=x, y=y, r=item.r * k, width=item.width * k)
    return Rect(x, y, item.w * k, item.h * k, *item[4:6], item.width * k, item.radius * k)


def cropped(items: Iterable[Shape | Piece], box: Box) -> Iterator[Shape | Piece]:
    """What lies in the box. A text that would be cut is left out."""
    for item in items:
        shapes = [(shape, bounds(shape)) for shape in flatten([item])]
        if all(box.holds(extent) for _, extent in shapes):
            yield item
            continue
        for shape, extent in shapes:
            if box.holds(extent):
                yield shape
            elif not isinstance(shape, Label) and box.meets(extent):
                yield from _cut(shape, box)


def _cut(shape: Rect | Circle | Poly, box: Box) -> Iterator[Poly]:
    points = list(shape.points if isinstance(shape, Poly) else outline(shape))
    if shape.fill and len(inside := _within(points, box)) > 2:
        yield Poly(tuple(inside), shape.fill, None, 0, True)
    if shape.stroke:
        closed = not isinstance(shape, Poly) or shape.closed
        for side in pairwise(points + points[:1] if closed else points):
            if ends := _within(list(side), box.grown(-shape.width / 2)):
                yield Poly((min(ends), max(ends)), None, shape.stroke, shape.width, False)


def _within(points: list[Point], box: Box) -> list[Point]:
    """A polygon cut by each side of the box in turn (Sutherland and Hodgman's way)."""
    sides = ((0, box.x, 1), (0, box.right, -1), (1, box.y, 1), (1, box.bottom, -1))
    for axis, limit, inward in sides:
        kept = []
        for a, b in pairwise(points + points[:1]):
            depth_a, depth_b = (a[axis] - limit) * inward, (b[axis] - limit) * inward
            if depth_a >= 0:
                kept.append(a)
            if depth_a * depth_b < 0:
                share = depth_a / (depth_a - depth_b)
                kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
        points = kept
    return points
