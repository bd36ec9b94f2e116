"""`greedy` and `apprentice` compiled: the same choices, over a hundred times as fast.

from tools.training import twins
twins.wins("greedy", game.state, range(400)).mean()
"""

import sys
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gamecore.engine.moves import Move
from gamecore.skies.bots import apprentice, greedy
from gamecore.skies.bots.fast.luck import seeded_roll
from gamecore.skies.bots.fast.native import Records, entry_point, exact, records
from gamecore.skies.bots.inputs import LEVELS
from gamecore.skies.bots.kernel.base import digger, excavated
from gamecore.skies.bots.kernel.convert import notation, position_of, tables_of
from gamecore.skies.bots.kernel.layout import (
    COLUMNS,
    INSTALL,
    OVER,
    PLACE,
    ROLL,
    ROOMS,
    SPAWN,
    SPAWNING,
    WON,
    Position,
    Tables,
    face,
    held,
    pack_move,
    unpack_move,
)
from gamecore.skies.bots.kernel.moves import apply, open_spaces, place
from gamecore.skies.bots.kernel.primitives import copy, count, lowest
from gamecore.skies.bots.kernel.sky import drop_columns
from gamecore.skies.rules.board import Board
from gamecore.skies.rules.state import State
from tools.training import apprentice_twin, greedy_twin
from tools.training.notes import Notes, notes_of

GREEDY = LEVELS.index("greedy")
SOURCES = (greedy, apprentice, greedy_twin, apprentice_twin, sys.modules[Notes.__module__])
"""The modules whose code and points are compiled into the twins."""


@exact
def best_placement(t: Tables, p: Position, child: Position, notes: Notes, level: int) -> int:
    """The first of the best, in the readable rules' order: by die, then column, then row."""
    best, top, plan = 0, -1e9, apprentice_twin.plan_of(t, p, notes)
    for die in range(12):
        if not held(p.hand, die):
            continue
        ahead = 0 if digger(p) else (1 << face(die)) - 1 << p.excavator + 1
        allowed = open_spaces(t, p) & (excavated(p) | ahead)
        for column in range(COLUMNS):
            spaces = allowed & t.column_spaces[column]
            while spaces:
                space = lowest(spaces)
                spaces &= spaces - 1
                if level == GREEDY:
                    copy(p, child)
                    place(t, child, die, space)
                    notes.order[count(p.workers)] = space
                    points = greedy_twin.worth(t, child, notes)
                else:
                    points = apprentice_twin.points_for(t, p, notes, plan, die, space)
                if points > top:
                    best, top = pack_move(PLACE, space, die), points
    return best


@exact
def next_move(t: Tables, p: Position, child: Position, notes: Notes, level: int) -> int:
    """The two bots differ only in their placements. `child` is scratch."""
    if p.phase == ROOMS:
        return greedy_twin.next_room(t, p)
    if p.phase == INSTALL:
        return greedy_twin.robot_move(t, p)
    if p.phase == SPAWNING:
        return pack_move(SPAWN, lowest(drop_columns(p)), 0)
    return greedy_twin.boost(t, p) or best_placement(t, p, child, notes, level)


@exact
def play(t: Tables, p: Position, notes: Notes, move: int) -> None:
    verb, where, _ = unpack_move(move)
    if verb == PLACE:
        notes.order[count(p.workers)] = where
    apply(t, p, move)


@exact
def play_games(
    tables: Records, pad: Records, notes: Records, level: int, seeds: Records, won: Records
) -> None:
    """Play `pad[0]` out for each seed, and leave its first move in `notes[0].moves[0]`."""
    t, p, note = tables[0], pad[1], notes[1]
    if pad[0].phase != ROLL and pad[0].phase != OVER:
        notes[0].moves[0] = next_move(t, pad[0], pad[2], notes[0], level)
    for game in range(len(seeds)):
        copy(pad[0], p)
        for i in range(COLUMNS):
            note.order[i] = notes[0].order[i]
        while p.phase != OVER:
            rolling = p.phase == ROLL
            move = (
                seeded_roll(t, p, seeds[game]) if rolling else next_move(t, p, pad[2], note, level)
            )
            play(t, p, note, move)
        won[game] = p.outcome == WON


_play_games = entry_point(play_games, *SOURCES)


@lru_cache(maxsize=128)
def _tables(board: Board) -> Records:
    return records([tables_of(board)])


def _run(bot: str, state: State, seeds: Sequence[int]) -> tuple[int, NDArray[np.bool_]]:
    pad, notes = records([position_of(state)] * 3), records([notes_of(state)] * 2)
    luck, won = np.array(seeds, np.uint64), np.zeros(len(seeds), np.bool_)
    _play_games(_tables(state.board), pad, notes, LEVELS.index(bot), luck, won)
    return int(notes["moves"][0, 0]), won


def choose(bot: str, state: State) -> Move:
    """The bot's move, where the player is to move."""
    return notation(_run(bot, state, ())[0])


def wins(bot: str, state: State, seeds: Sequence[int]) -> NDArray[np.bool_]:
    """Whether the bot wins from there, with the dice that `gamecore.new` gives for each seed."""
    return _run(bot, state, seeds)[1]
