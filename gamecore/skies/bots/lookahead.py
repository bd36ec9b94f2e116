"""A second look at close placements, one die further on. It makes up for much of the network's
error: the best-rated move is often merely the most overrated.

Written in the kernel's subset of Python, so that the same code runs compiled and uncompiled.
"""

import math

from gamecore.skies.bots.kernel.layout import DICE, ROLL, THROW, Position, Tables, pack_move
from gamecore.skies.bots.kernel.moves import apply
from gamecore.skies.bots.kernel.primitives import copy
from gamecore.skies.bots.network import WIDTH, Mind
from gamecore.skies.bots.search import (
    CERTAIN,
    NO_MOVE,
    PLACED,
    REROLLED,
    WORST,
    Pad,
    best_placement,
    choose,
    choose_boost,
    choose_placement,
    score_moves,
    score_placements,
    take_best,
)

CLOSE = 0.5  # how far below the best, in log-odds, a placement of an even game gets a second look
DECIDED = 6.0  # the log-odds at which that margin has shrunk to nothing
TRUST = 0.8  # the weight of the second look against the first


def sigmoid(score: float) -> float:
    return 1 / (1 + math.exp(-score))


def last_roll(p: Position, face: int) -> int:
    return pack_move(THROW, 0, 1 << 2 * (6 * p.whites + face - 1))


def second_look(t: Tables, p: Position, mind: Mind, pad: Pad, first_look: float) -> float:
    """The score after the best next placement. A reroll of several dice has too many outcomes."""
    if p.phase == DICE:
        return choose_placement(t, p, mind, pad)[1]
    if p.phase != ROLL or p.greys + p.whites > 1:
        return first_look
    wins = losses = 0.0
    for face in range(1, 7):
        copy(p, pad[REROLLED])
        apply(t, pad[REROLLED], last_roll(p, face))
        score = choose_placement(t, pad[REROLLED], mind, pad)[1]
        wins += sigmoid(score)
        losses += sigmoid(-score)
    return math.log(wins / losses)


def choose_carefully(t: Tables, p: Position, mind: Mind, pad: Pad) -> tuple[int, float]:
    """The expert's move and its score."""
    if p.phase != DICE or p.greys + p.whites == 1:
        return choose(t, p, mind, pad)
    best, top = choose_boost(t, p, mind, pad)
    if best != NO_MOVE:
        return best, top
    return look_again(t, p, mind, pad, score_placements(t, p, mind, pad))


def choose_among(t: Tables, p: Position, mind: Mind, pad: Pad, n: int) -> tuple[int, float]:
    """The best of the first `n` of `mind.moves`, while dice are being placed."""
    score_moves(t, p, mind, pad, n)
    if p.greys + p.whites == 1:
        return best_placement(t, p, mind, pad, n)
    return look_again(t, p, mind, pad, n)


def look_again(t: Tables, p: Position, mind: Mind, pad: Pad, n: int) -> tuple[int, float]:
    """The best of the `n` scored moves, once the close ones have had a second look."""
    close = 0
    while close < min(n, WIDTH):
        mind.close_moves[close], mind.close_scores[close] = take_best(mind, n)
        doubt = 1 - abs(mind.close_scores[0]) / DECIDED
        if mind.close_scores[close] < mind.close_scores[0] - CLOSE * doubt:
            break
        close += 1
    if close <= 1:
        return mind.close_moves[0], mind.close_scores[0]
    best, top = NO_MOVE, WORST
    for i in range(close):
        copy(p, pad[PLACED])
        apply(t, pad[PLACED], mind.close_moves[i])
        score = mind.close_scores[i]
        second = second_look(t, pad[PLACED], mind, pad, score)
        score = second if abs(second) >= CERTAIN else score + TRUST * (second - score)
        if score > top:
            best, top = mind.close_moves[i], score
    return best, top
