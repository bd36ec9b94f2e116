"""Fin du jeu: when the game stops, and the score."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.engine.cards import HIDDEN
from gamecore.engine.rules import Log
from gamecore.stellarium.rules.state import OVER, PLAYERS, Being, Seat, State, tell

LAST_PLANET = 6
LAST_TURN = 120


def has_last_planet(seat: Seat) -> bool:
    return len(seat.planets) >= LAST_PLANET


def reason(state: State) -> str | None:
    """Why the game stops once this turn is finished, if it does."""
    if state.player == 1 and any(map(has_last_planet, state.seats)):
        return "sixth-planet"
    if state.passes >= 2:
        return "two-passes"
    return "last-turn" if state.turn >= LAST_TURN else None


def game_over(state: State, log: Log, why: str) -> State:
    state = tell(state._replace(phase=OVER), log, why)
    for player, who in enumerate(PLAYERS):
        points = score(state, player)
        log("score", state, who=who, player=player, total=sum(points), **points._asdict())
    return state


class Score(NamedTuple):
    planets: int
    tokens: int
    """In a view, only those that the viewer can see."""
    entities: int
    tiles: int


def score(state: State, player: int) -> Score:
    seat = state.seats[player]
    return Score(
        sum(planet_points(state, seat, planet) for planet in seat.planets),
        sum(int(token) for token in seat.tokens if token != HIDDEN),
        sum(entity_points(state, seat, being) for being in seat.entities),
        sum(power.points for power in state.held(seat)),
    )


def planet_points(state: State, seat: Seat, planet: str) -> int:
    card = state.box.planets[planet]
    return card.inhabited if planet in [being.planet for being in seat.entities] else card.empty


def entity_points(state: State, seat: Seat, being: Being) -> int:
    side, entities = state.side(being), state.box.entities
    if side.power.scores is None:
        return 0
    return side.power.scores(side, [entities[b.id].affinity for b in seat.entities if b != being])
