"""A real game that follows a guide: it plays the rolls and the opponents, and judges each step."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from enum import Enum, auto

from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.registry import rules_of
from gamecore.engine.rules import CHANCE, NOBODY
from gamecore.lessons.goals import Progress
from gamecore.lessons.guide import Guide, GuideStep, find_guide
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase


class Status(Enum):
    TO_PLAY = auto()
    DONE = auto()
    """The step is done, and waits to be read."""
    ASTRAY = auto()
    """A legal move has left the script, and waits to be taken back."""
    DETOUR = auto()
    """The same, though it met the goal: the steps that follow could not be played from there."""
    FREE = auto()
    """From here the learner and the opponents' bot play as they like."""


class GuidedGame(Game):
    """`reached` steps are done, and `step` is the one under way. Call `go_on` when it waits."""

    def __init__(self, guide: Guide) -> None:
        self.guide, self.index, self.stage = guide, 0, Status.TO_PLAY
        self._freed: int | None = None
        """How many moves had been played when the script ended."""
        super().__init__(rules_of(guide.game), guide.setup, seed=guide.seed, chance="manual")
        self._scripts = self._rehearse()
        self._enter(0)

    @property
    def step(self) -> GuideStep | None:
        return None if self.finished else self.guide.step[self.index]

    @property
    def finished(self) -> bool:
        """The guide is, though the game goes on."""
        return self.index == len(self.guide.step)

    @property
    def reached(self) -> int:
        return self.index + (self.stage is Status.DONE and self.played_a_part)

    @property
    def played_a_part(self) -> bool:
        """Whether the learner has moved in this step."""
        return bool(self._own(self._played))

    @property
    def waits_for(self) -> Text | None:
        if self.stage in (Status.TO_PLAY, Status.FREE):
            return None
        return phrase("guide.press-next" if self.stage is Status.DONE else "guide.take-back-first")

    @property
    def is_astray(self) -> bool:
        """Whether a move waits to be taken back."""
        return self.stage in (Status.ASTRAY, Status.DETOUR)

    def free_events(self, first: int) -> list[Event]:
        """What the learner has seen happen since that step of the game, outside the script."""
        steps = [] if self._freed is None else self.steps[max(first, self._freed) :]
        return self.events_of(steps, self.guide.player)

    @property
    def hidden(self) -> list[str]:
        shown = {part for step in self.guide.step[: self.index + 1] for part in step.show}
        return [] if self.stage is Status.FREE else [p for p in self.guide.hidden if p not in shown]

    @property
    def taught(self) -> set[str]:
        steps = self.guide.step[: self.index + 1]
        return {f"{self.rules.name}.{rule}" for step in steps for rule in step.teaches}

    def progress(self) -> list[Progress]:
        goal, since = self.step.goal if self.step else [], self.steps[self.first :]
        values = [(c, c.value(self.rules, self.state, since, self.guide.player)) for c in goal]
        return [Progress(condition, value, condition.met_by(value)) for condition, value in values]

    def model_move(self) -> Move | None:
        """The script's next move for the learner, unless they have taken a way of their own."""
        made, wanted = self._own(self._played), self._own(self._script)
        on_script = self.stage is Status.TO_PLAY and made == wanted[: len(made)]
        return wanted[len(made)] if on_script else None

    def play(self, move: str) -> list[Event]:
        if reason := self.waits_for:
            raise GameError(reason)
        before = len(self.steps)
        super().play(move)
        self._judge()
        return self.events_of(self.steps[before:], "public")

    def go_on(self) -> None:
        """Start the next step, or take back what left the script."""
        if self.stage is Status.DONE:
            self._enter(self.index + 1)
        elif self.is_astray:
            own = [n for n, step in enumerate(self.steps) if step.actor == self.guide.player]
            del self.steps[self.first if self.guide.step[self.index].goal else own[-1] :]
            self.stage = Status.TO_PLAY
            self._follow_script()

    def restart_step(self) -> None:
        if self.stage is not Status.FREE:
            del self.steps[self.first :]
            self._enter(self.index)

    def resume(self, moves: Sequence[str], index: int | None = None) -> None:
        """Follow a game's moves as far as the guide accepts them, then read on to step `index`."""
        while len(self.steps) < len(moves) and self.moves == list(moves[: len(self.steps)]):
            try:
                if self.stage is Status.DONE:
                    self.go_on()
                else:
                    self.play(moves[len(self.steps)])
            except GameError:
                break
        while self.stage is Status.DONE and self.index < (index or 0):
            self.go_on()

    # The script

    def _rehearse(self) -> list[list[tuple[int, Move]]]:
        """Each step's moves in their one spelling, with who makes them."""
        game, scripts = self.fork(), []
        for step in self.guide.step:
            first = len(game.steps)
            game.replay(step.moves)
            scripts.append([(made.actor, made.move) for made in game.steps[first:]])
        return scripts

    @property
    def _script(self) -> list[tuple[int, Move]]:
        return self._scripts[self.index]

    @property
    def _played(self) -> list[tuple[int, Move]]:
        return [(step.actor, step.move) for step in self.steps[self.first :]]

    def _own(self, line: list[tuple[int, Move]]) -> list[Move]:
        return [move for actor, move in line if actor == self.guide.player]

    def _enter(self, index: int) -> None:
        self.index, self.first = index, len(self.steps)
        self._undone.clear()
        if self.step is None or self.step.free:
            self.stage, self._clock = Status.FREE, self.rules.clock(self.state)
            if self._freed is None:
                self._freed, self._recorded_luck = len(self.steps), self._typed_luck()
                self.set_chance("seeded")
            return
        self.stage = Status.TO_PLAY
        self._follow_script()
        if not self._own(self._script):
            self.stage = Status.DONE

    def _follow_script(self) -> None:
        """Play the rolls, draws and opponents' moves of this step that are due."""
        while (actor := self.rules.actor(self.state)) not in (self.guide.player, NOBODY):
            made = sum(who == actor for who, _ in self._played)
            wanted = [move for who, move in self._script if who == actor][made : made + 1]
            if wanted and self.rules.refusal(self.state, wanted[0]) is None:
                self._push(wanted[0])
            elif wanted and actor == CHANCE:  # the learner's own way calls for other dice
                self._push(self.chance_move())
            else:
                return

    def _judge(self) -> None:
        if (step := self.step) is None:
            return
        if step.free:
            now = self.rules.clock(self.state)
            if self.over or (
                now[0] != self._clock[0] if step.free == "round" else now != self._clock
            ):
                self._enter(len(self.guide.step) if self.over else self.index + 1)
            return
        made, wanted = self._own(self._played), self._own(self._script)
        if not step.goal and made != wanted[: len(made)]:
            self.stage = Status.ASTRAY
            return
        self._follow_script()
        met = bool(step.goal) and all(progress.met for progress in self.progress())
        if made == wanted or (met and made != wanted[: len(made)] and self._can_go_on()):
            self.stage = Status.DONE
            if not step.then:
                self.go_on()
        elif self.player != self.guide.player or _is_complete(step, made, wanted):
            self.stage = Status.DETOUR if met else Status.ASTRAY

    def _can_go_on(self) -> bool:
        """Whether the rest of the script can be played from here, and still meets its goals."""
        trial = copy.copy(self)
        trial.stage = Status.DONE
        try:
            while trial.stage is not Status.FREE:
                if trial.stage is Status.DONE:
                    if trial.index > self.index and not trial._went_as_written():
                        return False
                    trial.go_on()
                else:
                    Game.play(trial, trial.model_move() or "")
                    trial._follow_script()
                    if trial._own(trial._played) == trial._own(trial._script):
                        trial.stage = Status.DONE
        except GameError:
            return False
        return True

    def _went_as_written(self) -> bool:
        return self._played == self._script and all(p.met for p in self.progress())

    def _is_decision(self, index: int) -> bool:
        """Undo stays within the free play of this step."""
        free = self.stage is Status.FREE and index >= self.first
        return free and self.steps[index].actor != CHANCE


def _is_complete(step: GuideStep, made: list[Move], wanted: list[Move]) -> bool:
    return made[-1].verb == step.until if step.until else len(made) >= len(wanted)


def steps_reached(game: str, moves: Sequence[str]) -> tuple[int, int]:
    """How many steps of a game's guide these moves get through, and how many it has."""
    guided = GuidedGame(find_guide(game))
    guided.resume(moves)
    return guided.reached, len(guided.guide.step)
