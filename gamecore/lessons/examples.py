"""Worked examples as data: a position, and one or more ways to play it."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from gamecore.engine.game import Game
from gamecore.engine.registry import game_names, rules_of
from gamecore.formats.schema import Model, validate
from gamecore.words.errors import BadFile, GameError, one_of
from gamecore.words.rulebook import Table
from gamecore.words.text import Text, phrase

_Sentence = Annotated[str, Field(max_length=2000)]
Words = Annotated[
    tuple[_Sentence, _Sentence],
    BeforeValidator(lambda value: (value, value) if isinstance(value, str) else value),
]
"""`[English, French]`, or one text for both."""
REFUSED = phrase("lessons.refused")
_ORIGINS = {
    "book": phrase("lessons.from-rules"),
    "published": phrase("lessons.from-published-game"),
    "ours": phrase("lessons.our-own-example"),
}


class Plan(Model):
    label: Words = ("", "")
    position: dict[str, object] = Field(default_factory=dict)
    """Fields that replace the example's own."""
    moves: list[str]
    refused: str | None = None
    """A move that the rules refuse after those."""


class Example(Model):
    game: str
    title: Words
    story: Words
    origin: Literal["book", "published", "ours"]
    setup: dict[str, object] = Field(default_factory=dict)
    position: dict[str, object] = Field(default_factory=dict)
    plans: list[Plan]
    compare: list[str] = Field(default_factory=list)
    """The parts of the board to show side by side, if not all that the plans touch."""

    @property
    def heading(self) -> Text:
        """Its title, and where it comes from."""
        heading = phrase("lessons.example-heading", title=Text(*self.title))
        return heading(origin=_ORIGINS[self.origin])

    def compared_parts(self) -> list[str]:
        events = (event for n in range(len(self.plans)) for event in self.replay(n).events("all"))
        return self.compare or [part for event in events for part in event.parts]

    def replay(self, plan: int = 0) -> Game:
        chosen = self.plans[plan]
        position = {**self.position, **chosen.position}
        game = Game(rules_of(self.game), self.setup, seed=0, chance="manual", position=position)
        return game.replay(chosen.moves)


@cache
def _shelf(game: str, kind: str) -> dict[str, Table]:
    folder = rules_of(game).folder
    path = folder and folder / f"{kind}.toml"
    entries = tomllib.loads(path.read_text("utf-8")) if path and path.exists() else {}
    return {f"{game}/{name}": {"game": game, **entry} for name, entry in entries.items()}


def bundled(kind: str, game: str | None = None) -> dict[str, Table]:
    """The "examples", "exercises", "questions" or "chapters" of a game (or of all), by name."""
    games = game_names() if game is None else [rules_of(game).name]
    return {name: entry for each in games for name, entry in _shelf(each, kind).items()}


def find_bundled(kind: str, name: object, what: Text) -> tuple[str, Table]:
    game = name.partition("/")[0].strip().lower() if isinstance(name, str) else None
    entries = bundled(kind, game if game in game_names() else None)
    found = one_of(name, entries, what, GameError)
    return found, entries[found]


def find_example(name: object) -> Example:
    return validate(Example, find_bundled("examples", name, phrase("lessons.example"))[1], BadFile)
