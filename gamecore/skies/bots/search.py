"""How the expert chooses: it plays each move on a copy, and asks the network about the result.

Written in the kernel's subset of Python, so that the same code runs compiled and uncompiled.
A score is the log-odds of winning. `pad` holds scratch positions.
"""

from collections.abc import Mapping

from gamecore.skies.bots.inputs import describe, stage
from gamecore.skies.bots.kernel.base import advance, digger, excavated, room_value, targets
from gamecore.skies.bots.kernel.layout import (
    COLUMNS,
    DICE,
    DIG,
    END,
    ENERGY,
    FIGHTER,
    INSTALL,
    OVER,
    RESEARCH,
    ROBOT,
    ROOMS,
    SCRAP,
    SPAWN,
    SPAWNING,
    USE,
    WON,
    WORKSHOP,
    Position,
    Tables,
    pack_move,
)
from gamecore.skies.bots.kernel.moves import (
    affordable_rooms,
    apply,
    list_boosts,
    list_placements,
    open_spaces,
    robot_spaces,
)
from gamecore.skies.bots.kernel.primitives import copy, count, lowest
from gamecore.skies.bots.kernel.sky import drop_columns, end_round, spawn
from gamecore.skies.bots.network import MAX_PLANS, Mind, evaluate

Pad = Mapping[int, Position]

CERTAIN = 100.0
WORST = -1000.0
NO_MOVE = -1
SHORTLIST = 2  # placements of the last die whose rooms are played out
ENDED, BUILDING, SCRAPPED, INSTALLED, CHILD, PLACED, REROLLED, PLANS = range(8)  # in the pad
PAD_SIZE = PLANS + MAX_PLANS


def judge(t: Tables, p: Position, mind: Mind) -> float:
    """The network's score for a position with no room resolved yet."""
    if p.phase == OVER:
        return CERTAIN if p.outcome == WON else -CERTAIN
    return evaluate(mind, describe(t, p, stage(p), mind.on), stage(p))


def judge_next_round(t: Tables, p: Position, mind: Mind, pad: Pad) -> float:
    """The score for using no more rooms, with waiting ships dropped leftmost."""
    ended = pad[ENDED]
    copy(p, ended)
    if ended.phase == ROOMS:
        end_round(t, ended)
    while ended.phase == SPAWNING:
        spawn(ended, lowest(drop_columns(ended)))
    return judge(t, ended, mind)


def choose_install(t: Tables, p: Position, mind: Mind, pad: Pad) -> tuple[int, float]:
    """Where the new robot goes, or the weaker robot to scrap for it."""
    best, top = NO_MOVE, WORST
    ready, child = pad[SCRAPPED], pad[INSTALLED]
    copy(p, ready)
    scrap = NO_MOVE
    if count(p.robots) >= t.robot_limit:
        second = p.robots & p.robots - 1
        weaker = second if second and p.robot_value[1] < p.robot_value[0] else p.robots
        scrap = pack_move(SCRAP, lowest(weaker), 0)
        apply(t, ready, scrap)
    spaces = robot_spaces(t, ready)
    if spaces & t.room_spaces:
        spaces &= t.room_spaces
    while spaces:
        move = pack_move(ROBOT, lowest(spaces), 0)
        spaces &= spaces - 1
        copy(ready, child)
        apply(t, child, move)
        score = judge_next_round(t, child, mind, pad)
        if score > top:
            best, top = move, score
    return (best if scrap == NO_MOVE else scrap), top


def achieves_something(t: Tables, p: Position, room: int) -> bool:
    value = room_value(t, p, room)
    if t.kind[room] == ENERGY:
        return value > t.cost[room] and p.energy < t.max_energy
    if t.kind[room] == RESEARCH:
        return advance(t, p.research, value)[0] > p.research
    if t.kind[room] == FIGHTER:
        shot = 0
        for column in range(COLUMNS):
            shot |= targets(t, p, column, value)
        return shot != 0
    return value > 0


def sort_rooms(t: Tables, p: Position) -> tuple[int, int, bool]:
    """The rooms worth trying, the robot rooms apart, and whether one plainly goes first."""
    rooms = workshops = 0
    rest = affordable_rooms(t, p)
    while rest:
        room = lowest(rest)
        rest &= rest - 1
        if not achieves_something(t, p, room):
            continue
        free = t.kind[room] == ENERGY and not t.cost[room] and not t.room[room] & p.robots
        if free and p.energy + room_value(t, p, room) <= t.max_energy:
            return 1 << room, 0, True
        if t.kind[room] == WORKSHOP:
            workshops |= 1 << room
        else:
            rooms |= 1 << room
    return rooms, workshops, False


def add_plan(t: Tables, mind: Mind, pad: Pad, n: int, parent: int, move: int) -> int:
    """Extend a plan by a move, unless another order came to the same. Counts the plans."""
    if n == MAX_PLANS:
        return n
    p = pad[PLANS + n]
    copy(pad[PLANS + parent], p)
    apply(t, p, move)
    key = (p.workers | p.robots & ~p.exhausted) << 16 | p.energy << 8 | p.research
    for other in range(1, n):
        if mind.plan_key[other] == key:
            return n
    mind.plan_key[n] = key
    mind.plan_start[n] = mind.plan_start[parent] if parent else move
    return n + 1


def choose_room(t: Tables, p: Position, mind: Mind, pad: Pad) -> tuple[int, float]:
    """Try every order of rooms, and give the first move of the best.

    A robot has many places to go, so it is built last, after the best plan that can pay for it.
    """
    copy(p, pad[PLANS])
    mind.plan_start[0] = pack_move(END, 0, 0)
    best, top = NO_MOVE, WORST
    builder, builder_rooms, builder_top = 0, 0, WORST
    plan, n = 0, 1
    while plan < n:
        here = pad[PLANS + plan]
        if here.phase == OVER:
            return mind.plan_start[plan], CERTAIN
        rooms, workshops, forced = sort_rooms(t, here)
        while rooms:
            n = add_plan(t, mind, pad, n, plan, pack_move(USE, lowest(rooms), 0))
            rooms &= rooms - 1
        if not forced:
            if digger(here) and here.energy:
                n = add_plan(t, mind, pad, n, plan, pack_move(DIG, 0, 0))
            score = judge_next_round(t, here, mind, pad)
            if score > top:
                best, top = mind.plan_start[plan], score
            if workshops and score > builder_top:
                builder, builder_rooms, builder_top = plan, workshops, score
        plan += 1
    while builder_rooms:
        move = pack_move(USE, lowest(builder_rooms), 0)
        builder_rooms &= builder_rooms - 1
        copy(pad[PLANS + builder], pad[BUILDING])
        apply(t, pad[BUILDING], move)
        score = choose_install(t, pad[BUILDING], mind, pad)[1]
        if score > top:
            best, top = mind.plan_start[builder] if builder else move, score
    return best, top


def choose_spawn(t: Tables, p: Position, mind: Mind, pad: Pad) -> tuple[int, float]:
    best, top = NO_MOVE, WORST
    columns = drop_columns(p)
    while columns:
        column = lowest(columns)
        columns &= columns - 1
        copy(p, pad[CHILD])
        spawn(pad[CHILD], column)
        score = judge_next_round(t, pad[CHILD], mind, pad)
        if score > top:
            best, top = pack_move(SPAWN, column, 0), score
    return best, top


def sensible_spaces(t: Tables, p: Position) -> int:
    """The open spaces, less the tunnels of any column where a free room would do as well."""
    spaces = open_spaces(t, p)
    tunnels = excavated(p) & ~t.room_spaces & -1 << COLUMNS
    for column in range(COLUMNS):
        if t.column_spaces[column] & t.room_spaces & excavated(p) & ~p.robots:
            spaces &= ~(tunnels & t.column_spaces[column])
    return spaces


def score_moves(t: Tables, p: Position, mind: Mind, pad: Pad, n: int) -> None:
    child = pad[CHILD]
    for i in range(n):
        copy(p, child)
        apply(t, child, mind.moves[i])
        mind.scores[i] = judge(t, child, mind)


def take_best(mind: Mind, n: int) -> tuple[int, float]:
    """The best of the scored moves that has not been taken yet."""
    best, top = 0, mind.scores[0]
    for i in range(1, n):
        if mind.scores[i] > top:
            best, top = i, mind.scores[i]
    mind.scores[best] = WORST
    return mind.moves[best], top


def score_placements(t: Tables, p: Position, mind: Mind, pad: Pad) -> int:
    n = list_placements(p, mind.moves, 0, sensible_spaces(t, p))
    score_moves(t, p, mind, pad, n)
    return n


def choose_placement(t: Tables, p: Position, mind: Mind, pad: Pad) -> tuple[int, float]:
    return best_placement(t, p, mind, pad, score_placements(t, p, mind, pad))


def best_placement(t: Tables, p: Position, mind: Mind, pad: Pad, n: int) -> tuple[int, float]:
    """The best of the `n` scored moves."""
    if p.greys + p.whites > 1:
        return take_best(mind, n)
    best, top = NO_MOVE, WORST
    for _ in range(min(n, SHORTLIST)):
        move, score = take_best(mind, n)
        child = pad[CHILD]
        copy(p, child)
        apply(t, child, move)
        if child.phase == ROOMS:
            score = choose_room(t, child, mind, pad)[1]
        if score > top:
            best, top = move, score
    return best, top


def choose_boost(t: Tables, p: Position, mind: Mind, pad: Pad) -> tuple[int, float]:
    """The die to turn to 6, or `NO_MOVE` if the hand is best as it is."""
    n = list_boosts(t, p, mind.moves, 0)
    if n:
        score_moves(t, p, mind, pad, n)
        move, score = take_best(mind, n)
        if score > judge(t, p, mind):
            return move, score
    return NO_MOVE, WORST


def choose(t: Tables, p: Position, mind: Mind, pad: Pad) -> tuple[int, float]:
    """The best move at first look, where the player is to move, and its score."""
    if p.phase == DICE:
        move, score = choose_boost(t, p, mind, pad)
        return choose_placement(t, p, mind, pad) if move == NO_MOVE else (move, score)
    if p.phase == ROOMS:
        return choose_room(t, p, mind, pad)
    if p.phase == INSTALL:
        return choose_install(t, p, mind, pad)
    return choose_spawn(t, p, mind, pad)
