"""Planets, creatures and meteorites. Each is drawn from its card's data, so any pack has art."""

from __future__ import annotations

import math
import zlib
from collections.abc import Sequence

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene, stamp
from gamecore.draw.shapes import Box, Point
from gamecore.stellarium.rules.components import Planet, Tile
from gamecore.stellarium.rules.elements import ELEMENTS, FIRE, GAS, METAL, WATER, Element, Mix
from gamecore.stellarium.table import dice_art
from gamecore.stellarium.table.dice_art import COLOURS

SEATS = ("#4fd1d9", "#ff8fb8")
GOLD = theme.YELLOW
LOW_TILE = 36
ROCK, BLAST, BLAST_EDGE = "#3b3a48", "#17131c", "#e8b25a"
_RADII = {"start": 0.72, "dwarf": 0.62, "medium": 0.84, "giant": 1.0}
_DRAWS = {"draw1": ["+1"], "draw2": ["+2"], "keep1": [*"✓✗"], "keep2": [*"✓✓✗✗"]}
"""The little tiles that picture a remnant: those that are drawn, kept or thrown away."""
_BURST = parts.ring(0, 0, [1, 0.78] * 10)


@stamp
def stars(scene: Scene, width: float, height: float) -> None:
    for star in range(70):
        x, y = star * 0.7549 % 1, star**2 * 0.5698 % 1  # scattered, and the same every time
        scene.circle(x * width, y * height, 0.6 + star % 3 * 0.35, theme.fade(theme.LIT, 0.35))


def tint(affinity: Element) -> str:
    return theme.blend(theme.GROUND, COLOURS[affinity], 0.2)


def lines(
    scene: Scene, box: Box, text: object, ink: str, size: float = 12, *, bold: bool = False
) -> None:
    """Wrapped text in the middle of a box."""
    (x, y), wrapped = box.centre, theme.wrap(scene.say(text), box.w, size, bold)
    for number, line in enumerate(wrapped):
        down = (number - (len(wrapped) - 1) / 2) * size * 1.15
        scene.text(x, y + down, line, size, ink, bold=bold, fit=box.w)


def chip(scene: Scene, box: Box, label: object, ink: str = theme.INK, size: float = 12) -> None:
    scene.rect(*box, theme.RAISED, radius=6)
    lines(scene, box.grown(-1), label, ink, size)


def radius(card: Planet, room: float) -> float:
    """`room` is a giant's."""
    return room * _RADII[card.size]


def _band(x: float, y: float, r: float, top: float, bottom: float) -> list[Point]:
    """The slice of a tilted disc between two latitudes, in degrees."""
    angles = [top, (top + bottom) / 2, bottom]
    outline = [math.radians(a - 18) for a in (*angles, *(180 - a for a in reversed(angles)))]
    return [(x + r * math.cos(angle), y + r * math.sin(angle)) for angle in outline]


@stamp
def planet(scene: Scene, x: float, y: float, room: float, card: Planet) -> None:
    """In the colours of its two main elements."""
    r = radius(card, room)
    main, second = sorted(ELEMENTS, key=card.cost.of, reverse=True)[:2]
    body = theme.blend(COLOURS[main], theme.GROUND, 0.22)
    if card.size == "start":
        body, second = "#5fae8b", WATER
    stripe = theme.blend(body, COLOURS[second], 0.75)
    scene.circle(x, y, r, body, stroke=theme.fade(body, 0.3), width=4)
    scene.polygon(_band(x, y, r, -32, -14), stripe)
    scene.polygon(_band(x, y, r, 12, 40), stripe)
    limb = [math.radians(angle) for angle in range(-50, 131, 20)]
    night = [(x + r * math.cos(a), y + r * math.sin(a)) for a in limb]
    scene.polygon([*night, (x + r * 0.05, y + r * 0.55), (x + r * 0.5, y + r * 0.1)], "#0e142455")
    if card.size == "giant":
        turn = math.radians(-18)
        arc = (math.radians(angle) for angle in range(-45, 226, 18))
        ring = ((1.45 * r * math.cos(a), 0.36 * r * math.sin(a)) for a in arc)
        cos, sin = math.cos(turn), math.sin(turn)
        scene.line([(x + u * cos - v * sin, y + u * sin + v * cos) for u, v in ring], "#f4e3b5", 2)


@stamp
def creature(
    scene: Scene, x: float, y: float, r: float, name: str, affinity: Element, evolved: bool = False
) -> None:
    """Its affinity gives the body, its id the details, and evolving a crown."""
    genes, colour = zlib.crc32(name.encode()), COLOURS[affinity]
    lobes = 5 + genes % 4
    if evolved:
        crown = [(-0.6, -0.6), (-0.7, -1.4), (-0.3, -1.1), (0, -1.55), (0.3, -1.1), (0.7, -1.4)]
        scene.polygon(parts.scaled(x, y, r, *crown, (0.6, -0.6)), GOLD)
    if affinity == FIRE:
        outline = parts.ring(x, y, [r * 1.15, r * 0.74] * (lobes + 1))
    elif affinity == METAL:
        outline = parts.ring(x, y, [r * 1.05, r * 1.05, r * 0.78, r * 0.78] * lobes)
    elif affinity == GAS:
        outline = parts.ring(x, y, [r * 0.82, r, r * 1.06, r] * lobes)
    else:
        dome = (math.radians(angle) for angle in range(180, 361, 30))
        legs = 2 * (lobes - 3)
        fringe = [(1 - 2 * leg / legs, 0.5 if leg % 2 else 1.05) for leg in range(legs + 1)]
        body = [*((math.cos(angle), math.sin(angle)) for angle in dome), *fringe]
        outline = [(x + u * r * 0.92, y + v * r) for u, v in body]
    scene.polygon(outline, colour, stroke=theme.DARK)
    eyes = ([0.0], [-0.32, 0.32], [-0.32, 0.32], [-0.44, 0.0, 0.44])[genes >> 8 & 3]
    size = r * (0.19, 0.13, 0.1)[len(eyes) - 1]
    for eye in eyes:
        scene.circle(
            x + eye * r, y - r * 0.12, size * 1.5, theme.DARK, stroke="#ffffff", width=size
        )


def points(scene: Scene, x: float, y: float, number: object, *, lit: bool = True) -> None:
    """Victory points: gold if they count now."""
    scene.circle(x, y, 10, GOLD if lit else theme.DARK, stroke=GOLD)
    scene.text(x, y, number, 14, theme.DARK if lit else GOLD, bold=True)


def token(scene: Scene, x: float, y: float, r: float, value: object) -> None:
    scene.polygon(parts.ring(x, y, [r * 1.25, r * 0.98] * 7), "#f7c8e0", stroke=theme.DARK)
    scene.text(x, y, value, max(12, r * 1.1), theme.DARK, bold=True)


@stamp
def icons(
    scene: Scene, x: float, y: float, mix: Mix, size: float, width: float, lit: Mix | None = None
) -> None:
    """One icon for each unit, on one or two rows round (x, y). Those beyond `lit` are faint."""
    units = [element for element, count in mix.named().items() for _ in range(count)]
    rows = 1 if len(units) * min(size, 14) <= width else 2
    across = -(-len(units) // rows)
    step = min(size + 2, width / max(1, across))
    size = min(size, step)
    for index, element in enumerate(units):
        row, column = divmod(index, across)
        at = x + (column - (min(across, len(units) - row * across) - 1) / 2) * step
        down = y + (row - (rows - 1) / 2) * (size + 1)
        faint = lit is not None and units[:index].count(element) >= lit.of(element)
        colour = theme.blend(COLOURS[element], theme.PANEL, 0.68 if faint else 0)
        if element == GAS:  # bubbles side by side cannot be counted without a disc under each
            scene.circle(at, down, size / 2, theme.fade(colour, 0.4))
        dice_art.icon(scene, at, down, size * (0.76 if element == GAS else 1), element, colour)


@stamp
def gaps(scene: Scene, x: float, y: float, need: Mix, size: float = 12, width: float = 99) -> None:
    """A test: each element's icon and the gap that it asks for."""
    asked = need.named()
    step = min(size * 2.3, width / max(1, len(asked)))
    size = max(12, min(size, step / 2))
    for index, (element, gap) in enumerate(asked.items()):
        at = x + (index - (len(asked) - 1) / 2) * step
        dice_art.icon(scene, at - size * 0.42, y, size, element)
        scene.text(at + size * 0.5, y, gap, size, COLOURS[element], bold=True)


def remnant(scene: Scene, x: float, y: float, words: Sequence[str], width: float) -> None:
    signs = [sign for word in words for sign in _DRAWS.get(word, [word])]
    widths = [25 if "+" in sign else 13 if sign in "✓✗" else 17 for sign in signs]
    squeeze = min(1, width / max(1, sum(widths)))
    for index, (sign, w) in enumerate(zip(signs, widths, strict=True)):
        at = x + (sum(widths[:index]) + (w - sum(widths)) / 2) * squeeze
        if sign in ELEMENTS:
            dice_art.fragment(scene, at, y, 15, Element(sign))
        elif sign == "any":
            scene.circle(at, y, 7, theme.DARK, stroke=theme.INK)
            scene.text(at, y, "?", 12, bold=True)
        else:
            paper = theme.GREY if sign == "✗" else "#e9e2d5"
            scene.rect(at - w / 2 + 0.5, y - 7, w - 1, 14, paper, stroke=theme.DARK, radius=2)
            scene.text(at, y, sign, 12, theme.DARK)


def tile(scene: Scene, x: float, y: float, w: float, h: float, card: Tile) -> None:
    """Centred on (x, y): its core in the explosion, over its remnant. A low one shows its core."""
    _tile(scene, Box(x - w / 2, y - h / 2, w, h), card.core, card.remnant)  # a card is slow to hash


@stamp
def _tile(scene: Scene, box: Box, core: Mix, left: tuple[str, ...]) -> None:
    x, y, w, h = box
    scene.rect(x, y, w, h, ROCK, stroke=theme.LINE, radius=min(12, h / 3))
    middle, top = x + w / 2, (h - 17) / 2
    if h < LOW_TILE:
        icons(scene, middle, y + h / 2, core, min(16, h - 4, (w - 5) / max(1, sum(core))), w - 4)
        return
    burst = [(middle + u * (w / 2 - 1), y + 1 + top + v * top) for u, v in _BURST]
    scene.polygon(burst, BLAST, stroke=BLAST_EDGE)
    size = min(top * 1.25, w * 0.8 / max(2, min(3, sum(core))))
    icons(scene, middle, y + 1 + top, core, size, w * 0.82)
    remnant(scene, middle, y + h - 9, left, w - 4)
