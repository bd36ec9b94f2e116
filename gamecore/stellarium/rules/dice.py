"""The test, for breathing life and for evolving: its gaps, the roll, and spending fragments."""

from __future__ import annotations

from dataclasses import dataclass

from gamecore.engine.rules import Log, Refusal, refuse, silent
from gamecore.engine.verbs import Chance, Verb, each
from gamecore.stellarium.rules.elements import TESTED, WATER, Element, Mix, WaterDie
from gamecore.stellarium.rules.state import (
    ADJUST,
    PREPARE,
    SOURCES,
    Source,
    State,
    Task,
    Test,
    tell,
)
from gamecore.stellarium.rules.supply import Stream, no_fragment, pay

USUAL_DIE: WaterDie = 6
CURSED_DIE: WaterDie = 4


def test(state: State) -> Test:
    assert state.test is not None
    return state.test


# What it asks


def need_for(state: State, asks: Mix) -> Mix:
    """The gaps that the player must reach, with both players' entities counted."""
    raised = [(s.element, s.power.hinders) for s in state.sides(state.rival) if s.power.hinders]
    eased = [(s.element, -s.amount) for s in state.sides(state.seat) if s.power.eases]
    need = asks
    for element, change in raised + eased:
        if element and asks.of(element):
            need = need.put(element, max(0, need.of(element) + change))
    return need


def test_for(state: State, entity: str) -> Test:
    """To create an entity of the display, or to evolve one of the player's own."""
    being = state.seat.being(entity)
    asks = state.box.entities[entity].sides[being is not None].test
    water_die = CURSED_DIE if being and being.curse else USUAL_DIE
    return Test(entity, asks, need_for(state, asks), water_die)


def begin(state: State, log: Log, entity: str, event: str) -> State:
    new = test_for(state, entity)
    state = state._replace(phase=PREPARE, test=new, passes=0)
    tell(state, log, event, entity=state.name(entity), asks=new.asks.gaps, at=entity)
    _tell_need(state, log)
    return tell(state, log, "cursed", at=entity) if new.water_die == CURSED_DIE else state


def _tell_need(state: State, log: Log) -> State:
    for element, asked in test(state).asks.named().items():
        if (need := test(state).need.of(element)) != asked:
            tell(state, log, "raised" if need > asked else "lowered", element=element, need=need)
    return state


# The roll


def faces(state: State, element: Element) -> range:
    return range(1, 1 + (test(state).water_die if element is WATER else state.element_die))


def no_face(state: State, element: Element, face: int) -> Refusal | None:
    every = faces(state, element)
    return None if face in every else refuse("faces", element=element, sides=len(every), face=face)


def _showing(state: State, element: Element, face: int) -> State:
    now = test(state)
    return state._replace(test=now._replace(dice=now.dice.put(element, face)))


def put_die(state: State, log: Log, element: Element, face: int, *, event: str) -> State:
    state = tell(_showing(state, element, face), log, event, element=element, face=face)
    return tell_gaps(state, log, element)


def tell_gaps(state: State, log: Log, moved: Element) -> State:
    now = test(state)
    if log is silent or not (water := now.dice.water):
        return state
    for element in now.asks.named() if moved is WATER else [moved]:
        if face := now.dice.of(element):
            gap, need = now.gap(element), now.need.of(element)
            event = "gap-short" if element in now.missed else "gap-enough"
            tell(state, log, event, element=element, water=water, face=face, gap=gap, need=need)
    return state


def ready(state: State, log: Log) -> State:
    elements = test(state).elements
    state = state._replace(phase=ADJUST, todo=tuple(map(Roll, elements)))
    return tell(state, log, "ready", elements=elements)


READY = Verb("ready", ready)


def _rolls(state: State) -> list[tuple[tuple[Element, int], int]]:
    element = state.due(Roll).element
    return [((element, face), 1) for face in faces(state, element)]


def _cannot_roll(state: State, element: Element, face: int) -> Refusal | None:
    due = state.due(Roll).element
    return no_face(state, element, face) if element is due else refuse("one-die", element=due)


def roll(state: State, log: Log, element: Element, face: int) -> State:
    return put_die(Stream.ROLLS.done(state), log, element, face, event="roll")


@dataclass(frozen=True)
class Roll(Task, name="roll"):
    element: Element
    verb = Chance(
        "roll ELEMENT FACE",
        roll,
        example="roll water 6",
        outcomes=_rolls,
        place=Stream.ROLLS.luck_key,
        refusal=_cannot_roll,
    )

    def awaits_move(self, state: State) -> bool:
        return state.test is not None and self.element in state.test.elements


# Spending a fragment


class Shift(int):
    """How far a die is moved. It is written with its sign."""

    def __str__(self) -> str:
        return f"{int(self):+}"


STEPS = tuple(map(Shift, (-1, 1, -2, 2, -3, 3)))


def stride(state: State) -> int:
    """The furthest that one of the player's fragments moves a die."""
    return max([side.power.stride for side in state.sides(state.seat)], default=1)


def no_die(state: State, element: Element) -> Refusal | None:
    elements = test(state).elements
    return None if element in elements else refuse("no-die", element=element, elements=elements)


def _spends(state: State) -> list[tuple[Element, Shift, Source]]:
    now, steps = test(state), STEPS[: 2 * stride(state)]
    return [
        (element, step, source)
        for element in now.elements
        for source in SOURCES
        if state.seat.fragments(source).of(element)
        for step in steps
        if now.dice.of(element) + step in faces(state, element)
    ]


def _cannot_spend(state: State, element: Element, step: Shift, source: Source) -> Refusal | None:
    return (
        no_die(state, element)
        or no_fragment(state, element, source)
        or (refuse("fragment") if abs(step) > stride(state) else None)
        or no_face(state, element, test(state).dice.of(element) + step)
    )


def spend(state: State, log: Log, element: Element, step: Shift, source: Source) -> State:
    old = test(state).dice.of(element)
    state = _showing(state, element, old + step)
    event = "spend" if abs(step) == 1 else "leap"
    tell(state, log, event, element=element, old=old, face=old + step)
    return tell_gaps(pay(state, log, element, source), log, element)


SPEND = Verb(
    "spend ELEMENT STEP SOURCE",
    spend,
    example="spend gas -1 board",
    options=_spends,
    refusal=_cannot_spend,
)


# For the powers that change a test or its dice


def each_die(state: State) -> list[tuple[Element]]:
    return each(test(state).elements)


def not_the_usual_die(state: State) -> Refusal | None:
    sides = test(state).water_die
    return None if sides == USUAL_DIE else refuse("six-sided", sides=sides)


def pick_up(state: State, log: Log, element: Element, *, event: str) -> State:
    """The die is rolled again."""
    return tell(_showing(state, element, 0).then(Roll(element)), log, event, element=element)


def retypes(of: Test) -> list[tuple[Element, Element]]:
    return [(old, new) for old in of.asks.named() for new in TESTED if new is not old]


def retyped(state: State, of: Test, old: Element, new: Element) -> Test:
    """If the test already asks for the new element, the wider gap stands."""
    asks = of.asks.put(old, 0).put(new, max(of.asks.of(old), of.asks.of(new)))
    return of._replace(asks=asks, need=need_for(state, asks))


def cannot_retype(state: State, old: Element, new: Element) -> Refusal | None:
    if WATER in (old, new):
        return refuse("yardstick")
    return refuse("same-element", element=old) if old is new else no_die(state, old)


def retype(state: State, log: Log, old: Element, new: Element, *, event: str) -> State:
    state = state._replace(test=retyped(state, test(state), old, new))
    tell(state, log, event, element=old, new=new, asks=test(state).asks.gaps)
    return _tell_need(state, log)
