"""Sillage, a card game for 2 to 5 players by Patrick Renault, with a practice pack of our own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.formats.files import Json
from gamecore.formats.packs import PackSource

if TYPE_CHECKING:
    import pandas as pd

    from gamecore.sillage.bots.thumb import RulesOfThumb
    from gamecore.sillage.explorers.influence_sandbox import InfluenceSandbox

__all__ = ["card_worth", "influence_sandbox", "rules_of_thumb"]


def influence_sandbox(
    *,
    players: int = 3,
    position: Json | None = None,
    duel_threshold: bool = False,
    pack: PackSource = None,
) -> InfluenceSandbox:
    """Lay out, turn and attack Actions freely, and see who would implant and why.

    Args:
        players: From 2 to 5.
        position: The table to start from, as in `gamecore.new`.
        duel_threshold: With two players, whether the winner must also reach the planet's number.
        pack: Your own components.

    Example:
        >>> from gamecore.sillage import influence_sandbox
        >>> sandbox = influence_sandbox(players=2)
    """
    from gamecore.sillage.explorers.influence_sandbox import InfluenceSandbox

    return InfluenceSandbox(players, position, duel_threshold, pack)


def rules_of_thumb(without: str | None = None) -> RulesOfThumb:
    """A bot that follows the strategy lesson's advice, or all of it but the rule named.

    Args:
        without: The name of a rule of thumb to leave out.

    Example:
        >>> from gamecore.sillage import rules_of_thumb
        >>> bot = gamecore.bot("sillage", rules_of_thumb())
    """
    from gamecore.sillage.bots.thumb import RulesOfThumb

    return RulesOfThumb(without)


def card_worth(kind: str) -> pd.DataFrame:
    """The points a round that each "action", or each "poukram", brings in the practice pack.

    Args:
        kind: "action" or "poukram".

    Example:
        >>> from gamecore.sillage import card_worth
        >>> table = card_worth("action")
    """
    from gamecore.sillage.explorers.card_worth import measured

    return measured(kind)
