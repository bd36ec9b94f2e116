"""The games that training plays."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gamecore.skies.game import SKIES
from gamecore.skies.pack import TILES
from gamecore.skies.rules.state import State

FIRST_SEED = 2**63  # past any seed that a game can have
BATCH = 500  # games between two spells of learning


def starts_of(city: str, skies: Sequence[int]) -> list[State]:
    """Both sides of a city under every sky. `skies` says how often those of each threat come up."""
    return [
        SKIES.start({"city": city, "damaged": side, "hard_tiles": tiles}, SKIES.bundled_pack(), {})
        for side in (False, True)
        for threat, weight in enumerate(skies)
        for tiles in [*combinations(TILES, threat)] * weight
    ]


def seeds_from(first: int) -> NDArray[np.uint64]:
    return np.arange(BATCH, dtype=np.uint64) + np.uint64(first)
