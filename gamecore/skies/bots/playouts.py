"""A closer figure for one move: the expert plays on to the end of the next round, on many rolls."""

import random
from statistics import fmean

from gamecore.skies.bots.kernel.layout import OVER, ROLL, WON, Position, Tables
from gamecore.skies.bots.kernel.moves import apply
from gamecore.skies.bots.kernel.primitives import copy
from gamecore.skies.bots.lookahead import choose_carefully, sigmoid, turned_roll
from gamecore.skies.bots.network import Mind
from gamecore.skies.bots.search import REROLLED, Pad, judge
from gamecore.work import Work

PLAYOUTS = 24
PATIENCE = 13_000  # positions, past which no playout starts: someone is waiting
SEARCH_WEIGHT = 12  # the playouts that the search's own figure is worth


def closer_chance(
    t: Tables, root: Position, mind: Mind, pad: Pad, move: int, chance: float
) -> Work[float]:
    """The dice are always the same, and have nothing to do with the game's."""
    dice = random.Random(0)
    results: list[float] = []
    while len(results) < PLAYOUTS and mind.looks < PATIENCE:
        p, luck = Position(), 0.0
        copy(root, p)
        apply(t, p, move)
        while p.phase != OVER and p.round <= root.round + 1:
            if p.phase == ROLL:
                luck += _roll(t, p, mind, pad, dice)
            else:
                apply(t, p, choose_carefully(t, p, mind, pad)[0])
                yield None
        end = float(p.outcome == WON) if p.phase == OVER else sigmoid(judge(t, p, mind))
        results.append(end - luck)
    trust = len(results) / (len(results) + SEARCH_WEIGHT)
    return chance + trust * (min(1.0, max(0.0, fmean(results))) - chance)


def _roll(t: Tables, p: Position, mind: Mind, pad: Pad, dice: random.Random) -> float:
    """Roll, and give how much more that was worth than other rolls. On average it is 0."""
    sets = [dice.randrange(6**5) for _ in range(2 if p.greys + p.whites > 2 else 1)]
    rolls, worths = [turned_roll(t, p, faces, turn) for faces in sets for turn in range(6)], []
    for roll in rolls:
        copy(p, pad[REROLLED])
        apply(t, pad[REROLLED], roll)
        worths.append(sigmoid(judge(t, pad[REROLLED], mind)))
    apply(t, p, rolls[0])
    return worths[0] - fmean(worths)
