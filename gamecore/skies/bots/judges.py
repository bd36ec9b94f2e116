"""The coach's three levels: the chances of `greedy`, of `apprentice` and of the expert."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import ClassVar

from gamecore.bots.judge import Judge, Rated
from gamecore.bots.view import View
from gamecore.engine.moves import Move
from gamecore.formats.packs import Pack
from gamecore.skies.bots import apprentice, expert, greedy, network
from gamecore.skies.bots.expert import Thought
from gamecore.skies.bots.inputs import LEVELS, describe, level_stage
from gamecore.skies.bots.kernel.convert import position_of, tables_of
from gamecore.skies.bots.lookahead import sigmoid
from gamecore.skies.game import SKIES
from gamecore.skies.rules.state import State
from gamecore.words.text import Text, phrase
from gamecore.work import Work

ADVISED = 3
POOR = 0.10
"""A move this far below the best, for the level or for the expert, is never advised."""
SAFE = 0.97
"""A move that the expert's quick look rates this high needs no comparing with its best."""
GLANCED = 8
"""The placements that a glance weighs: the expert's favourites at first sight."""


class ExpertJudge(Judge[State]):
    error = 0.065  # against its own games after each move, where its chance is in doubt

    def estimating(self, state: State, player: int) -> Work[float]:
        yield None
        return expert.Expert().chance(state)

    def advising(self, view: View, moves: Sequence[Move]) -> Work[list[Rated]]:
        thought = Thought(view.state)
        rated = yield from thought.rating(thought.useful(moves))
        return _best_few([each for each in rated if each.move in thought.studied])

    def glancing(self, view: View, moves: Sequence[Move]) -> Work[Move]:
        yield None
        return expert.Expert().choose(view, moves)

    def caveat(self, pack: Pack) -> Text | None:
        return expert.Expert().caveat(pack)


class LevelJudge(Judge[State]):
    """The bot itself plays on as far as the dice are known, and a network tells the rest."""

    bot: ClassVar[str]
    choose: Callable[[View, Sequence[Move]], Move]
    error = 0.05  # as `benchmarks/skies_levels.py` measures it

    def estimating(self, state: State, player: int) -> Work[float]:
        yield None
        return self._chance(state)

    def advising(self, view: View, moves: Sequence[Move]) -> Work[list[Rated]]:
        thought = Thought(view.state)
        rated = yield from self._rating(view, thought.useful(moves))
        if all(thought.quick_chance(move) >= SAFE for move, _ in _best_few(rated)):
            return _best_few(rated)
        experts = dict((yield from thought.rating(moves)))
        floor = max(experts[move] for move, _ in rated) - POOR
        sound = [each for each in rated if experts[each.move] > floor]
        # Where the bot wins or loses whatever is played, the expert still tells moves apart.
        return _best_few(sorted(sound, key=lambda each: (-each.chance, -experts[each.move])))

    def glancing(self, view: View, moves: Sequence[Move]) -> Work[Move]:
        thought = Thought(view.state)
        favourites = sorted(thought.useful(moves), key=thought.first_sight, reverse=True)
        own = self.choose(view, moves)
        return (yield from self._rating(view, [*{own, *favourites[:GLANCED]}]))[0].move

    def caveat(self, pack: Pack) -> Text | None:
        return None if expert.is_known(pack) else phrase("skies.level-untrained")

    def _rating(self, view: View, moves: Sequence[Move]) -> Work[list[Rated]]:
        """Best first. Among equals, a move that wins at once, and then the bot's own."""
        own, ranks = self.choose(view, SKIES.legal_moves(view.state)), {}
        for move in sorted(moves):
            after = SKIES.apply(view.state, move)
            ranks[move] = (
                (yield from self.estimating(after, 0)),
                after.outcome == "won",
                move == own,
            )
        return [Rated(m, ranks[m][0]) for m in sorted(ranks, key=ranks.__getitem__, reverse=True)]

    def _chance(self, s: State) -> float:
        while s.phase not in ("roll", "over"):
            s = SKIES.apply(s, self.choose(View(SKIES, s, 0), SKIES.legal_moves(s)))
        if s.outcome:
            return float(s.outcome == "won")
        if len(s.to_roll) == 1 and s.workers:  # one die has few enough faces to try them all
            return fmean(self._chance(SKIES.apply(s, roll)) for roll, _ in SKIES.outcomes(s))
        mind, p = network.fresh(f"{expert.network_for(s.board)}-levels"), position_of(s)
        stage = level_stage(p, LEVELS.index(self.bot))
        return sigmoid(
            network.evaluate(mind, describe(tables_of(s.board), p, stage, mind.on), stage)
        )


class Beginner(LevelJudge):
    bot, choose = "greedy", staticmethod(greedy.choose)


class Regular(LevelJudge):
    bot, choose = "apprentice", apprentice.Apprentice().choose


def _best_few(rated: Sequence[Rated]) -> list[Rated]:
    return [each for each in rated[:ADVISED] if each.chance > rated[0].chance - POOR]
