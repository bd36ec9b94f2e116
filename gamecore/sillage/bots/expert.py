"""Sillage's `expert`: it plays the round out many times, guessing the hands that it cannot see."""

from __future__ import annotations

import random
from collections.abc import Sequence

from gamecore.bots.bot import View
from gamecore.bots.search import Searcher
from gamecore.engine.moves import Move
from gamecore.sillage.bots.greedy import greedy
from gamecore.sillage.bots.quick import playout_move
from gamecore.sillage.bots.worth import evaluate
from gamecore.sillage.game import SILLAGE, Sillage
from gamecore.sillage.rules.state import BookPhase, State, Step, scores

_CANDIDATES = 6


class Expert(Searcher[State]):
    rules: Sillage = SILLAGE

    def candidates(self, view: View, moves: Sequence[Move]) -> list[Move]:
        """Greedy's move, then its best use of each other card."""
        usual = greedy(view, moves)
        if view.state.step == Step.ASK:
            return sorted(moves, reverse=True)[:3]  # the hands with the most Actions
        if view.state.phase != BookPhase.PLAY:
            return [usual]
        worth = {m: evaluate(self.rules.resolve(view.state, m), view.player) for m in moves}
        ranked = [usual, *sorted(moves, key=lambda move: (worth[move], move.verb), reverse=True)]
        firsts = {move.args[0]: move for move in reversed(ranked)}.values()
        return list(dict.fromkeys([m for m in ranked if m in firsts] + ranked))[:_CANDIDATES]

    def quick_move(self, state: State, rng: random.Random) -> Move:
        # `playout_move` knows which cards the printed rules allow, and no others.
        return self.careful_move(state, rng) if self.rules.based_on else playout_move(state, rng)

    def careful_move(self, state: State, rng: random.Random) -> Move:
        """Cards played at random hide much of what a move costs."""
        view = View.seeing(self.rules, self.rules.view(state, state.actor), state.actor, rng)
        return greedy(view, self.rules.legal_moves(state))

    def features(self, state: State, player: int) -> list[float]:
        turns = (player - state.navis) % state.setup.players
        leads = len(range(turns, round(self.rounds_left(state)), state.setup.players))
        return [scores(state)[player], len(state.won[player]), leads]

    def rounds_left(self, state: State) -> float:
        rounds, players = state.setup.rounds, state.setup.players
        if isinstance(rounds, int):
            return rounds - state.round + 1
        return 2 * (len(state.pack.aliens) - sum(map(len, state.won))) / players
