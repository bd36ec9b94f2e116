"""Setting up: the threat turns sky tiles to their hard side, and each piece goes to its start."""

from __future__ import annotations

from gamecore.engine.luck import Luck
from gamecore.skies.rules.board import COLUMNS, Board
from gamecore.skies.rules.pieces import WORKER_DICE, Ship
from gamecore.skies.rules.state import Outcome, Stage, State

TILES = (1, 2, 3, 4)
"""The sky tiles, from the top."""


def draw_hard_tiles(threat: int, luck: Luck) -> list[int]:
    """At the highest threat there is nothing to draw, so a record of it needs no seed."""
    return [*TILES] if threat == len(TILES) else luck.sample(TILES, threat)


def start(board: Board) -> State:
    return State(
        board=board,
        round=1,
        phase=Stage.ROLL,
        outcome=None,
        mothership=0,
        ships={(column, 0): Ship.PURPLE for column in COLUMNS},
        waiting_white=0,
        energy=board.start_energy,
        research=0,
        damage=0,
        excavator=board.excavator,
        hand=(),
        to_roll=WORKER_DICE,
        workers={},
        robots={},
        exhausted=frozenset(),
        building=0,
        boosted=False,
    )


def rematch(s: State) -> dict[str, object] | None:
    """After a defeat: the city's damaged side, at the same threat."""
    if s.outcome in (None, Outcome.WON):
        return None
    return {"city": s.board.city, "damaged": True, "threat": len(s.board.hard_tiles)}
