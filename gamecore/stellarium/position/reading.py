"""Setting up any position, whole or partial."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import fields

from gamecore.engine import cards
from gamecore.engine.cards import Pile
from gamecore.formats.schema import validate
from gamecore.stellarium.position.fields import CollisionFields, Fields, SeatFields, TestFields
from gamecore.stellarium.rules import dice, end, planets
from gamecore.stellarium.rules.components import Box
from gamecore.stellarium.rules.elements import (
    ELEMENTS,
    NOTHING,
    Element,
    ElementDie,
    Mix,
    mix_of,
    total,
)
from gamecore.stellarium.rules.entity_powers import Restore
from gamecore.stellarium.rules.phases import TASKS
from gamecore.stellarium.rules.recycling import Drop, Keep, Look
from gamecore.stellarium.rules.setup import DISPLAY, ON_THE_BOARD, PILES
from gamecore.stellarium.rules.state import (
    ACTION,
    ADJUST,
    COLLIDE,
    FINISH,
    PREPARE,
    RESPOND,
    Being,
    Collision,
    Moment,
    Seat,
    State,
    Task,
)
from gamecore.stellarium.rules.supply import AnyFragment, Draw, Gain, NewEntity, NewPlanet, Stock
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.text import Text, phrase, quote

_ANY_TIME = (Draw, Look, Keep, Drop, Stock, AnyFragment, Gain)
_TASKS_IN: dict[Moment, Iterable[type[Task]]] = {
    ACTION: (*_ANY_TIME, NewEntity, NewPlanet),
    PREPARE: _ANY_TIME,
    ADJUST: (*_ANY_TIME, dice.Roll),
    FINISH: [kind for kind in TASKS.values() if kind is not dice.Roll],
}


def _bad(fault: str, **values: object) -> BadSetup:
    return BadSetup(phrase(f"stellarium.position-{fault}", **values))


class _Cards:
    """One kind of card, each of which can be placed once."""

    def __init__(self, every: Iterable[str], what: Text) -> None:
        self.every, self.what = list(every), what
        self.free = list(self.every)

    def known(self, card: str) -> str:
        return card if card in self.every else one_of(card, self.every, self.what)

    def take(self, names: Iterable[str]) -> tuple[str, ...]:
        taken = tuple(map(self.known, names))
        for card in taken:
            if card not in self.free:
                raise _bad("card-twice", card=card)
            self.free.remove(card)
        return taken

    def one(self, card: str) -> str:
        return card and self.take([card])[0]

    def pile(self, names: Iterable[str]) -> Pile:
        return tuple(sorted(self.take(names)))

    def rest(self) -> Pile:
        return self.pile(list(self.free))


class _Dealer:
    """Places what a position names, then gives all else its usual place."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.tiles = _Cards(box.tiles, phrase("stellarium.tile"))
        self.planets = _Cards(box.planets, phrase("stellarium.planet"))
        self.entities = _Cards(box.entities, phrase("stellarium.entity"))
        self.reserve = Counter(box.tokens)

    def tokens(self, values: list[int]) -> Pile:
        self.reserve.subtract(map(str, values))
        for value, left in self.reserve.items():
            if left < 0:
                raise _bad("too-many-tokens", value=value)
        return tuple(sorted(map(str, values)))

    def seat(self, player: int, given: SeatFields, other: SeatFields) -> Seat:
        start = self.box.starts[player]
        owned = self.planets.take([start, *(p for p in given.planets if p != start)])
        if len(owned) > end.LAST_PLANET:
            raise _bad("too-many-planets")
        empty = [p for p in owned if all(being.planet != p for being in given.entities)]
        beings: list[Being] = []
        for being in given.entities:
            home = being.planet
            if home is None:
                home = empty.pop(0) if empty else "?"
            if home and (home not in owned or any(b.planet == home for b in beings)):
                raise _bad("no-home", card=quote(being.id))
            entity, tiles = (
                self.entities.one(being.id),
                map(self.tiles.one, (being.curse, being.tile)),
            )
            beings.append(Being(entity, being.evolved, home, *tiles))
        mine, theirs, both = given.board, other.board, 2 * ON_THE_BOARD
        if any(mine[element] + theirs[element] != both for element in mine.keys() & theirs.keys()):
            raise _bad("board-total")
        board = {e: mine.get(e, both - theirs.get(e, ON_THE_BOARD)) for e in ELEMENTS}
        hand, powers = self.tiles.pile(given.hand or []), self.tiles.pile(given.powers)
        tokens = self.tokens(given.tokens)
        return Seat(hand, powers, mix_of(board), mix_of(given.loose), tokens, owned, tuple(beings))

    def starting_hand(self, player: int) -> Pile:
        tiles = self.box.tiles
        return self.tiles.pile([t for t in self.tiles.free if tiles[t].start == player + 1])

    def tops(self, given: Iterable[str], todo: list[Task]) -> tuple[str, ...]:
        tops = [""] * len(PILES)
        for planet in self.planets.take(given):
            pile = self.box.planets[planet].pile
            if tops[pile - 1]:
                raise _bad("two-tops", a=tops[pile - 1], b=planet, pile=pile)
            tops[pile - 1] = planet
        for planet in list(self.planets.free):
            pile = self.box.planets[planet].pile
            if not tops[pile - 1] and NewPlanet(pile) not in todo:
                tops[pile - 1] = self.planets.one(planet)
        return tuple(tops)

    def task(self, text: str, phase: Moment) -> Task:
        name, _, about = " ".join(text.lower().split()).partition(" ")
        what = phrase("stellarium.pending-task", p=phase)
        kind = TASKS[one_of(name, [kind.name for kind in _TASKS_IN.get(phase, ())], what)]
        return kind(*(self._task_field(field.name, about) for field in fields(kind)))

    def _task_field(self, name: str, word: str) -> str | int:
        if name == "element":
            return Element(one_of(word, map(str, ELEMENTS), phrase("stellarium.element")))
        if name == "pile":
            return int(one_of(word, map(str, PILES), phrase("stellarium.pile")))
        return self.entities.known(word)


def _phase(given: Fields) -> Moment:
    usual = COLLIDE if given.collision else ACTION
    phase = given.phase or ((ADJUST if given.test.dice else PREPARE) if given.test else usual)
    testing = phase in (PREPARE, ADJUST, RESPOND)
    if (phase == COLLIDE) != bool(given.collision) or (
        phase != FINISH and testing != bool(given.test)
    ):
        raise _bad("phase")
    return phase


def read(box: Box, element_die: ElementDie, position: Mapping[str, object]) -> State:
    given, dealer = validate(Fields, dict(position), BadSetup), _Dealer(box)
    tiles, entities, phase = dealer.tiles, dealer.entities, _phase(given)
    todo = [dealer.task(text, phase) for text in given.pending]
    players = [*given.players, SeatFields(), SeatFields()][:2]
    seats = [dealer.seat(player, players[player], players[1 - player]) for player in (0, 1)]

    colliding = tiles.take(given.collision.tiles if given.collision else [])
    discards, drawn, bag = map(tiles.pile, (given.discards, given.drawn, given.bag or []))
    for player, seat in enumerate(seats):
        if players[player].hand is None:
            seats[player] = seat._replace(hand=dealer.starting_hand(player))
    if given.bag is None:
        bag = tiles.rest()
    discards = cards.add(discards, *tiles.rest())

    under, gone, display = map(entities.take, (given.under, given.gone, given.display or []))
    if given.display is None:
        first = sorted(entities.free, key=lambda e: not (given.test and given.test.entity == e))
        display = entities.take(first[: max(0, DISPLAY - todo.count(NewEntity()))])
    if len(display) + todo.count(NewEntity()) > DISPLAY:
        raise _bad("display-full")
    aimed = [given.collision.planet] if given.collision else []
    tops = dealer.tops([*given.planets, *(p for p in aimed if p not in given.planets)], todo)

    returned = dealer.tokens(given.returned)
    for held, task in ((drawn, Drop()), (returned, Restore())):
        if held and task not in todo:
            todo.append(task)
    state = State(
        box,
        element_die,
        tuple(seats),
        turn=given.turn,
        phase=phase,
        todo=tuple(todo),
        bag=bag,
        discards=discards,
        drawn=drawn,
        planets=tops,
        stacked=dealer.planets.rest(),
        display=display,
        deck=entities.rest(),
        under=tuple(sorted(under)),
        gone=tuple(sorted(gone)),
        reserve=tuple(sorted(dealer.reserve.elements())),
        returned=returned,
        used=tuple(map(entities.known, given.used)),
        passes=given.passes,
    )
    if phase in (ACTION, COLLIDE) and end.has_last_planet(state.seat):
        raise _bad("already-over")
    if given.collision:
        state = _with_collision(state, given.collision, colliding)
    return _with_test(state, given.test, entities.known(given.test.entity)) if given.test else state


def _with_collision(state: State, given: CollisionFields, tiles: tuple[str, ...]) -> State:
    box = state.box
    missing = box.planets[given.planet].cost.minus(total(box.tiles[t].core for t in tiles))
    if given.missing is not None:
        missing = mix_of(given.missing)
    sensible = missing != NOTHING and min(missing) >= 0 and sum(missing) <= 36
    if not (sensible and box.sums.can_make(missing, state.seat.tiles, *planets.leeway(state))):
        raise _bad("collision")
    return state._replace(collision=Collision(given.planet, missing, tiles))


def _with_test(state: State, given: TestFields, entity: str) -> State:
    could_live = entity in state.display and state.seat.empty_planets
    if state.phase != FINISH and not could_live and entity not in state.seat.unevolved:
        raise _bad("test-entity", card=entity)
    test = dice.test_for(state, entity)
    asks = test.asks if given.asks is None else Mix(**given.asks)
    need = dice.need_for(state, asks) if given.need is None else Mix(**given.need)
    water_die = given.water_die or test.water_die
    test = test._replace(asks=asks, need=need, water_die=water_die, dice=mix_of(given.dice))
    if asks == NOTHING or not need.named().keys() <= asks.named().keys():
        raise _bad("test-gaps")
    state = state._replace(test=test)
    for element, face in given.dice.items():
        if element not in test.elements or dice.no_face(state, element, face):
            raise _bad("test-face", element=element, face=face)
    if state.phase == ADJUST:
        rolls = [dice.Roll(element) for element in test.elements if not test.dice.of(element)]
        return state.then(*(roll for roll in rolls if roll not in state.todo))
    if test.dice != NOTHING if state.phase == PREPARE else not test.rolled:
        raise _bad("test-dice")
    return state
