"""Under Falling Skies, by Tomáš Uhlíř (Czech Games Edition, 2020). Unofficial."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamecore.skies.bots.habits import Allows, Habit
    from gamecore.skies.explorers.descent_explorer import DescentExplorer

__all__ = ["descent_explorer", "habit"]


def descent_explorer(**start: Any) -> DescentExplorer:
    """Place ships, and see where each of the six values of a die takes them."""
    from gamecore.skies.explorers.descent_explorer import DescentExplorer

    return DescentExplorer(**start)


def habit(allows: Allows) -> Habit:
    """The expert as a bot, placing a die only where `allows(view, die, space)` is true.

    `die` is like "g5" and `space` like "B2". When the habit allows no placement at all, the
    expert is free for that move.
    """
    from gamecore.skies.bots.habits import Habit

    return Habit(allows)
