"""A measured figure with its interval, and how it reads."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

from gamecore.words.text import LANGUAGES, Text, phrase

LEVEL = 0.95
Words = Text | str


@dataclass(frozen=True, repr=False)
class Measure:
    """`value` was measured over `games` games. `low` to `high` is its interval, at `level`."""

    value: float
    low: float
    high: float
    games: int
    is_rate: bool = False
    is_difference: bool = False
    level: float = LEVEL

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __float__(self) -> float:
        return self.value

    @property
    def may_be_luck(self) -> bool:
        """Whether it is a difference whose interval holds 0."""
        return self.is_difference and 0 in self

    @property
    def text(self) -> Text:
        """The figure and its interval, in both languages."""
        if not self.games:
            return Text("—", "—")
        unit = Text("", "")
        if self.is_rate:
            unit = (
                phrase("simulation.points") if self.is_difference else phrase("simulation.percent")
            )
        value, low, high = map(self._figure, (self.value, self.low, self.high))
        return phrase("simulation.interval", value=value, unit=unit, low=low, high=high)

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


def percent(level: float) -> Text:
    return phrase("simulation.level", v=100 * level)


def bars(level: float) -> Text:
    return phrase("simulation.bars", level=percent(level))


def axis_of(measures: Sequence[Measure]) -> tuple[float, float]:
    """Where a chart's axis begins, and its length. That of a rate or a difference shows 0."""
    ends = [end for m in measures for end in (m.low, m.value, m.high) if math.isfinite(end)]
    if not ends or any(each.is_rate or each.is_difference for each in measures):
        ends.append(0)
    return min(ends), max(ends) - min(ends) or 1


def tick_label(value: float, like: Measure) -> Text:
    number = phrase("simulation.number", v=round(float(value) * (100 if like.is_rate else 1), 9))
    unit = "%" if like.is_rate and not like.is_difference else ""
    return Text(*(number.say(lang).replace("-", "−") + unit for lang in LANGUAGES))
