"""The libraries that a browser lacks. Each is loaded only by the feature that needs it."""

from importlib.util import find_spec

from gamecore.words.errors import GameError
from gamecore.words.text import phrase


def installed(library: str) -> bool:
    return find_spec(library) is not None


def require(library: str, feature: str) -> None:
    """Say plainly that a feature, such as ".table", needs an install."""
    if not installed(library):
        raise GameError(phrase("simulation.needs-an-install", feature=feature, library=library))
