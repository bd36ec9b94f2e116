"""The elements and their dice. Each element has a shape, so nothing is told by colour alone."""

from __future__ import annotations

import math

from gamecore.draw import parts, theme
from gamecore.draw.parts import scaled
from gamecore.draw.scene import Scene, stamp
from gamecore.stellarium.rules.elements import FIRE, GAS, METAL, WATER, Element

COLOURS = {FIRE: "#ff8a50", WATER: theme.BLUE, METAL: "#c9d1de", GAS: theme.PURPLE}

# Outlines within a circle of radius 1.
_FLAME = [
    (0.05, -1), (0.38, -0.3), (0.7, -0.62), (0.85, 0.25), (0.6, 0.78), (0, 1),
    (-0.6, 0.78), (-0.85, 0.25), (-0.68, -0.5), (-0.35, -0.2),
]  # fmt: skip
_DROP = [(0.0, -1.0)] + [
    (0.68 * math.cos(math.radians(angle)), 0.32 + 0.68 * math.sin(math.radians(angle)))
    for angle in range(-30, 211, 30)
]
_INGOT = [(-0.6, -0.55), (0.6, -0.55), (1, 0.6), (-1, 0.6)]
_OUTLINES = {FIRE: _FLAME, WATER: _DROP, METAL: _INGOT}
_BUBBLES = [(-0.45, 0.42, 0.52), (0.58, 0.2, 0.4), (0, -0.58, 0.42)]


def icon(
    scene: Scene, x: float, y: float, size: float, element: Element, colour: str | None = None
) -> None:
    """A flame, a drop, an ingot or bubbles, centred on (x, y) and `size` across."""
    r, colour = size / 2, colour or COLOURS[element]
    if element == GAS:
        for dx, dy, radius in _BUBBLES:
            scene.circle(x + dx * r, y + dy * r, radius * r, colour)
    else:
        scene.polygon(scaled(x, y, r, *_OUTLINES[element]), colour)


@stamp
def fragment(scene: Scene, x: float, y: float, size: float, element: Element) -> None:
    """A fragment: a round token that bears its element's icon."""
    scene.circle(x, y, size / 2, COLOURS[element], stroke=theme.DARK)
    icon(scene, x, y, size * 0.62, element, theme.DARK)


def die(
    scene: Scene,
    x: float,
    y: float,
    size: float,
    element: Element,
    sides: int,
    face: int | None = None,
) -> None:
    """A die centred on (x, y), with its face ("?" until rolled), its element and its size.

    The size is told by the outline (triangle, square, hexagon) and, from 44 across, in writing.
    """
    r, colour = size / 2, COLOURS[element]
    if sides == 6:
        parts.die(scene, x, y, size * 0.92, "", colour)
    else:
        blunt_triangle = [(-0.2, -1), (0.2, -1), (1.15, 0.65), (1, 0.92), (-1, 0.92), (-1.15, 0.65)]
        outline = blunt_triangle if sides == 4 else parts.ring(0, 0, [1.08] * 6)
        scene.polygon(scaled(x, y, r, *outline), colour, stroke=theme.DARK)
    shown = "?" if face is None else face
    if size < 44:
        scene.text(x, y + (r * 0.15 if sides == 4 else 0), shown, size * 0.6, theme.DARK, bold=True)
        return
    low = y + r * (0.44 if sides == 8 else 0.6)
    scene.text(x, low - r * 0.8, shown, size * 0.48, theme.DARK, bold=True)
    icon(scene, x - r * 0.46, low, size * 0.24, element, theme.DARK)
    scene.text(x + r * 0.24, low, f"d{sides}", max(12, size / 4.6), theme.DARK)
