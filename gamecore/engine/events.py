"""What happened in a move, as data. Sentences and views are built when they are read."""

from __future__ import annotations

from typing import Any, NamedTuple

from gamecore.engine.moves import Move
from gamecore.engine.rules import Rules, Viewer
from gamecore.words.text import Text

Entry = tuple[str, Any, dict[str, Any]]


class Event:
    """One thing that happened, as one viewer saw it. `str(event)` is its sentence."""

    __slots__ = ("_lang", "_rules", "_state", "_viewer", "kind", "values")

    def __init__(self, rules: Rules[Any], entry: Entry, viewer: Viewer, lang: str | None) -> None:
        self.kind, self._state, self.values = entry
        self._rules, self._viewer, self._lang = rules, viewer, lang
        if "secret" in self.values:
            self.values = dict(self.values)
            players, secrets = self.values.pop("secret")
            if viewer == "all" or viewer in players:
                self.kind += "-seen"
                self.values.update(secrets)

    @property
    def rule(self) -> str:
        return self._rules.book.events[self.kind][0]

    @property
    def text(self) -> Text:
        return self._rules.book.sentence(self.kind, self.values)

    @property
    def parts(self) -> tuple[str, ...]:
        """The parts of the board that it touches, as `Scene.part` names them."""
        return self._rules.book.parts(self.kind, self.values)

    @property
    def state(self) -> Any:
        """The board just after it."""
        return self._rules.seen_by(self._state, self._viewer)

    def __str__(self) -> str:
        return self.text.say(self._lang)

    def __repr__(self) -> str:
        return f"{self} [{self.rule}]"


class Step(NamedTuple):
    """One move of a game's history, secrets included."""

    actor: int
    move: Move
    entries: list[Entry]
    state: Any
