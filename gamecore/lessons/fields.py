"""A position as a form. A game's `editing.py` lists its fields, for those who write no JSON.

That module has `fields(position, game)`, and `settle(position)`, which returns what to give to the
rules: it leaves out whatever follows from the rest, such as the cards that remain in a deck.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from gamecore.formats.files import Json
from gamecore.words.text import Text, phrase

Position = Json
Choices = Sequence[tuple[Text | str, Any]]
Kind = Literal["number", "one", "many"]
NONE = phrase("lessons.none")


class Field(NamedTuple):
    group: Text
    label: Text
    kind: Kind
    value: Any
    set: Callable[[Any], object]
    """Changes the position that the field was made from. It need not stay legal."""
    choices: Choices = ()


class Group:
    """Gathers the fields of one part of the table."""

    def __init__(self, title: Text) -> None:
        self.title, self.fields = title, list[Field]()

    def add(
        self,
        label: Text,
        holder: Any,
        key: str | int,
        choices: Choices | None = None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        """The field for `holder[key]`. A table of names and values is edited as a list of pairs."""
        old = holder[key]

        def set_value(value: Any) -> None:
            holder[key] = dict(value) if isinstance(old, dict) else value
            then()

        self.custom(label, list(old.items()) if isinstance(old, dict) else old, set_value, choices)

    def custom(
        self, label: Text, value: object, write: Callable[[Any], object], choices: Choices | None
    ) -> None:
        kind: Kind = "many" if isinstance(value, list) else "one"
        kind = "number" if choices is None else kind
        self.fields.append(Field(self.title, label, kind, value, write, choices or ()))
