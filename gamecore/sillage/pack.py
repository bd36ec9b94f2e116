"""The four kinds of card, each a flat row of a spreadsheet."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gamecore.engine.cards import Pile
from gamecore.formats.packs import Pack
from gamecore.formats.schema import Fault, Model
from gamecore.words.text import Text, phrase, quote, slug, suggest

COLOURS = ("red", "blue", "green")
KINDS = ("action", "poukram", "planet", "alien")
ACTION, POUKRAM, PLANET, ALIEN = range(4)
BACKS = tuple(f"?{kind}" for kind in KINDS)
"""What stands for a card of each kind that cannot be seen."""

_AIMED = ("whose", "colour", "up_to", "may")
# For each effect, the columns that it reads. Docs and card texts follow this table.
LASTING = {
    "armour": (),
    "shield": ("colour",),
    "anchor": (),
    "seal": (),
    "multiply": ("colour", "amount"),
    "native": ("habitat", "amount"),
    "team": ("amount",),
}
ON_AN_ACTION = {"turn": _AIMED, "remove": _AIMED, "take": _AIMED[1:]}
ON_A_PLAYER = {
    "sweep": _AIMED[1:],
    "look": ("may",),
    "steal": ("amount", "may"),
    "swap": ("may",),
    "discard": ("amount", "may"),
}
EFFECTS: dict[str, tuple[str, ...]] = {
    **LASTING,
    **ON_AN_ACTION,
    **ON_A_PLAYER,
    "draw": ("amount",),
}

# fmt: off
FRENCH = {
    "identifiant": "id", "nom-anglais": "name", "nom": "name", "nom-francais": "name_fr",
    "face1": "side1", "face2": "side2", "face3": "side3", "effet": "effect", "cible": "whose",
    "couleur": "colour", "maximum": "up_to", "milieu": "habitat", "nombre": "amount",
    "facultatif": "may", "valeur": "value", "valeur-bonus": "home_value",
    "rouge": "red", "bleu": "blue", "vert": "green", "oui": "yes", "non": "no",
    "foret": "forest", "caverne": "cave", "aquatique": "aquatic", "glace": "frozen",
    "tempere": "temperate", "soi": "own", "adversaire": "opponent", "tous": "any",
    "blindage": "armour", "bouclier": "shield", "ancrage": "anchor", "scelle": "seal",
    "multiplier": "multiply", "natif": "native", "equipe": "team", "tourner": "turn",
    "retirer": "remove", "prendre": "take", "balayer": "sweep", "regarder": "look",
    "voler": "steal", "echanger": "swap", "defausser": "discard", "piocher": "draw",
    "planetes": "planets",
}
# fmt: on


def english(word: str) -> str:
    return FRENCH.get(slug(word), slug(word))


class Side(NamedTuple):
    """One side of an Action. It is written like `red3`."""

    colour: str
    spheres: int

    def __str__(self) -> str:
        return f"{self.colour}{self.spheres}"

    @classmethod
    def read(cls, text: str) -> Side | None:
        found = re.fullmatch(r"([a-z]+)-?([0-9])", slug(text))
        colour = english(found[1]) if found else ""
        return cls(colour, int(found[2])) if found and colour in COLOURS else None


def _checked_side(text: str) -> str:
    if side := Side.read(text):
        return str(side)
    message = phrase("sillage.text-is-not-side")
    raise ValueError(message(text=quote(text)))


def _checked_id(text: str) -> str:
    if re.fullmatch(r"(?!player\d+$)[a-z0-9][a-z0-9-]{0,29}", slug(text)):
        return slug(text)
    message = phrase("sillage.text-cannot-be-id")
    raise ValueError(message(text=quote(text)))


def _checked_effect(text: str) -> str:
    if english(text) in EFFECTS:
        return english(text)
    message = phrase("sillage.text-is-not-effect")
    raise ValueError(message(text=quote(text), help=suggest(text, EFFECTS)))


_Word = BeforeValidator(lambda value: english(value) if isinstance(value, str) else value)
_NumberAsText = BeforeValidator(lambda value: str(value) if type(value) is int else value)
_Side = Annotated[str, AfterValidator(_checked_side)]
_Number = Annotated[int, Field(ge=1, le=99)]
_Habitat = Annotated[Literal["forest", "cave", "aquatic", "frozen", "temperate"], _Word]
_Effect = Annotated[str, AfterValidator(_checked_effect)]


class Card(Model):
    id: Annotated[str, _NumberAsText, AfterValidator(_checked_id)]
    name: Annotated[str, Field(min_length=1, max_length=40)]
    name_fr: Annotated[str, Field(min_length=1, max_length=40)] | None = None

    @cached_property
    def label(self) -> Text:
        return Text(self.name, self.name_fr or self.name)


class Planet(Card):
    habitat: _Habitat
    red: _Number
    blue: _Number
    green: _Number

    @cached_property
    def thresholds(self) -> dict[str, int]:
        return {"red": self.red, "blue": self.blue, "green": self.green}


class Alien(Card):
    habitat: _Habitat
    value: Annotated[int, Field(ge=0, le=99)]
    home_value: _Number
    """Its value with the bonus, on a planet of its own habitat."""

    @model_validator(mode="after")
    def _check_bonus(self) -> Self:
        if self.home_value <= self.value:
            message = phrase("sillage.home-value-includes-bonus")
            raise Fault(message, "home_value")
        return self


class Playable(Card):
    """What Actions and Poukrams share: an effect, and the columns that shape it."""

    effect: _Effect | None = None
    whose: Annotated[Literal["opponent", "own", "any"], _Word] = "opponent"
    colour: Annotated[Literal["red", "blue", "green"], _Word] | None = None
    up_to: Annotated[int, Field(ge=1, le=9)] | None = None
    habitat: _Habitat | None = None
    amount: Annotated[int, Field(ge=1, le=5)] = 1
    may: Annotated[bool, _Word] = False

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        used = EFFECTS.get(self.effect or "", ())
        for column in (*_AIMED, "habitat", "amount"):
            value = getattr(self, column)
            if column not in used and value != Playable.model_fields[column].default:
                message = phrase("sillage.effect-effect-makes-no-use")
                raise Fault(message(effect=self.effect or "—", column=column), column)
        if self.effect in ("multiply", "native"):
            column = used[0]
            if getattr(self, column) is None or self.amount < 2:
                message = phrase("sillage.effect-effect-needs-column")
                cell = "amount" if getattr(self, column) else column
                raise Fault(message(effect=self.effect, column=column), cell)
        return self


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


class Poukram(Playable):
    @model_validator(mode="after")
    def _check_acts_at_once(self) -> Self:
        if self.effect is None or self.effect in LASTING:
            message = phrase("sillage.poukram-is-discarded-at-once")
            effects = ", ".join(e for e in EFFECTS if e not in LASTING)
            raise Fault(message(effects=effects), "effect")
        return self


_Several = Field(min_length=1, max_length=300)


class SillagePack(Pack):
    tables: ClassVar[tuple[str, ...]] = ("actions", "poukrams", "planets", "aliens")
    french: ClassVar[Mapping[str, str]] = FRENCH

    actions: Annotated[tuple[Action, ...], _Several]
    poukrams: Annotated[tuple[Poukram, ...], _Several]
    planets: Annotated[tuple[Planet, ...], _Several]
    aliens: Annotated[tuple[Alien, ...], _Several]

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        """Every card, as a full deck of each kind."""
        return tuple(tuple(sorted(card.id for card in getattr(self, t))) for t in self.tables)

    @cached_property
    def kind(self) -> dict[str, int]:
        """The kind of each card, and of each back."""
        return {card: k for k, pile in enumerate(self.piles) for card in (*pile, BACKS[k])}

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
