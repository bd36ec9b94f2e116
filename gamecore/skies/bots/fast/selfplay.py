"""Self-play: TD(λ) targets with the dice's luck taken out, kept in a buffer of recent positions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gamecore.skies.bots.fast.descent import read_pace
from gamecore.skies.bots.fast.luck import draw, seeded_roll
from gamecore.skies.bots.fast.native import entry_point, jitable
from gamecore.skies.bots.fast.novice import chance_draw, hand_over
from gamecore.skies.bots.inputs import MAX_ACTIVE, STAGES, describe, stage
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
from gamecore.skies.bots.kernel.moves import apply, list_placements, open_spaces
from gamecore.skies.bots.kernel.primitives import copy
from gamecore.skies.bots.lookahead import choose_carefully, sigmoid, turned_roll
from gamecore.skies.bots.network import Mind, evaluate
from gamecore.skies.bots.search import NO_MOVE, REROLLED, Pad, choose, choose_boost, judge

SETTLED = 5.5  # the log-odds past which a game may be cut short

NO_ESTIMATE = -1.0
# Places in a seed's luck that no roll uses: rounds count from 1.
SETUP, WANDER, OTHER_ROLLS = 0, -1, -2

SAMPLE = np.dtype(
    [
        ("on", np.int16, MAX_ACTIVE),
        ("n", np.int16),
        ("stage", np.int8),
        ("round", np.int8),
        ("wandered", np.bool_),
        ("estimate", np.float32),
        ("target", np.float32),
        ("luck", np.float32),  # of the roll that follows
        ("rounds_luck", np.float32),
        ("rounds_estimate", np.float32),
        ("rounds_target", np.float32),
    ],
    align=True,
)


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
def remember(t: Tables, p: Position, mind: Mind, lesson: Lesson, memory: Any) -> Any:
    """Keep a position, with what the network makes of it."""
    sample = memory[lesson.seen % len(memory)]
    lesson.seen += 1
    sample.n, sample.stage, sample.round = describe(t, p, mind.on), stage(p), p.round
    sample.estimate = sigmoid(evaluate(mind, sample.n, stage(p)))
    sample.rounds_estimate = read_pace(mind, stage(p))
    for i in range(sample.n):
        sample.on[i] = mind.on[i]
    sample.wandered, sample.luck, sample.rounds_luck = False, 0, 0
    return sample


@jitable
def worth_of_roll(t: Tables, p: Position, mind: Mind, pad: Pad, roll: int) -> tuple[float, float]:
    """The chance after a roll, and that chance times the round of the win."""
    rolled = pad[REROLLED]
    copy(p, rolled)
    apply(t, rolled, roll)
    boost = choose_boost(t, rolled, mind, pad)[0]
    if boost != NO_MOVE:
        apply(t, rolled, boost)
    chance = sigmoid(judge(t, rolled, mind))
    return chance, chance * (p.round + read_pace(mind, stage(rolled)))


@jitable
def luck_of_roll(
    t: Tables, p: Position, mind: Mind, pad: Pad, seed: np.uint64
) -> tuple[float, float]:
    """How much more the seed's roll is worth than six in which each die shows each face once.

    On average that is 0 whatever the network, so taking it out of a result only removes noise.
    """
    luck, rounds_luck = worth_of_roll(t, p, mind, pad, seeded_roll(t, p, seed))
    faces = draw(seed, OTHER_ROLLS, p.round * STAGES + stage(p), 6**5)
    for turn in range(6):
        chance, rounds = worth_of_roll(t, p, mind, pad, turned_roll(t, p, faces, turn))
        luck -= chance / 6
        rounds_luck -= rounds / 6
    return luck, rounds_luck


@jitable
def play(
    t: Tables, p: Position, mind: Mind, pad: Pad, lesson: Lesson, memory: Any, seed: np.uint64
) -> tuple[float, float]:
    """Play a game, and remember each position that the network is asked about.

    Gives the result and the last round, which are estimates if the game was cut short.
    """
    may_stop = chance_draw(seed, SETUP, 6) < lesson.cut_short
    sample = remember(t, p, mind, lesson, memory)
    while p.phase != OVER:
        just_rolled = p.phase == ROLL
        if just_rolled:
            sample.luck, sample.rounds_luck = luck_of_roll(t, p, mind, pad, seed)
            apply(t, p, seeded_roll(t, p, seed))
        move, score = (
            choose_carefully(t, p, mind, pad) if lesson.careful else choose(t, p, mind, pad)
        )
        verb = unpack_move(move)[0]
        # A hand that was boosted says nothing of its worth as rolled.
        if just_rolled and verb != BOOST:
            remember(t, p, mind, lesson, memory).estimate = NO_ESTIMATE
        wandered = verb == PLACE and chance_draw(seed, WANDER, lesson.seen) < lesson.wandering
        if wandered:
            n = list_placements(p, mind.moves, 0, open_spaces(t, p))
            move = mind.moves[draw(seed, WANDER, -lesson.seen, n)]
        apply(t, p, move)
        if verb == PLACE:
            if p.phase != OVER:
                sample = remember(t, p, mind, lesson, memory)
                sample.wandered = wandered
                if wandered or p.phase == ROOMS:  # else the best of many second looks runs high
                    sample.estimate = sigmoid(score)
        elif p.phase == DICE:
            remember(t, p, mind, lesson, memory).estimate = NO_ESTIMATE
        elif p.phase == ROLL:
            sample = remember(t, p, mind, lesson, memory)
            settled = max(sample.estimate, 1 - sample.estimate) > sigmoid(SETTLED)
            if may_stop and settled:
                lesson.seen -= 1  # it would be its own target
                return float(sample.estimate), p.round + float(sample.rounds_estimate)
    return (1.0 if p.outcome == WON else 0.0), float(p.round)


@jitable
def set_targets(lesson: Lesson, memory: Any, first: int, result: float, last_round: float) -> None:
    """λ-returns, from the last position back. A random move hides what came after it.

    Rounds count only in games that are won, so their target is multiplied by the result's.
    """
    rounds = result * last_round
    for i in range(lesson.seen - 1, first - 1, -1):
        sample = memory[i % len(memory)]
        result, rounds = result - sample.luck, rounds - sample.rounds_luck
        sample.target, sample.rounds_target = result, rounds - result * sample.round
        if sample.estimate != NO_ESTIMATE:
            trace = 0.0 if sample.wandered else lesson.trace
            expected = sample.estimate * (sample.round + sample.rounds_estimate)
            result = sample.estimate + trace * (result - sample.estimate)
            rounds = expected + trace * (rounds - expected)


@jitable
def give_head_start(t: Tables, p: Position, seed: np.uint64) -> None:
    """Random play never wins from the start, so the first wins to learn from begin near the top."""
    p.research = draw(seed, SETUP, 2, t.track_length)
    p.excavator += draw(seed, SETUP, 3, SPACES - p.excavator)
    p.energy = draw(seed, SETUP, 4, t.max_energy + 1)


@jitable
def self_play(
    tables: Any, starts: Any, minds: Any, pad: Any, lessons: Any, memory: Any, seeds: Any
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
        result, last_round = play(t, p, mind, pad, lesson, memory, seed)
        set_targets(lesson, memory, first, result, last_round)
        if not head_start and not taken_over:
            lesson.games += 1
            lesson.wins += result


play_lesson = entry_point(self_play)
