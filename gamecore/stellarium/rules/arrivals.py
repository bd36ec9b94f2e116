"""The entity powers that act once, when their side turns up."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.stellarium.rules import life
from gamecore.stellarium.rules.powers import NEW_ENTITY, TOKEN
from gamecore.stellarium.rules.state import State
from gamecore.stellarium.rules.verbs import Verb, among, each

CHOICES = ("steal", "regress", "evolve", "replace", "exchange", "vacate")
"""The tasks in which the player chooses, or declines."""


def announce(state: State, log: Log, entity: str) -> State:
    being = state.seat.being(entity)
    if being and (side := state.side(being)).power:
        log(f"power-{side.power}", state, entity=side.name, element=side.element or "water")
    return state


def flip(state: State, log: Log, entity: str) -> State:
    if entity not in life.unevolved(state.seat):
        return state
    return life.turn_up(state, log, entity, "flip")


def destroy(state: State, log: Log, element: str) -> State:
    count = sum(seat.loose.of(element) for seat in state.seats)
    seats = (seat._replace(loose=seat.loose.put(element, 0)) for seat in state.seats)
    state = state._replace(seats=tuple(seats))
    log("destroy", state, element=element, count=count)
    return state


def steal(state: State, log: Log, tile: str) -> State:
    seat = state.seat._replace(hand=cards.add(state.seat.hand, tile))
    state = state.task_done().changed(seat, state.rival.without_tile(tile))
    log("steal", state, who=state.who, tile=state.name(tile))
    return state


def _cannot_regress(state: State, entity: str) -> Refusal | None:
    being, name = state.rival.being(entity), state.name(entity)
    if being is None:
        return refuse("rival-entity", card=name)
    if not being.evolved:
        return refuse("regressing", card=name)
    return refuse("entity-steady", card=name) if state.side(being).power == "steady" else None


def regress(state: State, log: Log, entity: str) -> State:
    being, old = state.rival.being(entity), state.name(entity)
    assert being is not None
    state = state.task_done().changed(rival=life.turned(state.rival, being, evolved=False))
    log("regress", state, old=old, entity=state.name(entity))
    return state


def replacements(state: State) -> tuple[str, ...]:
    mine = state.seat.being(state.todo[0][1])
    return (*state.display, *sorted(state.deck + state.under)) if mine else ()


def replace(state: State, log: Log, entity: str) -> State:
    old = state.seat.being(state.todo[0][1])
    assert old is not None
    name, shown = state.name(old.id), entity in state.display
    state = state.task_done().changed(
        life.turned(state.seat, old, id=entity, evolved=False, curse=""),
        display=tuple(card for card in state.display if card != entity),
        deck=tuple(card for card in state.deck if card != entity),
        under=tuple(card for card in state.under if card != entity),
        gone=cards.add(state.gone, old.id),
        discards=cards.add(state.discards, old.curse) if old.curse else state.discards,
    )
    log("replace", state, old=name, entity=state.name(entity))
    state = life.wake(state, entity)
    return state.then(NEW_ENTITY) if shown else state


def _cannot_return(state: State, value: str) -> Refusal | None:
    if value not in state.seat.tokens:
        return refuse("own-token", points=int(value))
    return refuse("entity-exchange") if len(state.returned) >= len(state.reserve) else None


def give_back(state: State, log: Log, value: str) -> State:
    """Its replacement is drawn once the player has finished choosing."""
    seat = state.seat._replace(tokens=cards.remove(state.seat.tokens, value))
    todo = (state.todo[0], TOKEN, *state.todo[1:])
    state = state.changed(seat, returned=cards.add(state.returned, value), todo=todo)
    log("return", state, who=state.who, secret=((state.player,), {"points": int(value)}))
    return state


def restore(state: State, log: Log, _: str) -> State:
    return state._replace(reserve=cards.add(state.reserve, *state.returned), returned=())


def homes(state: State) -> list[str]:
    return [being.planet for being in state.seat.entities if being.planet]


def _cannot_vacate(state: State, planet: str) -> Refusal | None:
    refusal = among(state, planet, state.seat.planets, "own-planet")
    return refusal or among(state, planet, homes(state), "entity-vacate")


def vacate(state: State, log: Log, planet: str) -> State:
    being = next(being for being in state.seat.entities if being.planet == planet)
    state = state.task_done().changed(state.seat.with_being(being.id, planet=""))
    log("vacate", state, planet=state.name(planet), entity=state.name(being.id))
    return state


def done(state: State, log: Log) -> State:
    state = state.task_done()
    log("done", state, who=state.who)
    return state


def regressible(state: State) -> list[str]:
    return [b.id for b in state.rival.entities if not _cannot_regress(state, b.id)]


VERBS = [
    Verb(
        "steal TILE",
        "steal t07",
        ("steal",),
        steal,
        lambda state: each(state.rival.hand),
        lambda state, tile: among(state, tile, state.rival.hand, "entity-steal"),
    ),
    Verb(
        "regress ENTITY",
        "regress nimbus",
        ("regress",),
        regress,
        lambda state: each(regressible(state)),
        _cannot_regress,
    ),
    Verb(
        "replace ENTITY",
        "replace nimbus",
        ("replace",),
        replace,
        lambda state: each(replacements(state)),
        lambda state, entity: among(state, entity, replacements(state), "entity-replace"),
    ),
    Verb(
        "return VALUE", "return 0", ("exchange",), give_back, lambda _: each("012"), _cannot_return
    ),
    Verb(
        "vacate PLANET",
        "vacate cinder",
        ("vacate",),
        vacate,
        lambda state: each(homes(state)),
        _cannot_vacate,
    ),
    Verb("done", "done", CHOICES, done),
]
