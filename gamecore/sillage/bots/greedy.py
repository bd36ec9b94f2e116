"""The `greedy` bot, and the two cheap pieces of it that a search can use."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from operator import sub
from typing import cast

from gamecore.bots.bot import View
from gamecore.engine.cards import Pile
from gamecore.engine.moves import Move, spell
from gamecore.sillage.components import COLOURS, Cards, Colour, Habitat, Kind, Side
from gamecore.sillage.game import SILLAGE, Sillage
from gamecore.sillage.rules import play
from gamecore.sillage.rules.aiming import Aim, guards_in
from gamecore.sillage.rules.effects import Discard, Draw, Steal, Take
from gamecore.sillage.rules.influence import row_spheres, spheres, worth
from gamecore.sillage.rules.state import BookPhase, Laid, Row, State, Step, owner_of, scores

_IN_HAND = 1.03
"""Spheres are safer in the hand than on the table, so the best Actions are laid last."""
_UNSEEN = 0.7
"""The spheres of each colour that an unseen Action is taken to bring."""
_POUKRAM = 0.03
"""Points for a Poukram in hand, so that it waits for a target."""
_PER_GUARD = 0.15
"""Spheres' worth of safety in each protecting Action."""
_DUEL_ACTIONS = 4


def greedy(view: View, moves: Sequence[Move]) -> Move:
    """The move that looks best at once. It does not ask what the others will do next."""
    state: State = view.state
    if state.phase != BookPhase.PLAY:
        return _before_play(state, moves)
    rules = cast(Sillage, view.rules)
    shuffled = view.rng.sample(moves, len(moves))
    if not rules.based_on:
        shuffled = _worth_weighing(state, shuffled)
    if len(shuffled) == 1:
        return shuffled[0]
    lead = _Judge(state, view.player).lead
    # Among equals, laying a card beats throwing it away.
    return max(shuffled, key=lambda move: (round(lead(rules.resolve(state, move)), 9), move.verb))


def _worth_weighing(state: State, moves: list[Move]) -> list[Move]:
    """A card that needs no target is better played, and all Poukrams are alike to throw away."""
    discards = [move for move in moves if move.startswith("discard")]
    needless = [move for move in discards if move.replace("discard", "play", 1) in moves]
    poukrams = [m for m in discards if m not in needless and m.args[0] not in state.pack.action]
    needless += poukrams[1:]
    return [move for move in moves if move not in needless]


def evaluate(state: State, player: int) -> float:
    """The points that `player` can expect after this round, less the others' average.

    It reads no hand but the player's own, so a view and a whole state give the same number.
    """
    if state.phase in (BookPhase.HANDS, BookPhase.PLAY):
        return _Judge(state, player).lead(state)
    return _over_the_others(scores(state), player)


class _Judge:
    """It works out once what no card of this round can change: the scores and the stakes."""

    def __init__(self, state: State, player: int) -> None:
        self.player, self.scores = player, scores(state)
        self.stakes = [worth(state, alien) if alien else 0 for alien in state.aliens]
        self.habitat = state.world.habitat
        self.needs = tuple(state.world.thresholds[colour] for colour in COLOURS)
        self.before, self.seats = state, [self.seat(state, at) for at in range(len(state.hands))]

    def seat(self, state: State, at: int) -> tuple[float, float, int]:
        """Its spheres to come in its best colour, its margin on a threshold, and its Poukrams."""
        known, unseen, poukrams = _sorted_out(state.pack, state.hands[at], at == self.player)
        best, margin = _reach(state.pack, self.habitat, self.needs, state.tables[at], known)
        extra = _UNSEEN * (unseen + _under_way(state, at))
        return best + extra, margin + extra + 0.5, poukrams

    def lead(self, state: State) -> float:
        """Each alien counts for a rough chance of implanting, sharper as the hands empty."""
        hands, seats = state.hands, self.seats.copy()
        for at, row in enumerate(state.tables):
            # Most moves leave most seats as they were.
            same = row is self.before.tables[at] and hands[at] is self.before.hands[at]
            if not same or state.pending is not self.before.pending:
                seats[at] = self.seat(state, at)
        doubt = 0.3 + 0.25 * sum(map(len, hands)) / len(hands)
        points = []
        for at, (best, margin, poukrams) in enumerate(seats):
            if len(seats) == 2:
                contest = best - seats[1 - at][0] - 0.5
                margin = min(margin, contest) if state.setup.duel_threshold else contest
            chance = 0.5 + 0.5 * math.tanh(margin / doubt / 2)
            points.append(self.scores[at] + (chance * self.stakes[at] + _POUKRAM * poukrams))
        return _over_the_others(points, self.player)


def _over_the_others(points: Sequence[float], player: int) -> float:
    return points[player] - (sum(points) - points[player]) / (len(points) - 1)


def _under_way(state: State, seat: int) -> float:
    """The Actions that a seat is about to gain or lose, by an effect that is not finished."""
    if pending := state.pending:
        effect = state.pack.playable[pending.card].effect
        if seat == state.turn and effect != Discard.name:
            return pending.left * (1 if effect == Draw.name else 0.5)
        if seat == pending.player:
            return -pending.left * (0.5 if effect == Steal.name else 0.2)
    return 0


@lru_cache(maxsize=4096)
def _reach(
    pack: Cards, habitat: Habitat, needs: tuple[int, ...], row: Row, known: Row
) -> tuple[float, float]:
    """With the known Actions laid too: the spheres in the best colour, and past a threshold."""
    now = row_spheres(pack, habitat, row)
    then = row_spheres(pack, habitat, row + known) if known else now
    reach = [now[colour] + _IN_HAND * (then[colour] - now[colour]) for colour in COLOURS]
    safety = _PER_GUARD * len(guards_in(pack, row))
    return max(reach) + safety, max(map(sub, reach, needs)) + safety


@lru_cache(maxsize=4096)
def _sorted_out(pack: Cards, hand: Pile, own: bool) -> tuple[Row, int, int]:
    """The Actions that are known, as they would be laid; then how many others, and Poukrams."""
    known = [Laid(c, pack.action[c].sides[0]) for c in hand if own and c in pack.action]
    poukrams = [pack.kind[card] for card in hand].count(Kind.POUKRAM)
    return tuple(known), len(hand) - poukrams - len(known), poukrams


def playout_move(state: State, rng: random.Random) -> Move:
    """A quick, sensible move for whoever must decide: a random card, aimed at a big target."""
    if state.phase != BookPhase.PLAY:
        return _before_play(state, SILLAGE.legal_moves(state))
    card = rng.choice(state.hands[state.actor])
    if state.pending:
        return spell("discard", card)
    aims = play.aims(state, card)
    if len(aims) > 1:
        mine, needs = spheres(state, state.turn), state.world.thresholds
        colour = max(COLOURS, key=lambda c: mine[c] - needs[c])
        aims = [max(aims, key=lambda aim: _appeal(state, card, aim, colour) + rng.random())]
    return play.PLAY.move((card, *aims[0]))


def _appeal(state: State, card: str, aim: Aim, colour: Colour) -> float:
    """Spheres gained in the player's best colour, plus those that an opponent loses."""
    found = owner_of(state, str(aim[0])) if aim else None
    if found is None:
        return float(bool(aim))
    owner, laid = found
    new_colour, new = aim[-1] if isinstance(aim[-1], Side) else (None, 0)
    gain = new * (new_colour == colour)
    if owner == state.turn:
        return gain - laid.side.spheres * (laid.side.colour == colour)
    return laid.side.spheres + (gain if state.pack.playable[card].effect == Take.name else -new / 2)


def _before_play(state: State, moves: Sequence[Move]) -> Move:
    if state.step == Step.KEEP:
        return max(moves, key=lambda move: worth(state, move.args[0]))
    if state.step == Step.ASK:
        return min(moves, key=lambda move: abs(int(move.args[0]) - _DUEL_ACTIONS))
    return max(moves, key=lambda move: move.args == ["action"])
