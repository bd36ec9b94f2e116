"""`gamecore/skies/bots/greedy.py` on the kernel.

Points are added in the same order as there, so that near ties round the same way.
"""

from gamecore.skies.bots import greedy
from gamecore.skies.bots.fast.native import exact
from gamecore.skies.bots.kernel.base import (
    advance,
    dice_value,
    digger,
    excavated,
    room_value,
    targets,
)
from gamecore.skies.bots.kernel.layout import (
    BOOST,
    COLUMNS,
    DIG,
    END,
    ENERGY,
    FIGHTER,
    MAX_BLAST,
    OVER,
    RESEARCH,
    ROBOT,
    SCRAP,
    USE,
    WON,
    WORKSHOP,
    Position,
    Tables,
    held,
    pack_move,
)
from gamecore.skies.bots.kernel.moves import affordable_rooms, open_spaces, robot_spaces
from gamecore.skies.bots.kernel.primitives import count, lowest
from tools.training.notes import Notes, best_pips, empty_spaces, track_cost


@exact
def sum_of_rows(ships: int) -> int:
    total = 0
    while ships:
        total += lowest(ships)
        ships &= ships - 1
    return total


@exact
def gain(t: Tables, p: Position, room: int, value: int) -> float:
    if t.kind[room] == ENERGY:
        return greedy.ENERGY * min(value, t.max_energy - p.energy + 2)
    if t.kind[room] == FIGHTER:
        rows = 0
        for column in range(COLUMNS):
            shot = targets(t, p, column, value)
            rows += sum_of_rows(shot) + 2 * count(shot)
        return -greedy.SHIP_ROW * rows
    if t.kind[room] == WORKSHOP:
        return 0.0 if p.robots else greedy.ROBOT * value
    reached = advance(t, p.research, value)[0]
    if reached == t.track_length:
        return greedy.VICTORY
    return greedy.RESEARCH * track_cost(t, p.research, reached)


@exact
def to_come(p: Position, dice: int) -> int:
    return best_pips(p.hand, dice) if p.hand else greedy.REROLL * min(dice, p.greys + p.whites)


@exact
def worth(t: Tables, p: Position, notes: Notes) -> float:
    if p.phase == OVER:
        return 1000.0 if p.outcome == WON else -1000.0
    rows = exposed = 0
    for column in range(COLUMNS):
        rows += sum_of_rows(p.ships[column])
        exposed += count(targets(t, p, column, MAX_BLAST))
    points = greedy.HIT * p.damage + greedy.MOTHERSHIP_ROW * p.mothership
    points += greedy.SHIP_ROW * rows + greedy.EXPOSED * exposed
    points += greedy.BIG_DIE_KEPT * to_come(p, COLUMNS)

    energy = p.energy
    if digger(p):
        points += greedy.DIG_STEP * (min(lowest(digger(p)), notes.past_labs) - p.excavator)
        energy -= 1
    counted = 0
    for i in range(count(p.workers)):
        space = notes.order[i]
        room, empty = t.room[space], empty_spaces(t, p, space)
        if not room & ~counted or room & ~excavated(p) or (empty and empty & ~open_spaces(t, p)):
            continue
        counted |= room
        value = max(0, t.modifier[space] + dice_value(t, p, room & ~empty))
        value += to_come(p, count(empty))
        earned = gain(t, p, space, value)
        if earned:
            share = greedy.PART_OF_A_ROOM if empty else 1.0
            points += (earned - greedy.ENERGY * t.cost[space]) * share
            energy += (value if t.kind[space] == ENERGY and not empty else 0) - t.cost[space]
    return points + greedy.DEBT * max(0, -energy)


@exact
def boost(t: Tables, p: Position) -> int:
    """The move that turns the lowest die to 6, or 0."""
    if t.boosts and not p.boosted and not p.workers:
        for grey in range(5):
            if held(p.hand, grey) or held(p.hand, grey + 6):
                return pack_move(BOOST, 0, grey if held(p.hand, grey) else grey + 6)
    return 0


@exact
def next_room(t: Tables, p: Position) -> int:
    rooms = affordable_rooms(t, p)
    for kind in (ENERGY, RESEARCH, FIGHTER, WORKSHOP):
        if kind == FIGHTER and digger(p) and p.energy:
            return pack_move(DIG, 0, 0)
        for column in range(COLUMNS):
            rest = rooms & t.column_spaces[column]
            while rest:
                room = lowest(rest)
                rest &= rest - 1
                if t.kind[room] == kind and gain(t, p, room, room_value(t, p, room)):
                    return pack_move(USE, room, 0)
    return pack_move(END, 0, 0)


@exact
def robot_move(t: Tables, p: Position) -> int:
    free = robot_spaces(t, p)
    spaces = free or p.robots
    spaces = spaces & t.room_spaces or spaces
    while spaces & spaces - 1:
        spaces &= spaces - 1
    return pack_move(ROBOT if free else SCRAP, lowest(spaces), 0)
