"""Widgets that explore one rule of this game."""
