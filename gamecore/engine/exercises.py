"""Exercises as data. A puzzle has a goal, a question has an answer; the rules judge both."""

from __future__ import annotations

import os
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from gamecore.engine import files
from gamecore.engine.errors import BadFile, GameError, IllegalMove
from gamecore.engine.events import Event, Step
from gamecore.engine.examples import Words, find_bundled
from gamecore.engine.game import Game
from gamecore.engine.records import Moves, Start
from gamecore.engine.rules import CHANCE, NOBODY, Rules
from gamecore.engine.schema import Count, Flag, Model, validate
from gamecore.engine.text import Text, quote, slug, suggest

EXERCISE_FORMAT = 1
Number = int | Fraction
_Bound = Annotated[int, Field(strict=True, ge=-100_000, le=100_000)] | None
_YES_NO = {"yes": 1, "oui": 1, "true": 1, "no": 0, "non": 0, "false": 0}
_DEADLINES = {
    "move": Text("your next move", "votre prochain coup"),
    "phase": Text("this phase", "cette phase"),
    "round": Text("this round", "cette manche"),
    "game": Text("the game", "la partie"),
}


class Measure(Model):
    """A number that the rules give: one of their facts, or how often a kind of event happened."""

    fact: str | None = None
    event: str | None = None

    def value(
        self, rules: Rules[Any], state: Any, steps: Sequence[Step], player: int
    ) -> Number | None:
        if self.event:
            return sum(entry[0] == self.event for step in steps for entry in step.entries)
        if self.fact == "won":
            return int(player in rules.winners(state))
        return rules.facts(state, player).get(self.fact or "")

    def label(self, rules: Rules[Any]) -> Text:
        if not self.event:
            return rules.book.fact(self.fact or "")
        title = rules.book.rule(rules.book.events[self.event][0]).title
        return Text("Times that “{title}” happens", "Nombre de fois « {title} »", title=title)


class Condition(Measure):
    at_least: _Bound = None
    at_most: _Bound = None
    says: Words | None = None
    """Its own label, where the measure's would be unclear."""

    def met_by(self, value: Number | None) -> bool:
        return (
            value is not None
            and (self.at_least is None or value >= self.at_least)
            and (self.at_most is None or value <= self.at_most)
        )

    def describe(self, rules: Rules[Any]) -> Text:
        if self.says:
            return Text(*self.says)
        if self.at_least == self.at_most:
            bound = Text("{what}: exactly {low}", "{what} : exactement {low}")
        elif self.at_most is None:
            bound = Text("{what}: at least {low}", "{what} : au moins {low}")
        elif self.at_least is None:
            bound = Text("{what}: at most {high}", "{what} : au plus {high}")
        else:
            bound = Text("{what}: from {low} to {high}", "{what} : de {low} à {high}")
        return bound(what=self.label(rules), low=self.at_least, high=self.at_most)


class Ask(Measure):
    legal: str | None = None
    """A move: the question is whether it is allowed."""
    choices: list[str] = Field(default_factory=list, max_length=12)


class Exercise(Start):
    """A puzzle (`goal`) or a question (`ask`), set after `position` and the `opening` moves.

    `solution` proves that a puzzle can be done, and fixes its rolls and the opponents' moves.
    For a question, it is what happens once the learner has answered.
    """

    name: Annotated[str, Field(min_length=1, max_length=100)]
    title: Words
    task: Words
    hints: list[Words] = Field(default_factory=list, max_length=20)
    explanation: Words | None = None
    rule: str | None = None
    opening: Moves = Field(default_factory=list)
    player: Count = 0
    goal: list[Condition] = Field(default_factory=list, max_length=20)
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
        options: dict[str, Any] = {"seed": self.seed or 0, "position": self.position, "pack": pack}
        return Game(rules, self.setup, chance="manual", **options).replay(self.opening)

    def solved(self) -> Game:
        return self.opened().replay(self.solution)

    def deadline_text(self) -> Text:
        if self.hold:
            return Text("At the end of {d}", "À la fin de {d}", d=_DEADLINES[self.deadline])
        return Text("By the end of {d}", "D'ici la fin de {d}", d=_DEADLINES[self.deadline])

    def answer(self) -> Number:
        """A question's answer. Yes is 1 and no is 0."""
        game, ask = self.solved(), self.ask or Ask()
        if ask.legal:
            return int(refusal_of(game, ask.legal) is None)
        value = ask.value(game.rules, game.state, game.steps[len(self.opening) :], self.player)
        if value is None:
            raise _unknown_fact(game, ask, self.player)
        return value

    def accepts(self, reply: object) -> bool:
        return read_reply(reply) == self.answer()

    def data(self) -> dict[str, Any]:
        """As an exercise file holds it."""
        data = self.model_dump(mode="json", exclude_defaults=True)
        return {**data, "versions": self.versions.model_dump()}


def refusal_of(game: Game, move: str) -> IllegalMove | None:
    try:
        game.rules.check(game.state, move)
    except IllegalMove as error:
        return error
    return None


def read_reply(reply: object) -> Number:
    """A typed answer: a number, a fraction such as 7/24, or yes or no."""
    text = slug(str(reply)[:40].replace(" ", "")).replace("−", "-").replace(",", ".")
    if text in _YES_NO:
        return _YES_NO[text]
    try:
        if "e" not in text:  # "1e999999999" would take minutes to expand
            return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except (ValueError, ZeroDivisionError):
        pass
    message = Text(
        "{reply} is not an answer. Give a number such as 3 or 7/24, or yes or no.",
        "{reply} n'est pas une réponse. Donnez un nombre comme 3 ou 7/24, ou oui ou non.",
    )
    raise GameError(message(reply=quote(reply)))


class Progress(NamedTuple):
    condition: Condition
    value: Number | None
    met: bool


class Attempt(Game):
    """A learner's try at a puzzle. Chance and the opponents follow its solution where they can."""

    def __init__(self, exercise: Exercise) -> None:
        self.__dict__.update(exercise.opened().__dict__)
        self.exercise = exercise
        self.chance = "seeded"
        self.first = len(self.steps)
        self._clock = self.rules.clock(self.state)
        solved = exercise.solved()
        self._recorded_luck = solved._recorded_luck
        self._script = solved.steps[self.first :]
        self._run_on()

    @property
    def own_moves(self) -> list[str]:
        """The learner's decisions, which are all that it takes to play this attempt again."""
        return [str(s.move) for s in self.steps[self.first :] if s.actor == self.exercise.player]

    def progress(self) -> list[Progress]:
        steps, player = self.steps[self.first :], self.exercise.player
        values = [(c, c.value(self.rules, self.state, steps, player)) for c in self.exercise.goal]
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
            message = Text(
                "This attempt has ended. Undo a move, or start again.",
                "Cet essai est terminé. Annulez un coup ou recommencez.",
            )
            raise GameError(message)
        return super().play(move)

    def _past_deadline(self) -> bool:
        clock, actor = self.rules.clock(self.state), self.rules.actor(self.state)
        deadline = self.exercise.deadline
        return (
            actor == NOBODY
            or (deadline == "move" and actor != CHANCE and bool(self.own_moves))
            or (deadline == "phase" and clock != self._clock)
            or (deadline == "round" and clock[0] != self._clock[0])
        )

    def _is_decision(self, index: int) -> bool:
        return index >= self.first and self.steps[index].actor == self.exercise.player

    def _run_on(self) -> None:
        while (actor := self.rules.actor(self.state)) not in (self.exercise.player, NOBODY):
            if self.status != "open":
                return
            turn = sum(step.actor == actor for step in self.steps[self.first :])
            script = [step.move for step in self._script if step.actor == actor]
            if turn < len(script) and self.rules.refusal(self.state, script[turn]) is None:
                self._push(script[turn])
            else:
                self._push(self.chance_move() if actor == CHANCE else self.legal_moves()[0])


def exercise_from_data(data: object) -> Exercise:
    """A checked exercise: its solution does solve it, or its question has an answer."""
    files.check_format(data, EXERCISE_FORMAT)
    exercise = validate(Exercise, data, BadFile)
    game = exercise.solved()
    game.viewer(exercise.player)
    if exercise.rule is not None:
        game.rules.book.rule(exercise.rule)
    if bool(exercise.goal) == bool(exercise.ask):
        raise BadFile(Text("It needs either goal or ask.", "Il faut soit goal, soit ask."))
    for measure in [exercise.ask] if exercise.ask else exercise.goal:
        if measure.event and measure.event not in game.rules.book.events:
            unknown = Text("Unknown event {e}. {help}", "Événement inconnu : {e}. {help}")
            known = suggest(measure.event, game.rules.book.events)
            raise BadFile(unknown(e=quote(measure.event), help=known))
    if exercise.ask:
        answer, choices = exercise.answer(), exercise.ask.choices
        if choices and answer not in [read_reply(choice) for choice in choices]:
            raise BadFile(Text("No choice is the answer.", "Aucun choix n'est la réponse."))
    else:
        _check_solution(exercise, game)
    return exercise


def find_exercise(source: object) -> Exercise:
    """A bundled exercise by its name, or one from its file or its data."""
    if isinstance(source, Exercise):
        return source
    if isinstance(source, dict):
        return exercise_from_data(source)
    if isinstance(source, os.PathLike) or str(source).lower().endswith(".json"):
        path = files.as_path(source)
        try:
            return exercise_from_data(files.parse_json(files.decode(files.read_bytes(path))))
        except GameError as error:
            raise files.in_file(path, error.text) from error
    name, data = find_bundled("exercises", source, Text("exercise", "exercice"))
    return exercise_from_data({"format": EXERCISE_FORMAT, "name": name, **data})


def _check_solution(exercise: Exercise, solved: Game) -> None:
    attempt = Attempt(exercise)
    for step in solved.steps[attempt.first :]:
        if step.actor == exercise.player and attempt.status == "open":
            attempt.play(step.move)
    if attempt.status != "solved":
        for progress in attempt.progress():
            if progress.value is None:
                raise _unknown_fact(attempt, progress.condition, exercise.player)
        message = Text("Its solution misses its goal.", "Sa solution n'atteint pas son objectif.")
        raise BadFile(message)


def _unknown_fact(game: Game, measure: Measure, player: int) -> BadFile:
    known = suggest(measure.fact, ["won", *game.rules.facts(game.state, player)])
    message = Text("Unknown fact {fact}. {help}", "Grandeur inconnue : {fact}. {help}")
    return BadFile(message(fact=quote(measure.fact), help=known))
