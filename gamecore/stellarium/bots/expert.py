"""Stellarium's `expert`: it plays out its turn many times, and judges the board that is left."""

from __future__ import annotations

import random
from collections.abc import Sequence

from gamecore.bots.bot import View
from gamecore.bots.search import Searcher
from gamecore.engine.moves import Move
from gamecore.stellarium.bots.greedy import policy
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules import planets
from gamecore.stellarium.rules.components import PERMANENT
from gamecore.stellarium.rules.end import LAST_PLANET, entity_points, score
from gamecore.stellarium.rules.state import ACTION, ADJUST, PREPARE, RESPOND, State

_CANDIDATES = 12


class Expert(Searcher[State]):
    rules = STELLARIUM
    foresight = 7  # `features` cannot tell one card from another, but a few turns of play can
    endgame = 2  # the race for the sixth planet turns on more than `features` can see

    def candidates(self, view: View, moves: Sequence[Move]) -> list[Move]:
        """Greedy works the dice with exact odds, which playouts would only blur."""
        state: State = view.state
        usual = policy(state, moves)
        if state.step in (PREPARE, ADJUST, RESPOND):
            return [usual]
        others = view.rng.sample(moves, len(moves))
        if state.step == ACTION:
            order = {"create": 0, "evolve": 0, "life": 0, "recycle": 1, "use": 1}
            others.sort(key=lambda move: order.get(move.verb, 2))
        return list(dict.fromkeys([usual, *others]))[:_CANDIDATES]

    def quick_move(self, state: State, rng: random.Random) -> Move:
        return policy(state, self.rules.legal_moves(state))

    def features(self, state: State, player: int) -> list[float]:
        seat, box = state.seats[player], state.box
        levels, count = planets.levels(state, seat), len(seat.planets)
        empty = [box.planets[planet] for planet in seat.empty_planets]
        gated = levels < planets.GATES.get(count + 1, 0)
        offered = [box.planets[planet] for planet in state.planets if planet]
        reach = [p.inhabited for p in offered if box.sums.can_make(p.cost, seat.tiles)]
        lasting = [b for b in seat.entities if state.side(b).timing == PERMANENT]
        assets = [
            player == state.player,
            count,
            min(levels, 2),
            min(levels, 4),
            gated,
            len(empty),
            bool(empty),
            max((p.inhabited - p.empty for p in empty), default=0),
            max(reach, default=0) * (not gated),
            max(reach, default=0) * (not gated) * (player == state.player),
            len(seat.unevolved),
            sum(not entity_points(state, seat, being) for being in lasting),
            min(len(seat.tiles), 3),
            min(len(seat.tiles), 8),
            sum(not power.points for power in state.held(seat)),
            min(sum(seat.loose), 6),
            sum(seat.board),
        ]
        # What an asset is worth depends on how long there is to use it.
        left = self.rounds_left(state) / LAST_PLANET
        return [sum(score(state, player)), *assets, *[asset * left for asset in assets]]

    def rounds_left(self, state: State) -> float:
        return max(0, LAST_PLANET - max(len(seat.planets) for seat in state.seats))
