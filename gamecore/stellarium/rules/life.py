"""Breathing life and evolving: choose the entity, and take what its test brings."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.stellarium.rules import supply
from gamecore.stellarium.rules.mix import Mix
from gamecore.stellarium.rules.powers import ENTITY_POWERS, NEW_ENTITY, TOKEN
from gamecore.stellarium.rules.state import (
    ACTION,
    BOARD,
    FINISH,
    LOOSE,
    PREPARE,
    Being,
    Seat,
    State,
    Test,
)
from gamecore.stellarium.rules.verbs import Verb, Words, among, each

CURSED_DIE = 4


def need_for(state: State, asks: Mix) -> Mix:
    """The gaps that the player must reach, with both players' entities counted."""
    need = asks
    for element in asks.named():
        raised = len(state.showing(state.rival, "raise", element))
        lowered = sum(state.side(b).amount for b in state.showing(state.seat, "lower", element))
        if raised != lowered:
            need = need.put(element, max(0, asks.of(element) + raised - lowered))
    return need


def test_for(state: State, entity: str) -> Test:
    """To create an entity of the display, or to evolve one of the player's own."""
    being = state.seat.being(entity)
    asks = state.box.entities[entity].sides[being is not None].test
    return Test(entity, asks, need_for(state, asks), CURSED_DIE if being and being.curse else 6)


def _begin(state: State, log: Log, entity: str, event: str) -> State:
    test = test_for(state, entity)
    state = state._replace(phase=PREPARE, test=test, passes=0)
    log(event, state, who=state.who, entity=state.name(entity), asks=test.asks.text)
    tell_changes(state, log, test)
    if test.water_die == CURSED_DIE:
        log("cursed", state)
    return state


def tell_changes(state: State, log: Log, test: Test) -> None:
    if test.need != test.asks:
        for element, asked in test.asks.named().items():
            if (need := test.need.of(element)) != asked:
                log("raised" if need > asked else "lowered", state, element=element, need=need)


def _cannot_live(state: State, entity: str) -> Refusal | None:
    if refusal := among(state, entity, state.display, "display"):
        return refusal
    return None if state.seat.empty_planets else refuse("empty-planet")


def unevolved(seat: Seat) -> list[str]:
    return [being.id for being in seat.entities if not being.evolved]


def _cannot_evolve(state: State, entity: str) -> Refusal | None:
    being = state.seat.being(entity)
    if being is None:
        return refuse("own-entity", card=state.name(entity))
    return refuse("evolved", card=state.name(entity)) if being.evolved else None


def evolve(state: State, log: Log, entity: str) -> State:
    if state.step == ACTION:
        return _begin(state, log, entity, "try-evolve")
    return turn_up(state.task_done(), log, entity, "evolve-free")


def finish_test(state: State, log: Log, test: Test) -> State:
    being, name = state.seat.being(test.entity), state.name(test.entity)
    state = state._replace(phase=FINISH)
    if being and being.curse:
        seat = state.seat.with_being(being.id, curse="")
        state = state.changed(seat, discards=cards.add(state.discards, being.curse))
    if missed := test.missed:
        log("fail", state, missed=missed)
        return state.then(("compensate", ""))
    log("succeed", state, entity=name)
    return turn_up(state, log, being.id, "evolve") if being else state.then(("inhabit", ""))


def turned(seat: Seat, being: Being, **changes: object) -> Seat:
    """With another side up. A meteorite that the old side stored goes to the hand."""
    seat = seat.with_being(being.id, tile="", **changes)
    return seat._replace(hand=cards.add(seat.hand, being.tile)) if being.tile else seat


def turn_up(state: State, log: Log, entity: str, event: str) -> State:
    being, old = state.seat.being(entity), state.name(entity)
    assert being is not None
    state = state.changed(turned(state.seat, being, evolved=True))
    side = state.box.entities[entity].sides[1]
    log(event, state, old=old, entity=side.name, level=side.level)
    return wake(state, entity)


def wake(state: State, entity: str) -> State:
    """Set off the power of a side that has just turned up."""
    side = state.side(state.seat.being(entity) or Being(entity))
    kinds = ENTITY_POWERS[side.power].tasks if side.power else ()
    about = {"gain": side.element, "destroy": side.element, "flip": entity, "replace": entity}
    tasks = [(kind, about.get(kind, "")) for kind in kinds]
    return state.then(("power", entity), *tasks) if tasks else state


def inhabit(state: State, log: Log, planet: str) -> State:
    assert state.test is not None
    entity, card = state.test.entity, state.box.planets[planet]
    seat = state.seat._replace(entities=(*state.seat.entities, Being(entity, planet=planet)))
    state = state.task_done().changed(seat, display=cards.remove(state.display, entity))
    log("inhabit", state, entity=state.name(entity), planet=card.name, points=card.inhabited)
    affinity = state.box.entities[entity].affinity
    count = card.cost.of(affinity)
    log("affinity", state, who=state.who, planet=card.name, element=affinity, count=count)
    return wake(state, entity).then(*[TOKEN] * count, NEW_ENTITY)


def _cannot_inhabit(state: State, planet: str) -> Refusal | None:
    refusal = among(state, planet, state.seat.planets, "own-planet")
    return refusal or among(state, planet, state.seat.empty_planets, "one-life")


def _cycles(state: State) -> list[Words]:
    entities, seat = state.box.entities, state.seat
    return [
        (entity, source)
        for entity in state.display
        for source, held in ((BOARD, seat.board), (LOOSE, seat.loose))
        if held.of(entities[entity].affinity)
    ]


def _cannot_cycle(state: State, entity: str, source: str) -> Refusal | None:
    refusal = among(state, entity, state.display, "display")
    return refusal or supply.no_fragment(state, state.box.entities[entity].affinity, source)


def cycle(state: State, log: Log, entity: str, source: str) -> State:
    element = state.box.entities[entity].affinity
    display, under = cards.remove(state.display, entity), cards.add(state.under, entity)
    state = supply.pay(state, element, source)._replace(display=display, under=under)
    log("cycle", state, who=state.who, entity=state.name(entity), element=element)
    supply.tell_payment(state, log, element, source)
    return state.then(NEW_ENTITY)


VERBS = [
    Verb(
        "life ENTITY",
        "life nimbus",
        (ACTION,),
        lambda state, log, entity: _begin(state, log, entity, "try-life"),
        lambda state: each(state.display) if state.seat.empty_planets else (),
        _cannot_live,
    ),
    Verb(
        "evolve ENTITY",
        "evolve nimbus",
        (ACTION, "evolve"),
        evolve,
        lambda state: each(unevolved(state.seat)),
        _cannot_evolve,
    ),
    Verb(
        "inhabit PLANET",
        "inhabit cinder",
        ("inhabit",),
        inhabit,
        lambda state: each(state.seat.empty_planets),
        _cannot_inhabit,
    ),
    Verb("cycle ENTITY SOURCE", "cycle nimbus board", (ACTION,), cycle, _cycles, _cannot_cycle),
]
