"""A page of rules of thumb. It never looks past the move that it is making: try to beat it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache

from gamecore.bots.view import View
from gamecore.engine.moves import Move
from gamecore.skies.rules import cities, rooms
from gamecore.skies.rules.board import DEPTH, GUNS, Board, Cell, Room
from gamecore.skies.rules.state import State, pips

# What things are worth, in points.
HIT, MOTHERSHIP_ROW, SHIP_ROW, EXPOSED = -7.0, -7.0, -0.15, 1.0
ENERGY, RESEARCH, DIG_STEP, ROBOT = 0.8, 1.2, 1.0, 0.5
DEBT, PART_OF_A_ROOM, BIG_DIE_KEPT = -2.0, 0.5, 0.3
VICTORY, REROLL = 100.0, 3  # and what it expects of a die that is rolled again
ROOM_ORDER = ("energy", "research", "dig", "fighter", "robot")


def choose(view: View, moves: Sequence[Move]) -> Move:
    s = view.state
    if s.phase == "dice":
        if boosts := [move for move in moves if move.verb == "boost"]:
            return min(boosts, key=lambda move: pips(move.args[0]))
        if placements := [move for move in moves if move.verb == "place"]:
            return best_placement(view, placements)
    if s.phase == "rooms":
        return next_room(s, moves)
    if s.phase == "robot":  # the deepest room is usually the best
        spots = [move for move in moves if move.verb == "robot"] or moves
        return max(spots, key=lambda move: (move.args[0] in s.board.rooms, DEPTH[move.args[0]]))
    return next((move for move in moves if move.verb == "spawn"), moves[0])


def next_room(s: State, moves: Sequence[Move]) -> Move:
    """Make energy first, then spend it on whatever achieves something."""
    for kind in ROOM_ORDER:
        for move in moves:
            room = s.board.rooms[move.args[0]] if move.verb == "use" else None
            if move == kind or (
                room and room.kind == kind and gain(s, room, rooms.value_of(s, room))
            ):
                return move
    return Move("end") if "end" in moves else moves[0]


def exposed(s: State) -> list[tuple[int, int]]:
    """The row of each ship on an explosion, and the fighters that it takes."""
    needs = explosions(s.board)
    return [(at[1], needs[at]) for at in s.ships if at in needs and at[1] > s.mothership]


@lru_cache(maxsize=128)
def explosions(board: Board) -> dict[Cell, int]:
    return {cell: need for cell in board.sky if (need := board.explosion(cell))}


def gain(s: State, room: Room, value: int) -> float:
    """The points for using a room at this value, before its cost."""
    if room.kind == "energy":
        return ENERGY * min(value, s.board.max_energy - s.energy + 2)
    if room.kind == "fighter":
        return -SHIP_ROW * sum(row + 2 for row, need in exposed(s) if need <= value)
    if room.kind == "robot":
        return 0 if s.robots else ROBOT * value
    paid = 0
    for cost in s.board.research[s.research :]:
        if paid + cost > value:
            return RESEARCH * paid
        paid += cost
    return VICTORY


def best_placement(view: View, placements: Sequence[Move]) -> Move:
    """A die moves the same ships from any plain space of a column, so only one is played."""
    s = view.state
    placed = {space: die.pips for space, die in s.workers.items()}
    tried: dict[tuple[str, str], tuple[State, float, list[int]]] = {}

    def worth(move: Move) -> float:
        die, space = move.args
        alike = die, space if space in GUNS or space in s.robots else space[0]
        if alike not in tried:
            tried[alike] = before_the_base(view.rules.apply(s, move))
        after, points, to_come = tried[alike]
        if after.outcome:
            return 1000 if after.outcome == "won" else -1000
        return with_the_base(after, points, placed | {space: pips(die)}, to_come)

    return max(placements, key=worth)


def before_the_base(s: State) -> tuple[State, float, list[int]]:
    """A position, its points for the sky and the hand, and the dice to come, highest first."""
    points = HIT * s.damage + MOTHERSHIP_ROW * s.mothership
    points += SHIP_ROW * sum([row for _, row in s.ships]) + EXPOSED * len(exposed(s))
    to_come = sorted(map(pips, s.hand), reverse=True) or [REROLL] * len(s.to_roll)
    return s, points + BIG_DIE_KEPT * sum(to_come), to_come


@lru_cache(maxsize=128)
def worth_digging_to(board: Board) -> int:
    """The last research space needs a big room, and those lie deep."""
    big = [room for room in board.rooms.values() if room.kind == "research" and room.spaces[1:]]
    return max((DEPTH[space] + 1 for room in big for space in room.spaces), default=0)


def with_the_base(s: State, points: float, dice: Mapping[str, int], to_come: list[int]) -> float:
    """Add the points for digging and for the rooms, with these dice on these spaces."""
    board, energy, dug, manned = s.board, s.energy, DEPTH[s.excavator], []
    for space in dice:
        if DEPTH[space] > dug:
            points += DIG_STEP * (min(DEPTH[space], worth_digging_to(board)) - dug)
            energy -= 1
        elif (room := board.rooms.get(space)) and room not in manned:
            manned.append(room)
    for room in manned:
        value, empty = room.modifier, 0
        for space in room.spaces:
            if space in dice and DEPTH[space] < dug:
                value += dice[space]
            elif space in s.robots:
                value += s.robots[space] + cities.bonus_per_robot(board)
            elif DEPTH[space] < dug and space[0] not in "".join(dice):
                empty += 1
            else:
                break  # the room cannot be filled this round
        else:
            value = max(0, value) + sum(to_come[:empty])
            if earned := gain(s, room, value):
                points += (earned - ENERGY * room.cost) * (PART_OF_A_ROOM if empty else 1)
                energy += (value if room.kind == "energy" and not empty else 0) - room.cost
    return points + DEBT * max(0, -energy)
