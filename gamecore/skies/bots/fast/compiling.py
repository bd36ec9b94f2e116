"""Compiling ahead of the first game, so that the wait can be announced."""

import threading
from typing import Any

from numba.core import event

from gamecore.skies.bots.fast.decide import best_move
from gamecore.skies.bots.fast.play import play_no_games
from gamecore.skies.game import SKIES


def prepare(bot: str = "expert") -> None:
    """Compile now, or load from the disk cache, rather than on first use."""
    play_no_games(bot)
    if bot == "expert":  # while the search is in memory, this adds only a few seconds
        setup = {"city": "roswell", "damaged": False, "hard_tiles": ()}
        best_move(SKIES.start(setup, SKIES.bundled_pack(), {"phase": "rooms"}))


class _NotCachedError(Exception):
    pass


class _StopCompiling(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self.thread = threading.get_ident()

    def on_start(self, event: Any) -> None:
        if threading.get_ident() == self.thread:
            raise _NotCachedError

    def on_end(self, event: Any) -> None:
        pass


def is_compiled(bot: str = "expert") -> bool:
    """False if the first game would wait for the compiler. Loads the disk cache if it can."""
    try:
        with event.install_listener("numba:compile", _StopCompiling()):
            prepare(bot)
    except _NotCachedError:
        return False
    return True
