"""The table's symbols, and what each one means."""

from __future__ import annotations

from fractions import Fraction
from functools import partial

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.table import Icon
from gamecore.stellarium.rules.elements import ELEMENTS, GAS, NAMES, WATER, Mix
from gamecore.stellarium.table import art, dice_art, tips
from gamecore.words.text import Text, phrase


def _sign(text: object, ink: str, scene: Scene, x: float, y: float) -> None:
    scene.text(x, y, text, 14, ink, bold=True)


_SYMBOLS: dict[str, Icon] = {
    "test": partial(art.gaps, need=Mix(gas=3), size=13),
    "fragment": partial(dice_art.fragment, size=18, element=GAS),
    "any": partial(art.remnant, words=["any"], width=44),
    "draw": partial(art.remnant, words=["draw2"], width=44),
    "keep": partial(art.remnant, words=["keep1"], width=44),
    "points": partial(art.points, number=3),
    "inhabited": partial(art.points, number=6, lit=False),
    "token": partial(art.token, r=9, value="?"),
    "crown": partial(art.creature, r=10, name="nimbus", affinity=GAS, evolved=True),
    "curse": partial(dice_art.die, size=20, element=WATER, sides=4, face=4),
    "chance": partial(_sign, tips.percent(Fraction(1, 2)), theme.YELLOW),
    "cycle": partial(_sign, "↻", theme.LEGAL),
}
ENTRIES: list[tuple[Icon, Text]] = [
    *((partial(dice_art.icon, size=18, element=element), NAMES[element]) for element in ELEMENTS),
    *((icon, phrase(f"stellarium.legend-{name}")) for name, icon in _SYMBOLS.items()),
]
