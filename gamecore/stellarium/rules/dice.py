"""A test: prepare it, roll, adjust the dice, settle, and let the opponent respond."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.stellarium.rules import life, supply
from gamecore.stellarium.rules.gap import TESTED, WATER
from gamecore.stellarium.rules.state import ADJUST, BOARD, LOOSE, PREPARE, RESPOND, State, Test
from gamecore.stellarium.rules.verbs import (
    Verb,
    Words,
    each,
    no_entity_power,
    spend_entity_power,
    spend_tile,
)
from gamecore.stellarium.trial import LOWERING


def _test(state: State) -> Test:
    assert state.test is not None
    return state.test


# Before the roll


def retyped(state: State, test: Test, old: str, new: str) -> Test:
    """If the test already asks for the new element, the wider gap stands."""
    asks = test.asks.put(old, 0).put(new, max(test.asks.of(old), test.asks.of(new)))
    return test._replace(asks=asks, need=life.need_for(state, asks))


def retypes(test: Test) -> list[Words]:
    return [(old, new) for old in test.asks.named() for new in TESTED if new != old]


def _not_asked(state: State, element: str) -> Refusal | None:
    need = _test(state).need
    return None if need.of(element) else refuse("not-asked", element=element, need=need.text)


def _cannot_retype(state: State, old: str, new: str) -> Refusal | None:
    if WATER in (old, new):
        return refuse("yardstick")
    if old == new:
        return refuse("same-element", element=old)
    return _no_die(state, old)


def _retype(state: State, log: Log, event: str, old: str, new: str) -> State:
    test = retyped(state, _test(state), old, new)
    state = state._replace(test=test)
    log(event, state, who=state.who, element=old, new=new, asks=test.asks.text)
    life.tell_changes(state, log, test)
    return state


def _not_the_d6(state: State) -> Refusal | None:
    sides = _test(state).water_die
    return None if sides == 6 else refuse("six-sided", sides=sides)


def _use_d8(state: State, log: Log) -> State:
    state = spend_tile(state, "d8")._replace(test=_test(state)._replace(water_die=8))
    log("d8", state, who=state.who)
    return state


# The roll


def ready(state: State, log: Log) -> State:
    elements = _test(state).elements
    state = state._replace(phase=ADJUST, todo=tuple(("roll", element) for element in elements))
    log("ready", state, who=state.who, elements=elements)
    return state


def faces(state: State, element: str) -> list[Words]:
    return [(element, str(n + 1)) for n in range(state.sides_of(_test(state), element))]


def _no_face(state: State, element: str, face: int) -> Refusal | None:
    sides = state.sides_of(_test(state), element)
    return None if 1 <= face <= sides else refuse("faces", element=element, sides=sides, face=face)


def _cannot_roll(state: State, element: str, face: str) -> Refusal | None:
    if element != (due := state.todo[0][1]):
        return refuse("one-die", element=due)
    return _no_face(state, element, int(face))


def _showing(state: State, element: str, face: int) -> State:
    test = _test(state)
    return state._replace(test=test._replace(dice=test.dice.put(element, face)))


def _tell_gaps(state: State, log: Log, moved: str) -> State:
    test = _test(state)
    water = test.dice.water
    for element in test.asks.named() if moved == WATER else [moved]:
        if water and (face := test.dice.of(element)):
            gap, need = test.gap(element), test.need.of(element)
            kind = "gap-short" if element in test.missed else "gap-enough"
            log(kind, state, element=element, water=water, face=face, gap=gap, need=need)
    return state


def roll(state: State, log: Log, element: str, face: str) -> State:
    state = _showing(supply.chance_done(state), element, int(face))
    log("roll", state, element=element, face=int(face))
    return _tell_gaps(state, log, element)


# After the roll


def _no_die(state: State, element: str) -> Refusal | None:
    test = _test(state)
    if element == WATER or test.asks.of(element):
        return None
    return refuse("no-die", element=element, elements=test.elements)


def _spends(state: State) -> list[Words]:
    steps = ("-1", "+1", "-2", "+2") if state.showing(state.seat, "leap") else ("-1", "+1")
    return [
        (element, step, source)
        for element in _test(state).elements
        for source in (BOARD, LOOSE)
        if state.seat.fragments(source).of(element)
        for step in steps
    ]


def _cannot_spend(state: State, element: str, step: str, source: str) -> Refusal | None:
    if refusal := _no_die(state, element) or supply.no_fragment(state, element, source):
        return refusal
    if abs(int(step)) > 1 and not (abs(int(step)) == 2 and state.showing(state.seat, "leap")):
        return refuse("fragment")
    return _no_face(state, element, _test(state).dice.of(element) + int(step))


def spend(state: State, log: Log, element: str, step: str, source: str) -> State:
    old = _test(state).dice.of(element)
    state = _showing(state, element, old + int(step))
    kind = "spend" if abs(int(step)) == 1 else "leap"
    log(kind, state, who=state.who, element=element, old=old, face=old + int(step))
    state = supply.pay(state, element, source)
    supply.tell_payment(state, log, element, source)
    return _tell_gaps(state, log, element)


def _pick_up(state: State, log: Log, event: str, element: str) -> State:
    state = _showing(state, element, 0).then(("roll", element))
    log(event, state, who=state.who, other=state.other, element=element)
    return state


def _reroll_power(element: str) -> tuple[str, str]:
    return ("reroll-water", "") if element == WATER else ("reroll", element)


def _rerolls(state: State) -> list[Words]:
    return _dice(state) if state.unused("reroll") or state.unused("reroll-water") else []


def _cannot_reroll(state: State, element: str) -> Refusal | None:
    refusal = _no_die(state, element) or no_entity_power(state, *_reroll_power(element))
    return refusal or (_not_the_d6(state) if element == WATER else None)


def reroll(state: State, log: Log, element: str) -> State:
    power = _reroll_power(element)
    return _pick_up(spend_entity_power(state, *power), log, power[0], element)


def _sets(state: State) -> list[Words]:
    elements = {state.side(being).element: None for being in state.unused("set")}
    return [words for element in elements for words in faces(state, element)]


def _cannot_set(state: State, element: str, face: str) -> Refusal | None:
    refusal = _no_die(state, element) or no_entity_power(state, "set", element)
    return refusal or _no_face(state, element, int(face))


def set_die(state: State, log: Log, element: str, face: str) -> State:
    state = _showing(spend_entity_power(state, "set", element), element, int(face))
    log("set", state, who=state.who, element=element, face=int(face))
    return _tell_gaps(state, log, element)


def lower(state: State, log: Log, element: str) -> State:
    test = _test(state)
    need = max(0, test.need.of(element) - LOWERING)
    state = spend_tile(state, "lower")._replace(
        test=test._replace(need=test.need.put(element, need))
    )
    log("lower", state, who=state.who, element=element, need=need)
    return _tell_gaps(state, log, element)


# Settling


def settle(state: State, log: Log) -> State:
    test = _test(state)
    if not test.missed and state.held(state.rival, "force"):
        state = state._replace(phase=RESPOND)
        log("respond", state, who=state.who, other=state.other)
        return state
    return life.finish_test(state, log, test)


def _cannot_force(state: State, element: str) -> Refusal | None:
    if element == WATER and _test(state).water_die != life.CURSED_DIE:
        return refuse("tile-force")
    return _no_die(state, element)


def force(state: State, log: Log, element: str) -> State:
    tile = state.held(state.rival, "force")[0]
    rival = state.rival._replace(powers=cards.remove(state.rival.powers, tile))
    state = state.changed(rival=rival, discards=cards.add(state.discards, tile), phase=ADJUST)
    return _pick_up(state, log, "force", element)


def _dice(state: State) -> list[Words]:
    return each(_test(state).elements)


VERBS = [
    Verb("ready", "ready", (PREPARE,), ready),
    Verb(
        "retype ELEMENT ELEMENT",
        "retype gas fire",
        (PREPARE,),
        lambda state, log, *words: _retype(
            spend_entity_power(state, "retype"), log, "retype", *words
        ),
        lambda state: retypes(_test(state)) if state.unused("retype") else (),
        lambda state, *words: no_entity_power(state, "retype") or _cannot_retype(state, *words),
    ),
    Verb(
        "use retype ELEMENT ELEMENT",
        "use retype gas fire",
        (PREPARE,),
        lambda state, log, *words: _retype(spend_tile(state, "retype"), log, "retype-tile", *words),
        lambda state: retypes(_test(state)),
        _cannot_retype,
    ),
    Verb("use d8", "use d8", (PREPARE,), _use_d8, refusal=_not_the_d6),
    Verb(
        "roll ELEMENT FACE",
        "roll water 6",
        ("roll",),
        roll,
        lambda state: faces(state, state.todo[0][1]),
        _cannot_roll,
    ),
    Verb("settle", "settle", (ADJUST,), settle),
    Verb(
        "spend ELEMENT STEP SOURCE", "spend gas -1 board", (ADJUST,), spend, _spends, _cannot_spend
    ),
    Verb("reroll ELEMENT", "reroll gas", (ADJUST,), reroll, _rerolls, _cannot_reroll),
    Verb("set ELEMENT FACE", "set gas 1", (ADJUST,), set_die, _sets, _cannot_set),
    Verb("use lower ELEMENT", "use lower gas", (ADJUST,), lower, _dice, _not_asked),
    Verb(
        "use reroll ELEMENT",
        "use reroll gas",
        (ADJUST,),
        lambda state, log, die: _pick_up(spend_tile(state, "reroll"), log, "reroll-tile", die),
        _dice,
        _no_die,
    ),
    Verb(
        "allow", "allow", (RESPOND,), lambda state, log: life.finish_test(state, log, _test(state))
    ),
    Verb("use force ELEMENT", "use force gas", (RESPOND,), force, _dice, _cannot_force),
]
