"""A pack's cards by id, in the form that the rules read."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from gamecore.engine.cards import Pile
from gamecore.stellarium.pack import SIDES, START, EntityRow, PlanetRow, StellariumPack, TileRow
from gamecore.stellarium.rules.gap import ELEMENTS
from gamecore.stellarium.rules.mix import Mix
from gamecore.stellarium.rules.powers import ENTITY_POWERS
from gamecore.stellarium.rules.sums import Sums
from gamecore.words.text import Text, phrase


class Tile(NamedTuple):
    name: Text
    core: Mix
    remnant: tuple[str, ...]
    power: str
    start: int


class Planet(NamedTuple):
    name: Text
    size: str
    pile: int
    cost: Mix
    empty: int
    inhabited: int


class Side(NamedTuple):
    name: Text
    test: Mix
    level: int
    power: str
    element: str
    amount: int
    timing: str


class Entity(NamedTuple):
    affinity: str
    sides: tuple[Side, Side]
    """Unevolved, then evolved."""


class Box:
    def __init__(self, pack: StellariumPack) -> None:
        self.pack = pack
        self.tiles = {row.id: _tile(row) for row in pack.tiles}
        self.planets = {row.id: _planet(row) for row in pack.planets}
        self.entities = {row.id: _entity(row) for row in pack.entities}
        self.starts = tuple(row.id for row in pack.planets if row.size == START)
        self.tokens: Pile = tuple(str(v) for v, n in enumerate(pack.tokens) for _ in range(n))
        swaps = sum(any(s.power == "swap" for s in e.sides) for e in self.entities.values())
        dearest = max(max(planet.cost) for planet in self.planets.values())
        cores = {name: tile.core for name, tile in self.tiles.items()}
        self.sums = Sums(cores, dearest + min(swaps, 6))

    def __reduce__(self) -> tuple[object, ...]:
        return box_of, (self.pack,)


@lru_cache(maxsize=16)
def box_of(pack: StellariumPack) -> Box:
    return Box(pack)


def _mix(row: TileRow | PlanetRow) -> Mix:
    return Mix(*(getattr(row, element) for element in ELEMENTS))


def _name(english: str, french: str, otherwise: str) -> Text:
    return Text(english or french or otherwise, french or english or otherwise)


def _tile(row: TileRow) -> Tile:
    name = phrase("stellarium.id-core", id=row.id, core=_mix(row).text)
    return Tile(name, _mix(row), tuple(row.remnant.split()), row.power, row.start)


def _planet(row: PlanetRow) -> Planet:
    name = _name(row.name, row.name_fr, row.id)
    return Planet(name, row.size, row.pile, _mix(row), row.empty, row.inhabited)


def _entity(row: EntityRow) -> Entity:
    def side(prefix: str) -> Side:
        cells = row.side(prefix)
        name = _name(cells["name"], cells["name_fr"], row.name or row.name_fr or row.id)
        test = Mix(cells["fire"], 0, cells["metal"], cells["gas"])
        power = cells["power"]
        timing = cells["timing"] or (ENTITY_POWERS[power].timings[0] if power else "")
        return Side(name, test, cells["level"], power, cells["element"], cells["amount"], timing)

    return Entity(row.affinity, (side(SIDES[0]), side(SIDES[1])))
