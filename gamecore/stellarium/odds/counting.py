"""The exact chance of passing a test, when every help is put to its best use."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import lcm, prod
from operator import itemgetter

from gamecore.stellarium.odds.trial import ANY, Trial, read_dice, read_rerolls, read_trial
from gamecore.stellarium.rules.elements import ELEMENT_DICE, WATER_DICE, Element, gap
from gamecore.stellarium.rules.tile_powers import LOWERING

_SCALE = lcm(*WATER_DICE, *ELEMENT_DICE)
"""A reroll divides a chance by the die's size. Counting in 1/24ths keeps every number whole."""
Faces = Mapping[Element, int]
Stock = tuple[int, ...]
"""The rerolls left: one count for each die, then the count of those that fit any die."""


def success_chance(
    need: Mapping[str, int],
    *,
    fragments: Mapping[str, int] | None = None,
    water_die: int = 6,
    element_die: int = 4,
    rerolls: Mapping[str, int] | None = None,
    steps_of_two: bool = False,
    set_dice: Iterable[str] = (),
    lowered: Mapping[str, int] | None = None,
    lower_any: int = 0,
    dice: Mapping[str, int] | None = None,
) -> Fraction:
    """The chance of passing a test, with the best use of every help once the dice are seen.

    Helps and dice that have no bearing on the test are ignored.

    Args:
        need: The gap asked of each of "fire", "metal" and "gas", as in `{"gas": 3}`. Add to it
            whatever an opponent's power raises it by. A gap of 0 is always met.
        fragments: How many of each element, water included, may be spent. Each moves its own die by
            1, within its faces. The water die ends on one face, which serves every gap.
        water_die, element_die: The number of sides: 4, 6 or 8, and 4 or 6.
        rerolls: As in `{"gas": 1, "water": 1, "any": 1}`. Each rerolls one die, and the new face
            stands. They are used one at a time, each after seeing the last, and before any
            fragment.
        steps_of_two: Each fragment moves its die by 1 or by 2, as the player likes.
        set_dice: The elements, water included, whose die may be put on any face after the roll.
        lowered: By how much each element's gap is lowered, as in `{"gas": 1}`.
        lower_any: How many tiles may each take 2 off one element's gap, chosen after the roll.
            Several may go on the same element.
        dice: The faces already rolled, as in `{"water": 6}`. The other dice are still to be rolled,
            and every help above is still in hand.

    Example:
        >>> success_chance({"gas": 3}, fragments={"gas": 1})
        Fraction(11, 24)
    """
    trial = read_trial(
        need, fragments, water_die, element_die, steps_of_two, set_dice, lowered, lower_any
    )
    faces = read_dice(dice, water_die, element_die)
    return odds_of(trial).chance(faces, read_rerolls(rerolls))


class Odds:
    """Every outcome of a trial's dice, and its worth for each stock of rerolls."""

    def __init__(self, trial: Trial) -> None:
        self.names = tuple(die.element for die in trial.dice)
        self.sides = tuple(die.sides for die in trial.dice)
        self._strides = [prod(self.sides[axis + 1 :]) for axis in range(len(self.sides))]
        self._passing = _passing(trial)
        self._worths: dict[Stock, list[int]] = {(0,) * (len(self.sides) + 1): self._passing}

    def passes(self, dice: Faces) -> bool:
        """Whether these faces can be made to pass with no reroll."""
        return bool(self._passing[self._outcomes(dice)[0]])

    def chance(self, dice: Faces, rerolls: Mapping[str, int]) -> Fraction:
        stock = self._stock(rerolls)
        worth, outcomes = self._worth(stock), self._outcomes(dice)
        return Fraction(sum(worth[i] for i in outcomes), len(outcomes) * _SCALE ** sum(stock))

    def best_reroll(self, dice: Faces, rerolls: Mapping[str, int]) -> Element | None:
        """The die to reroll next, or None if the test is passed or nothing can save it."""
        stock, outcome = self._stock(rerolls), self._outcomes(dice)[0]
        if self._passing[outcome]:
            return None
        best, choice = 0, None
        for axis, left in _ways_to_reroll(stock):
            lines, line_of = _lines(self.sides, axis)
            total = sum(self._worth(left)[lines[line_of[outcome]]])
            if (worth := total * _SCALE // self.sides[axis]) > best:
                best, choice = worth, self.names[axis]
        return choice

    def _stock(self, rerolls: Mapping[str, int]) -> Stock:
        return tuple(rerolls.get(name, 0) for name in (*self.names, ANY))

    def _outcomes(self, dice: Faces) -> list[int]:
        """The places in a table of the outcomes that agree with the faces given."""
        places = [0]
        for name, sides, stride in zip(self.names, self.sides, self._strides, strict=True):
            faces = [dice[name] - 1] if name in dice else range(sides)
            places = [place + face * stride for place in places for face in faces]
        return places

    def _worth(self, stock: Stock) -> list[int]:
        """Each outcome's chance, times `_SCALE` for each reroll: keep it, or reroll one die."""
        if stock not in self._worths:
            sure = _SCALE ** sum(stock)
            choices: list[Sequence[int]] = [[sure * passes for passes in self._passing]]
            for axis, left in _ways_to_reroll(stock):
                after, weight = self._worth(left), _SCALE // self.sides[axis]
                lines, line_of = _lines(self.sides, axis)
                means = [weight * sum(after[line]) for line in lines]
                choices.append(itemgetter(*line_of)(means))
            self._worths[stock] = list(map(max, *choices))
        return self._worths[stock]


@lru_cache(maxsize=512)
def odds_of(trial: Trial) -> Odds:
    return Odds(trial)


def _passing(trial: Trial) -> list[int]:
    """1 for each outcome that fragments and tiles can make pass, else 0. Water varies slowest."""
    if trial.any_fragments:
        ways = combinations_with_replacement(
            [d for d in trial.dice if d.stride], trial.any_fragments
        )
        tables = [_passing(trial.taking(way)) for way in ways]
        return [max(each) for each in zip(_passing(trial.taking(())), *tables, strict=True)]
    water, *others = trial.dice
    settled = {}
    for yardstick in water.faces:
        tiles = [0]
        for die in others:
            # The widest gap lies at one end of the faces that the die can reach.
            ends = (die.within_reach(face) for face in die.faces)
            widest = (max(gap(yardstick, end[0]), gap(yardstick, end[-1])) for end in ends)
            wanted = [max(0, -((width - die.need) // LOWERING)) for width in widest]
            tiles = [so_far + more for so_far in tiles for more in wanted]
        settled[yardstick] = [count <= trial.lower_any for count in tiles]
    return [
        int(any(ways))
        for face in water.faces
        for ways in zip(*(settled[moved] for moved in water.within_reach(face)), strict=True)
    ]


def _ways_to_reroll(stock: Stock) -> Iterable[tuple[int, Stock]]:
    """Each die that can be rerolled, and what is left. A die's own reroll is spent first."""
    for axis in range(len(stock) - 1):
        spent = axis if stock[axis] else len(stock) - 1
        if stock[spent]:
            yield axis, (*stock[:spent], stock[spent] - 1, *stock[spent + 1 :])


@lru_cache
def _lines(sides: tuple[int, ...], axis: int) -> tuple[list[slice], list[int]]:
    """A table cut into lines along which one die varies, and the line of each outcome."""
    stride = prod(sides[axis + 1 :])
    block = stride * sides[axis]
    starts = product(range(0, prod(sides), block), range(stride))
    lines = [slice(start + offset, start + block, stride) for start, offset in starts]
    return lines, [i // block * stride + i % stride for i in range(prod(sides))]
