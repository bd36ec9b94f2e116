"""Hands, decks and bags.

A pile is a sorted tuple of card ids. A deck has no order: each draw is a chance move that
names the card, so a record holds every outcome and no state holds the future.
"""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")
Pile = tuple[str, ...]
HIDDEN = "?"


def add(pile: Pile, *cards: str) -> Pile:
    return tuple(sorted((*pile, *cards)))


def remove(pile: Pile, *cards: str) -> Pile:
    rest = list(pile)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


def hide(pile: Pile) -> Pile:
    """The pile seen from the back."""
    return (HIDDEN,) * len(pile)


def deal_unseen(
    every_card: Iterable[str], piles: list[Pile], rng: random.Random, back: str = HIDDEN
) -> list[Pile]:
    """`piles`, which between them hold `every_card`, with a guess in place of each `back`."""
    unseen = list((Counter(every_card) - Counter(c for pile in piles for c in pile)).elements())
    rng.shuffle(unseen)
    return [
        tuple(sorted(unseen.pop() if c == back else c for c in pile)) if back in pile else pile
        for pile in piles
    ]


def replaced(seats: tuple[T, ...], player: int, value: T) -> tuple[T, ...]:
    """One entry for each player, with this player's changed."""
    changed = list(seats)
    changed[player] = value
    return tuple(changed)
