"""The score."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.engine.cards import HIDDEN
from gamecore.stellarium.rules.powers import KIN_POINTS, TILE_POINTS
from gamecore.stellarium.rules.state import Being, Seat, State


class Score(NamedTuple):
    planets: int
    tokens: int
    """In a view, only those that the viewer can see."""
    entities: int
    tiles: int


def planet_points(state: State, seat: Seat, planet: str) -> int:
    card = state.box.planets[planet]
    return card.inhabited if any(b.planet == planet for b in seat.entities) else card.empty


def entity_points(state: State, seat: Seat, being: Being) -> int:
    side, entities = state.side(being), state.box.entities
    if side.power == "kin":
        kin = sum(b != being and entities[b.id].affinity == side.element for b in seat.entities)
        return KIN_POINTS[min(kin, 3)]
    return side.amount if side.power == "points" else 0


def score(state: State, player: int) -> Score:
    seat = state.seats[player]
    return Score(
        sum(planet_points(state, seat, planet) for planet in seat.planets),
        sum(int(token) for token in seat.tokens if token != HIDDEN),
        sum(entity_points(state, seat, being) for being in seat.entities),
        TILE_POINTS * len(state.held(seat, "points")),
    )
