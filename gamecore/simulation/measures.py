"""A measured figure with its interval, and how it reads."""

from __future__ import annotations

from dataclasses import dataclass

from gamecore.words.text import Text, phrase

LEVEL = 0.95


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
    def text(self) -> Text:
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
