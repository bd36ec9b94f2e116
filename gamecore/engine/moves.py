"""Moves and their notation."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Mapping
from functools import lru_cache

from gamecore.words.errors import NotAMove
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import Text, phrase, quote, slug, suggest

MAX_MOVE_LENGTH = 300


class Move(str):
    """A move is its notation, in the one spelling that `legal_moves` lists: a verb, then words."""

    __slots__ = ()

    @classmethod
    def of(cls, *words: object) -> Move:
        return cls(" ".join(map(str, words)))

    @property
    def verb(self) -> str:
        return self.partition(" ")[0]

    @property
    def args(self) -> list[str]:
        return self.split()[1:]


@lru_cache(maxsize=65_536, typed=True)
def spell(*words: Hashable) -> Move:
    """`Move.of`, remembered: a game lists the same few moves again and again."""
    return Move.of(*words)


def split_move(
    text: object, examples: Mapping[str, str], book: Rulebook | None = None
) -> tuple[str, list[str]]:
    """The verb and the other words, in lower case. `examples` has one move for each verb."""
    typed = text if isinstance(text, str) and len(text) <= MAX_MOVE_LENGTH else ""
    words = re.sub("[,;]", " ", typed).lower().split()
    if book and words and words[0] not in examples:
        words[0] = book.notation.get(slug(words[0]), words[0])
    if not words or words[0] not in examples:
        verbs = nearest(words and words[0], examples, book)
        raise NotAMove(phrase("engine.unknown-verb", text=quote(text), help=verbs))
    return words[0], words[1:]


def nearest(typed: object, words: Collection[str], book: Rulebook | None) -> Text:
    """What would be accepted, as each language types it."""
    french = [book.as_typed(word).fr for word in words] if book else words
    return Text(suggest(typed, words).say("en"), suggest(typed, french).say("fr"))


def misspelt(text: object, example: Text | str, hint: Text | str = "") -> NotAMove:
    """The error for a known verb with the wrong words after it."""
    return NotAMove(phrase("engine.misspelt-move", text=quote(text), example=example, hint=hint))
