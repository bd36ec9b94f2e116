"""Games, their rules and their components, and how to change them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from gamecore.bots.bot import Bot
from gamecore.engine.game import Game, check_language
from gamecore.engine.house_rules import Change, derive
from gamecore.engine.registry import rule_named, rules_of
from gamecore.engine.rules import AnyState, Refusal
from gamecore.engine.verbs import Args
from gamecore.formats import files
from gamecore.formats.files import JsonLike
from gamecore.formats.packs import Pack, PackSource
from gamecore.words.errors import GameError
from gamecore.words.rulebook import Rule
from gamecore.words.text import phrase, quote, switch_language


def new(
    game: str,
    *,
    seed: int | None = None,
    chance: str = "seeded",
    position: JsonLike | None = None,
    pack: PackSource = None,
    lang: str | None = None,
    **setup: object,
) -> Game:
    """Start a game.

    Args:
        game: "skies", "stellarium", "sillage", or the name of a game of your own.
        seed: Fixes every roll and draw. By default it is chosen at random.
        chance: "seeded", or "manual" to play the rolls and draws yourself, as from real dice.
        position: Where to start, as `Game.position` gives it. What is left out is as at the start.
        pack: Your own components: a folder, or what `gamecore.pack` gives.
        lang: "en" or "fr", for this game alone.
        **setup: The game's own options, such as `city` and `threat`, or `players`.

    Example:
        >>> gamecore.new("skies", city="roswell", threat=1, seed=7)
        <Under Falling Skies: round 1, dice>
    """
    rules = rules_of(game)
    return Game(rules, setup, seed=seed, chance=chance, position=position, pack=pack, lang=lang)


def load(path: files.PathLike, *, lang: str | None = None) -> Game:
    """Open a saved game, by playing its moves again.

    Args:
        path: A file that `Game.save` wrote, or a record typed by hand.
        lang: "en" or "fr", for this game alone.

    Example:
        >>> gamecore.new("skies", seed=7).save("mine.json")
        >>> gamecore.load("mine.json").seed
        7
    """
    lang = None if lang is None else check_language(lang)
    try:
        return Game.from_bytes(files.read_bytes(path), lang=lang)
    except GameError as error:
        failure = files.in_file(path, error.text)
        failure.lang = lang
        raise failure from error


def bot(game: str, name: object) -> Bot:
    """A bot, whose `choose(game)` gives a move.

    Args:
        game: The name of the game that it plays.
        name: "random", "greedy", "expert", or your own: a function `(view, moves)`, or a class
            with such a `choose` method.

    Example:
        >>> game = gamecore.new("skies", seed=7)
        >>> gamecore.bot("skies", "greedy").choose(game) in game.legal_moves()
        True
    """
    return Bot(rules_of(game), name)


def rule(rule_id: str) -> Rule:
    """Our statement of a rule, with where it comes from.

    Args:
        rule_id: An id, as an event or a refusal gives it. A rule's name or title is enough, if
            only one game has it.

    Example:
        >>> gamecore.rule("aa-gun").id, gamecore.rule("skies.aa-gun").origin
        ('skies.aa-gun', 'book')
    """
    return rule_named(rule_id)


def pack(game: str, source: PackSource = None) -> Pack:
    """A game's components. Their `changed` method makes a copy with other numbers.

    Args:
        game: The game's name.
        source: The folder of a pack of your own. By default it is the bundled pack.

    Example:
        >>> harder = gamecore.pack("skies").changed({"sky.1.easy.research": [5, 1, 3, 13]})
        >>> game = gamecore.new("skies", pack=harder)
    """
    found: Pack = rules_of(game).load_pack(source)
    return found


def house_rule(
    game: str,
    name: str,
    verb: str,
    *,
    effect: Callable[..., AnyState] | None = None,
    options: Callable[[AnyState], Iterable[Args]] | None = None,
    refusal: Callable[..., Refusal | None] | None = None,
    phase: str | None = None,
    says: str | None = None,
) -> str:
    """Make a game that differs from another by one verb, and return its name.

    It has the same board, components and dice, and the bots that play on the readable rules.

    Args:
        game: The name of the game to change, which may itself be a house rule.
        name: A name for the new game.
        verb: The first word of the moves to change, such as "place".
        effect: Replaces what the verb does: `(state, log, *words)` returns the next state.
        options: Replaces the list of words worth trying: `(state)` returns tuples of them.
        refusal: Replaces what forbids it: `(state, *words)` returns `None` or `refuse(rule)`.
        phase: Which verb is meant, where two phases have different verbs of that name.
        says: The rule in a sentence, for `refuse("house-rule")` and `log("house-rule", state)`.

    Example:
        >>> from gamecore.skies.rules.dice import place_worker
        >>> calm = gamecore.house_rule("skies", "No reroll", "place", effect=place_worker)
        >>> game = gamecore.new(calm, position={"hand": ["g2", "g4", "g6", "w1", "w5"]})
        >>> events = game.play("place w1 A1")
        >>> game.position()["hand"]
        ['g2', 'g4', 'g6', 'w5']
    """
    change = Change(verb, phase, str(says or name), effect, options, refusal)
    return derive(rules_of(game), name, change).name


def set_language(lang: str) -> None:
    """Put every board, message, exercise and hint into one language.

    Args:
        lang: "en" or "fr". A game that was given a `lang` of its own keeps it.

    Example:
        >>> gamecore.set_language("fr")
        >>> print(gamecore.new("skies", seed=7))
        <Under Falling Skies: manche 1, dés>
        >>> gamecore.set_language("en")
    """
    switch_language(check_language(lang))


def a_game(game: object) -> Game:
    if isinstance(game, Game):
        return game
    raise GameError(phrase("engine.not-a-game", game=quote(game)))
