"""A number for each element: a core, a cost, a test, a handful of fragments or of dice."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gamecore.stellarium.rules.gap import ELEMENTS, NAMES
from gamecore.words.text import Text, phrase

_INDEX = {element: index for index, element in enumerate(ELEMENTS)}


class Mix(NamedTuple):
    fire: int = 0
    water: int = 0
    metal: int = 0
    gas: int = 0

    def of(self, element: str) -> int:
        return self[_INDEX[element]]

    def put(self, element: str, number: int) -> Mix:
        numbers = list(self)
        numbers[_INDEX[element]] = number
        return Mix(*numbers)

    def plus(self, element: str, number: int) -> Mix:
        return self.put(element, self.of(element) + number)

    def minus(self, other: Mix) -> Mix:
        a, b = self, other
        return Mix(a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3])

    def beyond(self, other: Mix) -> Mix:
        """What this has in excess of `other`."""
        return Mix(*(max(0, number) for number in self.minus(other)))

    def named(self) -> dict[str, int]:
        """The elements that are there at all."""
        return _named(self).copy()

    def icons(self) -> list[str]:
        return [element for element, number in self.named().items() for _ in range(number)]

    @property
    def text(self) -> Text:
        """As in "2 fire and 1 gas"."""
        return _text(self)


NOTHING = Mix()


def total(mixes: Iterable[Mix]) -> Mix:
    return Mix(*map(sum, zip(*mixes, strict=True)))


@lru_cache(maxsize=4096)
def _named(mix: Mix) -> dict[str, int]:
    return {element: number for element, number in zip(ELEMENTS, mix, strict=True) if number}


@lru_cache(maxsize=4096)
def _text(mix: Mix) -> Text:
    one = phrase("stellarium.n-element")
    parts = [one(n=number, element=NAMES[element]) for element, number in mix.named().items()]
    return phrase("stellarium.parts", parts=parts) if parts else phrase("stellarium.nothing")
