"""Compiling ahead of the first game, so that the wait can be announced."""

from gamecore.skies.bots.fast.decide import best_move
from gamecore.skies.bots.fast.native import runs_without_compiling
from gamecore.skies.bots.fast.play import play_no_games
from gamecore.skies.game import SKIES


def prepare(bot: str = "expert") -> None:
    """Compile now, or load from the disk cache, rather than on first use.

    Args:
        bot: "random" or "expert".
    """
    play_no_games(bot)
    if bot == "expert":  # while the search is in memory, this adds only a few seconds
        setup = {"city": "roswell", "damaged": False, "hard_tiles": ()}
        best_move(SKIES.start(setup, SKIES.bundled_pack(), {"phase": "rooms"}))


def is_compiled(bot: str = "expert") -> bool:
    """False if the first game would wait for the compiler. Loads the disk cache if it can.

    Args:
        bot: "random" or "expert".
    """
    return runs_without_compiling(lambda: prepare(bot))
