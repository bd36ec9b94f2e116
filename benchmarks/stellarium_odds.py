"""Time `success_chance` beside icepool, then on the gap explorer's settings. Nothing is cached.

python benchmarks/stellarium_odds.py          # wall-clock time
python benchmarks/stellarium_odds.py --cpu    # processor time, for a busy machine
"""

from __future__ import annotations

import argparse
import random
import statistics
import sys
import time
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import product
from typing import Any

import icepool

from gamecore.stellarium import success_chance
from gamecore.stellarium.explorers.gap_state import MOST_FRAGMENTS, MOST_REROLLS, WIDEST_GAP
from gamecore.stellarium.odds import counting
from gamecore.stellarium.rules.elements import ELEMENT_DICE, ELEMENTS, TESTED, WATER_DICE

NEED = {"fire": 2, "metal": 2, "gas": 3}
LIMIT_MS = 50


def with_icepool() -> Fraction:
    def passes(water: int, *faces: int) -> bool:
        return all(abs(water - f) >= asked for f, asked in zip(faces, NEED.values(), strict=True))

    d4 = icepool.d(4)
    return icepool.map(passes, icepool.d(6), d4, d4, d4).probability(True)


def milliseconds(call: Callable[[], object], clock: Callable[[], float]) -> float:
    counting.odds_of.cache_clear()
    counting._lines.cache_clear()
    start = clock()
    call()
    return 1000 * (clock() - start)


def settings() -> list[dict[str, Any]]:
    """Each size of problem that the sliders can make, with 50 draws of gaps and fragments."""
    luck = random.Random(0)
    sizes = product(WATER_DICE, ELEMENT_DICE, (1, 2, 3), range(MOST_REROLLS + 1))
    return [
        {
            "need": {element: luck.randint(1, WIDEST_GAP) for element in TESTED[:elements]},
            "fragments": {element: luck.randint(0, MOST_FRAGMENTS) for element in ELEMENTS},
            "water_die": water_die,
            "element_die": element_die,
            "rerolls": {"any": rerolls},
        }
        for water_die, element_die, elements, rerolls in sizes
        for _ in range(50)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", action="store_true")
    clock = time.process_time if parser.parse_args().cpu else time.perf_counter
    with_ours = partial(success_chance, NEED)
    assert with_ours() == with_icepool()
    pairs = [
        (milliseconds(with_ours, clock), milliseconds(with_icepool, clock)) for _ in range(200)
    ]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"three elements, median of 200: gamecore {ours:.2f} ms, icepool {theirs:.2f} ms")

    times = [milliseconds(partial(success_chance, **each), clock) for each in settings()]
    print(
        f"{len(times):,} slider settings: median {statistics.median(times):.2f} ms, "
        f"slowest {max(times):.1f} ms (limit {LIMIT_MS})"
    )
    return int(ours >= theirs or max(times) > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
