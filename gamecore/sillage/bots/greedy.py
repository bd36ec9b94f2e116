"""The `greedy` bot, and the two cheap pieces of it that a search can use."""

from __future__ import annotations

import math
import random
from collections.abc import Sequence

from gamecore.bots.bot import View
from gamecore.engine.moves import Move, spell
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.pack import COLOURS, POUKRAM
from gamecore.sillage.rules import play, targets
from gamecore.sillage.rules.influence import spheres, table_spheres, worth
from gamecore.sillage.rules.state import Laid, State, owner_of, scores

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
    if state.phase in ("hands", "play"):
        for seat, chance in enumerate(_chances(state, player)):
            alien = state.aliens[seat]
            poukrams = [state.pack.kind[card] for card in state.hands[seat]].count(POUKRAM)
            points[seat] += chance * (worth(state, alien) if alien else 0) + _POUKRAM * poukrams
    return points[player] - (sum(points) - points[player]) / (len(points) - 1)


def _chances(state: State, player: int) -> list[float]:
    """A rough chance of implanting for each seat, which sharpens as the hands empty."""
    needs = state.pack.planet[state.planet or ""].thresholds
    reaches = [_reach(state, seat, seat == player) for seat in range(state.setup.players)]
    margins = [max(reach[c] - needs[c] for c in COLOURS) + 0.5 for reach in reaches]
    if len(reaches) == 2:
        lead = max(reaches[0].values()) - max(reaches[1].values())
        contest = [lead - 0.5, -lead - 0.5]
        margins = list(map(min, margins, contest)) if state.setup.duel_threshold else contest
    doubt = 0.3 + 0.25 * sum(map(len, state.hands)) / len(reaches)
    return [0.5 + 0.5 * math.tanh(margin / doubt / 2) for margin in margins]


def _reach(state: State, seat: int, own: bool) -> dict[str, float]:
    pack, hand, pending = state.pack, state.hands[seat], state.pending
    known = [pack.action[card] for card in hand if card in pack.action] if own else []
    unseen: float = sum(pack.kind[card] != POUKRAM for card in hand) - len(known)
    if pending:
        effect = pack.playable[pending.card].effect
        if seat == state.turn and effect != "discard":
            unseen += pending.left * (1 if effect == "draw" else 0.5)
        elif seat == pending.player:
            unseen -= pending.left * (0.5 if effect == "steal" else 0.2)
    now = then = spheres(state, seat)
    if known:
        laid = tuple(Laid(card.id, card.sides[0]) for card in known)
        then = table_spheres(state, state.tables[seat] + laid)
    extra = _UNSEEN * unseen + _PER_GUARD * len(targets.guards_of(state, seat))
    return {c: now[c] + _IN_HAND * (then[c] - now[c]) + extra for c in COLOURS}


def greedy(view: View, moves: Sequence[Move]) -> Move:
    """The move that looks best at once. It does not ask what the others will do next."""
    state: State = view.state
    if state.phase != "play":
        return _before_play(state, moves)
    shuffled = view.rng.sample(moves, len(moves))
    # Among equals, laying a card beats throwing it away.
    return max(
        shuffled,
        key=lambda move: (round(evaluate(play.resolve(state, move), view.player), 9), move.verb),
    )


def playout_move(state: State, rng: random.Random) -> Move:
    """A quick, sensible move for whoever must decide: a random card, aimed at a big target."""
    if state.phase != "play":
        return _before_play(state, SILLAGE.legal_moves(state))
    if state.pending:
        return rng.choice(play.forced_discards(state))
    card = state.pack.playable[rng.choice(state.hands[state.turn])]
    moves = targets.plays(state, card)
    if len(moves) == 1:
        return moves[0]
    mine = spheres(state, state.turn)
    needs = state.pack.planet[state.planet or ""].thresholds
    colour = max(COLOURS, key=lambda c: mine[c] - needs[c])
    return max(moves, key=lambda move: _appeal(state, move, colour) + rng.random())


def _appeal(state: State, move: Move, colour: str) -> float:
    """Spheres gained in the player's best colour, plus those that an opponent loses."""
    _, name, *aim = move.split()
    found = owner_of(state, aim[0]) if aim else None
    if found is None:
        return float(bool(aim))
    owner, laid = found
    new_colour, new = (aim[1][:-1], int(aim[1][-1])) if len(aim) > 1 else ("", 0)
    gain = new * (new_colour == colour)
    if owner == state.turn:
        return gain - laid.side.spheres * (laid.side.colour == colour)
    return laid.side.spheres + (gain if state.pack.playable[name].effect == "take" else -new / 2)


def _before_play(state: State, moves: Sequence[Move]) -> Move:
    if state.step == "keep":
        return max(moves, key=lambda move: worth(state, move.args[0]))
    return _DUEL_HAND if state.step == "ask" else spell("extra", "action")
