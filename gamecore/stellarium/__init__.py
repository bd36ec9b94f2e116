"""Stellarium: planets from meteorites, and life from the gaps between dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.stellarium.odds import success_chance

if TYPE_CHECKING:
    import pandas as pd

    from gamecore.stellarium.explorers.collision_bench import CollisionBench
    from gamecore.stellarium.explorers.gap_explorer import GapExplorer

__all__ = ["card_worth", "collision_bench", "gap_explorer", "success_chance"]


def gap_explorer(need: dict[str, int] | None = None, **settings: object) -> GapExplorer:
    """The dice of a test on a number line, beside every outcome and the exact chance."""
    from gamecore.stellarium.explorers.gap_explorer import GapExplorer

    return GapExplorer(need, **settings)


def card_worth(kind: str) -> pd.DataFrame:
    """The points of lead that each "tile", "fragment" or "entity" of the practice pack brings."""
    from gamecore.stellarium.explorers.card_worth import measured

    return measured(kind)


def collision_bench(tiles: list[str] | None = None, **settings: object) -> CollisionBench:
    """Pick meteorites, and see their cores add up against each planet's cost."""
    from gamecore.stellarium.explorers.collision_bench import CollisionBench

    return CollisionBench(tiles=tiles, **settings)
