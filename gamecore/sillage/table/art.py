"""Our own drawings of spheres, Actions, planets, aliens and Nävis's marker."""

from __future__ import annotations

import math
import random
from functools import partial

from gamecore.draw import theme
from gamecore.draw.parts import ring, scaled
from gamecore.draw.scene import Scene, stamp
from gamecore.draw.shapes import Box
from gamecore.sillage.components import Action, Alien, Colour, Habitat, Kind, Planet, Side
from gamecore.words.text import Text

_LEADING = 13.5
INKS = {Colour.RED: theme.RED, Colour.BLUE: theme.BLUE, Colour.GREEN: theme.GREEN}
KIND_INKS = {
    Kind.ACTION: "#7fd6e8",
    Kind.POUKRAM: theme.PURPLE,
    Kind.PLANET: theme.ORANGE,
    Kind.ALIEN: "#e8d9b0",
}
# The ground of each habitat, and its markings.
HABITATS = {
    Habitat.FOREST: ("#2c6e49", "#9bd77c"),
    Habitat.CAVE: ("#6b5147", "#d9a877"),
    Habitat.AQUATIC: ("#1d5fa3", "#8fdcff"),
    Habitat.FROZEN: ("#7fa8c9", "#f4fbff"),
    Habitat.TEMPERATE: ("#3b86a8", "#e3d872"),
}


@stamp
def sphere(
    scene: Scene,
    x: float,
    y: float,
    r: float,
    colour: Colour,
    text: object = "",
    *,
    dim: bool = False,
) -> None:
    """Each colour has its own shape: red is square, blue is round, green is a diamond."""
    ink = INKS[colour]
    fill, stroke = (theme.blend(ink, theme.DARK, 0.68), None) if dim else (ink, theme.DARK)
    if colour == Colour.RED:
        half = r * 0.88
        scene.rect(x - half, y - half, 2 * half, 2 * half, fill, stroke=stroke, radius=r * 0.25)
    elif colour == Colour.BLUE:
        scene.circle(x, y, r, fill, stroke=stroke)
    else:
        scene.polygon(ring(x, y, [r * 1.22, r * 0.92] * 4), fill, stroke=stroke)
    size = max(theme.SMALLEST, round(r * 1.25))
    scene.text(x, y, text, size, theme.INK if dim else theme.DARK, bold=not dim)


@stamp
def action(
    scene: Scene, x: float, y: float, r: float, card: Action, side: Side, bearing: float
) -> None:
    """An Action on the table, turned so that `side` points along `bearing`."""
    apart = 360 / len(card.sides)
    angle = bearing - apart * card.sides.index(side)
    with scene.piece(x, y, angle, key=card.id):
        scene.polygon(ring(0, 0, [r * 1.04] * 6, 0), theme.RAISED, stroke=theme.GREY)
        for number, each in enumerate(card.sides):
            active = each == side
            with scene.piece(0, 0, apart * number):
                if active:
                    point = [(r * 1.24, 0), (r * 0.86, -r * 0.26), (r * 0.86, r * 0.26)]
                    scene.polygon(point, theme.INK)
                reach = r * (0.42 if active else 0.55) if apart < 360 else r * 0.25
                # Turned back, so that the number stands upright once the card is at rest.
                with scene.piece(reach, 0, -angle - apart * number):
                    size = r * (0.46 if active else 0.31)
                    sphere(scene, 0, 0, size, each.colour, each.spheres, dim=not active)


@stamp
def flat_action(scene: Scene, x: float, y: float, width: float, card: Action, side: Side) -> None:
    """An Action where there is no room to turn it: the side that counts, then those that fit."""
    others = [each for each in card.sides if each != side] if width >= 66 else []
    left = -(22 + 19 * len(others)) / 2
    with scene.piece(x, y, key=card.id):
        scene.rect(left - 3, -14, 6 - 2 * left, 28, theme.RAISED, stroke=theme.GREY, radius=8)
        sphere(scene, left + 11, 0, 10.5, *side)
        for number, each in enumerate(others):
            sphere(scene, left + 32 + 19 * number, 0, 8, *each, dim=True)


def shield(scene: Scene, x: float, y: float, r: float = 6) -> None:
    outline = [(0, -1.1), (0.9, -0.75), (0.8, 0.4), (0, 1.15), (-0.8, 0.4), (-0.9, -0.75)]
    points = [(x + r * dx, y + r * dy) for dx, dy in outline]
    scene.polygon(points, theme.INK, stroke=theme.DARK)
    scene.polygon(points[:4], theme.MUTED)


def badge(scene: Scene, x: float, y: float, text: str) -> None:
    half = theme.text_width(text, 12, bold=True) / 2 + 2
    scene.rect(x - half, y - 7, 2 * half, 14, theme.INK, stroke=theme.DARK, radius=5)
    scene.text(x, y, text, 12, theme.DARK, bold=True)


@stamp
def back(scene: Scene, x: float, y: float, w: float, h: float, kind: Kind, text: object) -> None:
    """A card seen from the back, centred on (x, y)."""
    ink = KIND_INKS[kind]
    fill = theme.blend(ink, theme.DARK, 0.72)
    scene.rect(x - w / 2, y - h / 2, w, h, fill, stroke=theme.fade(ink, 0.7), radius=min(5, w / 6))
    scene.text(x, y, text, 12, ink, bold=True)


def small_poukram(scene: Scene, x: float, y: float, w: float, h: float, name: str) -> None:
    scene.rect(x - w / 2, y - h / 2, w, h, KIND_INKS[Kind.POUKRAM], radius=3)
    scene.text(x, y, name[:1], 12, theme.DARK, bold=True)


def navis(scene: Scene, x: float, y: float, r: float = 8) -> None:
    scene.circle(x, y, r, theme.PICKED, stroke=theme.DARK)
    scene.text(x, y, "N", max(theme.SMALLEST, r * 1.2), theme.DARK, bold=True)


def habitat(
    scene: Scene, x: float, y: float, r: float, name: Habitat, ink: str | None = None
) -> None:
    """A tree, a cave mouth, waves, a snowflake or a sun."""
    ink, width = ink or HABITATS[name][1], max(1.2, r / 5)

    at = partial(scaled, x, y, r)
    if name == Habitat.FOREST:
        half = [(0.55, -0.15), (0.28, -0.15), (0.8, 0.6), (0.15, 0.6), (0.15, 1)]
        scene.polygon(at((0, -1), *half, *((-dx, dy) for dx, dy in reversed(half))), ink)
    elif name == Habitat.CAVE:
        rock = [(-1, 0.8), (-0.65, -0.35), (-0.1, -0.85), (0.6, -0.45), (1, 0.8)]
        scene.polygon(
            at(*rock, (0.42, 0.8), (0.28, 0.1), (0, -0.1), (-0.3, 0.1), (-0.42, 0.8)), ink
        )
    elif name == Habitat.AQUATIC:
        for dy in (-0.4, 0.4):
            wave = [(i / 4 - 1, dy + 0.22 * math.sin(i * math.pi / 2.5)) for i in range(9)]
            scene.line(at(*wave), ink, width)
    elif name == Habitat.FROZEN:
        tips = ring(x, y, [r] * 6)
        for i in range(3):
            scene.line([tips[i], tips[i + 3]], ink, width)
    else:
        scene.polygon(ring(x, y, [r, r * 0.6] * 8), ink)


@stamp
def planet(scene: Scene, x: float, y: float, r: float, card: Planet) -> None:
    ground, marking = HABITATS[card.habitat]
    for spread in (12, 8, 4):
        scene.circle(x, y, r + spread, theme.fade(marking, 0.07))
    scene.circle(x, y, r, ground)
    looks = random.Random(card.id)
    for centre in ring(x, y, [r * 0.52] * 4, looks.uniform(0, 90)):
        coast = [r * looks.uniform(0.26, 0.42) for _ in range(11)]
        scene.polygon(ring(*centre, coast), theme.blend(ground, marking, 0.28))
    for spot in [(x, y), *ring(x, y, [r * 0.64] * 6, looks.uniform(0, 60))]:
        habitat(scene, *spot, r * looks.uniform(0.13, 0.2), card.habitat)
    for depth in (0.45, 0.7):
        edge = [math.radians(degrees) for degrees in range(-90, 91, 10)]
        night = [(r * math.cos(a), r * math.sin(a)) for a in edge]
        with scene.piece(x, y, 35):
            scene.polygon(night + [(dx * depth, dy) for dx, dy in night[::-1]], "#060a1638")
    scene.circle(x, y, r, stroke=theme.fade(marking, 0.8), width=1.5)


@stamp
def alien(scene: Scene, x: float, y: float, h: float, card: Alien, *, sideways: bool) -> None:
    """An alien's card, `h` tall when upright. The value that reads upright is the one in force."""
    w, (ground, marking) = h * 0.74, HABITATS[card.habitat]
    with scene.piece(x, y, 90 * sideways, key=card.id):
        fill = theme.blend(ground, theme.DARK, 0.45)
        scene.rect(
            -w / 2, -h / 2, w, h, fill, stroke=KIND_INKS[Kind.ALIEN], width=1.2, radius=h / 12
        )
        _creature(scene, 0, h * 0.02, h * 0.2, card, marking)
        habitat(scene, w * 0.27, -h * 0.35, h * 0.1, card.habitat)
        for value, dy, angle in ((card.value, -0.34, 0), (card.home_value, 0.35, -90)):
            with scene.piece(-w * 0.27, h * dy, angle):
                counts = sideways == bool(angle)
                if counts:
                    scene.circle(0, 0, max(7.5, h * 0.13), theme.INK)
                ink = theme.DARK if counts else theme.MUTED
                scene.text(0, 0, value, max(theme.SMALLEST, round(h * 0.19)), ink, bold=counts)


def _creature(scene: Scene, x: float, y: float, r: float, card: Alien, ink: str) -> None:
    looks = random.Random(card.id)
    for dx in looks.choice([(-0.6, 0.6), (0,), (-0.7, 0, 0.7)]):
        tip = (x + dx * r * 1.2, y - r * 1.15 + abs(dx) * r * 0.2)
        scene.line([(x, y), tip], ink, r / 8)
        scene.circle(*tip, r / 6, ink)
    lobes, depth = looks.choice([4, 5, 6, 8]), looks.uniform(0.68, 0.95)
    scene.polygon(ring(x, y + r * 0.15, [r, r * depth] * lobes, 90), ink)
    eyes = looks.choice([(-0.36, 0.36), (0,), (-0.5, 0, 0.5)])
    for dx in eyes:
        scene.circle(x + dx * r, y, r * (0.4 - 0.07 * len(eyes)), theme.DARK)
        scene.circle(x + dx * r + r * 0.06, y - r * 0.06, r * 0.08, theme.INK)


@stamp
def stars(scene: Scene, x: float, y: float, w: float, h: float) -> None:
    looks = random.Random(3)
    for _ in range(26):
        spot = (x + looks.random() * w, y + looks.random() * h)
        scene.circle(*spot, looks.uniform(0.5, 1.1), theme.fade(theme.INK, looks.uniform(0.2, 0.6)))


def card_text(scene: Scene, box: Box, text: Text, ink: str, *, centred: bool = False) -> None:
    """The words of a card, set tighter than a paragraph. What does not fit is cut."""
    lines, most = theme.wrap(scene.say(text), box.w, 12), int(box.h // _LEADING)
    lines[most - 1 :] = [" ".join(lines[most - 1 :])] if len(lines) >= most else []
    top = box.centre[1] - _LEADING * len(lines) / 2 if centred else box.y
    for number, line in enumerate(lines):
        scene.text(box.x, top + _LEADING * (number + 0.5), line, 12, ink, align="left", fit=box.w)
