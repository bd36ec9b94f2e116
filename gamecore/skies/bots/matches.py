"""Under Falling Skies has more to report than a winner, and a compiled path for two bots."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from random import Random
from typing import TYPE_CHECKING

from gamecore.bots.bot import Bot
from gamecore.engine.moves import Move
from gamecore.simulation.entrants import Entrant
from gamecore.simulation.matches import Detail, Match, Row
from gamecore.simulation.optional import installed
from gamecore.simulation.played import Choice, Played
from gamecore.skies.bots.habits import Habit
from gamecore.skies.bots.kernel.convert import notation
from gamecore.skies.game import SKIES
from gamecore.skies.pack import TILES
from gamecore.skies.position import from_position
from gamecore.skies.rules.board import DEPTH, PATH, Board
from gamecore.skies.rules.state import State
from gamecore.words.text import Text, phrase

if TYPE_CHECKING:
    from gamecore.skies.bots.fast import Result

COMPILED_BLOCKS = {"random": 1000, "expert": 10}
"""The bots that the kernel has, and how many of their games make a task."""

_DEFEATS = {
    "destroyed": phrase("skies.city-destroyed"),
    "landed": phrase("skies.mothership-landed"),
}
_OUTCOMES = ("won", *_DEFEATS)
_SKIES = [tiles for threat in range(len(TILES) + 1) for tiles in combinations(TILES, threat)]


class ExpertPlayouts:
    bot = "expert"

    def prepare(self, tell: Callable[[Text], None]) -> None:
        _compile(self.bot, tell)

    def wins(self, state: State, seeds: Sequence[int]) -> list[bool]:
        from gamecore.skies.bots import fast

        ends = fast.play_games([state] * len(seeds), seeds, self.bot)
        return [end.outcome == "won" for end in ends]


class SkiesMatch(Match[State]):
    playouts = ExpertPlayouts()
    details = (
        Detail("outcome", phrase("skies.outcome"), _OUTCOMES, _DEFEATS),
        Detail(
            "hard_tiles",
            phrase("skies.hard-tiles"),
            [" ".join(map(str, tiles)) or "none" for tiles in _SKIES],
        ),
        *(Detail(name, SKIES.book.fact(name)) for name in SKIES.tracks),
    )

    @classmethod
    def quickest(cls, entrants: Sequence[Entrant]) -> type[Match]:
        # The kernel restates the printed rules, and would silently ignore a house rule.
        if any(entrant.rules.based_on for entrant in entrants):
            return SkiesMatch
        if any(entrant.bundled in COMPILED_BLOCKS for entrant in entrants):
            kind: type[Match] = CompiledSkiesMatch
        elif any(isinstance(entrant.fresh().brain, Habit) for entrant in entrants):
            kind = HabitMatch
        else:
            return SkiesMatch
        return kind if installed("numba") else UncompiledMatch

    def row(self, setup: Mapping[str, object], state: State, moves: int) -> Row:
        return _row(state, state, state.round, moves)


class UncompiledMatch(SkiesMatch):
    """The kernel's bots where there is no Numba, as in a browser."""

    def prepare(self, tell: Callable[[Text], None]) -> None:
        tell(phrase("simulation.no-kernel"))

    @property
    def caveats(self) -> list[Text]:
        return [*super().caveats, phrase("simulation.no-kernel")]


class HabitMatch(SkiesMatch):
    """The habit is Python and the rules are the readable ones, but the search is compiled."""

    block = 5

    def prepare(self, tell: Callable[[Text], None]) -> None:
        _compile("expert", tell)

    def bot(self, entrant: Entrant, generator: Random | None) -> Bot:
        from gamecore.skies.bots import fast

        bot = super().bot(entrant, generator)
        bot.brain.best_move = fast.best_move
        return bot


class CompiledSkiesMatch(SkiesMatch):
    compiled = True

    @property
    def _bot(self) -> str:
        return str(self.entrants[0].bundled)

    def prepare(self, tell: Callable[[Text], None]) -> None:
        self.block = COMPILED_BLOCKS[self._bot]
        _compile(self._bot, tell)

    def play(self, numbers: range) -> Played:
        from gamecore.skies.bots import fast

        played, starts = Played(), [self.start(number)[1] for number in numbers]
        seeds = [self.first_seed + number for number in numbers]
        games = fast.follow_games(starts, seeds, self._bot, logged=self.traced)
        for number, start, (end, log) in zip(numbers, starts, games, strict=True):
            played.rows.extend(_row(start, end, end.rounds, end.moves))
            if self.traced:
                _trace(played, number, start, log)
        return played

    def moves(self, number: int) -> list[Move]:
        """From the kernel again: its random stream and its rounding are its own."""
        from gamecore.skies.bots import fast

        start, seed = self.start(number)[1], self.first_seed + number
        return fast.play_games([start], [seed], self._bot, record=True)[0].record or []


def _compile(bot: str, tell: Callable[[Text], None]) -> None:
    from gamecore.skies.bots import fast

    if not fast.is_compiled(bot):
        tell(phrase("skies.compiling"))
        fast.prepare(bot)


def _row(start: State, end: State | Result, rounds: int, moves: int) -> Row:
    won, board = int(end.outcome == "won"), start.board
    words = _OUTCOMES.index(str(end.outcome)), _SKIES.index(board.hard_tiles)
    dug = DEPTH[end.excavator] - DEPTH[board.excavator]
    tracks = end.research, end.damage, dug, end.energy, end.mothership
    return rounds, moves, won, won, *words, *tracks


def _trace(played: Played, number: int, start: State, log: Sequence[Sequence[int]]) -> None:
    """As `Match.trace`, from the kernel's log of each move and the tracks just after it."""
    round_, excavator, surface = start.round, DEPTH[start.excavator], DEPTH[start.board.excavator]
    for step, (move, next_round, research, damage, depth, energy, mothership) in enumerate(log):
        if choice := _choice(start.board, excavator, move):
            played.decisions.extend((number, step, round_, 0))
            played.choices.append(choice)
        if next_round != round_ or step == len(log) - 1:
            tracks = research, damage, depth - surface, energy, mothership
            played.rounds.extend((number, round_, *tracks))
        round_, excavator = next_round, depth


@lru_cache(maxsize=1 << 16)
def _choice(board: Board, excavator: int, packed: int) -> Choice | None:
    """A decision's columns depend on nothing else in the state. A roll is no decision."""
    move = notation(packed)
    if move.verb == "roll":
        return None
    return Match.choice(SKIES, _bare(board)._replace(excavator=PATH[excavator]), move)


@lru_cache(maxsize=128)
def _bare(board: Board) -> State:
    return from_position(board, {})
