"""The attempts file: what a learner hands in. It holds moves and answers, never an exercise."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, ValidationError

from gamecore.engine.moves import MAX_MOVE_LENGTH
from gamecore.formats import files
from gamecore.formats.schema import Count, Flag, M, Model, shaped, validate
from gamecore.lessons.attempt import MAX_STEPS
from gamecore.lessons.examples import Words
from gamecore.lessons.exercises import Name
from gamecore.lessons.questions import Posed
from gamecore.words.errors import BadFile
from gamecore.words.text import Text, phrase, quote, slug

ATTEMPTS_FORMAT = 3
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
    kind: Annotated[str, Field(max_length=100)] | None = None
    """All that is left of `question`, once its position has been dropped."""

    def extent(self) -> tuple[int, ...]:
        """An attempt only ever grows, so of two copies the larger is the later, or the fuller."""
        grown = self.reached, len(self.moves), len(self.refused), bool(self.answer), self.hints
        return *grown, self.question is not None


class Work(Model):
    """Any part of a learner's journal. Parts with one `id` add up to the whole: see `merged`."""

    format: Annotated[int, Field(strict=True, ge=1)] = ATTEMPTS_FORMAT
    learner: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(tidy_name)]
    id: _Code | None = None
    """The journal's, whatever name it is signed with."""
    attempts: list[Try]

    def to_json(self) -> str:
        """A line for each attempt."""
        head = {"format": ATTEMPTS_FORMAT, **self.model_dump(include={"learner", "id"})}
        fields = "".join(f'  "{name}": {_json(v)},\n' for name, v in head.items() if v is not None)
        rows = (each.model_dump(mode="json", exclude_defaults=True) for each in self.attempts)
        lines = ",\n".join(f"    {_json(row)}" for row in rows)
        return f'{{\n{fields}  "attempts": [\n{lines}\n  ]\n}}\n'


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def work_from_data(data: object, note: Callable[[Text], object] = lambda _: None) -> Work:
    """All that can be read of an attempts file. `note` is told of each part that cannot."""
    files.check_format(data, ATTEMPTS_FORMAT, "work")
    if not isinstance(data, dict) or not isinstance(rows := data.get("attempts"), list):
        raise BadFile(phrase("classroom.not-work"))
    head = {name: value for name, value in data.items() if name != "attempts"}
    work = _salvaged(Work, head, {"learner": "", "attempts": []}, note)
    attempts = []
    for number, row in enumerate(rows, 1):

        def noted(why: Text, number: int = number) -> None:
            note(phrase("classroom.at-attempt", n=number, why=why))

        try:
            attempts.append(_salvaged(Try, row, {}, noted))
        except BadFile as error:
            noted(error.text)
    return work.model_copy(update={"attempts": attempts})


def _salvaged(
    model: type[M], data: object, defaults: dict[str, object], note: Callable[[Text], object]
) -> M:
    """Without its faulty fields, if it can do without them."""
    given = {**defaults, **data} if isinstance(data, dict) else data
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        faulty = {problem["loc"][0] for problem in failure.errors() if problem["loc"]}
    try:
        return validate(model, given, BadFile)
    except BadFile as error:
        with suppress(ValidationError):
            fields = given.items() if isinstance(given, dict) else ()
            rest = model.model_validate(defaults | {k: v for k, v in fields if k not in faulty})
            note(error.text)
            return rest
        raise


def work_from_bytes(content: bytes, note: Callable[[Text], object] = lambda _: None) -> Work:
    return work_from_data(files.parse_json(files.decode(content)), note)


def merged(attempts: Iterable[Try]) -> list[Try]:
    """Each attempt once, at its furthest, and in the order that they were begun."""
    latest = {each.id: each for each in sorted(attempts, key=Try.extent)}
    return sorted(latest.values(), key=lambda each: (each.started, each.id))
