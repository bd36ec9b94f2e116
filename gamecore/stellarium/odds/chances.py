"""The exact chance of a test at the table, with all that the player holds."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from gamecore.stellarium.odds.counting import odds_of
from gamecore.stellarium.odds.trial import ANY, Die, Trial
from gamecore.stellarium.rules import dice, entity_powers, tile_powers
from gamecore.stellarium.rules.elements import ELEMENTS, NOTHING, WATER, Element, Mix, total
from gamecore.stellarium.rules.state import ACTION, PREPARE, State, Test
from gamecore.stellarium.rules.supply import destroyer


class Helps(NamedTuple):
    """What can be used after the roll."""

    fragments: Mix
    stride: int
    set_dice: tuple[Element, ...]
    lower_tiles: int
    rerolls: tuple[str, ...] = ()
    any_fragments: int = 0
    gainable: tuple[Element, ...] = ()
    """The elements that those may be."""


def plain_helps(state: State) -> Helps:
    """Without the rerolls and the fragments of choice, whose odds take longer to work out."""
    seat = state.seat
    return Helps(
        total((seat.board, seat.loose)),
        dice.stride(state),
        tuple([side.shown for side in state.unspent() if side.power is entity_powers.SET]),
        state.held(seat).count(tile_powers.LOWER),
    )


def helps(state: State) -> Helps:
    held, sides = state.held(state.seat), state.unspent()
    rerolls: list[str] = [side.shown for side in sides if side.power is entity_powers.REROLL]
    rerolls += [WATER for side in sides if side.power is entity_powers.REROLL_WATER]
    return plain_helps(state)._replace(
        rerolls=(*rerolls, *[ANY] * held.count(tile_powers.REROLL)),
        any_fragments=tile_powers.FRAGMENTS_GAINED * held.count(tile_powers.FRAGMENTS),
        gainable=tuple(element for element in ELEMENTS if not destroyer(state, element)),
    )


@lru_cache(maxsize=16384)
def _odds(
    need: Mix, water_die: int, element_die: int, held: Helps, faces: Mix = NOTHING
) -> Fraction:
    def die(element: Element, sides: int) -> Die:
        reach = sides if element in held.set_dice else held.fragments.of(element) * held.stride
        stride = held.stride if held.any_fragments and element in held.gainable else 0
        return Die(element, sides, need.of(element), min(reach, sides), stride)

    rolled = (die(WATER, water_die), *(die(element, element_die) for element in need.named()))
    # An entity rerolls the six-sided water die only.
    rerolls = Counter(d for d in held.rerolls if d != WATER or water_die == dice.USUAL_DIE)
    trial = Trial(rolled, held.lower_tiles, held.any_fragments)
    return odds_of(trial).chance(faces.named(), rerolls)


def as_it_stands(state: State, test: Test, held: Helps) -> Fraction:
    return _odds(test.need, test.water_die, state.element_die, held, test.dice)


def preparations(state: State, test: Test) -> list[Test]:
    """Every test that the player's powers can make of this one before the roll."""
    powers = state.held(state.seat) + [side.power for side in state.unspent()]
    tests = {test.asks: test}
    for _ in range(powers.count(entity_powers.RETYPE) + powers.count(tile_powers.RETYPE)):
        changed = [dice.retyped(state, t, *way) for t in tests.values() for way in dice.retypes(t)]
        tests |= {each.asks: each for each in changed}
    ways = list(tests.values())
    if test.water_die == dice.USUAL_DIE and tile_powers.D8 in powers:
        ways += [way._replace(water_die=8) for way in ways]
    return ways


def chance(state: State, entity: str) -> Fraction:
    """For the player whose turn it is: of the test under way, or else of this entity's.

    It assumes the best use of the fragments, entities and power tiles in hand. It leaves out what
    recycling might still bring, and a reroll that the opponent forces.
    """
    under_way = state.test if state.test and state.test.entity == entity else None
    test, held = under_way or dice.test_for(state, entity), helps(state)
    if under_way and state.phase not in (ACTION, PREPARE):
        return as_it_stands(state, test, held)
    best = Fraction(0)
    # The simplest tests first: they are the quickest to work out, and often certain.
    for way in sorted(preparations(state, test), key=lambda way: way.need.count(0), reverse=True):
        if (best := max(best, as_it_stands(state, way, held))) == 1:
            break
    return best


def _ahead(state: State) -> list[str]:
    """The entities whose tests lie before the player whose turn it is."""
    if state.phase is ACTION:
        return [*state.display, *state.seat.unevolved]
    return [state.test.entity] if state.test else []


def chances(state: State) -> dict[str, Fraction]:
    return {entity: chance(state, entity) for entity in _ahead(state)}


def bare_chances(state: State) -> dict[str, Fraction]:
    """With the dice alone, as they lie or as they may fall: no fragment and no power is used."""
    under_way, nothing = state.phase is not ACTION and state.test, Helps(NOTHING, 1, (), 0)
    tests = {entity: under_way or dice.test_for(state, entity) for entity in _ahead(state)}
    return {entity: as_it_stands(state, test, nothing) for entity, test in tests.items()}
