"""The two speed tricks of readable Skies. They hold no rule: without them it is the same game.

Together they keep random play near OpenSpiel's speed (see docs/contributing/benchmarks.md).
"""

from __future__ import annotations

from itertools import product

from gamecore.engine.moves import Move
from gamecore.engine.verbs import Verb
from gamecore.skies.rules.board import COLUMNS, PATH, Space
from gamecore.skies.rules.dice import PLACE, open_columns
from gamecore.skies.rules.pieces import Die
from gamecore.skies.rules.state import State

_placements: dict[tuple[Die, str, Space, bool], list[Move]] = {}


class _QuickToList(Verb[State]):
    """Remembers where each die may go, which spares `place_refusal` up to 150 questions a move."""

    def legal_moves(self, state: State) -> list[Move]:
        columns, may_dig = open_columns(state), state.digger is None
        moves: list[Move] = []
        for die in dict.fromkeys(state.hand):
            key = die, columns, state.excavator, may_dig
            if key not in _placements:
                _placements[key] = PLACE.legal_moves(state._replace(hand=(die,)))
            moves += _placements[key]
        return moves


QUICK_PLACE = _QuickToList(
    PLACE.form, PLACE.effect, example=PLACE.example, options=PLACE.options, refusal=PLACE.refusal
)

WELL_SPELT = {
    *(Move.of("place", die, space) for die, space in product(Die, PATH)),
    *(Move.of("skip", space) for space in PATH),
    *(Move.of("spawn", column) for column in COLUMNS),
    Move("end"),
}
"""The commonest moves, which need no parsing. It would take a fifth of the time of a game."""
