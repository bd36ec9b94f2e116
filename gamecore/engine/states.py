"""States are named tuples, and a move makes each new one with `_replace`."""

from __future__ import annotations

from typing import TypeVar

T = TypeVar("T", bound=type)


def quick_to_replace(state_type: T) -> T:
    """Give a named tuple a `_replace` that visits only the fields that change.

    The standard one visits them all, and a game spends a sixth of its time there.
    """
    index = {name: at for at, name in enumerate(vars(state_type)["_fields"])}
    make = tuple.__new__

    def _replace(self: tuple[object, ...], /, **changes: object) -> tuple[object, ...]:
        fields = [*self]
        for name in changes:
            fields[index[name]] = changes[name]
        return make(state_type, fields)

    setattr(state_type, _replace.__name__, _replace)
    return state_type
