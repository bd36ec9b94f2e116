"""What practice and the lessons' predictions may ask. The rules work out every answer."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus, table_of
from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE
from gamecore.lessons.questions import NO_MOVE, Asked, Case, Figure, Kind
from gamecore.stellarium.explorers import gap_charts
from gamecore.stellarium.explorers.gap_state import Setting
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules import dice, end, planets
from gamecore.stellarium.rules.elements import NAMES, Element
from gamecore.stellarium.rules.state import ACTION, ADJUST, COLLIDE, OVER, PREPARE, State, Test
from gamecore.stellarium.table import dice_art
from gamecore.words.text import Text, phrase

_DICE_SCENE = 450, 146
_BIGGEST_HAND = 7
"""With more meteorites, a question is a search rather than a check."""


def _legal(verb: str) -> Callable[[State], list[Move]]:
    return lambda state: [move for move in STELLARIUM.legal_moves(state) if move.verb == verb]


def _played_on(state: State, until: Callable[[State], object]) -> State:
    """By the first legal moves, for what comes out the same whichever are made."""
    while not until(state):
        state = STELLARIUM.apply(state, STELLARIUM.legal_moves(state)[0])
    return state


def _ask(key: str, **values: object) -> Text:
    return phrase(f"stellarium.ask-{key}", **values)


# Planets


def _creations(state: State) -> list[str]:
    return [f"create {planet}" for planet in state.planets if planet and state.step == ACTION]


def can_create(case: Case[State]) -> Asked | None:
    state, planet = case.state, case.move.args[0]
    if case.refused == "level-gate" or any(planets.leeway(state)):
        return None
    if len(state.seat.tiles) > _BIGGEST_HAND:
        return None
    working = None
    if not case.refused:
        left = _played_on(case.after, lambda later: later.phase is not COLLIDE).seats[case.player]
        used = [state.name(tile) for tile in state.seat.tiles if tile not in left.tiles]
        working = _ask("can-create-how", tiles=used, cost=state.box.planets[planet].cost.text)
    task, parts = _ask("can-create", planet=state.name(planet)), [f"hand {case.player}"]
    return Asked(task, not case.refused, working=working, parts=[*parts, f"card {planet}"])


def past_the_gate(case: Case[State]) -> Asked | None:
    state, planet = case.state, case.move.args[0]
    number, cost = len(state.seat.planets) + 1, state.box.planets[planet].cost
    if number < min(planets.GATES) or not state.box.sums.can_make(cost, state.seat.tiles):
        return None
    have, needed = planets.levels(state, state.seat), planets.GATES.get(number, 0)
    how = _ask("gate-how" if needed else "gate-none", number=number, needed=needed, have=have)
    parts = [f"card {planet}", f"system {case.player}", f"levels {case.player}"]
    task = _ask("gate", planet=state.name(planet))
    return Asked(task, not case.refused, working=None if case.refused else how, parts=parts)


def one_more_turn(case: Case[State]) -> Asked | None:
    if len(case.state.seat.planets) != end.LAST_PLANET - 1:
        return None
    turn = case.state.turn
    goes_on = _played_on(case.after, lambda s: s.turn > turn or s.phase is OVER).phase is not OVER
    working = _ask("last-turn-yes" if goes_on else "last-turn-no")
    return Asked(_ask("last-turn", n=case.player + 1), goes_on, working=working, parts=["system"])


def hand_after_recycling(case: Case[State]) -> Asked | None:
    state, tile = case.state, case.move.args[0]
    if tile not in state.seat.hand or len(state.seat.tiles) > _BIGGEST_HAND or len(state.bag) < 9:
        return None
    before, after = len(state.seat.tiles), _played_on(case.after, lambda later: not later.todo)
    count = len(after.seat.tiles)
    working = _ask("recycling-how", before=before, more=count - before, after=count)
    task = _ask("recycling", tile=state.name(tile), n=before)
    return Asked(task, count, range(before - 1, before + 4), working, [f"card {tile}"])


# Life


def can_breathe(case: Case[State]) -> Asked | None:
    state, entity = case.state, case.move.args[0]
    empty = [state.name(planet) for planet in state.seat.empty_planets]
    working = None if case.refused else _ask("can-breathe-how", planets=empty)
    task, parts = _ask("can-breathe", entity=state.name(entity)), [f"system {case.player}"]
    return Asked(task, not case.refused, working=working, parts=[*parts, f"card {entity}"])


def tokens_earned(case: Case[State]) -> Asked | None:
    state, event = case.state, case.event("affinity")
    if event is None:
        return None
    entity, planet = dice.test(state).entity, case.move.args[0]
    task = _ask("tokens", entity=state.name(entity), planet=state.name(planet))
    return Asked(task, event.values["count"], parts=[f"card {entity}", f"card {planet}"])


def levels_after(case: Case[State]) -> Asked | None:
    """Of a new entity or an evolved one, unless a power turns one over again."""
    state, arrived = case.state, case.event("inhabit") or case.event("evolve")
    if arrived is None or case.event("flip"):
        return None
    entity, seat = dice.test(state).entity, case.after.seats[case.player]
    sides = [_ask("level-of", name=s.name, n=s.level + s.power.levels) for s in state.sides(seat)]
    count = planets.levels(case.after, seat)
    task = _ask("levels-evolve" if case.event("evolve") else "levels", entity=state.name(entity))
    working = _ask("levels-how", entities=sides, n=count)
    return Asked(task, count, working=working, parts=[f"system {case.player}", f"card {entity}"])


def levels_with_a_burden(case: Case[State]) -> Asked | None:
    side = case.state.box.entities[dice.test(case.state).entity].sides[0]
    return levels_after(case) if side.power.levels else None


# The dice


def _to_roll(case: Case[State], *counts: int) -> Test | None:
    """The test that is about to be rolled, if it needs gaps in that many elements."""
    test = case.state.test
    ready = test and case.state.step == PREPARE and test.need == test.asks
    return test if test and ready and len(test.need.named()) in counts else None


def _rolled(state: State) -> State:
    """The board would show the gaps of real dice, so the question supposes some."""
    luck = Luck(state.turn, len(state.bag), len(state.discards), *dice.test(state).need)
    state = STELLARIUM.apply(state, Move("ready"))
    while STELLARIUM.actor(state) == CHANCE:
        state = STELLARIUM.apply(state, STELLARIUM.chance(state, luck))
    return state


def _dice_alone(state: State, *, needs: bool = True) -> Figure:
    """The dice of the test, and the gaps that it needs: the rest of the table is no help."""
    test = dice.test(state)

    def draw(lang: str) -> Scene:
        scene = Scene(*_DICE_SCENE, lang)
        step = min(scene.width / len(test.elements), 150)
        for number, element in enumerate(test.elements):
            x = scene.width / 2 + step * (number - (len(test.elements) - 1) / 2)
            sides = state.element_die if number else test.water_die
            dice_art.die(scene, x, 52, 76, element, sides, test.dice.of(element) or None)
            scene.text(x, 108, NAMES[element], 14, theme.MUTED)
            if number and needs:
                need = _ask("need", n=test.need.of(element))
                scene.text(x, 130, need, 14, theme.PICKED, bold=True, fit=step - 4)
        return scene

    return draw


def _dice_shown(state: State) -> tuple[list[Text], Figure]:
    """In words, and on the table with their gaps."""
    faces = dice.test(state).dice
    words = [_ask("face", element=NAMES[e], face=faces.of(e)) for e in dice.test(state).elements]
    view, focus = STELLARIUM.view(state, "public"), Focus(lit=["stage"], close=True)
    return words, lambda lang: table_of(STELLARIUM).scene(view, focus, lang)


def how_wide(case: Case[State]) -> Asked | None:
    if not _to_roll(case, 1):
        return None
    rolled = _rolled(case.state)
    test, (faces, figure) = dice.test(rolled), _dice_shown(rolled)
    low, high = sorted(test.dice.named().values())
    gap, picture = test.gap(test.elements[1]), _dice_alone(rolled, needs=False)
    working = _ask("gap-how", high=high, low=low, gap=gap)
    return Asked(_ask("gap", dice=faces), gap, (), working, figure=figure, picture=picture)


def passes(case: Case[State]) -> Asked | None:
    if not _to_roll(case, 1, 2, 3):
        return None
    rolled = _rolled(case.state)
    test, (faces, figure) = dice.test(rolled), _dice_shown(rolled)
    working = _ask(
        "passes-no" if test.missed else "passes-yes", missed=[NAMES[e] for e in test.missed]
    )
    task, picture = _ask("passes", dice=faces), _dice_alone(rolled)
    return Asked(task, not test.missed, (), working, figure=figure, picture=picture)


def gap_after_spending(case: Case[State]) -> Asked | None:
    test, (die, step, _) = dice.test(case.state), case.move.args
    if len(test.asks.named()) > 1:
        return None
    task = _ask("spend", element=NAMES[Element(die)], step=step.replace("-", "−"))
    gap = dice.test(case.after).gap(test.elements[1])
    return Asked(task, gap, parts=["stage"], picture=_dice_alone(case.state, needs=False))


def opponent_gains(case: Case[State]) -> Asked | None:
    element, source = Element(case.move.args[0]), case.move.args[2]
    task = _ask(f"crossing-{source}", element=NAMES[element])
    return Asked(task, case.after.rival.board.of(element), range(3), parts=["fragments"])


def compensation(case: Case[State]) -> Asked | None:
    if not case.event("fail") or len(offered := STELLARIUM.legal_moves(case.after)) > 1:
        return None
    element = offered[0].args[0]
    choices = {"none": _ask("failure-none"), **{str(e): name for e, name in NAMES.items()}}
    working = _ask("failure-how", element=choices[element])
    return Asked(_ask("failure"), element, choices, working, ["stage"])


# Odds


def _setting(state: State, fragments: Mapping[Element, int], rerolls: int = 0) -> Setting:
    test = dice.test(state)
    return Setting(test.need.named(), fragments, test.water_die, state.element_die, rerolls)


def _grid(setting: Setting) -> Figure:
    return lambda lang: gap_charts.alone(setting, {}, lang)


def _counted(task: Text, state: State, fragments: Mapping[Element, int]) -> Asked:
    setting = _setting(state, fragments)
    rolls = setting.water_die * setting.element_die ** len(setting.need)
    working = _ask("chance-how", n=int(setting.chance() * rolls), all=rolls)
    return Asked(
        task, setting.chance(), (), working, figure=_grid(setting), picture=_dice_alone(state)
    )


def bare_chance(case: Case[State]) -> Asked | None:
    return _counted(_ask("chance"), case.state, {}) if _to_roll(case, 1, 2) else None


def chance_with_a_fragment(case: Case[State]) -> Asked | None:
    if not (test := _to_roll(case, 1)):
        return None
    element = test.elements[1]
    task = _ask("chance-fragment", element=NAMES[element])
    return _counted(task, case.state, {element: 1})


def chance_with_a_reroll(case: Case[State]) -> Asked | None:
    test = case.state.test
    if not (test and case.state.step == ADJUST and test.missed and len(test.elements) == 2):
        return None
    setting, rolled = _setting(case.state, {}, rerolls=1), test.dice.named()
    bare = _setting(case.state, {})
    ways = [
        _ask("reroll-of", element=NAMES[die], odds=str(bare.chance({kept: rolled[kept]})))
        for die, kept in (test.elements, test.elements[::-1])
    ]
    working = _ask("reroll-how", ways=ways)
    picture = _dice_alone(case.state)
    return Asked(
        _ask("reroll"), setting.chance(rolled), (), working, figure=picture, picture=picture
    )


def shared_water(case: Case[State]) -> Asked | None:
    if not _to_roll(case, 2):
        return None
    both, apart = _setting(case.state, {}), Fraction(1)
    for element, need in both.need.items():
        apart *= Setting({element: need}, {}, both.water_die, both.element_die, 0).chance()
    answer = "same" if both.chance() == apart else "more" if both.chance() > apart else "less"
    choices = {key: _ask(f"shared-{key}") for key in ("less", "same", "more")}
    working = _ask("shared-how", both=float(both.chance()), apart=float(apart))
    picture = _dice_alone(case.state)
    return Asked(_ask("shared"), answer, choices, working, figure=_grid(both), picture=picture)


QUESTIONS = [
    Kind("can-create", "collision-exact", can_create, _creations),
    Kind("past-the-gate", "level-gate", past_the_gate, _creations),
    Kind("hand-after-recycling", "recycle", hand_after_recycling, _legal("recycle")),
    Kind(
        "can-breathe",
        "empty-planet",
        can_breathe,
        lambda state: [f"life {entity}" for entity in state.display if state.step == ACTION],
    ),
    Kind("how-wide", "gap", how_wide, NO_MOVE),
    Kind("passes", "test", passes, NO_MOVE),
    Kind("bare-chance", "faces", bare_chance, NO_MOVE),
    Kind("shared-water", "yardstick", shared_water, NO_MOVE),
    Kind("gap-after-spending", "fragment", gap_after_spending, _legal("spend")),
    Kind("chance-with-a-fragment", "fragment", chance_with_a_fragment, NO_MOVE),
    Kind("opponent-gains", "crossing", opponent_gains, _legal("spend")),
    Kind("chance-with-a-reroll", "tile-reroll", chance_with_a_reroll, NO_MOVE),
    Kind("compensation", "failure", compensation, _legal("settle")),
    Kind("tokens-earned", "affinity", tokens_earned, _legal("inhabit")),
    Kind("levels-after-evolving", "levels", levels_after, _legal("settle")),
    Kind("levels-with-a-burden", "burden-ruling", levels_with_a_burden, _legal("inhabit")),
    Kind("one-more-turn", "end", one_more_turn, _legal("create")),
]
