"""What has just happened, in a few sentences.

A long story is shortened by meaning and never by position: it loses only the kinds of event that
its game calls routine, such as a draw.
"""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.engine.events import Event, PlayedMove
from gamecore.engine.game import Game
from gamecore.engine.rules import CHANCE, Viewer
from gamecore.words.text import Text, join

_FEW = 5
"""So many events are all told, routine or not."""


def what_matters(events: Sequence[Event]) -> Sequence[Event]:
    if len(events) <= _FEW:
        return events
    return [event for event in events if not event.routine] or events


def told(events: Sequence[Event]) -> Text:
    return join(event.text for event in what_matters(events))


def turns(game: Game, first: int, viewer: Viewer) -> list[Text]:
    """A line for each player's turn, from step `first` on."""
    runs: list[list[PlayedMove]] = []
    for step in game.steps[first:]:
        if not runs or step.actor not in (CHANCE, runs[-1][0].actor):
            runs.append([])
        runs[-1].append(step)
    return [told(game.events_of(run, viewer)) for run in runs]
