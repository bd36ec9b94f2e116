"""Playing a puzzle: who moves when the learner does not, and when the goal is met or missed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from typing import Literal, NamedTuple, Protocol

from gamecore.engine.events import Event, PlayedMove
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE, NOBODY
from gamecore.lessons.goals import Condition, Progress
from gamecore.words.errors import GameError
from gamecore.words.text import phrase

MAX_STEPS = 10_000
"""The longest opening, solution or attempt, rolls and opponents' moves included."""


class Problem(Protocol):
    """What an attempt needs of an exercise, which is itself checked by playing one."""

    player: int
    solution: list[str]
    goal: list[Condition]
    deadline: Literal["move", "phase", "round", "game"]
    hold: bool
    rule: str | None

    def opened(self) -> Game: ...


class _Tally(NamedTuple):
    """What an attempt adds up to after a step, so that judging never rereads its history."""

    step: PlayedMove | None
    moves: Counter[int]
    events: Counter[str]
    on_script: bool


class Attempt(Game):
    """A learner's try at a puzzle. Chance and the opponents follow its solution where they can."""

    def __init__(self, exercise: Problem) -> None:
        opened = exercise.opened()
        self.__dict__.update(opened.fork().__dict__)
        self.exercise = exercise
        self.chance = "seeded"
        self.first = len(self.steps)
        self._clock = self.rules.clock(self.state)
        self.script = opened.replay(exercise.solution).steps[self.first :]
        self._lines: dict[int, list[Move]] = {}
        self._luck: dict[tuple[int, ...], Move] = {}
        states = [self.state, *(step.state for step in self.script)]
        for before, step in zip(states, self.script, strict=False):
            self._lines.setdefault(step.actor, []).append(step.move)
            if step.actor == CHANCE:
                self._luck.setdefault(self.rules.luck_key(before), step.move)
        self._tallies = [_Tally(None, Counter(), Counter(), True)]
        self._run_on()
        self._handed_over = len(self.steps)

    def restart(self) -> None:
        del self.steps[self._handed_over :]
        self._undone.clear()

    @property
    def own_moves(self) -> list[str]:
        """The learner's decisions, which are all that it takes to play this attempt again."""
        return [str(s.move) for s in self.steps[self.first :] if s.actor == self.exercise.player]

    @property
    def on_script(self) -> bool:
        """Whether all has gone as in the solution so far."""
        return self._tally().on_script

    def situation(self) -> Hashable:
        """Equal for two ways of playing that have the same future."""
        tally, me = self._tally(), self.exercise.player
        others = frozenset(pair for pair in tally.moves.items() if pair[0] != me)
        position = repr(self.rules.position(self.state))  # a state need not be hashable
        return position, others, frozenset(tally.events.items()), tally.on_script

    def progress(self) -> list[Progress]:
        events, player = self._tally().events, self.exercise.player
        values = [
            (c, events[c.event] if c.event else c.value(self.rules, self.state, (), player))
            for c in self.exercise.goal
        ]
        return [Progress(condition, value, condition.met_by(value)) for condition, value in values]

    @property
    def status(self) -> Literal["open", "solved", "failed"]:
        if len(self.steps) == self.first:
            return "open"
        late = self._past_deadline()
        if (late or not self.exercise.hold) and all(p.met for p in self.progress()):
            return "solved"
        return "failed" if late else "open"

    def play(self, move: str) -> list[Event]:
        if self.status != "open":
            raise GameError(phrase("lessons.attempt-has-ended"))
        return super().play(move)

    def _past_deadline(self) -> bool:
        clock, actor = self.rules.clock(self.state), self.rules.actor(self.state)
        deadline, moved = self.exercise.deadline, self._tally().moves[self.exercise.player] > 0
        return (
            actor == NOBODY
            or len(self.steps) - self.first >= MAX_STEPS
            or (deadline == "move" and actor != CHANCE and moved)
            or (deadline == "phase" and clock != self._clock)
            or (deadline == "round" and clock[0] != self._clock[0])
        )

    def _is_decision(self, index: int) -> bool:
        return index >= self.first and self.steps[index].actor == self.exercise.player

    def _run_on(self) -> None:
        while (actor := self.rules.actor(self.state)) not in (self.exercise.player, NOBODY):
            if self.status != "open":
                return
            self._push(self._reply(actor))

    def _reply(self, actor: int) -> Move:
        """The move of chance or of an opponent: a fixed function of the learner's moves."""
        state, tally = self.state, self._tally()
        turn = tally.moves[actor]
        wanted = self._lines.get(actor, [])[turn : turn + 1]
        if actor == CHANCE and not tally.on_script:
            # Off the solution's path, a roll keeps its place in the game rather than its rank.
            placed = self._luck.get(self.rules.luck_key(state))
            wanted = [placed, *wanted] if placed else wanted
        for move in wanted:
            if self.rules.refusal(state, move) is None:
                return move
        return self.chance_move() if actor == CHANCE else self.legal_moves()[0]

    def _tally(self) -> _Tally:
        tallies, steps, first = self._tallies, self.steps, self.first
        del tallies[len(steps) - first + 1 :]
        while len(tallies) > 1 and tallies[-1].step is not steps[first + len(tallies) - 2]:
            tallies.pop()  # it was undone
        for index in range(len(tallies) - 1, len(steps) - first):
            step, last = steps[first + index], tallies[-1]
            counted = [c.event for c in self.exercise.goal]
            events = Counter(entry[0] for entry in step.entries if entry[0] in counted)
            same = last.on_script and [step.move] == [
                s.move for s in self.script[index : index + 1]
            ]
            moves = last.moves + Counter([step.actor])
            tallies.append(_Tally(step, moves, last.events + events, same))
        return tallies[-1]
