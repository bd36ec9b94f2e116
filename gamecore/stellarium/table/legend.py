"""The table's symbols, and what each one means."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.table import Icon
from gamecore.stellarium.rules.elements import ELEMENTS, GAS, NAMES, WATER, Element, Mix
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.words.text import Text, phrase


def _element(element: Element, scene: Scene, x: float, y: float) -> None:
    dice_art.icon(scene, x, y, 18, element)


def _remnant(word: str, scene: Scene, x: float, y: float) -> None:
    art.remnant(scene, x, y, [word], 44)


def _chance(scene: Scene, x: float, y: float) -> None:
    scene.text(x, y, tips.percent(Fraction(1, 2)), 12, theme.YELLOW, bold=True)


def _cycle(scene: Scene, x: float, y: float) -> None:
    scene.text(x, y, "↻", 16, theme.LEGAL)


ENTRIES: list[tuple[Icon, Text]] = [
    *((partial(_element, element), NAMES[element]) for element in ELEMENTS),
    (
        lambda scene, x, y: art.gaps(scene, x, y, Mix(gas=3), 13),
        phrase("stellarium.legend-test"),
    ),
    (
        lambda scene, x, y: dice_art.fragment(scene, x, y, 18, GAS),
        phrase("stellarium.legend-fragment"),
    ),
    (partial(_remnant, "any"), phrase("stellarium.legend-any")),
    (partial(_remnant, "draw2"), phrase("stellarium.legend-draw")),
    (partial(_remnant, "keep1"), phrase("stellarium.legend-keep")),
    (
        lambda scene, x, y: art.points(scene, x, y, 3),
        phrase("stellarium.legend-points"),
    ),
    (
        lambda scene, x, y: art.points(scene, x, y, 6, lit=False),
        phrase("stellarium.legend-inhabited"),
    ),
    (
        lambda scene, x, y: art.token(scene, x, y, 9, "?"),
        phrase("stellarium.legend-token"),
    ),
    (
        lambda scene, x, y: art.creature(scene, x, y + 3, 10, "nimbus", GAS, True),
        phrase("stellarium.legend-crown"),
    ),
    (
        lambda scene, x, y: dice_art.die(scene, x, y, 20, WATER, 4, 4),
        phrase("stellarium.legend-curse"),
    ),
    (_chance, phrase("stellarium.legend-chance")),
    (_cycle, phrase("stellarium.legend-cycle")),
]
