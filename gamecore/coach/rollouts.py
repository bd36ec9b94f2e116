"""What every move is worth: games played out on shared luck, and more for the close moves."""

from __future__ import annotations

import json
import math
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import joblib

from gamecore.bots.bot import Bot
from gamecore.bots.names import bot_name
from gamecore.engine.game import Game
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import game_names, register
from gamecore.engine.rules import CHANCE, NOBODY
from gamecore.simulation.intervals import Estimate, estimate, rate
from gamecore.simulation.matches import match_of
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase
from gamecore.work import Work

if TYPE_CHECKING:
    import pandas as pd

A = TypeVar("A")
T = TypeVar("T")


class _Effort(NamedTuple):
    games: int
    """For each of the best two moves."""
    least: int
    """For any move."""
    wave: int
    """The games that each worker plays between two chances to stop."""


_FAST, _SLOW = _Effort(400, 12, 120), _Effort(100, 5, 10)
"""With a game's fast path, and without."""
_TASKS = 10
"""In a worker's wave, so that the workers end it together."""
_LUCKY = 0.1
"""The least share of the best two's games for a move that seems to beat one of them."""
_PATIENCE = 0.005


class Worth(NamedTuple):
    move: Move
    chance: float
    low: float
    high: float
    games: int


class Rollouts:
    """`work()` plays the games. What is read before it ends holds for those played so far."""

    def __init__(
        self,
        game: Game,
        *,
        seed: int = 0,
        games: int | None = None,
        moves: Sequence[Move] | None = None,
        jobs: int | None = None,
    ) -> None:
        if game.player is None:
            raise GameError(phrase("coach.no-decision"))
        self.game, self.player, self.seed, self._jobs = game.fork(), game.player, seed, jobs or -1
        self._fast = match_of(game.rules).playouts
        self.bot = self._fast.bot if self._fast else _usual_bot(game.rules)
        Bot(game.rules, self.bot).check(game.pack)
        self._effort = _FAST if self._fast else _SLOW
        self.games = games or self._effort.games
        self._wins: dict[Move, list[bool]] = {move: [] for move in moves or game.legal_moves()}
        self._least = min(self.games, self._effort.least)
        self._queued: list[tuple[Move, range]] = []
        self._record = json.dumps(game.record())
        self.finished = False

    # Playing

    def work(
        self,
        tell: Callable[[Text], None] = lambda text: None,
        advanced: Callable[[int], object] = lambda games: None,
    ) -> Work[None]:
        """`tell` explains a wait, and `advanced` hears of each wave of games.

        Stopping and starting again changes no result.
        """
        if self._fast:
            yield from _aside(self._fast.prepare, tell)
        prefer, size = (
            "threads" if self._fast else None,
            _TASKS * joblib.effective_n_jobs(self._jobs),
        )
        while queued := self._queued or self._next_tasks():
            self._queued, wave = queued, queued[:size]
            parallel = joblib.Parallel(self._jobs, prefer=prefer, batch_size=1)
            wins = yield from _aside(parallel, [self._call(*task) for task in wave])
            for (move, _), won in zip(wave, wins, strict=True):
                self._wins[move] += won
            self._queued = queued[size:]
            advanced(sum(map(len, wins)))
            yield None
        self.finished = True

    @property
    def played(self) -> int:
        return sum(map(len, self._wins.values()))

    @property
    def planned(self) -> int:
        """About how many games it will play in all."""
        return sum(max(len(self._wins[move]), quota) for move, quota in self._quotas().items())

    def _quotas(self) -> dict[Move, int]:
        ranked = self._ranked()
        rates = [fmean(self._wins[move] or [0]) for move in ranked]
        by_rank = [min(1, (2 / rank) ** 3) for rank in range(1, len(ranked) + 1)]
        shares = [
            max(s, _LUCKY * (r > min(rates[:2]))) for s, r in zip(by_rank, rates, strict=True)
        ]
        games = [max(self._least, int(self.games * share)) for share in shares]
        return dict(zip(ranked, games, strict=True))

    def _next_tasks(self) -> list[tuple[Move, range]]:
        """A move that is short of its quota has its games doubled."""
        tasks, step = [], self._effort.wave // _TASKS
        for move, quota in self._quotas().items():
            have = len(self._wins[move])
            want = min(self.games, max(self._least, 2 * have)) if have < quota else have
            tasks += [(move, range(n, min(n + step, want))) for n in range(have, want, step)]
        return tasks

    def _call(self, move: Move, numbers: range) -> object:
        """Game number n has the same dice and the same guessed secrets, whatever the move."""
        game, seeds = self.game, [Luck(self.seed, n).below(10**12) for n in numbers]
        if self._fast:
            return joblib.delayed(self._fast.wins)(game.rules.apply(game.state, move), seeds)
        return joblib.delayed(_play_out)(game.rules, self._record, move, seeds)

    # Reading

    def _ranked(self) -> list[Move]:
        def merit(move: Move) -> tuple[float, int]:
            # A short unbeaten run says less than a long one with a loss or two.
            won, games = sum(self._wins[move]), len(self._wins[move])
            return min(won / (games or 1), (won + 1) / (games + 2)), games

        return sorted(self._wins, key=merit, reverse=True)

    @property
    def worths(self) -> list[Worth]:
        """Best first. A lucky short run is not shown above the best two."""
        rates = [
            (move, rate(sum(self._wins[move]), len(self._wins[move]))) for move in self._ranked()
        ]
        ceiling = min(e.value for _, e in rates[:2])
        worths = [
            Worth(move, min(e.value, ceiling) if rank > 1 else e.value, e.low, e.high, e.games)
            for rank, (move, e) in enumerate(rates)
        ]
        return sorted(worths, key=lambda worth: -worth.chance if worth.games else 1)

    @property
    def table(self) -> pd.DataFrame:
        import pandas as pd

        return pd.DataFrame(
            [(str(move), *rest) for move, *rest in self.worths], columns=list(Worth._fields)
        )

    def difference(self, move: Move, other: Move) -> Estimate:
        """How much likelier one move is to win than another, over the games that they share."""
        shared = min(len(self._wins[move]), len(self._wins[other]))
        if not shared:
            return Estimate(math.nan, -1.0, 1.0, 0, is_rate=True, is_difference=True)
        return estimate(self._wins[move][:shared], self._wins[other][:shared])

    @property
    def clear(self) -> bool:
        """Whether the best move can be told from the second."""
        moves = [worth.move for worth in self.worths[:2]]
        return len(moves) == 1 or self.difference(*moves).low > 0

    @property
    def verdict(self) -> Text:
        moves = [worth.move for worth in self.worths[:2]]
        best, *others = map(self.game.rules.book.as_typed, moves)
        if not others:
            return phrase("coach.only-move", best=best)
        gap, bot = self.difference(*moves), bot_name(self.bot)
        verdict = phrase("coach.best-is-clear" if self.clear else "coach.too-close")
        return verdict(best=best, second=others[0], gap=gap.text, games=gap.games, bot=bot)


def _aside(call: Callable[[A], T], argument: A) -> Work[T]:
    """joblib and Numba make their caller wait, so a thread does the waiting while clicks go on."""
    helper = ThreadPoolExecutor(1)
    future = helper.submit(call, argument)
    helper.shutdown(wait=False)
    while not wait([future], _PATIENCE).done:
        yield None
    return future.result()


def _usual_bot(rules: PhasedRules) -> str:
    return "greedy" if "greedy" in rules.bots else "random"


def _play_out(rules: PhasedRules, record: str, move: Move, seeds: Sequence[int]) -> list[bool]:
    """Whether the player wins outright, in a game for each seed."""
    player, view = _view_of(type(rules), record)
    bot, wins = Bot(rules, _usual_bot(rules)), []
    for seed in seeds:
        state, played = rules.apply(rules.sample(view, player, random.Random(seed)), move), 0
        while (actor := rules.actor(state)) != NOBODY:
            if actor == CHANCE:
                reply = rules.chance(state, Luck(seed, *rules.luck_key(state)))
            else:
                reply = bot.decide(state, seed, played)
            state, played = rules.apply(state, reply), played + 1
        wins.append(rules.winners(state) == (player,))
    return wins


@lru_cache(maxsize=4)
def _view_of(kind: type[PhasedRules], record: str) -> tuple[int, Any]:
    """Once in each worker, which may never have heard of a teacher's own game."""
    if kind.name not in game_names():
        register(kind.name, kind())
    game = Game.from_record(json.loads(record))
    return game.player or 0, game.rules.view(game.state, game.player or 0)
