"""Matériel: the tiles, planets, entities and tokens in the box. `pack.py` fills it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from gamecore.engine.cards import Pile
from gamecore.stellarium.rules.elements import Element, Mix
from gamecore.stellarium.rules.sums import Sums
from gamecore.words.text import Text


class Timing(StrEnum):
    ONCE = "once"
    PERMANENT = "permanent"


ONCE, PERMANENT = Timing


@dataclass(frozen=True, eq=False)
class Power:
    """What a power changes in the other rules while it shows. They ask this, never its name."""

    name: str
    points: int = 0
    """Victory points, for a tile."""
    scores: Callable[[Side, Sequence[Element]], int] | None = None
    """Victory points for an entity, given the affinities of its owner's others."""
    levels: int = 0
    """Added to its owner's levels of evolution."""
    drops: int = 0
    """How many icons it can take off a planet's cost."""
    swaps: int = 0
    """How many icons of a cost it can change."""
    stride: int = 1
    """The furthest that one fragment moves a die."""
    eases: bool = False
    """The amount shown comes off its owner's tests of the element shown."""
    hinders: int = 0
    """Added to the opponent's tests of the element shown."""
    destroys: bool = False
    """If it is permanent, nobody gains a fragment of the element shown."""
    stores: bool = False
    steady: bool = False


NO_POWER = Power("")


class Tile(NamedTuple):
    name: Text
    core: Mix
    remnant: tuple[str, ...]
    """Its icons, as `recycling.REMNANTS` names them."""
    power: Power
    start: int
    """The player, 1 or 2, who begins with it."""


class Planet(NamedTuple):
    name: Text
    size: str
    pile: int
    cost: Mix
    empty: int
    inhabited: int


class Side(NamedTuple):
    """One face of an entity's card."""

    name: Text
    test: Mix
    level: int
    power: Power
    element: Element | None
    amount: int
    timing: Timing | None

    @property
    def shown(self) -> Element:
        """For a power whose cards always show an element."""
        assert self.element is not None
        return self.element


class Entity(NamedTuple):
    affinity: Element
    sides: tuple[Side, Side]
    """Unevolved, then evolved."""

    @property
    def name(self) -> Text:
        return self.sides[0].name


@dataclass(frozen=True, eq=False, repr=False)
class Box:
    name: str
    tiles: Mapping[str, Tile]
    planets: Mapping[str, Planet]
    entities: Mapping[str, Entity]
    starts: tuple[str, ...]
    """Each player's starting planet."""
    tokens: Pile
    sums: Sums
