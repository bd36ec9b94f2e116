"""What a run keeps of its games: plain numbers, which are cheap to send back from a worker."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

Choice = Mapping[str, str | int | None]
"""A move and its verb, with the columns that `PhasedRules.decision` gives it."""
DECISION = ("game", "step", "round", "seat")


def _numbers() -> array[int]:
    return array("i")


@dataclass(slots=True)
class Played:
    """Each array holds its rows end to end. All but `rows` stay empty without a trace."""

    rows: array[int] = field(default_factory=_numbers)
    """For each game, `Match.row`."""
    rounds: array[int] = field(default_factory=_numbers)
    """For each round: the game, the round, then each seat's tracks as that round left them."""
    decisions: array[int] = field(default_factory=_numbers)
    """For each move of a player, `DECISION`."""
    choices: list[Choice] = field(default_factory=list)

    @classmethod
    def joined(cls, blocks: Iterable[Played]) -> Played:
        whole = cls()
        for block in blocks:
            whole.rows += block.rows
            whole.rounds += block.rounds
            whole.decisions += block.decisions
            whole.choices += block.choices
        return whole
