"""The bots' names: which one fills a seat, and what a page calls each."""

from gamecore.engine.phased import PhasedRules
from gamecore.words.text import Text, phrase

_TRANSLATED = ("random", "greedy", "expert", "apprentice")


def usual_bot(rules: PhasedRules) -> str:
    """Who fills a seat that the user left open."""
    return "greedy" if "greedy" in rules.bots else "random"


def bot_name(name: str) -> Text | str:
    """One of a user's own keeps the name that they gave it."""
    return phrase(f"bots.named-{name}") if name in _TRANSLATED else name
