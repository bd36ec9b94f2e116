"""The table's symbols, and what each one means."""

from __future__ import annotations

from functools import partial

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.table import Icon
from gamecore.engine.text import Text
from gamecore.stellarium import dice_art
from gamecore.stellarium.gap import ELEMENTS, GAS, NAMES, WATER
from gamecore.stellarium.mix import Mix
from gamecore.stellarium.table import art


def _element(element: str, scene: Scene, x: float, y: float) -> None:
    dice_art.icon(scene, x, y, 18, element)


def _remnant(word: str, scene: Scene, x: float, y: float) -> None:
    art.remnant(scene, x, y, [word], 44)


def _cycle(scene: Scene, x: float, y: float) -> None:
    scene.text(x, y, "↻", 16, theme.LEGAL)


ENTRIES: list[tuple[Icon, Text]] = [
    *((partial(_element, element), NAMES[element]) for element in ELEMENTS),
    (
        lambda scene, x, y: art.gaps(scene, x, y, Mix(gas=3), 13),
        Text("A test: here, a gas gap of 3 or more", "Un test : ici, un écart d'au moins 3 en gaz"),
    ),
    (
        lambda scene, x, y: dice_art.fragment(scene, x, y, 18, GAS),
        Text(
            "A fragment. On an entity: its affinity", "Un fragment. Sur une entité : son affinité"
        ),
    ),
    (partial(_remnant, "any"), Text("Remnant: any fragment", "Reliquat : un fragment au choix")),
    (partial(_remnant, "draw2"), Text("Remnant: draw 2 tiles", "Reliquat : piocher 2 tuiles")),
    (partial(_remnant, "keep1"), Text("Remnant: keep 1 of 2", "Reliquat : garder 1 tuile sur 2")),
    (
        lambda scene, x, y: art.points(scene, x, y, 3),
        Text("A planet's points as it stands", "Les points d'une planète en l'état"),
    ),
    (
        lambda scene, x, y: art.points(scene, x, y, 6, lit=False),
        Text("Its points once inhabited", "Ses points une fois habitée"),
    ),
    (
        lambda scene, x, y: art.token(scene, x, y, 9, "?"),
        Text(
            "An affinity token: 0 to 2 points, secret", "Un pion d'affinité : 0 à 2 points, secret"
        ),
    ),
    (
        lambda scene, x, y: art.creature(scene, x, y + 3, 10, "nimbus", GAS, True),
        Text("A crown: the entity has evolved", "Une couronne : l'entité a évolué"),
    ),
    (
        lambda scene, x, y: dice_art.die(scene, x, y, 20, WATER, 4, 4),
        Text("Its next test uses the water d4", "Son prochain test se fait au d4 eau"),
    ),
    (_cycle, Text("Cycle this entity away", "Renouveler cette entité")),
]
