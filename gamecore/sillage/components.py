"""The four kinds of card. Each card is a flat row of a spreadsheet."""

from __future__ import annotations

import re
from enum import IntEnum, StrEnum, auto
from functools import cached_property
from typing import Annotated, ClassVar, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gamecore.engine.cards import Pile
from gamecore.formats.packs import Pack
from gamecore.formats.schema import Fault, Model
from gamecore.words.text import Text, phrase, quote, slug


class Colour(StrEnum):
    RED = auto()
    BLUE = auto()
    GREEN = auto()


class Habitat(StrEnum):
    FOREST = auto()
    CAVE = auto()
    AQUATIC = auto()
    FROZEN = auto()
    TEMPERATE = auto()


class Whose(StrEnum):
    """Whose Action an effect may be aimed at."""

    OPPONENT = auto()
    OWN = auto()
    ANY = auto()


class Kind(IntEnum):
    """Each kind has a deck and a discard pile, in this order."""

    ACTION = 0
    POUKRAM = 1
    PLANET = 2
    ALIEN = 3

    def __str__(self) -> str:
        return self._name_.lower()


COLOURS = tuple(Colour)
Spheres = dict[Colour, int]
BACKS = tuple(f"?{kind!s}" for kind in Kind)
"""What stands for a card of each kind that cannot be seen."""

# fmt: off
FRENCH = {
    "identifiant": "id", "nom-anglais": "name", "nom": "name", "nom-francais": "name_fr",
    "face1": "side1", "face2": "side2", "face3": "side3", "effet": "effect", "cible": "whose",
    "couleur": "colour", "maximum": "up_to", "milieu": "habitat", "nombre": "amount",
    "facultatif": "may", "valeur": "value", "valeur-bonus": "home_value",
    "rouge": "red", "bleu": "blue", "vert": "green", "oui": "yes", "non": "no",
    "foret": "forest", "caverne": "cave", "aquatique": "aquatic", "glace": "frozen",
    "tempere": "temperate", "soi": "own", "adversaire": "opponent", "tous": "any",
    "planetes": "planets",
}
# fmt: on


def english(word: str) -> str:
    return FRENCH.get(slug(word), slug(word))


class Side(NamedTuple):
    """One side of an Action. It is written like `red3`."""

    colour: Colour
    spheres: int

    def __str__(self) -> str:
        return f"{self.colour}{self.spheres}"

    @classmethod
    def read(cls, text: str) -> Side | None:
        found = re.fullmatch(r"([a-z]+)-?([0-9])", slug(text))
        colour = english(found[1]) if found else ""
        return cls(Colour(colour), int(found[2])) if found and colour in COLOURS else None


def _checked_side(text: str) -> str:
    if side := Side.read(text):
        return str(side)
    raise ValueError(phrase("sillage.pack-bad-side", text=quote(text)))


def _checked_id(text: str) -> str:
    if re.fullmatch(r"(?!player\d+$)[a-z0-9][a-z0-9-]{0,29}", slug(text)):
        return slug(text)
    raise ValueError(phrase("sillage.pack-bad-id", text=quote(text)))


_Word = BeforeValidator(lambda value: english(value) if isinstance(value, str) else value)
_NumberAsText = BeforeValidator(lambda value: str(value) if type(value) is int else value)
_Side = Annotated[str, AfterValidator(_checked_side)]
_Number = Annotated[int, Field(ge=1, le=99)]
_Name = Annotated[str, Field(min_length=1, max_length=40)]


class Card(Model):
    id: Annotated[str, _NumberAsText, AfterValidator(_checked_id)]
    name: _Name
    name_fr: _Name | None = None

    @cached_property
    def label(self) -> Text:
        return Text(self.name, self.name_fr or self.name)


class Planet(Card):
    habitat: Annotated[Habitat, _Word]
    red: _Number
    blue: _Number
    green: _Number

    @cached_property
    def thresholds(self) -> Spheres:
        return {Colour.RED: self.red, Colour.BLUE: self.blue, Colour.GREEN: self.green}


class Alien(Card):
    habitat: Annotated[Habitat, _Word]
    value: Annotated[int, Field(ge=0, le=99)]
    home_value: _Number
    """Its value with the bonus, on a planet of its own habitat."""

    @model_validator(mode="after")
    def _check_bonus(self) -> Self:
        if self.home_value <= self.value:
            raise Fault(phrase("sillage.pack-no-bonus"), "home_value")
        return self


class Playable(Card):
    """An Action or a Poukram: its effect in `rules/effects.py`, and the columns that shape it."""

    effect: str | None = None
    whose: Annotated[Whose, _Word] = Whose.OPPONENT
    colour: Annotated[Colour, _Word] | None = None
    up_to: Annotated[int, Field(ge=1, le=9)] | None = None
    habitat: Annotated[Habitat, _Word] | None = None
    amount: Annotated[int, Field(ge=1, le=5)] = 1
    may: Annotated[bool, _Word] = False


class Poukram(Playable):
    pass


class Action(Playable):
    side1: _Side
    """The starting side."""
    side2: _Side | None = None
    side3: _Side | None = None

    @cached_property
    def sides(self) -> tuple[Side, ...]:
        sides = (Side.read(text) for text in (self.side1, self.side2, self.side3) if text)
        return tuple(dict.fromkeys(side for side in sides if side))

    def side_named(self, word: str) -> Side | None:
        """The side that `red3` spells, or `red` if only one side is red."""
        sides = [s for s in self.sides if s == Side.read(word) or s.colour == english(word)]
        return sides[0] if len(sides) == 1 else None


class Cards(Pack):
    """The whole box, and its cards by id."""

    tables: ClassVar[tuple[str, ...]] = ("actions", "poukrams", "planets", "aliens")

    actions: tuple[Action, ...]
    poukrams: tuple[Poukram, ...]
    planets: tuple[Planet, ...]
    aliens: tuple[Alien, ...]

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        """Every card, as a full deck of each kind."""
        return tuple(tuple(sorted(card.id for card in getattr(self, t))) for t in self.tables)

    @cached_property
    def kind(self) -> dict[str, Kind]:
        """The kind of each card, and of each back."""
        return {card: kind for kind in Kind for card in (*self.piles[kind], BACKS[kind])}

    @cached_property
    def label(self) -> dict[str, Text]:
        return {card.id: card.label for table in self.tables for card in getattr(self, table)}

    @cached_property
    def action(self) -> dict[str, Action]:
        return {card.id: card for card in self.actions}

    @cached_property
    def playable(self) -> dict[str, Playable]:
        return {card.id: card for card in (*self.actions, *self.poukrams)}

    @cached_property
    def planet(self) -> dict[str, Planet]:
        return {card.id: card for card in self.planets}

    @cached_property
    def alien(self) -> dict[str, Alien]:
        return {card.id: card for card in self.aliens}
