"""Which games to play to find the best of many moves, and what those games say.

The best of many rough figures is often just the luckiest. So heats choose two moves, and a final
of fresh games measures them. In each heat all the moves still running meet the same luck.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from gamecore.engine.moves import Move
from gamecore.simulation.intervals import Estimate, estimate, rate

_FIRST_HEAT = 12
"""Games for every move. Each later heat doubles them."""
_FINAL = 10**9
"""The number of the final's first game, far from those of the heats."""


class Worth(NamedTuple):
    """A move's chance of winning outright, with its 95% interval and the games behind it."""

    move: Move
    chance: float
    low: float
    high: float
    games: int


class Batch(NamedTuple):
    move: Move
    numbers: range
    """Games with the same number have the same luck, whatever the move."""


class Contest:
    """Play what is `due` and `add` the results, in order, until it is `finished`.

    Each finalist gets `games` games. Moves that were `chosen` elsewhere all go straight to them.
    """

    def __init__(self, moves: Sequence[Move], games: int, *, chosen: bool = False) -> None:
        self.games, self._running = games, list(moves)
        self._heats: dict[Move, list[bool]] = {move: [] for move in moves}
        self._final: dict[Move, list[bool]] = {}
        self._lengths = [min(games, _FIRST_HEAT)]
        """The games that a move has had by the end of each heat to come."""
        while 4 * self._lengths[-1] <= games:
            self._lengths.append(2 * self._lengths[-1])
        if chosen or len(moves) == 1:
            self._lengths, self._final = [], {move: [] for move in moves}

    # Playing

    def due(self, size: int) -> list[Batch]:
        """The rest of this heat or of the final, so ordered that the moves keep in step."""
        first, length = (0, self._lengths[0]) if self._lengths else (_FINAL, self.games)
        batches = [
            Batch(move, range(first + n, first + min(n + size, length)))
            for move in self._running
            for n in range(len((self._final or self._heats)[move]), length, size)
        ]
        return sorted(batches, key=lambda batch: batch.numbers.start)

    def add(self, move: Move, wins: Sequence[bool]) -> None:
        (self._final or self._heats)[move] += wins
        if self._lengths and all(len(self._heats[m]) == self._lengths[0] for m in self._running):
            self._end_heat()

    def _end_heat(self) -> None:
        ranked = sorted(self._running, key=lambda move: -sum(self._heats[move]))
        leader = self._heats[ranked[0]]
        unbeaten = sum(estimate(self._heats[move], leader).high >= 0 for move in ranked)
        places = min(unbeaten, _places(len(ranked), self._lengths.pop(0)))
        if unbeaten == 1 or not self._lengths:
            self._lengths, places = [], 2
        self._running = ranked[: max(2, places)]
        self._final = {} if self._lengths else {move: [] for move in self._running}

    @property
    def finished(self) -> bool:
        return bool(self._final) and all(len(wins) == self.games for wins in self._final.values())

    @property
    def played(self) -> int:
        return sum(map(len, [*self._heats.values(), *self._final.values()]))

    @property
    def planned(self) -> int:
        """The most games that it will play in all."""
        total = sum(len(wins) for move, wins in self._heats.items() if move not in self._running)
        running, had = len(self._running), 0
        for length in self._lengths:
            total += running * (length - had)
            running, had = _places(running, length), length
        if not self._lengths:
            total = sum(map(len, self._heats.values()))
        return total + self.games * (len(self._final) or 2)

    # Reading

    def difference(self, move: Move, other: Move) -> Estimate:
        """How much likelier one finalist is to win than another, over the games of the final."""
        first, second = self._final.get(move, []), self._final.get(other, [])
        if not (shared := min(len(first), len(second))):
            return Estimate(math.nan, -1.0, 1.0, 0, is_rate=True, is_difference=True)
        return estimate(first[:shared], second[:shared])

    @property
    def worths(self) -> list[Worth]:
        """The heats' choice comes first, unless the final plainly overturns it.

        No other move is shown above the finalists: its few games, too, may have been lucky.
        """
        found = {move: _worth(move, wins) for move, wins in self._heats.items()}
        if self._final and min(map(len, self._final.values())) >= min(self.games, _FIRST_HEAT):
            found |= {move: _worth(move, wins) for move, wins in self._final.items()}
        top = list(self._final) or sorted(self._running, key=lambda m: _merit(found[m]))[:2]
        if len(top) == 2 and self.difference(*top).high < 0:
            top.reverse()
        ceiling = min(found[move].chance for move in top)
        rest = [
            worth._replace(chance=min(worth.chance, ceiling), low=min(worth.low, ceiling))
            for worth in sorted(found.values(), key=_merit)
            if worth.move not in top
        ]
        return [*(found[move] for move in top), *rest]


def _places(running: int, length: int) -> int:
    """How many moves outlast a heat. The first says little, so it drops only a fifth."""
    return max(2, math.ceil(running * (4 / 5 if length <= _FIRST_HEAT else 1 / 2)))


def _worth(move: Move, wins: list[bool]) -> Worth:
    won = rate(sum(wins), len(wins))
    return Worth(move, won.value, won.low, won.high, won.games)


def _merit(worth: Worth) -> tuple[float, int]:
    return -worth.chance if worth.games else 1, -worth.games
