"""Rolls and draws typed from a real table."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import takewhile

from gamecore.engine.game import Game
from gamecore.engine.rules import Viewer
from gamecore.words.errors import NotAMove


def completed(game: Game, text: str) -> str:
    """Only what came up need be typed, with commas or without."""
    given = _given_words(game)
    words = text.replace(",", " ").replace(";", " ").split()
    for start in ([], given[:1], given):
        with suppress(NotAMove):
            return game.rules.parse(game.state, " ".join([*start, *words]))
    has_verb = "".join(words[:1]).lower() in game.rules.examples
    return " ".join(words if has_verb else [*given, *words])


def example_outcome(game: Game, viewer: Viewer, lang: str) -> str:
    """Empty for a card: it is typed by its name, which its id need not resemble."""
    rules, given = game.rules, _given_words(game)
    if rules.has_secrets and viewer != "all":  # which cards are left is one of them
        example = rules.examples[given[0]]
    else:
        outcomes = game.legal_moves()
        example = outcomes[len(outcomes) * 2 // 5]
    words = rules.book.as_typed(example).say(lang).split()[len(given) :]
    return "" if any(re.match("[a-z]{3}", word) for word in words) else " ".join(words)


def _given_words(game: Game) -> list[str]:
    """How every outcome of the due roll or draw begins, such as "roll water"."""
    verb, *outcome = game.chance_move().split()
    others = [move.args for move in game.legal_moves()]
    shared = takewhile(lambda words: len(set(words)) == 1, zip(outcome[:-1], *others, strict=False))
    return [verb, *(words[0] for words in shared)]
