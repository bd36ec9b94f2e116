"""Our own drawings of spheres, planets, aliens, Poukrams and Nävis's marker."""

from __future__ import annotations

import math
import random
from functools import partial

from gamecore.draw import theme
from gamecore.draw.parts import ring, scaled
from gamecore.draw.scene import Scene, stamp
from gamecore.draw.shapes import Box, Point
from gamecore.sillage.components import Action, Alien, Colour, Habitat, Kind, Planet, Playable, Side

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
LEAST_DIAL = 19
"""Under this radius, the numbers of all an Action's sides would not fit."""
_FANG = "#fff3b0"
_SKYLINES: dict[Colour | None, list[Point]] = {
    Colour.RED: [(0.1, 0), (0.1, 1), (0.9, 1), (0.9, 0)],
    Colour.BLUE: [(0, 0.3), (0.12, 0.75), (0.35, 1), (0.65, 1), (0.88, 0.75), (1, 0.3)],
    Colour.GREEN: [(0, 0.3), (0.5, 1), (1, 0.3)],
    None: [(0.3, 0.1), (0.9, 1), (0.8, 0.1)],
}
_EMBLEMS = {"turn": "↻", "remove": "✗", "sweep": "✗", "take": "↓", "steal": "↓", "swap": "⇄"}
_EMBLEMS |= {"look": "◉", "draw": "+", "discard": "−"}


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
def dial(scene: Scene, r: float, card: Action, side: Side, angle: float) -> None:
    """An Action's sides round (0, 0), to be set down at `angle`. A small one has only `side`."""
    apart, small = 360 / len(card.sides), r < LEAST_DIAL
    if not small:
        scene.polygon(ring(0, 0, [r * 1.04] * 6, 0), theme.DARK, stroke=theme.MUTED)
    for number, each in enumerate(card.sides):
        active = each == side
        reach, size = (0.38 * (apart < 360), 0.5) if active else (0.6, 0.34)
        reach, size = (0, 0.76) if small else (reach, size)
        with scene.piece(0, 0, apart * number):
            # Turned back, so that the number stands upright once the card is at rest.
            with scene.piece(reach * r, 0, -angle - apart * number):
                if active or not small:
                    sphere(scene, 0, 0, size * r, *each, dim=not active)
            if active:
                scene.polygon(scaled(0, 0, r, (1.2, 0), (0.88, -0.28), (0.88, 0.28)), theme.INK)


@stamp
def landscape(scene: Scene, box: Box, name: str, colour: Colour | None) -> None:
    """Towers for technology, hills for biology, tents for diplomacy, and thorns for a Poukram."""
    ink, looks = INKS[colour] if colour else theme.PURPLE, random.Random(name)
    scene.rect(*box, theme.blend(ink, theme.DARK, 0.78))
    for depth, height in ((0.6, 0.85), (0.4, 0.45)):
        edge = [(box.x, box.bottom)]
        for step in range(5):
            peak = looks.uniform(0.4, 1) * height * box.h
            skyline = _SKYLINES[colour]
            edge += [(box.x + box.w * (step + x) / 5, box.bottom - peak * y) for x, y in skyline]
        scene.polygon([*edge, (box.right, box.bottom)], theme.blend(ink, theme.DARK, depth))


@stamp
def poukram(scene: Scene, x: float, y: float, r: float, name: str) -> None:
    spikes = random.Random(name).choice([7, 9, 12])
    scene.polygon(ring(x, y, [r, r * 0.72] * spikes), theme.PURPLE, stroke=theme.DARK)
    for eye in (-1, 1):
        scene.polygon(scaled(x, y, r, (eye / 2, -0.38), (eye / 12, -0.12), (eye / 2.5, 0)), _FANG)
    jaw = [(tooth / 8, 0.2 + 0.16 * (tooth % 2)) for tooth in range(-4, 5)]
    scene.polygon(scaled(x, y, r, *jaw, (0.25, 0.56), (-0.25, 0.56)), theme.DARK)


def emblem(scene: Scene, x: float, y: float, r: float, effect: str | None, ink: str) -> None:
    """The sign of an effect that acts once."""
    if effect in _EMBLEMS:
        scene.circle(x, y, r, theme.DARK, stroke=ink)
        scene.text(x, y, _EMBLEMS[effect], max(12, r * 1.3), ink, bold=True)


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
    scene.rect(x - w / 2, y - h / 2, w, h, fill, stroke=theme.fade(ink, 0.7), radius=min(7, w / 6))
    if h > 80:
        scene.polygon(ring(x, y, [w * 0.44, w * 0.3] * 8), theme.fade(ink, 0.14))
    scene.text(x, y, text, 12, ink, bold=True)


def known(scene: Scene, x: float, y: float, h: float, card: Playable) -> None:
    """A card that has been seen in another's hand, in small."""
    if isinstance(card, Action):
        sphere(scene, x, y, min(7, h / 2), *card.sides[0])
    else:
        scene.rect(x - 6, y - h / 2, 12, h, KIND_INKS[Kind.POUKRAM], radius=2)
        scene.text(x, y, scene.say(card.label)[:1], 12, theme.DARK, bold=True)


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
