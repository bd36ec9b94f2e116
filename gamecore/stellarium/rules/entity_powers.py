"""Pouvoirs des entités: the twenty-five powers on the entities, in the rulebook's order."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from gamecore.engine import cards
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Verb, each
from gamecore.stellarium.rules import dice, planets
from gamecore.stellarium.rules.components import ONCE, PERMANENT
from gamecore.stellarium.rules.elements import ELEMENTS, TESTED, WATER, Element
from gamecore.stellarium.rules.evolving import cannot_evolve, turn_up, turned
from gamecore.stellarium.rules.powers import Choice, EntityPower, EntityVerb, wake
from gamecore.stellarium.rules.state import (
    ADJUST,
    COLLIDE,
    PREPARE,
    Being,
    State,
    Task,
    tell,
    unless_in,
)
from gamecore.stellarium.rules.supply import Draw, Gain, NewEntity, Stock, Token

FRAGMENTS = EntityPower(
    "fragments", elements=ELEMENTS, once=lambda being, side: [Gain(side.shown)] * 2
)


def steal(state: State, log: Log, tile: str) -> State:
    state = state.task_done().with_seats(state.seat.with_tile(tile), state.rival.without_tile(tile))
    return tell(state, log, "steal", tile=state.name(tile), at=tile)


class Steal(Choice, name="steal"):
    verb = Verb(
        "steal TILE",
        steal,
        example="steal t07",
        options=lambda state: each(state.rival.hand),
        refusal=lambda state, tile: unless_in(state.rival.hand, state, tile, "steal-ruling"),
    )


STEAL = EntityPower("steal", once=lambda being, side: [Steal()])


@dataclass(frozen=True)
class Flip(Task, name="flip"):
    entity: str

    def without_move(self, state: State, log: Log) -> State:
        able = self.entity in state.seat.unevolved
        return turn_up(state, log, self.entity, "flip") if able else state


FLIP = EntityPower("flip", once=lambda being, side: [Flip(being.id)])

STORE = EntityPower("store", stores=True, lasts=[PERMANENT], once=lambda being, side: [Stock()])


def _cannot_reroll(state: State, element: Element) -> Refusal | None:
    return dice.not_the_usual_die(state) if element is WATER else dice.no_die(state, element)


def reroll(state: State, log: Log, element: Element) -> State:
    return dice.pick_up(state, log, element, event="reroll-water" if element is WATER else "reroll")


REROLL = EntityPower(
    "reroll",
    elements=TESTED,
    verb=EntityVerb(
        "reroll ELEMENT",
        reroll,
        when=[ADJUST],
        example="reroll gas",
        options=dice.each_die,
        refusal=_cannot_reroll,
    ),
)

WAIVE = EntityPower(
    "waive",
    drops=1,
    verb=EntityVerb(
        "waive ELEMENT",
        partial(planets.change, event="waive"),
        when=[COLLIDE],
        example="waive fire",
        options=planets.lacking,
        refusal=planets.cannot_change,
    ),
)

POINTS = EntityPower("points", most=99, scores=lambda side, others: side.amount)

LEAP = EntityPower("leap", stride=2)

TOKEN = EntityPower("token", once=lambda being, side: [Token()])

STEADY = EntityPower("steady", steady=True)

DRAW = EntityPower("draw", once=lambda being, side: [Draw(), Draw()])


def _replacements(state: State) -> tuple[str, ...]:
    mine = state.seat.being(state.due(Replace).entity)
    return (*state.display, *sorted(state.deck + state.under)) if mine else ()


def replace(state: State, log: Log, entity: str) -> State:
    old = state.seat.being(state.due(Replace).entity)
    assert old is not None
    new, shown = Being(entity, planet=old.planet), entity in state.display
    state = state.with_seats(turned(state.seat, old, new))._replace(
        display=tuple(card for card in state.display if card != entity),
        deck=tuple(card for card in state.deck if card != entity),
        under=tuple(card for card in state.under if card != entity),
        gone=cards.add(state.gone, old.id),
    )
    state = (state.discarding(old.curse) if old.curse else state).task_done()
    tell(state, log, "replace", old=state.side(old).name, entity=state.name(entity), at=entity)
    return wake(state, new).then(*[NewEntity()] * shown)


@dataclass(frozen=True)
class Replace(Choice, name="replace"):
    entity: str
    verb = Verb(
        "replace ENTITY",
        replace,
        example="replace nimbus",
        options=lambda state: each(_replacements(state)),
        refusal=lambda state, card: unless_in(_replacements(state), state, card, "entity-replace"),
    )


REPLACE = EntityPower("replace", once=lambda being, side: [Replace(being.id)])

SWAP = EntityPower(
    "swap",
    swaps=1,
    verb=EntityVerb(
        "swap ELEMENT ELEMENT",
        partial(planets.change, event="swap"),
        when=[COLLIDE],
        example="swap fire gas",
        options=lambda state: [(old, new) for (old,) in planets.lacking(state) for new in ELEMENTS],
        refusal=planets.cannot_change,
    ),
)

KIN_POINTS = (0, 1, 3, 6)
KIN = EntityPower(
    "kin",
    elements=ELEMENTS,
    scores=lambda side, others: KIN_POINTS[min(3, others.count(side.element))],
)


def _cannot_regress(state: State, entity: str) -> Refusal | None:
    being, name = state.rival.being(entity), state.name(entity)
    if being is None:
        return refuse("rival-entity", card=name)
    if not being.evolved:
        return refuse("regressing", card=name)
    return refuse("entity-steady", card=name) if state.side(being).power.steady else None


def regress(state: State, log: Log, entity: str) -> State:
    old = state.rival.being(entity)
    assert old is not None
    rival = turned(state.rival, old, old._replace(evolved=False))
    state = state.task_done().with_seats(rival=rival)
    return tell(
        state, log, "regress", old=state.side(old).name, entity=state.name(entity), at=entity
    )


class Regress(Choice, name="regress"):
    verb = Verb(
        "regress ENTITY",
        regress,
        example="regress nimbus",
        options=lambda s: each(b.id for b in s.rival.entities if not _cannot_regress(s, b.id)),
        refusal=_cannot_regress,
    )


REGRESS = EntityPower("regress", once=lambda being, side: [Regress()])


@dataclass(frozen=True)
class Destroy(Task, name="destroy"):
    element: Element

    def without_move(self, state: State, log: Log) -> State:
        count = sum(seat.loose.of(self.element) for seat in state.seats)
        seats = tuple(seat._replace(loose=seat.loose.put(self.element, 0)) for seat in state.seats)
        return tell(state._replace(seats=seats), log, "destroy", element=self.element, count=count)


DESTROY = EntityPower(
    "destroy",
    elements=ELEMENTS,
    destroys=True,
    lasts=[ONCE, PERMANENT],
    once=lambda being, side: [Destroy(side.shown)],
)

REROLL_WATER = EntityPower("reroll-water", verb=REROLL.verb, die=WATER)

RETYPE = EntityPower(
    "retype",
    verb=EntityVerb(
        "retype ELEMENT ELEMENT",
        partial(dice.retype, event="retype"),
        when=[PREPARE],
        example="retype gas fire",
        options=lambda state: dice.retypes(dice.test(state)),
        refusal=dice.cannot_retype,
    ),
)

RAISE = EntityPower("raise", elements=TESTED, hinders=1)

BURDEN = EntityPower("burden", levels=-1)

LOWER = EntityPower("lower", elements=TESTED, most=2, eases=True)

SET = EntityPower(
    "set",
    elements=ELEMENTS,
    verb=EntityVerb(
        "set ELEMENT FACE",
        partial(dice.put_die, event="set"),
        when=[ADJUST],
        example="set gas 1",
        options=lambda s: [
            (die, face) for (die,) in dice.each_die(s) for face in dice.faces(s, die)
        ],
        refusal=lambda s, die, face: dice.no_die(s, die) or dice.no_face(s, die, face),
    ),
)


class Evolve(Choice, name="evolve"):
    verb = Verb(
        "evolve ENTITY",
        lambda state, log, entity: turn_up(state.task_done(), log, entity, "evolve-free"),
        example="evolve nimbus",
        options=lambda state: each(state.seat.unevolved),
        refusal=cannot_evolve,
    )


EVOLVE = EntityPower("evolve", once=lambda being, side: [Evolve()])


def _cannot_return(state: State, value: str) -> Refusal | None:
    if value not in state.seat.tokens:
        return refuse("own-token", points=int(value))
    return refuse("entity-exchange") if len(state.returned) >= len(state.reserve) else None


def give_back(state: State, log: Log, value: str) -> State:
    """Its replacement is drawn once the player has finished choosing."""
    state = state.with_seats(state.seat._replace(tokens=cards.remove(state.seat.tokens, value)))
    state = state._replace(returned=cards.add(state.returned, value))
    state = state.task_done().then(Exchange(), Token())
    return tell(state, log, "return", secret=((state.player,), {"points": int(value)}))


class Exchange(Choice, name="exchange"):
    verb = Verb(
        "return VALUE",
        give_back,
        example="return 0",
        options=lambda state: each(dict.fromkeys(state.seat.tokens)),
        refusal=_cannot_return,
    )


class Restore(Task, name="restore"):
    def without_move(self, state: State, log: Log) -> State:
        return state._replace(reserve=cards.add(state.reserve, *state.returned), returned=())


EXCHANGE = EntityPower("exchange", once=lambda being, side: [Exchange(), Restore()])


def _homes(state: State) -> dict[str, Being]:
    return {being.planet: being for being in state.seat.entities if being.planet}


def _cannot_vacate(state: State, planet: str) -> Refusal | None:
    refusal = unless_in(state.seat.planets, state, planet, "own-planet")
    return refusal or unless_in(_homes(state), state, planet, "entity-vacate")


def vacate(state: State, log: Log, planet: str) -> State:
    being = _homes(state)[planet]
    state = state.task_done().with_seats(state.seat.with_being(being, being._replace(planet="")))
    name, at = state.name(being.id), [planet, being.id]
    return tell(state, log, "vacate", planet=state.name(planet), entity=name, at=at)


class Vacate(Choice, name="vacate"):
    verb = Verb(
        "vacate PLANET",
        vacate,
        example="vacate cinder",
        options=lambda state: each(_homes(state)),
        refusal=_cannot_vacate,
    )


VACATE = EntityPower("vacate", once=lambda being, side: [Vacate()])

ENTITY_POWERS = {p.name: p for p in globals().values() if isinstance(p, EntityPower)}
