"""Sillage, a card game for 2 to 5 players by Patrick Renault, with a practice set of our own."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamecore.sillage.explorers.influence_sandbox import InfluenceSandbox

__all__ = ["influence_sandbox"]


def influence_sandbox(
    *,
    players: int = 3,
    position: dict[str, Any] | None = None,
    duel_threshold: bool = False,
    pack: Any = None,
) -> InfluenceSandbox:
    """Lay out, turn and attack Actions freely, and see who would implant and why."""
    from gamecore.sillage.explorers.influence_sandbox import InfluenceSandbox

    return InfluenceSandbox(players, position, duel_threshold, pack)
