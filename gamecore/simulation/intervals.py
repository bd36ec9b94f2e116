"""What a sample of games says about a rate or a mean, and how sure that is."""

from __future__ import annotations

import math
from numbers import Real
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamecore.simulation.measures import LEVEL, Measure
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import phrase, quote

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Estimate(Measure):
    """`value` was measured over `games` games. `low` to `high` is its interval, at `level`."""

    def plot(self, label: str = "") -> Figure:
        """A dot and its interval, over an axis with this label."""
        from gamecore.simulation import plots

        return plots.one_estimate(self, label)


def check_level(level: object) -> float:
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise BadSetup(phrase("simulation.bad-level", value=quote(level)))
    return float(level)


def estimate(values: ArrayLike, minus: ArrayLike | None = None, level: float = LEVEL) -> Estimate:
    """The rate of yeses (true, or 1 among zeros and ones), or else the mean.

    With `minus`, the paired difference.
    """
    samples, level = _samples(values, minus), check_level(level)
    if not all(np.isin(sample, (0, 1)).all() for sample in samples):
        return mean(values, minus, level)
    first, *second = (sample.astype(bool) for sample in samples)
    if second:
        return _rate_difference(first, second[0], level)
    return rate(int(first.sum()), len(first), level)


def rate(hits: float, games: int, level: float = LEVEL) -> Estimate:
    """Wilson's interval, which stays honest when no game, or every game, is won."""
    if not games:
        return Estimate(math.nan, 0.0, 1.0, 0, is_rate=True, level=level)
    z = _normal_reach(level)
    middle = (hits + z**2 / 2) / (games + z**2)
    reach = z * math.sqrt(hits * (games - hits) / games + z**2 / 4) / (games + z**2)
    low, high = middle - reach if hits else 0.0, middle + reach if hits < games else 1.0
    return Estimate(hits / games, low, high, games, is_rate=True, level=level)


def mean(values: ArrayLike, minus: ArrayLike | None = None, level: float = LEVEL) -> Estimate:
    """Student's interval. A count is a mean even when it happens to hold only zeros and ones."""
    from scipy.special import stdtrit

    first, *second = _samples(values, minus)
    sample = first.astype(float) - second[0] if second else first
    games, reach, paired = len(sample), math.inf, bool(second)
    if not games:
        return Estimate(math.nan, -reach, reach, 0, is_difference=paired, level=level)
    middle = float(sample.mean())
    if games > 1:
        reach = float(stdtrit(games - 1, (1 + level) / 2) * sample.std(ddof=1) / math.sqrt(games))
    return Estimate(middle, middle - reach, middle + reach, games, False, paired, level)


def _rate_difference(first: NDArray[np.bool_], second: NDArray[np.bool_], level: float) -> Estimate:
    """Bonett and Price's interval: a made-up game on each side keeps it from shrinking to 0."""
    games, gained, lost = len(first), int((first & ~second).sum()), int((second & ~first).sum())
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    reach = _normal_reach(level) * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    low, high = max(-1.0, up - down - reach), min(1.0, up - down + reach)
    value = (gained - lost) / games if games else math.nan
    return Estimate(value, low, high, games, is_rate=True, is_difference=True, level=level)


def _normal_reach(level: float) -> float:
    return -NormalDist().inv_cdf((1 - level) / 2)


def _samples(values: ArrayLike, minus: ArrayLike | None) -> list[NDArray[Any]]:
    if minus is None:
        return [_sample(values)]
    first, second = _sample(values), _sample(minus)
    if len(first) != len(second):
        raise GameError(phrase("simulation.unpaired", a=len(first), b=len(second)))
    return [first, second]


def _sample(values: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:  # rows of unequal length
        array = np.asarray(None)
    if array.ndim != 1 or array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        what = quote(getattr(values, "name", None) or values)
        raise GameError(phrase("simulation.no-sample", what=what))
    return array
