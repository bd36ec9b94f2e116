"""Self-play: TD(λ) targets, replayed from a buffer of recent positions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gamecore.skies.bots.fast.luck import draw, seeded_roll
from gamecore.skies.bots.fast.native import entry_point, jitable
from gamecore.skies.bots.fast.novice import chance_draw, hand_over
from gamecore.skies.bots.inputs import MAX_ACTIVE, describe, stage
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
from gamecore.skies.bots.lookahead import choose_carefully, sigmoid
from gamecore.skies.bots.network import DEEP, HIDDEN, Mind, evaluate
from gamecore.skies.bots.search import Pad, choose, judge

WANDERING = 0.005  # the share of dice placed at random, so that bad positions are met too
SECOND_STEP, LAST_STEP = 0.1, 0.01  # these layers' shares of the step
PACE_STEP, PACE_WEIGHT = 0.1, 0.04  # the same for the rounds' output, and for its pull on the rest
SETTLED = 5.5  # the log-odds past which a game may be cut short

NO_ESTIMATE = -1.0
# Places in a seed's luck that no roll uses: rounds count from 1.
SETUP, WANDER, REPLAY = 0, -1, -2
MILLION = 1_000_000

SAMPLE = np.dtype(
    [
        ("on", np.int16, MAX_ACTIVE),
        ("n", np.int16),
        ("stage", np.int8),
        ("round", np.int8),
        ("wandered", np.bool_),
        ("estimate", np.float32),
        ("target", np.float32),
        ("rounds_estimate", np.float32),
        ("rounds_target", np.float32),
    ],
    align=True,
)


@dataclass
class Lesson:
    """The settings of a batch of games, and the counts that run on between batches."""

    step: float = 0.0
    trace: float = 0.0  # λ
    replays: int = 0  # updates for each new position
    head_starts: float = 0.0  # the share of games begun further along the tracks
    novices: float = 0.0  # the share taken over from a weak player
    cut_short: float = 0.0  # the share that stop once their result is settled
    careful: bool = False  # play with the second look, as the expert does
    paced: bool = False  # learn the rounds that a win takes, too
    seen: int = 0
    games: int = 0  # those played from the start
    wins: float = 0.0


@jitable
def read_pace(mind: Mind, stage: int) -> tuple[float, float]:
    """The rounds' output for the position just evaluated, and the squared size of what feeds it."""
    rounds = size = zero = np.float32(0)
    for unit in range(HIDDEN + DEEP):
        output = mind.units[unit] if mind.units[unit] > zero else zero
        rounds += output * mind.pace[stage, unit]
        size += output * output
    return float(rounds), float(size)


@jitable
def remember(t: Tables, p: Position, mind: Mind, lesson: Lesson, memory: Any) -> Any:
    """Keep a position, with what the network makes of it."""
    sample = memory[lesson.seen % len(memory)]
    lesson.seen += 1
    sample.estimate = sigmoid(judge(t, p, mind))
    sample.rounds_estimate = read_pace(mind, stage(p))[0]
    sample.n, sample.stage, sample.round = describe(t, p, mind.on), stage(p), p.round
    for i in range(sample.n):
        sample.on[i] = mind.on[i]
    sample.wandered = False
    return sample


@jitable
def play(
    t: Tables, p: Position, mind: Mind, pad: Pad, lesson: Lesson, memory: Any, seed: np.uint64
) -> tuple[float, float]:
    """Play a game, and remember each position that the network is asked about.

    Gives the result and the last round, which are estimates if the game was cut short.
    """
    may_stop = chance_draw(seed, SETUP, 6) < lesson.cut_short
    while p.phase != OVER:
        just_rolled = p.phase == ROLL
        if just_rolled:
            apply(t, p, seeded_roll(t, p, seed))
        move, score = (
            choose_carefully(t, p, mind, pad) if lesson.careful else choose(t, p, mind, pad)
        )
        verb = unpack_move(move)[0]
        # A hand that was boosted says nothing of its worth as rolled.
        if just_rolled and verb != BOOST:
            remember(t, p, mind, lesson, memory).estimate = NO_ESTIMATE
        wandered = (
            verb == PLACE
            and not lesson.careful
            and draw(seed, WANDER, lesson.seen, MILLION) < WANDERING * MILLION
        )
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
        sample.target, sample.rounds_target = result, rounds - result * sample.round
        if sample.estimate != NO_ESTIMATE:
            trace = 0.0 if sample.wandered else lesson.trace
            expected = sample.estimate * (sample.round + sample.rounds_estimate)
            result = sample.estimate + trace * (result - sample.estimate)
            rounds = expected + trace * (rounds - expected)


@jitable
def update(mind: Mind, lesson: Lesson, sample: Any) -> None:
    """One step down the gradient: cross-entropy for the chance, squared error for the rounds."""
    for i in range(sample.n):
        mind.on[i] = sample.on[i]
    error = sample.target - sigmoid(evaluate(mind, sample.n, int(sample.stage)))
    rounds, size = read_pace(mind, int(sample.stage))
    delay = lesson.step * (sample.rounds_target - sample.target * rounds) if lesson.paced else 0.0
    step, zero = np.float32(lesson.step * error), np.float32(0)
    pull, pace_step = np.float32(PACE_WEIGHT * delay), np.float32(PACE_STEP * delay / (1 + size))
    last_step, second_step = np.float32(LAST_STEP) * step, np.float32(SECOND_STEP)
    last, pace = mind.last[sample.stage], mind.pace[sample.stage]
    units = mind.units  # each unit's output becomes its gradient
    for unit in range(HIDDEN, HIDDEN + DEEP):
        output = max(units[unit], zero)
        units[unit] = step * last[unit] + pull * pace[unit] if output > zero else zero
        last[unit] += last_step * output
        pace[unit] += pace_step * output
        mind.bias[sample.stage, unit - HIDDEN] += second_step * units[unit]
    for unit in range(HIDDEN):
        output, gradient = units[unit], zero
        if output > zero:
            gradient, row = step * last[unit] + pull * pace[unit], mind.second[unit]
            last[unit] += last_step * output
            pace[unit] += pace_step * output
            for i in range(DEEP):
                gradient += row[i] * units[HIDDEN + i]
                row[i] += second_step * output * units[HIDDEN + i]
        units[unit] = gradient
    for i in range(sample.n):
        row = mind.first[sample.on[i]]
        for unit in range(HIDDEN):
            row[unit] += units[unit]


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
    """Play a game for each seed, under a setup that the seed picks, and learn after each."""
    mind, lesson, p = minds[0], lessons[0], pad[len(pad) - 1]
    for seed in seeds:
        setup = draw(seed, SETUP, 0, len(tables))
        t, first = tables[setup], lesson.seen
        copy(starts[setup], p)
        head_start = draw(seed, SETUP, 1, MILLION) < lesson.head_starts * MILLION
        if head_start:
            give_head_start(t, p, seed)
        taken_over = chance_draw(seed, SETUP, 5) < lesson.novices
        if taken_over:
            # Other dice than the expert's: the choice of position must not know what comes next.
            hand_over(t, p, pad[len(pad) - 2], mind, pad, ~seed)
            remember(t, p, mind, lesson, memory)
        result, last_round = play(t, p, mind, pad, lesson, memory, seed)
        set_targets(lesson, memory, first, result, last_round)
        if not head_start and not taken_over:
            lesson.games += 1
            lesson.wins += result
        for i in range((lesson.seen - first) * lesson.replays):
            update(mind, lesson, memory[draw(seed, REPLAY, i, min(lesson.seen, len(memory)))])


learn = entry_point(self_play)
