"""Rooms, robots and the excavator."""

from gamecore.skies.bots.kernel.layout import (
    COLUMNS,
    ENERGY,
    FIGHTER,
    INSTALL,
    MAX_BLAST,
    OVER,
    RESEARCH,
    ROOMS,
    WON,
    Position,
    Tables,
    face,
)
from gamecore.skies.bots.kernel.primitives import count, lowest


def excavated(p: Position) -> int:
    return (1 << p.excavator) - 1


def digger(p: Position) -> int:
    """The digging die's space, as a bit, or 0."""
    return p.workers & ~excavated(p)


def robot_slot(p: Position, space: int) -> int:
    return count(p.robots & (1 << space) - 1)


def remove_robots(p: Position, spaces: int) -> None:
    if p.robots & -p.robots & spaces:
        p.robot_value[0] = p.robot_value[1]
    p.robots &= ~spaces
    p.exhausted &= ~spaces


def install(p: Position, space: int) -> None:
    slot = robot_slot(p, space)
    if slot == 0:
        p.robot_value[1] = p.robot_value[0]
    p.robot_value[slot] = p.built
    p.robots |= 1 << space
    p.exhausted |= 1 << space
    p.phase, p.built = ROOMS, 0


def full_rooms(t: Tables, p: Position) -> int:
    """The leftmost space of each room that has a usable die on every space."""
    usable = (p.workers | p.robots & ~p.exhausted) & excavated(p) & t.room_spaces
    rooms, rest = 0, usable
    while rest:
        space = lowest(rest)
        rest &= ~t.room[space]
        if not t.room[space] & ~usable:
            rooms |= 1 << t.leftmost[space]
    return rooms


def dice_value(t: Tables, p: Position, spaces: int) -> int:
    value, rest = 0, spaces
    while rest:
        space = lowest(rest)
        rest &= rest - 1
        if p.robots >> space & 1:
            value += p.robot_value[robot_slot(p, space)] + t.robot_bonus
        else:
            value += face(p.worker_die[t.column[space]])
    return value


def room_value(t: Tables, p: Position, room: int) -> int:
    return max(0, t.modifier[room] + dice_value(t, p, t.room[room]))


def advance(t: Tables, research: int, value: int) -> tuple[int, int]:
    """Where a research room of this value takes the marker, and the points left over."""
    while research < t.track_length and t.track[research] <= value:
        value -= t.track[research]
        research += 1
    return research, value


def targets(t: Tables, p: Position, column: int, value: int) -> int:
    """The ships of a column that fighters of this value would shoot down."""
    return p.ships[column] & t.blast[min(value, MAX_BLAST)][column] & ~(1 << p.mothership)


def use(t: Tables, p: Position, room: int) -> None:
    value = room_value(t, p, room)
    p.energy -= t.cost[room]
    p.workers &= ~t.room[room]
    robots = p.robots & t.room[room]
    p.exhausted |= robots
    while robots:
        space = lowest(robots)
        robots &= robots - 1
        slot = robot_slot(p, space)
        p.robot_value[slot] -= 1
        if p.robot_value[slot] == 0:
            remove_robots(p, 1 << space)

    if t.kind[room] == ENERGY:
        p.energy = min(t.max_energy, p.energy + value)
    elif t.kind[room] == RESEARCH:
        p.research = advance(t, p.research, value)[0]
        if p.research == t.track_length:
            p.phase, p.outcome = OVER, WON
    elif t.kind[room] == FIGHTER:
        for column in range(COLUMNS):
            shot = targets(t, p, column, value)
            white = count(shot & p.white[column])
            p.white_reserve += white
            p.waiting_purple += count(shot) - white
            p.ships[column] &= ~shot
            p.white[column] &= ~shot
    elif value > 0:
        p.phase, p.built = INSTALL, min(6, value)


def dig(p: Position) -> None:
    p.energy -= 1
    p.excavator = lowest(digger(p))
    p.workers &= ~(1 << p.excavator)
