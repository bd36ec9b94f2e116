"""Évoluer une entité: pass the test of its other side, and turn it over."""

from __future__ import annotations

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Verb, each
from gamecore.stellarium.rules import dice
from gamecore.stellarium.rules.powers import wake
from gamecore.stellarium.rules.state import Being, Seat, State, tell


def cannot_evolve(state: State, entity: str) -> Refusal | None:
    being = state.seat.being(entity)
    if being is None:
        return refuse("own-entity", card=state.name(entity))
    return refuse("evolved", card=state.name(entity)) if being.evolved else None


EVOLVE = Verb(
    "evolve ENTITY",
    lambda state, log, entity: dice.begin(state, log, entity, "try-evolve"),
    example="evolve nimbus",
    options=lambda state: each(state.seat.unevolved),
    refusal=cannot_evolve,
)


def turned(seat: Seat, old: Being, new: Being) -> Seat:
    """With another side up. A meteorite that the old side stored goes to the hand."""
    seat = seat.with_being(old, new._replace(tile=""))
    return seat.with_tile(old.tile) if old.tile else seat


def turn_up(state: State, log: Log, entity: str, event: str) -> State:
    old = state.seat.being(entity)
    assert old is not None
    new = old._replace(evolved=True)
    state, side = state.with_seats(turned(state.seat, old, new)), state.side(new)
    tell(state, log, event, old=state.side(old).name, entity=side.name, level=side.level, at=entity)
    return wake(state, new)
