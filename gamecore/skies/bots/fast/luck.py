"""The engine's seeded dice, in 64-bit machine arithmetic."""

import numpy as np

from gamecore.skies.bots.fast.native import jitable
from gamecore.skies.bots.kernel.layout import Position, Tables
from gamecore.skies.bots.kernel.moves import roll_move, whites_placed

GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@jitable
def mix(z: np.uint64) -> np.uint64:
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return z ^ z >> np.uint64(31)


@jitable
def draw(seed: np.uint64, major: int, minor: int, below: int) -> int:
    """The first draw of `Luck(seed, major, minor)`."""
    x = mix(seed + GOLDEN)
    x = mix(x + GOLDEN + np.uint64(major))
    x = mix(x + GOLDEN + np.uint64(minor))
    return int(np.int64(mix(x + GOLDEN) % np.uint64(below)))


@jitable
def seeded_roll(t: Tables, p: Position, seed: np.uint64) -> int:
    return roll_move(t, p, draw(seed, p.round, whites_placed(t, p), 6**5))
