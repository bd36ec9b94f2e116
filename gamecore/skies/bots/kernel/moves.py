"""The legal moves, and what each does."""

from gamecore.skies.bots.kernel.base import (
    dig,
    digger,
    excavated,
    full_rooms,
    install,
    remove_robots,
    use,
)
from gamecore.skies.bots.kernel.layout import (
    BOOST,
    COLUMNS,
    DICE,
    DIG,
    END,
    GREYS,
    INSTALL,
    OVER,
    PLACE,
    ROBOT,
    ROLL,
    ROOMS,
    SCRAP,
    SKIP,
    SPACES,
    SPAWN,
    SPAWNING,
    THROW,
    USE,
    WHITES,
    Position,
    Tables,
    face,
    held,
    pack_move,
    unpack_move,
)
from gamecore.skies.bots.kernel.primitives import count, lowest
from gamecore.skies.bots.kernel.sky import descend, drop_columns, end_round, spawn


def open_spaces(t: Tables, p: Position) -> int:
    """The spaces of the columns that have no worker yet."""
    spaces = (1 << SPACES) - 1
    for column in range(COLUMNS):
        if p.workers & t.column_spaces[column]:
            spaces &= ~t.column_spaces[column]
    return spaces


def list_moves(moves: list[int], n: int, verb: int, places: int, die: int) -> int:
    """Add a move for each bit of `places` after the first `n` moves, and count them all."""
    while places:
        moves[n] = pack_move(verb, lowest(places), die)
        places &= places - 1
        n += 1
    return n


def list_placements(p: Position, moves: list[int], n: int, spaces: int) -> int:
    for die in range(12):
        if held(p.hand, die):
            ahead = 0 if digger(p) else (1 << face(die)) - 1 << p.excavator + 1
            n = list_moves(moves, n, PLACE, spaces & (excavated(p) | ahead), die)
    return n


def list_boosts(t: Tables, p: Position, moves: list[int], n: int) -> int:
    if not t.boosts or p.boosted or p.workers:
        return n
    for die in range(12):
        if held(p.hand, die) and face(die) < 6:
            moves[n] = pack_move(BOOST, 0, die)
            n += 1
    return n


def affordable_rooms(t: Tables, p: Position) -> int:
    rooms = rest = full_rooms(t, p)
    while rest:
        room = lowest(rest)
        rest &= rest - 1
        if t.cost[room] > p.energy:
            rooms ^= 1 << room
    return rooms


def robot_spaces(t: Tables, p: Position) -> int:
    return 0 if count(p.robots) >= t.robot_limit else excavated(p) & ~p.workers & ~p.robots


def legal_moves(t: Tables, p: Position, moves: list[int]) -> int:
    """Write the player's moves into `moves`, and count them."""
    n = 0
    if p.phase == DICE:
        n = list_boosts(t, p, moves, list_placements(p, moves, n, open_spaces(t, p)))
    elif p.phase == ROOMS:
        n = list_moves(moves, n, USE, affordable_rooms(t, p), 0)
        n = list_moves(moves, n, DIG, 1 if digger(p) and p.energy else 0, 0)
        n = list_moves(moves, n, SKIP, p.workers, 0)
        n = list_moves(moves, n, END, 1, 0)
    elif p.phase == INSTALL:
        n = list_moves(moves, n, ROBOT, robot_spaces(t, p), 0)
    elif p.phase == SPAWNING:
        n = list_moves(moves, n, SPAWN, drop_columns(p), 0)
    else:
        return 0
    return list_moves(moves, n, SCRAP, p.robots, 0)


def whites_placed(t: Tables, p: Position) -> int:
    whites = 0
    for column in range(COLUMNS):
        if p.workers & t.column_spaces[column] and p.worker_die[column] >= 6:
            whites += 1
    return whites


def roll_move(t: Tables, p: Position, number: int) -> int:
    """The roll for a number below 6**5, whose digits are three greys and then two whites."""
    hand = 0
    for i in range(GREYS + WHITES):
        pips = 5 if i == GREYS and t.free_six and not p.workers else number % 6
        number //= 6
        if i < p.greys:
            hand += 1 << 2 * pips
        elif GREYS <= i < GREYS + p.whites:
            hand += 1 << 2 * (6 + pips)
    return pack_move(THROW, 0, hand)


def place(t: Tables, p: Position, die: int, space: int) -> None:
    column = t.column[space]
    remove_robots(p, 1 << space)
    p.workers |= 1 << space
    p.worker_die[column] = die
    p.hand -= 1 << 2 * die
    if die < 6:
        p.greys -= 1
    else:
        p.whites -= 1
    distance = face(die) - 1 if space < COLUMNS else face(die)
    if distance:
        descend(t, p, column, distance)
    if p.phase == OVER:
        return
    if p.hand == 0:
        p.phase = ROOMS
    elif die >= 6:
        p.phase, p.hand = ROLL, 0


def apply(t: Tables, p: Position, move: int) -> None:
    """Play a legal move."""
    verb, where, die = unpack_move(move)
    if verb == PLACE:
        place(t, p, die, where)
    elif verb == THROW:
        p.phase, p.hand = DICE, die
    elif verb == BOOST:
        p.hand += (1 << 2 * (5 if die < 6 else 11)) - (1 << 2 * die)
        p.boosted = 1
    elif verb == USE:
        use(t, p, where)
    elif verb == DIG:
        dig(p)
    elif verb == SKIP:
        p.workers &= ~(1 << where)
    elif verb == END:
        end_round(t, p)
    elif verb == ROBOT:
        install(p, where)
    elif verb == SPAWN:
        spawn(p, where)
    else:
        remove_robots(p, 1 << where)
