"""The fields of a position, and writing a state out in them."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from gamecore.engine.cards import HIDDEN, Pile
from gamecore.formats.files import Json
from gamecore.formats.schema import AnyCase, Flag, Model
from gamecore.stellarium.rules.elements import Element, Mix, WaterDie
from gamecore.stellarium.rules.end import LAST_TURN
from gamecore.stellarium.rules.state import Being, Moment, Seat, State

Card = Annotated[str, AnyCase]
Cards = Annotated[list[Card], Field(max_length=200)]
AnyElement = Annotated[Element, AnyCase]
Tested = Annotated[Literal["fire", "metal", "gas"], AnyCase]
Number = Annotated[int, Field(strict=True, ge=0, le=999)]
UpToTwo = Annotated[int, Field(strict=True, ge=0, le=2)]


class BeingFields(Model):
    id: Card
    evolved: Flag = False
    planet: Card | None = None
    curse: Card = ""
    tile: Card = ""


class SeatFields(Model):
    hand: Cards | None = None
    powers: Cards = Field(default_factory=list)
    board: dict[AnyElement, UpToTwo] = Field(default_factory=dict)
    loose: dict[AnyElement, Number] = Field(default_factory=dict)
    tokens: list[UpToTwo] = Field(default_factory=list)
    planets: Annotated[list[Card], Field(max_length=6)] = Field(default_factory=list)
    entities: Annotated[list[BeingFields], Field(max_length=40)] = Field(default_factory=list)


class CollisionFields(Model):
    planet: Card
    tiles: Cards = Field(default_factory=list)
    missing: dict[AnyElement, Number] | None = None


class TestFields(Model):
    entity: Card
    asks: dict[Tested, Number] | None = None
    need: dict[Tested, Number] | None = None
    water_die: WaterDie | None = None
    dice: dict[AnyElement, Number] = Field(default_factory=dict)


class Fields(Model):
    turn: Annotated[int, Field(strict=True, ge=1, le=LAST_TURN)] = 1
    phase: Annotated[Moment, AnyCase] | None = None
    pending: Annotated[list[str], Field(max_length=200)] = Field(default_factory=list)
    players: Annotated[list[SeatFields], Field(max_length=2)] = Field(default_factory=list)
    planets: Cards = Field(default_factory=list)
    display: Annotated[list[Card], Field(max_length=6)] | None = None
    under: Cards = Field(default_factory=list)
    gone: Cards = Field(default_factory=list)
    bag: Cards | None = None
    discards: Cards = Field(default_factory=list)
    drawn: Annotated[list[Card], Field(max_length=4)] = Field(default_factory=list)
    returned: list[UpToTwo] = Field(default_factory=list)
    collision: CollisionFields | None = None
    test: TestFields | None = None
    used: Cards = Field(default_factory=list)
    passes: UpToTwo = 0


def _tokens(pile: Pile) -> list[int | str]:
    return [token if token == HIDDEN else int(token) for token in pile]


def _numbers(mix: Mix) -> dict[str, int]:
    return {str(element): number for element, number in mix.named().items()}


def _being(being: Being) -> Json:
    return {name: v for name, v in being._asdict().items() if v or name in ("evolved", "planet")}


def _seat(seat: Seat) -> Json:
    return {
        "hand": list(seat.hand),
        "powers": list(seat.powers),
        "board": seat.board._asdict(),
        "loose": seat.loose._asdict(),
        "tokens": _tokens(seat.tokens),
        "planets": list(seat.planets),
        "entities": [_being(being) for being in seat.entities],
    }


def write(state: State) -> Json:
    collision, test = state.collision, state.test
    piles = ("display", "under", "gone", "bag", "discards", "drawn", "used")
    return {
        "turn": state.turn,
        "phase": str(state.phase),
        "pending": list(map(str, state.todo)),
        "players": [_seat(seat) for seat in state.seats],
        "planets": [planet for planet in state.planets if planet],
        **{name: list(getattr(state, name)) for name in piles},
        "returned": _tokens(state.returned),
        "collision": collision
        and {
            "planet": collision.planet,
            "tiles": list(collision.tiles),
            "missing": _numbers(collision.missing),
        },
        "test": test
        and {
            "entity": test.entity,
            "asks": _numbers(test.asks),
            "need": _numbers(test.need),
            "water_die": test.water_die,
            "dice": _numbers(test.dice),
        },
        "passes": state.passes,
    }
