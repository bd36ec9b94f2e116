"""The `greedy` bot, and the two cheap pieces of it that a search can use."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence
from functools import lru_cache

from gamecore.bots.bot import View
from gamecore.engine.cards import Pile
from gamecore.engine.moves import Move, spell
from gamecore.sillage.components import COLOURS, Cards, Colour, Habitat, Kind, Side
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules import hands, play
from gamecore.sillage.rules.aiming import Aim, guards_in
from gamecore.sillage.rules.effects import Discard, Draw, Steal, Take
from gamecore.sillage.rules.influence import row_spheres, spheres, worth
from gamecore.sillage.rules.state import BookPhase, Laid, Row, State, Step, owner_of, scores

Reach = dict[Colour, float]
"""The spheres that a seat may end the round with."""
_IN_HAND = 1.03
"""Spheres are safer in the hand than on the table, so the best Actions are laid last."""
_UNSEEN = 0.7
"""The spheres of each colour that an unseen Action is taken to bring."""
_POUKRAM = 0.03
"""Points for a Poukram in hand, so that it waits for a target."""
_PER_GUARD = 0.15
"""Spheres' worth of safety in each protecting Action."""
_DUEL_HAND = spell("ask", 4, 2)


def evaluate(state: State, player: int) -> float:
    """The points that `player` can expect after this round, less the others' average.

    It reads no hand but the player's own, so a view and a whole state give the same number.
    """
    points = [float(score) for score in scores(state)]
    if state.phase in (BookPhase.HANDS, BookPhase.PLAY):
        for seat, chance in enumerate(_chances(state, player)):
            alien = state.aliens[seat]
            poukrams = hands.held(state, seat)[Kind.POUKRAM]
            points[seat] += chance * (worth(state, alien) if alien else 0) + _POUKRAM * poukrams
    return points[player] - (sum(points) - points[player]) / (len(points) - 1)


def _chances(state: State, player: int) -> list[float]:
    """A rough chance of implanting for each seat, which sharpens as the hands empty."""
    needs = state.world.thresholds
    reaches = [_reach(state, seat, seat == player) for seat in range(state.setup.players)]
    margins = [max([reach[c] - needs[c] for c in COLOURS]) + 0.5 for reach in reaches]
    if len(reaches) == 2:
        lead = max(reaches[0].values()) - max(reaches[1].values())
        contest = [lead - 0.5, -lead - 0.5]
        margins = list(map(min, margins, contest)) if state.setup.duel_threshold else contest
    doubt = 0.3 + 0.25 * sum(map(len, state.hands)) / len(reaches)
    return [0.5 + 0.5 * math.tanh(margin / doubt / 2) for margin in margins]


def _reach(state: State, seat: int, own: bool) -> Reach:
    under_way = 0.0
    if pending := state.pending:
        effect = state.pack.playable[pending.card].effect
        if seat == state.turn and effect != Discard.name:
            under_way = pending.left * (1 if effect == Draw.name else 0.5)
        elif seat == pending.player:
            under_way = -pending.left * (0.5 if effect == Steal.name else 0.2)
    row, hand = state.tables[seat], state.hands[seat]
    return _reach_of(state.pack, state.world.habitat, row, hand, own, under_way)


@lru_cache(maxsize=4096)  # most moves leave most seats as they were
def _reach_of(
    pack: Cards, habitat: Habitat, row: Row, hand: Pile, own: bool, under_way: float
) -> Reach:
    known = [pack.action[card] for card in hand if card in pack.action] if own else []
    unseen = sum(pack.kind[card] != Kind.POUKRAM for card in hand) - len(known) + under_way
    now = row_spheres(pack, habitat, row)
    then = row_spheres(pack, habitat, row + tuple(Laid(card.id, card.sides[0]) for card in known))
    extra = _UNSEEN * unseen + _PER_GUARD * len(guards_in(pack, row))
    return {c: now[c] + _IN_HAND * (then[c] - now[c]) + extra for c in COLOURS}


def greedy(view: View, moves: Sequence[Move]) -> Move:
    """The move that looks best at once. It does not ask what the others will do next."""
    state: State = view.state
    if state.phase != BookPhase.PLAY:
        return _before_play(state, moves)
    shuffled = view.rng.sample(moves, len(moves))
    # Among equals, laying a card beats throwing it away.
    return max(
        shuffled,
        key=lambda move: (round(evaluate(SILLAGE.resolve(state, move), view.player), 9), move.verb),
    )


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
    return _DUEL_HAND if state.step == Step.ASK else spell("extra", "action")
