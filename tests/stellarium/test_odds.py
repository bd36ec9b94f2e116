"""`success_chance` against the rules' own figures, plain enumeration and icepool."""

import random
from fractions import Fraction
from functools import cache
from itertools import product

import icepool
import pytest

from gamecore import GameError
from gamecore.stellarium import success_chance
from gamecore.stellarium.odds.counting import odds_of
from gamecore.stellarium.odds.trial import read_trial
from gamecore.stellarium.rules.elements import gap, missed


def enumerated(
    need, *, fragments, water_die, element_die, rerolls, steps_of_two, set_dice, lowered,
    lower_any, dice,
):  # fmt: skip
    """Play out every choice, one fragment or reroll at a time and in any order."""
    names = ["water", *need]
    sides = [water_die] + [element_die] * len(need)
    steps = (-2, -1, 1, 2) if steps_of_two else (-1, 1)

    def put(values, i, value):
        return (*values[:i], value, *values[i + 1 :])

    @cache
    def best(faces, purse, stock):
        for tiles in product(need, repeat=lower_any):
            asked = [need[e] - lowered.get(e, 0) - 2 * tiles.count(e) for e in need]
            free = [
                range(1, sides[i] + 1) if names[i] in set_dice else [f] for i, f in enumerate(faces)
            ]
            for water, *others in product(*free):
                if all(abs(water - f) >= a for f, a in zip(others, asked, strict=True)):
                    return Fraction(1)
        options = [Fraction(0)]
        for i, face in enumerate(faces):
            for step in steps:
                if purse[i] and 1 <= face + step <= sides[i]:
                    options.append(
                        best(put(faces, i, face + step), put(purse, i, purse[i] - 1), stock)
                    )
            for kind in (i, len(names)):
                if stock[kind]:
                    left = put(stock, kind, stock[kind] - 1)
                    after = [best(put(faces, i, f), purse, left) for f in range(1, sides[i] + 1)]
                    options.append(sum(after) / sides[i])
        return max(options)

    purse = tuple(fragments.get(name, 0) for name in names)
    stock = tuple(rerolls.get(name, 0) for name in [*names, "any"])
    faces = [[dice[e]] if e in dice else range(1, n + 1) for e, n in zip(names, sides, strict=True)]
    rolls = list(product(*faces))
    return sum(best(roll, purse, stock) for roll in rolls) / len(rolls)


@pytest.mark.parametrize(
    ("need", "helps", "expected"),
    [
        ({"gas": 3}, {}, "7/24"),
        ({"gas": 3}, {"fragments": {"gas": 1}}, "11/24"),
        ({"gas": 2}, {}, "13/24"),
        ({"gas": 2, "fire": 2}, {}, "35/96"),
        ({"gas": 3}, {"water_die": 8, "element_die": 6}, "7/16"),
        ({"gas": 3}, {"water_die": 4}, "1/8"),
        ({"gas": 3}, {"element_die": 6}, "1/3"),
        ({"gas": 3}, {"water_die": 4, "element_die": 6}, "7/24"),
        ({"gas": 6}, {"fragments": {"gas": 10**9, "water": 9}, "rerolls": {"any": 2}}, "0"),
        ({"gas": 3}, {"fragments": {"fire": 4}, "rerolls": {"metal": 2}}, "7/24"),
        ({}, {}, "1"),
        ({"gas": 0}, {"rerolls": {"any": 1}}, "1"),
        ({"gas": 1}, {"lowered": {"gas": 2}}, "1"),
        ({" GAS ": 3}, {"dice": {"Water": 6, "gas": 4}}, "0"),
        ({"gas": 3}, {"dice": {"water": 6, "gas": 4}, "fragments": {"gas": 1}}, "1"),
        # Gas can go to 1 or 4, so only a water 2 or 3 fails.
        ({"gas": 3}, {"set_dice": "gas"}, "2/3"),
        # A step of 2 would leave the die: the step of 1 must still be there.
        (
            {"gas": 3},
            {"dice": {"water": 4, "gas": 2}, "fragments": {"gas": 1}, "steps_of_two": True},
            "1",
        ),
    ],
)
def test_known_figures(need, helps, expected):
    chance = success_chance(need, **helps)
    assert isinstance(chance, Fraction)
    assert chance == Fraction(expected)


def test_the_rule():
    assert gap(6, 4) == gap(2, 4) == 2
    assert missed({"gas": 3, "fire": 2, "metal": 0}, {"water": 6, "gas": 4, "fire": 4}) == ["gas"]


@pytest.mark.parametrize("seed", range(80))
def test_agrees_with_plain_enumeration(seed):
    luck = random.Random(seed)
    size = 3 if seed % 10 == 0 else luck.choice([1, 2, 2])
    need = {e: luck.randint(2, 5) for e in luck.sample(["fire", "metal", "gas"], size)}
    names = ["water", *need]

    def some(pool, most):
        picks = luck.choices(pool, k=luck.randint(0, most))
        return {name: picks.count(name) for name in picks}

    helps = {
        "fragments": some(names, 2),
        "water_die": luck.choice([4, 6, 8]),
        "element_die": 4 if size == 3 else luck.choice([4, 6]),
        "rerolls": some([*names, "any", "any"], 4 - size),
        "steps_of_two": luck.random() < 0.3,
        "set_dice": list(some(names, 1)) if luck.random() < 0.4 else [],
        "lowered": some(list(need), 1),
        "lower_any": luck.choice([0, 0, 0, 1, 2]),
        "dice": {e: luck.randint(1, 4) for e in names if luck.random() < 0.15},
    }
    assert success_chance(need, **helps) == enumerated(need, **helps)


@pytest.mark.parametrize(("water_die", "element_die"), list(product([4, 6, 8], [4, 6])))
def test_agrees_with_icepool(water_die, element_die):
    water, element = icepool.d(water_die), icepool.d(element_die)
    dice = {"water_die": water_die, "element_die": element_die}

    def passes(w, fire, metal, gas):
        moved = [face for face in (gas - 1, gas, gas + 1) if 1 <= face <= element_die]
        return abs(w - fire) >= 2 and w != metal and any(abs(w - face) >= 3 for face in moved)

    expected = icepool.map(passes, water, element, element, element).probability(True)
    need = {"fire": 2, "metal": 1, "gas": 3}
    assert success_chance(need, fragments={"gas": 1}, **dice) == expected

    def with_a_reroll(w):
        once = abs(element - w) >= 3
        return once.if_else(True, once)

    expected = water.map(with_a_reroll).probability(True)
    assert success_chance({"gas": 3}, rerolls={"gas": 1}, **dice) == expected


def test_the_best_reroll():
    odds, one = odds_of(read_trial({"gas": 3})), {"any": 1}
    assert odds.best_reroll({"water": 6, "gas": 4}, one) == "gas"  # 3 in 4, against 1 in 6
    assert odds.best_reroll({"water": 3, "gas": 1}, one) == "water"  # no gas face is 3 from a 3
    assert odds.best_reroll({"water": 3, "gas": 1}, {"gas": 1}) is None
    assert odds.best_reroll({"water": 6, "gas": 1}, one) is None


@pytest.mark.parametrize(
    ("need", "helps", "cause"),
    [
        ({"gas": -1}, {}, "must not be negative"),
        ({"gas": 2.5}, {}, "whole number"),
        ({"gas": True}, {}, "whole number"),
        ({"gass": 3}, {}, "Did you mean 'gas'"),
        ({3: 3}, {}, "Unknown element 3"),
        ({"water": 3}, {}, "measured from it"),
        ({"gas": 3, "Gas": 2}, {}, "once"),
        ("gas", {}, "number by element"),
        (None, {}, "number by element"),
        ({"gas": 3}, {"fragments": {"gas": -1}}, "fragments.*negative"),
        ({"gas": 3}, {"fragments": {"wood": 1}}, "wood"),
        ({"gas": 3}, {"fragments": 0}, "fragments must"),
        ({"gas": 3}, {"water_die": 5}, "no such die. Use 4, 6 or 8"),
        ({"gas": 3}, {"water_die": [6]}, "no such die"),
        ({"gas": 3}, {"element_die": 8}, "no such die. Use 4 or 6"),
        ({"gas": 3}, {"rerolls": {"any": -1}}, "negative"),
        ({"gas": 3}, {"rerolls": {"any": 10**6}}, "too many"),
        ({"gas": 3}, {"steps_of_two": "yes"}, "True or False"),
        ({"gas": 3}, {"set_dice": ["air"]}, "air"),
        ({"gas": 3}, {"set_dice": 4}, "list elements"),
        ({"gas": 3}, {"lowered": {"gas": -1}}, "negative"),
        ({"gas": 3}, {"lower_any": -1}, "negative"),
        ({"gas": 3}, {"dice": {"gas": 5}}, "faces 1 to 4"),
        ({"gas": 3}, {"dice": {"water": 0}}, "faces 1 to 6"),
    ],
)
def test_bad_input_names_its_cause(need, helps, cause):
    with pytest.raises(GameError, match=cause) as caught:
        success_chance(need, **helps)
    assert caught.value.text.say("fr") != caught.value.text.say("en")
