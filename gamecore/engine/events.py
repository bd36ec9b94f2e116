"""What happened in a move, as data. Sentences and views are built when they are read."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import Viewer
from gamecore.words.rulebook import Rulebook
from gamecore.words.text import Text

Entry = tuple[str, Any, dict[str, Any]]
"""What the rules log: a kind of event, the state just after it, and its values."""


class PlayedMove(NamedTuple):
    """One move of a game's history, secrets included."""

    actor: int
    move: Move
    entries: list[Entry]
    state: Any


class Event:
    """One thing that happened, as one viewer saw it. `str(event)` is its sentence."""

    __slots__ = ("_audience", "_entry")

    def __init__(self, rules: PhasedRules, entry: Entry, viewer: Viewer, lang: str | None) -> None:
        self._entry, self._audience = entry, (rules, viewer, lang)

    @property
    def kind(self) -> str:
        kind, _, values = self._entry
        return f"{kind}-seen" if "secret" in values and self._sees_the_secret() else kind

    @property
    def values(self) -> dict[str, Any]:
        values = self._entry[2]
        if "secret" not in values:
            return values
        public = {name: value for name, value in values.items() if name != "secret"}
        return {**public, **values["secret"][1]} if self._sees_the_secret() else public

    @property
    def rule(self) -> str:
        return self._book.events[self.kind][0]

    @property
    def text(self) -> Text:
        return self._book.sentence(self.kind, self.values)

    @property
    def parts(self) -> tuple[str, ...]:
        """The parts of the board that it touches, as `Scene.part` names them."""
        return self._book.parts(self.kind, self.values)

    @property
    def state(self) -> Any:
        """The board just after it."""
        rules, viewer, _ = self._audience
        return rules.seen_by(self._entry[1], viewer)

    @property
    def _book(self) -> Rulebook:
        return self._audience[0].book

    def _sees_the_secret(self) -> bool:
        _, viewer, _ = self._audience
        players, _ = self._entry[2]["secret"]
        return viewer == "all" or viewer in players

    def __str__(self) -> str:
        _, _, lang = self._audience
        return self.text.say(lang)

    def __repr__(self) -> str:
        return f"{self} [{self.rule}]"


def events_of(
    steps: Iterable[PlayedMove], rules: PhasedRules, viewer: Viewer, lang: str | None
) -> list[Event]:
    """They are filled in here: a constructor's call would be the dearest part of a move."""
    audience, blank, events = (rules, viewer, lang), object.__new__, []
    for step in steps:
        for entry in step.entries:
            event = blank(Event)
            event._entry = entry
            event._audience = audience
            events.append(event)
    return events
