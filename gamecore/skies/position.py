"""A state as plain data, and back again with every limit and piece count checked."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from gamecore.formats.files import Json, JsonLike
from gamecore.formats.schema import AnyCase, Count, Flag, Model, validate
from gamecore.skies.rules import cities, mothership, setup
from gamecore.skies.rules.board import COLUMNS, SKY_ROWS, Board, cell_name
from gamecore.skies.rules.pieces import (
    GREY,
    PURPLE_SHIPS,
    WHITE,
    WHITE_SHIPS,
    WORKER_DICE,
    Die,
    Ship,
)
from gamecore.skies.rules.state import Outcome, Stage, State
from gamecore.words.errors import BadSetup
from gamecore.words.text import phrase, quote


def _spelt(pattern: str, case: Callable[[str], str], example: str) -> AfterValidator:
    def check(text: str) -> str:
        if not re.fullmatch(pattern, case(text.strip())):
            message = phrase("skies.position-wrong-shape")
            raise ValueError(message(text=quote(text), example=example))
        return case(text.strip())

    return AfterValidator(check)


_Die = Annotated[str, _spelt("[gw][1-6]", str.lower, "g4, w1")]
_Space = Annotated[str, _spelt("[A-E][1-6]", str.upper, "B2 (A-E, 1-6)")]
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


def to_position(s: State) -> Json:
    def ships(colour: Ship) -> list[str]:
        return sorted(cell_name(cell) for cell, ship in s.ships.items() if ship == colour)

    return {
        "round": s.round,
        "phase": str(s.phase),
        "outcome": s.outcome and str(s.outcome),
        "mothership": s.mothership,
        "purple": ships(Ship.PURPLE),
        "white": ships(Ship.WHITE),
        "waiting_purple": s.waiting_purple,
        "waiting_white": s.waiting_white,
        "energy": s.energy,
        "research": s.research,
        "damage": s.damage,
        "excavator": s.excavator,
        "hand": [str(die) for die in s.hand],
        "to_roll": list(s.to_roll),
        "workers": {space: str(die) for space, die in sorted(s.workers.items())},
        "robots": dict(sorted(s.robots.items())),
        "exhausted": sorted(s.exhausted),
        "building": s.building,
        "boosted": s.boosted,
    }


def from_position(board: Board, data: JsonLike) -> State:
    if not data:
        return setup.start(board)
    p = validate(_Position, data, BadSetup)
    purple = [f"{column}{p.mothership}" for column in COLUMNS] if p.purple is None else p.purple
    phase = p.phase or ("over" if p.outcome else "dice" if p.hand else "roll")
    placed = "".join(die[0] for die in p.workers.values())
    unplaced = "".join(c * (WORKER_DICE.count(c) - placed.count(c)) for c in (GREY, WHITE))
    to_roll = unplaced * (phase == "roll") if p.to_roll is None else "".join(sorted(p.to_roll))
    colours = {**dict.fromkeys(purple, Ship.PURPLE), **dict.fromkeys(p.white, Ship.WHITE)}
    s = State(
        board=board,
        round=p.round,
        phase=Stage(phase),
        outcome=Outcome(p.outcome) if p.outcome else None,
        mothership=p.mothership,
        ships={(cell[0], int(cell[1:])): colour for cell, colour in colours.items()},
        waiting_white=p.waiting_white,
        energy=board.start_energy if p.energy is None else p.energy,
        research=p.research,
        damage=p.damage,
        excavator=p.excavator or board.excavator,
        hand=tuple(sorted(map(Die, p.hand))),
        to_roll=to_roll,
        workers={space: Die(die) for space, die in p.workers.items()},
        robots=p.robots,
        exhausted=frozenset(p.exhausted),
        building=p.building,
        boosted=p.boosted,
    )
    _check_tracks(s)
    _check_sky(s, len(purple) + len(p.white), p.waiting_purple)
    _check_base(s)
    _check_phase(s)
    return s


def _require(holds: object, reason: str, **values: object) -> None:
    if not holds:
        why = phrase(f"skies.impossible-{reason}", **values)
        raise BadSetup(phrase("skies.impossible-position", why=why))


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
            "track-ends",
            name=name,
            value=value,
            last=end - 1,
            end=end,
            o=outcome,
        )
    _require(s.energy <= board.max_energy, "energy", value=s.energy, top=board.max_energy)


def _check_sky(s: State, listed: int, waiting_purple: int | None) -> None:
    _require(len(s.ships) == listed, "shared-space")
    _require(all(row >= s.mothership for _, row in s.ships), "above-drop-points", row=s.mothership)
    _require(
        s.waiting_purple >= 0 and waiting_purple in (None, s.waiting_purple),
        "purple-count",
        n=PURPLE_SHIPS,
    )
    _require(s.reserve_white >= 0, "white-count", n=WHITE_SHIPS)


def _check_base(s: State) -> None:
    _require(s.steps_to(s.board.excavator) <= 0, "excavator", start=s.board.excavator)
    colours = s.to_roll + "".join(die[0] for die in (*s.hand, *s.workers.values()))
    _require(
        all(colours.count(colour) <= WORKER_DICE.count(colour) for colour in (GREY, WHITE)),
        "dice-count",
    )
    _require(len({space[0] for space in s.workers}) == len(s.workers), "one-per-column")
    buried = [space for space in s.workers if not s.excavated(space)]
    _require(
        len(buried) <= 1 and all(0 < s.steps_to(at) <= s.workers[at].pips for at in buried),
        "digger",
        at=s.excavator,
    )
    _require(
        len(s.robots) <= cities.robot_limit(s.board), "robot-count", n=cities.robot_limit(s.board)
    )
    _require(
        all(s.excavated(space) and space not in s.workers for space in s.robots), "robot-space"
    )
    _require(s.exhausted <= s.robots.keys(), "exhausted")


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
            "phase-field",
            field=field,
            phase=phase,
            now=s.phase,
        )
    _require(
        s.phase != "spawn"
        or (mothership.next_ship(s) and mothership.drop_columns(s) and not s.workers),
        "spawn",
    )
