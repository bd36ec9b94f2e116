"""The four shapes that every adapter draws, and groups of them that move as one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

Point = tuple[float, float]
Align = Literal["left", "center", "right"]


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float
    fill: str | None
    stroke: str | None
    width: float
    radius: float


class Circle(NamedTuple):
    x: float
    y: float
    r: float
    fill: str | None
    stroke: str | None
    width: float


class Poly(NamedTuple):
    points: tuple[Point, ...]
    fill: str | None
    stroke: str | None
    width: float
    closed: bool


class Label(NamedTuple):
    """One line of text. `y` is its middle, and `span` its measured width."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    align: Align
    bold: bool
    span: float
    angle: float = 0


Shape = Rect | Circle | Poly | Label


class Pose(NamedTuple):
    """A place, and a clockwise turn in degrees."""

    x: float
    y: float
    angle: float = 0

    def towards(self, other: Pose, share: float) -> Pose:
        turn = (other.angle - self.angle + 180) % 360 - 180
        x, y = self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share
        return Pose(x, y, self.angle + turn * share)


class Piece(NamedTuple):
    """Shapes drawn around (0, 0) and set down at `pose`."""

    pose: Pose
    shapes: tuple[Shape | Piece, ...]
    key: str | None
    origin: Pose | None


def flatten(shapes: Iterable[Shape | Piece]) -> Iterator[Shape]:
    for shape in shapes:
        if isinstance(shape, Piece):
            yield from (_set_down(part, shape.pose) for part in flatten(shape.shapes))
        else:
            yield shape


def _set_down(shape: Shape, pose: Pose) -> Shape:
    cos, sin = math.cos(math.radians(pose.angle)), math.sin(math.radians(pose.angle))

    def at(x: float, y: float) -> Point:
        return pose.x + x * cos - y * sin, pose.y + x * sin + y * cos

    if isinstance(shape, Rect) and pose.angle:
        shape = Poly(_outline(shape), shape.fill, shape.stroke, shape.width, True)
    if isinstance(shape, Poly):
        return shape._replace(points=tuple(at(*point) for point in shape.points))
    x, y = at(shape.x, shape.y)
    if isinstance(shape, Label):
        return shape._replace(x=x, y=y, angle=shape.angle + pose.angle)
    return shape._replace(x=x, y=y)


def _outline(rect: Rect) -> tuple[Point, ...]:
    r = rect.radius
    left, top, right, bottom = rect.x + r, rect.y + r, rect.x + rect.w - r, rect.y + rect.h - r
    corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
    return tuple(
        (x + r * math.cos(angle), y + r * math.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in (math.radians(90 * quarter + step) for step in (0, 45, 90))
    )
