"""Weak players, whose games give the expert positions that its own play never reaches."""

import numpy as np

from gamecore.skies.bots.fast.luck import draw, seeded_roll
from gamecore.skies.bots.fast.native import jitable
from gamecore.skies.bots.inputs import preview
from gamecore.skies.bots.kernel.base import digger, targets
from gamecore.skies.bots.kernel.layout import (
    COLUMNS,
    DICE,
    MAX_BLAST,
    OVER,
    ROLL,
    Position,
    Tables,
    face,
)
from gamecore.skies.bots.kernel.moves import apply, list_placements, open_spaces
from gamecore.skies.bots.kernel.primitives import copy, count, lowest
from gamecore.skies.bots.lookahead import sigmoid
from gamecore.skies.bots.network import Mind
from gamecore.skies.bots.search import CHILD, Pad, choose, judge, sensible_spaces

# Places in a seed's luck that no roll uses: rounds count from 1.
TASTE, SLIP, HANDOVER = -3, -4, -5
# What a novice sees in a position, in points. Each one scales each of them by 0.2 to 1.8.
WORTHS = (-7.0, -7.0, -0.15, 1.0, 0.8, -2.0, 1.2, 1.0, 0.4, 0.25)
SLIPS = (0.0, 0.0, 0.0, 0.05, 0.15, 0.3, 0.5, 1.0)  # the share of dice placed at random
FLAIRS = (0.0, 0.0, 0.0, 0.3, 0.7, 1.0)  # the share of the others placed as the network would
CURIOSITY = 0.004  # the weight of a position that the network is sure of; an even one has 0.25


@jitable
def chance_draw(seed: np.uint64, major: int, minor: int) -> float:
    return draw(seed, major, minor, 1 << 30) / (1 << 30)


@jitable
def appeal(t: Tables, p: Position, tastes: list[float]) -> float:
    energy, research, fighters, robot = preview(t, p)
    depth = exposed = paid = in_wide_rooms = 0
    for column in range(COLUMNS):
        exposed += count(targets(t, p, column, MAX_BLAST))
        ships = p.ships[column] & ~targets(t, p, column, fighters)
        while ships:
            depth += lowest(ships) + 2
            ships &= ships - 1
        worker = p.workers & t.column_spaces[column] & ~digger(p)
        if worker and count(t.room[lowest(worker)]) > 1:
            in_wide_rooms += face(p.worker_die[column])
    for space in range(p.research, research):
        paid += t.track[space]
    dug = lowest(digger(p)) - p.excavator if digger(p) else 0
    spare, debt = min(energy, t.max_energy), max(0, -energy)
    seen = p.damage, p.mothership, depth, exposed, spare, debt, paid, dug, robot, in_wide_rooms
    points = 0.0
    for i in range(len(WORTHS)):
        points += WORTHS[i] * tastes[i] * seen[i]
    return points


@jitable
def place_by_taste(t: Tables, p: Position, mind: Mind, pad: Pad, seed: np.uint64) -> int:
    tastes, child = mind.scores, pad[CHILD]
    for i in range(len(WORTHS)):
        tastes[i] = 0.2 + 1.6 * chance_draw(seed, TASTE, i)
    best, top = 0, -1e9
    for i in range(list_placements(p, mind.moves, 0, sensible_spaces(t, p))):
        copy(p, child)
        apply(t, child, mind.moves[i])
        points = -1e6 if child.phase == OVER else appeal(t, child, tastes)
        if points > top:
            best, top = mind.moves[i], points
    return best


@jitable
def novice_move(t: Tables, p: Position, mind: Mind, pad: Pad, seed: np.uint64, turn: int) -> int:
    """The seed sets the novice's character. Only its dice are weak: rooms are the expert's."""
    if p.phase == ROLL:
        return seeded_roll(t, p, seed)
    if p.phase == DICE:
        if chance_draw(seed, SLIP, 3 * turn) < SLIPS[draw(seed, TASTE, -1, len(SLIPS))]:
            n = list_placements(p, mind.moves, 0, open_spaces(t, p))
            return mind.moves[draw(seed, SLIP, 3 * turn + 1, n)]
        if chance_draw(seed, SLIP, 3 * turn + 2) >= FLAIRS[draw(seed, TASTE, -2, len(FLAIRS))]:
            return place_by_taste(t, p, mind, pad, seed)
    return choose(t, p, mind, pad)[0]


@jitable
def hand_over(
    t: Tables, p: Position, game: Position, mind: Mind, pad: Pad, seed: np.uint64
) -> None:
    """Let a novice play on from `p`, and put one of its positions there: likely one in doubt."""
    copy(p, game)
    turn, weights = 0, 0.0
    while game.phase != OVER:
        placing = game.phase == DICE
        apply(t, game, novice_move(t, game, mind, pad, seed, turn))
        turn += 1
        if game.phase == ROLL or (placing and game.phase != OVER):
            chance = sigmoid(judge(t, game, mind))
            weight = chance * (1 - chance) + CURIOSITY * (0.2 + chance)
            weights += weight
            if chance_draw(seed, HANDOVER, turn) * weights < weight:
                copy(game, p)
