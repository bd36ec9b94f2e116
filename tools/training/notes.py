"""What the twins share: the facts that the readable bots use and the kernel does not keep."""

# ruff: noqa: RUF009 - `zeros` returns a `field`, so no list is shared
from dataclasses import dataclass

from gamecore.skies.bots.apprentice import first_wide_lab
from gamecore.skies.bots.fast.native import exact
from gamecore.skies.bots.kernel.layout import COLUMNS, MAX_MOVES, Position, Tables, held, zeros
from gamecore.skies.rules.board import DEPTH
from gamecore.skies.rules.state import State


@dataclass(slots=True)
class Notes:
    order: list[int] = zeros(COLUMNS)  # the workers' spaces, as they were placed
    first_lab: int = 0  # the spaces of the first wide research room
    past_labs: int = 0  # the space that follows the last wide research room
    moves: list[int] = zeros(MAX_MOVES)  # scratch


def notes_of(s: State) -> Notes:
    labs = [room for room in s.board.rooms.values() if room.kind == "research" and room.spaces[1:]]
    notes = Notes(
        first_lab=sum(1 << DEPTH[space] for space in first_wide_lab(s)),
        past_labs=max((DEPTH[space] + 1 for room in labs for space in room.spaces), default=0),
    )
    notes.order[: len(s.workers)] = [DEPTH[space] for space in s.workers]
    return notes


@exact
def best_pips(hand: int, dice: int) -> int:
    """The sum of the highest dice of a hand, this many at most."""
    total = 0
    for pips in range(6, 0, -1):
        if not dice:
            break
        taken = min(dice, held(hand, pips - 1) + held(hand, pips + 5))
        total, dice = total + taken * pips, dice - taken
    return total


@exact
def track_cost(t: Tables, start: int, stop: int) -> int:
    total = 0
    for space in range(start, stop):
        total += t.track[space]
    return total


@exact
def empty_spaces(t: Tables, p: Position, space: int) -> int:
    """Those of the room on this space that hold no die."""
    return t.room[space] & ~p.workers & ~p.robots
