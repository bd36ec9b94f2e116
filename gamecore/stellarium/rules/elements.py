"""The four elements, their dice, and the gap between two dice."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from gamecore.words.text import Text, phrase


class Element(StrEnum):
    FIRE = "fire"
    WATER = "water"
    METAL = "metal"
    GAS = "gas"


FIRE, WATER, METAL, GAS = ELEMENTS = tuple(Element)
TESTED = (FIRE, METAL, GAS)
"""The elements that a test can ask for. Water is the yardstick."""
NAMES = {element: phrase(f"stellarium.element-{element}") for element in ELEMENTS}
_INDEX = {element: index for index, element in enumerate(ELEMENTS)}

WaterDie = Literal[4, 6, 8]
ElementDie = Literal[4, 6]
"""A die is told by its number of sides."""
WATER_DICE: tuple[WaterDie, ...] = (4, 6, 8)
ELEMENT_DICE: tuple[ElementDie, ...] = (4, 6)


def gap(water: int, face: int) -> int:
    """How far an element's die lies from the water die, above it or below."""
    return abs(water - face)


def missed(need: Mapping[Element, int], dice: Mapping[Element, int]) -> list[Element]:
    """The elements whose gap is narrower than the test asks. With none, the test is passed."""
    return [
        element
        for element, asked in need.items()
        if asked > 0 and gap(dice[WATER], dice[element]) < asked
    ]


class Mix(NamedTuple):
    """A number for each element: a core, a cost, a test, a handful of fragments or of dice."""

    fire: int = 0
    water: int = 0
    metal: int = 0
    gas: int = 0

    def of(self, element: Element) -> int:
        return self[_INDEX[element]]

    def put(self, element: Element, number: int) -> Mix:
        numbers = list(self)
        numbers[_INDEX[element]] = number
        return Mix(*numbers)

    def plus(self, element: Element, number: int) -> Mix:
        return self.put(element, self.of(element) + number)

    def minus(self, other: Mix) -> Mix:
        a, b = self, other
        return Mix(a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3])

    def beyond(self, other: Mix) -> Mix:
        """What this has in excess of `other`."""
        return Mix(*(max(0, number) for number in self.minus(other)))

    def named(self) -> Mapping[Element, int]:
        """The elements that are there at all."""
        return _named(self)

    @property
    def text(self) -> Text:
        """As a core or a cost: "2 fire and 1 gas"."""
        return _text(self, "stellarium.mix-amount")

    @property
    def gaps(self) -> Text:
        """As a test, which French words differently."""
        return _text(self, "stellarium.mix-gap")


NOTHING = Mix()


def mix_of(numbers: Mapping[Element, int]) -> Mix:
    return Mix(*(numbers.get(element, 0) for element in ELEMENTS))


def total(mixes: Iterable[Mix]) -> Mix:
    return Mix(*map(sum, zip(*mixes, strict=True)))


@lru_cache(maxsize=4096)
def _named(mix: Mix) -> Mapping[Element, int]:
    return {element: number for element, number in zip(ELEMENTS, mix, strict=True) if number}


@lru_cache(maxsize=4096)
def _text(mix: Mix, each: str) -> Text:
    parts = [phrase(each, n=n, element=NAMES[element]) for element, n in mix.named().items()]
    return phrase("stellarium.mix-list", parts=parts) if parts else phrase("stellarium.mix-none")
