"""A test and the helps in hand, checked and put in the one form that the odds need."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from numbers import Integral
from typing import NamedTuple

from gamecore.stellarium.rules.gap import ELEMENT_DICE, ELEMENTS, NAMES, TESTED, WATER, WATER_DICE
from gamecore.words.errors import GameError, one_of
from gamecore.words.text import Text, either, phrase, quote

ANY = "any"
LOWERING = 2
"""What a tile takes off one element's gap."""
_MOST_REROLLS, _MOST_STOCKS = 100, 5000
_ELEMENT = phrase("stellarium.element")


class Die(NamedTuple):
    element: str
    sides: int
    need: int
    reach: int
    """How far it can be moved from the face rolled."""

    @property
    def faces(self) -> range:
        return range(1, self.sides + 1)

    def within_reach(self, face: int) -> range:
        return range(max(1, face - self.reach), min(self.sides, face + self.reach) + 1)


class Trial(NamedTuple):
    dice: tuple[Die, ...]
    """The water die, then the die of each element that is asked for."""
    lower_any: int = 0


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
    held = read_counts({} if fragments is None else fragments, "fragments")
    water_sides = _sides(water_die, "water_die", WATER_DICE)
    element_sides = _sides(element_die, "element_die", ELEMENT_DICE)
    if not isinstance(steps_of_two, bool):
        raise _must("steps_of_two", phrase("stellarium.be-true-or-false"), steps_of_two)
    if isinstance(set_dice, str):
        set_dice = [set_dice]
    if not isinstance(set_dice, Iterable):
        raise _must("set_dice", phrase("stellarium.list-elements"), set_dice)
    free = {one_of(name, ELEMENTS, _ELEMENT, GameError) for name in set_dice}

    def die(element: str, sides: int) -> Die:
        reach = sides if element in free else held.get(element, 0) * (2 if steps_of_two else 1)
        return Die(element, sides, asked.get(element, 0) - eased.get(element, 0), min(reach, sides))

    others = (die(element, element_sides) for element in TESTED)
    dice = (die(WATER, water_sides), *(other for other in others if other.need > 0))
    return Trial(dice, whole(lower_any, "lower_any"))


def read_rerolls(rerolls: object) -> dict[str, int]:
    stock = read_counts({} if rerolls is None else rerolls, "rerolls", (*ELEMENTS, ANY))
    if sum(stock.values()) > _MOST_REROLLS or prod(n + 1 for n in stock.values()) > _MOST_STOCKS:
        message = phrase("stellarium.rerolls-is-too-many-rerolls")
        raise GameError(message(rerolls=quote(rerolls)))
    return stock


def read_dice(dice: object, water_die: int, element_die: int) -> dict[str, int]:
    faces = read_counts({} if dice is None else dice, "dice")
    for element, face in faces.items():
        sides = water_die if element == WATER else element_die
        if not 1 <= face <= sides:
            message = phrase("stellarium.element-die-has-faces-1")
            raise GameError(message(element=NAMES[element], sides=sides, face=quote(face)))
    return faces


def read_gaps(gaps: object, name: str) -> dict[str, int]:
    counts = read_counts(gaps, name)
    if WATER in counts:
        message = phrase("stellarium.name-cannot-name-water")
        raise GameError(message(name=name, tested=either(TESTED)))
    return counts


def read_counts(counts: object, name: str, known: Sequence[str] = ELEMENTS) -> dict[str, int]:
    if not isinstance(counts, Mapping):
        like = phrase("stellarium.give-number-by-element")
        raise _must(name, like, counts)
    read: dict[str, int] = {}
    for word, count in counts.items():
        element = word if word in known else one_of(word, known, _ELEMENT, GameError)
        if element in read:
            once = phrase("stellarium.name-each-element-once")
            raise _must(name, once, counts)
        read[element] = whole(count, f"{name}[{element!r}]")
    return read


def whole(count: object, name: str) -> int:
    if isinstance(count, bool) or not isinstance(count, Integral):
        raise _must(name, phrase("stellarium.be-whole-number"), count)
    if int(count) < 0:
        raise _must(name, phrase("stellarium.not-be-negative"), count)
    return int(count)


def _sides(sides: object, name: str, known: Sequence[int]) -> int:
    if isinstance(sides, Integral) and int(sides) in known:
        return int(sides)
    message = phrase("stellarium.name-cannot-be-sides")
    raise GameError(message(name=name, sides=quote(sides), known=either(known)))


def _must(name: str, rule: Text, value: object) -> GameError:
    message = phrase("stellarium.name-must-rule")
    return GameError(message(name=name, rule=rule, value=quote(value)))
