"""How `greedy` plays a test."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.engine.moves import Move, spell
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.odds.chances import as_it_stands, plain_helps
from gamecore.stellarium.rules import dice
from gamecore.stellarium.rules.elements import WATER, Element, gap
from gamecore.stellarium.rules.entity_powers import SET
from gamecore.stellarium.rules.state import BOARD, LOOSE, State, Test
from gamecore.stellarium.rules.tile_powers import LOWER, LOWERING


def prepare(state: State, moves: Sequence[Move]) -> Move:
    """A power is used if it adds to the chance: by a tenth or more, if it costs a tile."""
    test, held = state.test, plain_helps(state)
    assert test is not None
    best, most = spell("ready"), float(as_it_stands(state, test, held))
    for move in moves:
        name = STELLARIUM.read(move)[0]
        if name in ("retype", "use retype", "use d8"):
            way = test._replace(water_die=8)
            if name != "use d8":
                way = dice.retyped(state, test, *map(Element, move.args[-2:]))
            odds = float(as_it_stands(state, way, held)) - (0.001 if name == "retype" else 0.1)
            if odds > most:
                best, most = move, odds
    return best


def adjust(state: State, moves: Sequence[Move]) -> Move:
    """Free rerolls first, then the cheapest sure repair, then any reroll."""
    test = state.test
    assert test is not None
    if missed := test.missed:
        repair = _repair(state, test)
        # With water in the middle, no face of the element's die may be far enough.
        far = max(test.dice.water - 1, state.element_die - test.dice.water)
        die = WATER if far < max(map(test.need.of, missed)) else missed[0]
        wishes = [f"reroll {die}"] if die != WATER or not repair else []
        for wish in [*wishes, repair, f"use reroll {die}", "reroll water"]:
            if wish in moves:
                return Move(wish)
    return spell("settle")


def respond(state: State, moves: Sequence[Move]) -> Move:
    """It forces the die with the least to spare."""
    test = state.test
    assert test is not None
    spare = {element: test.gap(element) - need for element, need in test.need.named().items()}
    wishes = (spell("use force", element) for element in sorted(spare, key=spare.__getitem__))
    return next((wish for wish in wishes if wish in moves), spell("allow"))


def _turn(state: State, element: Element, face: int, goal: int) -> tuple[int, str] | None:
    """The fragments that it takes to bring a die to a face, and the first move, if it can."""
    if face == goal:
        return 0, ""
    if any(side.power is SET and side.element is element for side in state.unspent()):
        return 0, f"set {element} {goal}"
    seat = state.seat
    stride = dice.stride(state)
    count = -(-abs(goal - face) // stride)
    if count > seat.loose.of(element) + seat.board.of(element):
        return None
    step = max(-stride, min(stride, goal - face))
    return count, f"spend {element} {step:+} {LOOSE if seat.loose.of(element) else BOARD}"


def _repair(state: State, test: Test) -> str:
    """The first move of the cheapest way to pass with no reroll, if there is one."""
    tiles, plans = state.held(state.seat).count(LOWER), []
    for water in range(1, test.water_die + 1):
        if not (first := _turn(state, WATER, test.dice.water, water)):
            continue
        steps, left = [first], tiles
        for element, need in test.need.named().items():
            if not (way := _widen(state, test, element, water, need, left)):
                break
            left -= way[0]
            steps.append((way[1] + 2 * way[0], f"use lower {element}" if way[0] else way[2]))
        else:
            plans.append((sum(cost for cost, _ in steps), next(m for _, m in steps if m)))
    return min(plans)[1] if plans else ""


def _widen(
    state: State, test: Test, element: Element, water: int, need: int, tiles: int
) -> tuple[int, int, str] | None:
    """The fewest tiles, then the fewest fragments, that meet one gap, and the first move."""
    for used in range(tiles + 1):
        faces = range(1, state.element_die + 1)
        goals = (face for face in faces if gap(water, face) >= need - LOWERING * used)
        ways = [
            way for goal in goals if (way := _turn(state, element, test.dice.of(element), goal))
        ]
        if ways:
            return used, *min(ways)
    return None
