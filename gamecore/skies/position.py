"""A state as plain data, and back again with every limit and piece count checked."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from gamecore.formats.schema import AnyCase, Count, Flag, Model, validate
from gamecore.skies.rules import cities, mothership
from gamecore.skies.rules.board import (
    COLUMNS,
    DEPTH,
    PURPLE_SHIPS,
    SKY_ROWS,
    WHITE_SHIPS,
    WORKER_DICE,
    Board,
    cell_name,
)
from gamecore.skies.rules.state import State, pips
from gamecore.words.errors import BadSetup
from gamecore.words.text import Text, phrase, quote

DIE, SPACE = "[gw][1-6]", "[A-E][1-6]"


def _spelt(pattern: str, case: Callable[[str], str], example: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, case(text.strip())):
            message = phrase("skies.text-should-be-like-example")
            raise ValueError(message(text=quote(text), example=example))
        return case(text.strip())

    return AfterValidator(check)


_Die = Annotated[str, _spelt(DIE, str.lower, "g4, w1")]
_Space = Annotated[str, _spelt(SPACE, str.upper, "B2 (A-E, 1-6)")]
_Cell = Annotated[str, _spelt("[A-E](1[0-6]|[0-9])", str.upper, f"B7 (A-E, 0-{SKY_ROWS})")]
_Face = Annotated[int, Field(strict=True, ge=1, le=6)]


class _Position(Model):
    round: Annotated[Count, Field(ge=1)] = 1
    phase: Annotated[Literal["roll", "dice", "rooms", "robot", "spawn", "over"], AnyCase] | None = (
        None
    )
    outcome: Annotated[Literal["won", "destroyed", "landed"], AnyCase] | None = None
    mothership: Count = 0
    purple: list[_Cell] | None = None
    white: list[_Cell] = Field(default_factory=list)
    waiting_purple: Count | None = None
    waiting_white: Count = 0
    energy: Count | None = None
    research: Count = 0
    damage: Count = 0
    excavator: _Space | None = None
    hand: list[_Die] = Field(default_factory=list)
    to_roll: list[Annotated[Literal["g", "w"], AnyCase]] | None = None
    workers: dict[_Space, _Die] = Field(default_factory=dict)
    robots: dict[_Space, _Face] = Field(default_factory=dict)
    exhausted: list[_Space] = Field(default_factory=list)
    building: Annotated[Count, Field(le=6)] = 0
    boosted: Flag = False


def to_position(s: State) -> dict[str, Any]:
    def ships(colour: str) -> list[str]:
        return sorted(cell_name(cell) for cell, ship in s.ships.items() if ship == colour)

    return {
        "round": s.round,
        "phase": s.phase,
        "outcome": s.outcome,
        "mothership": s.mothership,
        "purple": ships("purple"),
        "white": ships("white"),
        "waiting_purple": s.waiting_purple,
        "waiting_white": s.waiting_white,
        "energy": s.energy,
        "research": s.research,
        "damage": s.damage,
        "excavator": s.excavator,
        "hand": list(s.hand),
        "to_roll": list(s.to_roll),
        "workers": dict(sorted(s.workers.items())),
        "robots": dict(sorted(s.robots.items())),
        "exhausted": sorted(s.exhausted),
        "building": s.building,
        "boosted": s.boosted,
    }


def from_position(board: Board, data: Mapping[str, Any]) -> State:
    p = validate(_Position, data, BadSetup)
    purple = [f"{column}{p.mothership}" for column in COLUMNS] if p.purple is None else p.purple
    phase = p.phase or ("over" if p.outcome else "dice" if p.hand else "roll")
    placed = "".join(die[0] for die in p.workers.values())
    unplaced = "".join(c * (WORKER_DICE.count(c) - placed.count(c)) for c in "gw")
    to_roll = unplaced * (phase == "roll") if p.to_roll is None else "".join(sorted(p.to_roll))
    colours = {**dict.fromkeys(purple, "purple"), **dict.fromkeys(p.white, "white")}
    s = State(
        board=board,
        round=p.round,
        phase=phase,
        outcome=p.outcome,
        mothership=p.mothership,
        ships={(cell[0], int(cell[1:])): colour for cell, colour in colours.items()},
        waiting_white=p.waiting_white,
        energy=board.start_energy if p.energy is None else p.energy,
        research=p.research,
        damage=p.damage,
        excavator=p.excavator or board.excavator,
        hand=tuple(sorted(p.hand)),
        to_roll=to_roll,
        workers=p.workers,
        robots=p.robots,
        exhausted=frozenset(p.exhausted),
        building=p.building,
        boosted=p.boosted,
    )
    if data:
        _check_tracks(s)
        _check_sky(s, len(purple) + len(p.white), p.waiting_purple)
        _check_base(s)
        _check_phase(s)
    return s


def _require(holds: object, en: str, fr: str, **values: Any) -> None:
    if not holds:
        impossible = phrase("skies.impossible-position")
        raise BadSetup(impossible(why=Text(en, fr, **values)))


def _check_tracks(s: State) -> None:
    board = s.board
    ends = {
        "won": ("research", s.research, len(board.research)),
        "destroyed": ("damage", s.damage, board.fatal_hit),
        "landed": ("mothership", s.mothership, board.skull_row),
    }
    for outcome, (name, value, end) in ends.items():
        _require(
            value == end if s.outcome == outcome else value < end,
            "{name} is {value}, but runs from 0 to {last}, or is {end} with the outcome '{o}'",
            "{name} vaut {value}, mais va de 0 à {last}, ou vaut {end} avec l'issue '{o}'",
            name=name,
            value=value,
            last=end - 1,
            end=end,
            o=outcome,
        )
    _require(
        s.energy <= board.max_energy,
        "energy is {value}, but runs from 0 to {top} in this city",
        "energy vaut {value}, mais va de 0 à {top} dans cette ville",
        value=s.energy,
        top=board.max_energy,
    )


def _check_sky(s: State, listed: int, waiting_purple: int | None) -> None:
    _require(
        len(s.ships) == listed,
        "two ships share a space (unless `purple` is given, they stand on the drop points)",
        "deux vaisseaux partagent une case (sans `purple`, ils sont sur les points de largage)",
    )
    _require(
        all(row >= s.mothership for _, row in s.ships),
        "a ship is above the drop points, which are on row {row}",
        "un vaisseau est au-dessus des points de largage, qui sont à la ligne {row}",
        row=s.mothership,
    )
    _require(
        s.waiting_purple >= 0 and waiting_purple in (None, s.waiting_purple),
        "purple and waiting_purple must make {n} purple ships",
        "purple et waiting_purple doivent faire {n} vaisseaux violets",
        n=PURPLE_SHIPS,
    )
    _require(
        s.reserve_white >= 0,
        "white and waiting_white may make at most {n} white ships",
        "white et waiting_white font au plus {n} vaisseaux blancs",
        n=WHITE_SHIPS,
    )


def _check_base(s: State) -> None:
    _require(
        DEPTH[s.excavator] >= DEPTH[s.board.excavator],
        "the excavator is never behind its start, {start}",
        "l'excavatrice n'est jamais en deçà de son départ, {start}",
        start=s.board.excavator,
    )
    colours = s.to_roll + "".join(die[0] for die in (*s.hand, *s.workers.values()))
    _require(
        all(colours.count(colour) <= WORKER_DICE.count(colour) for colour in "gw"),
        "there are only three grey dice and two white dice, hand and workers together",
        "il n'y a que trois dés gris et deux blancs, main et ouvriers compris",
    )
    _require(
        len({space[0] for space in s.workers}) == len(s.workers),
        "a column holds one worker at most",
        "une colonne contient au plus un ouvrier",
    )
    buried = [space for space in s.workers if not s.excavated(space)]
    _require(
        len(buried) <= 1
        and all(0 < DEPTH[at] - DEPTH[s.excavator] <= pips(s.workers[at]) for at in buried),
        "only one worker may dig, ahead of the excavator ({at}) and within its value's reach",
        "un seul ouvrier creuse, devant l'excavatrice ({at}) et à portée de sa valeur",
        at=s.excavator,
    )
    _require(
        len(s.robots) <= cities.robot_limit(s.board),
        "this city has at most {n:robot|robots}",
        "cette ville a au plus {n:robot|robots}",
        n=cities.robot_limit(s.board),
    )
    _require(
        all(s.excavated(space) and space not in s.workers for space in s.robots),
        "a robot needs an excavated space of its own",
        "un robot exige une case excavée pour lui seul",
    )
    _require(
        s.exhausted <= s.robots.keys(),
        "exhausted may list only spaces that hold a robot",
        "exhausted ne cite que des cases occupées par un robot",
    )


def _check_phase(s: State) -> None:
    needs = {
        "roll": ("to_roll", s.to_roll),
        "dice": ("hand", s.hand),
        "robot": ("building", s.building),
        "over": ("outcome", s.outcome),
    }
    for phase, (field, value) in needs.items():
        _require(
            bool(value) == (s.phase == phase) or (s.phase, field) == ("over", "hand"),
            "{field} is filled in the phase '{phase}', and in no other (here: '{now}')",
            "{field} est rempli pendant la phase '{phase}', et elle seule (ici : '{now}')",
            field=field,
            phase=phase,
            now=s.phase,
        )
    _require(
        s.phase != "spawn"
        or (mothership.next_ship(s) and mothership.drop_columns(s) and not s.workers),
        "the phase 'spawn' needs a waiting ship, a free drop point and no workers",
        "la phase 'spawn' exige un vaisseau en attente, un point de largage libre et aucun ouvrier",
    )
