"""`greedy`: it takes what is worth most right now, and never looks at the next turn.

`policy` and `evaluate` work on states, and are cheap enough for a search bot's playouts.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache

from gamecore.bots.bot import View
from gamecore.engine.moves import Move
from gamecore.stellarium.bots.dice import adjust, prepare, respond
from gamecore.stellarium.bots.worth import (
    evaluate,
    evolution_worth,
    level_worth,
    life_worth,
    planet_worth,
    side_worth,
    tile_worth,
)
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.odds.chances import as_it_stands, plain_helps
from gamecore.stellarium.rules import dice, planets
from gamecore.stellarium.rules.elements import WATER, Element
from gamecore.stellarium.rules.end import entity_points
from gamecore.stellarium.rules.state import ACTION, ADJUST, LOOSE, PREPARE, RESPOND, State
from gamecore.stellarium.rules.supply import Stream

__all__ = ["evaluate", "greedy", "policy"]

_GOOD_ENOUGH = 2.5
"""An action worth less is worth recycling or cycling for."""
_PATIENCE = 6
"""The tiles that it will draw in one turn in search of something better."""


@lru_cache(maxsize=4096)
def read(move: Move) -> tuple[str, list[str]]:
    """A move's verb, and its other words as they are written."""
    name, words = STELLARIUM.read(move)
    return name, list(map(str, words))


def greedy(view: View, moves: Sequence[Move]) -> Move:
    return policy(view.state, moves)


def policy(state: State, moves: Sequence[Move]) -> Move:
    """Greedy's choice. It reads no secret but the player's own, so a view will do."""
    if len(moves) == 1:
        return moves[0]
    if choose := _PHASES.get(state.step):
        wish = choose(state, moves)
        return wish if wish in moves else moves[0]  # a learner's bot may have taken it away
    return max(moves, key=lambda move: _choice_worth(state, move))


def _act(state: State, moves: Sequence[Move]) -> Move:
    held, level = plain_helps(state), level_worth(state, state.seat)
    best, most = None, -1.0
    recycles, cycles = [], []
    for move in moves:
        name, words = read(move)
        if name == "create":
            worth = planet_worth(state, words[0])
        elif name in ("life", "evolve"):
            prize = (life_worth if name == "life" else evolution_worth)(state, words[0], level)
            if prize <= most:
                continue
            worth = prize * float(as_it_stands(state, dice.test_for(state, words[0]), held))
        elif name == "pass":
            worth = -0.5
        elif name.startswith("use") and (name != "use draw" or state.bag):
            return move
        else:
            if name == "recycle":
                recycles.append(move)
            elif name == "cycle" and words[1] == LOOSE:
                cycles.append(move)
            continue
        if worth > most:
            best, most = move, worth
    if most < _GOOD_ENOUGH:
        patient = most <= 0 or state.luck[Stream.DRAWS] < _PATIENCE
        if recycles and state.bag and patient and not planets.gate(state, state.seat):
            return max(recycles, key=lambda move: _recycling_worth(state, read(move)[1][0]))
        if cycles and state.seat.empty_planets and not state.luck[Stream.REVEALS]:
            others = [move for move in cycles if not best or read(move)[1][:1] != read(best)[1]]
            best = others[0] if others else best
    return best or moves[0]


def _recycling_worth(state: State, tile: str) -> float:
    card = state.box.tiles[tile]
    draws = {"keep1": 1.3, "keep2": 2.5, "draw1": 1.0, "draw2": 2.0}
    gain = sum(draws.get(icon, 0.3) for icon in card.remnant)
    return gain - 0.3 * sum(card.core) - (1.5 if card.power.points else 0)


def _choice_worth(state: State, move: Move) -> float:
    """Among the moves of a collision or of a task. Declining is worth 0."""
    (name, words), box, seat = read(move), state.box, state.seat
    card = words[0] if words else ""
    if name == "add":
        return sum(box.tiles[card].core) + (card not in seat.hand)
    if name in ("keep", "steal"):
        return tile_worth(state, card)
    if name == "take":
        return (card == WATER) - seat.loose.of(Element(card)) - seat.board.of(Element(card))
    if name == "inhabit" and state.test:
        planet = box.planets[card]
        matching = planet.cost.of(box.entities[state.test.entity].affinity)
        return planet.inhabited - planet.empty + matching
    if name == "evolve":
        return evolution_worth(state, card, 1)
    if name == "regress" and (being := state.rival.being(card)):
        return 1 + entity_points(state, state.rival, being)
    if name == "replace":
        return side_worth(state, box.entities[card].sides[0])
    if name == "return":
        return 0.5 - int(card)
    if name == "vacate":
        planet = box.planets[card]
        return 3.5 - (planet.inhabited - planet.empty) - len(seat.empty_planets)
    return {"waive": 9, "swap": -1, "use discount": 0.5}.get(name, 0)


_PHASES: dict[str, Callable[[State, Sequence[Move]], Move]] = {
    ACTION: _act,
    PREPARE: prepare,
    ADJUST: adjust,
    RESPOND: respond,
}
