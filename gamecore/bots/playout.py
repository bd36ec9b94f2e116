"""The one loop that plays a game out, for simulations, the coach and the bots that search."""

from __future__ import annotations

from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.records import MAX_MOVES
from gamecore.engine.rules import CHANCE, NOBODY

S = TypeVar("S")


class Playout(NamedTuple, Generic[S]):
    moves: list[Move]
    states: list[S]
    """The first state, then the one after each move."""

    @property
    def end(self) -> S:
        return self.states[-1]


def play_out(
    rules: PhasedRules[S],
    state: S,
    seed: int,
    decide: Callable[[S, int, int], Move],
    *,
    until: Callable[[S], bool] | None = None,
    longest: int = MAX_MOVES,
) -> Playout[S]:
    """Play on from `state`, with no events, on the luck that a `Game` with this seed would meet.

    Args:
        rules: The game's rules.
        state: A whole state, with nothing hidden.
        seed: Fixes the rolls and the draws.
        decide: Gives each player's move from the state, the seed and the number of moves played
            here so far. `Bot.decide` fits.
        until: Stops at the first state of which this is true, before the end of the game.
        longest: Stops after this many moves, so that a game that goes in circles ends.
    """
    moves: list[Move] = []
    states = [state]
    while (actor := rules.actor(state)) != NOBODY:
        if len(moves) == longest or (until and until(state)):
            break
        if actor == CHANCE:
            move = rules.chance(state, Luck(seed, *rules.luck_key(state)))
        else:
            move = decide(state, seed, len(moves))
        state = rules.apply(state, move)
        moves.append(move)
        states.append(state)
    return Playout(moves, states)
