"""Under Falling Skies, by Tomáš Uhlíř (Czech Games Edition, 2020). Unofficial."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gamecore.skies.bots.habits import Allows, Habit
    from gamecore.skies.explorers.descent_explorer import DescentExplorer

__all__ = ["descent_explorer", "habit"]


def descent_explorer(**start: object) -> DescentExplorer:
    """Place ships, and see where each of the six values of a die takes them.

    Args:
        **start: Any of `ships` (like ["B11", "B13"]), `column`, `die` (1 to 6), `room` ("plain",
            "-1" or "aa-gun"), `hard_tiles` (from 1 to 4) and `mothership` (its row).

    Example:
        >>> from gamecore.skies import descent_explorer
        >>> explorer = descent_explorer(ships=["B11", "B13"], column="B", die=3)
    """
    from gamecore.skies.explorers.descent_explorer import DescentExplorer

    return DescentExplorer(**start)


def habit(allows: Allows) -> Habit:
    """The expert as a bot, held to a habit. Where that allows no placement at all, it is free.

    Args:
        allows: `allows(view, die, space)` says whether a die such as "g5" may go on a space
            such as "B2".

    Example:
        >>> from gamecore.skies import habit
        >>> no_guns = habit(lambda view, die, space: space[1] != "1")
    """
    from gamecore.skies.bots.habits import Habit

    return Habit(allows)
