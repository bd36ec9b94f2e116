"""Between the readable rules' boards, states and moves, and the kernel's."""

from collections.abc import Iterable
from functools import cache, lru_cache

from gamecore.engine.moves import Move
from gamecore.skies.bots.kernel import layout
from gamecore.skies.bots.kernel.layout import (
    MAX_BLAST,
    Position,
    Tables,
    held,
    pack_move,
    unpack_move,
)
from gamecore.skies.rules import cities
from gamecore.skies.rules.board import COLUMNS, DEPTH, PATH, Board
from gamecore.skies.rules.state import State

# Each in the order of its constants in layout.py.
PHASES = ("roll", "dice", "rooms", "robot", "spawn", "over")
OUTCOMES = (None, "won", "destroyed", "landed")
KINDS = ("energy", "fighter", "research", "robot")
ACTIONS = ("", "white", "excavator", "research", "damage", "skull")
VERBS = ("roll", "place", "boost", "use", "dig", "skip", "end", "robot", "spawn", "scrap")
DICE = tuple(f"{colour}{face}" for colour in "gw" for face in range(1, 7))


def _spaces(names: Iterable[str]) -> int:
    return sum(1 << DEPTH[name] for name in names)


def _hand(dice: Iterable[str]) -> int:
    return sum(1 << 2 * DICE.index(die) for die in dice)


@lru_cache(maxsize=512)
def tables_of(board: Board) -> Tables:
    t = Tables(
        sky=sum(1 << tile - 1 for tile in board.hard_tiles),
        damaged=int(board.damaged),
        track_length=len(board.research),
        column=[COLUMNS.index(space[0]) for space in PATH],
        column_spaces=[_spaces([at for at in PATH if at[0] == column]) for column in COLUMNS],
        room_spaces=_spaces(board.rooms),
        excavator_start=DEPTH[board.excavator],
        max_energy=board.max_energy,
        fatal_hit=board.fatal_hit,
        robot_limit=cities.robot_limit(board),
        robot_bonus=cities.bonus_per_robot(board),
        free_six=int(cities.starts_with_a_six(board)),
        boosts=int(cities.may_boost(board)),
        first_hit_researches=int(cities.learns_from_first_damage(board)),
    )
    t.track[: t.track_length] = board.research
    symbols = {"<": t.left, ">": t.right, "M": t.beacons}
    for (letter, row), symbol in board.sky.items():
        column = COLUMNS.index(letter)
        if symbol in symbols:
            symbols[symbol][column] |= 1 << row
        else:
            t.explosion[row][column] = int(symbol)
            for value in range(int(symbol), MAX_BLAST + 1):
                t.blast[value][column] |= 1 << row
    for row, (action, amount) in board.edge.items():
        t.action[row], t.amount[row] = ACTIONS.index(action), amount
    for space, room in board.rooms.items():
        at = DEPTH[space]
        t.room[at], t.leftmost[at] = _spaces(room.spaces), DEPTH[room.spaces[0]]
        t.kind[at], t.modifier[at], t.cost[at] = KINDS.index(room.kind), room.modifier, room.cost
    return t


def position_of(s: State) -> Position:
    to_place = s.to_roll + "".join([die[0] for die in s.hand])
    p = Position(
        phase=PHASES.index(s.phase),
        outcome=OUTCOMES.index(s.outcome),
        round=s.round,
        mothership=s.mothership,
        waiting_purple=s.waiting_purple,
        waiting_white=s.waiting_white,
        white_reserve=s.reserve_white,
        energy=s.energy,
        research=s.research,
        damage=s.damage,
        excavator=DEPTH[s.excavator],
        hand=_hand(s.hand),
        greys=to_place.count("g"),
        whites=to_place.count("w"),
        boosted=int(s.boosted),
        workers=_spaces(s.workers),
        robots=_spaces(s.robots),
        exhausted=_spaces(s.exhausted),
        built=s.building,
    )
    for (letter, row), colour in s.ships.items():
        p.ships[COLUMNS.index(letter)] |= 1 << row
        p.white[COLUMNS.index(letter)] |= (colour == "white") << row
    for space, die in s.workers.items():
        p.worker_die[COLUMNS.index(space[0])] = DICE.index(die)
    for slot, space in enumerate(sorted(s.robots, key=DEPTH.__getitem__)):
        p.robot_value[slot] = s.robots[space]
    return p


@cache
def notation(move: int) -> Move:
    verb, where, die = unpack_move(move)
    words: list[str] = []
    if verb == layout.THROW:
        words = [name for i, name in enumerate(DICE) for _ in range(held(die, i))]
    elif verb in (layout.PLACE, layout.BOOST):
        words = [DICE[die], PATH[where]] if verb == layout.PLACE else [DICE[die]]
    elif verb == layout.SPAWN:
        words = [COLUMNS[where]]
    elif verb not in (layout.DIG, layout.END):
        words = [PATH[where]]
    return Move.of(VERBS[verb], *words)


@cache
def packed(move: Move) -> int:
    verb, where, die = VERBS.index(move.verb), 0, 0
    if verb == layout.THROW:
        return pack_move(verb, 0, _hand(move.args))
    for word in move.args:
        if word in DICE:
            die = DICE.index(word)
        else:
            where = DEPTH[word] if word in DEPTH else COLUMNS.index(word)
    return pack_move(verb, where, die)
