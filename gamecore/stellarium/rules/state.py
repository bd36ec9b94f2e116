"""Everything on the table at one moment, and what is left to do."""

from __future__ import annotations

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, NamedTuple, TypeVar

from gamecore.engine import cards
from gamecore.engine.cards import Pile
from gamecore.engine.rules import Log, Refusal, player_name, refuse, silent
from gamecore.engine.verbs import Verb
from gamecore.stellarium.rules.components import Box, Power, Side
from gamecore.stellarium.rules.elements import (
    ELEMENTS,
    NOTHING,
    WATER,
    Element,
    ElementDie,
    Mix,
    WaterDie,
    gap,
    missed,
)
from gamecore.words.text import Text

T = TypeVar("T")
PLAYERS = (player_name(0), player_name(1))


class Moment(StrEnum):
    """The phases of a turn."""

    ACTION = "action"
    COLLIDE = "collide"
    PREPARE = "prepare"
    ADJUST = "adjust"
    RESPOND = "respond"
    FINISH = "finish"
    OVER = "over"


class Source(StrEnum):
    """Where a fragment lies: on the resource board, or loose before its owner."""

    BOARD = "board"
    LOOSE = "loose"


ACTION, COLLIDE, PREPARE, ADJUST, RESPOND, FINISH, OVER = Moment
ANY_TIME = (ACTION, PREPARE, ADJUST)
BOARD, LOOSE = SOURCES = tuple(Source)


@dataclass(frozen=True)
class Task:
    """Something to do before the turn goes on: a draw, a roll, a choice, or a power's effect.

    Positions write a task as its name, then its fields: "roll gas".
    """

    kinds: ClassVar[dict[str, type[Task]]] = {}
    name: ClassVar[str]
    verb: ClassVar[Verb[State] | None] = None
    """The move that settles it, if it takes one."""

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            cls.name, Task.kinds[name] = name, cls

    def __str__(self) -> str:
        return " ".join(map(str, (self.name, *vars(self).values())))

    def awaits_move(self, state: State) -> bool:
        return bool(self.verb and list(self.verb.options(state)))

    def without_move(self, state: State, log: Log) -> State:
        """What happens if it takes no move, or if there is none to make."""
        return state


class Being(NamedTuple):
    """An entity that a player has created."""

    id: str
    evolved: bool = False
    planet: str = ""
    """Empty once its planet has been made habitable again."""
    curse: str = ""
    """The opponent's tile that lies on it."""
    tile: str = ""
    """The meteorite that it stores."""


class Seat(NamedTuple):
    hand: Pile
    powers: Pile
    """Tiles that the opponent recycled, power side up."""
    board: Mix
    loose: Mix
    tokens: Pile
    planets: tuple[str, ...]
    entities: tuple[Being, ...]

    @property
    def tiles(self) -> Pile:
        """The meteorites that can be collided or recycled."""
        stored = [being.tile for being in self.entities if being.tile]
        return (*self.hand, *stored) if stored else self.hand

    @property
    def empty_planets(self) -> list[str]:
        homes = [being.planet for being in self.entities]
        return [planet for planet in self.planets if planet not in homes]

    @property
    def unevolved(self) -> list[str]:
        return [being.id for being in self.entities if not being.evolved]

    def fragments(self, source: Source) -> Mix:
        return self.board if source is BOARD else self.loose

    def being(self, entity: str) -> Being | None:
        for being in self.entities:
            if being.id == entity:
                return being
        return None

    def with_being(self, old: Being, new: Being) -> Seat:
        return self._replace(entities=tuple(new if b == old else b for b in self.entities))

    def with_tile(self, tile: str) -> Seat:
        return self._replace(hand=cards.add(self.hand, tile))

    def without_tile(self, tile: str) -> Seat:
        for being in self.entities:
            if being.tile == tile:
                return self.with_being(being, being._replace(tile=""))
        return self._replace(hand=cards.remove(self.hand, tile))


class Collision(NamedTuple):
    planet: str
    missing: Mix
    """What the cores must still bring."""
    tiles: tuple[str, ...] = ()


class Test(NamedTuple):
    entity: str
    asks: Mix
    """The card's test, or what a power turned it into."""
    need: Mix
    """The gaps to reach, once powers have raised or lowered them."""
    water_die: WaterDie = 6
    dice: Mix = NOTHING
    """0 for a die that is not on the table."""

    @property
    def elements(self) -> list[Element]:
        """Whose dice are rolled."""
        return [WATER, *self.asks.named()]

    @property
    def rolled(self) -> bool:
        return all(self.dice.of(element) for element in self.elements)

    @property
    def missed(self) -> list[Element]:
        return missed(self.need.named(), dict(zip(ELEMENTS, self.dice, strict=True)))

    def gap(self, element: Element) -> int:
        return gap(self.dice.water, self.dice.of(element))


class State(NamedTuple):
    box: Box
    element_die: ElementDie
    seats: tuple[Seat, ...]
    bag: Pile
    planets: tuple[str, ...]
    """The top of each pile."""
    stacked: Pile
    """The planets beneath them."""
    deck: Pile
    reserve: Pile
    """The affinity tokens that nobody has drawn."""
    todo: tuple[Task, ...]
    turn: int = 1
    """From 1, counting both players' turns."""
    phase: Moment = ACTION
    display: tuple[str, ...] = ()
    under: Pile = ()
    gone: Pile = ()
    discards: Pile = ()
    drawn: Pile = ()
    """Tiles drawn to choose from."""
    returned: Pile = ()
    """Affinity tokens that are being exchanged."""
    collision: Collision | None = None
    test: Test | None = None
    used: tuple[str, ...] = ()
    """The entities whose once-a-turn power is spent."""
    passes: int = 0
    luck: tuple[int, ...] = (0, 0, 0, 0)
    """How many draws, reveals, tokens and rolls this turn has seen."""

    @property
    def player(self) -> int:
        """Whose turn it is."""
        return (self.turn - 1) % 2

    @property
    def seat(self) -> Seat:
        return self.seats[(self.turn - 1) % 2]

    @property
    def rival(self) -> Seat:
        return self.seats[self.turn % 2]

    def with_seats(self, seat: Seat | None = None, rival: Seat | None = None) -> State:
        mine, theirs = seat or self.seat, rival or self.rival
        return self._replace(seats=(mine, theirs) if self.turn % 2 else (theirs, mine))

    def discarding(self, *tiles: str) -> State:
        return self._replace(discards=cards.add(self.discards, *tiles))

    # What is left to do

    @property
    def step(self) -> str:
        """What is due: the first task, or else the phase."""
        return self.todo[0].name if self.todo else self.phase

    def due(self, kind: type[T]) -> T:
        task = self.todo[0]
        assert isinstance(task, kind)
        return task

    def then(self, *tasks: Task) -> State:
        """With these to do first."""
        return self._replace(todo=(*tasks, *self.todo)) if tasks else self

    def task_done(self) -> State:
        return self._replace(todo=self.todo[1:])

    # Reading the cards

    def side(self, being: Being) -> Side:
        return self.box.entities[being.id].sides[being.evolved]

    def sides(self, seat: Seat) -> list[Side]:
        """The faces that this seat's entities show."""
        entities = self.box.entities
        return [entities[being.id].sides[being.evolved] for being in seat.entities]

    def unspent(self) -> list[Side]:
        """The player's entities that have not used a power this turn."""
        return [self.side(being) for being in self.seat.entities if being.id not in self.used]

    def held(self, seat: Seat) -> list[Power]:
        """The powers of the tiles that lie before this seat."""
        tiles = self.box.tiles
        return [tiles[tile].power for tile in seat.powers]

    def name(self, card: str) -> Text:
        """A tile, a planet, or an entity as its upper side calls it."""
        box = self.box
        if card in box.entities:
            being = self.seats[0].being(card) or self.seats[1].being(card) or Being(card)
            return self.side(being).name
        return box.tiles[card].name if card in box.tiles else box.planets[card].name


def tell(state: State, log: Log, event: str, **values: object) -> State:
    """Log an event, with whose turn it is, and give the state back. `at` is the card it touches."""
    if log is not silent:
        player = state.player
        who, other = PLAYERS[player], PLAYERS[1 - player]
        log(event, state, who=who, other=other, player=player, rival=1 - player, **values)
    return state


def unless_in(allowed: Container[str], state: State, card: str, rule: str) -> Refusal | None:
    return None if card in allowed else refuse(rule, card=state.name(card))
