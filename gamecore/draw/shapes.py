"""The four shapes that every adapter draws, and groups of them that move as one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

Point = tuple[float, float]
Align = Literal["left", "center", "right"]
Motion = Literal["slide", "step", "stretch", "flip", "roll", "vanish", "burst"]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, boxes: Sequence[Box]) -> Box:
        x, y = min(box.x for box in boxes), min(box.y for box in boxes)
        return cls(x, y, max(b.right for b in boxes) - x, max(b.bottom for b in boxes) - y)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def has(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def holds(self, other: Box) -> bool:
        across = self.x <= other.x and other.right <= self.right
        return across and self.y <= other.y and other.bottom <= self.bottom

    def meets(self, other: Box) -> bool:
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def grown(self, margin: float) -> Box:
        return Box(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)

    def within(self, other: Box) -> Box:
        x, y = max(self.x, other.x), max(self.y, other.y)
        return Box(x, y, min(self.right, other.right) - x, min(self.bottom, other.bottom) - y)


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
    cut: bool = False
    """Whether it lost its end for want of room."""


Shape = Rect | Circle | Poly | Label


class Pose(NamedTuple):
    """A place, and a clockwise turn in degrees."""

    x: float
    y: float
    angle: float = 0


class Piece(NamedTuple):
    """Shapes drawn around (0, 0) and set down at `pose`. `Scene.piece` explains the rest."""

    pose: Pose
    shapes: tuple[Shape | Piece, ...]
    key: str | None
    path: tuple[Pose, ...]
    motion: Motion
    during: tuple[float, float]

    @property
    def fleeting(self) -> bool:
        """Whether it is seen only in motion, and never on a board at rest."""
        return self.motion in ("vanish", "burst")


def flatten(shapes: Iterable[Shape | Piece]) -> Iterator[Shape]:
    for shape in shapes:
        if not isinstance(shape, Piece):
            yield shape
        elif not shape.fleeting:
            yield from (_set_down(part, shape.pose) for part in flatten(shape.shapes))


def _set_down(shape: Shape, pose: Pose) -> Shape:
    cos, sin = math.cos(math.radians(pose.angle)), math.sin(math.radians(pose.angle))

    def at(x: float, y: float) -> Point:
        return pose.x + x * cos - y * sin, pose.y + x * sin + y * cos

    if isinstance(shape, Rect) and pose.angle:
        shape = Poly(outline(shape), shape.fill, shape.stroke, shape.width, True)
    if isinstance(shape, Poly):
        return shape._replace(points=tuple(at(*point) for point in shape.points))
    x, y = at(shape.x, shape.y)
    if isinstance(shape, Label):
        return shape._replace(x=x, y=y, angle=shape.angle + pose.angle)
    return shape._replace(x=x, y=y)


def bounds(shape: Shape) -> Box:
    """Where it lies, without the width of its stroke."""
    if isinstance(shape, Poly):
        xs, ys = zip(*shape.points or [(0, 0)], strict=True)
        return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    if isinstance(shape, Rect):
        return Box(*shape[:4])
    if isinstance(shape, Circle):
        return Box(shape.x, shape.y, 0, 0).grown(shape.r)
    if shape.angle:
        reach = shape.span / (2 if shape.align == "center" else 1) + shape.size / 2
        return Box(shape.x, shape.y, 0, 0).grown(reach)
    left = shape.x - shape.span * {"left": 0, "center": 0.5, "right": 1}[shape.align]
    return Box(left, shape.y - shape.size / 2, shape.span, shape.size)


def outline(shape: Rect | Circle) -> tuple[Point, ...]:
    r, steps = (shape.radius, 4) if isinstance(shape, Rect) else (shape.r, 12)
    inner = bounds(shape).grown(-r)
    left, top, right, bottom = inner.x, inner.y, inner.right, inner.bottom
    corners = [(right, bottom), (left, bottom), (left, top), (right, top)]
    return tuple(
        (x + r * math.cos(angle), y + r * math.sin(angle))
        for quarter, (x, y) in enumerate(corners)
        for angle in (math.radians(90 * (quarter + step / steps)) for step in range(steps + 1))
    )
