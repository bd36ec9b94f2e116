"""Under Falling Skies has more to report than a winner, and a compiled path for two bots."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any

from gamecore.analysis.matches import Detail, Match, Row
from gamecore.engine.moves import Move
from gamecore.engine.text import Text
from gamecore.skies.board import DEPTH
from gamecore.skies.pack import TILES
from gamecore.skies.rules import SKIES
from gamecore.skies.state import State

COMPILED_BLOCKS = {"random": 1000, "expert": 10}
"""The bots that the kernel has, and how many of their games make a task."""

_DEFEATS = {
    "destroyed": Text("City destroyed", "Ville détruite"),
    "landed": Text("Mothership landed", "Vaisseau-mère posé"),
}
_OUTCOMES = ("won", *_DEFEATS)
_SKIES = [tiles for threat in range(len(TILES) + 1) for tiles in combinations(TILES, threat)]
_COMPILING = Text(
    "Compiling the fast simulator. This happens once, and may take a minute.",
    "Compilation du simulateur rapide. Cela n'arrive qu'une fois, et peut prendre une minute.",
)


class SkiesMatch(Match):
    details = (
        Detail("outcome", Text("Outcome", "Issue"), _OUTCOMES, _DEFEATS),
        Detail(
            "hard_tiles",
            Text("Hard tiles", "Tuiles difficiles"),
            [" ".join(map(str, tiles)) or "none" for tiles in _SKIES],
        ),
        *(
            Detail(name, SKIES.book.fact(name))
            for name in ("research", "damage", "dug", "energy", "mothership")
        ),
    )

    def row(self, setup: Mapping[str, Any], state: State, moves: int) -> Row:
        return _row(state, state, state.round, moves)


class CompiledSkiesMatch(SkiesMatch):
    compiled = True

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._bot = str(self.entrants[0].bundled)
        self.block = COMPILED_BLOCKS[self._bot]

    def prepare(self, tell: Callable[[Text], None]) -> None:
        from gamecore.skies import fast

        if not fast.is_compiled(self._bot):
            tell(_COMPILING)
            fast.prepare(self._bot)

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
        from gamecore.skies import fast

        starts = [self.start(number)[1] for number in numbers]
        seeds = [self.first_seed + number for number in numbers]
        ends = fast.play_games(starts, seeds, self._bot, record=record)
        return list(zip(starts, ends, strict=True))


def _row(start: State, end: Any, rounds: int, moves: int) -> Row:
    """`end` is a last state or the kernel's result: they name these fields alike."""
    won, board = int(end.outcome == "won"), start.board
    words = _OUTCOMES.index(end.outcome), _SKIES.index(board.hard_tiles)
    dug = DEPTH[end.excavator] - DEPTH[board.excavator]
    tracks = end.research, end.damage, dug, end.energy, end.mothership
    return rounds, moves, won, won, *words, *tracks
