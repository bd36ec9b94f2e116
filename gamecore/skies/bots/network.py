"""A value network: on-or-off inputs, a hidden layer, and another for each stage."""

# ruff: noqa: RUF009 - `zeros` and its like return a `field`, so no list is shared
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gamecore import host
from gamecore.skies.bots.inputs import INPUTS, MAX_ACTIVE, STAGES
from gamecore.skies.bots.kernel.layout import MAX_MOVES, zeros

HIDDEN, DEEP = 256, 32  # units in the two hidden layers
LAYERS = ("first", "second", "bias", "last")
WEIGHTS = Path(__file__).parent / "weights"
MAX_PLANS = 128  # orders of rooms in one search
WIDTH = 5  # placements that get a second look

Floats = NDArray[np.float32]
# NumPy's overhead is most of an evaluation: it is least with `dot`, and with no Python number.
_ONES, _ZERO = np.ones(MAX_ACTIVE, np.float32), np.zeros((), np.float32)


def floats(*shape: int) -> Floats:
    return field(default_factory=lambda: np.zeros(shape, np.float32))


@dataclass(slots=True)
class Mind:
    """A network, and the lists that one search scribbles on."""

    first: Floats = floats(INPUTS, HIDDEN)
    second: Floats = floats(STAGES, HIDDEN, DEEP)
    bias: Floats = floats(STAGES, DEEP)
    last: Floats = floats(STAGES, HIDDEN + DEEP)
    units: Floats = floats(HIDDEN + DEEP)
    on: list[int] = zeros(MAX_ACTIVE)
    moves: list[int] = zeros(MAX_MOVES)
    scores: list[float] = field(default_factory=lambda: [0.0] * MAX_MOVES)
    close_moves: list[int] = zeros(WIDTH)
    close_scores: list[float] = field(default_factory=lambda: [0.0] * WIDTH)
    plan_key: list[int] = zeros(MAX_PLANS)
    plan_start: list[int] = zeros(MAX_PLANS)
    looks: int = 0  # positions evaluated by NumPy


def evaluate(mind: Mind, n: int, stage: int) -> float:
    """The log-odds of winning, given the first `n` inputs of `mind.on`."""
    mind.looks += 1
    hidden, deep = mind.units[:HIDDEN], mind.units[HIDDEN:]
    np.maximum(_ONES[:n].dot(mind.first.take(mind.on[:n], 0)), _ZERO, out=hidden)
    np.maximum(hidden.dot(mind.second[stage]) + mind.bias[stage], _ZERO, out=deep)
    return float(mind.units.dot(mind.last[stage]))


def load(name: str, folder: Path = WEIGHTS) -> Mind:
    host.fetch_the_rest()
    with np.load(folder / f"{name}.npz", allow_pickle=False) as file:
        return Mind(**{layer: file[layer].astype(np.float32) for layer in LAYERS})


_loaded = cache(load)


def fresh(name: str) -> Mind:
    """A bundled network, which is read once, with scratch lists of its own."""
    return Mind(**{layer: getattr(_loaded(name), layer) for layer in LAYERS})
