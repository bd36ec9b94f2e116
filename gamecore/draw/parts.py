"""Things that several games draw."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Point

_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def scaled(x: float, y: float, k: float, *outline: Point) -> list[Point]:
    """An outline drawn around (0, 0), made `k` times as large and set on (x, y)."""
    return [(x + dx * k, y + dy * k) for dx, dy in outline]


def ring(x: float, y: float, radii: list[float], turn: float = -90) -> list[Point]:
    """Points spread evenly round a centre: a regular polygon, or a star if the radii alternate."""
    angles = (math.radians(turn + 360 * i / len(radii)) for i in range(len(radii)))
    pairs = zip(radii, angles, strict=True)
    return [(x + r * math.cos(angle), y + r * math.sin(angle)) for r, angle in pairs]


def die(
    scene: Scene,
    x: float,
    y: float,
    size: float,
    value: int | str,
    fill: str,
    ink: str = theme.DARK,
    *,
    pips: bool = True,
) -> None:
    """A die centred on (x, y)."""
    half = size / 2
    scene.rect(x - half, y - half, size, size, fill, stroke=theme.DARK, radius=size / 6)
    if pips and isinstance(value, int) and value in _PIPS:
        for dx, dy in _PIPS[value]:
            scene.circle(x + dx * size * 0.26, y + dy * size * 0.26, size * 0.09, ink)
    else:
        scene.text(x, y, value, size * 0.6, ink, bold=True)


def panel(scene: Scene, x: float, y: float, w: float, h: float, title: object = "") -> None:
    scene.rect(x, y, w, h, theme.PANEL, radius=7)
    scene.text(x + 8, y + 11, title, 12, theme.MUTED, align="left", bold=True, fit=w - 16)


def highlight(
    scene: Scene, x: float, y: float, w: float, h: float, *, picked: bool = False
) -> None:
    """A thin frame on what can be clicked, and a thick one on what is picked."""
    colour, width = (theme.PICKED, 3.5) if picked else (theme.LEGAL, 2)
    scene.rect(x, y, w, h, stroke=colour, width=width, radius=6)


def callout(scene: Scene, box: Box, text: object) -> Box:
    """Frame something, with a few words where a finger does not hide them. Gives their place."""
    width, height = theme.text_width(scene.say(text), 13, bold=True) + 18, 22
    x = min(max(2, box.centre[0] - width / 2), scene.width - width - 2)
    y = box.y - height - 4 if box.y > height + 6 else box.bottom + 4
    if box.h > 3 * height:  # outside, they would seem to belong to its neighbour
        y = box.y + 2
    highlight(scene, *box, picked=True)
    scene.rect(x, y, width, height, theme.PICKED, stroke=theme.DARK, radius=11)
    scene.text(x + width / 2, y + height / 2, text, 13, theme.DARK, bold=True)
    return Box(x, y, width, height)


def trail(scene: Scene, points: Sequence[Point], *, ring: bool = True) -> None:
    """The way that a piece has come, from a `ring` where it stood."""
    scene.line(points, theme.fade(theme.TRAIL, 0.3), 11)
    if ring:
        scene.circle(*points[0], 7, stroke=theme.TRAIL, width=2)


def banner(scene: Scene, title: object, detail: object = "") -> None:
    """A notice across the middle of the board, such as the cover between two players."""
    x, width = scene.width / 2, min(560, scene.width - 20)
    lines = len(theme.wrap(scene.say(detail), width - 20, 13))
    box = Box(x - width / 2, scene.height / 2 - 40, width, 63 + 17 * lines)
    scene.rect(*box, theme.fade(theme.DARK, 0.94), stroke=theme.PICKED, radius=10)
    scene.text(x, box.y + 27, title, 22, theme.PICKED, bold=True, fit=width - 20)
    scene.paragraph(x, box.y + 59, detail, width - 20, 13, align="center")
