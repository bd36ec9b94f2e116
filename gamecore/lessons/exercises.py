"""Exercises as data. A puzzle has a goal, a question has an answer; the rules judge both."""

from __future__ import annotations

import hashlib
import json
import os
from typing import Annotated, Literal

from pydantic import Field

from gamecore.engine.game import Game
from gamecore.engine.records import Start
from gamecore.engine.registry import rules_of
from gamecore.formats import files
from gamecore.formats.schema import Count, Flag, validate
from gamecore.lessons.attempt import MAX_STEPS, Attempt
from gamecore.lessons.examples import Words, find_bundled
from gamecore.lessons.goals import (
    DEADLINES,
    MAX_CONDITIONS,
    Ask,
    Condition,
    Measure,
    countable_events,
)
from gamecore.lessons.replies import Number, read_reply
from gamecore.words.errors import BadFile, GameError, IllegalMove
from gamecore.words.text import Text, join, labelled, phrase, quote, suggest

EXERCISE_FORMAT = 1
Moves = Annotated[list[str], Field(max_length=MAX_STEPS)]
Name = Annotated[str, Field(min_length=1, max_length=100)]


class Exercise(Start):
    """A puzzle (`goal`) or a question (`ask`), set after `position` and the `opening` moves.

    `solution` proves that a puzzle can be done, and fixes its rolls and the opponents' moves.
    For a question, it is what happens once the learner has answered.
    """

    name: Name
    title: Words
    task: Words
    hints: list[Words] = Field(default_factory=list, max_length=20)
    explanation: Words | None = None
    rule: str | None = None
    opening: Moves = Field(default_factory=list)
    player: Count = 0
    goal: list[Condition] = Field(default_factory=list, max_length=MAX_CONDITIONS)
    deadline: Literal["move", "phase", "round", "game"] = "round"
    hold: Flag = False
    """Judge only at the deadline, rather than as soon as the goal is met."""
    ask: Ask | None = None
    solution: Moves = Field(default_factory=list)
    mistake: Moves = Field(default_factory=list)
    """The learner's moves in one way to fail it."""

    def opened(self) -> Game:
        """The game as the learner finds it."""
        rules, pack = self.components()
        seed, position = self.seed or 0, self.position
        game = Game(rules, self.setup, seed=seed, chance="manual", position=position, pack=pack)
        return game.replay(self.opening)

    def solved(self) -> Game:
        return self.opened().replay(self.solution)

    def deadline_text(self) -> Text:
        # A game whose rounds go by another name says so under `this-round` in its `[words]`.
        when = rules_of(self.game).book.word(f"this-{self.deadline}", DEADLINES[self.deadline])
        return phrase("lessons.at-the-end" if self.hold else "lessons.by-the-end", deadline=when)

    def goal_text(self) -> Text:
        goals = (condition.describe(rules_of(self.game)) for condition in self.goal)
        return labelled(self.deadline_text(), join(goals, " · "))

    def answer(self) -> Number:
        """A question's answer. Yes is 1 and no is 0."""
        game, ask = self.solved(), self.ask
        if ask is None:
            raise GameError(phrase("lessons.not-a-question"))
        if ask.legal:
            return int(refusal_of(game, ask.legal) is None)
        value = ask.value(game.rules, game.state, game.steps[len(self.opening) :], self.player)
        if value is None:
            raise _unknown_fact(game, ask, self.player)
        return value

    def accepts(self, reply: object) -> bool:
        return read_reply(reply) == self.answer()

    def data(self) -> files.Json:
        """As an exercise file holds it."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        head = {name: data[name] for name in ("format", "name", "game", "title", "task")}
        pack = {"pack": data.pop("pack")} if "pack" in data else {}
        return {**head, "versions": self.versions.model_dump(), **data, **pack}

    def fingerprint(self) -> str:
        """Stands for what there is to solve. Rewording the exercise leaves it unchanged."""
        words: files.Json = dict.fromkeys(
            ("name", "title", "task", "hints", "explanation", "rule", "mistake"), True
        )
        words["goal"] = {"__all__": {"says"}}
        data = self.model_dump(mode="json", exclude_defaults=True, exclude=words)
        return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def refusal_of(game: Game, move: str) -> IllegalMove | None:
    try:
        game.rules.check(game.state, move)
    except IllegalMove as error:
        return error
    return None


def exercise_from_data(data: object) -> Exercise:
    """A checked exercise: its solution does solve it, or its question has an answer."""
    files.check_format(data, EXERCISE_FORMAT, "exercise")
    exercise = validate(Exercise, data, BadFile)
    try:
        _check(exercise)
    except GameError as error:
        raise BadFile(error.text) from error
    return exercise


def exercise_from_bytes(name: object, content: bytes) -> Exercise:
    try:
        return exercise_from_data(files.parse_json(files.decode(content)))
    except GameError as error:
        raise files.in_file(name, error.text) from error


def find_exercise(source: object) -> Exercise:
    """A bundled exercise by its name, or one from its file or its data."""
    if isinstance(source, Exercise):
        return source
    if isinstance(source, dict):
        return exercise_from_data(source)
    if isinstance(source, os.PathLike) or str(source).lower().endswith((".json", ".txt")):
        path = files.as_path(source)
        try:
            content = files.read_bytes(path)
        except GameError as error:
            raise files.in_file(path, error.text) from error
        return exercise_from_bytes(path, content)
    name, data = find_bundled("exercises", source, phrase("lessons.exercise"))
    return exercise_from_data({"format": EXERCISE_FORMAT, "name": name, **data})


def _check(exercise: Exercise) -> None:
    game = exercise.opened()
    game.viewer(exercise.player)
    if exercise.rule is not None:
        game.rules.book.rule(exercise.rule)
    if bool(exercise.goal) == bool(exercise.ask):
        raise BadFile(phrase("lessons.goal-or-ask"))
    events = countable_events(game.rules)
    for measure in [exercise.ask] if exercise.ask else exercise.goal:
        if measure.event and measure.event not in events:
            known = suggest(measure.event, events)
            raise BadFile(phrase("lessons.unknown-event", event=quote(measure.event), help=known))
    if exercise.ask:
        answer, choices = exercise.answer(), exercise.ask.choices
        if choices and answer not in [read_reply(choice) for choice in choices]:
            raise BadFile(phrase("lessons.answer-not-offered"))
    else:
        _check_solution(exercise)


def _check_solution(exercise: Exercise) -> None:
    attempt = Attempt(exercise)
    at_first = attempt.status
    if at_first != "open":
        raise BadFile(phrase("lessons.nothing-to-play"))
    for step in attempt.script:
        if step.actor == exercise.player and attempt.status == "open":
            attempt.play(step.move)
    if attempt.status != "solved":
        for progress in attempt.progress():
            if progress.value is None:
                raise _unknown_fact(attempt, progress.condition, exercise.player)
        raise BadFile(phrase("lessons.wrong-solution"))


def _unknown_fact(game: Game, measure: Measure, player: int) -> BadFile:
    known = suggest(measure.fact, ["won", *game.rules.facts(game.state, player)])
    return BadFile(phrase("lessons.unknown-fact", fact=quote(measure.fact), help=known))
