"""A state to and from plain data."""

from gamecore.stellarium.position.fields import write
from gamecore.stellarium.position.reading import read

__all__ = ["read", "write"]
