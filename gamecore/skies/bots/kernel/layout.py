"""The kernel's data: a position, a board's tables, and a move packed into an integer.

A space of the base is its index on the excavator's path. A die is 0-5 (grey) or 6-11 (white).
A set of spaces, or of a column's sky rows, is the bits of an integer.
"""

# ruff: noqa: RUF009 - `zeros` and its like return a `field`, so no list is shared
from dataclasses import dataclass, field

COLUMNS, SPACES, SKY_ROWS = 5, 30, 16
GREYS, WHITES, WHITE_SHIPS, ROBOTS = 3, 2, 4, 2
MAX_TRACK = 24  # research spaces
MAX_BLAST = 9  # the highest explosion
MAX_MOVES = 160  # five dice on thirty spaces, five boosts, two robots to scrap
NOWHERE = -1

ROLL, DICE, ROOMS, INSTALL, SPAWNING, OVER = range(6)  # phases
PLAYING, WON, DESTROYED, LANDED = range(4)  # outcomes
ENERGY, FIGHTER, RESEARCH, WORKSHOP = range(4)  # rooms
QUIET, MORE_WHITE, BURY, SETBACK, DAMAGE, SKULL = range(6)  # mothership actions
THROW, PLACE, BOOST, USE, DIG, SKIP, END, ROBOT, SPAWN, SCRAP = range(10)  # moves


def zeros(length: int) -> list[int]:
    return field(default_factory=lambda: [0] * length)


def grid(rows: int, length: int) -> list[list[int]]:
    return field(default_factory=lambda: [[0] * length for _ in range(rows)])


@dataclass(slots=True)
class Position:
    phase: int = ROLL
    outcome: int = PLAYING
    round: int = 1
    mothership: int = 0
    ships: list[int] = zeros(COLUMNS)  # the rows that hold a ship
    white: list[int] = zeros(COLUMNS)  # those whose ship is white
    waiting_purple: int = 0
    waiting_white: int = 0
    white_reserve: int = WHITE_SHIPS
    energy: int = 0
    research: int = 0
    damage: int = 0
    excavator: int = 0
    hand: int = 0  # two bits for each of the twelve dice: how many are held
    greys: int = GREYS  # dice still to place, rolled or not
    whites: int = WHITES
    boosted: int = 0
    workers: int = 0
    worker_die: list[int] = zeros(COLUMNS)
    robots: int = 0
    exhausted: int = 0
    robot_value: list[int] = zeros(ROBOTS)  # in path order
    built: int = 0  # the value of the robot that waits to be installed


@dataclass(slots=True)
class Tables:
    """One city under one sky."""

    sky: int = 0  # the hard tiles, the top one being bit 0
    damaged: int = 0
    left: list[int] = zeros(COLUMNS)  # the rows that hold such an arrow
    right: list[int] = zeros(COLUMNS)
    beacons: list[int] = zeros(COLUMNS)  # the rows that bring the mothership down
    blast: list[list[int]] = grid(MAX_BLAST + 1, COLUMNS)  # the rows that fighters of a value hit
    explosion: list[list[int]] = grid(SKY_ROWS + 1, COLUMNS)
    action: list[int] = zeros(SKY_ROWS + 1)
    amount: list[int] = zeros(SKY_ROWS + 1)
    track: list[int] = zeros(MAX_TRACK)
    track_length: int = 0
    column: list[int] = zeros(SPACES)
    column_spaces: list[int] = zeros(COLUMNS)
    room: list[int] = zeros(SPACES)  # the spaces of the room here; none for a gun or a tunnel
    leftmost: list[int] = zeros(SPACES)
    kind: list[int] = zeros(SPACES)
    modifier: list[int] = zeros(SPACES)
    cost: list[int] = zeros(SPACES)
    room_spaces: int = 0
    excavator_start: int = 0
    max_energy: int = 0
    fatal_hit: int = 0
    robot_limit: int = ROBOTS
    robot_bonus: int = 0
    free_six: int = 0
    boosts: int = 0
    first_hit_researches: int = 0


def pack_move(verb: int, where: int, die: int) -> int:
    """`where` is a space or a column; a roll keeps its whole hand in `die`."""
    return verb | where << 4 | die << 9


def unpack_move(move: int) -> tuple[int, int, int]:
    return move & 15, move >> 4 & 31, move >> 9


def face(die: int) -> int:
    return die + 1 if die < 6 else die - 5


def held(hand: int, die: int) -> int:
    return hand >> 2 * die & 3
