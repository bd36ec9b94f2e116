"""Self-play: TD(λ) targets with the dice's luck taken out, kept in a buffer of recent positions."""

from dataclasses import dataclass

import numpy as np

from gamecore.skies.bots.fast.luck import draw, seeded_roll
from gamecore.skies.bots.fast.native import Records, entry_point, jitable
from gamecore.skies.bots.inputs import STAGES, stage
from gamecore.skies.bots.kernel.layout import (
    BOOST,
    DICE,
    OVER,
    PLACE,
    ROLL,
    ROOMS,
    SPACES,
    WON,
    Position,
    Tables,
    unpack_move,
)
from gamecore.skies.bots.kernel.moves import apply, list_placements, open_spaces, roll_move
from gamecore.skies.bots.kernel.primitives import copy
from gamecore.skies.bots.lookahead import choose_carefully, sigmoid
from gamecore.skies.bots.network import Mind
from gamecore.skies.bots.search import NO_MOVE, REROLLED, Pad, choose, choose_boost, judge
from tools.training import descent, novice
from tools.training.descent import NO_ESTIMATE, remember, set_targets
from tools.training.novice import chance_draw, hand_over

SETTLED = 5.5  # the log-odds past which a game may be cut short
ROUND_WEIGHT = 2  # of a round's start, on which every search ends
# Places in a seed's luck that no roll uses: rounds count from 1.
SETUP, WANDER, OTHER_ROLLS = 0, -1, -2


@dataclass
class Lesson:
    """The settings of a batch of games, and the counts that run on between batches."""

    trace: float = 0.0  # λ
    wandering: float = 0.0  # the share of dice placed at random, so that bad positions are met too
    head_starts: float = 0.0  # the share of games begun further along the tracks
    novices: float = 0.0  # the share taken over from a weak player
    cut_short: float = 0.0  # the share that stop once their result is settled
    careful: bool = False  # play with the second look, as the expert does
    seen: int = 0
    games: int = 0  # those played from the start
    wins: float = 0.0


@jitable
def keep(t: Tables, p: Position, mind: Mind, lesson: Lesson, memory: Records) -> Records:
    sample = memory[lesson.seen % len(memory)]
    lesson.seen += 1
    remember(t, p, stage(p), mind, sample)
    if stage(p) == STAGES - 1:
        sample.weight = ROUND_WEIGHT
    return sample


@jitable
def turned_roll(t: Tables, p: Position, faces: int, turn: int) -> int:
    """Over six turns, each die shows each face once. `faces` is any number below 6**5."""
    number = 0
    for place in (1, 6, 36, 216, 1296):
        number += (faces // place + turn) % 6 * place
    return roll_move(t, p, number)


@jitable
def worth_of_roll(t: Tables, p: Position, mind: Mind, pad: Pad, roll: int) -> float:
    rolled = pad[REROLLED]
    copy(p, rolled)
    apply(t, rolled, roll)
    boost = choose_boost(t, rolled, mind, pad)[0]
    if boost != NO_MOVE:
        apply(t, rolled, boost)
    return sigmoid(judge(t, rolled, mind))


@jitable
def luck_of_roll(t: Tables, p: Position, mind: Mind, pad: Pad, seed: np.uint64) -> float:
    """How much more the seed's roll is worth than six in which each die shows each face once.

    On average that is 0 whatever the network, so taking it out of a result only removes noise.
    """
    luck = worth_of_roll(t, p, mind, pad, seeded_roll(t, p, seed))
    faces = draw(seed, OTHER_ROLLS, p.round * STAGES + stage(p), 6**5)
    for turn in range(6):
        luck -= worth_of_roll(t, p, mind, pad, turned_roll(t, p, faces, turn)) / 6
    return luck


@jitable
def play(
    t: Tables, p: Position, mind: Mind, pad: Pad, lesson: Lesson, memory: Records, seed: np.uint64
) -> float:
    """Play a game, and remember each position that the network is asked about.

    Gives the result, which is an estimate if the game was cut short.
    """
    may_stop = chance_draw(seed, SETUP, 6) < lesson.cut_short
    sample = keep(t, p, mind, lesson, memory)
    while p.phase != OVER:
        just_rolled = p.phase == ROLL
        if just_rolled:
            sample.luck = luck_of_roll(t, p, mind, pad, seed)
            apply(t, p, seeded_roll(t, p, seed))
        move, score = (
            choose_carefully(t, p, mind, pad) if lesson.careful else choose(t, p, mind, pad)
        )
        verb = unpack_move(move)[0]
        # A hand that was boosted says nothing of its worth as rolled.
        if just_rolled and verb != BOOST:
            keep(t, p, mind, lesson, memory).estimate = NO_ESTIMATE
        wandered = verb == PLACE and chance_draw(seed, WANDER, lesson.seen) < lesson.wandering
        if wandered:
            n = list_placements(p, mind.moves, 0, open_spaces(t, p))
            move = mind.moves[draw(seed, WANDER, -lesson.seen, n)]
        apply(t, p, move)
        if verb == PLACE:
            if p.phase != OVER:
                sample = keep(t, p, mind, lesson, memory)
                sample.wandered = wandered
                if wandered or p.phase == ROOMS:  # else the best of many second looks runs high
                    sample.estimate = sigmoid(score)
        elif p.phase == DICE:
            keep(t, p, mind, lesson, memory).estimate = NO_ESTIMATE
        elif p.phase == ROLL:
            sample = keep(t, p, mind, lesson, memory)
            settled = max(sample.estimate, 1 - sample.estimate) > sigmoid(SETTLED)
            if may_stop and settled:
                lesson.seen -= 1  # it would be its own target
                return float(sample.estimate)
    return 1.0 if p.outcome == WON else 0.0


@jitable
def give_head_start(t: Tables, p: Position, seed: np.uint64) -> None:
    """Random play never wins from the start, so the first wins to learn from begin near the top."""
    p.research = draw(seed, SETUP, 2, t.track_length)
    p.excavator += draw(seed, SETUP, 3, SPACES - p.excavator)
    p.energy = draw(seed, SETUP, 4, t.max_energy + 1)


@jitable
def self_play(
    tables: Records,
    starts: Records,
    minds: Records,
    pad: Records,
    lessons: Records,
    memory: Records,
    seeds: Records,
) -> None:
    """Play a game for each seed, under a setup that the seed picks."""
    mind, lesson, p = minds[0], lessons[0], pad[len(pad) - 1]
    for seed in seeds:
        setup = draw(seed, SETUP, 0, len(tables))
        t, first = tables[setup], lesson.seen
        copy(starts[setup], p)
        head_start = chance_draw(seed, SETUP, 1) < lesson.head_starts
        if head_start:
            give_head_start(t, p, seed)
        taken_over = chance_draw(seed, SETUP, 5) < lesson.novices
        if taken_over:
            # Other dice than the expert's: the choice of position must not know what comes next.
            hand_over(t, p, pad[len(pad) - 2], mind, pad, ~seed)
        result = play(t, p, mind, pad, lesson, memory, seed)
        set_targets(memory, first, lesson.seen, result, lesson.trace)
        if not head_start and not taken_over:
            lesson.games += 1
            lesson.wins += result


play_lesson = entry_point(self_play, descent, novice)
