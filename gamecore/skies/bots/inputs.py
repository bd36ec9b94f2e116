"""What a network is shown: the few inputs that are on, out of some thousands.

Written in the kernel's subset of Python, so that the same code runs compiled and uncompiled.
"""

from itertools import accumulate

from gamecore.skies.bots.kernel.base import advance, digger, full_rooms, room_value, targets
from gamecore.skies.bots.kernel.layout import (
    COLUMNS,
    ENERGY,
    FIGHTER,
    RESEARCH,
    ROLL,
    SKY_ROWS,
    SPACES,
    Position,
    Tables,
    face,
    held,
)
from gamecore.skies.bots.kernel.primitives import count, lowest
from gamecore.skies.bots.prospects import PROSPECTS, describe_prospects

SKY_SPACES = (SKY_ROWS + 1) * COLUMNS
STAGES = 11  # dice left (0-5), then the same (1-5) with a roll due
MAX_ACTIVE = 64
LEVELS = ("greedy", "apprentice")  # the bots whose chances one further network gives

(
    STAGE,
    SHIP_TO_MOVE,
    SHIP_MOVED,
    SHIP_DOOMED,
    EXPOSED,
    WHITE_SHIPS,
    WAITING,
    MOTHERSHIP,
    MOTHERSHIP_IN_SKY,
    HITS_LEFT,
    HAND,
    TO_ROLL,
    WORKER,
    IDLE_WORKER,
    ROBOT,
    ENERGY_NOW,
    ENERGY_LATER,
    RESEARCH_NOW,
    RESEARCH_LATER,
    RESEARCH_IN_SKY,
    NEXT_COST,
    EXCAVATOR_NOW,
    EXCAVATOR_LATER,
    FIGHTERS,
    NEW_ROBOT,
    INPUTS,
) = accumulate(
    (
        STAGES * 2,  # × side of the city
        SKY_SPACES * 4,  # × sides of the two tiles that it may land on
        SKY_SPACES * 4,  # × sides of its tile and the next
        SKY_SPACES,
        10 * 2,  # explosion × colour
        5,
        6 * 5,  # purple × white
        SKY_ROWS,
        SKY_ROWS * 16,
        8 * 2,  # × side of the city
        5 * 12 * 3,  # dice left × die × copies
        4 * 3,  # greys × whites
        SPACES * 6,
        COLUMNS,
        SPACES * 6,
        10,
        24,  # may be negative, or above the maximum
        18,  # research counts from the top, which all cities share
        18,
        18 * 16,
        13,
        SPACES,
        SPACES,
        9,
        7,
    ),
    initial=PROSPECTS,
)


def stage(p: Position) -> int:
    return p.greys + p.whites + (5 if p.phase == ROLL else 0)


def level_stage(p: Position, level: int) -> int:
    """That network is asked only when a roll is due, so each of `LEVELS` has five of its stages."""
    return p.greys + p.whites + 5 * level


def sides(t: Tables, upper_row: int, lower_row: int) -> int:
    return (t.sky >> (max(upper_row, 1) - 1 >> 2) & 1) + 2 * (t.sky >> (lower_row - 1 >> 2) & 1)


def preview_research(t: Tables, p: Position, rooms: int) -> tuple[int, int]:
    """Where these research rooms lead, least wasteful first, and the energy that takes."""
    research, spent = p.research, 0
    while rooms:
        best, reach, least, rest = -1, research, 99, rooms
        while rest:
            room = lowest(rest)
            rest &= rest - 1
            to, waste = advance(t, research, room_value(t, p, room))
            if to > research and waste < least:
                best, reach, least = room, to, waste
        if best < 0:
            break
        research, spent, rooms = reach, spent + t.cost[best], rooms ^ 1 << best
    return research, spent


def preview(t: Tables, p: Position) -> tuple[int, int, int, int]:
    """Energy, research, fighters and new robot once the rooms resolve, as if all were paid for."""
    energy = p.energy - count(digger(p))
    labs = fighters = fighters_cost = robot = robot_cost = 0
    rooms = full_rooms(t, p)
    while rooms:
        room = lowest(rooms)
        rooms &= rooms - 1
        if t.kind[room] == RESEARCH:
            labs |= 1 << room
            continue
        value = room_value(t, p, room)
        if t.kind[room] == ENERGY:
            energy += max(0, value - t.cost[room])
        elif t.kind[room] == FIGHTER:
            if value > fighters:
                fighters, fighters_cost = value, t.cost[room]
        elif value > robot:
            robot, robot_cost = value, t.cost[room]
    for column in range(COLUMNS):
        if fighters and targets(t, p, column, fighters):
            energy -= fighters_cost
            break
    research, spent = preview_research(t, p, labs)
    return energy - spent - robot_cost, research, fighters, robot


def describe_sky(t: Tables, p: Position, fighters: int, on: list[int], n: int) -> int:
    white = p.waiting_white
    for column in range(COLUMNS):
        ships = p.ships[column]
        doomed = targets(t, p, column, fighters) if p.workers & t.column_spaces[column] else 0
        white += count(p.white[column] & ~doomed)
        while ships:
            row = lowest(ships)
            ships &= ships - 1
            space = row * COLUMNS + column
            if not p.workers & t.column_spaces[column]:
                on[n] = SHIP_TO_MOVE + space * 4 + sides(t, row + 1, row + 5)
            elif doomed >> row & 1:
                on[n] = SHIP_DOOMED + space
            else:
                on[n] = SHIP_MOVED + space * 4 + sides(t, row, max(row, 1) + 4)
                if t.explosion[row][column] and row > p.mothership:
                    n += 1
                    on[n] = EXPOSED + t.explosion[row][column] * 2 + (p.white[column] >> row & 1)
            n += 1
    on[n] = WHITE_SHIPS + white
    on[n + 1] = WAITING + p.waiting_purple * 5 + p.waiting_white
    on[n + 2] = MOTHERSHIP + p.mothership
    on[n + 3] = MOTHERSHIP_IN_SKY + p.mothership * 16 + t.sky
    return n + 4


def describe_dice(t: Tables, p: Position, on: list[int], n: int) -> int:
    if p.phase == ROLL:
        on[n] = TO_ROLL + p.greys * 3 + p.whites
        n += 1
    rest = p.hand
    while rest:
        die = lowest(rest) >> 1
        rest &= ~(3 << 2 * die)
        on[n] = HAND + ((p.greys + p.whites - 1) * 12 + die) * 3 + held(p.hand, die) - 1
        n += 1
    rest = p.workers
    while rest:
        space = lowest(rest)
        rest &= rest - 1
        if space < p.excavator and t.room[space]:
            on[n] = WORKER + space * 6 + face(p.worker_die[t.column[space]]) - 1
        else:
            on[n] = IDLE_WORKER + t.column[space]
        n += 1
    rest = p.robots
    for slot in range(count(rest)):
        on[n] = ROBOT + lowest(rest) * 6 + p.robot_value[slot] - 1
        rest &= rest - 1
        n += 1
    return n


def describe(t: Tables, p: Position, stage: int, on: list[int]) -> int:
    """Write the inputs that are on into `on`, and count them."""
    energy, research, fighters, robot = later = preview(t, p)
    on[0] = STAGE + stage * 2 + t.damaged
    # A changed pack may have longer tracks than the inputs: they then read as their longest.
    to_go, to_go_later = min(t.track_length - p.research, 17), min(t.track_length - research, 17)
    on[1] = HITS_LEFT + min(t.fatal_hit - p.damage, 7) * 2 + t.damaged
    on[2] = ENERGY_NOW + min(p.energy, 9)
    on[3] = ENERGY_LATER + min(max(energy + 8, 0), 23)
    on[4] = RESEARCH_NOW + to_go
    on[5] = RESEARCH_LATER + to_go_later
    on[6] = RESEARCH_IN_SKY + to_go_later * 16 + t.sky
    on[7] = NEXT_COST + min(t.track[research], 12)
    on[8] = EXCAVATOR_NOW + p.excavator
    on[9] = EXCAVATOR_LATER + (lowest(digger(p)) if digger(p) else p.excavator)
    on[10] = FIGHTERS + min(fighters, 8)
    on[11] = NEW_ROBOT + min(robot, 6)
    n = describe_dice(t, p, on, describe_sky(t, p, fighters, on, 12))
    return describe_prospects(t, p, later, on, n) if p.greys + p.whites else n
