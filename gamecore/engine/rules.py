"""The words that all rules are written with: who acts, what is logged, and what is refused."""

from __future__ import annotations

from pkgutil import resolve_name
from typing import Any, Literal, NamedTuple, Protocol

from gamecore.words.text import Text, phrase

AnyState = Any
"""Some game's state. The shared layers pass it to that game's rules, and never look inside."""
CHANCE, NOBODY = -1, -2
"""Who acts when no player does: a roll or a draw is due, or the game is over."""
Viewer = int | Literal["public", "all"]
"""Who is looking: a player, an onlooker, or someone who may see every secret."""


class Log(Protocol):
    """Where `apply` tells what happens, with the state just after it.

    With `secret=(players, values)`, those players read the event `<kind>-seen` instead,
    which may use these further values. Nobody else ever gets them.
    With `rule=name`, the event cites that rule in place of its own.
    """

    def __call__(self, kind: str, state: AnyState, /, **values: object) -> None: ...


def silent(kind: str, state: AnyState, /, **values: object) -> None:
    """The log of a move that nobody watches."""


class Refusal(NamedTuple):
    """The rule (its name in `messages.toml`) that forbids a move, and its sentence's values."""

    rule: str
    values: dict[str, object]


def refuse(rule: str, /, **values: object) -> Refusal:
    return Refusal(rule, values)


def resolve(target: object) -> Any:
    """The object that "module:name" points to, so that heavy layers load on first use."""
    return resolve_name(target) if isinstance(target, str) else target


def player_name(player: int) -> Text:
    """Players count from 0 in code and from 1 on the page."""
    return phrase("engine.player", n=player + 1)
