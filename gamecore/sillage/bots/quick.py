"""How everyone plays in the expert's playouts, where even `greedy` would be too slow."""

from __future__ import annotations

import random

from gamecore.engine.moves import Move, spell
from gamecore.sillage.bots.greedy import before_play
from gamecore.sillage.components import COLOURS, Colour, Side
from gamecore.sillage.game import SILLAGE
from gamecore.sillage.rules import play
from gamecore.sillage.rules.aiming import Aim
from gamecore.sillage.rules.effects import Take
from gamecore.sillage.rules.influence import spheres
from gamecore.sillage.rules.state import BookPhase, State, owner_of


def playout_move(state: State, rng: random.Random) -> Move:
    """A quick, sensible move for whoever must decide: a random card, aimed at a big target."""
    if state.phase != BookPhase.PLAY:
        return before_play(state, SILLAGE.legal_moves(state))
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
