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
    """The dice of a test on a number line, beside every outcome and the exact chance.

    Args:
        need: The gap that the test asks of each element.
        **settings: Fragments, rerolls and dice, as for `success_chance`.

    Example:
        >>> from gamecore.stellarium import gap_explorer
        >>> explorer = gap_explorer({"gas": 3})
    """
    from gamecore.stellarium.explorers.gap_explorer import GapExplorer

    return GapExplorer(need, **settings)


def card_worth(kind: str) -> pd.DataFrame:
    """The points of lead that each "tile", "fragment" or "entity" of the practice pack brings.

    Args:
        kind: "tile", "fragment" or "entity".

    Example:
        >>> from gamecore.stellarium import card_worth
        >>> table = card_worth("tile")
    """
    from gamecore.stellarium.explorers.card_worth import measured

    return measured(kind)


def collision_bench(tiles: list[str] | None = None, **settings: object) -> CollisionBench:
    """Pick meteorites, and see their cores add up against each planet's cost.

    Args:
        tiles: The ids of the meteorites in hand.
        **settings: Any of `planets` (the ids of those on offer), `picked` (the tiles that start
            in the collision), `seed` (for a random hand) and `pack` (your own components).

    Example:
        >>> from gamecore.stellarium import collision_bench
        >>> bench = collision_bench(["t01", "t02", "t03"])
    """
    from gamecore.stellarium.explorers.collision_bench import CollisionBench

    return CollisionBench(tiles=tiles, **settings)
