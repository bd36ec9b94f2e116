"""A position as a form. A game's `editing.py` lists its fields, for those who write no JSON.

That module has `fields(position, game)`, and `settle(position)`, which returns what to give to the
rules: it leaves out whatever follows from the rest, such as the cards that remain in a deck.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from gamecore.words.text import Text, phrase

Position = dict[str, Any]
Choices = Sequence[tuple[Text | str, Any]]
NONE = phrase("lessons.none")


class Field(NamedTuple):
    group: Text
    label: Text
    kind: Literal["number", "one", "many"]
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
        key: Any,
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
        self, label: Text, value: Any, write: Callable[[Any], object], choices: Choices | None
    ) -> None:
        kind: Any = "number" if choices is None else "many" if isinstance(value, list) else "one"
        self.fields.append(Field(self.title, label, kind, value, write, choices or ()))
