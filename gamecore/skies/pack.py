"""The numbers printed on the tiles, checked on loading, and how tiles make a board."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from gamecore.formats.packs import Pack
from gamecore.formats.schema import AnyCase, Fault, Model
from gamecore.skies.rules.board import (
    COLUMNS,
    DEPTH,
    PATH,
    TILE_ROWS,
    Action,
    Board,
    Room,
    RoomKind,
)
from gamecore.skies.rules.setup import TILES
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.text import Text, phrase, quote, slug

__all__ = ["TILES", "SkiesPack", "lay_board"]

_FRENCH = {
    "energie": "energy",
    "chasseur": "fighter",
    "chasseurs": "fighter",
    "recherche": "research",
    "blanc": "white",
    "excavatrice": "excavator",
    "degat": "damage",
    "crane": "skull",
}


def _english(word: object) -> object:
    return _FRENCH.get(slug(word), slug(word)) if isinstance(word, str) else word


def _expect(value: object, what: Text) -> ValueError:
    message = phrase("skies.pack-wrong-value")
    return ValueError(message(value=quote(value), what=what))


def _sky_row(row: str) -> str:
    row = " ".join(row.upper().split())
    if not re.fullmatch(r"[.>M1-9]( [.<>M1-9]){3} [.<M1-9]", row):
        wanted = phrase("skies.pack-row-shape")
        raise _expect(row, wanted)
    return row


def _edge_action(action: str) -> str:
    action = " ".join(str(_english(word)) for word in action.split())
    if not re.fullmatch(r"|skull|(white|excavator|research|damage) [1-9]", action):
        wanted = phrase("skies.pack-edge-shape")
        raise _expect(action, wanted)
    return action


def _spaces(text: str) -> str:
    spaces = sorted(text.upper().split())
    row = [f"{column}{spaces[0][1:]}" for column in COLUMNS] if spaces else []
    if not spaces or not set(spaces) <= DEPTH.keys() or " ".join(spaces) not in " ".join(row):
        wanted = phrase("skies.pack-room-shape")
        raise _expect(text, wanted)
    return " ".join(spaces)


_Small = Annotated[int, Field(ge=0, le=9)]
_Costs = Annotated[tuple[Annotated[int, Field(ge=1, le=30)], ...], Field(max_length=4)]
_Rows = Field(min_length=TILE_ROWS, max_length=TILE_ROWS)
_Kind = Annotated[Literal["energy", "fighter", "research", "robot"], BeforeValidator(_english)]
_Spaces = Annotated[str, AfterValidator(_spaces)]
_Name = Annotated[str, AnyCase, Field(min_length=1, max_length=40)]


class SkySide(Model):
    rows: Annotated[tuple[Annotated[str, AfterValidator(_sky_row)], ...], _Rows]
    edge: Annotated[tuple[Annotated[str, AfterValidator(_edge_action)], ...], _Rows]
    research: Annotated[_Costs, Field(min_length=1)]


class SkyTile(Model):
    easy: SkySide
    hard: SkySide


class Lower(Model):
    energy: _Small
    hits: Annotated[int, Field(ge=1, le=9)]
    rooms: tuple[tuple[_Kind, _Spaces, Annotated[int, Field(ge=-9, le=9)], _Small], ...]

    def check_rows(self, rows: str) -> Self:
        spaces = [space for room in self.rooms for space in room[1].split()]
        for space in spaces:
            if space[1] not in rows or spaces.count(space) > 1:
                wanted = phrase("skies.pack-room-rows")
                raise _expect(space, wanted(r=f"{rows[0]}-{rows[-1]}"))
        return self


class Upper(Lower):
    excavator: _Spaces
    start_energy: _Small

    @model_validator(mode="after")
    def _leaves_room_to_play(self) -> Self:
        if not DEPTH["C2"] <= DEPTH.get(self.excavator, 0) <= DEPTH["A3"]:
            wanted = phrase("skies.pack-excavator-start")
            raise _expect(self.excavator, wanted)
        if self.start_energy > self.energy:
            raise _expect(self.start_energy, phrase("skies.pack-at-most", n=self.energy))
        return self.check_rows("23")


class City(Model):
    upper: _Name
    lower: _Name
    research: _Costs
    damaged_research: _Costs


class SkiesPack(Pack):
    sky: Annotated[dict[Literal["1", "2", "3", "4"], SkyTile], Field(min_length=len(TILES))]
    upper: dict[_Name, Upper]
    lower: dict[_Name, Annotated[Lower, AfterValidator(lambda tile: tile.check_rows("456"))]]
    city: Annotated[dict[_Name, City], Field(min_length=1, max_length=30)]

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        for name, city in self.city.items():
            for half, tiles in (("upper", self.upper), ("lower", self.lower)):
                try:
                    one_of(getattr(city, half), tiles, phrase("skies.base-tile"))
                except BadSetup as error:
                    raise Fault(error.text, "city", name, half) from None
        if not any("skull" in t.easy.edge and "skull" in t.hard.edge for t in self.sky.values()):
            raise ValueError(phrase("skies.pack-needs-skull"))
        return self


@lru_cache(maxsize=512)
def lay_board(pack: SkiesPack, city: str, damaged: bool, hard_tiles: tuple[int, ...]) -> Board:
    town = pack.city[city]
    upper, lower = pack.upper[town.upper], pack.lower[town.lower]
    tiles = [tile for _, tile in sorted(pack.sky.items())]
    sides = [tile.hard if n in hard_tiles else tile.easy for n, tile in enumerate(tiles, 1)]
    rows = enumerate((row.split() for side in sides for row in side.rows), 1)
    actions = enumerate((action.partition(" ") for side in sides for action in side.edge), 1)
    edge = {row: (Action(act), int(amount or 0)) for row, (act, _, amount) in actions if act}
    printed = upper.rooms + lower.rooms
    rooms = [Room(RoomKind(kind), tuple(at.split()), m, cost) for kind, at, m, cost in printed]
    foot = town.damaged_research if damaged else town.research
    return Board(
        pack=pack,
        city=city,
        damaged=damaged,
        hard_tiles=hard_tiles,
        sky={(c, n): s for n, row in rows for c, s in zip(COLUMNS, row, strict=True) if s != "."},
        edge=edge,
        skull_row=min(row for row, (action, _) in edge.items() if action == Action.SKULL),
        research=foot + tuple(cost for side in reversed(sides) for cost in side.research),
        rooms={space: room for space in PATH for room in rooms if space in room.spaces},
        excavator=upper.excavator,
        start_energy=upper.start_energy,
        max_energy=upper.energy + lower.energy,
        fatal_hit=upper.hits + lower.hits,
    )
