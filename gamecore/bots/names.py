"""What a page calls a bot."""

from gamecore.words.text import Text, phrase

_TRANSLATED = ("random", "greedy", "expert", "apprentice")


def bot_name(name: str) -> Text | str:
    """One of a user's own keeps the name that they gave it."""
    return phrase(f"bots.named-{name}") if name in _TRANSLATED else name
