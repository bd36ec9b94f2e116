"""Everything on the table at one moment."""

from __future__ import annotations

from typing import Any, NamedTuple

from gamecore.engine import cards
from gamecore.engine.cards import Pile
from gamecore.engine.rules import player_name
from gamecore.stellarium.rules import gap
from gamecore.stellarium.rules.box import Box, Side
from gamecore.stellarium.rules.mix import NOTHING, Mix
from gamecore.stellarium.rules.powers import Task
from gamecore.words.text import Text

ACTION, COLLIDE, PREPARE, ADJUST = "action", "collide", "prepare", "adjust"
RESPOND, FINISH, OVER = "respond", "finish", "over"
PHASES = (ACTION, COLLIDE, PREPARE, ADJUST, RESPOND, FINISH, OVER)
ANY_TIME = (ACTION, PREPARE, ADJUST)
BOARD, LOOSE = "board", "loose"
NAMES = (player_name(0), player_name(1))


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

    def being(self, entity: str) -> Being | None:
        for being in self.entities:
            if being.id == entity:
                return being
        return None

    def with_being(self, entity: str, /, **changes: Any) -> Seat:
        beings = (b._replace(**changes) if b.id == entity else b for b in self.entities)
        return self._replace(entities=tuple(beings))

    def without_tile(self, tile: str) -> Seat:
        for being in self.entities:
            if being.tile == tile:
                return self.with_being(being.id, tile="")
        return self._replace(hand=cards.remove(self.hand, tile))

    def fragments(self, source: str) -> Mix:
        return self.board if source == BOARD else self.loose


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
    water_die: int = 6
    dice: Mix = NOTHING
    """0 for a die that is not on the table."""

    @property
    def elements(self) -> list[str]:
        """Whose dice are rolled."""
        return [gap.WATER, *self.asks.named()]

    @property
    def rolled(self) -> bool:
        return all(self.dice.of(element) for element in self.elements)

    @property
    def missed(self) -> list[str]:
        return gap.missed(self.need.named(), self.dice._asdict())

    def gap(self, element: str) -> int:
        return gap.gap(self.dice.water, self.dice.of(element))


class State(NamedTuple):
    box: Box
    element_die: int
    turn: int
    """From 1, counting both players' turns."""
    phase: str
    todo: tuple[Task, ...]
    """Draws, rolls and choices that come before the phase goes on."""
    seats: tuple[Seat, ...]
    bag: Pile
    discards: Pile
    drawn: Pile
    """Tiles drawn to choose from."""
    planets: tuple[str, ...]
    """The top of each pile."""
    stacked: Pile
    """The planets beneath them."""
    display: tuple[str, ...]
    deck: Pile
    under: Pile
    gone: Pile
    reserve: Pile
    returned: Pile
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

    @property
    def who(self) -> Text:
        return NAMES[(self.turn - 1) % 2]

    @property
    def other(self) -> Text:
        return NAMES[self.turn % 2]

    @property
    def step(self) -> str:
        """What is due: the first task, or else the phase."""
        return self.todo[0][0] if self.todo else self.phase

    def changed(self, seat: Seat | None = None, rival: Seat | None = None, **more: Any) -> State:
        mine, theirs = seat or self.seat, rival or self.rival
        return self._replace(seats=(mine, theirs) if self.turn % 2 else (theirs, mine), **more)

    def then(self, *tasks: Task) -> State:
        """With these to do first."""
        return self._replace(todo=(*tasks, *self.todo))

    def task_done(self) -> State:
        return self._replace(todo=self.todo[1:])

    def side(self, being: Being) -> Side:
        return self.box.entities[being.id].sides[being.evolved]

    def showing(self, seat: Seat, power: str, element: str = "") -> list[Being]:
        """The seat's entities whose upper side has this power (for this element)."""
        found = []
        for being in seat.entities:
            side = self.box.entities[being.id].sides[being.evolved]
            if side.power == power and (not element or side.element == element):
                found.append(being)
        return found

    def unused(self, power: str, element: str = "") -> list[Being]:
        found = self.showing(self.seat, power, element)
        return found and [being for being in found if being.id not in self.used]

    def held(self, seat: Seat, power: str) -> list[str]:
        """The tiles with this power that lie before the seat."""
        tiles = self.box.tiles
        return [tile for tile in seat.powers if tiles[tile].power == power]

    def sides_of(self, test: Test, element: str) -> int:
        return test.water_die if element == gap.WATER else self.element_die

    def name(self, card: str) -> Text:
        """A tile, a planet, or an entity as its upper side calls it."""
        box = self.box
        if card in box.entities:
            being = self.seats[0].being(card) or self.seats[1].being(card) or Being(card)
            return self.side(being).name
        return box.tiles[card].name if card in box.tiles else box.planets[card].name
