"""What a sample of games says about a rate or a mean, and how sure that is."""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, quote

if TYPE_CHECKING:
    from matplotlib.figure import Figure

LEVEL = 0.95
_TAIL = (1 + LEVEL) / 2
_Z = NormalDist().inv_cdf(_TAIL)


@dataclass(frozen=True, repr=False)
class Estimate:
    """`value` was measured over `games` games. `low` to `high` is its 95% interval."""

    value: float
    low: float
    high: float
    games: int
    is_rate: bool = False
    is_difference: bool = False

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __float__(self) -> float:
        return self.value

    @property
    def text(self) -> Text:
        if not self.games:
            return phrase("analysis.intervals-pattern")
        unit = Text("", "")
        if self.is_rate:
            unit = phrase("analysis.points") if self.is_difference else phrase("analysis.pattern-2")
        value, low, high = map(self._figure, (self.value, self.low, self.high))
        shown = phrase("analysis.valueunit-low-to-high")
        return shown(value=value, unit=unit, low=low, high=high)

    def plot(self, label: str = "") -> Figure:
        """A dot and its interval, over an axis with this label."""
        from gamecore.analysis import plots

        return plots.one_estimate(self, label)

    def _figure(self, number: float) -> Text:
        scale, digits = (100, 1) if self.is_rate else (1, 2)
        # A narrow interval earns more digits, so that its two ends never read the same.
        while digits < 5 and 0 < (self.high - self.low) * scale < 2 * 10**-digits:
            digits += 1
        shown = f"{number * scale:{'+' if self.is_difference else ''}z.{digits}f}"
        shown = shown.replace("-", "−").replace("inf", "∞")
        return Text(shown, shown.replace(".", ","))

    def __repr__(self) -> str:
        return self.text.say()


def estimate(values: Any, minus: Any = None) -> Estimate:
    """The rate of true values, or the mean of numbers. With `minus`, the paired difference."""
    first = _sample(values)
    if minus is None:
        return rate(int(first.sum()), len(first)) if first.dtype == bool else _mean(first)
    second = _sample(minus)
    if len(first) != len(second):
        message = phrase("analysis.paired-difference-needs-same")
        raise GameError(message(a=len(first), b=len(second)))
    if first.dtype == second.dtype == bool:
        return _rate_difference(first, second)
    return _mean(first.astype(float) - second, is_difference=True)


def rate(hits: int, games: int) -> Estimate:
    """Wilson's interval, which stays honest when no game, or every game, is won."""
    if not games:
        return Estimate(math.nan, 0.0, 1.0, 0, is_rate=True)
    middle = (hits + _Z**2 / 2) / (games + _Z**2)
    reach = _Z * math.sqrt(hits * (games - hits) / games + _Z**2 / 4) / (games + _Z**2)
    low, high = middle - reach if hits else 0.0, middle + reach if hits < games else 1.0
    return Estimate(hits / games, low, high, games, is_rate=True)


def _rate_difference(first: NDArray[Any], second: NDArray[Any]) -> Estimate:
    """Bonett and Price's interval: a made-up game on each side keeps it from shrinking to 0."""
    games, gained, lost = len(first), int((first & ~second).sum()), int((second & ~first).sum())
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    reach = _Z * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    low, high = max(-1.0, up - down - reach), min(1.0, up - down + reach)
    value = (gained - lost) / games if games else math.nan
    return Estimate(value, low, high, games, is_rate=True, is_difference=True)


def _mean(values: NDArray[Any], *, is_difference: bool = False) -> Estimate:
    """Student's interval."""
    from scipy.special import stdtrit

    games, reach = len(values), math.inf
    if not games:
        return Estimate(math.nan, -reach, reach, 0, is_difference=is_difference)
    mean = float(values.mean())
    if games > 1:
        reach = float(stdtrit(games - 1, _TAIL) * values.std(ddof=1) / math.sqrt(games))
    return Estimate(mean, mean - reach, mean + reach, games, is_difference=is_difference)


def _sample(values: Any) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:  # rows of unequal length
        array = np.asarray(None)
    if array.ndim != 1 or array.dtype.kind not in "biuf" or not np.isfinite(array).all():
        message = phrase("analysis.estimate-needs-number-or-true")
        raise GameError(message(what=quote(getattr(values, "name", None) or values)))
    return array
