"""Stellarium: planets from meteorites, and life from the gaps between dice."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.stellarium.odds import success_chance

if TYPE_CHECKING:
    from gamecore.stellarium.explorers.collision_bench import CollisionBench
    from gamecore.stellarium.explorers.gap_explorer import GapExplorer

__all__ = ["collision_bench", "gap_explorer", "success_chance"]


def gap_explorer(need: dict[str, int] | None = None, **settings: object) -> GapExplorer:
    """The dice of a test on a number line, beside every outcome and the exact chance."""
    from gamecore.stellarium.explorers.gap_explorer import GapExplorer

    return GapExplorer(need, **settings)


def collision_bench(**settings: object) -> CollisionBench:
    """Pick meteorites, and see their cores add up against each planet's cost."""
    from gamecore.stellarium.explorers.collision_bench import CollisionBench

    return CollisionBench(**settings)
