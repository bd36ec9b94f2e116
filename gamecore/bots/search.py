"""A bot that searches by playouts, for games with secrets. Each game says how to judge a board.

Every candidate move meets the same guessed secrets and the same luck, and the worse half drops
out after each stage. The budget is a number of playouts, so a seed always gives the same game.
"""

from __future__ import annotations

import json
import math
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from operator import mul
from statistics import fmean, stdev
from typing import Any, ClassVar, Generic, TypeVar

from gamecore.bots.bot import View
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import CHANCE, NOBODY
from gamecore.work import Work, finish

S = TypeVar("S")
_LONGEST_PLAYOUT = 400


class Searcher(ABC, Generic[S]):
    rules: ClassVar[PhasedRules]
    playouts: int = 240
    """For one `choose`, which then takes about 0.1 s."""
    caution: ClassVar[float] = 0.5
    """The standard errors by which a move must beat the first candidate to replace it."""
    endgame: ClassVar[float] = -1
    """With this many `rounds_left` or fewer, a careful playout goes on to the end of the game."""

    # What a game provides

    @abstractmethod
    def candidates(self, view: View, moves: Sequence[Move]) -> list[Move]:
        """The moves worth searching, the likeliest first."""

    @abstractmethod
    def quick_move(self, state: S, rng: random.Random) -> Move:
        """How everyone plays in a playout."""

    def careful_move(self, state: S, rng: random.Random) -> Move:
        """How everyone plays in the few playouts on which the tutor stops a player."""
        return self.quick_move(state, rng)

    @abstractmethod
    def features(self, state: S, player: int) -> list[float]:
        """What foretells a player's final score, at the start of a round."""

    @abstractmethod
    def rounds_left(self, state: S) -> float:
        """Roughly: the more there are, the less a lead is worth."""

    # Judging

    @cached_property
    def model(self) -> dict[str, Any]:
        """The features' weights and the spread of scores, from `benchmarks/fit_search.py`."""
        assert self.rules.folder is not None
        model: dict[str, Any] = json.loads((self.rules.folder / "expert.json").read_text("utf-8"))
        return model

    def judge(self, state: S, player: int) -> float:
        """The chance of winning, at the start of a round. A shared win counts for its share."""
        rules = self.rules
        if rules.actor(state) == NOBODY:
            winners = rules.winners(state)
            return 1 / len(winners) if player in winners else 0.0
        weights, (base, per_round) = self.model["weights"], self.model["spread"]
        spread = math.sqrt(base + per_round * self.rounds_left(state))
        seats = range(rules.players(state))
        scores = [sum(map(mul, weights, self.features(state, seat))) / spread for seat in seats]
        odds = [math.exp(score - max(scores)) for score in scores]
        return odds[player] / sum(odds)

    def playout(
        self, state: S, move: Move | None, player: int, seed: int, *, careful: bool = False
    ) -> float:
        """Play to the end of the round, and judge."""
        rules, rng = self.rules, random.Random(seed)
        now, policy = rules.clock(state)[0], self.careful_move if careful else self.quick_move
        to_the_end = careful and self.rounds_left(state) <= self.endgame
        if move:
            state = rules.apply(state, move)
        for _ in range(_LONGEST_PLAYOUT):
            actor = rules.actor(state)
            if actor == NOBODY or (rules.clock(state)[0] != now and not to_the_end):
                break
            if actor == CHANCE:
                state = rules.apply(state, rules.chance(state, Luck(seed, *rules.luck_key(state))))
            else:
                state = rules.apply(state, policy(state, rng))
        return self.judge(state, player)

    def chance(self, state: S, player: int = 0) -> float:
        """The chance of winning, from what that player can see."""
        return finish(self.estimating(state, player))

    def estimating(self, state: S, player: int) -> Work[float]:
        view, chances = View(self.rules, state, player), []
        for seed in range(self.playouts // 4):
            chances.append(self.playout(view.guess(), None, player, seed))
            yield None
        return fmean(chances)

    # Choosing

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        return finish(self.thinking(view, moves))

    def thinking(self, view: View, moves: Sequence[Move]) -> Work[Move]:
        candidates = self.candidates(view, moves)
        if len(candidates) == 1:
            return candidates[0]
        return (yield from self._search(view, candidates, self.playouts))[0][0]

    def rate(self, view: View, moves: Sequence[Move]) -> list[tuple[Move, float]]:
        """The likeliest of these moves with their chances, best first. A few are all rated."""
        return finish(self.rating(view, moves))

    def rating(self, view: View, moves: Sequence[Move]) -> Work[list[tuple[Move, float]]]:
        candidates = self.candidates(view, self.rules.legal_moves(view.state))
        likely = [move for move in candidates if move in moves]
        others = [move for move in moves if move not in likely][: max(0, 4 - len(likely))]
        # A round of many players takes longer to play out, and a hint must come within a second.
        budget = self.playouts * 3 // max(3, self.rules.players(view.state))
        return (yield from self._search(view, likely + others, budget))

    def _search(self, view: View, moves: list[Move], budget: int) -> Work[list[tuple[Move, float]]]:
        results: dict[Move, list[float]] = {move: [] for move in moves}
        usual, running = moves[0], moves
        stages = max(1, math.ceil(math.log2(len(moves))))

        def edge(move: Move) -> float:
            """Over the usual move, on the playouts that both have had, less the doubt."""
            gains = [a - b for a, b in zip(results[move], results[usual], strict=False)]
            return fmean(gains) - self.caution * stdev(gains) / math.sqrt(len(gains))

        for _ in range(stages):
            for _ in range(max(2, budget // stages // len(running))):
                state, seed = view.guess(), view.rng.getrandbits(62)
                for move in running:
                    results[move].append(self.playout(state, move, view.player, seed))
                    yield None
            rivals = sorted(running[1:], key=edge, reverse=True)
            running = [usual, *rivals[: math.ceil(len(rivals) / 2)]]
        base = fmean(results[usual])
        rated = [(move, min(1.0, max(0.0, base + edge(move)))) for move in moves]
        # A move that dropped out early may not overtake one that was examined to the end.
        top = max(chance for move, chance in rated if move in running)
        capped = [(move, min(chance, top)) for move, chance in rated]
        return sorted(capped, key=lambda pair: (-pair[1], pair[0] not in running))
