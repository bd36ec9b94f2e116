"""What each player may see: no deck, and no other hand but for the cards that an effect showed."""

from __future__ import annotations

import random
from fractions import Fraction

from gamecore.engine.cards import Pile, deal_unseen
from gamecore.sillage.components import BACKS, Kind
from gamecore.sillage.rules.state import State


def view(state: State, viewer: int | str) -> State:
    seen = state.seen and frozenset(pair for pair in state.seen if pair[0] == viewer)
    kind = state.pack.kind

    def covered(hand: Pile) -> Pile:
        return tuple(sorted([c if (viewer, c) in seen else BACKS[kind[c]] for c in hand]))

    return state._replace(
        hands=tuple([h if p == viewer else covered(h) for p, h in enumerate(state.hands)]),
        offer=state.offer if viewer == state.navis else (BACKS[Kind.ALIEN],) * len(state.offer),
        decks=tuple([(back,) * len(deck) for back, deck in zip(BACKS, state.decks, strict=True)]),
        seen=seen,
    )


def face_up(state: State) -> list[str]:
    """Every card that is in no deck, hand or offer."""
    return [
        *(card for card in (state.planet, *state.aliens) if card),
        *(entry[0] for row in (*state.tables, *state.won) for entry in row),
        *(card for pile in state.discards for card in pile),
    ]


def ways_to_draw(seen: State, pile: Pile) -> dict[str, int | Fraction]:
    """Each card of a pile counts once. A back is shared among all the unseen cards of its kind."""
    ways: dict[str, int | Fraction] = {card: 1 for card in pile if card not in BACKS}
    for back, cards in zip(BACKS, seen.pack.piles, strict=True):
        if back in pile:
            unseen = sorted(set(cards).difference(face_up(seen), seen.offer, *seen.hands))
            ways |= dict.fromkeys(unseen, Fraction(pile.count(back), len(unseen)))
    return ways


def sample(seen: State, rng: random.Random) -> State:
    """A whole state that looks like this view, with the unseen cards dealt at random."""
    shown, players = set(face_up(seen)), seen.setup.players
    piles = [seen.offer, *seen.hands, *seen.decks]
    for cards, back in zip(seen.pack.piles, BACKS, strict=True):
        piles = deal_unseen([card for card in cards if card not in shown], piles, rng, back)
    return seen._replace(
        offer=piles[0], hands=tuple(piles[1 : players + 1]), decks=tuple(piles[players + 1 :])
    )
