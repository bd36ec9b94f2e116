"""Can some of these tiles add up to exactly that cost?

A set of mixes is one big integer with a bit for each mix, so adding a tile to every sum so far
is one shift. That stays fast with any number of tiles in hand.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import permutations, product

from gamecore.stellarium.rules.elements import ELEMENTS, Mix


class Sums:
    def __init__(self, cores: Mapping[str, Mix], most: int) -> None:
        """No cost asks for more than `most` of one element."""
        self._most = most
        self._base = most + max(max(core) for core in cores.values()) + 1
        self._shifts = {tile: self._place(core) for tile, core in cores.items()}
        row = (1 << most + 1) - 1
        starts = product(range(most + 1), repeat=3)
        self._useful = sum(row << self._place((*start, 0)) for start in starts)
        self._made_by = lru_cache(maxsize=2048)(self._find_made_by)
        self._costs = lru_cache(maxsize=4096)(self._find_costs)

    def can_make(self, cost: Mix, tiles: tuple[str, ...], waives: int = 0, swaps: int = 0) -> bool:
        """`waives` icons of the cost may be dropped, and `swaps` may change their element."""
        return bool(self._made_by(tiles) & self._costs(cost, waives, swaps))

    def _place(self, mix: Iterable[int]) -> int:
        place = 0
        for number in mix:
            place = place * self._base + number
        return place

    def _find_made_by(self, tiles: tuple[str, ...]) -> int:
        sums = 1
        for tile in tiles:
            sums |= sums << self._shifts[tile] & self._useful
        return sums

    def _find_costs(self, cost: Mix, waives: int, swaps: int) -> int:
        costs = 1 << self._place(cost) if max(cost) <= self._most else 0
        if waives:
            costs |= self._costs(cost, 0, swaps)
            for element in cost.named():
                costs |= self._costs(cost.plus(element, -1), waives - 1, swaps)
        elif swaps:
            for old, new in permutations(ELEMENTS, 2):
                if cost.of(old):
                    costs |= self._costs(cost.plus(old, -1).plus(new, 1), 0, swaps - 1)
        return costs
