"""Insuffler la vie: cycle the display, name an entity, and settle it once its test is passed."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Verb, each
from gamecore.stellarium.rules import dice
from gamecore.stellarium.rules.powers import wake
from gamecore.stellarium.rules.state import (
    SOURCES,
    Being,
    Source,
    State,
    Task,
    tell,
    unless_in,
)
from gamecore.stellarium.rules.supply import NewEntity, Token, no_fragment, pay

# Cycling the display


def _cycles(state: State) -> list[tuple[str, Source]]:
    entities = state.box.entities
    held = [(source, state.seat.fragments(source).named()) for source in SOURCES]
    return [
        (entity, source)
        for entity in state.display
        for source, fragments in held
        if entities[entity].affinity in fragments
    ]


def _cannot_cycle(state: State, entity: str, source: Source) -> Refusal | None:
    refusal = unless_in(state.display, state, entity, "display")
    return refusal or no_fragment(state, state.box.entities[entity].affinity, source)


def cycle(state: State, log: Log, entity: str, source: Source) -> State:
    element = state.box.entities[entity].affinity
    display, under = cards.remove(state.display, entity), cards.add(state.under, entity)
    state = state._replace(display=display, under=under)
    tell(state, log, "cycle", entity=state.name(entity), element=element)
    return pay(state, log, element, source, "cycle-ruling").then(NewEntity())


CYCLE = Verb(
    "cycle ENTITY SOURCE",
    cycle,
    example="cycle nimbus board",
    options=_cycles,
    refusal=_cannot_cycle,
)


# Naming the entity


def _cannot_live(state: State, entity: str) -> Refusal | None:
    refusal = unless_in(state.display, state, entity, "display")
    return refusal or (None if state.seat.empty_planets else refuse("empty-planet"))


LIFE = Verb(
    "life ENTITY",
    lambda state, log, entity: dice.begin(state, log, entity, "try-life"),
    example="life nimbus",
    options=lambda state: each(state.display) if state.seat.empty_planets else (),
    refusal=_cannot_live,
)


# Settling it, and its affinity


def _cannot_inhabit(state: State, planet: str) -> Refusal | None:
    refusal = unless_in(state.seat.planets, state, planet, "own-planet")
    return refusal or unless_in(state.seat.empty_planets, state, planet, "one-life")


def inhabit(state: State, log: Log, planet: str) -> State:
    entity, card = dice.test(state).entity, state.box.planets[planet]
    being = Being(entity, planet=planet)
    state = state.with_seats(state.seat._replace(entities=(*state.seat.entities, being)))
    state = state.task_done()._replace(display=cards.remove(state.display, entity))
    name, at = state.name(entity), [entity, planet]
    tell(state, log, "inhabit", entity=name, planet=card.name, points=card.inhabited, at=at)
    affinity = state.box.entities[entity].affinity
    count = card.cost.of(affinity)
    tell(state, log, "affinity", planet=card.name, element=affinity, count=count, at=at)
    return wake(state, being).then(*[Token()] * count, NewEntity())


class Inhabit(Task, name="inhabit"):
    verb = Verb(
        "inhabit PLANET",
        inhabit,
        example="inhabit cinder",
        options=lambda state: each(state.seat.empty_planets),
        refusal=_cannot_inhabit,
    )

    def awaits_move(self, state: State) -> bool:
        return bool(state.test and state.test.entity in state.display and state.seat.empty_planets)
