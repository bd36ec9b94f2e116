"""Measuring a game: exact odds, many games at once, and their intervals."""
