"""What has just happened, in a few sentences: a line for each player, with what they did first."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.engine.events import Event, PlayedMove
from gamecore.engine.game import Game
from gamecore.engine.rules import CHANCE, Viewer
from gamecore.words.text import Text, join

_OPENING, _CLOSING = 3, 2
"""The sentences kept at each end of a long move."""


def told(events: Sequence[Event]) -> Text:
    texts: list[Text | str] = [event.text for event in events]
    if len(texts) > _OPENING + _CLOSING:
        texts[_OPENING:-_CLOSING] = ["…"]
    return join(texts)


def turns(game: Game, first: int, viewer: Viewer) -> list[Text]:
    """The turns from step `first` on, each as its first decision and what its last one did."""
    runs: list[list[PlayedMove]] = []
    for step in game.steps[first:]:
        if not runs or step.actor not in (CHANCE, runs[-1][0].actor):
            runs.append([])
        runs[-1].append(step)
    return [_turn(game, run, viewer) for run in runs]


def _turn(game: Game, run: list[PlayedMove], viewer: Viewer) -> Text:
    last = max((n for n, step in enumerate(run) if step.actor != CHANCE), default=0)
    before, ending = (game.events_of(steps, viewer) for steps in (run[:last], run[last:]))
    opening = [event.text for event in before[:1]] + ["…"] * (len(before) > 1)
    return join([*opening, *(event.text for event in ending[:_OPENING])])
