"""The powers and remnants that a pack may print, as data, in the rulebook's order.

A power's rule in `messages.toml` is `tile-<name>` or `entity-<name>`.
"""

from __future__ import annotations

from typing import NamedTuple

from gamecore.stellarium.rules.gap import ELEMENTS, TESTED

Task = tuple[str, str]
"""Something left to do (see `turn.py`), and what it is about."""
ONCE, PERMANENT = "once", "permanent"
DRAW: Task = ("draw", "")
FRAGMENT: Task = ("fragment", "")
TOKEN: Task = ("token", "")
STOCK: Task = ("stock", "")
NEW_ENTITY: Task = ("entity", "")
_LOOK, _KEEP, _DROP = ("look", ""), ("keep", ""), ("drop", "")

REMNANTS: dict[str, tuple[Task, ...]] = {
    "keep1": (_LOOK, _LOOK, _KEEP, _DROP),
    "keep2": (_LOOK, _LOOK, _LOOK, _LOOK, _KEEP, _KEEP, _DROP),
    **{element: (("gain", element),) for element in ELEMENTS},
    "any": (FRAGMENT,),
    "draw1": (DRAW,),
    "draw2": (DRAW, DRAW),
}

TILE_POWERS = (
    "points", "lower", "retype", "draw", "fragments", "d8", "reroll", "force", "discount", "curse"
)  # fmt: skip
TILE_POINTS = 2
KIN_POINTS = (0, 1, 3, 6)


class Power(NamedTuple):
    timings: tuple[str, ...] = (PERMANENT,)
    """What the pack may say. The first is the default."""
    elements: tuple[str, ...] = ()
    """The elements that the card may show. It must show one if there are any."""
    most: int = 0
    """The greatest number that the card may show. It must show one if this is not 0."""
    tasks: tuple[str, ...] = ()
    """What happens when its side turns up."""


def _once(*tasks: str, elements: tuple[str, ...] = ()) -> Power:
    return Power((ONCE,), elements, tasks=tasks)


ENTITY_POWERS = {
    "fragments": _once("gain", "gain", elements=ELEMENTS),
    "steal": _once("steal"),
    "flip": _once("flip"),
    "store": Power(tasks=("stock",)),
    "reroll": Power(elements=TESTED),
    "waive": Power(),
    "points": Power(most=99),
    "leap": Power(),
    "token": _once("token"),
    "steady": Power(),
    "draw": _once("draw", "draw"),
    "replace": _once("replace"),
    "swap": Power(),
    "kin": Power(elements=ELEMENTS),
    "regress": _once("regress"),
    "destroy": Power((ONCE, PERMANENT), ELEMENTS, tasks=("destroy",)),
    "reroll-water": Power(),
    "retype": Power(),
    "raise": Power(elements=TESTED),
    "burden": Power(),
    "lower": Power(elements=TESTED, most=2),
    "set": Power(elements=ELEMENTS),
    "evolve": _once("evolve"),
    "exchange": _once("exchange", "restore"),
    "vacate": _once("vacate"),
}
