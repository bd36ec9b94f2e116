"""Recycler une tuile météorite: a new tile and a remnant for you, a power for your opponent."""

from __future__ import annotations

from gamecore.engine import cards
from gamecore.engine.rules import Log
from gamecore.engine.verbs import Verb, each
from gamecore.stellarium.rules.elements import ELEMENTS
from gamecore.stellarium.rules.state import State, Task, tell, unless_in
from gamecore.stellarium.rules.supply import AnyFragment, Draw, Gain, Stock


def recycle(state: State, log: Log, tile: str) -> State:
    card = state.box.tiles[tile]
    tasks = [Draw(), *(task for icon in card.remnant for task in REMNANTS[icon])]
    if tile not in state.seat.hand:
        tasks.append(Stock())
    rival = state.rival._replace(powers=cards.add(state.rival.powers, tile))
    state = state.with_seats(state.seat.without_tile(tile), rival)
    remnant = [f"remnant-{icon}" for icon in card.remnant or ["none"]]
    tell(state, log, "recycle", tile=card.name, remnant=remnant)
    return tell(state, log, "hand-over", power=f"tile-{card.power.name}").then(*tasks)


RECYCLE = Verb(
    "recycle TILE",
    recycle,
    example="recycle t01",
    options=lambda state: each(state.seat.tiles),
    refusal=lambda state, tile: unless_in(state.seat.tiles, state, tile, "own-tile"),
)


# The remnants


class Look(Draw, name="look"):
    """A tile is drawn to choose from."""

    def lay(self, state: State, tile: str) -> State:
        return state._replace(drawn=cards.add(state.drawn, tile))


def keep(state: State, log: Log, tile: str) -> State:
    state = state.with_seats(state.seat.with_tile(tile))
    state = state.task_done()._replace(drawn=cards.remove(state.drawn, tile))
    return tell(state, log, "keep", tile=state.name(tile), at=tile)


class Keep(Task, name="keep"):
    verb = Verb(
        "keep TILE",
        keep,
        example="keep t20",
        options=lambda state: each(state.drawn),
        refusal=lambda state, tile: unless_in(state.drawn, state, tile, "keep"),
    )


class Drop(Task, name="drop"):
    """The tiles that were not kept are discarded."""

    def without_move(self, state: State, log: Log) -> State:
        names = [state.name(tile) for tile in state.drawn]
        state = state.discarding(*state.drawn)._replace(drawn=())
        return tell(state, log, "drop", tiles=names) if names else state


REMNANTS: dict[str, list[Task]] = {
    "keep1": [Look(), Look(), Keep(), Drop()],
    "keep2": [Look(), Look(), Look(), Look(), Keep(), Keep(), Drop()],
    **{element.value: [Gain(element)] for element in ELEMENTS},
    "any": [AnyFragment()],
    "draw1": [Draw()],
    "draw2": [Draw(), Draw()],
}
