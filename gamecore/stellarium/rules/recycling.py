"""Recycling a meteorite, and the tile powers that can be used at any time."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.stellarium.rules.life import unevolved
from gamecore.stellarium.rules.powers import DRAW, FRAGMENT, REMNANTS, STOCK
from gamecore.stellarium.rules.state import ANY_TIME, State
from gamecore.stellarium.rules.verbs import Verb, among, each, spend_tile


def recycle(state: State, log: Log, tile: str) -> State:
    card = state.box.tiles[tile]
    tasks = [DRAW, *(task for icon in card.remnant for task in REMNANTS[icon])]
    if tile not in state.seat.hand:
        tasks.append(STOCK)
    rival = state.rival._replace(powers=cards.add(state.rival.powers, tile))
    state = state.changed(state.seat.without_tile(tile), rival)
    remnant = [f"remnant-{icon}" for icon in card.remnant or ["none"]]
    log("recycle", state, who=state.who, tile=card.name, remnant=remnant)
    log("hand-over", state, other=state.other, power=f"tile-{card.power}")
    return state.then(*tasks)


def keep(state: State, log: Log, tile: str) -> State:
    seat = state.seat._replace(hand=cards.add(state.seat.hand, tile))
    state = state.changed(seat, drawn=cards.remove(state.drawn, tile), todo=state.todo[1:])
    log("keep", state, who=state.who, tile=state.name(tile))
    return state


def drop(state: State, log: Log, _: str) -> State:
    dropped = state.drawn
    state = state._replace(drawn=(), discards=cards.add(state.discards, *dropped))
    if dropped:
        log("drop", state, tiles=[state.name(tile) for tile in dropped])
    return state


def _use_draw(state: State, log: Log) -> State:
    state = spend_tile(state, "draw")
    log("use-draw", state, who=state.who)
    return state.then(DRAW, DRAW)


def _use_fragments(state: State, log: Log) -> State:
    state = spend_tile(state, "fragments")
    log("use-fragments", state, who=state.who)
    return state.then(FRAGMENT, FRAGMENT)


def _cannot_curse(state: State, entity: str) -> Refusal | None:
    being, name = state.rival.being(entity), state.name(entity)
    if being is None:
        return refuse("rival-entity", card=name)
    if being.evolved:
        return refuse("curse-target", card=name)
    return refuse("tile-curse", card=name) if being.curse else None


def curse(state: State, log: Log, entity: str) -> State:
    tile = state.held(state.seat, "curse")[0]
    seat = state.seat._replace(powers=cards.remove(state.seat.powers, tile))
    state = state.changed(seat, state.rival.with_being(entity, curse=tile))
    log("curse", state, who=state.who, entity=state.name(entity))
    return state


VERBS = [
    Verb(
        "recycle TILE",
        "recycle t01",
        ANY_TIME,
        recycle,
        lambda state: each(state.seat.tiles),
        lambda state, tile: among(state, tile, state.seat.tiles, "own-tile"),
    ),
    Verb(
        "keep TILE",
        "keep t20",
        ("keep",),
        keep,
        lambda state: each(state.drawn),
        lambda state, tile: among(state, tile, state.drawn, "keep"),
    ),
    Verb("use draw", "use draw", ANY_TIME, _use_draw),
    Verb("use fragments", "use fragments", ANY_TIME, _use_fragments),
    Verb(
        "use curse ENTITY",
        "use curse nimbus",
        ANY_TIME,
        curse,
        lambda state: each(unevolved(state.rival)),
        _cannot_curse,
    ),
    Verb(
        "use points",
        "use points",
        ANY_TIME,
        lambda state, log: state,
        lambda state: (),
        lambda state: refuse("tile-points"),
    ),
]
