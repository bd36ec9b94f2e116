"""The games by name. The package registers its own; each loads on first use."""

from __future__ import annotations

from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import resolve
from gamecore.words.errors import one_of
from gamecore.words.rulebook import Rule
from gamecore.words.text import phrase

_GAMES: dict[str, PhasedRules | str] = {}


def register(name: str, rules: PhasedRules | str) -> None:
    """Add a game, as its rules or as "module:name"."""
    _GAMES[name] = rules


def game_names() -> list[str]:
    return list(_GAMES)


def rule_named(rule_id: str) -> Rule:
    return rules_of(str(rule_id).partition(".")[0]).book.rule(rule_id)


def rules_of(name: object) -> PhasedRules:
    rules: PhasedRules = resolve(_GAMES[one_of(name, _GAMES, phrase("engine.game"))])
    return rules
