"""Creating a planet: name it, then collide meteorites until their cores are exactly its cost."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.stellarium.rules.gap import ELEMENTS
from gamecore.stellarium.rules.mix import NOTHING, Mix, total
from gamecore.stellarium.rules.powers import STOCK
from gamecore.stellarium.rules.state import ACTION, COLLIDE, FINISH, Collision, Seat, State
from gamecore.stellarium.rules.supply import bare_stores
from gamecore.stellarium.rules.verbs import (
    Verb,
    Words,
    among,
    each,
    no_entity_power,
    spend_entity_power,
    spend_tile,
)

GATES = {4: 2, 6: 4}
"""The levels that the fourth and the sixth planet require."""


def levels(state: State, seat: Seat) -> int:
    sides = [state.side(being) for being in seat.entities]
    return max(0, sum(side.level - (side.power == "burden") for side in sides))


def gate(state: State) -> Refusal | None:
    number = len(state.seat.planets) + 1
    if number in GATES and (have := levels(state, state.seat)) < GATES[number]:
        return refuse("level-gate", number=number, levels=GATES[number], have=have)
    return None


def helps(state: State) -> tuple[int, int]:
    """How many icons of a cost the player's powers can still drop, and how many swap."""
    waives = len(state.unused("waive")) + len(state.held(state.seat, "discount"))
    return waives, len(state.unused("swap"))


def within_reach(state: State) -> list[str]:
    """The planets on offer that the player's meteorites can make, gates aside."""
    box, tiles, (waives, swaps) = state.box, state.seat.tiles, helps(state)
    offered = filter(None, state.planets)
    return [p for p in offered if box.sums.can_make(box.planets[p].cost, tiles, waives, swaps)]


def _cannot_create(state: State, planet: str) -> Refusal | None:
    if refusal := among(state, planet, state.planets, "planet-on-offer") or gate(state):
        return refusal
    card, tiles = state.box.planets[planet], state.seat.tiles
    if state.box.sums.can_make(card.cost, tiles, *helps(state)):
        return None
    short = card.cost.beyond(total(state.box.tiles[tile].core for tile in tiles))
    rule = "collision-exact" if short == NOTHING else "collision-short"
    return refuse(rule, planet=card.name, cost=card.cost.text, short=short.text)


def create(state: State, log: Log, planet: str) -> State:
    card = state.box.planets[planet]
    state = state._replace(phase=COLLIDE, collision=Collision(planet, card.cost), passes=0)
    log("aim", state, who=state.who, planet=card.name, cost=card.cost.text)
    return state


def _collision(state: State) -> Collision:
    assert state.collision is not None
    return state.collision


def _dead_end(
    state: State, missing: Mix, tile: str = "", waived: int = 0, swapped: int = 0
) -> Refusal | None:
    """A collision may go only where it can be finished."""
    tiles = cards.remove(state.seat.tiles, tile) if tile else state.seat.tiles
    waives, swaps = helps(state)
    if state.box.sums.can_make(missing, tiles, waives - waived, swaps - swapped):
        return None
    return refuse("dead-end", missing=missing.text)


def _cannot_add(state: State, tile: str) -> Refusal | None:
    if refusal := among(state, tile, state.seat.tiles, "own-tile"):
        return refusal
    core, missing = state.box.tiles[tile].core, _collision(state).missing
    left = missing.minus(core)
    if min(left) < 0:
        return refuse("collision", excess=core.beyond(missing).text, missing=missing.text)
    return _dead_end(state, left, tile)


def add(state: State, log: Log, tile: str) -> State:
    planet, missing, tiles = _collision(state)
    missing = missing.minus(state.box.tiles[tile].core)
    collision = Collision(planet, missing, (*tiles, tile))
    state = state.changed(state.seat.without_tile(tile), collision=collision)
    log("add", state, tile=state.name(tile), missing=missing.text)
    return _form(state, log)


def _form(state: State, log: Log) -> State:
    planet, missing, tiles = _collision(state)
    if missing != NOTHING:
        return state
    card = state.box.planets[planet]
    state = state.changed(
        state.seat._replace(planets=(*state.seat.planets, planet)),
        planets=cards.replaced(state.planets, card.pile - 1, ""),
        discards=cards.add(state.discards, *tiles),
        collision=None,
        phase=FINISH,
        todo=(("planet", str(card.pile)), *[STOCK] * len(bare_stores(state))),
    )
    count = len(state.seat.planets)
    log("create", state, who=state.who, planet=card.name, points=card.empty, count=count)
    return state


def _changed_cost(state: State, old: str, new: str = "") -> Mix:
    missing = _collision(state).missing.plus(old, -1)
    return missing.plus(new, 1) if new else missing


def _cannot_change(state: State, old: str, new: str = "") -> Refusal | None:
    missing = _collision(state).missing
    if not missing.of(old):
        return refuse("not-missing", element=old, missing=missing.text)
    if old == new:
        return refuse("same-element", element=old)
    return _dead_end(state, _changed_cost(state, old, new), waived=not new, swapped=bool(new))


def _change(state: State, log: Log, event: str, old: str, new: str = "") -> State:
    missing = _changed_cost(state, old, new)
    state = state._replace(collision=_collision(state)._replace(missing=missing))
    log(event, state, who=state.who, element=old, new=new or old, missing=missing.text)
    return _form(state, log)


def discount(state: State, log: Log, element: str) -> State:
    return _change(spend_tile(state, "discount"), log, "discount", element)


def waive(state: State, log: Log, element: str) -> State:
    return _change(spend_entity_power(state, "waive"), log, "waive", element)


def swap(state: State, log: Log, old: str, new: str) -> State:
    return _change(spend_entity_power(state, "swap"), log, "swap", old, new)


def _missing(state: State) -> list[Words]:
    return each(_collision(state).missing.named())


def _swaps(state: State) -> list[Words]:
    missing = _collision(state).missing.named() if state.unused("swap") else {}
    return [(old, new) for old in missing for new in ELEMENTS]


VERBS = [
    Verb(
        "create PLANET",
        "create cinder",
        (ACTION,),
        create,
        lambda state: each(within_reach(state)),
        _cannot_create,
    ),
    Verb("add TILE", "add t01", (COLLIDE,), add, lambda state: each(state.seat.tiles), _cannot_add),
    Verb(
        "waive ELEMENT",
        "waive fire",
        (COLLIDE,),
        waive,
        lambda state: _missing(state) if state.unused("waive") else (),
        lambda state, element: no_entity_power(state, "waive") or _cannot_change(state, element),
    ),
    Verb(
        "swap ELEMENT ELEMENT",
        "swap fire gas",
        (COLLIDE,),
        swap,
        _swaps,
        lambda state, old, new: no_entity_power(state, "swap") or _cannot_change(state, old, new),
    ),
    Verb(
        "use discount ELEMENT", "use discount fire", (COLLIDE,), discount, _missing, _cannot_change
    ),
]
