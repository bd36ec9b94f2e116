"""The expert's value network: on-or-off inputs, a hidden layer, and another for each stage."""

from collections.abc import Mapping

# ruff: noqa: RUF009 - `zeros` and its like return a `field`, so no list is shared
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamecore.skies.bots.inputs import INPUTS, MAX_ACTIVE, STAGES
from gamecore.skies.bots.kernel.layout import MAX_MOVES, zeros

HIDDEN, DEEP = 256, 32  # units in the two hidden layers
LAYERS = ("first", "second", "bias", "last", "pace")
WEIGHTS = Path(__file__).parent / "weights"
MAX_PLANS = 128  # orders of rooms in one search
_GRAIN = 2**-11  # of a saved weight: finer digits are noise, and do not compress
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
    pace: Floats = floats(STAGES, HIDDEN + DEEP)  # as `last`, for the rounds that a win takes
    units: Floats = floats(HIDDEN + DEEP)
    on: list[int] = zeros(MAX_ACTIVE)
    moves: list[int] = zeros(MAX_MOVES)
    scores: list[float] = field(default_factory=lambda: [0.0] * MAX_MOVES)
    close_moves: list[int] = zeros(WIDTH)
    close_scores: list[float] = field(default_factory=lambda: [0.0] * WIDTH)
    plan_key: list[int] = zeros(MAX_PLANS)
    plan_start: list[int] = zeros(MAX_PLANS)
    looks: int = 0  # positions evaluated by NumPy


def _fire(mind: Mind, n: int, stage: int) -> Floats:
    """Both hidden layers, given the first `n` inputs of `mind.on`."""
    hidden, deep = mind.units[:HIDDEN], mind.units[HIDDEN:]
    np.maximum(_ONES[:n].dot(mind.first.take(mind.on[:n], 0)), _ZERO, out=hidden)
    np.maximum(hidden.dot(mind.second[stage]) + mind.bias[stage], _ZERO, out=deep)
    return mind.units


def evaluate(mind: Mind, n: int, stage: int) -> float:
    """The log-odds of winning."""
    mind.looks += 1
    return float(_fire(mind, n, stage).dot(mind.last[stage]))


def rounds_to_win(mind: Mind, n: int, stage: int) -> float:
    """The rounds that a win will take after this one."""
    return float(_fire(mind, n, stage).dot(mind.pace[stage]))


def load(city: str, folder: Path = WEIGHTS) -> Mind:
    with np.load(folder / f"{city}.npz", allow_pickle=False) as file:
        return Mind(**{name: file[name].astype(np.float32) for name in file.files})


def save(layers: Mapping[str, Floats], path: Path) -> None:
    grains = {name: np.round(layers[name] / _GRAIN).astype(np.int32) for name in LAYERS}
    halves: dict[str, Any] = {name: (n * _GRAIN).astype(np.float16) for name, n in grains.items()}
    np.savez_compressed(path, **halves)
