"""Whole games of Under Falling Skies in compiled code. Only importing this loads Numba."""

from gamecore.skies.fast.play import BOTS, Result, is_compiled, play_games, prepare

__all__ = ["BOTS", "Result", "is_compiled", "play_games", "prepare"]
