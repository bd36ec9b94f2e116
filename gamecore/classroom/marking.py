"""Marking one learner's attempts at one exercise, by playing them again."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from gamecore.classroom.attempts import Try
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.exercises import Exercise, refusal_of
from gamecore.lessons.goals import read_reply
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, quote

OUTCOMES = {
    "solved": phrase("classroom.solved"),
    "tried": phrase("classroom.tried"),
    "wrong": phrase("classroom.wrong"),
    "corrected": phrase("classroom.corrected"),
}
"""A question is solved only by its first answer, since the right one is then shown."""


def outcome(successes: Sequence[bool], *, question: bool) -> str:
    """Of a learner's attempts at one exercise, in the order that they were made."""
    if not question:
        return "solved" if any(successes) else "tried"
    return "solved" if successes[0] else "corrected" if any(successes) else "wrong"


class Mark(NamedTuple):
    outcome: str
    attempts: int
    hints: int
    first_answer: str
    broken: Counter[str]
    """How often each rule refused a move."""
    doubts: list[Text]


class Marker:
    def __init__(self, exercise: Exercise) -> None:
        self.exercise, self.fingerprint = exercise, exercise.fingerprint()
        self._answer = exercise.answer() if exercise.ask else None
        self._game = None if exercise.ask else Attempt(exercise)

    def mark(self, attempts: Sequence[Try]) -> Mark:
        broken: Counter[str] = Counter()
        successes, doubts = [], []
        for attempt in attempts:
            try:
                solved = self._replay(attempt, broken)
            except GameError as error:
                solved = False
                failed = phrase("classroom.attempt-cannot-be-replayed")
                doubts.append(failed(why=error.text))
            else:
                if attempt.solved and not solved:
                    doubts.append(_OVERCLAIMED)
            if attempt.fingerprint not in (None, self.fingerprint):
                doubts.append(_OTHER_VERSION)
            successes.append(solved)
        return Mark(
            outcome(successes, question=self._game is None),
            len(attempts),
            max(attempt.hints for attempt in attempts),
            (attempts[0].answer or "") if self._game is None else "",
            broken,
            list(dict.fromkeys(doubts))[:3],
        )

    def _replay(self, attempt: Try, broken: Counter[str]) -> bool:
        game = self._game
        if game is None:
            return read_reply(attempt.answer) == self._answer
        game.restart()
        refused: dict[int, list[str]] = {}
        for after, move in ((each.after, each.move) for each in attempt.refused):
            refused.setdefault(after, []).append(move)
        for number in range(len(attempt.moves) + 1):
            for move in refused.get(number, ()):
                if rule := _rule_broken(game, move):
                    broken[rule] += 1
            for move in attempt.moves[number : number + 1]:
                try:
                    game.play(move)
                except GameError as error:
                    message = phrase("classroom.move-n-move")
                    where = message(n=number + 1, move=quote(move), why=error.text)
                    raise GameError(where) from error
        return game.status == "solved"


def _rule_broken(game: Attempt, move: str) -> str | None:
    """None for a move that is in fact allowed, or is no move: it breaks no rule."""
    try:
        refusal = refusal_of(game, move) if game.status == "open" else None
    except GameError:
        return None
    return refusal.rule if refusal else None


_OVERCLAIMED = phrase("classroom.overclaimed")
_OTHER_VERSION = phrase("classroom.other-version")
