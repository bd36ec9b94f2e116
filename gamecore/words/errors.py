"""Every error that a user can cause."""

from __future__ import annotations

from collections.abc import Iterable

from gamecore.words.text import Text, phrase, quote, say, slug, suggest


class GameError(Exception):
    """Something was asked that cannot be done, and nothing has changed.

    `text` holds the reason in both languages.

    Example:
        >>> try:
        ...     gamecore.new("skies").undo()
        ... except gamecore.GameError as error:
        ...     print(error.text.say("fr"))
        Rien à annuler.
    """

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
    """A move that the rules refuse. `rule` is the id of the rule that it breaks.

    Example:
        >>> try:
        ...     gamecore.new("skies").play("dig")
        ... except gamecore.IllegalMove as error:
        ...     print(error.rule)
        skies.dice-phase
    """

    def __init__(self, text: Text | str, rule: str) -> None:
        super().__init__(text)
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.text, self.rule), self.__dict__


class NotAMove(GameError):
    """Text that is no move in the game's notation.

    Example:
        >>> gamecore.new("skies").play("fly")
        Traceback (most recent call last):
        gamecore.words.errors.NotAMove: 'fly' is not a move. ...
    """


class BadSetup(GameError):
    """An option, a name or a position that the game does not have.

    Example:
        >>> gamecore.new("skies", city="paris")
        Traceback (most recent call last):
        gamecore.words.errors.BadSetup: Unknown city 'paris'. ...
    """


class BadFile(GameError):
    """A file that cannot be read or written.

    Example:
        >>> gamecore.load("lost.json")
        Traceback (most recent call last):
        gamecore.words.errors.BadFile: lost.json: ...
    """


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
    unknown = phrase("words.unknown-name")
    raise error(unknown(what=what, word=quote(word), help=suggest(word, by_slug.values())))
