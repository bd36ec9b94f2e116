"""A scene: shapes to draw, and the areas that answer to the pointer."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import lru_cache, wraps
from typing import Concatenate, NamedTuple, ParamSpec

from gamecore.draw import theme
from gamecore.draw.crop import scaled
from gamecore.draw.shapes import (
    Align,
    Box,
    Circle,
    Label,
    Motion,
    Piece,
    Point,
    Poly,
    Pose,
    Rect,
    Shape,
)
from gamecore.words.text import Text, language, say

WIDE = WIDTH, HEIGHT = 900, 440
"""With its controls, this fits JupyterLab on a 1366×768 screen."""
TALL = 450, 880
"""Its two halves, one over the other. This fits JupyterLab on an upright tablet, 820×1180."""
PHONE = 356
"""The room on a phone that is 390 pixels wide. No wider scene keeps its text at full size there."""
P = ParamSpec("P")


class Area(NamedTuple):
    """Hovering shows `tip`. A click tries `move` (legal or not: the rules say why), or makes
    `pick` the selection, or else shows `why` as the reason that nothing happens."""

    key: str
    x: float
    y: float
    w: float
    h: float
    tip: Text | str = ""
    move: str | None = None
    pick: tuple[str, ...] | None = None
    why: Text | None = None

    @property
    def box(self) -> Box:
        return Box(self.x, self.y, self.w, self.h)


class Scene:
    """Later shapes and areas lie on top of earlier ones."""

    def __init__(self, width: int = WIDTH, height: int = HEIGHT, lang: str | None = None) -> None:
        self.width, self.height, self.lang = width, height, lang or language()
        self.shapes: list[Shape | Piece] = []
        self.areas: list[Area] = []
        self.parts: dict[str, list[Box]] = {}
        self.rect(0, 0, width, height, theme.GROUND)

    @property
    def tall(self) -> bool:
        """Whether it is laid out for an upright screen."""
        return self.width <= TALL[0]

    @property
    def frame(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def pieces(self) -> list[Piece]:
        return [shape for shape in self.shapes if isinstance(shape, Piece)]

    def copy(self) -> Scene:
        """One to draw on, while this one stays as it is."""
        twin = copy(self)
        twin.shapes, twin.areas = list(self.shapes), list(self.areas)
        return twin

    def say(self, text: object) -> str:
        return say(text, self.lang)

    def rect(
        self,
        x: float,
        y: float,
        w: float,
        h: float,
        fill: str | None = None,
        *,
        stroke: str | None = None,
        width: float = 1,
        radius: float = 0,
    ) -> None:
        if w > 0 and h > 0:
            self.shapes.append(Rect(x, y, w, h, fill, stroke, width, min(radius, w / 2, h / 2)))

    def circle(
        self,
        x: float,
        y: float,
        r: float,
        fill: str | None = None,
        *,
        stroke: str | None = None,
        width: float = 1,
    ) -> None:
        self.shapes.append(Circle(x, y, r, fill, stroke, width))

    def polygon(
        self,
        points: Iterable[Point],
        fill: str | None = None,
        *,
        stroke: str | None = None,
        width: float = 1,
    ) -> None:
        self.shapes.append(Poly(tuple(points), fill, stroke, width, True))

    def line(self, points: Iterable[Point], colour: str, width: float = 1) -> None:
        self.shapes.append(Poly(tuple(points), None, colour, width, False))

    def arrow(self, start: Point, end: Point, colour: str, width: float = 2) -> None:
        angle, head = math.atan2(end[1] - start[1], end[0] - start[0]), 3.5 + 1.8 * width

        def back(length: float, turn: float) -> Point:
            way = angle + turn
            return end[0] - length * math.cos(way), end[1] - length * math.sin(way)

        self.line([start, back(head * 0.7, 0)], colour, width)
        self.polygon([end, back(head, 0.55), back(head, -0.55)], colour)

    def text(
        self,
        x: float,
        y: float,
        text: object,
        size: float = 12,
        colour: str = theme.INK,
        *,
        align: Align = "center",
        bold: bool = False,
        fit: float | None = None,
    ) -> float:
        """One line, centred on `y`. Returns its width.

        To `fit`, it shrinks as far as `theme.SMALLEST`, and is then cut.
        """
        line = whole = " ".join(self.say(text).split())
        span = theme.text_width(line, size, bold)
        if fit is not None and span > fit:
            size = max(math.floor(2 * size * fit / span) / 2, min(size, theme.SMALLEST))
            while (span := theme.text_width(line, size, bold)) > fit and len(line) > 1:
                line = line[: min(len(line) - 2, int(len(line) * fit / span))] + "…"
        if line:
            self.shapes.append(Label(x, y, line, size, colour, align, bold, span, 0, line != whole))
        return span

    def paragraph(
        self,
        x: float,
        y: float,
        text: object,
        width: float,
        size: float = 12,
        colour: str = theme.INK,
        *,
        align: Align = "left",
        bold: bool = False,
        lines: int = 99,
    ) -> float:
        """Wrapped text whose first line is centred on `y`. Returns the `y` of the next line."""
        wrapped = theme.wrap(self.say(text), width, size, bold)
        if len(wrapped) > lines:
            wrapped[lines - 1 :] = [" ".join(wrapped[lines - 1 :])]
        for line in wrapped:
            self.text(x, y, line, size, colour, align=align, bold=bold, fit=width)
            y += size * 1.3
        return y

    @contextmanager
    def piece(
        self,
        x: float,
        y: float,
        angle: float = 0,
        *,
        key: str | None = None,
        path: Iterable[Point | Pose] = (),
        motion: Motion = "slide",
        during: tuple[float, float] = (0, 1),
    ) -> Iterator[None]:
        """Draw around (0, 0), and set the result down as one piece. Areas are not moved with it.

        Args:
            x: Where it lies, from the left.
            y: Where it lies, from the top.
            angle: Its clockwise turn, in degrees.
            key: Its name. It moves from where the piece of that name lay one event earlier.
            path: The points by which the last event has brought it here, from its start.
            motion: How it moves. docs/contributing/motion.md lists the ways.
            during: When it moves, as shares of the event's time: (0.5, 1) is the second half.

        >>> scene = Scene()
        >>> with scene.piece(100, 50, key="pawn"):
        ...     scene.circle(0, 0, 10, "#ffffff")
        >>> scene.pieces[0].pose
        Pose(x=100, y=50, angle=0)
        """
        outer, self.shapes = self.shapes, []
        try:
            yield
        finally:
            way = tuple(Pose(*point) for point in path)
            outer.append(Piece(Pose(x, y, angle), tuple(self.shapes), key, way, motion, during))
            self.shapes = outer

    @contextmanager
    def shifted(self, dx: float, dy: float) -> Iterator[None]:
        """Move all that is drawn inside, with its areas and parts."""
        shapes, areas, parts, self.parts = len(self.shapes), len(self.areas), self.parts, {}
        yield
        if dx or dy:
            self.shapes[shapes:] = [_shifted(shape, dx, dy) for shape in self.shapes[shapes:]]
            self.areas[areas:] = [a._replace(x=a.x + dx, y=a.y + dy) for a in self.areas[areas:]]
        inner, self.parts = self.parts, parts
        for name, boxes in inner.items():
            for box in boxes:
                self.part(name, box.x + dx, box.y + dy, box.w, box.h)

    def area(
        self,
        key: str,
        x: float,
        y: float,
        w: float,
        h: float,
        tip: Text | str = "",
        *,
        move: str | None = None,
        pick: tuple[str, ...] | None = None,
        why: Text | None = None,
    ) -> None:
        self.areas.append(Area(key, x, y, w, h, tip, move, pick, why))

    def part(self, name: str, x: float, y: float, w: float, h: float) -> None:
        """Mark where a part of the board lies, as events name it. It may have several boxes."""
        self.parts.setdefault(name, []).append(Box(x, y, w, h))

    def boxes(self, names: Iterable[str]) -> list[Box]:
        """Where these parts lie. "space" also names every "space …"; an area's key will do too."""
        found = []
        for name in names:
            named = (n for n in self.parts if n == name or n.startswith(f"{name} "))
            boxes = self.parts.get(name) or [box for n in named for box in self.parts[n]]
            found += boxes or [area.box for area in self.areas if area.key == name]
        return found

    def area_at(self, x: float, y: float) -> Area | None:
        for area in reversed(self.areas):
            if area.x <= x < area.x + area.w and area.y <= y < area.y + area.h:
                return area
        return None

    def area_named(self, key: str | None) -> Area | None:
        return next((area for area in reversed(self.areas) if area.key == key), None)


@lru_cache(maxsize=4096)
def _shifted(shape: Shape | Piece, dx: float, dy: float) -> Shape | Piece:
    return scaled(shape, 1, dx, dy)


def stamp(draw: Callable[Concatenate[Scene, P], None]) -> Callable[Concatenate[Scene, P], None]:
    """Remember the shapes of some art that depends on its arguments alone, and has no area."""

    def shapes(lang: str, *args: P.args, **options: P.kwargs) -> list[Shape | Piece]:
        scratch = Scene(0, 0, lang)
        draw(scratch, *args, **options)
        return scratch.shapes

    remembered: Callable[..., list[Shape | Piece]] = lru_cache(maxsize=512)(shapes)

    @wraps(draw)
    def stamped(scene: Scene, /, *args: P.args, **options: P.kwargs) -> None:
        scene.shapes += remembered(scene.lang, *args, **options)

    return stamped
