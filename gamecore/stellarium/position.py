"""Setting up: the start of a game, or any position, whole or partial."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from gamecore.engine import cards
from gamecore.engine.cards import Pile
from gamecore.formats.schema import validate
from gamecore.stellarium.pack import PILES
from gamecore.stellarium.position_fields import CollisionFields, Fields, SeatFields, TestFields
from gamecore.stellarium.rules import life, planets, turn
from gamecore.stellarium.rules.box import Box
from gamecore.stellarium.rules.gap import ELEMENTS
from gamecore.stellarium.rules.mix import NOTHING, Mix, total
from gamecore.stellarium.rules.powers import NEW_ENTITY, Task
from gamecore.stellarium.rules.state import (
    ACTION,
    ADJUST,
    COLLIDE,
    FINISH,
    PREPARE,
    RESPOND,
    Being,
    Collision,
    Seat,
    State,
)
from gamecore.words.errors import BadSetup, one_of
from gamecore.words.text import Text, phrase, quote

DISPLAY = 6
_PILES = [str(pile + 1) for pile in range(PILES)]
_ANY_TIME = ("draw", "look", "keep", "drop", "stock", "fragment", "gain")
_TASKS_IN = {
    ACTION: (*_ANY_TIME, "entity", "planet"),
    PREPARE: _ANY_TIME,
    ADJUST: (*_ANY_TIME, "roll"),
    FINISH: tuple(kind for kind in (*turn.POSSIBLE, *turn.AUTOMATIC) if kind != "roll"),
}


def _bad(english: str, french: str, **values: Any) -> BadSetup:
    return BadSetup(Text(english, french, **values))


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
                raise _bad("{card} is in two places.", "{card} est à deux endroits.", card=card)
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
                raise _bad(
                    "The pack has fewer affinity tokens worth {value} than that.",
                    "Le paquet n'a pas autant de pions d'affinité valant {value}.",
                    value=value,
                )
        return tuple(sorted(map(str, values)))

    def seat(self, player: int, given: SeatFields, other: SeatFields) -> Seat:
        start = self.box.starts[player]
        owned = self.planets.take([start, *(p for p in given.planets if p != start)])
        if len(owned) > turn.LAST_PLANET:
            raise _bad(
                "A player has at most six planets, the starting one included.",
                "Un joueur a six planètes au plus, celle de départ comprise.",
            )
        empty = [p for p in owned if all(being.planet != p for being in given.entities)]
        beings: list[Being] = []
        for being in given.entities:
            home = being.planet
            if home is None:
                home = empty.pop(0) if empty else "?"
            if home and (home not in owned or any(b.planet == home for b in beings)):
                raise _bad(
                    '{card} needs a planet of its own among its owner\'s, or planet "".',
                    '{card} exige une planète à elle parmi celles de son joueur, ou planet "".',
                    card=quote(being.id),
                )
            entity, tiles = (
                self.entities.one(being.id),
                map(self.tiles.one, (being.curse, being.tile)),
            )
            beings.append(Being(entity, being.evolved, home, *tiles))
        mine: Mapping[Any, int] = given.board
        theirs: Mapping[Any, int] = other.board
        if any(mine[element] + theirs[element] != 2 for element in mine.keys() & theirs.keys()):
            raise _bad(
                "The board holds 2 fragments of each element, between the two players.",
                "Le plateau porte 2 fragments de chaque élément, à eux deux.",
            )
        board = {element: mine.get(element, 2 - theirs.get(element, 1)) for element in ELEMENTS}
        hand, powers = self.tiles.pile(given.hand or []), self.tiles.pile(given.powers)
        tokens = self.tokens(given.tokens)
        return Seat(hand, powers, _mix(board), _mix(given.loose), tokens, owned, tuple(beings))

    def starting_hand(self, player: int) -> Pile:
        tiles = self.box.tiles
        return self.tiles.pile([t for t in self.tiles.free if tiles[t].start == player + 1])

    def tops(self, given: Iterable[str], todo: list[Task]) -> tuple[str, ...]:
        tops = [""] * PILES
        for planet in self.planets.take(given):
            pile = self.box.planets[planet].pile
            if tops[pile - 1]:
                raise _bad(
                    "{a} and {b} cannot both be on top of pile {pile}.",
                    "{a} et {b} ne peuvent pas coiffer ensemble le tas {pile}.",
                    a=tops[pile - 1],
                    b=planet,
                    pile=pile,
                )
            tops[pile - 1] = planet
        for planet in list(self.planets.free):
            pile = self.box.planets[planet].pile
            if not tops[pile - 1] and ("planet", str(pile)) not in todo:
                tops[pile - 1] = self.planets.one(planet)
        return tuple(tops)

    def task(self, text: str, phase: str) -> Task:
        kind, _, about = " ".join(text.lower().split()).partition(" ")
        what = phrase("stellarium.pending-task-in-phase-p", p=phase)
        kind = one_of(kind, _TASKS_IN.get(phase, ()), what)
        if kind in ("power", "flip", "replace"):
            return kind, self.entities.known(about)
        if kind in ("gain", "destroy", "roll"):
            return kind, one_of(about, ELEMENTS, phrase("stellarium.element"))
        return kind, one_of(about, _PILES, phrase("stellarium.pile")) if kind == "planet" else ""


def _mix(numbers: Mapping[Any, int]) -> Mix:
    return Mix(**numbers)


def _phase(given: Fields) -> str:
    usual = COLLIDE if given.collision else ACTION
    phase = given.phase or ((ADJUST if given.test.dice else PREPARE) if given.test else usual)
    testing = phase in (PREPARE, ADJUST, RESPOND)
    if (phase == COLLIDE) != bool(given.collision) or (
        phase != FINISH and testing != bool(given.test)
    ):
        raise _bad(
            "The phase collide goes with a collision, and prepare, adjust and respond with a test.",
            "La phase collide va avec une collision ; prepare, adjust et respond, avec un test.",
        )
    return phase


def read(box: Box, element_die: int, position: Mapping[str, Any]) -> State:
    given, dealer = validate(Fields, dict(position), BadSetup), _Dealer(box)
    tiles, entities, phase = dealer.tiles, dealer.entities, _phase(given)
    todo = [dealer.task(text, phase) for text in given.pending]
    if not position:
        todo = [*(("planet", pile) for pile in _PILES), *[NEW_ENTITY] * DISPLAY]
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
        display = entities.take(first[: max(0, DISPLAY - todo.count(NEW_ENTITY))])
    if len(display) + todo.count(NEW_ENTITY) > DISPLAY:
        raise _bad("The display holds six entities.", "Le présentoir compte six entités.")
    aimed = [given.collision.planet] if given.collision else []
    tops = dealer.tops([*given.planets, *(p for p in aimed if p not in given.planets)], todo)

    returned = dealer.tokens(given.returned)
    for held, task in ((drawn, ("drop", "")), (returned, ("restore", ""))):
        if held and task not in todo:
            todo.append(task)
    state = State(
        box,
        element_die,
        given.turn,
        phase,
        tuple(todo),
        tuple(seats),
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
    if phase in (ACTION, COLLIDE) and len(state.seat.planets) >= turn.LAST_PLANET:
        raise _bad(
            "A player with six planets takes no further turn.",
            "Un joueur qui a six planètes ne joue plus de tour.",
        )
    if given.collision:
        state = _with_collision(state, given.collision, colliding)
    return _with_test(state, given.test, entities.known(given.test.entity)) if given.test else state


def _with_collision(state: State, given: CollisionFields, tiles: tuple[str, ...]) -> State:
    box = state.box
    missing = box.planets[given.planet].cost.minus(total(box.tiles[t].core for t in tiles))
    if given.missing is not None:
        missing = _mix(given.missing)
    sensible = missing != NOTHING and min(missing) >= 0 and sum(missing) <= 36
    if not (sensible and box.sums.can_make(missing, state.seat.tiles, *planets.helps(state))):
        raise _bad(
            "This collision must still lack something that the player's meteorites can bring.",
            "Il doit manquer à cette collision ce que les météorites du joueur peuvent apporter.",
        )
    return state._replace(collision=Collision(given.planet, missing, tiles))


def _with_test(state: State, given: TestFields, entity: str) -> State:
    could_live = entity in state.display and state.seat.empty_planets
    if state.phase != FINISH and not could_live and entity not in life.unevolved(state.seat):
        raise _bad(
            "A test is for an entity of the display, with an empty planet for it, "
            "or for one of the player's unevolved entities. {card} is neither.",
            "Un test vise une entité du présentoir, avec une planète vide pour elle, "
            "ou une entité non évoluée du joueur. Ce n'est pas le cas de {card}.",
            card=entity,
        )
    test = life.test_for(state, entity)
    asks = test.asks if given.asks is None else _mix(given.asks)
    need = life.need_for(state, asks) if given.need is None else _mix(given.need)
    water_die = given.water_die or test.water_die
    test = test._replace(asks=asks, need=need, water_die=water_die, dice=_mix(given.dice))
    if asks == NOTHING or not need.named().keys() <= asks.named().keys():
        raise _bad(
            "A test asks for at least one element, and needs only those that it asks for.",
            "Un test demande au moins un élément, et n'exige que ceux qu'il demande.",
        )
    for element, face in given.dice.items():
        if element not in test.elements or not 1 <= face <= state.sides_of(test, element):
            raise _bad(
                "This test has no {element} die that shows {face}.",
                "Ce test n'a pas de dé {element} qui montre {face}.",
                element=element,
                face=face,
            )
    state = state._replace(test=test)
    if state.phase == ADJUST:
        rolls = [("roll", element) for element in test.elements if not test.dice.of(element)]
        return state.then(*(roll for roll in rolls if roll not in state.todo))
    if test.dice != NOTHING if state.phase == PREPARE else not test.rolled:
        raise _bad(
            "No die is rolled in the phase prepare, and all are in respond and finish.",
            "Aucun dé n'est lancé en phase prepare ; tous le sont en respond et en finish.",
        )
    return state
