"""§ 1. What an alien is worth, and how spheres of influence are counted."""

from __future__ import annotations

from functools import lru_cache

from gamecore.sillage.components import COLOURS, Cards, Habitat, Spheres
from gamecore.sillage.rules.aiming import Bonus, effect_of
from gamecore.sillage.rules.state import Laid, Row, State


def at_home(state: State, alien: str) -> bool:
    return state.planet is not None and state.world.habitat == state.pack.alien[alien].habitat


def worth(state: State, alien: str) -> int:
    card = state.pack.alien[alien]
    return card.home_value if at_home(state, alien) else card.value


def card_spheres(pack: Cards, habitat: Habitat, row: Row, laid: Laid) -> int:
    """What one Action brings with its own effect, before any multiplier of its colour."""
    card = pack.action[laid.card]
    if isinstance(effect := effect_of(card), Bonus):
        return effect.spheres(card, laid.side, row, habitat)
    return laid.side.spheres


@lru_cache(maxsize=256)  # a move changes one row or two, and bots count them all after each
def row_spheres(pack: Cards, habitat: Habitat, row: Row) -> Spheres:
    """Only the sides that face the planet count. The result is shared: do not change it."""
    counts = dict.fromkeys(COLOURS, 0)
    for laid in row:
        counts[laid.side.colour] += card_spheres(pack, habitat, row, laid)
    for card in [pack.action[laid.card] for laid in row]:
        if isinstance(effect := effect_of(card), Bonus):
            counts = effect.total(card, counts)
    return counts


def spheres(state: State, player: int) -> Spheres:
    if not state.tables[player]:
        return dict.fromkeys(COLOURS, 0)
    return row_spheres(state.pack, state.world.habitat, state.tables[player])
