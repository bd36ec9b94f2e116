"""What the descent explorer shows: one column, played with each value by the real rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from pydantic import Field

from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.formats.schema import Count, Model, validate
from gamecore.skies.game import SKIES
from gamecore.skies.rules import rooms
from gamecore.skies.rules.board import (
    COLUMNS,
    PATH,
    SKY_ROWS,
    Cell,
    Room,
    RoomKind,
    cell_name,
)
from gamecore.skies.rules.pieces import FACES, PURPLE_SHIPS, WHITE_SHIPS
from gamecore.skies.rules.setup import TILES
from gamecore.skies.rules.state import State
from gamecore.words.errors import BadSetup, GameError, one_of
from gamecore.words.text import phrase, quote, slug

PLAIN, MINUS_ONE, GUN = "plain", "-1", "aa-gun"
ROOMS = {
    PLAIN: phrase("skies.plain-room"),
    MINUS_ONE: phrase("skies.weak-room"),
    GUN: phrase("skies.aa-gun-title"),
}
KINDS = {
    "on-explosion": phrase("skies.ship-ends-on-explosion"),
    "arrow": phrase("skies.arrow-moves-ship"),
    "mothership-called": phrase("skies.mothership-descends"),
    "city-hit": phrase("skies.city-is-hit"),
}
"""The results whose chance is shown."""
_CELLS = {cell_name((column, row)) for column in COLUMNS for row in range(SKY_ROWS + 1)}


class Outcome(NamedTuple):
    value: int
    distance: int
    worth: int | None
    """The room's value. A gun has none."""
    events: list[Event]
    after: State
    exposed: dict[Cell, int]
    """The column's ships that end on explosions, whether they moved or not."""

    def has(self, kind: str) -> bool:
        return bool(self.exposed if kind == "on-explosion" else self.of_kind(kind))

    def of_kind(self, kind: str) -> list[Event]:
        return [event for event in self.events if event.kind == kind]


@dataclass(frozen=True)
class Descent:
    ships: tuple[str, ...]
    """The purple ships come first; any more than five are white."""
    column: str
    die: int
    room: str
    hard_tiles: tuple[int, ...]
    mothership: int

    def game(self) -> Game:
        """Dug to the bottom, so that any space takes a die. One die stays in hand."""
        self._check()
        position = {
            "mothership": self.mothership,
            "purple": self.ships[:PURPLE_SHIPS],
            "white": self.ships[PURPLE_SHIPS:],
            "excavator": PATH[-1],
            "hand": [f"g{self.die}", "w1"],
        }
        setup = {"hard_tiles": self.hard_tiles}
        return Game(SKIES, setup, seed=0, chance="manual", position=position)

    def _check(self) -> None:
        """The rules would refuse these too, but in the words of a position's fields."""
        skull = Game(SKIES, {"hard_tiles": self.hard_tiles}, chance="manual").state.board.skull_row
        if self.mothership >= skull:
            raise BadSetup(phrase("skies.explorer-skull", row=self.mothership, skull=skull))
        if len(self.ships) > (most := PURPLE_SHIPS + WHITE_SHIPS):
            raise BadSetup(phrase("skies.explorer-too-many", n=most))
        for ship in self.ships:
            if self.ships.count(ship) > 1:
                raise BadSetup(phrase("skies.explorer-twice", ship=ship))
            if int(ship[1:]) < self.mothership:
                raise BadSetup(phrase("skies.explorer-above", ship=ship, row=self.mothership))

    def outcomes(self) -> list[Outcome]:
        return [replace(self, die=value).outcome() for value in FACES]

    def outcome(self) -> Outcome:
        game, space = self.game(), f"{self.column}{1 if self.room == GUN else 2}"
        events = [e for e in game.play(f"place g{self.die} {space}") if e.kind != "placed"]
        distance = sum(e.values["distance"] for e in events if e.kind == "descended")
        room = Room(RoomKind.RESEARCH, (space,), -1 if self.room == MINUS_ONE else 0, 0)
        worth = None if self.room == GUN else rooms.value_of(game.state, room)
        exposed = {
            at: n for at, n in rooms.exposed_ships(game.state).items() if at[0] == self.column
        }
        return Outcome(self.die, distance, worth, events, game.state, exposed)

    def has_ship_in(self, column: str) -> bool:
        return any(ship[0] == column for ship in self.ships)

    def toggled(self, cell: str) -> Descent:
        """With the ship on `cell` removed, or with a new one there and its column chosen."""
        if cell in self.ships:
            return replace(self, ships=tuple(ship for ship in self.ships if ship != cell))
        if len(self.ships) == PURPLE_SHIPS + WHITE_SHIPS:
            raise GameError(phrase("skies.explorer-sky-full", n=len(self.ships)))
        # A second column is often there only to block an arrow: keep the one under study.
        column = self.column if self.has_ship_in(self.column) else cell[0]
        return replace(self, ships=(*self.ships, cell), column=column)

    def under(self, mothership: int) -> Descent:
        """With the mothership on another row. Ships on its drop points ride along, and those
        that it would cover are removed."""
        rows = ((ship[0], int(ship[1:])) for ship in self.ships)
        moved = ((c, mothership if row == self.mothership else row) for c, row in rows)
        kept = (cell_name(cell) for cell in moved if cell[1] >= mothership)
        return replace(self, ships=tuple(dict.fromkeys(kept)), mothership=mothership)


class _Start(Model):
    ships: list[str] | str | None = None
    column: str | None = None
    die: Count = 4
    room: str | int = PLAIN
    hard_tiles: list[Count] = Field(default_factory=list)
    mothership: Count = 0


def read_descent(options: Mapping[str, object]) -> Descent:
    """With no `ships`, there is one on drop point B and one three rows under it."""
    start = validate(_Start, options, BadSetup)
    if start.die not in FACES:
        raise BadSetup(phrase("skies.explorer-die", value=start.die))
    if not set(start.hard_tiles) <= set(TILES):
        raise BadSetup(phrase("skies.explorer-tiles"))
    named = start.ships
    if named is None:
        named = [f"B{min(start.mothership + n, SKY_ROWS)}" for n in (0, 3)]
    words = re.sub("[,;]", " ", named).split() if isinstance(named, str) else named
    ships = tuple(word.strip().upper() for word in words)
    for ship in ships:
        if ship not in _CELLS:
            raise BadSetup(phrase("skies.explorer-no-such-space", ship=quote(ship), n=SKY_ROWS))
    column = (ships[0][0] if ships else "B") if start.column is None else start.column
    room = str(start.room).replace("−", "-")
    return Descent(
        ships,
        one_of(column, COLUMNS, phrase("skies.column-lower")),
        start.die,
        GUN if slug(room) in ("aa", "gun") else one_of(room, ROOMS, phrase("skies.room-lower")),
        tuple(sorted(set(start.hard_tiles))),
        start.mothership,
    )


def values_with(kind: str, outcomes: Iterable[Outcome]) -> list[int]:
    return [outcome.value for outcome in outcomes if outcome.has(kind)]
