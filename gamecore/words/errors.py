"""Every error that a user can cause."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from gamecore.words.text import Text, phrase, quote, say, slug, suggest


class GameError(Exception):
    """Something was asked that cannot be done. `text` holds the reason in both languages."""

    def __init__(self, text: Text | str) -> None:
        super().__init__(text)
        self.text = text if isinstance(text, Text) else Text(text, text)
        self.lang: str | None = None

    def __str__(self) -> str:
        return say(self.text, self.lang)

    def _render_traceback_(self) -> list[str]:
        """IPython shows this instead of a traceback: the cause is in the sentence."""
        return [f"{type(self).__name__}: {self}"]


class IllegalMove(GameError):
    """A move that the rules refuse. `rule` is the id of the rule that it breaks."""

    def __init__(self, text: Text | str, rule: str) -> None:
        super().__init__(text)
        self.rule = rule

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.text, self.rule), self.__dict__


class NotAMove(GameError):
    """Text that is no move in the game's notation."""


class BadSetup(GameError):
    """An option or a position that the game does not have."""


class BadFile(GameError):
    """A record, pack or exercise that cannot be read or written."""


def one_of(
    word: object, known: Iterable[str], what: Text, error: type[GameError] = BadSetup
) -> str:
    """The name in `known` that `word` spells, whatever its case and spacing."""
    known = list(known)
    if isinstance(word, str) and word in known:
        return str(word)
    by_slug = {slug(name): name for name in known}
    if isinstance(word, str) and slug(word) in by_slug:
        return by_slug[slug(word)]
    unknown = phrase("words.unknown-what-word")
    raise error(unknown(what=what, word=quote(word), help=suggest(word, by_slug.values())))
