"""The game that the address of the site's page holds."""

from __future__ import annotations

import os

from gamecore.lessons.links import follow
from gamecore.widgets.play.player import side_board
from gamecore.widgets.play.stepper import Stepper


def linked_game() -> Stepper | None:
    """At the link's moment, as an onlooker sees it."""
    if not (link := os.environ.get("GAMECORE_LINK")):
        return None
    game, moment = follow(link)
    stepper = Stepper(game, side_board, player="public")
    stepper.replay.stand_at(moment)
    stepper.update()
    return stepper
