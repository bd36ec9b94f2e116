"""What the rules say happens after a move, as far as the player can know it beforehand.

Where there are secrets, the move is tried on many guesses at them. Only what all of those agree
on is told.
"""

from __future__ import annotations

import random
from fractions import Fraction
from itertools import takewhile
from typing import Any, NamedTuple

from gamecore.bots.bot import View
from gamecore.draw.table import Sequel, table_of
from gamecore.engine.events import Entry, Event
from gamecore.engine.moves import Move
from gamecore.words.text import Text, join, phrase

_GUESSES = 24
_SENTENCES = 4
_DIFFERENCES = 2


class Foreseen(NamedTuple):
    sequel: Sequel
    whole: bool
    """False if the sequel stops where a secret starts to matter."""
    facts: dict[str, int | Fraction]


def foresee(view: View, move: Move) -> Foreseen:
    rules, rng = view.rules, random.Random(0)
    count = _GUESSES if rules.has_secrets else 1
    guesses = [rules.sample(view.state, view.player, rng) for _ in range(count)]
    stories, ends = zip(*(_played(view, guess, move) for guess in guesses), strict=True)
    alike = takewhile(_agree, zip(*stories, strict=False))
    events = [versions[0] for versions in alike]
    whole = all(len(story) == len(events) for story in stories)
    first, *others = (rules.facts(end, view.player) for end in ends)
    facts = {name: n for name, n in first.items() if all(o.get(name) == n for o in others)}
    return Foreseen(Sequel(move, events, ends[0]), whole, facts)


def _played(view: View, state: Any, move: Move | None) -> tuple[list[Event], Any]:
    """The move, and those after it that leave the player no choice."""
    rules, table = view.rules, table_of(view.rules)
    entries: list[Entry] = []
    while move:
        state = rules.apply(state, move, lambda kind, s, /, **v: entries.append((kind, s, v)))
        theirs = rules.actor(state) == view.player
        move = table.plays_itself(state, rules.legal_moves(state)) if theirs else None
    return [Event(rules, entry, "public", None) for entry in entries], state


def _agree(versions: tuple[Event, ...]) -> bool:
    first = versions[0]
    return all((each.kind, each.values) == (first.kind, first.values) for each in versions)


def effect_of(view: View, move: Move) -> Text:
    """Of a long story, only the last event of each kind is told: it has the running total."""
    sequel, whole, _ = foresee(view, move)
    events = sequel.events
    if len(events) > _SENTENCES:
        events = list({event.kind: event for event in events}.values())[:_SENTENCES]
    told = [event.text for event in events]
    if len(events) < len(sequel.events):
        told.append(phrase("coach.not-all"))
    elif not whole:
        told.append(phrase("coach.hidden-rest"))
    return join(told)


def reason(view: View, played: Move, better: Move) -> Text:
    """Why one move is worse than another: in the game's own words, or else by what differs."""
    worse, best = foresee(view, played), foresee(view, better)
    if own := table_of(view.rules).contrast(worse.sequel, best.sequel, view.player):
        return own
    differences = [
        phrase(
            "coach.fact-differs",
            fact=view.rules.book.fact(name),
            played=_number(value),
            better=_number(best.facts[name]),
        )
        for name, value in worse.facts.items()
        if best.facts.get(name, value) != value
    ]
    if differences:
        return join(differences[:_DIFFERENCES])
    return phrase(
        "coach.events-differ",
        played=_particular(worse.sequel, best.sequel),
        better=_particular(best.sequel, worse.sequel),
    )


def _particular(sequel: Sequel, other: Sequel) -> Text:
    shared = {event.text for event in other.events}
    own = [event for event in sequel.events if event.text not in shared] or sequel.events
    return join(event.text for event in own[:_DIFFERENCES])


def _number(value: int | Fraction) -> Text | str:
    """A fact that is not whole is a probability."""
    share = "{p:.0%}"
    return str(value) if value.denominator == 1 else Text(share, share, p=float(value))
