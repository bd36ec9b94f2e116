"""Ships and the mothership."""

from gamecore.skies.bots.kernel.base import remove_robots
from gamecore.skies.bots.kernel.layout import (
    BURY,
    COLUMNS,
    DAMAGE,
    DESTROYED,
    GREYS,
    LANDED,
    MORE_WHITE,
    OVER,
    ROLL,
    SETBACK,
    SKULL,
    SKY_ROWS,
    SPAWNING,
    WHITES,
    WON,
    Position,
    Tables,
)
from gamecore.skies.bots.kernel.primitives import count, lowest

CITY = -1 << SKY_ROWS + 1  # every row past the sky


def recall(p: Position, column: int, rows: int) -> None:
    """Send the ships on these rows back to the mothership."""
    white = count(p.white[column] & rows)
    p.waiting_white += white
    p.waiting_purple += count(p.ships[column] & rows) - white
    p.ships[column] &= ~rows
    p.white[column] &= ~rows


def take_damage(t: Tables, p: Position) -> None:
    p.damage += 1
    if p.damage >= t.fatal_hit:
        p.phase, p.outcome = OVER, DESTROYED
    elif p.damage == 1 and t.first_hit_researches:
        p.research += 1
        if p.research == t.track_length:
            p.phase, p.outcome = OVER, WON


def lower_mothership(t: Tables, p: Position) -> None:
    drop_point = 1 << p.mothership
    for column in range(COLUMNS):
        recall(p, column, drop_point << 1)
        # Adding a bit to itself moves it down one row, which has just been emptied.
        p.ships[column] += p.ships[column] & drop_point
        p.white[column] += p.white[column] & drop_point
    p.mothership += 1
    if t.action[p.mothership] == SKULL:
        p.phase, p.outcome = OVER, LANDED


def follow_arrow(p: Position, column: int, row: int, to: int) -> None:
    if not p.ships[to] & row:
        p.ships[to] |= row
        p.white[to] |= p.white[column] & row
        p.ships[column] &= ~row
        p.white[column] &= ~row


def descend(t: Tables, p: Position, column: int, distance: int) -> None:
    p.ships[column] <<= distance
    p.white[column] <<= distance
    pending = p.ships[column] & (t.left[column] | t.right[column] | t.beacons[column] | CITY)
    while pending and p.phase != OVER:
        row = pending & -pending
        pending ^= row
        if row & CITY:
            recall(p, column, row)
            take_damage(t, p)
        elif row & t.beacons[column]:
            lower_mothership(t, p)
        else:
            follow_arrow(p, column, row, column - 1 if row & t.left[column] else column + 1)
    if p.phase == OVER:
        recall(p, column, CITY)


def drop_columns(p: Position) -> int:
    """The columns where the next ship may drop, as bits."""
    columns, farthest = 0, p.mothership + 1
    for column in range(COLUMNS):
        highest = lowest(p.ships[column] | 1 << SKY_ROWS + 1)
        if highest > farthest:
            columns, farthest = 0, highest
        if highest == farthest:
            columns |= 1 << column
    return columns


def spawn_or_roll(p: Position) -> None:
    if p.waiting_purple + p.waiting_white and drop_columns(p):
        p.phase = SPAWNING
    else:
        p.phase, p.greys, p.whites = ROLL, GREYS, WHITES
        p.round, p.boosted = p.round + 1, 0


def spawn(p: Position, column: int) -> None:
    p.ships[column] |= 1 << p.mothership
    if p.waiting_purple:
        p.waiting_purple -= 1
    else:
        p.waiting_white -= 1
        p.white[column] |= 1 << p.mothership
    spawn_or_roll(p)


def end_round(t: Tables, p: Position) -> None:
    p.workers = p.exhausted = 0
    lower_mothership(t, p)
    action, amount = t.action[p.mothership], t.amount[p.mothership]
    if action == MORE_WHITE:
        arriving = min(amount, p.white_reserve)
        p.white_reserve -= arriving
        p.waiting_white += arriving
    elif action == BURY:
        p.excavator = max(t.excavator_start, p.excavator - amount)
        remove_robots(p, -1 << p.excavator)
    elif action == SETBACK:
        p.research = max(0, p.research - amount)
    elif action == DAMAGE:
        for _ in range(amount):
            if p.phase != OVER:
                take_damage(t, p)
    if p.phase != OVER:
        spawn_or_roll(p)
