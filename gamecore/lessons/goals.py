"""What an exercise aims at or asks for: numbers that the rules give, and typed replies."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from pydantic import Field, PlainSerializer, PlainValidator, model_validator

from gamecore.engine.events import PlayedMove
from gamecore.engine.phased import PhasedRules
from gamecore.formats.schema import Model
from gamecore.lessons.examples import Words
from gamecore.lessons.replies import MAX_REPLY, Number, read_reply
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, quote

MAX_CONDITIONS = 20
DEADLINES = {
    "move": phrase("lessons.your-next-move"),
    "phase": phrase("lessons.this-phase"),
    "round": phrase("lessons.this-round"),
    "game": phrase("lessons.game"),
}


def _read_bound(value: object) -> Number:
    if type(value) in (int, str, Fraction):
        with suppress(GameError):
            return read_reply(value)
    raise ValueError(phrase("lessons.bad-bound", value=quote(value)))


_Bound = Annotated[
    Number | None,
    PlainValidator(lambda value: None if value is None else _read_bound(value)),
    PlainSerializer(lambda n: n if n is None else int(n) if n.denominator == 1 else str(n)),
]


def countable_events(rules: PhasedRules) -> list[str]:
    """A "-seen" event is only another wording of its public one."""
    events = rules.book.events
    return [k for k in events if not (k.endswith("-seen") and k.removesuffix("-seen") in events)]


def _card_name(rules: PhasedRules, card_id: object) -> Text | None:
    pack = rules.bundled_pack()
    cards = (card for table in pack.tables for card in getattr(pack, table))
    card = next((card for card in cards if card.id == card_id and getattr(card, "name", "")), None)
    return Text(card.name, getattr(card, "name_fr", "") or card.name) if card else None


class Measure(Model):
    """A number that the rules give: one of their facts, or how often a kind of event happened."""

    fact: str | None = None
    event: str | None = None

    def value(
        self, rules: PhasedRules, state: object, steps: Sequence[PlayedMove], player: int
    ) -> Number | None:
        if self.event:
            return sum(entry[0] == self.event for step in steps for entry in step.entries)
        if self.fact == "won":
            return int(player in rules.winners(state))
        return rules.facts(state, player).get(self.fact or "")

    def label(self, rules: PhasedRules) -> Text:
        if not self.event:
            label = rules.book.fact(self.fact or "")
            card = _card_name(rules, label.values.get("what"))
            return label(what=card) if card else label
        with suppress(KeyError):  # a game of one's own, or a house rule, has no such words
            return phrase(f"{rules.book.game}.count-of-{self.event}")
        rule = rules.book.rules[rules.book.events[self.event][0]]
        return phrase("lessons.event-count", rule=rule.title, kind=self.event.replace("-", " "))


class Condition(Measure):
    at_least: _Bound = None
    at_most: _Bound = None
    says: Words | None = None
    """Its own label, where the measure's would be unclear."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if bool(self.fact) == bool(self.event):
            raise ValueError(phrase("lessons.fact-or-event"))
        if self.at_least is None and self.at_most is None:
            raise ValueError(phrase("lessons.needs-bound"))
        return self

    def met_by(self, value: Number | None) -> bool:
        return (
            value is not None
            and (self.at_least is None or value >= self.at_least)
            and (self.at_most is None or value <= self.at_most)
        )

    @property
    def is_yes_or_no(self) -> bool:
        """Whether its words say it all, so that no figure need go with them."""
        return self.fact == "won" or bool(self.says and (self.at_least == 1 or self.at_most == 0))

    def describe(self, rules: PhasedRules) -> Text:
        if self.says:
            return Text(*self.says)
        if self.fact == "won" and self.at_least == 1:
            return phrase("lessons.goal-win")
        if self.at_least == self.at_most:
            bound = phrase("lessons.goal-exactly")
        elif self.at_most is None:
            bound = phrase("lessons.goal-at-least")
        elif self.at_least is None:
            bound = phrase("lessons.goal-at-most")
        else:
            bound = phrase("lessons.goal-between")
        return bound(what=self.label(rules), low=str(self.at_least), high=str(self.at_most))


class Progress(NamedTuple):
    condition: Condition
    value: Number | None
    met: bool


class Ask(Measure):
    legal: str | None = None
    """A move: the question is whether it is allowed."""
    choices: list[Annotated[str, Field(max_length=MAX_REPLY)]] = Field(
        default_factory=list, max_length=12
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if sum(map(bool, (self.fact, self.event, self.legal))) != 1:
            raise ValueError(phrase("lessons.fact-event-or-legal"))
        return self
