"""`gamecore/skies/bots/apprentice.py` on the kernel, with its default points."""

from collections import namedtuple
from dataclasses import asdict

from gamecore.skies.bots.apprentice import DEFEAT, REROLLED, Apprentice
from gamecore.skies.bots.fast.native import exact
from gamecore.skies.bots.kernel.base import advance, dice_value, digger, excavated, room_value
from gamecore.skies.bots.kernel.layout import (
    COLUMNS,
    ENERGY,
    FIGHTER,
    MAX_BLAST,
    RESEARCH,
    SKY_ROWS,
    Position,
    Tables,
    face,
    held,
)
from gamecore.skies.bots.kernel.moves import open_spaces
from gamecore.skies.bots.kernel.primitives import count, lowest
from tools.training.notes import Notes, best_pips, empty_spaces, track_cost

_FIELDS = asdict(Apprentice())
POINTS = namedtuple("Points", _FIELDS)(**_FIELDS)  # Numba reads a tuple, and no dataclass
Plan = tuple[int, int, int]  # energy, research, fighters


@exact
def plan_of(t: Tables, p: Position, notes: Notes) -> Plan:
    energy, research, fighters = p.energy - count(digger(p)), p.research, 0
    usable = (p.workers | p.robots) & ~p.exhausted & excavated(p)
    for i in range(count(p.workers)):
        space = notes.order[i]
        if not t.room[space] or t.room[space] & ~usable:
            continue
        usable &= ~t.room[space]
        value = room_value(t, p, space)
        if t.kind[space] == ENERGY:
            energy += value
        elif t.kind[space] == FIGHTER and value > fighters:
            energy, fighters = energy - t.cost[space], value
        elif t.kind[space] == RESEARCH and advance(t, research, value)[0] > research:
            energy, research = energy - t.cost[space], advance(t, research, value)[0]
    return energy, research, fighters


@exact
def in_the_sky(t: Tables, p: Position, fighters: int, column: int, fall: int) -> int:
    points, ships = 0, p.ships[column] << fall if fall else 0
    while ships:
        row = lowest(ships)
        ships &= ships - 1
        if row > SKY_ROWS:
            points += DEFEAT if p.damage + 1 == t.fatal_hit else -POINTS.hit
        elif t.beacons[column] >> row & 1:
            points -= POINTS.mothership
        elif t.explosion[row][column]:
            points += POINTS.shoot if t.explosion[row][column] <= fighters else POINTS.aim
    return points


@exact
def in_a_room(t: Tables, p: Position, plan: Plan, space: int, die: int) -> float:
    energy, research, fighters = plan
    empty, pips = empty_spaces(t, p, space) & ~(1 << space), face(die)
    if empty and empty & ~(excavated(p) & open_spaces(t, p)):
        return 0.0
    if die < 6:
        others = best_pips(p.hand - (1 << 2 * die), count(empty))
    else:
        others = REROLLED * min(count(empty), p.greys + p.whites - 1)
    room, gain = t.room[space], 0
    there = dice_value(t, p, room & (p.workers | p.robots)) - t.robot_bonus * count(room & p.robots)
    value = there + pips + others + t.modifier[space]
    debt = POINTS.debt * max(0, t.cost[space] - max(0, energy))
    if t.kind[space] == ENERGY:
        gain = min(value, t.max_energy - energy) * POINTS.energy * (2 if energy < 3 else 1)
    elif t.kind[space] == FIGHTER and value > fighters:
        for column in range(COLUMNS):
            ships = p.ships[column] << (pips if column == t.column[space] else 0)
            reached = t.blast[min(value, MAX_BLAST)][column]
            reached &= ~t.blast[min(fighters, MAX_BLAST)][column]
            gain += POINTS.shoot * count(ships & reached & ~(1 << p.mothership))
    elif t.kind[space] == RESEARCH and research < t.track_length:
        reached = advance(t, research, value)[0]
        if reached == t.track_length:
            return float(POINTS.finish - debt)
        if research == t.track_length - 1 and empty and pips >= 5:
            return POINTS.finish / 2
        gain = POINTS.research * track_cost(t, research, reached)
    return (gain - t.cost[space]) / (1 + count(empty)) - debt


@exact
def points_for(t: Tables, p: Position, notes: Notes, plan: Plan, die: int, space: int) -> float:
    column, pips, lab = t.column[space], face(die), notes.first_lab
    points = in_the_sky(t, p, plan[2], column, pips - 1 if space < COLUMNS else pips)
    wasted = not lab >> space & 1 or pips < 5
    if plan[1] == t.track_length - 1 and wasted and lab & t.column_spaces[column]:
        points -= POINTS.keep
    if die >= 6:
        others = p.hand - (1 << 2 * die)
        for low in (0, 1, 6, 7):  # the 1s and 2s; four further on are the 5s and 6s
            points += POINTS.reroll * (held(others, low) - held(others, low + 4))
    if space >= p.excavator:
        while lab & lab - 1:
            lab &= lab - 1
        return float(points + POINTS.dig * (min(space, lowest(lab) + 2) - p.excavator))
    return points + (in_a_room(t, p, plan, space, die) if t.room[space] else 0.0)
