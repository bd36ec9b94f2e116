"""Games and their rules."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from gamecore.bots.bot import Bot
from gamecore.engine.game import Game, check_language
from gamecore.engine.registry import rule_named, rules_of
from gamecore.formats import files
from gamecore.formats.files import JsonLike
from gamecore.words.errors import GameError
from gamecore.words.rulebook import Rule
from gamecore.words.text import phrase, quote, switch_language

if TYPE_CHECKING:
    pass


def new(
    game: str,
    *,
    seed: int | None = None,
    chance: str = "seeded",
    position: JsonLike | None = None,
    pack: Any = None,
    lang: str | None = None,
    **setup: Any,
) -> Game:
    """Start "skies", "stellarium" or "sillage". With `chance="manual"` you type the dice."""
    rules = rules_of(game)
    return Game(rules, setup, seed=seed, chance=chance, position=position, pack=pack, lang=lang)


def load(path: files.PathLike, *, lang: str | None = None) -> Game:
    """Open a saved record."""
    lang = None if lang is None else check_language(lang)
    try:
        return Game.from_bytes(files.read_bytes(path), lang=lang)
    except GameError as error:
        failure = files.in_file(path, error.text)
        failure.lang = lang
        raise failure from error


def bot(game: str, name: Any) -> Bot:
    """A bundled bot ("random", "greedy", "expert"), or your own function or class."""
    return Bot(rules_of(game), name)


def rule(rule_id: str) -> Rule:
    """Our statement of a rule, such as "skies.aa-gun", with where it comes from."""
    return rule_named(rule_id)


def set_language(lang: str) -> None:
    """Put every board, message, exercise and hint into "en" or "fr"."""
    switch_language(check_language(lang))


def a_game(game: object) -> Game:
    if isinstance(game, Game):
        return game
    message = phrase("engine.not-a-game")
    raise GameError(message(game=quote(game)))
