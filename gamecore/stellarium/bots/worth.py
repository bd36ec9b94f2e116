"""Rules of thumb for what things are worth, in points."""

from __future__ import annotations

from gamecore.engine.cards import HIDDEN
from gamecore.stellarium.rules import planets
from gamecore.stellarium.rules.components import PERMANENT, Side
from gamecore.stellarium.rules.end import entity_points, score
from gamecore.stellarium.rules.entity_powers import KIN, KIN_POINTS, POINTS
from gamecore.stellarium.rules.state import OVER, Seat, State

_POWERS = {
    "burden": -0.5, "destroy": 0.5, "steady": 0.5, "vacate": 2.0, "set": 1.5,
    "flip": 1.5, "evolve": 2.0, "waive": 1.5, "regress": 1.5, "": 0.0,
}  # fmt: skip


def side_worth(state: State, side: Side) -> float:
    if side.power is KIN:
        entities = state.box.entities
        kin = sum(entities[b.id].affinity == side.element for b in state.seat.entities)
        return KIN_POINTS[min(3, max(0, kin - 1))]
    return side.amount if side.power is POINTS else _POWERS.get(side.power.name, 1.0)


def level_worth(state: State, seat: Seat) -> float:
    """Of one more level: most when a gate is shut, and nothing once both are open."""
    have = planets.levels(state, seat)
    if have < planets.GATES.get(len(seat.planets) + 1, 0):
        return 3.0
    return 1.0 if have < max(planets.GATES.values()) else 0.0


def planet_worth(state: State, planet: str) -> float:
    card = state.box.planets[planet]
    return (
        card.empty + (0.5 if state.seat.empty_planets else 1.0) * (card.inhabited - card.empty) + 1
    )


def life_worth(state: State, entity: str, level: float) -> float:
    card, homes = (
        state.box.entities[entity],
        map(state.box.planets.__getitem__, state.seat.empty_planets),
    )
    home = max(p.inhabited - p.empty + p.cost.of(card.affinity) for p in homes)
    side = card.sides[0]
    return home + side_worth(state, side) + level * (side.level + side.power.levels)


def evolution_worth(state: State, entity: str, level: float) -> float:
    old, new = state.box.entities[entity].sides
    lost = side_worth(state, old) if old.timing == PERMANENT else 0
    levels = new.level - old.level - old.power.levels
    return max(0.1, side_worth(state, new) - lost + level * levels)


def tile_worth(state: State, tile: str) -> float:
    """The best planet that it brings within reach. Small cores fit best."""
    box, tiles = state.box, (*state.seat.tiles, tile)
    offered = (box.planets[planet] for planet in state.planets if planet)
    best = max((p.inhabited for p in offered if box.sums.can_make(p.cost, tiles)), default=0)
    return best + 1 / (1 + sum(box.tiles[tile].core))


def _standing(state: State, player: int) -> float:
    seat, box = state.seats[player], state.box
    points = sum(score(state, player)) + seat.tokens.count(HIDDEN)
    if state.phase == OVER:
        return points
    room = sum(box.planets[p].inhabited - box.planets[p].empty for p in seat.empty_planets)
    lasting = [b for b in seat.entities if state.side(b).timing == PERMANENT]
    return (
        points
        + 0.5 * room
        + 1.0 * len(seat.planets)
        + 0.8 * min(4, planets.levels(state, seat))
        + 0.5 * sum(not entity_points(state, seat, being) for being in lasting)
        + 0.5 * min(8, len(seat.tiles))
        + 0.4 * sum(not power.points for power in state.held(seat))
        + 0.25 * min(10, sum(seat.loose) + sum(seat.board))
    )


def evaluate(state: State, player: int) -> float:
    """The player's lead in points: exact once the game is over, and a rough guess before."""
    return _standing(state, player) - _standing(state, 1 - player)
