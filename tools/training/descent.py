"""Adam, on the positions that games have left in a memory."""

from pathlib import Path

import numpy as np

from gamecore.skies.bots.fast.native import Records, entry_point, jitable, records
from gamecore.skies.bots.inputs import MAX_ACTIVE, describe
from gamecore.skies.bots.kernel.layout import Position, Tables
from gamecore.skies.bots.lookahead import sigmoid
from gamecore.skies.bots.network import DEEP, HIDDEN, LAYERS, Mind, evaluate

BATCH = 1_024  # positions for each step
MOMENTUM, SMOOTHING, FLOOR = np.float32(0.9), np.float32(0.999), np.float32(1e-4)
DECAY = 0.01  # of every weight, as a share of the step
NO_ESTIMATE = -1.0

SAMPLE = np.dtype(
    [
        ("on", np.int16, MAX_ACTIVE),
        ("n", np.int16),
        ("stage", np.int8),
        ("wandered", np.bool_),  # a random move led here
        ("weight", np.float32),
        ("estimate", np.float32),
        ("target", np.float32),
        ("luck", np.float32),  # of the roll that follows
    ],
    align=True,
)


@jitable
def remember(t: Tables, p: Position, stage: int, mind: Mind, sample: Records) -> None:
    """Keep a position in `sample`, with what the network makes of it."""
    sample.n, sample.stage = describe(t, p, stage, mind.on), stage
    sample.estimate = sigmoid(evaluate(mind, sample.n, stage))
    for i in range(sample.n):
        sample.on[i] = mind.on[i]
    sample.wandered, sample.luck, sample.weight = False, 0, 1


@jitable
def set_targets(memory: Records, first: int, stop: int, result: float, trace: float) -> None:
    """λ-returns, from the last position back. A random move hides what came after it."""
    for i in range(stop - 1, first - 1, -1):
        sample = memory[i % len(memory)]
        result -= sample.luck
        sample.target = result
        if sample.estimate != NO_ESTIMATE:
            kept = 0.0 if sample.wandered else trace
            result = sample.estimate + kept * (result - sample.estimate)


@jitable
def add_slope(mind: Mind, slope: Mind, sample: Records) -> None:
    """Add one position's gradient, down the cross-entropy."""
    stage, zero = int(sample.stage), np.float32(0)
    for i in range(sample.n):
        mind.on[i] = sample.on[i]
    error = np.float32(sample.target - sigmoid(evaluate(mind, sample.n, stage)))
    error *= sample.weight
    for unit in range(HIDDEN + DEEP):
        output = mind.units[unit] if mind.units[unit] > zero else zero
        slope.last[stage, unit] += error * output
        slope.units[unit] = error * mind.last[stage, unit] if output > zero else zero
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
def descend(minds: Records, flat: Records, memory: Records, batches: Records, step: float) -> None:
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

    def study(self, memory: Records, draws: int, step: float) -> None:
        batches = self._lots.integers(len(memory), size=(draws // BATCH, BATCH))
        _descend(self.minds, self._flat, memory, batches, np.float32(step))

    def save(self, path: Path, grain: float) -> None:
        """Round each weight to `grain`: finer digits are noise, and do not compress."""
        grains = {name: np.round(self.minds[name][0] / grain).astype(np.int32) for name in LAYERS}
        np.savez_compressed(path, **{k: (n * grain).astype(np.float16) for k, n in grains.items()})
