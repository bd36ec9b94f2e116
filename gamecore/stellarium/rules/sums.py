"""Can some of these tiles add up to exactly that cost? This is arithmetic, and holds no rule.

Trying every choice of tiles would double the work with each tile in hand. So we keep only the
totals that the tiles can make. Start with the total 0; each tile then adds its core to every
total so far. With one element, and tiles worth 2 and 3:

    {0}  then  {0, 2}  then  {0, 2, 3, 5}

A set of totals is stored as an integer, in which bit n means "n can be made". Adding a tile to
every total is then one shift, and joining two sets is one `|`:

    000001  then  000101  then  101101

With four elements, a total is first written as one number, with a digit for each element. In base
ten, 2 fire and 1 gas would be 2001. Adding two such numbers adds each element, as long as no digit
carries over.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import permutations, product

from gamecore.stellarium.rules.elements import ELEMENTS, Mix

Totals = int
"""A set of totals, a bit for each."""


class Sums:
    def __init__(self, cores: Mapping[str, Mix], most: int) -> None:
        """No cost asks for more than `most` of one element."""
        self._most = most
        # Large enough that adding a tile to a total that is worth keeping never carries.
        self._base = most + max(max(core) for core in cores.values()) + 1
        self._tiles = {tile: self._as_number(core) for tile, core in cores.items()}
        any_last_digit = (1 << (most + 1)) - 1
        first_digits = product(range(most + 1), repeat=len(ELEMENTS) - 1)
        self._worth_keeping: Totals = sum(
            any_last_digit << self._as_number((*digits, 0)) for digits in first_digits
        )
        # Listing moves asks about the same hand and the same costs many times.
        self._made_by = lru_cache(maxsize=2048)(self._find_made_by)
        self._paying = lru_cache(maxsize=4096)(self._find_paying)

    def can_make(self, cost: Mix, tiles: tuple[str, ...], drops: int = 0, swaps: int = 0) -> bool:
        """Powers may take `drops` icons off the cost, and change the element of `swaps` icons."""
        return bool(self._made_by(tiles) & self._paying(cost, drops, swaps))

    def _as_number(self, mix: Iterable[int]) -> int:
        number = 0
        for digit in mix:
            number = number * self._base + digit
        return number

    def _find_made_by(self, tiles: tuple[str, ...]) -> Totals:
        totals = 1
        for tile in tiles:
            totals |= (totals << self._tiles[tile]) & self._worth_keeping
        return totals

    def _find_paying(self, cost: Mix, drops: int, swaps: int) -> Totals:
        """The cost itself, and every cost that the powers can turn it into."""
        totals = 1 << self._as_number(cost) if max(cost) <= self._most else 0
        if drops:
            totals |= self._paying(cost, 0, swaps)
            for element in cost.named():
                totals |= self._paying(cost.plus(element, -1), drops - 1, swaps)
        elif swaps:
            for old, new in permutations(ELEMENTS, 2):
                if cost.of(old):
                    totals |= self._paying(cost.plus(old, -1).plus(new, 1), 0, swaps - 1)
        return totals
