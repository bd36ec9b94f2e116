"""The state of a game of Sillage, and the moving of cards that every phase needs."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.engine.cards import Pile, add, remove, replaced
from gamecore.engine.rules import Log, player_name
from gamecore.sillage.pack import KINDS, Side, SillagePack

MAX_PLAYERS = 5
NAMES = tuple(player_name(player) for player in range(MAX_PLAYERS))
SEATS = tuple(f"player{player + 1}" for player in range(MAX_PLAYERS))
"""How the notation writes each player."""


class Setup(NamedTuple):
    players: int
    rounds: int | str
    duel_threshold: bool


class Laid(NamedTuple):
    """An Action on the table, and the side that faces the planet."""

    card: str
    side: Side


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
    pack: SillagePack
    setup: Setup
    round: int
    navis: int
    phase: str
    step: str
    """What is due within the phase: a key of `rules.DRAWS` or `rules.DECISIONS`."""
    turn: int
    """Who decides, or receives the card that is drawn. During an effect, who played it."""
    planet: str | None
    offer: Pile
    """The aliens that Nävis has drawn and that have no player yet."""
    aliens: tuple[str | None, ...]
    wanted: tuple[tuple[int, int] | None, ...]
    """While hands are drawn: how many Actions and Poukrams each player takes."""
    hands: tuple[Pile, ...]
    tables: tuple[tuple[Laid, ...], ...]
    won: tuple[tuple[tuple[str, int], ...], ...]
    """Each player's implanted aliens, with the value that each scores."""
    decks: tuple[Pile, ...]
    discards: tuple[Pile, ...]
    seen: frozenset[tuple[int, str]] = frozenset()
    """(player, card) for each card in a hand that an effect has let this player follow."""
    pending: Pending | None = None
    effect_draws: int = 0
    recap: Recap | None = None


def drawable(state: State, kind: int) -> Pile:
    return state.decks[kind] or state.discards[kind]


def drawn(state: State, card: str) -> tuple[Pile, ...]:
    """The decks without this card."""
    kind = state.pack.kind[card]
    return replaced(state.decks, kind, remove(state.decks[kind], card))


def refilled(state: State, kind: int, log: Log) -> State:
    """If this deck is empty, its discards take its place."""
    if state.decks[kind]:
        return state
    state = state._replace(
        decks=replaced(state.decks, kind, state.discards[kind]),
        discards=replaced(state.discards, kind, ()),
    )
    log("reshuffle", state, deck=KINDS[kind] + "s")
    return state


def draw_to_hand(state: State, player: int, card: str, event: str, log: Log) -> State:
    kind = state.pack.kind[card]
    state = refilled(state, kind, log)
    hands = replaced(state.hands, player, add(state.hands[player], card))
    state = state._replace(decks=drawn(state, card), hands=hands)
    secret = ((player,), {"card": state.pack.label[card]})
    log(event, state, who=NAMES[player], kind=KINDS[kind], secret=secret)
    return state


def discarded(state: State, *cards: str) -> tuple[Pile, ...]:
    """The discard piles with these cards on them."""
    piles = state.discards
    for card in cards:
        kind = state.pack.kind[card]
        piles = replaced(piles, kind, add(piles[kind], card))
    return piles


def owner_of(state: State, card: str) -> tuple[int, Laid] | None:
    """Who has this Action on the table, and how it lies."""
    for player, table in enumerate(state.tables):
        for laid in table:
            if laid.card == card:
                return player, laid
    return None


def scores(state: State) -> tuple[int, ...]:
    return tuple(sum(value for _, value in won) for won in state.won)


def clockwise(first: int, players: int) -> list[int]:
    """Every player in seat order, from `first`."""
    return [(first + step) % players for step in range(players)]
