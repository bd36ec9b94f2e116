"""The exact chance of a test: of one described in a call, and of those on the table."""

from gamecore.stellarium.odds.counting import success_chance

__all__ = ["success_chance"]
