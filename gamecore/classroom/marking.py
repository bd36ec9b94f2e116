"""Marking one learner's attempts at one thing, by playing them again."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import accumulate
from typing import NamedTuple

from gamecore.classroom.attempts import Activity, Try, guide_name, practice_name
from gamecore.classroom.guides import guide_progress
from gamecore.classroom.own_question import OwnQuestion
from gamecore.classroom.practice import Standing, kinds_by_rule
from gamecore.engine.registry import game_names, rules_of
from gamecore.lessons.asking import Asking, from_exercise, from_question
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.examples import bundled
from gamecore.lessons.exercises import Exercise, find_exercise, refusal_of
from gamecore.lessons.guide import has_guide
from gamecore.lessons.questions import Posed, Question, find_prediction, kinds_of
from gamecore.lessons.replies import Number, as_typed, is_right, read_reply
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, quote

MAX_EFFORT = 20_000
"""Moves replayed for one learner at one thing: far more than anyone plays."""
SIGNS = {"solved": "✓", "tried": "○", "wrong": "✗", "corrected": "↻"}
KEY = phrase("classroom.key")
OUTCOMES = {
    "solved": phrase("classroom.solved"),
    "tried": phrase("classroom.tried"),
    "wrong": phrase("classroom.wrong"),
    "corrected": phrase("classroom.corrected"),
}


def outcome(attempts: Sequence[Try], successes: Sequence[bool], *, question: bool) -> str:
    """A question is solved only by its first answer, since the right one is then shown."""
    answers = [right for each, right in zip(attempts, successes, strict=True) if _is_answered(each)]
    if not (question and answers):
        return "solved" if any(successes) else "tried"
    return "solved" if answers[0] else "corrected" if any(answers) else "wrong"


class Progress(NamedTuple):
    done: int
    of: int
    words: Text

    @property
    def text(self) -> Text:
        return self.words(done=self.done, of=self.of)

    @property
    def outcome(self) -> str:
        return "solved" if self.done >= self.of else "tried"


def steps_done(done: int, of: int) -> Progress:
    return Progress(done, of, phrase("classroom.steps-done"))


def rules_known(game: str, standings: dict[str, Standing]) -> Progress:
    rules = kinds_by_rule(rules_of(game))
    known = sum(standings.get(rule, Standing()).known for rule in rules)
    return Progress(known, len(rules), phrase("classroom.rules-known"))


@dataclass
class Mark:
    attempts: int
    hints: int
    outcome: str = "tried"
    first_answer: str = ""
    broken: Counter[str] = field(default_factory=Counter)
    """How often each rule refused a move."""
    doubts: list[Text] = field(default_factory=list)
    progress: Progress | None = None
    standings: dict[str, Standing] = field(default_factory=dict)
    unchecked: Counter[str] = field(default_factory=Counter)
    """By rule, the practice answers that the file calls right, and that cannot be replayed."""


class Bar(NamedTuple):
    """How many gave one answer."""

    label: Text | str
    learners: int
    is_right: bool = False


class Marker(ABC):
    """Several threads may mark with one."""

    activity: Activity
    asking: Asking | None = None
    """The question, if it is one."""

    def __init__(self, name: str, title: Text, fingerprint: str = "") -> None:
        self.name, self.title, self.fingerprint = name, title, fingerprint

    @property
    def is_question(self) -> bool:
        return self.asking is not None

    def bars(self, marks: Iterable[Mark]) -> list[Bar]:
        """Of the first answers: each choice on offer, or else each number given, in order."""
        if (asking := self.asking) is None:
            return []
        counts = Counter(dict.fromkeys(asking.choices, 0))
        typed: dict[tuple[object, bool], str] = {}
        for reply in (mark.first_answer for mark in marks):
            with suppress(GameError):  # it is no answer
                if reply not in asking.choices:  # 1/2 and 50% share a bar
                    key = read_reply(reply), asking.asked.accepts(reply)
                    reply = typed[key] = typed.get(key, reply)
                counts[reply] += 1
        replies = [*asking.choices, *sorted(typed.values(), key=read_reply)]
        return [Bar(asking.label(r), counts[r], asking.asked.accepts(r)) for r in replies]

    @abstractmethod
    def replay(self, attempt: Try, mark: Mark) -> bool:
        """Whether it succeeds. What else it shows goes into `mark`."""

    def effort(self, attempt: Try) -> int:
        """What replaying it costs, in moves."""
        return 1 + len(attempt.moves) + len(attempt.refused)

    def mark(self, attempts: Sequence[Try]) -> Mark:
        mark = Mark(len(attempts), max(attempt.hints for attempt in attempts))
        if sum(map(self.effort, attempts)) > MAX_EFFORT:
            attempts = self._most_promising(attempts)
            mark.doubts.append(phrase("classroom.too-many-attempts", n=len(attempts)))
        successes = [self._checked(attempt, mark) for attempt in attempts]
        tried = outcome(attempts, successes, question=self.is_question)
        mark.outcome = mark.progress.outcome if mark.progress else tried
        if self.is_question:
            mark.first_answer = next((each.answer for each in attempts if each.answer), "")
        mark.doubts = list(dict.fromkeys(mark.doubts))[:3]
        if unchecked := mark.unchecked.total():
            mark.doubts.append(phrase("classroom.unchecked", n=unchecked))
        return mark

    def _most_promising(self, attempts: Sequence[Try]) -> list[Try]:
        """What the file claims earns nothing, but does say where to look. Answers go in order."""
        claims = sorted(attempts, key=lambda each: (each.solved, each.reached), reverse=True)
        ordered = claims if self.activity != "practice" and not self.is_question else attempts
        spent = accumulate(map(self.effort, ordered))
        return [each for each, total in zip(ordered, spent, strict=True) if total <= MAX_EFFORT]

    def _checked(self, attempt: Try, mark: Mark) -> bool:
        solved = False
        try:
            solved = self.replay(attempt, mark)
        except GameError as error:
            mark.doubts.append(phrase("classroom.unplayable", why=error.text))
        else:
            if attempt.solved and not solved and not (attempt.kind and self.activity == "practice"):
                mark.doubts.append(phrase("classroom.overclaimed"))
        if attempt.fingerprint not in (None, self.fingerprint):
            mark.doubts.append(phrase("classroom.other-version"))
        return solved


class ExerciseMarker(Marker):
    activity = "exercise"

    def __init__(self, exercise: Exercise) -> None:
        super().__init__(exercise.name, Text(*exercise.title), exercise.fingerprint())
        self.exercise = exercise
        self.asking = from_exercise(exercise) if exercise.ask else None
        self._answer = exercise.answer() if exercise.ask else 0
        self._game = None if exercise.ask else Attempt(exercise)

    def replay(self, attempt: Try, mark: Mark) -> bool:
        game = copy.copy(self._game)
        if game is None:
            return _is_answered(attempt) and is_right(attempt.answer, self._answer)
        refused: dict[int, list[str]] = {}
        for each in attempt.refused:
            refused.setdefault(each.after, []).append(each.move)
        for number in range(len(attempt.moves) + 1):
            mark.broken.update(filter(None, (_broken(game, m) for m in refused.get(number, ()))))
            for move in attempt.moves[number : number + 1]:
                try:
                    game.play(move)
                except GameError as error:
                    where = phrase("classroom.at-move", n=number + 1, move=quote(move))
                    raise GameError(where(why=error.text)) from error
        return game.status == "solved"


class PredictionMarker(Marker):
    activity = "prediction"

    def __init__(self, name: str) -> None:
        named = find_prediction(name)
        super().__init__(name, Text(*named.title), named.fingerprint())
        self.asking: Asking = from_question(Question(named))

    def replay(self, attempt: Try, mark: Mark) -> bool:
        return self.asking.asked.accepts(attempt.answer or "")


class OwnQuestionMarker(Marker):
    activity = "exercise"

    def __init__(self, own: OwnQuestion) -> None:
        self.asking: Asking = own.asking()
        self.has_answer = own.answer is not None
        super().__init__(own.name, self.asking.asked.task, own.fingerprint())

    def replay(self, attempt: Try, mark: Mark) -> bool:
        return self.asking.asked.accepts(attempt.answer or "")

    def label(self, reply: str) -> Text | str:
        """Raises a `GameError` if it is no answer."""
        return self.asking.label(reply)

    def mark(self, attempts: Sequence[Try]) -> Mark:
        mark = super().mark(attempts)
        mark.outcome = mark.outcome if self.has_answer else "tried"
        return mark


class PollMarker(OwnQuestionMarker):
    """For a computed question. A choice comes as "2. Its words", in the learner's language."""

    def label(self, reply: str) -> Text | str:
        number, _, words = reply.partition(". ")
        typed = as_typed(number)  # refuses what is no answer
        return words or typed

    def mark(self, attempts: Sequence[Try]) -> Mark:
        return Mark(len(attempts), 0, first_answer=attempts[0].answer or "")

    def bars(self, marks: Iterable[Mark]) -> list[Bar]:
        alike: dict[Number, Counter[str]] = {}
        for reply in (mark.first_answer for mark in marks):
            with suppress(GameError):  # it is no answer
                alike.setdefault(read_reply(reply.partition(". ")[0]), Counter())[reply] += 1
        ordered = (alike[number] for number in sorted(alike))
        return [Bar(self.label(each.most_common(1)[0][0]), each.total()) for each in ordered]


class PracticeMarker(Marker):
    activity = "practice"

    def __init__(self, game: str) -> None:
        title = phrase("classroom.practice", game=rules_of(game).title)
        super().__init__(practice_name(game), title)
        self._game = game

    def effort(self, attempt: Try) -> int:
        return 10 if attempt.question else 0

    def replay(self, attempt: Try, mark: Mark) -> bool:
        mark.progress = mark.progress or rules_known(self._game, {})
        posed = attempt.question
        if posed is None and (kind := kinds_of(rules_of(self._game)).get(attempt.kind or "")):
            rule = f"{self._game}.{kind.rule}"
            standing = mark.standings.get(rule, Standing())
            counted = standing._replace(asked=standing.asked + 1)
            mark.standings[rule] = counted if attempt.solved else standing.after_answer(False)
            mark.unchecked[rule] += attempt.solved
            mark.progress = rules_known(self._game, mark.standings)
            return False
        if posed is None or posed.game != self._game:
            raise GameError(phrase("classroom.no-question"))
        right, rule = _judged(posed.model_dump_json(), attempt.answer or "")
        mark.standings[rule] = mark.standings.get(rule, Standing()).after_answer(right)
        mark.progress = rules_known(self._game, mark.standings)
        return right


@lru_cache(maxsize=20_000)
def _judged(question: str, reply: str) -> tuple[bool, str]:
    """Whether it is right, and the rule. A live class marks all of practice at each new answer."""
    posed = Posed.model_validate_json(question)
    try:
        put = Question(posed)
    except GameError:
        raise
    except Exception as error:  # a position that no game reaches must not stop the marking
        raise GameError(phrase("practice.does-not-suit", kind=quote(posed.kind))) from error
    return put.asked.accepts(reply), put.rule.id


class GuideMarker(Marker):
    activity = "guide"

    def __init__(self, game: str) -> None:
        title = phrase("classroom.guided-game", game=rules_of(game).title)
        super().__init__(guide_name(game), title)
        self._game = game

    def effort(self, attempt: Try) -> int:
        """Each script is rehearsed first. A journal has one attempt for each computer, or two."""
        return MAX_EFFORT // 20

    def replay(self, attempt: Try, mark: Mark) -> bool:
        progress = steps_done(*guide_progress(self._game, tuple(attempt.moves)))
        mark.progress = max(progress, mark.progress or progress, key=lambda p: p.done / p.of)
        return progress.outcome == "solved"


def bundled_markers() -> dict[tuple[str, str], Callable[[], Marker]]:
    """How to make a marker for all that comes with gamecore, by activity and name."""
    makers: dict[tuple[str, str], Callable[[], Marker]] = {}
    for game in game_names():
        if has_guide(game):
            makers["guide", guide_name(game)] = partial(GuideMarker, game)
        for name in bundled("exercises", game):
            makers["exercise", name] = partial(_bundled_exercise, name)
        for name in bundled("questions", game):
            makers["prediction", name] = partial(PredictionMarker, name)
        if rules_of(game).questions:
            makers["practice", practice_name(game)] = partial(PracticeMarker, game)
    return makers


def _bundled_exercise(name: str) -> Marker:
    return ExerciseMarker(find_exercise(name))


def _is_answered(attempt: Try) -> bool:
    """An attempt at a question may hold only the hints that were read."""
    return attempt.answer is not None or not attempt.hints


def _broken(game: Attempt, move: str) -> str | None:
    """None for a move that is in fact allowed, or is no move: it breaks no rule."""
    try:
        refusal = refusal_of(game, move) if game.status == "open" else None
    except GameError:
        return None
    return refusal.rule if refusal else None
