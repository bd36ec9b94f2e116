"""A pack's rows, turned into the cards that the rules read."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache

from gamecore.stellarium.pack import SIDES, START, EntityRow, PlanetRow, StellariumPack, TileRow
from gamecore.stellarium.rules.components import NO_POWER, Box, Entity, Planet, Side, Tile, Timing
from gamecore.stellarium.rules.elements import Element, Mix
from gamecore.stellarium.rules.entity_powers import ENTITY_POWERS
from gamecore.stellarium.rules.sums import Sums
from gamecore.stellarium.rules.tile_powers import TILE_POWERS
from gamecore.words.text import Text, phrase


@dataclass(frozen=True, eq=False, repr=False)
class _PackBox(Box):
    pack: StellariumPack

    def __reduce__(self) -> tuple[object, ...]:
        return box_of, (self.pack,)


@lru_cache(maxsize=16)
def box_of(pack: StellariumPack) -> Box:
    tiles = {row.id: _tile(row) for row in pack.tiles}
    planets = {row.id: _planet(row) for row in pack.planets}
    entities = {row.id: _entity(row) for row in pack.entities}
    starts = tuple(row.id for row in pack.planets if row.size == START)
    tokens = tuple(str(value) for value, count in enumerate(pack.tokens) for _ in range(count))
    swaps = sum(max(side.power.swaps for side in entity.sides) for entity in entities.values())
    dearest = max(max(planet.cost) for planet in planets.values())
    sums = Sums({name: tile.core for name, tile in tiles.items()}, dearest + min(swaps, 6))
    return _PackBox(pack.name, tiles, planets, entities, starts, tokens, sums, pack)


def _mix(row: TileRow | PlanetRow) -> Mix:
    return Mix(row.fire, row.water, row.metal, row.gas)


def _name(english: str, french: str, otherwise: str) -> Text:
    return Text(english or french or otherwise, french or english or otherwise)


def _tile(row: TileRow) -> Tile:
    name = phrase("stellarium.tile-name", id=row.id, core=_mix(row).text)
    return Tile(name, _mix(row), tuple(row.remnant.split()), TILE_POWERS[row.power], row.start)


def _planet(row: PlanetRow) -> Planet:
    name = _name(row.name, row.name_fr, row.id)
    return Planet(name, row.size, row.pile, _mix(row), row.empty, row.inhabited)


def _entity(row: EntityRow) -> Entity:
    def side(prefix: str) -> Side:
        cells = row.side(prefix)
        power = ENTITY_POWERS.get(cells["power"])
        return Side(
            _name(cells["name"], cells["name_fr"], row.name or row.name_fr or row.id),
            Mix(cells["fire"], 0, cells["metal"], cells["gas"]),
            cells["level"],
            power or NO_POWER,
            Element(cells["element"]) if cells["element"] else None,
            cells["amount"],
            Timing(cells["timing"] or power.timings[0]) if power else None,
        )

    return Entity(Element(row.affinity), (side(SIDES[0]), side(SIDES[1])))
