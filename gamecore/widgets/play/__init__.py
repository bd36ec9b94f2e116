"""Whole games: the player, replays and saves."""
