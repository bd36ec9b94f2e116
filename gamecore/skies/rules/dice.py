"""Phase 1: roll the five workers, and place one in each column."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement, product

from gamecore.engine.luck import Luck
from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.skies.rules import cities, robots, sky
from gamecore.skies.rules.board import BASE_ROWS, COLUMNS, DEPTH, GUNS, WORKER_DICE
from gamecore.skies.rules.state import State, pips

FACES = range(1, 7)


def _six_is_due(s: State) -> bool:
    return cities.starts_with_a_six(s.board) and not s.workers and "w" in s.to_roll


def throw(s: State, luck: Luck) -> Move:
    """Each of the five dice has its own digit, so a reroll of fewer dice meets the same luck."""
    number, colours = luck.below(6 ** len(WORKER_DICE)), s.to_roll
    faces = [number // 6**die % 6 + 1 for die in range(len(WORKER_DICE))]
    greys, whites = faces[: colours.count("g")], faces[3 : 3 + colours.count("w")]
    if _six_is_due(s):
        whites[0] = 6
    return _roll_of(sorted(greys), sorted(whites))


def _roll_of(greys: Sequence[int], whites: Sequence[int]) -> Move:
    return spell("roll", *[f"g{n}" for n in greys], *[f"w{n}" for n in whites])


def rolls(s: State) -> list[Move]:
    return [move for move in _every_roll(s.to_roll) if not roll_refusal(s, *move.args)]


@cache
def _every_roll(colours: str) -> list[Move]:
    faces = (combinations_with_replacement(FACES, colours.count(colour)) for colour in "gw")
    return [_roll_of(greys, whites) for greys, whites in product(*faces)]


def roll_refusal(s: State, *dice: str) -> Refusal | None:
    if "".join(die[0] for die in dice) != s.to_roll:
        rule = "reroll" if s.workers else "roll"
        return refuse(rule, grey=s.to_roll.count("g"), white=s.to_roll.count("w"))
    if _six_is_due(s) and "w6" not in dice:
        return refuse("washington-six")
    return None


def roll(s: State, log: Log, *dice: str) -> State:
    kind = "rerolled" if s.workers else "rolled-with-six" if _six_is_due(s) else "rolled"
    s = s._replace(phase="dice", hand=dice, to_roll="")
    log(kind, s, dice=dice, round=s.round)
    return s


def boost_refusal(s: State, die: str) -> Refusal | None:
    if not cities.may_boost(s.board):
        return refuse("washington-boost")
    if s.workers or s.boosted:
        return refuse("boost-once")
    if die not in s.hand:
        return refuse("die-in-hand", die=die, hand=s.hand)
    return refuse("boost-six") if pips(die) == 6 else None


def boost(s: State, log: Log, die: str) -> State:
    s = s._replace(hand=tuple(sorted((*_hand_without(s, die), f"{die[0]}6"))), boosted=True)
    log("boosted", s, die=die)
    return s


def open_columns(s: State) -> list[str]:
    taken = "".join(s.workers)
    return [column for column in COLUMNS if column not in taken]


def place_refusal(s: State, die: str, space: str) -> Refusal | None:
    if die not in s.hand:
        return refuse("die-in-hand", die=die, hand=s.hand)
    if space[0] not in open_columns(s):
        return refuse("one-per-column", column=space[0], free=open_columns(s))
    return _ground_refusal(die, space, s.excavator, s.digger)


def _ground_refusal(die: str, space: str, excavator: str, digger: str | None) -> Refusal | None:
    steps = DEPTH[space] - DEPTH[excavator]
    if steps == 0:
        return refuse("excavator-space", space=space)
    if steps > 0 and digger:
        return refuse("one-digger", space=space, digger=digger)
    if steps > pips(die):
        return refuse("dig-distance", space=space, steps=steps, value=pips(die))
    return None


def moves(s: State) -> list[Move]:
    """The placements pass the three tests of `place_refusal`; the last one is cached."""
    allowed: list[Move] = []
    columns, digger, dice = open_columns(s), s.digger, dict.fromkeys(s.hand)
    for die in dice:
        for column in columns:
            allowed += _placements_in(column, die, s.excavator, digger)
    if cities.may_boost(s.board):
        allowed += [spell("boost", die) for die in dice if not boost_refusal(s, die)]
    return allowed


@cache
def _placements_in(column: str, die: str, excavator: str, digger: str | None) -> list[Move]:
    spaces = [f"{column}{row}" for row in range(1, BASE_ROWS + 1)]
    allowed = [space for space in spaces if not _ground_refusal(die, space, excavator, digger)]
    return [Move.of("place", die, space) for space in allowed]


def place(s: State, log: Log, die: str, space: str) -> State:
    if space in s.robots:
        s = robots.remove(s, space)
        log("robot-displaced", s, space=space)
    s = s._replace(hand=_hand_without(s, die), workers={**s.workers, space: die})
    log("placed" if s.excavated(space) else "placed-to-dig", s, die=die, space=space)

    distance = pips(die)
    if space in GUNS:
        distance -= 1
        log("aa-gun", s, value=pips(die), distance=distance)
    s = sky.descend(s, space[0], distance, log)

    if s.outcome:
        return s
    if not s.hand:
        s = s._replace(phase="rooms")
        log("all-placed", s)
    elif die[0] == "w":
        s = s._replace(phase="roll", hand=(), to_roll="".join([left[0] for left in s.hand]))
        log("reroll-due", s, count=len(s.to_roll))
    return s


def _hand_without(s: State, die: str) -> tuple[str, ...]:
    at = s.hand.index(die)
    return s.hand[:at] + s.hand[at + 1 :]
