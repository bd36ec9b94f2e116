"""A test and the helps in hand, checked and put in the one form that the odds need."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from numbers import Integral
from typing import NamedTuple, TypeVar

from gamecore.stellarium.rules.elements import (
    ELEMENT_DICE,
    ELEMENTS,
    NAMES,
    TESTED,
    WATER,
    WATER_DICE,
    Element,
)
from gamecore.words.errors import GameError, one_of
from gamecore.words.text import Text, either, join, phrase, quote, slug

N = TypeVar("N", bound=int)
ANY = "any"
_MOST_REROLLS, _MOST_STOCKS = 100, 5000
_WORDS = tuple(map(str, ELEMENTS))
_CALLED = {slug(word): e for e in ELEMENTS for word in (e, NAMES[e].fr)}
_ELEMENT = phrase("stellarium.element")


class Die(NamedTuple):
    element: Element
    sides: int
    need: int
    reach: int
    """How far it can be moved from the face rolled."""
    stride: int = 0
    """How much further for each fragment that is taken for it after the roll."""

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    def within_reach(self, face: int) -> range:
        return range(max(1, face - self.reach), min(self.sides, face + self.reach) + 1)


class Trial(NamedTuple):
    dice: tuple[Die, ...]
    """The water die, then the die of each element that is asked for."""
    lower_any: int = 0
    any_fragments: int = 0
    """Fragments whose elements are chosen once the dice are seen."""

    def taking(self, chosen: Sequence[Die]) -> Trial:
        """With one of those fragments for each of these dice."""
        dice = (die._replace(reach=die.reach + die.stride * chosen.count(die)) for die in self.dice)
        return Trial(tuple(dice), self.lower_any)


def read_trial(
    need: object,
    fragments: object = None,
    water_die: object = 6,
    element_die: object = 4,
    steps_of_two: object = False,
    set_dice: object = (),
    lowered: object = None,
    lower_any: object = 0,
) -> Trial:
    asked = read_gaps(need, "need")
    eased = read_gaps({} if lowered is None else lowered, "lowered")
    held = read_elements({} if fragments is None else fragments, "fragments")
    water_sides = read_sides(water_die, "water_die", WATER_DICE)
    element_sides = read_sides(element_die, "element_die", ELEMENT_DICE)
    if not isinstance(steps_of_two, bool):
        raise _must(_given("steps_of_two"), "be-true-or-false", steps_of_two)
    if isinstance(set_dice, str):
        set_dice = [set_dice]
    if not isinstance(set_dice, Iterable):
        raise _must(_given("set_dice"), "list-elements", set_dice)
    free = {_known(name, _WORDS) for name in set_dice}

    def die(element: Element, sides: int) -> Die:
        reach = sides if element in free else held.get(element, 0) * (2 if steps_of_two else 1)
        return Die(element, sides, asked.get(element, 0) - eased.get(element, 0), min(reach, sides))

    others = (die(element, element_sides) for element in TESTED)
    dice = (die(WATER, water_sides), *(other for other in others if other.need > 0))
    return Trial(dice, whole(lower_any, _given("lower_any")))


def read_rerolls(rerolls: object) -> dict[str, int]:
    stock = read_counts({} if rerolls is None else rerolls, "rerolls", (*_WORDS, ANY))
    if sum(stock.values()) > _MOST_REROLLS or prod(n + 1 for n in stock.values()) > _MOST_STOCKS:
        message = phrase("stellarium.too-many-rerolls")
        raise GameError(message(rerolls=quote(rerolls)))
    return stock


def read_dice(dice: object, water_die: int, element_die: int) -> dict[Element, int]:
    faces = read_elements({} if dice is None else dice, "dice")
    for element, face in faces.items():
        sides = water_die if element == WATER else element_die
        if not 1 <= face <= sides:
            message = phrase("stellarium.face-out-of-range")
            raise GameError(message(element=NAMES[element], sides=sides, face=quote(face)))
    return faces


def read_gaps(gaps: object, name: str) -> dict[Element, int]:
    counts = read_elements(gaps, name)
    if WATER in counts:
        message = phrase("stellarium.water-not-allowed")
        raise GameError(message(name=_given(name), tested=either(NAMES[e] for e in TESTED)))
    return counts


def element_called(word: object) -> Element | None:
    """In either language and any case."""
    return _CALLED.get(word) or _CALLED.get(slug(word)) if isinstance(word, str) else None


def _known(word: object, known: Sequence[str]) -> str:
    return element_called(word) or one_of(word, known, _ELEMENT, GameError)


def read_elements(counts: object, name: str) -> dict[Element, int]:
    return {Element(word): n for word, n in read_counts(counts, name, _WORDS).items()}


def read_counts(counts: object, name: str, known: Sequence[str]) -> dict[str, int]:
    if not isinstance(counts, Mapping):
        raise _must(_given(name), "by-element", counts)
    read: dict[str, int] = {}
    for word, count in counts.items():
        if (element := _known(word, known)) in read:
            raise _must(_given(name), "name-once", counts)
        plain = type(count) is int and count >= 0
        read[element] = count if plain else whole(count, join([_given(name), f"({word})"]))
    return read


def whole(count: object, what: Text) -> int:
    if isinstance(count, bool) or not isinstance(count, Integral):
        raise _must(what, "be-whole", count)
    if int(count) < 0:
        raise _must(what, "not-be-negative", count)
    return int(count)


def read_sides(sides: object, name: str, known: Sequence[N]) -> N:
    if isinstance(sides, Integral) and (found := [n for n in known if n == int(sides)]):
        return found[0]
    message = phrase("stellarium.no-such-die")
    raise GameError(message(name=_given(name), sides=quote(sides), known=either(known)))


def _given(name: str) -> Text:
    """An argument, as a player would call it."""
    return phrase(f"stellarium.given-{name.replace('_', '-')}")


def _must(what: Text, rule: str, value: object) -> GameError:
    must = phrase(f"stellarium.must-{rule}")
    return GameError(phrase("stellarium.bad-argument", name=what, rule=must, value=quote(value)))
