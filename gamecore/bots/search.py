"""A bot that searches by playouts, for games with secrets. Each game says how to judge a board.

Every candidate move meets the same guessed secrets and the same luck, and the worse half drops
out after each stage. The budget is a number of playouts, so a seed always gives the same game.
"""

from __future__ import annotations

import copy
import json
import math
import random
from abc import abstractmethod
from collections.abc import Sequence
from functools import cached_property
from operator import mul
from statistics import fmean, stdev
from typing import ClassVar, TypedDict, TypeVar

from gamecore.bots.judge import Comparison, Judge, Rated
from gamecore.bots.playout import play_out
from gamecore.bots.view import View
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import NOBODY
from gamecore.work import Work, finish

S = TypeVar("S")
_LONGEST_PLAYOUT = 400
_BATCH = 16
"""Two moves are compared on batches of shared playouts, until the answer is plain."""
_BATCHES = 20
"""Divided by the number of players, who each make a playout longer."""


class _Model(TypedDict):
    weights: list[float]
    spread: list[float]


class Searcher(Judge[S]):
    """Both a bot and the coach's judge. A game gives its `rules` and four methods."""

    rules: PhasedRules[S]
    sampled = True
    playouts: int = 240
    """For one `choose`, which then takes about 0.1 s."""
    caution: ClassVar[float] = 0.5
    """The standard errors by which a move must beat the first candidate to replace it."""
    foresight: ClassVar[int] = 1
    """How many rounds a careful playout covers."""
    endgame: ClassVar[float] = -1
    """With this many `rounds_left` or fewer, a careful playout goes on to the end of the game."""
    _in_a_hurry = False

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
    def model(self) -> _Model:
        """The features' weights and the spread of scores, from `benchmarks/fit_search.py`."""
        assert self.rules.folder is not None
        model: _Model = json.loads((self.rules.folder / "expert.json").read_text("utf-8"))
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
        """Play to the end of the round, or further if `careful`, and judge."""
        rules, rng = self.rules, random.Random(seed)
        policy = self.careful_move if careful else self.quick_move
        last = rules.clock(state)[0] + (self.foresight if careful else 1)
        to_the_end = careful and self.rounds_left(state) <= self.endgame
        played = play_out(
            rules,
            rules.apply(state, move) if move else state,
            seed,
            lambda state, *_: policy(state, rng),
            until=lambda state: not to_the_end and rules.clock(state)[0] >= last,
            longest=_LONGEST_PLAYOUT,
        )
        return self.judge(played.end, player)

    def chance(self, state: S, player: int = 0) -> float:
        """The chance of winning, from what that player can see."""
        return finish(self.estimating(state, player))

    def estimating(self, state: S, player: int) -> Work[float]:
        view, chances = View(self.rules, state, player), []
        for seed in range(self.playouts // 4):
            chances.append(self.playout(view.guess(), None, player, seed))
            yield None
        return fmean(chances)

    def comparing(self, view: View, played: Move, better: Move) -> Work[Comparison]:
        """On fresh playouts. The error is two standard errors of their difference."""
        batches, size = _BATCHES // self.rules.players(view.state), _BATCH
        if self._in_a_hurry:
            batches, size = 1, self.playouts // 2
        results: dict[Move, list[float]] = {played: [], better: []}
        for _ in range(batches):
            yield from self._playing(view, results, size, careful=not self._in_a_hurry)
            costs = [b - p for p, b in zip(results[played], results[better], strict=True)]
            error = 2 * stdev(costs) / math.sqrt(len(costs))
            if abs(fmean(costs) - self.costly) > error:
                break
        worse, best = (Rated(move, fmean(chances)) for move, chances in results.items())
        return Comparison(worse, best, error)

    def under(self, rules: PhasedRules[S]) -> Searcher[S]:
        other = copy.copy(self)
        other.rules = rules
        return other

    def hurried(self, share: float) -> Searcher[S]:
        rough = copy.copy(self)
        rough.playouts, rough._in_a_hurry = max(4, round(self.playouts * share)), True
        return rough

    def _playing(
        self, view: View, results: dict[Move, list[float]], times: int, *, careful: bool = False
    ) -> Work[None]:
        """Add playouts to each move's results, all on the same guesses and the same luck."""
        for _ in range(times):
            state, seed = view.guess(), view.rng.getrandbits(62)
            for move, chances in results.items():
                chances.append(self.playout(state, move, view.player, seed, careful=careful))
                yield None

    # Choosing

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        return finish(self.thinking(view, moves))

    def thinking(self, view: View, moves: Sequence[Move]) -> Work[Move]:
        searcher = self if view.rules is self.rules else self.under(view.rules)
        return (yield from searcher._best(view, moves, self.playouts))

    def glancing(self, view: View, moves: Sequence[Move]) -> Work[Move]:
        """The very first hint: there is no quicker way to it."""
        return self._best(view, moves, self._hint_budget(view))

    def advising(self, view: View, moves: Sequence[Move]) -> Work[list[Rated]]:
        return self._search(view, self.candidates(view, moves), self._hint_budget(view))

    def _hint_budget(self, view: View) -> int:
        """A round of many players takes longer to play out, and a hint must come in a second."""
        return self.playouts * 3 // max(3, self.rules.players(view.state))

    def _best(self, view: View, moves: Sequence[Move], budget: int) -> Work[Move]:
        candidates = self.candidates(view, moves)
        if len(candidates) == 1:
            return candidates[0]
        return (yield from self._search(view, candidates, budget))[0].move

    def _search(self, view: View, moves: list[Move], budget: int) -> Work[list[Rated]]:
        results: dict[Move, list[float]] = {move: [] for move in moves}
        usual, running = moves[0], moves
        stages = max(1, math.ceil(math.log2(len(moves))))

        def edge(move: Move) -> float:
            """Over the usual move, on the playouts that both have had, less the doubt."""
            gains = [a - b for a, b in zip(results[move], results[usual], strict=False)]
            return fmean(gains) - self.caution * stdev(gains) / math.sqrt(len(gains))

        for _ in range(stages):
            times = max(2, budget // stages // len(running))
            yield from self._playing(view, {move: results[move] for move in running}, times)
            rivals = sorted(running[1:], key=edge, reverse=True)
            running = [usual, *rivals[: math.ceil(len(rivals) / 2)]]
        base = fmean(results[usual])
        rated = [(move, min(1.0, max(0.0, base + edge(move)))) for move in moves]
        # A move that dropped out early may not overtake one that was examined to the end.
        top = max(chance for move, chance in rated if move in running)
        capped = [Rated(move, min(chance, top)) for move, chance in rated]
        return sorted(capped, key=lambda each: (-each.chance, each.move not in running))
