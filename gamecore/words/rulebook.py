"""A game's messages: its rules in our own words, and the sentences that cite them.

Each game has a `messages.toml`, in which every text is `[English, French]`:

    source = ["the rule text", "la règle"]
    routine = ["draw"]           # the kinds of event that the summary of a long move leaves out

    [rule.descent]
    section = "5"                # or `ruling = true` (our ruling), `ours = true` (our invention)
    source = ["a card", "une carte"]         # only for a ruling that rests on another source
    title = ["Descent", "Descente"]
    text = ["Our short statement.", "…"]
    refusal = ["What is wrong, and what would do.", "…"]    # if this rule can refuse a move
    event.descend = ["The {colour!w} ship falls.", "…"]      # any number of them
    touches.descend = ["column {column}"]    # the parts of the board that this event is about

    [words]                      # `{name!w}` looks its value up here
    [facts]                      # a label for each of `PhasedRules.facts`
    [notation]                   # `poser = "place"`: French words that a typed move may use
"""

from __future__ import annotations

import html
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from gamecore.words.catalogue import pair
from gamecore.words.errors import GameError, one_of
from gamecore.words.text import Text, labelled, phrase, slug

Table = dict[str, Any]
"""As TOML gives it."""
Values = Mapping[str, object]
_WORD_FIELD = re.compile(r"\{(\w+)!w")
_FIELD = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True, repr=False)
class Rule:
    """One rule, in our own words.

    Attributes:
        id: Its lasting name, which events and refusals cite.
        title: A few words that name it.
        text: Its statement, in a sentence or two.
        origin: "book" (it is printed), "ruling" (we filled a gap) or "ours" (we invented it).
        source: Where it comes from, such as a section of the rulebook.

    >>> gamecore.rule("skies.arrow").origin
    'book'
    """

    id: str
    title: Text
    text: Text
    origin: str
    source: Text

    def __repr__(self) -> str:
        return f"{self.title} [{self.id}]: {self.text} ({self.source})"

    def _repr_html_(self) -> str:
        title, text, source = (html.escape(str(x)) for x in (self.title, self.text, self.source))
        return f"<blockquote><b>{title}.</b> {text}<br><small>{source}</small></blockquote>"


class Rulebook:
    def __init__(self, game: str, source: Path | Table) -> None:
        self.game, self._source = game, source

    @cached_property
    def _data(self) -> Table:
        source = self._source
        data = tomllib.loads(source.read_text("utf-8")) if isinstance(source, Path) else source
        game_over = {part: pair(f"words.game-over-{part}") for part in ("title", "text", "refusal")}
        data["rule"].setdefault("game-over", {"ruling": True, **game_over})
        return data

    @cached_property
    def rules(self) -> dict[str, Rule]:
        rules = (self._rule(name, entry) for name, entry in self._data["rule"].items())
        return {rule.id: rule for rule in rules}

    @cached_property
    def events(self) -> dict[str, tuple[str, list[str]]]:
        """For each kind of event, its rule's id and its sentence."""
        return {
            kind: (f"{self.game}.{name}", sentence)
            for name, entry in self._data["rule"].items()
            for kind, sentence in entry.get("event", {}).items()
        }

    @cached_property
    def routine(self) -> frozenset[str]:
        """The kinds of event that a summary may leave out."""
        return frozenset(self._data.get("routine", ()))

    @cached_property
    def notation(self) -> dict[str, str]:
        """The notation's own word for each French one."""
        return {slug(french): word for french, word in self._data.get("notation", {}).items()}

    def adding(self, name: str, entry: Mapping[str, object]) -> Rulebook:
        """A copy with one more rule, for a house rule."""
        return Rulebook(self.game, {**self._data, "rule": {**self._data["rule"], name: entry}})

    def as_typed(self, move: str) -> Text:
        """A move or a verb in each language. Of two French words, the one listed first is used."""
        french = {word: typed for typed, word in reversed(self._data.get("notation", {}).items())}
        return Text(move, " ".join(french.get(word, word) for word in move.split()))

    def parts(self, kind: str, values: Values) -> tuple[str, ...]:
        """The parts of the board that an event touches. A list gives a part for each item."""
        touches = self._data["rule"][self.events[kind][0].partition(".")[2]].get("touches", {})
        parts = []
        for template in touches.get(kind) or touches.get(kind.removesuffix("-seen"), ()):
            names = _FIELD.findall(template)
            each = [v if isinstance(v := values[name], list | tuple) else [v] for name in names]
            parts += [template.format_map(dict(zip(names, c, strict=True))) for c in product(*each)]
        return tuple(dict.fromkeys(parts))

    def rule(self, rule_id: object) -> Rule:
        return self.rules[one_of(rule_id, self.rules, phrase("words.rule"), GameError)]

    def statement(self, name: str) -> Text:
        """A rule in a sentence or two, for a tip. A ruling says that it is one."""
        rule = self.rules[f"{self.game}.{name}"]
        ruling = phrase("words.our-ruling")
        unsourced = rule.origin == "ruling" and "source" not in self._data["rule"][name]
        return labelled(ruling, rule.text) if unsourced else rule.text

    def wording(self, rule: str, key: str) -> Text:
        """A further pair that a game keeps under a rule, such as the text of its card."""
        return Text(*self._data["rule"][rule][key])

    def word(self, key: str, otherwise: Text | None = None) -> Text:
        words = self._data["words"]
        return otherwise if otherwise and key not in words else Text(*words[key])

    def fact(self, name: str) -> Text:
        """The label of a fact. In "room B2", the label of "room" gets B2 as `{what}`."""
        key, _, what = name.partition(" ")
        if key == "won":
            return phrase("words.game-won")
        en, fr = self._data.get("facts", {}).get(key, ("{name}", "{name}"))
        known = what in self._data.get("words", {})
        return Text(en, fr, name=name, what=self.word(what) if known else what)

    def sentence(self, kind: str, values: Values) -> Text:
        return self._fill(self.events[kind][1], values)

    def refusal(self, rule: str, values: Values) -> Text:
        return self._fill(self._data["rule"][rule]["refusal"], values)

    def _fill(self, templates: list[str], values: Values) -> Text:
        words = {
            name: self._words(values[name]) for name in _WORD_FIELD.findall("".join(templates))
        }
        en, fr = (template.replace("!w", "") for template in templates)
        return Text(en, fr, **{**values, **words})

    def _words(self, keys: object) -> Text | list[Text]:
        if isinstance(keys, str):
            return self.word(keys)
        assert isinstance(keys, Iterable)
        return [self.word(key) for key in keys]

    def _rule(self, name: str, entry: Table) -> Rule:
        if entry.get("ruling"):
            cited = Text(*entry.get("source") or pair("words.ruling-as-source"))
            origin, source = "ruling", cited
        elif entry.get("ours"):
            origin, source = "ours", phrase("words.our-invention")
        else:
            book = Text(*self._data["source"])
            cited = phrase("words.book-and-section")
            origin, source = "book", cited(book=book, section=entry["section"])
        title, text = Text(*entry["title"]), Text(*entry["text"])
        return Rule(f"{self.game}.{name}", title, text, origin, source)
