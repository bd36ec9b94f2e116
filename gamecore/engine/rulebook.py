"""A game's messages: its rules in our own words, and the sentences that cite them.

Each game has a `messages.toml`, in which every text is `[English, French]`:

    source = ["the rule text", "la règle"]

    [rule.descent]
    section = "5"                # or `ruling = true` (our ruling), `ours = true` (our invention)
    title = ["Descent", "Descente"]
    text = ["Our short statement.", "…"]
    refusal = ["What is wrong, and what would do.", "…"]    # if this rule can refuse a move
    event.descend = ["The {colour!w} ship falls.", "…"]      # any number of them

    [words]                      # `{name!w}` looks its value up here
    [facts]                      # a label for each of `Rules.facts`
"""

from __future__ import annotations

import html
import re
import tomllib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from gamecore.engine.errors import GameError, one_of
from gamecore.engine.text import Text, labelled

_WORD_FIELD = re.compile(r"\{(\w+)!w")
_GAME_OVER = {
    "ruling": True,
    "title": ["End of the game", "Fin de la partie"],
    "text": ["No move is played after the end.", "Aucun coup ne se joue après la fin."],
    "refusal": [
        "The game is over. Undo a move, or start a new game.",
        "La partie est finie. Annulez un coup ou commencez une nouvelle partie.",
    ],
}


@dataclass(frozen=True, repr=False)
class Rule:
    """One rule. `origin` is "book", "ruling" (we filled a gap) or "ours" (we invented it)."""

    id: str
    title: Text
    text: Text
    origin: str
    source: Text

    def __repr__(self) -> str:
        return f"{self.title} [{self.id}]: {self.text} ({self.source})"

    def _repr_html_(self) -> str:
        title, text, source = (html.escape(str(x)) for x in (self.title, self.text, self.source))
        cited = f"<small>{source} · {self.id}</small>"
        return f"<blockquote><b>{title}.</b> {text}<br>{cited}</blockquote>"


class Rulebook:
    def __init__(self, game: str, source: Path | dict[str, Any]) -> None:
        self.game, self._source = game, source

    @cached_property
    def _data(self) -> dict[str, Any]:
        source = self._source
        data = tomllib.loads(source.read_text("utf-8")) if isinstance(source, Path) else source
        data["rule"].setdefault("game-over", _GAME_OVER)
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

    def rule(self, rule_id: object) -> Rule:
        return self.rules[one_of(rule_id, self.rules, Text("rule", "règle"), GameError)]

    def statement(self, name: str) -> Text:
        """A rule in a sentence or two, for a tip. A ruling says that it is one."""
        rule = self.rules[f"{self.game}.{name}"]
        ruling = Text("Our ruling", "Notre arbitrage")
        return labelled(ruling, rule.text) if rule.origin == "ruling" else rule.text

    def word(self, key: str, otherwise: Text | None = None) -> Text:
        words = self._data["words"]
        return otherwise if otherwise and key not in words else Text(*words[key])

    def fact(self, name: str) -> Text:
        """The label of a fact. In "room B2", the label of "room" gets B2 as `{what}`."""
        key, _, what = name.partition(" ")
        if key == "won":
            return Text("Game won", "Partie gagnée")
        en, fr = self._data.get("facts", {}).get(key, ("{name}", "{name}"))
        known = what in self._data.get("words", {})
        return Text(en, fr, name=name, what=self.word(what) if known else what)

    def sentence(self, kind: str, values: dict[str, Any]) -> Text:
        return self._fill(self.events[kind][1], values)

    def refusal(self, rule: str, values: dict[str, Any]) -> Text:
        return self._fill(self._data["rule"][rule]["refusal"], values)

    def _fill(self, templates: list[str], values: dict[str, Any]) -> Text:
        values = dict(values)
        for name in set(_WORD_FIELD.findall("".join(templates))):
            key = values[name]
            values[name] = self.word(key) if isinstance(key, str) else [self.word(k) for k in key]
        en, fr = (template.replace("!w", "") for template in templates)
        return Text(en, fr, **values)

    def _rule(self, name: str, entry: dict[str, Any]) -> Rule:
        if entry.get("ruling"):
            origin, source = "ruling", Text("our ruling", "notre arbitrage")
        elif entry.get("ours"):
            origin, source = "ours", Text("our invention", "notre invention")
        else:
            book = Text(*self._data["source"])
            cited = Text("{book}, § {section}", "{book}, § {section}")
            origin, source = "book", cited(book=book, section=entry["section"])
        title, text = Text(*entry["title"]), Text(*entry["text"])
        return Rule(f"{self.game}.{name}", title, text, origin, source)
