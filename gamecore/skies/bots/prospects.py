"""The network's inputs for the dice still to be placed: the harm and the good that they could do.

Written in the kernel's subset of Python, so that the same code runs compiled and uncompiled.
"""

from itertools import accumulate

from gamecore.skies.bots.kernel.base import advance, dice_value, excavated, targets
from gamecore.skies.bots.kernel.layout import (
    COLUMNS,
    ENERGY,
    FIGHTER,
    MAX_BLAST,
    RESEARCH,
    ROLL,
    Position,
    Tables,
    face,
)
from gamecore.skies.bots.kernel.primitives import count, lowest
from gamecore.skies.bots.kernel.sky import CITY

HANDS = 6  # one, two or more dice left, rolled or not
ANY_FACE = 0b1111110
USUAL_FIGHTERS = 5

COLUMN_RISK, LAB_REACH, LAB_MARGIN, FIGHTER_REACH, ENERGY_REACH, PROSPECTS = accumulate(
    (
        HANDS * COLUMNS * 4 * 4 * 2,  # the city × a beacon × an explosion
        HANDS * 18,
        HANDS * 12 * 2,  # × whether it can be paid for
        HANDS * 9 * 3,  # × the further ships that it would shoot down
        HANDS * 9,
    ),
    initial=0,
)


def faces_in_hand(p: Position) -> tuple[int, int]:
    """A bit for each face that may still be placed, and the highest."""
    if not p.hand:
        return ANY_FACE, 6
    faces, top, rest = 0, 0, p.hand
    while rest:
        shown = face(lowest(rest) >> 1)
        faces, top, rest = faces | 1 << shown, shown if shown > top else top, rest & rest - 1
    return faces, top


def risk(harmful: int, faces: int) -> int:
    """No die would do the harm (0), or some (1), or all, except on a gun (2) or even there (3)."""
    if not faces & harmful:
        return 0
    return 1 if faces & ~harmful else 2 if faces >> 1 & ~harmful else 3


def column_risk(t: Tables, p: Position, column: int, faces: int, fighters: int) -> int:
    """Whether these faces would bring a ship to the city, to a beacon, or to an explosion."""
    city = beacon = blast = 0
    ships = p.ships[column]
    while ships:
        row = lowest(ships)
        ships &= ships - 1
        city |= CITY >> row
        beacon |= t.beacons[column] >> row
        blast |= t.blast[fighters][column] >> row
    return (risk(city, faces) * 4 + risk(beacon & ~1, faces)) * 2 + (1 if blast & faces else 0)


def best_rooms(t: Tables, p: Position, free: int, top: int) -> tuple[int, int, int, int]:
    """The best research with its cost, fighters and energy, were `top` on each `free` space."""
    lab = lab_cost = guns = power = 0
    filled, dug = p.workers | p.robots, excavated(p)
    rest, out_of_reach = free & dug & t.room_spaces & ~p.robots, ~(dug & (filled | free))
    while rest:
        space = lowest(rest)
        room, kind = t.room[space], t.kind[space]
        rest &= ~room
        if room & out_of_reach:
            continue
        value = t.modifier[space] + top * count(room & ~filled)
        if room & filled:
            value += dice_value(t, p, room & filled)
        if kind == RESEARCH and value > lab:
            lab, lab_cost = value, t.cost[space]
        elif kind == FIGHTER and value > guns:
            guns = value
        elif kind == ENERGY and value > power:
            power = value
    return lab, lab_cost, guns, power


def describe_prospects(
    t: Tables, p: Position, later: tuple[int, int, int, int], on: list[int], n: int
) -> int:
    """`later` is the preview of the rooms that are already full."""
    energy, research, fighters, _ = later
    hand = min(p.greys + p.whites, 3) - 1 + (3 if p.phase == ROLL else 0)
    faces, top = faces_in_hand(p)
    free, likely_fighters = 0, min(max(fighters, USUAL_FIGHTERS), MAX_BLAST)
    for column in range(COLUMNS):
        if not p.workers & t.column_spaces[column]:
            free |= t.column_spaces[column]
            risks = column_risk(t, p, column, faces, likely_fighters)
            on[n] = COLUMN_RISK + (hand * COLUMNS + column) * 32 + risks
            n += 1
    lab, lab_cost, guns, power = best_rooms(t, p, free, top)
    more = 0
    if guns > fighters:
        for column in range(COLUMNS):
            if not free & t.column_spaces[column]:
                more += count(targets(t, p, column, guns) & ~targets(t, p, column, fighters))
    margin = min(max(lab - t.track[research] + 5, 1), 11) if lab else 0
    on[n] = LAB_REACH + hand * 18 + min(t.track_length - advance(t, research, lab)[0], 17)
    on[n + 1] = LAB_MARGIN + (hand * 12 + margin) * 2 + (1 if energy >= lab_cost else 0)
    on[n + 2] = FIGHTER_REACH + (hand * 9 + min(guns, 8)) * 3 + min(more, 2)
    on[n + 3] = ENERGY_REACH + hand * 9 + min(power, 8)
    return n + 4
