"""A game as a row of moments, one for each event, to step through or to export."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import CHANCE, AnyState, Viewer
from gamecore.words.text import Text, phrase

UNITS = ("event", "move", "phase", "round")


def unit_names(rules: PhasedRules) -> list[tuple[Text, str]]:
    names = [phrase("lessons.event"), phrase("lessons.move"), phrase("lessons.phase")]
    return list(zip([*names, rules.book.word("round")], UNITS, strict=True))


class Moment(NamedTuple):
    event: Event | None
    """`None` at the start."""
    moves: int
    """How many moves have been played, the one under way included."""
    clock: tuple[int, str]


class Timeline:
    def __init__(self, game: Game, viewer: Viewer) -> None:
        self.game, self.viewer = game, viewer
        clock = game.rules.clock
        self.moments = [Moment(None, 0, clock(game.start))]
        for number, step in enumerate(game.steps, 1):
            events = zip(game.events_of([step], viewer), step.entries, strict=True)
            self.moments += [Moment(event, number, clock(entry[1])) for event, entry in events]

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    @property
    def dealt(self) -> int:
        """Where the draws that lay the table end. A single opening roll is part of the play."""
        steps = self.game.steps
        draws = next((n for n, step in enumerate(steps) if step.actor != CHANCE), len(steps))
        return sum(len(step.entries) for step in steps[:draws]) if draws > 1 else 0

    def view(self, index: int) -> AnyState:
        """The board at that moment. At the end of a move it is the move's final state."""
        moment, game = self.moments[index], self.game
        if moment.event and not self._is_stop(index, "move"):
            return moment.event.state
        state = game.steps[moment.moves - 1].state if moment.moves else game.start
        return game.rules.seen_by(state, self.viewer)

    def events(self, first: int, last: int) -> list[Event]:
        return [m.event for m in self.moments[max(first, 0) : last + 1] if m.event]

    def step(self, index: int, unit: str, direction: int) -> int:
        """The next stop forward (1) or back (-1): the end of a move, or a new phase or round."""
        index += direction
        while 0 < index < self.last and not self._is_stop(index, unit):
            index += direction
        return min(max(index, 0), self.last)

    def _is_stop(self, index: int, unit: str) -> bool:
        now, before = self.moments[index], self.moments[index - 1]
        if unit == "move":
            return index == self.last or self.moments[index + 1].moves != now.moves
        if unit == "phase":
            return now.clock != before.clock
        return unit == "event" or now.clock[0] != before.clock[0]
