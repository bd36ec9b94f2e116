"""Student's t distribution, which sets the width of a mean's interval."""

import math
from functools import lru_cache
from statistics import NormalDist

_NEARLY_NORMAL = 300
"""From this many degrees of freedom, a correction to the normal law is right to ten digits."""


def normal_reach(level: float) -> float:
    """The z for which a normal variable lies from −z to z with the chance `level`."""
    return -NormalDist().inv_cdf((1 - level) / 2)


@lru_cache(maxsize=256)
def student_reach(level: float, freedom: int) -> float:
    """The same for Student's t, with this many degrees of freedom."""
    if freedom >= _NEARLY_NORMAL:
        return _corrected(normal_reach(level), freedom)
    low, high = 0.0, math.pi / 2
    for _ in range(55):  # each halving gains a bit, and a float has 53
        angle = (low + high) / 2
        low, high = (angle, high) if _chance_within(angle, freedom) < level else (low, angle)
    return math.sqrt(freedom) * math.tan(low)


def _chance_within(angle: float, freedom: int) -> float:
    """That t lies within ±√freedom × tan(angle). Whole degrees of freedom give a finite sum."""
    odd, cosine = freedom % 2, math.cos(angle)
    total, term = 0.0, cosine**odd
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    total *= math.sin(angle)
    return (angle + total) * 2 / math.pi if odd else total


def _corrected(z: float, freedom: int) -> float:
    """Fisher's expansion of t in powers of 1/freedom."""
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))
