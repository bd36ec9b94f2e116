"""Checking a user's data against a model, with the cause in both languages."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from gamecore.formats.files import MAX_DEPTH, JsonLike
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, labelled, phrase, quote, slug, suggest

M = TypeVar("M", bound=BaseModel)
Location = tuple[int | str, ...]


class Model(BaseModel):
    """A validator may raise a `GameError` of its own."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Fault(ValueError):
    """For a validator that can tell which part of its model is wrong."""

    def __init__(self, reason: Text, *place: int | str) -> None:
        super().__init__(reason)
        self.place: Location = place


AnyCase = BeforeValidator(lambda value: slug(value) if isinstance(value, str) else value)
"""For `Annotated[Literal[...], AnyCase]`: a word that may be typed in any case."""
Count = Annotated[int, Field(strict=True, ge=0, le=100_000)]
Flag = Annotated[bool, Field(strict=True)]

_WHOLE = phrase("formats.must-be-whole-number")
_YES_NO = phrase("formats.must-be-true-or-false")
_LIST = phrase("formats.must-be-list")
_TABLE = phrase("formats.must-be-table-of-names")
_PROBLEMS = {
    **dict.fromkeys(["int_type", "int_parsing", "int_from_float"], _WHOLE),
    **dict.fromkeys(["bool_type", "bool_parsing"], _YES_NO),
    **dict.fromkeys(["list_type", "tuple_type"], _LIST),
    **dict.fromkeys(["dict_type", "model_type"], _TABLE),
    "string_type": phrase("formats.must-be-text"),
    "greater_than_equal": phrase("formats.must-be-at-least"),
    "less_than_equal": phrase("formats.must-be-at-most"),
    "too_short": phrase("formats.too-few-items"),
    "too_long": phrase("formats.too-many-items"),
    "string_too_short": phrase("formats.must-not-be-empty"),
    "string_too_long": phrase("formats.too-many-characters"),
    "string_pattern_mismatch": phrase("formats.odd-characters"),
}


def shaped(pattern: str, shape: Text) -> AfterValidator:
    """For `Annotated[str, shaped(...)]`: a pattern, and what it asks for in words."""

    def check(value: str) -> str:
        if not re.fullmatch(pattern, value):
            raise ValueError(phrase("formats.wrong-shape", value=quote(value), shape=shape))
        return value

    return AfterValidator(check)


Id = Annotated[str, shaped(r"[a-z0-9][a-z0-9.-]{0,23}", phrase("formats.id-shape")), AnyCase]
"""A card's id, as moves spell it."""


def plain(data: Any, depth: int = MAX_DEPTH) -> Any:
    """With Python's own values in place of NumPy's, which tables of results hold."""
    if type(data) is dict and depth:
        return {plain(key): plain(value, depth - 1) for key, value in data.items()}
    if type(data) in (list, tuple) and depth:
        return type(data)(plain(item, depth - 1) for item in data)
    return data.tolist() if hasattr(data, "dtype") and hasattr(data, "tolist") else data


def dotted(location: Location) -> Text | str:
    return ".".join(str(part)[:40] for part in location) or phrase("formats.data")


def validate(
    model: type[M],
    data: object,
    error: type[GameError],
    name: Callable[[Location], Text | str] = dotted,
) -> M:
    """`data` as a `model`. `name` says how to call the place where it goes wrong."""
    try:
        return model.model_validate(plain(data) if "numpy" in sys.modules else data)
    except ValidationError as failure:
        problems = failure.errors(include_url=False)
        # A misspelt name also makes a field go missing: the misspelling is the cause.
        problem = next((p for p in problems if p["type"] == "extra_forbidden"), problems[0])
        within = getattr(problem.get("ctx", {}).get("error"), "place", ())
        raise error(_explain(model, problem, name(problem["loc"] + within))) from None


def _explain(model: type[BaseModel], problem: JsonLike, place: Text | str) -> Text:
    kind, value, context = problem["type"], problem["input"], problem.get("ctx", {})
    if kind == "missing":
        return phrase("formats.missing-field", place=place)
    if kind == "extra_forbidden":
        *parents, field = problem["loc"]
        unknown = phrase("formats.unknown-name", place=place)
        return join([unknown, suggest(field, _fields(model, parents))])
    if kind in ("literal_error", "enum"):
        known = [word.strip("'") for word in re.split(", | or ", context["expected"])]
        wrong = phrase("formats.unknown-value")
        return join([wrong(place=place, value=quote(value)), suggest(value, known)])
    if kind == "value_error" and context["error"].args:
        reason = context["error"].args[0]
        return labelled(place, reason)
    need = _PROBLEMS.get(kind, phrase("formats.must-be-something-else"))
    return phrase("formats.wrong-value", place=place, need=need(**context), value=quote(value))


def _fields(model: type[BaseModel], path: Sequence[int | str]) -> list[str]:
    """The field names of the model that lies at `path` inside `model`."""
    for part in path:
        field = model.model_fields.get(str(part))
        pending = [field.annotation] if field else []
        while pending:
            annotation = pending.pop()
            if isinstance(annotation, type) and issubclass(annotation, BaseModel):
                model = annotation
                break
            pending.extend(get_args(annotation))
    return list(model.model_fields)
