"""Pouvoir des tuiles: the ten powers on the backs of the meteorites, in the rulebook's order."""

from __future__ import annotations

from functools import partial

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import each
from gamecore.stellarium.rules import dice, planets
from gamecore.stellarium.rules.elements import WATER, Element
from gamecore.stellarium.rules.powers import TilePower, TileVerb, without_power_tile
from gamecore.stellarium.rules.state import (
    ADJUST,
    ANY_TIME,
    COLLIDE,
    PREPARE,
    RESPOND,
    State,
    tell,
)
from gamecore.stellarium.rules.supply import AnyFragment, Draw

LOWERING, FRAGMENTS_GAINED = 2, 2

POINTS = TilePower(
    "points",
    points=2,
    # It is never played: the verb is there to tell whoever tries.
    verb=TileVerb(
        "use points",
        lambda state, log: state,
        when=ANY_TIME,
        options=lambda state: (),
        refusal=lambda state: refuse("tile-points"),
    ),
)


def _not_asked(state: State, element: Element) -> Refusal | None:
    return None if dice.test(state).need.of(element) else refuse("not-asked", element=element)


def lower(state: State, log: Log, element: Element) -> State:
    test = dice.test(state)
    need = max(0, test.need.of(element) - LOWERING)
    state = state._replace(test=test._replace(need=test.need.put(element, need)))
    return dice.tell_gaps(tell(state, log, "lower", element=element, need=need), log, element)


LOWER = TilePower(
    "lower",
    verb=TileVerb(
        "use lower ELEMENT",
        lower,
        when=[ADJUST],
        example="use lower gas",
        options=dice.each_die,
        refusal=_not_asked,
    ),
)

RETYPE = TilePower(
    "retype",
    verb=TileVerb(
        "use retype ELEMENT ELEMENT",
        partial(dice.retype, event="retype-tile"),
        when=[PREPARE],
        example="use retype gas fire",
        options=lambda state: dice.retypes(dice.test(state)),
        refusal=dice.cannot_retype,
    ),
)


def draw_two(state: State, log: Log) -> State:
    return tell(state, log, "use-draw").then(Draw(), Draw())


DRAW = TilePower("draw", verb=TileVerb("use draw", draw_two, when=ANY_TIME))


def take_two(state: State, log: Log) -> State:
    return tell(state, log, "use-fragments").then(*[AnyFragment()] * FRAGMENTS_GAINED)


FRAGMENTS = TilePower("fragments", verb=TileVerb("use fragments", take_two, when=ANY_TIME))


def take_d8(state: State, log: Log) -> State:
    return tell(state._replace(test=dice.test(state)._replace(water_die=8)), log, "d8")


D8 = TilePower(
    "d8", verb=TileVerb("use d8", take_d8, when=[PREPARE], refusal=dice.not_the_usual_die)
)

REROLL = TilePower(
    "reroll",
    verb=TileVerb(
        "use reroll ELEMENT",
        partial(dice.pick_up, event="reroll-tile"),
        when=[ADJUST],
        example="use reroll gas",
        options=dice.each_die,
        refusal=dice.no_die,
    ),
)


def _cannot_force(state: State, element: Element) -> Refusal | None:
    if element is WATER and dice.test(state).water_die != dice.CURSED_DIE:
        return refuse("tile-force")
    return dice.no_die(state, element)


def force(state: State, log: Log, element: Element) -> State:
    return dice.pick_up(state._replace(phase=ADJUST), log, element, event="force")


FORCE = TilePower(
    "force",
    verb=TileVerb(
        "use force ELEMENT",
        force,
        when=[RESPOND],
        example="use force gas",
        options=dice.each_die,
        refusal=_cannot_force,
    ),
)

DISCOUNT = TilePower(
    "discount",
    drops=1,
    verb=TileVerb(
        "use discount ELEMENT",
        partial(planets.change, event="discount"),
        when=[COLLIDE],
        example="use discount fire",
        options=planets.lacking,
        refusal=planets.cannot_change,
    ),
)


def _cannot_curse(state: State, entity: str) -> Refusal | None:
    being, name = state.rival.being(entity), state.name(entity)
    if being is None:
        return refuse("rival-entity", card=name)
    if being.evolved:
        return refuse("curse-target", card=name)
    return refuse("one-curse", card=name) if being.curse else None


class _Laid(TileVerb):
    """This tile is not discarded yet: it lies on the entity until its next test."""

    def spend(self, state: State, *args: object) -> State:
        tile, being = self.tile(state), state.rival.being(str(args[0]))
        assert tile and being
        state = without_power_tile(state, tile)
        return state.with_seats(rival=state.rival.with_being(being, being._replace(curse=tile)))


CURSE = TilePower(
    "curse",
    verb=_Laid(
        "use curse ENTITY",
        lambda state, log, entity: tell(state, log, "curse", entity=state.name(entity), at=entity),
        when=ANY_TIME,
        example="use curse nimbus",
        options=lambda state: each(state.rival.unevolved),
        refusal=_cannot_curse,
    ),
)

TILE_POWERS = {power.name: power for power in globals().values() if isinstance(power, TilePower)}
