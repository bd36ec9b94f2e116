"""The games by name: our own, those of installed packages, and those of a user's code."""

from __future__ import annotations

import sys
import warnings
from importlib.util import module_from_spec, spec_from_file_location
from inspect import isabstract

from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import resolve
from gamecore.formats import files
from gamecore.words.errors import BadSetup, GameError, one_of
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, either, phrase, quote, slug

ENTRY_POINTS = "gamecore.games"
_GAMES: dict[str, PhasedRules | str] = {}


def register(name: str, rules: PhasedRules | type[PhasedRules] | str) -> None:
    """Add a game, so that `gamecore.new(name)` and every other call know it.

    Args:
        name: The `name` of its rules.
        rules: Its `PhasedRules`, or "module:name" to load them on first use.

    Raises:
        BadSetup: It lacks something without which it cannot be played.

    Example:
        >>> from gamecore.kit.pig import Pig
        >>> gamecore.register("pig", Pig)
        >>> gamecore.new("pig").legal_moves()
        ['throw']
    """
    _GAMES[name] = rules if isinstance(rules, str) else _checked(rules)


def register_file(path: files.PathLike) -> list[str]:
    """Run a Python file, and register the games that it defines. Returns their names.

    This runs code, so it is only for a file that the user names: never one that a record names.
    """
    path = files.as_path(path).resolve()
    name = f"gamecore_game_{slug(path.stem).replace('-', '_').replace('.', '_')}"
    spec = spec_from_file_location(name, path)
    if not (spec and spec.loader and path.is_file()):
        raise files.in_file(path, phrase("engine.not-a-python-file"))
    before = dict(_GAMES)
    sys.modules[name] = module = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
        for kind in vars(module).values():
            if isinstance(kind, type) and issubclass(kind, PhasedRules) and kind.__module__ == name:
                rules = _checked(kind)
                _GAMES[rules.name] = rules
    except Exception as error:
        why = error.text if isinstance(error, GameError) else repr(error)
        raise files.in_file(path, phrase("engine.file-failed", why=why)) from error
    found = [game for game, rules in _GAMES.items() if rules is not before.get(game)]
    if not found:
        raise files.in_file(path, phrase("engine.no-game-in-file"))
    for game in found:
        rules_of(game).file = path
    return found


def from_file(path: files.PathLike, name: str) -> PhasedRules:
    """How a worker process gets a game that `register_file` found."""
    known = _GAMES.get(name)
    if not (isinstance(known, PhasedRules) and known.file == path):
        register_file(path)
    return rules_of(name)


def game_names() -> list[str]:
    """The registered games, house rules aside."""
    return [name for name, rules in _GAMES.items() if isinstance(rules, str) or not rules.based_on]


def rules_of(name: object) -> PhasedRules:
    known = _GAMES
    if not (isinstance(name, str) and slug(name) in known):
        known = _installed() | known
    name = one_of(name, known, phrase("engine.game"))
    rules = known[name]
    if isinstance(rules, str):
        rules = _GAMES[name] = _checked(resolve(rules))
    return rules


def rule_named(rule_id: object) -> Rule:
    """By its id, such as "skies.arrow", or by its last part where only one game has it."""
    game, dot, name = str(rule_id).partition(".")
    if dot and name == "house-rule":  # the one rule that is not in the game's own book
        books = [rules.book for rules in _GAMES.values() if not isinstance(rules, str)]
        books = [book for book in reversed(books) if rule_id in book.rules]
        return (books[0] if books else rules_of(game).book).rule(rule_id)
    if dot:
        return rules_of(game).book.rule(rule_id)
    by_name: dict[str, list[Rule]] = {}
    for game in game_names():
        for rule in rules_of(game).book.rules.values():
            for word in {rule.id.partition(".")[2], slug(rule.title.en), slug(rule.title.fr)}:
                by_name.setdefault(word, []).append(rule)
    found = by_name[one_of(rule_id, by_name, phrase("words.rule"), GameError)]
    if len(found) > 1:
        ids = either(repr(rule.id) for rule in found)
        raise GameError(phrase("engine.which-rule", name=quote(rule_id), ids=ids))
    return found[0]


def _installed() -> dict[str, PhasedRules | str]:
    from importlib.metadata import entry_points  # slow to import, and seldom needed

    return {point.name: point.value for point in entry_points(group=ENTRY_POINTS)}


def _checked(given: object) -> PhasedRules:
    kind = given if isinstance(given, type) else type(given)
    if not issubclass(kind, PhasedRules):
        raise BadSetup(phrase("engine.not-rules", rules=quote(given)))
    lacks = [
        part for part in ("name", "title", "book", "table", "phases") if not hasattr(kind, part)
    ]
    lacks += sorted(kind.__abstractmethods__) if isabstract(kind) else []
    if lacks:
        raise BadSetup(phrase("engine.game-lacks", game=kind.__name__, what=lacks))
    rules = given if isinstance(given, PhasedRules) else kind()
    slots = {slot.rstrip("?.") for verb in rules.verbs.values() for slot in verb.slots}
    if unknown := sorted(slots - rules.words.keys()):
        what = phrase("engine.words-for", slots=unknown)
        raise BadSetup(phrase("engine.game-lacks", game=kind.__name__, what=what))
    if missing := _missing_refusals(rules):
        message = phrase("engine.game-lacks", game=kind.__name__, what=missing)
        warnings.warn(str(message), stacklevel=3)
    return rules


def _missing_refusals(rules: PhasedRules) -> Text | None:
    """The game plays without them, but cannot name the rule against a move in the wrong phase."""
    if type(rules).untimely is not PhasedRules.untimely:
        return None
    names = [f"{p.name}-phase" for p in rules.phases if 0 < len(p.verbs) < len(rules.verbs)]
    missing = [name for name in names if f"{rules.book.game}.{name}" not in rules.book.rules]
    return phrase("engine.rules-for-phases", names=missing) if missing else None
