"""A page of rules of thumb. It never looks past the move that it is making: try to beat it."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.bots.bot import View
from gamecore.engine.moves import Move
from gamecore.skies.rules import rooms
from gamecore.skies.rules.board import DEPTH, Room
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
        placements = [move for move in moves if move.verb == "place"]
        return max(placements, key=lambda move: worth(view.rules.apply(s, move)))
    if s.phase == "rooms":
        return next_room(s, moves)
    if s.phase == "robot":  # the deepest room is usually the best
        spots = [move for move in moves if move.verb == "robot"] or moves
        return max(spots, key=lambda move: (move.args[0] in s.board.rooms, DEPTH[move.args[0]]))
    return next(move for move in moves if move.verb == "spawn")


def next_room(s: State, moves: Sequence[Move]) -> Move:
    """Make energy first, then spend it on whatever achieves something."""
    for kind in ROOM_ORDER:
        for move in moves:
            room = s.board.rooms[move.args[0]] if move.verb == "use" else None
            if move == kind or (
                room and room.kind == kind and gain(s, room, rooms.value_of(s, room))
            ):
                return move
    return Move("end")


def exposed(s: State) -> list[tuple[int, int]]:
    """The row of each ship on an explosion, and the fighters that it takes."""
    flying = [cell for cell in s.ships if cell[1] > s.mothership]
    return [(cell[1], need) for cell in flying if (need := s.board.explosion(cell))]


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


def worth(s: State) -> float:
    """The points for a position, just after a die is placed."""
    if s.outcome:
        return 1000 if s.outcome == "won" else -1000
    points = HIT * s.damage + MOTHERSHIP_ROW * s.mothership
    points += SHIP_ROW * sum(row for _, row in s.ships) + EXPOSED * len(exposed(s))
    to_come = sorted(map(pips, s.hand), reverse=True) or [REROLL] * len(s.to_roll)
    points += BIG_DIE_KEPT * sum(to_come)

    energy = s.energy
    if s.digger:  # the last research space needs a big room, and those lie deep
        big = [
            room for room in s.board.rooms.values() if room.kind == "research" and room.spaces[1:]
        ]
        goal = max((DEPTH[space] + 1 for room in big for space in room.spaces), default=0)
        points += DIG_STEP * (min(DEPTH[s.digger], goal) - DEPTH[s.excavator])
        energy -= 1
    taken = {space[0] for space in s.workers}
    for room in dict.fromkeys(s.board.rooms[at] for at in s.workers if at in s.board.rooms):
        empty = [at for at in room.spaces if at not in s.workers and at not in s.robots]
        if not all(map(s.excavated, room.spaces)) or any(at[0] in taken for at in empty):
            continue  # it cannot be filled this round
        value = rooms.value_of(s, room) + sum(to_come[: len(empty)])
        if earned := gain(s, room, value):
            points += (earned - ENERGY * room.cost) * (PART_OF_A_ROOM if empty else 1)
            energy += (value if room.kind == "energy" and not empty else 0) - room.cost
    return points + DEBT * max(0, -energy)
