"""Sentences in English and French, put into words only when someone reads them."""

from __future__ import annotations

import difflib
import os
import re
import string
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

from gamecore.words.catalogue import pair

LANGUAGES = ("en", "fr")
MAX_NAME = 1_000
_FEW = 20
"""A longer list of valid words would bury the likely one."""
_ARTICLES = [
    (r"\bà Joueur (?=\d)", "au joueur "),
    (r"\bÀ Joueur (?=\d)", "Au joueur "),
    (r"\b([dD])e Joueur (?=\d)", r"\1u joueur "),
    (r"(?<=[a-zà-ÿ] )Joueur (?=\d)", "le joueur "),
    (r"(?<=[:;,] )Joueur (?=\d (\(.*?\) )?[a-zà-ÿ])", "le joueur "),
    (r"Joueur (?=\d(,| \(.*?\))? [a-zà-ÿ])", "Le joueur "),
]
_language = "fr" if os.environ.get("GAMECORE_LANG", "").lower() == "fr" else "en"
_chosen = bool(os.environ.get("GAMECORE_LANG"))
_listeners: list[Callable[[], None]] = []


def language() -> str:
    """The language of everything that has none of its own."""
    return _language


def language_is_chosen() -> bool:
    """Whether someone has asked for it, so that a page's own memory must not replace it."""
    return _chosen


def switch_language(lang: str) -> None:
    global _language, _chosen
    _language, _chosen = lang, True
    for listener in _listeners:
        listener()


def on_language_change(listener: Callable[[], None]) -> None:
    _listeners.append(listener)


class Text:
    """One sentence in both languages, with the values that fill it.

    `{name}` takes a value, another `Text`, or a list ("a, b and c").
    `{n:ship|ships}` gives "2 ships", and `{n:~is|are}` the word alone.
    A text with no values is never formatted, so it can hold a user's words as they are.
    """

    __slots__ = ("en", "fr", "values")

    def __init__(self, en: str, fr: str, /, **values: object) -> None:
        self.en, self.fr, self.values = en, fr, values

    def __call__(self, /, **values: object) -> Text:
        return Text(self.en, self.fr, **{**self.values, **values})

    def say(self, lang: str | None = None) -> str:
        lang = lang or _language
        template = self.fr if lang == "fr" else self.en
        if not self.values:
            return template
        words = _Formatter(lang).vformat(template, (), self.values)
        return _with_articles(words) if lang == "fr" else words

    def __str__(self) -> str:
        return self.say()

    def __repr__(self) -> str:
        return f"Text({self.say('en')!r}, {self.say('fr')!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(self.say("en"))


class _Joined(Text):
    """A board makes dozens of these for its hover tips at each click, and one at most is read."""

    __slots__ = ("_parts", "_separator")

    def __init__(self, parts: Iterable[object], separator: str) -> None:
        self._parts = [part if isinstance(part, Text) else str(part) for part in parts]
        self._separator, self.values = separator, {}

    def __getattr__(self, lang: str) -> str:
        """Fills in `en` or `fr` when it is first read."""
        if lang not in LANGUAGES:
            raise AttributeError(lang)
        setattr(self, lang, words := self._separator.join(say(p, lang) for p in self._parts))
        return words


def phrase(key: str, /, **values: object) -> Text:
    """A sentence of the catalogues, such as `phrase("player.undo")`."""
    return Text(*pair(key), **values)


def say(value: object, lang: str | None = None) -> str:
    return value.say(lang) if isinstance(value, Text) else str(value)


def join(parts: Iterable[object], separator: str = " ") -> Text:
    return _Joined(parts, separator)


def labelled(label: object, text: object) -> Text:
    return phrase("words.labelled", label=label, text=text)


def either(options: Iterable[object]) -> Text:
    """The options as "a, b or c"."""
    options = list(options)
    return Text(_series(options, "or", "en"), _series(options, "ou", "fr"))


def slug(word: str) -> str:
    """A typed name without its case, accents or spacing: " New  York" is "new-york"."""
    if len(word) > MAX_NAME:  # it names nothing, and a long run of accents takes quadratic time
        return word
    letters = (c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    return "-".join("".join(letters).casefold().replace("_", " ").split())


def quote(value: object) -> str:
    """A user's value, short enough for a message."""
    try:
        shown = repr(value)
    except (ValueError, RecursionError):  # a huge integer, or nesting without end
        shown = "…"
    return shown if len(shown) <= 60 else shown[:57] + "…"


def suggest(word: object, known: Iterable[str]) -> Text:
    """The nearest valid word, if there is one, and what would be accepted."""
    known = list(known)
    shown = either(known if len(known) <= 30 else [*known[:30], "…"])
    accepted = phrase("words.use-one-of", words=shown)
    by_slug = {slug(name): name for name in known}
    typed = slug(word[:80]) if isinstance(word, str) else ""
    unpadded = {re.sub(r"(?<!\d)0+(?=\d)", "", each): each for each in by_slug}  # t2 for t02
    if near := [unpadded[each] for each in difflib.get_close_matches(typed, unpadded, n=1)]:
        hint = phrase("words.did-you-mean", word=repr(by_slug[near[0]]))
        return join([hint, accepted]) if len(known) <= _FEW else hint
    return accepted


def _with_articles(french: str) -> str:
    """ "Joueur 2" is a label. In a sentence it takes an article, which merges with à and de."""
    if "Joueur " in french:
        for pattern, replacement in _ARTICLES:
            french = re.sub(pattern, replacement, french)
    return french


def _series(items: list[object], conjunction: str, lang: str) -> str:
    words = [say(item, lang) for item in items]
    if len(words) < 2:
        return words[0] if words else "—"
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


class _Formatter(string.Formatter):
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        french = self.lang == "fr"
        if "|" in format_spec:
            one, many = format_spec.removeprefix("~").split("|")
            word = one if abs(value) == 1 or (french and value == 0) else many
            return word if format_spec.startswith("~") else f"{value} {word}"
        if isinstance(value, list | tuple):
            return _series(list(value), "et" if french else "and", self.lang)
        if isinstance(value, Text):
            return value.say(self.lang)
        shown = format(value, format_spec)
        if french and isinstance(value, float):
            return shown.replace(".", ",").replace("%", "\u00a0%")
        return shown
