"""What comes from the bag, the piles, the deck and the reserve, and how fragments change hands."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum

from gamecore.engine import cards
from gamecore.engine.cards import HIDDEN, Pile
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Chance, Verb, each
from gamecore.stellarium.rules.components import PERMANENT, Side
from gamecore.stellarium.rules.elements import ELEMENTS, Element
from gamecore.stellarium.rules.state import (
    LOOSE,
    Being,
    Source,
    State,
    Task,
    tell,
    unless_in,
)


class Stream(IntEnum):
    """Each kind of chance has its own luck, so that one more draw changes no later roll."""

    DRAWS = 0
    REVEALS = 1
    TOKENS = 2
    ROLLS = 3

    def luck_key(self, state: State) -> tuple[int, ...]:
        return state.turn, int(self), state.luck[self]

    def done(self, state: State) -> State:
        luck = cards.replaced(state.luck, self, state.luck[self] + 1)
        return state._replace(todo=state.todo[1:], luck=luck)


# Tiles


def draw(state: State, log: Log, tile: str) -> State:
    task = state.due(Draw)
    state = Stream.DRAWS.done(state)._replace(bag=cards.remove(state.bag, tile))
    return tell(task.lay(state, tile), log, task.name, tile=state.name(tile), at=tile)


class Draw(Task, name="draw"):
    """A tile goes from the bag to the hand."""

    verb = Chance(
        "draw TILE",
        draw,
        example="draw t20",
        outcomes=lambda state: [((tile,), 1) for tile in state.bag],
        pick=lambda state, luck: (luck.choice(state.bag),),
        place=Stream.DRAWS.luck_key,
        refusal=lambda state, tile: unless_in(state.bag, state, tile, "bag"),
    )

    def lay(self, state: State, tile: str) -> State:
        return state.with_seats(state.seat.with_tile(tile))

    def awaits_move(self, state: State) -> bool:
        return bool(state.bag)

    def without_move(self, state: State, log: Log) -> State:
        return state if state.step == self.name else tell(state, log, "bag-empty")


class Stock(Draw, name="stock"):
    """A tile goes onto an entity that stores one."""

    def lay(self, state: State, tile: str) -> State:
        being = _bare_stores(state)[0]
        return state.with_seats(state.seat.with_being(being, being._replace(tile=tile)))

    def awaits_move(self, state: State) -> bool:
        return bool(state.bag and _bare_stores(state))

    def without_move(self, state: State, log: Log) -> State:
        return state


def _bare_stores(state: State) -> list[Being]:
    return [b for b in state.seat.entities if not b.tile and state.side(b).power.stores]


def restocking(state: State) -> list[Task]:
    return [Stock() for _ in _bare_stores(state)]


# Planets and entities


def _revealing(pile: Callable[[State], Pile], effect: Callable[..., State]) -> Chance[State]:
    return Chance(
        "reveal CARD",
        effect,
        example="reveal nimbus",
        outcomes=lambda state: [((card,), 1) for card in pile(state)],
        place=Stream.REVEALS.luck_key,
        refusal=lambda state, card: unless_in(pile(state), state, card, "reveal"),
    )


def _beneath(state: State) -> Pile:
    pile, planets = state.due(NewPlanet).pile, state.box.planets
    return tuple(planet for planet in state.stacked if planets[planet].pile == pile)


def reveal_planet(state: State, log: Log, planet: str) -> State:
    tops = cards.replaced(state.planets, state.due(NewPlanet).pile - 1, planet)
    state = state._replace(planets=tops, stacked=cards.remove(state.stacked, planet))
    return tell(
        Stream.REVEALS.done(state), log, "reveal-planet", card=state.name(planet), at=planet
    )


@dataclass(frozen=True)
class NewPlanet(Task, name="planet"):
    pile: int
    verb = _revealing(_beneath, reveal_planet)

    def awaits_move(self, state: State) -> bool:
        return not state.planets[self.pile - 1] and bool(_beneath(state))


def _deck(state: State) -> Pile:
    """The cards under the deck come up, in no order, once it is empty."""
    return state.deck or state.under


def reveal_entity(state: State, log: Log, entity: str) -> State:
    deck, under = cards.remove(_deck(state), entity), state.under if state.deck else ()
    state = state._replace(display=(*state.display, entity), deck=deck, under=under)
    return tell(
        Stream.REVEALS.done(state), log, "reveal-entity", card=state.name(entity), at=entity
    )


class NewEntity(Task, name="entity"):
    verb = _revealing(_deck, reveal_entity)

    def awaits_move(self, state: State) -> bool:
        return bool(_deck(state))


# Affinity tokens


def _reserve(state: State) -> Counter[str]:
    """To someone who cannot see the reserve, any token that they have not seen may be in it."""
    if HIDDEN not in state.reserve:
        return Counter(state.reserve)
    seen = [*state.returned, *state.seats[0].tokens, *state.seats[1].tokens]
    return Counter(state.box.tokens) - Counter(seen)


def draw_token(state: State, log: Log, value: str) -> State:
    state = state.with_seats(state.seat._replace(tokens=cards.add(state.seat.tokens, value)))
    state = Stream.TOKENS.done(state)._replace(reserve=cards.remove(state.reserve, value))
    return tell(state, log, "token", secret=((state.player,), {"points": int(value)}))


def _no_such_token(state: State, value: str) -> Refusal | None:
    return None if _reserve(state)[value] else refuse("token-reserve", points=int(value))


class Token(Task, name="token"):
    verb = Chance(
        "token VALUE",
        draw_token,
        example="token 2",
        outcomes=lambda state: [((value,), n) for value, n in _reserve(state).items()],
        place=Stream.TOKENS.luck_key,
        refusal=_no_such_token,
    )

    def awaits_move(self, state: State) -> bool:
        return bool(state.reserve)


# Fragments


def destroyer(state: State, element: Element) -> Side | None:
    """The entity, of either player, that keeps anyone from gaining this element."""
    for side in state.sides(state.seats[0]) + state.sides(state.seats[1]):
        if side.power.destroys and side.element is element and side.timing is PERMANENT:
            return side
    return None


def gain(state: State, log: Log, element: Element, event: str = "gain") -> State:
    """One loose fragment."""
    if side := destroyer(state, element):
        return tell(state, log, "destroy-new", card=side.name, element=element)
    state = state.with_seats(state.seat._replace(loose=state.seat.loose.plus(element, 1)))
    return tell(state, log, event, element=element)


@dataclass(frozen=True)
class Gain(Task, name="gain"):
    element: Element

    def without_move(self, state: State, log: Log) -> State:
        return gain(state, log, self.element)


class AnyFragment(Task, name="fragment"):
    verb = Verb(
        "take ELEMENT",
        lambda state, log, element: gain(state.task_done(), log, element),
        example="take gas",
        options=lambda state: each(ELEMENTS),
    )


def no_fragment(state: State, element: Element, source: Source) -> Refusal | None:
    if state.seat.fragments(source).of(element):
        return None
    return refuse("no-fragment", element=element, source=f"from-{source}")


def pay(state: State, log: Log, element: Element, source: Source, rule: str = "crossing") -> State:
    """A loose fragment is discarded. One from the board crosses to the opponent."""
    seat, rival = state.seat, state.rival
    if source is LOOSE:
        state = state.with_seats(seat._replace(loose=seat.loose.plus(element, -1)))
        return tell(state, log, "discard-fragment", element=element, rule=rule)
    seat = seat._replace(board=seat.board.plus(element, -1))
    rival = rival._replace(board=rival.board.plus(element, 1))
    count = rival.board.of(element)
    return tell(
        state.with_seats(seat, rival), log, "cross", element=element, count=count, rule=rule
    )
