"""The attempts file: what a learner hands in. It holds moves and answers, never an exercise."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from gamecore.engine.moves import MAX_MOVE_LENGTH
from gamecore.formats import files
from gamecore.formats.schema import Count, Flag, Model, shaped, validate
from gamecore.lessons.attempt import MAX_STEPS
from gamecore.lessons.examples import Words
from gamecore.lessons.exercises import Name
from gamecore.lessons.questions import Posed
from gamecore.words.errors import BadFile
from gamecore.words.text import phrase, quote, slug

ATTEMPTS_FORMAT = 2
MAX_ATTEMPTS = 10_000
MAX_REFUSED = 200
"""Refused moves kept for one attempt."""
MAX_NAME = 80

_Typed = Annotated[str, Field(max_length=MAX_MOVE_LENGTH)]
_Code = Annotated[str, shaped("[0-9a-f]{1,64}", phrase("classroom.code-shape"))]
Activity = Literal["exercise", "prediction", "practice", "guide"]


def tidy_name(name: str) -> str:
    """On one line, and without the invisible characters that could disguise it."""
    composed = unicodedata.normalize("NFC", name[: 10 * MAX_NAME])
    visible = "".join(c if c.isprintable() else " " for c in composed)
    return " ".join(visible.split())[:MAX_NAME]


def same_name(name: str, other: str) -> bool:
    """Whatever their case. An accent may be all that tells two learners apart."""
    return len({unicodedata.normalize("NFKC", each).casefold() for each in (name, other)}) == 1


def practice_name(game: str) -> str:
    return f"{game}/practice"


def guide_name(game: str) -> str:
    return f"{game}/guided-game"


def timestamp(moment: datetime) -> str:
    """In UTC and of one length, so that text sorts as time does."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def _read_time(text: str) -> str:
    with suppress(ValueError, OverflowError):
        if (moment := datetime.fromisoformat(text)).tzinfo:
            return timestamp(moment)
    message = phrase("classroom.bad-time")
    raise ValueError(message(text=quote(text), like="2026-01-05T09:00:00Z"))


def file_stem(words: str) -> str:
    """A name that any disk accepts."""
    return re.sub(r"\W+", "-", slug(words)).strip("-")[:60]


class Refused(Model):
    after: Count
    """How many of the attempt's moves had been played."""
    move: _Typed


class Try(Model):
    """One line of play at a puzzle or a guided game, or one answer to a question."""

    id: _Code
    started: Annotated[str, AfterValidator(_read_time)]
    activity: Activity = "exercise"
    exercise: Name
    fingerprint: _Code | None = None
    moves: list[_Typed] = Field(default_factory=list, max_length=MAX_STEPS)
    refused: list[Refused] = Field(default_factory=list, max_length=MAX_REFUSED)
    answer: _Typed | None = None
    hints: Count = 0
    title: Words = ("", "")
    solved: Flag = False
    reached: Count = 0
    """These three are for the learner's own list. Marking relies on none of them."""
    question: Posed | None = None
    """In practice, what was asked."""

    def extent(self) -> tuple[int, ...]:
        """An attempt only ever grows, so of two copies the larger is the later."""
        return self.reached, len(self.moves), len(self.refused), bool(self.answer), self.hints


class Work(Model):
    format: Annotated[int, Field(strict=True, ge=1)] = ATTEMPTS_FORMAT
    learner: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(tidy_name)]
    attempts: list[Try] = Field(max_length=MAX_ATTEMPTS)

    def to_json(self) -> str:
        """A line for each attempt."""
        rows = (each.model_dump(mode="json", exclude_defaults=True) for each in self.attempts)
        lines = ",\n".join(f"    {json.dumps(row, ensure_ascii=False)}" for row in rows)
        name = json.dumps(self.learner, ensure_ascii=False)
        # Exercises alone stay in format 1, which a teacher's older gamecore can still mark.
        version = 1 if all(each.activity == "exercise" for each in self.attempts) else 2
        head = f'{{\n  "format": {version},\n  "learner": {name},'
        return f'{head}\n  "attempts": [\n{lines}\n  ]\n}}\n'


def work_from_data(data: object) -> Work:
    files.check_format(data, ATTEMPTS_FORMAT, "work")
    if not isinstance(data, dict) or not data.keys() & {"attempts", "learner"}:
        message = phrase("classroom.not-work")
        raise BadFile(message)
    return validate(Work, data, BadFile)


def work_from_bytes(content: bytes) -> Work:
    return work_from_data(files.parse_json(files.decode(content)))


def merged(attempts: Iterable[Try]) -> list[Try]:
    """Each attempt once, at its furthest, and in the order that they were begun."""
    latest = {each.id: each for each in sorted(attempts, key=Try.extent)}
    return sorted(latest.values(), key=lambda each: (each.started, each.id))
