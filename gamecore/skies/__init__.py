"""Under Falling Skies, by Tomáš Uhlíř (Czech Games Edition, 2020). Unofficial."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamecore.widgets.descent_explorer import DescentExplorer

__all__ = ["descent_explorer"]


def descent_explorer(**start: Any) -> DescentExplorer:
    """Place ships, and see where each of the six values of a die takes them."""
    from gamecore.widgets.descent_explorer import DescentExplorer

    return DescentExplorer(**start)
