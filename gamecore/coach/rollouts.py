"""What every move is worth: a bot plays games out after each, on shared luck."""

from __future__ import annotations

import json
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import lru_cache
from typing import TYPE_CHECKING

from gamecore import host
from gamecore.bots.names import bot_name, usual_bot
from gamecore.bots.playout import play_out
from gamecore.bots.view import View
from gamecore.coach.contest import Batch, Contest, Worth
from gamecore.engine.game import Game
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.phased import PhasedRules
from gamecore.engine.records import MAX_MOVES
from gamecore.engine.registry import game_names, register
from gamecore.engine.rules import NOBODY
from gamecore.simulation.entrants import Entrant, seeded_modules
from gamecore.simulation.matches import match_of
from gamecore.simulation.optional import installed, require
from gamecore.simulation.runs import Progress
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase
from gamecore.work import Work, finish

if TYPE_CHECKING:
    import pandas as pd

_KERNEL_GAMES, _GAMES = 400, 100
"""For each of the best two moves, with a compiled kernel and without."""
_BATCH = 4
_STRETCH = 8
"""The moves that are played between two chances for a click to get in."""
_FIRST_LOOK_SECONDS = 1.5


def default_bot(rules: PhasedRules) -> str:
    """The strongest that the coach knows, or else a plain one."""
    return list(rules.levels)[-1] if rules.levels else usual_bot(rules)


class Rollouts:
    """The games of a `contest` between the legal moves, or between some that are given.

    Whichever way they are played, and however often they are stopped, the results are the same.
    """

    def __init__(
        self,
        game: Game,
        bot: Entrant,
        *,
        seed: int = 0,
        games: int | None = None,
        moves: Sequence[Move] | None = None,
        jobs: int | None = None,
    ) -> None:
        if game.player is None:
            raise GameError(phrase("coach.no-decision"))
        bot.fresh().check(game.pack)
        self.game, self.bot, self._seed, self._jobs = game.fork(), bot, seed, jobs or -1
        compiled = installed("numba") and not game.rules.based_on
        kernel = match_of(game.rules).playouts if compiled else None
        self._kernel = kernel if kernel and kernel.bot == bot.bundled else None
        games = games or (_KERNEL_GAMES if self._kernel else _GAMES)
        self.contest = Contest(moves or game.legal_moves(), games, chosen=moves is not None)

    # Playing

    def work(
        self,
        tell: Callable[[Text], None] = lambda text: None,
        advanced: Callable[[int], object] = lambda games: None,
    ) -> Work[None]:
        """Between clicks. `tell` explains a wait, and `advanced` hears of each few games."""
        if self._kernel:
            self._kernel.prepare(tell)
        view = View.of(self.game)
        while due := self.contest.due(_BATCH if self._kernel else 1):
            for batch in due:
                if self._kernel:
                    wins = self._wins_in_kernel(batch)
                else:
                    wins = [(yield from _is_won(view, self.bot, batch.move, *self._seeds(batch)))]
                self.contest.add(batch.move, wins)
                advanced(len(wins))
                yield None

    def start(self, bar: Progress) -> None:
        """With a kernel, all the games. With none, a first few."""
        if self._kernel or host.is_unattended():
            return self.finish(bar)
        end = time.monotonic() + _FIRST_LOOK_SECONDS
        for _ in self.work(bar.tell, bar.advance):
            if time.monotonic() > end:
                break

    def finish(self, bar: Progress) -> None:
        """The rest at once, on all the cores, while the caller waits."""
        if self._jobs == 1 or not installed("joblib"):
            return finish(self.work(bar.tell, bar.advance))
        import joblib

        if self._kernel:
            self._kernel.prepare(bar.tell)
        # The kernel releases the GIL, and threads share its compiled code.
        prefer, record = "threads" if self._kernel else None, json.dumps(self.game.record())
        with joblib.Parallel(self._jobs, prefer=prefer, batch_size=1) as parallel:
            for wave in self._waves(8 * joblib.effective_n_jobs(self._jobs)):
                results = parallel(
                    joblib.delayed(self._wins_in_kernel)(batch)
                    if self._kernel
                    else joblib.delayed(_wins)(record, self.bot, batch.move, self._seeds(batch))
                    for batch in wave
                )
                for batch, wins in zip(wave, results, strict=True):
                    self.contest.add(batch.move, wins)
                bar.advance(sum(map(len, results)))

    def _waves(self, size: int) -> Iterator[list[Batch]]:
        """A few batches at a time, so that an interruption loses little."""
        while due := self.contest.due(3 * _BATCH if self._kernel else _BATCH):
            yield due[:size]

    def _seeds(self, batch: Batch) -> list[int]:
        return [Luck(self._seed, number).below(10**12) for number in batch.numbers]

    def _wins_in_kernel(self, batch: Batch) -> list[bool]:
        assert self._kernel
        after = self.game.rules.apply(self.game.state, batch.move)
        return self._kernel.wins(after, self._seeds(batch))

    # Reading

    @property
    def table(self) -> pd.DataFrame:
        require("pandas", ".table")
        import pandas as pd

        rows = [(str(move), *rest) for move, *rest in self.contest.worths]
        return pd.DataFrame(rows, columns=list(Worth._fields))

    @property
    def clear(self) -> bool:
        """Whether the best move can be told from the second."""
        moves = [worth.move for worth in self.contest.worths[:2]]
        return len(moves) == 1 or self.contest.difference(*moves).low > 0

    @property
    def verdict(self) -> Text:
        contest = self.contest
        moves = [worth.move for worth in contest.worths[:2]]
        best, *others = map(self.game.rules.book.as_typed, moves)
        if not others:
            return phrase("coach.only-move", best=best)
        if not (gap := contest.difference(*moves)).games:
            return phrase("coach.interrupted", done=contest.played, total=contest.planned)
        verdict = phrase("coach.best-is-clear" if self.clear else "coach.too-close")
        bot = bot_name(self.bot.name)
        return verdict(best=best, second=others[0], gap=gap.text, games=gap.games, bot=bot)


def _is_won(view: View, entrant: Entrant, move: Move, seed: int) -> Work[bool]:
    """Whether the player wins outright. The seed fixes the luck, and the guess at the secrets."""
    rules, done = view.rules, 0
    state = rules.apply(rules.sample(view.state, view.player, random.Random(seed)), move)
    with seeded_modules(seed) as generator:
        bot = entrant.fresh(generator)

    def decide(state: object, seed: int, played: int) -> Move:
        return bot.decide(state, seed, done + played)

    while rules.actor(state) != NOBODY and done < MAX_MOVES:
        with nullcontext() if entrant.bundled else seeded_modules(seed + done):
            state = play_out(rules, state, seed, decide, longest=_STRETCH).end
        done += _STRETCH
        yield None
    return rules.winners(state) == (view.player,)


def _wins(record: str, entrant: Entrant, move: Move, seeds: Sequence[int]) -> list[bool]:
    """In a worker, which may never have heard of a teacher's own game."""
    if entrant.rules.name not in game_names():
        register(entrant.rules.name, entrant.rules)
    return [finish(_is_won(_view_in(record), entrant, move, seed)) for seed in seeds]


@lru_cache(maxsize=4)
def _view_in(record: str) -> View:
    return View.of(Game.from_record(json.loads(record)))
