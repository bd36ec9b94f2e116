"""Games of `greedy` and `apprentice`, kept as positions with TD(λ) targets.

A person's game reaches positions that the bot's never do, both worse and better. So the games are
disturbed, by slips and by gifts. No target counts what happened across a disturbance.
"""

from dataclasses import dataclass

import numpy as np

from gamecore.skies.bots.fast.luck import draw, seeded_roll
from gamecore.skies.bots.fast.native import Records, entry_point, exact
from gamecore.skies.bots.inputs import level_stage
from gamecore.skies.bots.kernel.layout import (
    COLUMNS,
    DICE,
    OVER,
    ROLL,
    SPACES,
    WON,
    Position,
    Tables,
)
from gamecore.skies.bots.kernel.moves import legal_moves
from gamecore.skies.bots.kernel.primitives import copy
from gamecore.skies.bots.network import Mind
from tools.training import descent, twins
from tools.training.descent import remember, set_targets
from tools.training.notes import Notes

SLIPS = (0.0, 0.0, 0.03, 0.06, 0.12, 0.25)  # each game has one: the share of placements that slip
OTHER_SLIPS = 0.3  # of that share, for rooms, robots and drop points
GIFTS = (0.0, 0.0, 0.15, 0.4)  # each game has one: the share of lost rounds that begin with a gift
SETTLED = 0.006  # a game may stop once its chance is this near to 0 or 1
CUT_SHORT = 0.8  # the share of games that do
# Places in a seed's luck that no roll uses: rounds count from 1.
SETUP, SLIP, GIFT = 0, -1, -2
FINE = 1 << 20


@dataclass
class Watch:
    """The settings of a batch of games, and the count that runs on between batches."""

    trace: float = 1.0  # λ
    seen: int = 0


@exact
def give_gift(t: Tables, p: Position, seed: np.uint64) -> None:
    """What a better player might have had by now."""
    at = 4 * p.round
    p.research = min(t.track_length - 1, p.research + draw(seed, GIFT, at, 5))
    p.excavator = min(SPACES - 1, p.excavator + draw(seed, GIFT, at + 1, 6))
    p.energy = min(t.max_energy, p.energy + draw(seed, GIFT, at + 2, 3))
    p.damage = max(0, p.damage - draw(seed, GIFT, at + 3, 3))


@exact
def watch_game(
    t: Tables,
    pad: Records,
    notes: Notes,
    mind: Mind,
    watch: Watch,
    memory: Records,
    level: int,
    seed: np.uint64,
) -> None:
    """Play `pad[0]` out, and remember each position in which a roll is due."""
    p, first, turn = pad[0], watch.seen, 0
    slips = FINE * SLIPS[draw(seed, SETUP, 1, len(SLIPS))]
    gifts = FINE * GIFTS[draw(seed, SETUP, 2, len(GIFTS))]
    may_stop = draw(seed, SETUP, 3, FINE) < FINE * CUT_SHORT
    estimate = 0.0
    while p.phase != OVER:
        turn += 1
        lot, disturbed, stops = draw(seed, SLIP, turn, FINE), False, False
        if p.phase == ROLL:
            sample = memory[watch.seen % len(memory)]
            remember(t, p, level_stage(p, level), mind, sample)
            watch.seen, estimate = watch.seen + 1, sample.estimate
            if p.greys + p.whites == COLUMNS and lot < gifts * (1 - estimate):
                give_gift(t, p, seed)
                disturbed = True
            elif may_stop and not SETTLED < estimate < 1 - SETTLED:
                stops = not gifts or estimate > 0.5
            move = seeded_roll(t, p, seed)
        else:
            disturbed = lot < slips * (1 if p.phase == DICE else OTHER_SLIPS)
            # Half of the placements that slip are the other bot's, and the rest are at random.
            borrowed = disturbed and p.phase == DICE and lot % 2 == 1
            if disturbed and not borrowed:
                move = notes.moves[draw(seed, SLIP, -turn, legal_moves(t, p, notes.moves))]
            else:
                move = twins.next_move(t, p, pad[1], notes, 1 - level if borrowed else level)
        if (disturbed or stops) and watch.seen > first:
            watch.seen -= 1  # the last position has no target, and is that of those before it
            set_targets(memory, first, watch.seen, estimate, watch.trace)
            first = watch.seen
        if stops:
            return
        twins.play(t, p, notes, move)
    set_targets(memory, first, watch.seen, 1.0 if p.outcome == WON else 0.0, watch.trace)


@exact
def watch_games(setups: Records, pad: Records, learner: Records, seeds: Records) -> None:
    """Play a game for each seed, under a setup and by a bot that the seed picks."""
    (tables, starts, notes), (minds, watches, memory) = setups, learner
    for seed in seeds:
        setup, level = draw(seed, SETUP, 0, len(tables)), draw(seed, SETUP, 4, 2)
        copy(starts[setup], pad[0])
        watch_game(tables[setup], pad, notes[setup], minds[0], watches[0], memory, level, seed)


play_batch = entry_point(watch_games, descent, twins, *twins.SOURCES)
