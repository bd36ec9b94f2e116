"""What a table is worth to a player, at a glance."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from operator import sub

from gamecore.engine.cards import Pile
from gamecore.sillage.components import BACKS, Cards, Kind
from gamecore.sillage.rules.aiming import guards_in
from gamecore.sillage.rules.effects import Discard, Draw, Steal
from gamecore.sillage.rules.influence import row_spheres, worth
from gamecore.sillage.rules.state import BookPhase, Laid, Pending, Row, State, scores

_IN_HAND = 1.03
"""Spheres are safer in the hand than on the table, so the best Actions are laid last."""
_UNSEEN = 0.7
"""The spheres of each colour that an unseen Action is taken to bring."""
_POUKRAM = 0.03
"""Points for a Poukram in hand, so that it waits for a target."""
_PER_GUARD = 0.15
"""Spheres' worth of safety in each protecting Action."""
_BACK = BACKS[Kind.ACTION]
_Seat = tuple[float, float, int]
"""Its spheres to come in its best colour, its margin on a threshold, and its Poukrams."""


def evaluate(state: State, player: int) -> float:
    """The points that `player` can expect after this round, less the others' average.

    It reads no hand but the player's own, so a view and a whole state give the same number.
    """
    if state.phase in (BookPhase.HANDS, BookPhase.PLAY):
        return Glance(state, player).lead(state)
    return _over_the_others(scores(state), player)


class Glance:
    """It works out once what no card of this round can change: the scores and the stakes."""

    def __init__(self, state: State, player: int) -> None:
        self.player, self.scores = player, scores(state)
        self.stakes = [worth(state, alien) if alien else 0 for alien in state.aliens]
        self.seat = _seats_on(state.pack, state.planet)
        self.own = [at == player for at in range(len(state.hands))]

    def lead(self, state: State) -> float:
        """Each alien counts for a rough chance of implanting, sharper as the hands empty."""
        hands = state.hands
        seats = list(map(self.seat, state.tables, hands, self.own))
        if pending := state.pending:
            for at in {state.turn, pending.player}:
                best, margin, poukrams = seats[at]
                extra = _UNSEEN * _under_way(state, pending, at)
                seats[at] = best + extra, margin + extra, poukrams
        doubt, duel = 0.6 + 0.5 * sum(map(len, hands)) / len(hands), len(hands) == 2
        points: list[float] = [*self.scores]
        for at, (best, margin, poukrams) in enumerate(seats):
            if duel:
                contest = best - seats[1 - at][0] - 0.5
                margin = min(margin, contest) if state.setup.duel_threshold else contest
            chance = 0.5 + 0.5 * math.tanh(margin / doubt)
            points[at] += chance * self.stakes[at] + _POUKRAM * poukrams
        return _over_the_others(points, self.player)


def _over_the_others(points: Sequence[float], player: int) -> float:
    return points[player] - (sum(points) - points[player]) / (len(points) - 1)


def _under_way(state: State, pending: Pending, seat: int) -> float:
    """The Actions that a seat is about to gain or lose, by an effect that is not finished."""
    effect = state.pack.playable[pending.card].effect
    if seat == state.turn and effect != Discard.name:
        return pending.left * (1 if effect == Draw.name else 0.5)
    if seat == pending.player:
        return -pending.left * (0.5 if effect == Steal.name else 0.2)
    return 0


@lru_cache(maxsize=4)
def _seats_on(pack: Cards, planet: str | None) -> Callable[[Row, Pile, bool], _Seat]:
    """How a seat stands on this planet. It remembers, since most moves leave most seats alone."""
    world = pack.planet[planet or ""]
    habitat, needs = world.habitat, world.thresholds.values()
    laid = {card.id: Laid(card.id, card.sides[0]) for card in pack.actions}

    @lru_cache(maxsize=128)
    def reach(row: Row, known: Pile) -> tuple[float, float]:
        spheres: Collection[float] = row_spheres(pack, habitat, row).values()
        if known:  # sorted, so that laying one of them finds this sum already made
            then = row_spheres(pack, habitat, tuple(sorted([*row, *map(laid.__getitem__, known)])))
            spheres = [n + _IN_HAND * (t - n) for n, t in zip(spheres, then.values(), strict=True)]
        safety = _PER_GUARD * len(guards_in(pack, row))
        return max(spheres) + safety, max(map(sub, spheres, needs)) + safety + 0.5

    @lru_cache(maxsize=128)
    def seat(row: Row, hand: Pile, own: bool) -> _Seat:
        shown = tuple(filter(laid.__contains__, hand))
        actions, known = len(shown) + hand.count(_BACK), shown if own else ()
        (best, margin), unseen = reach(row, known), _UNSEEN * (actions - len(known))
        return best + unseen, margin + unseen, len(hand) - actions

    return seat
