"""A pack's files: a flat row for each tile, planet and entity, and the cards made of them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, ClassVar, Self

from pydantic import BeforeValidator, Field, model_validator

from gamecore.formats.files import Json, JsonLike
from gamecore.formats.packs import Pack
from gamecore.formats.schema import Fault, Id, Model
from gamecore.stellarium.rules.components import NO_POWER, Box, Entity, Planet, Side, Tile, Timing
from gamecore.stellarium.rules.elements import ELEMENTS, TESTED, Element, Mix
from gamecore.stellarium.rules.entity_powers import ENTITY_POWERS
from gamecore.stellarium.rules.recycling import REMNANTS
from gamecore.stellarium.rules.setup import PILES
from gamecore.stellarium.rules.sums import Sums
from gamecore.stellarium.rules.tile_powers import TILE_POWERS
from gamecore.words.text import Text, either, phrase, quote, slug, suggest

START = "start"
SIZES = (START, "dwarf", "medium", "giant")
SIDES = ("", "evolved_")
"""What comes before the names of each side's columns."""

_FRENCH_SIDE = {
    "nom": "name", "nom_fr": "name_fr", "feu": "fire", "métal": "metal", "gaz": "gas",
    "niveau": "level", "pouvoir": "power", "élément": "element", "quantité": "amount",
    "durée": "timing",
}  # fmt: skip
_FRENCH = {
    **_FRENCH_SIDE,
    **{f"évolué_{french}": f"evolved_{name}" for french, name in _FRENCH_SIDE.items()},
    "tuiles": "tiles", "planètes": "planets", "entités": "entities",
    "eau": "water", "reliquat": "remnant", "départ": "start", "taille": "size", "tas": "pile",
    "vide": "empty", "habitée": "inhabited", "affinité": "affinity",
    "naine": "dwarf", "moyenne": "medium", "géante": "giant",
    "une-fois": "once", "au-choix": "any", "piocher1": "draw1", "piocher2": "draw2",
    "garder1": "keep1", "garder2": "keep2",
    "réduire": "lower", "convertir": "retype", "piocher": "draw", "relancer": "reroll",
    "forcer": "force", "rabais": "discount", "maudire": "curse", "voler": "steal",
    "retourner": "flip", "stocker": "store", "dispenser": "waive", "bond": "leap", "pion": "token",
    "stable": "steady", "remplacer": "replace", "permuter": "swap", "famille": "kin",
    "régresser": "regress", "détruire": "destroy", "relancer-eau": "reroll-water",
    "augmenter": "raise", "fardeau": "burden", "fixer": "set", "évoluer": "evolve",
    "échanger": "exchange", "libérer": "vacate",
}  # fmt: skip
_ENGLISH = {slug(french): english for french, english in _FRENCH.items()}


def _known(word: str, known: Iterable[str]) -> str:
    """The word, typed in either language and any case."""
    english = _ENGLISH.get(slug(word), slug(word))
    if english not in known:
        unknown = phrase("stellarium.unknown-word")
        raise ValueError(unknown(word=quote(word), help=suggest(word, filter(None, known))))
    return english


def _word(*known: str) -> BeforeValidator:
    words = list(map(str, known))
    return BeforeValidator(lambda cell: _known(cell, words) if isinstance(cell, str) else cell)


def _remnant(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    words = cell.replace(",", " ").replace("+", " ").split()
    if len(words) > 4:
        raise ValueError(phrase("stellarium.pack-too-many-icons"))
    return " ".join(_known(word, REMNANTS) for word in words)


Name = Annotated[str, Field(max_length=40)]
Core = Annotated[int, Field(ge=0, le=5)]
Cost = Annotated[int, Field(ge=0, le=9)]
Gap = Annotated[int, Field(ge=0, le=7)]
Points = Annotated[int, Field(ge=0, le=99)]
Level = Annotated[int, Field(ge=0, le=4)]
EntityPower = Annotated[str, _word("", *ENTITY_POWERS)]
Shown = Annotated[str, _word("", *ELEMENTS)]
Lasts = Annotated[str, _word("", *Timing)]


class TileRow(Model):
    id: Id
    fire: Core = 0
    water: Core = 0
    metal: Core = 0
    gas: Core = 0
    remnant: Annotated[str, BeforeValidator(_remnant)] = ""
    power: Annotated[str, _word(*TILE_POWERS)]
    start: Annotated[int, Field(ge=0, le=2)] = 0
    """The player, 1 or 2, who begins with it."""


class PlanetRow(Model):
    id: Id
    name: Name = ""
    name_fr: Name = ""
    size: Annotated[str, _word(*SIZES)]
    pile: Annotated[int, Field(ge=0, le=len(PILES))] = 0
    fire: Cost = 0
    water: Cost = 0
    metal: Cost = 0
    gas: Cost = 0
    empty: Points
    inhabited: Points

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.size == START) != (self.pile == 0):
            raise Fault(phrase("stellarium.pack-start-planet-pile"), "pile")
        if self.pile and not any(getattr(self, element) for element in ELEMENTS):
            raise ValueError(phrase("stellarium.pack-needs-cost"))
        return self


class EntityRow(Model):
    id: Id
    affinity: Annotated[str, _word(*ELEMENTS)]
    name: Name = ""
    name_fr: Name = ""
    fire: Gap = 0
    metal: Gap = 0
    gas: Gap = 0
    level: Level = 1
    power: EntityPower = ""
    element: Shown = ""
    amount: Points = 0
    timing: Lasts = ""
    evolved_name: Name = ""
    evolved_name_fr: Name = ""
    evolved_fire: Gap = 0
    evolved_metal: Gap = 0
    evolved_gas: Gap = 0
    evolved_level: Level = 2
    evolved_power: EntityPower = ""
    evolved_element: Shown = ""
    evolved_amount: Points = 0
    evolved_timing: Lasts = ""

    def side(self, prefix: str) -> Json:
        return {column: getattr(self, prefix + column) for column in _FRENCH_SIDE.values()}

    @model_validator(mode="after")
    def _check(self) -> Self:
        for prefix in SIDES:
            _check_side(self.side(prefix), prefix)
        return self


def _check_side(side: JsonLike, prefix: str) -> None:
    if not any(side[element] for element in TESTED):
        message = phrase("stellarium.pack-needs-gap")
        raise ValueError(message(columns=either(prefix + element for element in TESTED)))
    allowed: dict[str, list[str] | list[int]] = {"element": [""], "amount": [0], "timing": [""]}
    if power := ENTITY_POWERS.get(side["power"]):
        allowed["element"] = list(map(str, power.elements)) or [""]
        allowed["amount"] = list(range(1, power.most + 1)) or [0]
        allowed["timing"] = ["", *power.timings]
    for column, values in allowed.items():
        if side[column] not in values:
            shown = [value or phrase("stellarium.empty") for value in values]
            span = phrase("stellarium.number-range", n=len(values))
            message = phrase(
                "stellarium.pack-power-column",
                power=quote(side["power"]),
                column=prefix + column,
                values=span if len(values) > 5 else either(shown),
            )
            raise Fault(message, prefix + column)


class StellariumPack(Pack):
    tables: ClassVar[tuple[str, ...]] = ("tiles", "planets", "entities")
    french: ClassVar[Mapping[str, str]] = _FRENCH

    tokens: tuple[Points, Points, Points]
    """How many affinity tokens are worth 0, 1 and 2."""
    tiles: Annotated[tuple[TileRow, ...], Field(min_length=1, max_length=120)]
    planets: Annotated[tuple[PlanetRow, ...], Field(min_length=3, max_length=60)]
    entities: Annotated[tuple[EntityRow, ...], Field(min_length=1, max_length=40)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (starts := sum(planet.size == START for planet in self.planets)) != 2:
            raise ValueError(phrase("stellarium.pack-needs-start-planets", n=starts))
        return self


# The cards that the rules read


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
    name = phrase("stellarium.tile-name", core=_mix(row).text)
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
