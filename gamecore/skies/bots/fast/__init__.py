"""Under Falling Skies in compiled code. Only importing this loads Numba."""

from gamecore.skies.bots.fast.compiling import is_compiled, prepare
from gamecore.skies.bots.fast.decide import best_move
from gamecore.skies.bots.fast.play import BOTS, Result, follow_games, play_games

__all__ = ["BOTS", "Result", "best_move", "follow_games", "is_compiled", "play_games", "prepare"]
