"""Créer une planète: name it, then collide meteorites until their cores are exactly its cost."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.cards import Pile
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Verb, each
from gamecore.stellarium.rules.elements import NOTHING, Element, Mix, total
from gamecore.stellarium.rules.state import (
    COLLIDE,
    FINISH,
    Collision,
    Seat,
    State,
    tell,
    unless_in,
)
from gamecore.stellarium.rules.supply import NewPlanet, restocking
from gamecore.words.text import phrase

GATES = {4: 2, 6: 4}
"""The levels that the fourth and the sixth planet require."""
_LACKS, _COMPLETE = phrase("stellarium.collision-lacks"), phrase("stellarium.collision-complete")


def levels(state: State, seat: Seat) -> int:
    return max(0, sum([side.level + side.power.levels for side in state.sides(seat)]))


def gate(state: State, seat: Seat, number: int = 0) -> Refusal | None:
    """What keeps this seat from a planet of that number: by default, from its next."""
    number = number or len(seat.planets) + 1
    if number in GATES and (have := levels(state, seat)) < GATES[number]:
        return refuse("level-gate", number=number, levels=GATES[number], have=have)
    return None


def leeway(state: State) -> tuple[int, int]:
    """How many icons of a cost the player's powers can still drop, and how many swap."""
    drops = swaps = 0
    for power in state.held(state.seat) + [side.power for side in state.unspent()]:
        drops, swaps = drops + power.drops, swaps + power.swaps
    return drops, swaps


# Naming the planet


def _can_make(state: State, cost: Mix, tiles: Pile) -> bool:
    return state.box.sums.can_make(cost, tiles, *leeway(state))


def creatable(state: State) -> list[str]:
    if gate(state, state.seat):
        return []
    planets, tiles = state.box.planets, state.seat.tiles
    return [p for p in state.planets if p and _can_make(state, planets[p].cost, tiles)]


def _cannot_create(state: State, planet: str) -> Refusal | None:
    refusal = unless_in(state.planets, state, planet, "planet-on-offer") or gate(state, state.seat)
    if refusal or _can_make(state, state.box.planets[planet].cost, state.seat.tiles):
        return refusal
    card = state.box.planets[planet]
    short = card.cost.beyond(total(state.box.tiles[tile].core for tile in state.seat.tiles))
    rule = "collision-exact" if short == NOTHING else "collision-short"
    return refuse(rule, planet=card.name, cost=card.cost.text, short=short.text)


def create(state: State, log: Log, planet: str) -> State:
    card = state.box.planets[planet]
    state = state._replace(phase=COLLIDE, collision=Collision(planet, card.cost), passes=0)
    return tell(state, log, "aim", planet=card.name, cost=card.cost.text, at=planet)


CREATE = Verb(
    "create PLANET",
    create,
    example="create cinder",
    options=lambda state: each(creatable(state)),
    refusal=_cannot_create,
)


# Colliding


def collision(state: State) -> Collision:
    assert state.collision is not None
    return state.collision


def _cannot_add(state: State, tile: str) -> Refusal | None:
    """A collision may go only where it can be finished."""
    tiles = state.seat.tiles
    if refusal := unless_in(tiles, state, tile, "own-tile"):
        return refusal
    core, missing = state.box.tiles[tile].core, collision(state).missing
    if min(left := missing.minus(core)) < 0:
        return refuse("collision", excess=core.beyond(missing).text, missing=missing.text)
    if not _can_make(state, left, cards.remove(tiles, tile)):
        return refuse("dead-end", missing=left.text)
    return None


def add(state: State, log: Log, tile: str) -> State:
    planet, missing, tiles = collision(state)
    grown = Collision(planet, missing.minus(state.box.tiles[tile].core), (*tiles, tile))
    state = state.with_seats(state.seat.without_tile(tile))
    return _go_on(state, log, grown, "add", tile=state.name(tile))


ADD = Verb(
    "add TILE",
    add,
    example="add t01",
    options=lambda state: each(state.seat.tiles),
    refusal=_cannot_add,
)


def _go_on(state: State, log: Log, now: Collision, event: str, **values: object) -> State:
    """The planet forms as soon as nothing is missing."""
    state = state._replace(collision=now)
    if now.missing != NOTHING:
        left = _LACKS(missing=now.missing.text)
        return tell(state, log, event, left=left, missing=now.missing.text, **values)
    tell(state, log, event, left=_COMPLETE, missing=now.missing.text, **values)
    card, owned = state.box.planets[now.planet], (*state.seat.planets, now.planet)
    state = state.with_seats(state.seat._replace(planets=owned))._replace(
        planets=cards.replaced(state.planets, card.pile - 1, ""),
        discards=cards.add(state.discards, *now.tiles),
        collision=None,
        phase=FINISH,
        todo=(NewPlanet(card.pile), *restocking(state)),
    )
    return tell(
        state, log, "create", planet=card.name, points=card.empty, count=len(owned), at=now.planet
    )


# Changing the cost, for the powers that do: one icon is dropped, or becomes `new`


def _changed_cost(state: State, old: Element, new: Element | None) -> Mix:
    missing = collision(state).missing.plus(old, -1)
    return missing.plus(new, 1) if new else missing


def lacking(state: State) -> list[tuple[Element]]:
    return each(collision(state).missing.named())


def cannot_change(state: State, old: Element, new: Element | None = None) -> Refusal | None:
    missing = collision(state).missing
    if not missing.of(old):
        return refuse("not-missing", element=old, missing=missing.text)
    if old is new:
        return refuse("same-element", element=old)
    cost, (drops, swaps) = _changed_cost(state, old, new), leeway(state)
    left = (drops, swaps - 1) if new else (drops - 1, swaps)
    finishes = state.box.sums.can_make(cost, state.seat.tiles, *left)
    return None if finishes else refuse("dead-end", missing=cost.text)


def change(
    state: State, log: Log, old: Element, new: Element | None = None, *, event: str
) -> State:
    now = collision(state)._replace(missing=_changed_cost(state, old, new))
    return _go_on(state, log, now, event, element=old, new=new or old)
