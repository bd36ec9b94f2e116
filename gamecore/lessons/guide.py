"""The script of a guided game: a game's `guide.toml`."""

from __future__ import annotations

import tomllib
from functools import cache
from typing import Annotated, Literal

from pydantic import Field

from gamecore.engine.records import Seed
from gamecore.engine.registry import rules_of
from gamecore.formats.schema import Count, Model, validate
from gamecore.lessons.examples import Words
from gamecore.lessons.goals import Condition
from gamecore.words.errors import BadFile, BadSetup
from gamecore.words.text import phrase


class GuideStep(Model):
    """Help fades: a plain step marks what to click, one with a `goal` names a result, and a
    `free` one leaves the learner alone. With no move of the learner's, it is there to be read."""

    say: Words | None = None
    """The new rule, in two sentences at most."""
    do: Words | None = None
    then: Words | None = None
    """What to notice, once it is done. The game waits there for Next."""
    teaches: list[str] = Field(default_factory=list)
    """The rules that now need no explaining when they fire."""
    show: list[str] = Field(default_factory=list)
    """The hidden parts of the board that appear now."""
    light: list[str] = Field(default_factory=list)
    moves: list[str] = Field(default_factory=list)
    """Everyone's, in order, rolls and draws included."""
    goal: list[Condition] = Field(default_factory=list)
    """Any moves that meet it will do, if they are no more than those of `moves`."""
    until: str | None = None
    """A verb that ends the attempt at the goal, however many moves come before it."""
    instead: dict[str, Words] = Field(default_factory=dict)
    """What to say about a tempting move off the script."""
    free: Literal["phase", "round"] | None = None
    """Any moves will do, until that ends. Only free steps can follow."""


class Guide(Model):
    game: str
    seed: Seed
    """Gives the rolls and draws that the script leaves open."""
    setup: dict[str, object] = Field(default_factory=dict)
    player: Count = 0
    opponent: str = "greedy"
    """The bot in the other seats, once the script leaves them to themselves."""
    hidden: list[str] = Field(default_factory=list)
    ending: Words
    step: Annotated[list[GuideStep], Field(min_length=1)]


@cache
def _read(game: str) -> Guide | None:
    folder = rules_of(game).folder
    if folder is None or not (folder / "guide.toml").exists():
        return None
    data = tomllib.loads((folder / "guide.toml").read_text("utf-8"))
    return validate(Guide, {"game": game, **data}, BadFile)


def has_guide(game: str) -> bool:
    return _read(rules_of(game).name) is not None


def find_guide(game: object) -> Guide:
    rules = rules_of(game)
    if (guide := _read(rules.name)) is None:
        raise BadSetup(phrase("guide.none", game=rules.title))
    return guide
