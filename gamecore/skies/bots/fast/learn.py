"""Self-play: TD(λ) targets, replayed from a buffer of recent positions."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gamecore.skies.bots.fast.luck import draw, seeded_roll
from gamecore.skies.bots.fast.native import entry_point, jitable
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

TRACE, CAREFUL_TRACE = 0.4, 0.7  # λ
WANDERING = 0.005  # the share of dice placed at random, so that bad positions are met too
REPLAYS = 2  # updates for each new position
SECOND_STEP, LAST_STEP = 0.1, 0.01  # these layers' shares of the step

NO_ESTIMATE = -1.0
# Places in a seed's luck that no roll uses: rounds count from 1.
SETUP, WANDER, REPLAY = 0, -1, -2
MILLION = 1_000_000

SAMPLE = np.dtype(
    [
        ("on", np.int16, MAX_ACTIVE),
        ("n", np.int16),
        ("stage", np.int8),
        ("wandered", np.bool_),
        ("estimate", np.float32),
        ("target", np.float32),
    ],
    align=True,
)


@dataclass
class Lesson:
    """The settings of a batch of games, and the counts that run on between batches."""

    step: float = 0.0
    head_starts: float = 0.0  # the share of games begun further along the tracks
    careful: bool = False  # play with the second look, as the expert does
    seen: int = 0
    games: int = 0  # those without a head start
    wins: int = 0


@jitable
def remember(
    t: Tables, p: Position, mind: Mind, lesson: Lesson, memory: Any, estimate: float
) -> Any:
    sample = memory[lesson.seen % len(memory)]
    lesson.seen += 1
    sample.n, sample.stage = describe(t, p, mind.on), stage(p)
    for i in range(sample.n):
        sample.on[i] = mind.on[i]
    sample.estimate, sample.wandered = estimate, False
    return sample


@jitable
def play(
    t: Tables, p: Position, mind: Mind, pad: Pad, lesson: Lesson, memory: Any, seed: np.uint64
) -> None:
    """Play one game, and remember each position that the network is asked about."""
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
            remember(t, p, mind, lesson, memory, NO_ESTIMATE)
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
                if lesson.careful and p.phase != ROOMS:
                    score = judge(t, p, mind)  # the best of many second looks runs high
                remember(t, p, mind, lesson, memory, sigmoid(score)).wandered = wandered
        elif p.phase == DICE:
            remember(t, p, mind, lesson, memory, NO_ESTIMATE)
        elif p.phase == ROLL:
            remember(t, p, mind, lesson, memory, sigmoid(judge(t, p, mind)))


@jitable
def set_targets(lesson: Lesson, memory: Any, first: int, result: float) -> None:
    """λ-returns, from the last position back. A random move hides what came after it."""
    trace = CAREFUL_TRACE if lesson.careful else TRACE
    for i in range(lesson.seen - 1, first - 1, -1):
        sample = memory[i % len(memory)]
        sample.target = result
        if sample.wandered:
            result = sample.estimate
        elif sample.estimate != NO_ESTIMATE:
            result = sample.estimate + trace * (result - sample.estimate)


@jitable
def update(mind: Mind, lesson: Lesson, sample: Any) -> None:
    """One step down the gradient of the cross-entropy."""
    for i in range(sample.n):
        mind.on[i] = sample.on[i]
    error = sample.target - sigmoid(evaluate(mind, sample.n, int(sample.stage)))
    step, zero = np.float32(lesson.step * error), np.float32(0)
    last_step, second_step = np.float32(LAST_STEP), np.float32(SECOND_STEP)
    last, units = mind.last[sample.stage], mind.units  # each unit's output becomes its gradient
    for unit in range(HIDDEN, HIDDEN + DEEP):
        output, weight = units[unit], last[unit]
        last[unit] = weight + last_step * step * max(output, zero)
        units[unit] = step * weight if output > zero else zero
        mind.bias[sample.stage, unit - HIDDEN] += second_step * units[unit]
    for unit in range(HIDDEN):
        output, gradient = units[unit], zero
        if output > zero:
            gradient, row = step * last[unit], mind.second[unit]
            last[unit] += last_step * step * output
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
        play(t, p, mind, pad, lesson, memory, seed)
        set_targets(lesson, memory, first, 1.0 if p.outcome == WON else 0.0)
        if not head_start:
            lesson.games += 1
            lesson.wins += p.outcome == WON
        for i in range((lesson.seen - first) * REPLAYS):
            update(mind, lesson, memory[draw(seed, REPLAY, i, min(lesson.seen, len(memory)))])


learn = entry_point(self_play)
