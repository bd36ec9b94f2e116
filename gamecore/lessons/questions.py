"""Short questions on a position, whose answers the rules compute.

A game lists its `Kind`s of question. Each looks at a position and a move, and either words a
question about them or passes. Practice finds positions that suit; a lesson's prediction names one
in `questions.toml`.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Generic, NamedTuple

from pydantic import Field
from typing_extensions import TypeVar

from gamecore.engine.events import Entry, Event
from gamecore.engine.game import Game
from gamecore.engine.moves import MAX_MOVE_LENGTH, Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import rules_of
from gamecore.engine.rules import resolve
from gamecore.formats.schema import Model, validate
from gamecore.lessons.examples import Words, find_bundled
from gamecore.lessons.replies import Number, is_right
from gamecore.words.errors import BadFile, GameError, IllegalMove, one_of
from gamecore.words.text import Text, phrase, quote

S = TypeVar("S", default=Any)
Figure = Callable[[str], Any]
"""From a language to a `Scene`, which this layer cannot name."""


class Case(Generic[S]):
    """A position, and what the rules make of a move there. An empty `text` is no move."""

    def __init__(self, rules: PhasedRules[S], state: S, text: str = "") -> None:
        self.rules, self.state = rules, state
        self.player = max(rules.actor(state), 0)
        """Who must decide. A question asks only what they can see."""
        self.move: Move = rules.parse(state, text) if text else Move("")
        self.refusal: IllegalMove | None = None
        try:
            if text:
                rules.check(state, text)
        except IllegalMove as error:
            self.refusal = error

    @property
    def refused(self) -> str | None:
        """The rule that forbids the move, by its name in `messages.toml`."""
        return self.refusal.rule.partition(".")[2] if self.refusal else None

    @property
    def after(self) -> S:
        """The state after the move, and before any roll or draw."""
        return self._played[0]

    @property
    def events(self) -> list[Event]:
        return self._played[1]

    def event(self, kind: str) -> Event | None:
        """The first of that kind."""
        return next((event for event in self.events if event.kind == kind), None)

    @cached_property
    def _played(self) -> tuple[S, list[Event]]:
        if self.refusal or not self.move:
            return self.state, []
        entries: list[Entry] = []

        def log(kind: str, state: S, /, **values: object) -> None:
            entries.append((kind, state, values))

        after = self.rules.apply(self.state, self.move, log)
        return after, [Event(self.rules, entry, self.player, None) for entry in entries]


class Asked(NamedTuple):
    task: Text
    answer: Number | str
    """A `bool` for yes or no, a number, or a key of `choices`."""
    choices: Sequence[Number | str] | Mapping[str, Text] = ()
    """With none, a number is typed."""
    working: Text | None = None
    """How the answer comes about, if the move's own events do not say."""
    parts: Sequence[str] = ()
    """The parts of the board to light while asking."""
    figure: Figure | None = None
    """What shows the working, if the move's events cannot."""
    hidden: Sequence[str] = ()
    """The parts of the board that would give the answer away, to cover while asking."""
    moment: str = ""
    """The kind of event at which the board shows the working best, if that is not the end."""
    picture: Figure | None = None
    """What stands for the board while asking, where the question is about very little of it."""

    def accepts(self, reply: str) -> bool:
        return (
            reply == self.answer if isinstance(self.answer, str) else is_right(reply, self.answer)
        )


def NO_MOVE(state: object) -> list[str]:
    """The `moves` of a question on the position alone."""
    return [""]


@dataclass(frozen=True)
class Kind(Generic[S]):
    name: str
    """Learners' files hold it, so it never changes."""
    rule: str
    """The rule that it practises, by its name in `messages.toml`."""
    ask: Callable[[Case[S]], Asked | None]
    moves: Callable[[S], Iterable[str]] | None = None
    """The moves to ask about, legal or not. By default, the legal ones."""


def kinds_of(rules: PhasedRules) -> dict[str, Kind]:
    return {kind.name: kind for kind in resolve(rules.questions) or ()}


class Posed(Model):
    """One question as data: all that it takes to ask it again, and so to mark it."""

    game: Annotated[str, Field(max_length=100)]
    kind: Annotated[str, Field(max_length=100)]
    setup: dict[str, object] = Field(default_factory=dict)
    position: dict[str, object] = Field(default_factory=dict)
    opening: list[str] = Field(default_factory=list, max_length=200)
    move: Annotated[str, Field(max_length=MAX_MOVE_LENGTH)] = ""

    def opened(self) -> Game:
        start = Game(
            rules_of(self.game), self.setup, seed=0, chance="manual", position=self.position
        )
        return start.replay(self.opening)

    def fingerprint(self) -> str:
        data = self.model_dump(mode="json", include=set(Posed.model_fields))
        return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


class Named(Posed):
    """A lesson's prediction. `task` and `choices` replace those of its kind."""

    name: str
    title: Words
    task: Words | None = None
    choices: list[int | str] = Field(default_factory=list)


class Question:
    """A question put to the rules. `game` stands where it is asked."""

    def __init__(self, posed: Posed) -> None:
        self.posed, self.game = posed, posed.opened()
        rules = self.game.rules
        kinds = kinds_of(rules)
        self.kind = kinds[one_of(posed.kind, kinds, phrase("practice.question"), GameError)]
        self.rule = rules.book.rule(f"{rules.name}.{self.kind.rule}")
        self.case = Case(rules, self.game.state, posed.move)
        offered = self.kind.moves or rules.legal_moves
        # A kind is written for its own moves, and a learner's file may name any.
        spelt = (text and rules.parse(self.case.state, text) for text in offered(self.case.state))
        suits = not self.game.over and self.case.move in spelt
        asked = self.kind.ask(self.case) if suits else None
        if asked is None:
            raise GameError(phrase("practice.does-not-suit", kind=quote(posed.kind)))
        if isinstance(posed, Named) and posed.task:
            asked = asked._replace(task=Text(*posed.task))
        self.asked = asked


def find_prediction(name: object) -> Named:
    try:
        found, data = find_bundled("questions", name, phrase("practice.prediction"))
    except GameError as error:
        raise GameError(phrase("practice.needs-answer", why=error.text)) from None
    return validate(Named, {"name": found, **data}, BadFile)
