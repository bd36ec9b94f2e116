"""Chance as a fixed function of the seed and a key, such as the round.

SplitMix64 rather than `random`: it gives the same numbers in every Python and in compiled code,
so a saved game goes on as it would have.
"""

from __future__ import annotations

import secrets
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
MAX_SEED = 2**63 - 1
_MASK = 2**64 - 1
_STEP = 0x9E3779B97F4A7C15


def new_seed() -> int:
    return secrets.randbelow(10**9)


def _mix(z: int) -> int:
    """Scramble 64 bits, with SplitMix64's own constants."""
    z &= _MASK
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    z = (z ^ z >> 27) * 0x94D049BB133111EB & _MASK
    return z ^ z >> 31


class Luck:
    """The stream of random numbers that belongs to one roll or draw of one game."""

    def __init__(self, seed: int, *key: int) -> None:
        x = _mix(seed + _STEP)
        for number in key:
            x = _mix(x + _STEP + number)
        self._x = x
        self.used = False

    def below(self, limit: int) -> int:
        self.used = True
        self._x += _STEP
        return _mix(self._x) % limit

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Sequence[T], count: int) -> list[T]:
        rest = list(items)
        return [rest.pop(self.below(len(rest))) for _ in range(count)]
