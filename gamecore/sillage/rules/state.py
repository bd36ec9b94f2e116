"""What lies on the table, and the moving of cards that every phase needs.

Players count from 0 here. Events and refusals give their numbers from 1, as the page does.
"""

from __future__ import annotations

from enum import StrEnum, auto
from typing import NamedTuple

from gamecore.engine.cards import Pile, add, remove, replaced
from gamecore.sillage.components import Cards, Planet, Side
from gamecore.sillage.rules.setup import Setup


class BookPhase(StrEnum):
    """The phases of the rule text. Saved positions hold these words."""

    PLANET = auto()
    ALIENS = auto()
    HANDS = auto()
    PLAY = auto()
    IMPLANT = auto()
    OVER = auto()


class Step(StrEnum):
    """What is due within a phase: a draw or a decision."""

    PLANET = auto()
    OFFER = auto()
    KEEP = auto()
    DEAL = auto()
    ASK = auto()
    ACTION = auto()
    POUKRAM = auto()
    EXTRA = auto()
    PLAY = auto()
    STEAL = auto()
    DISCARD = auto()
    DRAW = auto()
    COUNT = auto()
    OVER = auto()


STEPS_OF = {
    BookPhase.PLANET: [Step.PLANET],
    BookPhase.ALIENS: [Step.OFFER, Step.KEEP, Step.DEAL],
    BookPhase.HANDS: [Step.ASK, Step.ACTION, Step.POUKRAM, Step.EXTRA],
    BookPhase.PLAY: [Step.PLAY, Step.STEAL, Step.DISCARD, Step.DRAW],
    BookPhase.IMPLANT: [Step.COUNT],
    BookPhase.OVER: [Step.OVER],
}
_PHASE_OF = {step: phase for phase, steps in STEPS_OF.items() for step in steps}


class Laid(NamedTuple):
    """An Action on the table, and the side that faces the planet."""

    card: str
    side: Side


Row = tuple[Laid, ...]
"""The Actions in front of one player."""


class Pending(NamedTuple):
    """An effect under way: `left` more cards must leave, or reach, the hand of `player`."""

    card: str
    player: int
    left: int


class Recap(NamedTuple):
    """How the last round ended: each player's alien, and red, blue and green spheres."""

    aliens: tuple[str | None, ...]
    spheres: tuple[tuple[int, ...], ...]


class State(NamedTuple):
    pack: Cards
    setup: Setup
    round: int
    navis: int
    step: Step
    turn: int
    """Who decides, or receives the card that is drawn. During an effect, who played it."""
    planet: str | None
    offer: Pile
    """The aliens that Nävis has drawn and that have no player yet."""
    aliens: tuple[str | None, ...]
    wanted: tuple[tuple[int, int] | None, ...]
    """While hands are drawn: how many Actions and Poukrams each player takes."""
    hands: tuple[Pile, ...]
    tables: tuple[Row, ...]
    won: tuple[tuple[tuple[str, int], ...], ...]
    """Each player's implanted aliens, with the value that each scores."""
    decks: tuple[Pile, ...]
    discards: tuple[Pile, ...]
    seen: frozenset[tuple[int, str]] = frozenset()
    """(player, card) for each card in a hand that an effect has let this player follow."""
    pending: Pending | None = None
    effect_draws: int = 0
    recap: Recap | None = None

    @property
    def phase(self) -> BookPhase:
        return _PHASE_OF[self.step]

    @property
    def actor(self) -> int:
        """Whose hand the next move is about: the victim's, during a theft or a forced discard."""
        return self.pending.player if self.pending else self.turn

    @property
    def world(self) -> Planet:
        """The planet's card, once it is drawn."""
        return self.pack.planet[self.planet or ""]


def clockwise(first: int, players: int) -> list[int]:
    """Every player in seat order, from `first`."""
    return [*range(first, players), *range(first)]


def scores(state: State) -> tuple[int, ...]:
    return tuple([sum([value for _, value in won]) for won in state.won])


def owner_of(state: State, card: str) -> tuple[int, Laid] | None:
    """Who has this Action on the table, and how it lies."""
    for player, row in enumerate(state.tables):
        for laid in row:
            if laid.card == card:
                return player, laid
    return None


def from_hand(state: State, player: int, card: str) -> State:
    hands = replaced(state.hands, player, remove(state.hands[player], card))
    seen = state.seen and frozenset(pair for pair in state.seen if pair[1] != card)
    return state._replace(hands=hands, seen=seen)


def to_table(state: State, player: int, laid: Laid) -> State:
    return state._replace(tables=replaced(state.tables, player, (*state.tables[player], laid)))


def from_table(state: State, player: int, *cards: str) -> State:
    row = tuple([laid for laid in state.tables[player] if laid.card not in cards])
    return state._replace(tables=replaced(state.tables, player, row))


def turned(state: State, player: int, card: str, side: Side) -> State:
    row = tuple([Laid(card, side) if laid.card == card else laid for laid in state.tables[player]])
    return state._replace(tables=replaced(state.tables, player, row))


def to_discards(state: State, *cards: str) -> State:
    piles = list(state.discards)
    for card in cards:
        kind = state.pack.kind[card]
        piles[kind] = add(piles[kind], card)
    return state._replace(discards=tuple(piles))
