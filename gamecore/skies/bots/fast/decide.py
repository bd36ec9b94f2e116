"""One move of the compiled expert, for a game that is played on the readable rules."""

from collections.abc import Sequence
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter

from gamecore.engine.moves import Move
from gamecore.skies.bots.expert import network_for
from gamecore.skies.bots.fast.native import Records, entry_point, jitable, records
from gamecore.skies.bots.fast.play import scratch
from gamecore.skies.bots.kernel.convert import notation, packed, position_of, tables_of
from gamecore.skies.bots.kernel.layout import Position
from gamecore.skies.bots.lookahead import choose_among, choose_carefully
from gamecore.skies.rules.board import Board
from gamecore.skies.rules.state import State

_values = attrgetter(*(field.name for field in fields(Position)))


@jitable
def decide(tables: Records, minds: Records, pad: Records, n: int) -> None:
    t, p, mind = tables[0], pad[-1], minds[0]
    move, _ = choose_among(t, p, mind, pad, n) if n else choose_carefully(t, p, mind, pad)
    mind.moves[0] = move


_decide = entry_point(decide)


@lru_cache(maxsize=128)
def _tables(board: Board) -> Records:
    return records([tables_of(board)])


def best_move(state: State, among: Sequence[Move] = ()) -> Move:
    """As `bots.expert.best_move`."""
    minds, pad = scratch("expert", network_for(state.board))
    pad[-1], moves = _values(position_of(state)), minds["moves"][0]
    moves[: len(among)] = [*map(packed, among)]
    _decide(_tables(state.board), minds, pad, len(among))
    return notation(int(moves[0]))
