"""An exercise in the making: the games on the teacher's board, and what the forms hold."""

from __future__ import annotations

import copy
from contextlib import suppress
from importlib import import_module
from types import ModuleType

from gamecore.classroom.sketch import Sketch, measure_key
from gamecore.engine.game import Game
from gamecore.engine.registry import rules_of
from gamecore.engine.rules import CHANCE, AnyState
from gamecore.formats import files
from gamecore.formats.schema import Model, validate
from gamecore.lessons.exercises import EXERCISE_FORMAT, Exercise, Moves, exercise_from_data
from gamecore.lessons.fields import Field, Position
from gamecore.lessons.goals import Measure, countable_events
from gamecore.lessons.replies import Number
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import Text, phrase

"""Enough to meet the events that a short exercise could be about."""


class Solution(Game):
    """Goes on from the exercise's position, and is never undone past it."""

    def __init__(self, opening: Game, moves: list[str]) -> None:
        self.__dict__.update(opening.fork(chance="manual").__dict__)
        self.first = len(self.steps)
        with suppress(GameError):
            self.replay(moves)
        self.lost = len(moves) - len(self.played)
        """How many of the moves no longer fit the position."""
        self.set_chance(opening.chance)

    @property
    def played(self) -> list[str]:
        return [str(step.move) for step in self.steps[self.first :]]

    def _is_decision(self, index: int) -> bool:
        return index >= self.first and super()._is_decision(index)


class _Saved(Model):
    opening: dict[str, object]
    solution: Moves
    sketch: Sketch


class Draft:
    """One that comes with a `solution`, even an empty one, is already somebody's work."""

    def __init__(self, opening: Game, solution: list[str] | None = None) -> None:
        self.opening, opening.seating = opening, None
        self._untouched = opening.state if solution is None else None
        self._moves = solution or []
        """Kept whole while the position changes, in case that is changed back."""
        self._solution: tuple[AnyState, Solution] | None = None
        self._edited: tuple[AnyState, Position] | None = None
        self.objection: Text | None = None
        """Why the rules refuse the edits so far. The board keeps the last legal position."""

    @staticmethod
    def of(exercise: Exercise) -> Draft:
        opening, solved = exercise.opened(), exercise.solved()
        if all(game.rules.actor(game.state) != CHANCE for game in (opening, solved)):
            opening.set_chance("seeded")
        return Draft(opening, list(exercise.solution))

    @property
    def title(self) -> str:
        return self.opening.rules.name

    @property
    def is_touched(self) -> bool:
        return bool(self._moves) or self.opening.state is not self._untouched

    # The position

    def fields(self) -> list[Field]:
        editing = self._editing()
        return list(editing.fields(self._position(), self.opening)) if editing else []

    def edit(self, index: int, value: object) -> None:
        """Change a field. An illegal edit stays in the form, so that the next may mend it."""
        self.fields()[index].set(value)
        position, old = self._position(), self.opening
        try:
            editing = self._editing()
            settled = copy.deepcopy(editing.settle(position) if editing else position)
            self.opening = Game(
                old.rules,
                old.setup,
                position=settled,
                chance=old.chance,
                seed=old.seed,
                pack=old.pack,
                lang=old.lang,
            )
        except GameError as error:
            self.objection = error.text
        else:
            self._edited, self.objection = (self.opening.state, position), None

    def revert(self) -> None:
        self._edited, self.objection = None, None

    def _position(self) -> Position:
        if self._edited is None or self._edited[0] is not self.opening.state:
            self._edited, self.objection = (self.opening.state, self.opening.position()), None
        return self._edited[1]

    def _editing(self) -> ModuleType | None:
        name = self.opening.rules.editing
        return import_module(name) if name else None

    # The solution

    @property
    def solution(self) -> Solution:
        if self._solution is None or self._solution[0] is not self.opening.state:
            self._solution = self.opening.state, Solution(self.opening, self._moves)
        return self._solution[1]

    def solution_changed(self) -> None:
        self._moves, self.solution.lost = self.solution.played, 0

    def clear_solution(self) -> None:
        self._moves, self._solution = [], None

    # The goal

    def player(self, sketch: Sketch) -> int:
        """The learner's seat: the one chosen, or else the first to decide."""
        opening, solution = self.opening, self.solution
        if sketch.player is not None and sketch.player < opening.rules.players(opening.start):
            return sketch.player
        actors = [step.actor for step in solution.steps[solution.first :]]
        return next((actor for actor in actors if actor != CHANCE), solution.player or 0)

    def measures(self, player: int, *, every: bool = False) -> dict[str, Text]:
        """What a goal can be about, in words: what the solution changes, or `every` measure."""
        rules, solution = self.opening.rules, self.solution
        steps = solution.steps[solution.first :]
        states = [self.opening.state, *(step.state for step in steps)]
        names = dict.fromkeys(fact for state in states for fact in rules.facts(state, player))
        facts = [Measure(fact=name) for name in [*names, "won"]]
        courses = [(fact, *self.course(fact, player)) for fact in facts]
        changed = [fact for fact, start, end in courses if end not in (start, None)]
        shown = [*changed, *facts] if every or not changed else changed
        happened = {entry[0] for step in steps for entry in step.entries}
        shown += [Measure(event=k) for k in countable_events(rules) if every or k in happened]
        return {measure_key(measure): measure.label(rules) for measure in shown}

    def course(self, measure: Measure, player: int) -> tuple[Number | None, Number | None]:
        """Its value at the start, and after the solution."""
        rules, solution = self.opening.rules, self.solution
        return (
            measure.value(rules, self.opening.state, (), player),
            measure.value(rules, solution.state, solution.steps[solution.first :], player),
        )

    # The result

    def exercise(self, sketch: Sketch) -> Exercise:
        """Raises a `GameError` that says what is still to be done."""
        start, player = self.opening.record(), self.player(sketch)
        moves = {"opening": start.pop("moves"), "solution": self.solution.played}
        del start["chance"]
        own = [s for s in self.solution.steps[self.solution.first :] if s.actor == player]
        if sketch.kind == "puzzle" and not own:
            raise GameError(phrase("editor.no-solution"))
        data = {**start, **moves, "format": EXERCISE_FORMAT, "player": player, **sketch.aim()}
        exercise_from_data({**data, "name": "?", "title": "", "task": ""})  # the goal comes first
        exercise = exercise_from_data({**data, **sketch.wording()})
        courses = [(c, self.course(c, player)[0]) for c in exercise.goal]
        if courses and not exercise.hold and all(c.met_by(start) for c, start in courses):
            raise GameError(phrase("editor.already-met"))
        return exercise

    def saved(self, sketch: Sketch) -> str:
        saved = _Saved(opening=self.opening.record(), solution=self._moves, sketch=sketch)
        return files.to_json(saved.model_dump(mode="json"))

    @staticmethod
    def restored(text: str) -> tuple[Draft, Sketch]:
        saved = validate(_Saved, files.parse_json(text), BadFile)
        return Draft(Game.from_record(saved.opening), saved.solution), saved.sketch


class Desk:
    """The draft and the sketch that are being worked on. Each game has its own."""

    def __init__(self, draft: Draft, sketch: Sketch) -> None:
        self.clear(draft, sketch)

    def clear(self, draft: Draft, sketch: Sketch) -> None:
        self.draft, self.sketch = draft, sketch
        self._set_aside: dict[str, tuple[Draft, Sketch]] = {}
        self._checked: tuple[object, Exercise | GameError] | None = None

    def switch(self, title: str) -> None:
        self.draft, self.sketch = self._work_on(title) or (Draft(Game(rules_of(title))), Sketch())

    def take(self, draft: Draft, sketch: Sketch | None) -> None:
        """With no sketch, that game's goal and words stay."""
        _, kept = self._work_on(draft.title) or (draft, Sketch())
        self.draft, self.sketch = draft, sketch or kept

    def would_lose(self, title: str, *, words: bool) -> bool:
        """Whether there is work in that game's draft, or with `words` in its sketch."""
        work = self._work_on(title)
        return work is not None and (work[0].is_touched or (words and work[1] != Sketch()))

    def _work_on(self, title: str) -> tuple[Draft, Sketch] | None:
        self._set_aside[self.draft.title] = self.draft, self.sketch
        return self._set_aside.get(title)

    def exercise(self) -> Exercise:
        """Raises a `GameError` that says what is still to be done."""
        draft = self.draft
        if draft.objection:
            raise GameError(phrase("editor.bad-position", x=draft.objection))
        key = (draft.opening.state, draft.solution.state, draft, self.sketch)
        if self._checked is None or self._checked[0] != key:
            try:
                self._checked = key, draft.exercise(self.sketch)
            except GameError as error:
                self._checked = key, error
        if isinstance(self._checked[1], GameError):
            raise GameError(self._checked[1].text)
        return self._checked[1]
