"""Adam, on the positions that self-play has kept."""

from typing import Any

import numpy as np

from gamecore.skies.bots.fast.native import entry_point, jitable, records
from gamecore.skies.bots.inputs import STAGES
from gamecore.skies.bots.lookahead import sigmoid
from gamecore.skies.bots.network import DEEP, HIDDEN, LAYERS, Mind, evaluate

BATCH = 1_024  # positions for each step
ROUND_WEIGHT = np.float32(2)  # of a round's start, on which every search ends
PACE_WEIGHT = 0.04  # of the rounds' error, against the chance's
MOMENTUM, SMOOTHING, FLOOR = np.float32(0.9), np.float32(0.999), np.float32(1e-4)
DECAY = 0.01  # of every weight, as a share of the step


@jitable
def read_pace(mind: Mind, stage: int) -> float:
    """The rounds' output for the position just evaluated."""
    rounds = zero = np.float32(0)
    for unit in range(HIDDEN + DEEP):
        output = mind.units[unit]
        rounds += (output if output > zero else zero) * mind.pace[stage, unit]
    return float(rounds)


@jitable
def add_slope(mind: Mind, slope: Mind, sample: Any) -> None:
    """One position's gradient: cross-entropy for the chance, squared error for the rounds."""
    stage, zero = int(sample.stage), np.float32(0)
    for i in range(sample.n):
        mind.on[i] = sample.on[i]
    error = np.float32(sample.target - sigmoid(evaluate(mind, sample.n, stage)))
    if stage == STAGES - 1:
        error *= ROUND_WEIGHT
    delay = np.float32(
        PACE_WEIGHT * (sample.rounds_target - sample.target * read_pace(mind, stage))
    )
    for unit in range(HIDDEN + DEEP):
        output = mind.units[unit] if mind.units[unit] > zero else zero
        slope.last[stage, unit] += error * output
        slope.pace[stage, unit] += delay * output
        pull = error * mind.last[stage, unit] + delay * mind.pace[stage, unit]
        slope.units[unit] = pull if output > zero else zero
    for i in range(DEEP):
        slope.bias[stage, i] += slope.units[HIDDEN + i]
    for unit in range(HIDDEN):
        output, pull = mind.units[unit], zero
        if output > zero:
            for i in range(DEEP):
                pull += mind.second[stage, unit, i] * slope.units[HIDDEN + i]
                slope.second[stage, unit, i] += output * slope.units[HIDDEN + i]
            slope.units[unit] += pull
    for i in range(sample.n):
        row = sample.on[i]
        for unit in range(HIDDEN):
            slope.first[row, unit] += slope.units[unit]


@jitable
def descend(minds: Any, flat: Any, memory: Any, batches: Any, step: Any) -> None:
    weights, slopes, means, squares = flat
    one, kept = np.float32(1), np.float32(1 - DECAY * step)
    for batch in range(len(batches)):
        for i in range(BATCH):
            add_slope(minds[0], minds[1], memory[batches[batch, i]])
        for i in range(len(weights)):
            slope, slopes[i] = slopes[i], 0
            # The floor also keeps the means of unused inputs from turning denormal, which is slow.
            means[i] = MOMENTUM * means[i] + (one - MOMENTUM) * (slope + FLOOR * FLOOR * FLOOR)
            squares[i] = SMOOTHING * squares[i] + (one - SMOOTHING) * (slope * slope + FLOOR)
            weights[i] = kept * weights[i] + step * means[i] / np.sqrt(squares[i])


_descend = entry_point(descend)


class Pupil:
    """A network that learns. `minds` holds it, and then its gradient."""

    def __init__(self, mind: Mind, seed: int) -> None:
        self.minds, self._lots = records([mind, Mind()]), np.random.default_rng(seed)
        size = sum(getattr(mind, name).size for name in LAYERS)  # a record begins with its layers
        weights, slopes = self.minds.view(np.float32).reshape(2, -1)[:, :size]
        self._flat = weights, slopes, np.zeros_like(weights), np.full_like(weights, 0.01)

    def study(self, memory: Any, draws: int, step: float) -> None:
        batches = self._lots.integers(len(memory), size=(draws // BATCH, BATCH))
        _descend(self.minds, self._flat, memory, batches, np.float32(step))
