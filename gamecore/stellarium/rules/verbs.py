"""A kind of move: how it is written, when it is played, what forbids it and what it does."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple

from gamecore.engine import cards
from gamecore.engine.rules import Refusal, refuse
from gamecore.stellarium.rules.state import State

Words = tuple[str, ...]


def _just_the_verb(state: State) -> Iterable[Words]:
    return ((),)


def _always(state: State, *words: str) -> Refusal | None:
    return None


class Verb(NamedTuple):
    form: str
    """Its name, then the kind of each word in capitals: "swap ELEMENT ELEMENT"."""
    example: str
    steps: tuple[str, ...]
    """The phases and tasks in which it may be played."""
    play: Callable[..., State]
    """`(state, log, *words)`."""
    options: Callable[[State], Iterable[Words]] = _just_the_verb
    """Words worth trying. `refusal` has the last word."""
    refusal: Callable[..., Refusal | None] = _always
    """`(state, *words)`."""

    @property
    def name(self) -> str:
        return " ".join(word for word in self.form.split() if not word.isupper())

    @property
    def slots(self) -> list[str]:
        return [word for word in self.form.split() if word.isupper()]


def each(words: Iterable[str]) -> list[Words]:
    return [(word,) for word in words]


def among(state: State, card: str, allowed: Iterable[str], rule: str) -> Refusal | None:
    return None if card in allowed else refuse(rule, card=state.name(card))


def no_entity_power(state: State, power: str, element: str = "") -> Refusal | None:
    if state.unused(power, element):
        return None
    spent = state.showing(state.seat, power, element)
    if spent:
        return refuse("once-a-turn", card=state.side(spent[0]).name)
    return refuse("entity-powers", power=f"can-{power}")


def spend_entity_power(state: State, power: str, element: str = "") -> State:
    return state._replace(used=(*state.used, state.unused(power, element)[0].id))


def spend_tile(state: State, power: str) -> State:
    """A used tile goes to the discards."""
    tile = state.held(state.seat, power)[0]
    seat = state.seat._replace(powers=cards.remove(state.seat.powers, tile))
    return state.changed(seat, discards=cards.add(state.discards, tile))
