"""How ships and the mothership come down."""

from __future__ import annotations

from gamecore.engine.rules import Log
from gamecore.skies.rules import ending
from gamecore.skies.rules.board import (
    ARROWS,
    COLUMNS,
    MOTHERSHIP_SYMBOL,
    SKY_ROWS,
    Cell,
    Column,
    cell_name,
)
from gamecore.skies.rules.pieces import Ship
from gamecore.skies.rules.state import State


def descend(s: State, column: Column, distance: int, log: Log) -> State:
    """Move all the ships of a column, then resolve their new spaces from the top down."""
    rows = s.rows_in(column)
    if not rows or not distance:
        log("ships-held" if rows else "no-ships", s, column=column)
        return s
    ships = {**s.ships}
    for row in reversed(rows):
        ships[column, row + distance] = ships.pop((column, row))
    s = s._replace(ships=ships)
    log("descended", s, column=column, count=len(rows), distance=distance)
    for row in rows:
        s = _land(s, (column, row + distance), log)
        if s.outcome:
            break
    return s


def _land(s: State, cell: Cell, log: Log) -> State:
    if cell[1] > SKY_ROWS:
        colour = s.ships[cell]
        s = _to_mothership(s, cell)
        log("city-hit", s, column=cell[0], colour=colour)
        return ending.take_damage(s, log)
    symbol = s.board.sky.get(cell)
    if symbol is None:
        return s
    if symbol in ARROWS:
        return _follow_arrow(s, cell, ARROWS[symbol], log)
    if symbol == MOTHERSHIP_SYMBOL:
        log("mothership-called", s, cell=cell_name(cell))
        return lower_mothership(s, log, "mothership-symbol")
    log("on-explosion", s, cell=cell_name(cell), value=int(symbol))
    return s


def _follow_arrow(s: State, cell: Cell, step: int, log: Log) -> State:
    target = (COLUMNS[COLUMNS.index(cell[0]) + step], cell[1])
    if target in s.ships:
        log("arrow-blocked", s, cell=cell_name(cell), target=cell_name(target))
        return s
    s = s._replace(ships={target if at == cell else at: ship for at, ship in s.ships.items()})
    log("arrow", s, cell=cell_name(cell), target=cell_name(target))
    return s


def lower_mothership(s: State, log: Log, rule: str) -> State:
    """One row down. Ships on the drop points ride along, and those just under it are caught."""
    row = s.mothership + 1
    ships, caught = {}, {}
    for cell, ship in s.ships.items():
        if cell[1] == row:
            caught[cell] = ship
        else:
            ships[cell if cell[1] > row else (cell[0], row)] = ship
    white = s.waiting_white + list(caught.values()).count(Ship.WHITE)
    s = s._replace(mothership=row, ships=ships, waiting_white=white)
    log("mothership-descended", s, row=row, left=s.board.skull_row - row, rule=rule)
    for cell, colour in sorted(caught.items()):
        log("caught", s, cell=cell_name(cell), colour=colour, rule=rule)
    return ending.lose_at_the_skull(s, log)


def _to_mothership(s: State, cell: Cell) -> State:
    white = s.waiting_white + (s.ships[cell] == Ship.WHITE)
    return s._replace(ships=without(s, cell), waiting_white=white)


def without(s: State, cell: Cell) -> dict[Cell, Ship]:
    return {at: ship for at, ship in s.ships.items() if at != cell}
