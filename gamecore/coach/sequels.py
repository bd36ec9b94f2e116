"""What the rules say happens after a move, as far as the player can know it beforehand.

Where there are secrets, the move is tried on many guesses at them. Only what all of those agree
on is told.
"""

from __future__ import annotations

import random
from collections.abc import Iterable
from itertools import takewhile
from typing import Generic, NamedTuple

from typing_extensions import TypeVar

from gamecore.bots.view import View
from gamecore.draw.table import table_of
from gamecore.engine.events import Entry, Event
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.words.text import Text, join, phrase

S = TypeVar("S", default=object)
_GUESSES = 24
_SENTENCES = 4


class Sequel(NamedTuple, Generic[S]):
    """Some moves, what the table sees of them, and the state that they leave."""

    moves: list[Move]
    events: list[Event]
    state: S

    def of_kind(self, *kinds: str) -> list[Event]:
        return [event for event in self.events if event.kind in kinds]


def sequel_of(rules: PhasedRules[S], state: S, moves: Iterable[Move]) -> Sequel[S]:
    moves, entries = list(moves), list[Entry]()
    for move in moves:
        state = rules.apply(state, move, lambda kind, s, /, **v: entries.append((kind, s, v)))
    return Sequel(moves, [Event(rules, entry, "public", None) for entry in entries], state)


def at_once(view: View, guess: S, move: Move) -> Sequel[S]:
    """The move, and those after it that leave the player no choice."""
    rules, table = view.rules, table_of(view.rules)
    moves, state = [move], rules.apply(guess, move)
    while rules.actor(state) == view.player:
        if not (forced := table.plays_itself(state, rules.legal_moves(state))):
            break
        moves.append(forced)
        state = rules.apply(state, forced)
    return sequel_of(rules, guess, moves)


def effect_of(view: View, move: Move) -> Text:
    """Of a long story, only the last event of each kind is told: it has the running total."""
    rules, rng = view.rules, random.Random(0)
    count = _GUESSES if rules.has_secrets else 1
    guesses = [rules.sample(view.state, view.player, rng) for _ in range(count)]
    stories = [at_once(view, guess, move).events for guess in guesses]
    events = known = [each[0] for each in takewhile(_agree, zip(*stories, strict=False))]
    if len(known) > _SENTENCES:
        events = list({event.kind: event for event in known}.values())[:_SENTENCES]
    told = [event.text for event in events]
    if len(events) < len(known):
        told.append(phrase("coach.not-all"))
    elif any(len(story) > len(known) for story in stories):
        told.append(phrase("coach.hidden-rest"))
    return join(told)


def _agree(versions: tuple[Event, ...]) -> bool:
    first = versions[0]
    return all((each.kind, each.values) == (first.kind, first.values) for each in versions)
