"""Under Falling Skies has more to report than a winner, and a compiled path for two bots."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from random import Random
from typing import Any

from gamecore.analysis.entrants import Entrant
from gamecore.analysis.matches import Detail, Match, Row
from gamecore.bots.bot import Bot
from gamecore.engine.moves import Move
from gamecore.skies.bots.habits import Habit
from gamecore.skies.game import SKIES
from gamecore.skies.pack import TILES
from gamecore.skies.rules.board import DEPTH
from gamecore.skies.rules.state import State
from gamecore.words.text import Text, phrase

COMPILED_BLOCKS = {"random": 1000, "expert": 10}
"""The bots that the kernel has, and how many of their games make a task."""

_DEFEATS = {
    "destroyed": phrase("skies.city-destroyed"),
    "landed": phrase("skies.mothership-landed"),
}
_OUTCOMES = ("won", *_DEFEATS)
_SKIES = [tiles for threat in range(len(TILES) + 1) for tiles in combinations(TILES, threat)]
_COMPILING = phrase("skies.compiling")


class SkiesMatch(Match):
    details = (
        Detail("outcome", phrase("skies.outcome"), _OUTCOMES, _DEFEATS),
        Detail(
            "hard_tiles",
            phrase("skies.hard-tiles"),
            [" ".join(map(str, tiles)) or "none" for tiles in _SKIES],
        ),
        *(
            Detail(name, SKIES.book.fact(name))
            for name in ("research", "damage", "dug", "energy", "mothership")
        ),
    )

    def row(self, setup: Mapping[str, Any], state: State, moves: int) -> Row:
        return _row(state, state, state.round, moves)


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

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._bot = str(self.entrants[0].bundled)
        self.block = COMPILED_BLOCKS[self._bot]

    def prepare(self, tell: Callable[[Text], None]) -> None:
        _compile(self._bot, tell)

    def play(self, numbers: range) -> array[int]:
        rows = array("i")
        for start, end in self._play_compiled(numbers):
            rows.extend(_row(start, end, end.rounds, end.moves))
        return rows

    def moves(self, number: int) -> list[Move]:
        """From the kernel again: its random stream and its rounding are its own."""
        ((_, end),) = self._play_compiled(range(number, number + 1), record=True)
        return list(end.record)

    def _play_compiled(self, numbers: range, *, record: bool = False) -> list[tuple[State, Any]]:
        from gamecore.skies.bots import fast

        starts = [self.start(number)[1] for number in numbers]
        seeds = [self.first_seed + number for number in numbers]
        ends = fast.play_games(starts, seeds, self._bot, record=record)
        return list(zip(starts, ends, strict=True))


def kind_of_match(entrants: Sequence[Entrant]) -> type[Match]:
    """The quickest that can seat these bots."""
    if any(entrant.bundled in COMPILED_BLOCKS for entrant in entrants):
        return CompiledSkiesMatch
    habit = any(isinstance(entrant.fresh().brain, Habit) for entrant in entrants)
    return HabitMatch if habit else SkiesMatch


def _compile(bot: str, tell: Callable[[Text], None]) -> None:
    from gamecore.skies.bots import fast

    if not fast.is_compiled(bot):
        tell(_COMPILING)
        fast.prepare(bot)


def _row(start: State, end: Any, rounds: int, moves: int) -> Row:
    """`end` is a last state or the kernel's result: they name these fields alike."""
    won, board = int(end.outcome == "won"), start.board
    words = _OUTCOMES.index(end.outcome), _SKIES.index(board.hard_tiles)
    dug = DEPTH[end.excavator] - DEPTH[board.excavator]
    tracks = end.research, end.damage, dug, end.energy, end.mothership
    return rounds, moves, won, won, *words, *tracks
