"""What each player may see: no deck, and no other hand but for the cards that an effect showed."""

from __future__ import annotations

import random

from gamecore.engine.cards import Pile, deal_unseen
from gamecore.sillage.pack import ALIEN, BACKS
from gamecore.sillage.rules.state import State


def view(state: State, viewer: int | str) -> State:
    seen = frozenset(pair for pair in state.seen if pair[0] == viewer)
    kind = state.pack.kind

    def covered(hand: Pile) -> Pile:
        return tuple(sorted(c if (viewer, c) in seen else BACKS[kind[c]] for c in hand))

    return state._replace(
        hands=tuple(h if p == viewer else covered(h) for p, h in enumerate(state.hands)),
        offer=state.offer if viewer == state.navis else (BACKS[ALIEN],) * len(state.offer),
        decks=tuple((back,) * len(deck) for back, deck in zip(BACKS, state.decks, strict=True)),
        seen=seen,
    )


def face_up(state: State) -> list[str]:
    """Every card that is in no deck, hand or offer."""
    return [
        *(card for card in (state.planet, *state.aliens) if card),
        *(entry[0] for row in (*state.tables, *state.won) for entry in row),
        *(card for pile in state.discards for card in pile),
    ]


def sample(seen: State, rng: random.Random) -> State:
    shown, players = set(face_up(seen)), seen.setup.players
    piles = [seen.offer, *seen.hands, *seen.decks]
    for cards, back in zip(seen.pack.piles, BACKS, strict=True):
        piles = deal_unseen([card for card in cards if card not in shown], piles, rng, back)
    return seen._replace(
        offer=piles[0], hands=tuple(piles[1 : players + 1]), decks=tuple(piles[players + 1 :])
    )
