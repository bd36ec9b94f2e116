"""A question that a teacher puts to a live class, with no board and with their own answer."""

from __future__ import annotations

import hashlib
from string import ascii_uppercase
from typing import Annotated, Self

from pydantic import Field, model_validator

from gamecore.formats import files
from gamecore.formats.schema import Flag, Model, validate
from gamecore.lessons.asking import Asking
from gamecore.lessons.exercises import Name
from gamecore.lessons.questions import Asked
from gamecore.lessons.replies import read_reply
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import Text, phrase, quote

QUESTION_FORMAT = 1
_Choice = Annotated[str, Field(min_length=1, max_length=200)]


class OwnQuestion(Model):
    format: Annotated[int, Field(strict=True, ge=1)] = QUESTION_FORMAT
    name: Name
    question: Annotated[str, Field(min_length=1, max_length=2000)]
    choices: list[_Choice] = Field(default_factory=list, max_length=12)
    """They are answered by letter, from A. With none, a number is typed."""
    answer: _Choice | None = None
    """One of the choices, or a number. With none, the replies are only counted."""
    computed: Flag = False
    """A notebook's cell makes its choices and its answer, so the replies are only counted."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.choices and self.answer not in (None, *self.choices):
            raise GameError(phrase("live.answer-not-offered", answer=quote(self.answer)))
        self.asking()
        return self

    def asking(self) -> Asking:
        task = Text(self.question, self.question)
        if not self.choices:
            return Asking(Asked(task, read_reply(self.answer) if self.answer else ""))
        offered = dict(zip(ascii_uppercase, dict.fromkeys(self.choices), strict=False))
        right = next((letter for letter in offered if offered[letter] == self.answer), "")
        return Asking(Asked(task, right, {letter: Text(c, c) for letter, c in offered.items()}))

    def fingerprint(self) -> str:
        """It leaves out the answer, which a teacher may correct in the file."""
        return hashlib.sha256(repr((self.name, self.choices)).encode()).hexdigest()[:16]


def is_own_question(data: object) -> bool:
    return isinstance(data, dict) and "question" in data and files.kind_of(data) is None


def own_question_from_data(data: object) -> OwnQuestion:
    files.check_format(data, QUESTION_FORMAT)
    return validate(OwnQuestion, data, BadFile)
