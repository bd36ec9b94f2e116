"""What a sample of games says about a rate or a mean, and how sure that is."""

from __future__ import annotations

import html
import math
import sys
from collections.abc import Sequence
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gamecore.simulation.chart import IntervalChart, interval_chart
from gamecore.simulation.measures import LEVEL, Measure
from gamecore.simulation.optional import require
from gamecore.simulation.student import normal_reach, student_reach
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import phrase, quote

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Estimate(Measure):
    """`value` was measured over `games` games. `low` to `high` is its interval, at `level`.

    >>> found = gamecore.estimate([3, 9, 4, 4])
    >>> found.value, found.games, 0 in found
    (5.0, 4, False)
    """

    def chart(self, label: str = "") -> IntervalChart:
        """A dot and its interval. It needs no matplotlib, so it works in a browser too.

        Args:
            label: What was measured.

        >>> gamecore.estimate([3, 9, 4, 4]).chart("Score")
        <gamecore chart>
        """
        return interval_chart([""], [(str(label), [self])], self.level, None)

    def plot(self, label: str = "") -> Figure:
        """The `chart` as a matplotlib figure.

        Args:
            label: What was measured.

        >>> gamecore.estimate([3, 9, 4, 4]).plot("Score").savefig("score.png")
        """
        require("matplotlib", ".plot()")
        from gamecore.simulation import plots

        return plots.one_estimate(self, label)

    def _repr_html_(self) -> str:
        return f"<div>{html.escape(repr(self))}</div>{self.chart().html()}"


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
    return Estimate(hits / games, *_wilson(hits / games, games, level), games, True, level=level)


def rate_on_shared_seeds(meetings: Sequence[Sequence[float]], level: float = LEVEL) -> Estimate:
    """A rate over meetings that all played the same seeds. Each game scores from 0 to 1.

    A lucky deal helps in every meeting, so the games say less than independent ones would. The
    spread between seeds tells how many they are worth: one a seed at least, and all at most.
    """
    if not meetings:
        return rate(0, 0, level)
    by_seed = np.mean(meetings, axis=0)
    share, seeds, games = float(by_seed.mean()), len(by_seed), int(np.size(meetings))
    worth = float(seeds)
    if seeds > 1 and (spread := float(by_seed.var(ddof=1))) > 1e-12:
        doubt = (student_reach(level, seeds - 1) / normal_reach(level)) ** 2
        worth = min(games, max(seeds, seeds * share * (1 - share) / (spread * doubt)))
    return Estimate(share, *_wilson(share, worth, level), games, is_rate=True, level=level)


def _wilson(share: float, games: float, level: float) -> tuple[float, float]:
    z = normal_reach(level)
    middle = (share * games + z**2 / 2) / (games + z**2)
    reach = z * math.sqrt(games * share * (1 - share) + z**2 / 4) / (games + z**2)
    return middle - reach if share else 0.0, middle + reach if share < 1 else 1.0


def mean(values: ArrayLike, minus: ArrayLike | None = None, level: float = LEVEL) -> Estimate:
    """Student's interval. A count is a mean even when it happens to hold only zeros and ones."""
    first, *second = _samples(values, minus)
    sample = first - second[0] if second else first
    games, reach, paired = len(sample), math.inf, bool(second)
    if not games:
        return Estimate(math.nan, -reach, reach, 0, is_difference=paired, level=level)
    middle = float(sample.mean())
    if games > 1:
        reach = student_reach(level, games - 1) * float(sample.std(ddof=1)) / math.sqrt(games)
    return Estimate(middle, middle - reach, middle + reach, games, False, paired, level)


def _rate_difference(first: NDArray[np.bool_], second: NDArray[np.bool_], level: float) -> Estimate:
    """Bonett and Price's interval: a made-up game on each side keeps it from shrinking to 0."""
    games, gained, lost = len(first), int((first & ~second).sum()), int((second & ~first).sum())
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    reach = normal_reach(level) * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    low, high = max(-1.0, up - down - reach), min(1.0, up - down + reach)
    value = (gained - lost) / games if games else math.nan
    return Estimate(value, low, high, games, is_rate=True, is_difference=True, level=level)


def _samples(values: ArrayLike, minus: ArrayLike | None) -> list[NDArray[np.float64]]:
    if minus is None:
        return [_sample(values)]
    first, second = _sample(values), _sample(minus)
    if len(first) != len(second):
        raise GameError(phrase("simulation.unpaired", a=len(first), b=len(second)))
    pandas = sys.modules.get("pandas")  # if it is not loaded, these are not its columns
    if pandas and isinstance(values, pandas.Series) and isinstance(minus, pandas.Series):
        from gamecore.simulation.pairing import aligned

        second = _sample(aligned(values, minus))
    return [first, second]


def _sample(values: ArrayLike) -> NDArray[np.float64]:
    try:
        array = np.asarray(values)
    except ValueError:  # rows of unequal length
        array = np.asarray(None)
    if array.ndim != 1 or array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        what = quote(getattr(values, "name", None) or values)
        raise GameError(phrase("simulation.no-sample", what=what))
    return array.astype(float)
