"""What happened in a move, as data. Sentences and views are built when they are read."""

from __future__ import annotations

from typing import Any, NamedTuple

from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import AnyState, Viewer
from gamecore.words.text import Text

Entry = tuple[str, AnyState, dict[str, Any]]
"""What the rules log: a kind of event, the state just after it, and its values."""


class PlayedMove(NamedTuple):
    """One move of a game's history, secrets included."""

    actor: int
    move: Move
    entries: list[Entry]
    state: AnyState


class Event:
    """One thing that happened, as one viewer saw it. `str(event)` is its sentence."""

    def __init__(self, rules: PhasedRules, entry: Entry, viewer: Viewer, lang: str | None) -> None:
        self._rules, self._viewer, self._lang = rules, viewer, lang
        self.kind, self._state, self.values = entry
        if "secret" in self.values:
            self.values = dict(self.values)
            players, secrets = self.values.pop("secret")
            if viewer == "all" or viewer in players:
                self.kind += "-seen"
                self.values |= secrets

    @property
    def rule(self) -> str:
        """The id of the rule behind it, for `gamecore.rule`."""
        book = self._rules.book
        cause = self.values.get("rule")
        return f"{book.game}.{cause}" if cause else book.events[self.kind][0]

    @property
    def routine(self) -> bool:
        """Whether a summary may leave it out, as it may a draw."""
        return self.kind.removesuffix("-seen") in self._rules.book.routine

    @property
    def text(self) -> Text:
        return self._rules.book.sentence(self.kind, self.values)

    @property
    def parts(self) -> tuple[str, ...]:
        """The parts of the board that it touches, as `Scene.part` names them."""
        return self._rules.book.parts(self.kind, self.values)

    @property
    def state(self) -> AnyState:
        """The board just after it."""
        return self._rules.seen_by(self._state, self._viewer)

    def __str__(self) -> str:
        return self.text.say(self._lang)

    def __repr__(self) -> str:
        return f"{self} [{self.rule}]"
