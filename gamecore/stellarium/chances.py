"""The exact chance of a test at the table, with all that the player holds."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gamecore.stellarium.odds import success_chance
from gamecore.stellarium.rules import dice, life
from gamecore.stellarium.rules.gap import WATER
from gamecore.stellarium.rules.mix import NOTHING, Mix, total
from gamecore.stellarium.rules.state import ACTION, PREPARE, State, Test
from gamecore.stellarium.trial import ANY


class Helps(NamedTuple):
    """What can be used after the roll."""

    fragments: Mix
    rerolls: tuple[str, ...] = ()
    leap: bool = False
    set_dice: tuple[str, ...] = ()
    lower_tiles: int = 0


def helps(state: State, *, rerolls: bool = True) -> Helps:
    seat = state.seat
    dice = [state.side(being).element for being in state.unused("reroll")]
    dice += [WATER] * len(state.unused("reroll-water")) + [ANY] * len(state.held(seat, "reroll"))
    return Helps(
        total((seat.board, seat.loose)),
        tuple(dice) if rerolls else (),
        bool(state.showing(seat, "leap")),
        tuple(state.side(being).element for being in state.unused("set")),
        len(state.held(seat, "lower")),
    )


@lru_cache(maxsize=16384)
def odds(
    need: Mix, water_die: int, element_die: int, held: Helps, faces: Mix = NOTHING
) -> Fraction:
    # An entity rerolls the six-sided water die only.
    rerolls = Counter(die for die in held.rerolls if die != WATER or water_die == 6)
    return success_chance(
        need.named(),
        fragments=held.fragments.named(),
        water_die=water_die,
        element_die=element_die,
        rerolls=rerolls,
        steps_of_two=held.leap,
        set_dice=held.set_dice,
        lower_any=held.lower_tiles,
        dice=faces.named(),
    )


def as_it_stands(state: State, test: Test, held: Helps) -> Fraction:
    return odds(test.need, test.water_die, state.element_die, held, test.dice)


def preparations(state: State, test: Test) -> list[Test]:
    """Every test that the player's powers can make of this one before the roll."""
    tests = {test.asks: test}
    for _ in range(len(state.unused("retype")) + len(state.held(state.seat, "retype"))):
        changed = [dice.retyped(state, t, *way) for t in tests.values() for way in dice.retypes(t)]
        tests |= {each.asks: each for each in changed}
    ways = list(tests.values())
    if test.water_die == 6 and state.held(state.seat, "d8"):
        ways += [way._replace(water_die=8) for way in ways]
    return ways


def chance(state: State, entity: str) -> Fraction:
    """For the player whose turn it is: of the test under way, or else of this entity's.

    It assumes the best use of the fragments and test powers in hand. It leaves out whatever
    recycling or a fragments tile might still bring, and the opponent's response.
    """
    under_way = state.test if state.test and state.test.entity == entity else None
    test, held = under_way or life.test_for(state, entity), helps(state)
    if under_way and state.phase not in (ACTION, PREPARE):
        return as_it_stands(state, test, held)
    best = Fraction(0)
    # The simplest tests first: they are the quickest to work out, and often certain.
    for way in sorted(preparations(state, test), key=lambda way: way.need.count(0), reverse=True):
        if (best := max(best, as_it_stands(state, way, held))) == 1:
            break
    return best


def chances(state: State) -> dict[str, Fraction]:
    """Each test that lies before the player whose turn it is."""
    if state.phase == ACTION:
        return {e: chance(state, e) for e in (*state.display, *life.unevolved(state.seat))}
    return {state.test.entity: chance(state, state.test.entity)} if state.test else {}
