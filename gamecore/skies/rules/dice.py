"""Phase 1: roll the five workers, and place one in each column."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import product

from gamecore.engine.luck import Luck
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Chance, Phase, Verb, each
from gamecore.skies.rules import cities, notation, robots, sky
from gamecore.skies.rules.board import COLUMNS, GUNS, PATH, Space
from gamecore.skies.rules.pieces import DICE, GREY, WHITE, WORKER_DICE, Die
from gamecore.skies.rules.state import Stage, State
from gamecore.words.text import either

Dice = tuple[Die, ...]

# Rolling


def roll(s: State, log: Log, *dice: Die) -> State:
    kind = "rerolled" if s.workers else "rolled-with-six" if _six_is_due(s) else "rolled"
    s = s._replace(phase=Stage.DICE, hand=dice, to_roll="")
    log(kind, s, dice=dice, round=s.round)
    return s


def roll_refusal(s: State, *dice: Die) -> Refusal | None:
    if _colours(dice) != s.to_roll:
        rule = "reroll" if s.workers else "roll"
        return refuse(rule, grey=s.to_roll.count(GREY), white=s.to_roll.count(WHITE))
    if _six_is_due(s) and Die.W6 not in dice:
        return refuse("washington-six")
    return None


def _colours(dice: Iterable[Die]) -> str:
    return "".join([die.colour for die in dice])


def _six_is_due(s: State) -> bool:
    return not s.workers and cities.starts_with_a_six(s.board) and WHITE in s.to_roll


@cache
def _ways_to_roll(colours: str, with_a_six: bool) -> list[tuple[Dice, int]]:
    """Each hand that dice of these colours can give, and in how many ways."""
    faces = [DICE[colour] for colour in colours]
    if with_a_six:
        faces[colours.index(WHITE)] = [Die.W6]
    return sorted(Counter(tuple(sorted(dice)) for dice in product(*faces)).items())


def _throw(s: State, luck: Luck) -> Dice:
    """One number gives all five dice, a digit each, so that any reroll meets the same luck."""
    number = luck.below(6 ** len(WORKER_DICE))
    dice = []
    for colour in (GREY, WHITE):
        first = WORKER_DICE.index(colour)
        for digit in range(first, first + s.to_roll.count(colour)):
            dice.append(DICE[colour][number // 6**digit % 6])
    if _six_is_due(s):
        dice[s.to_roll.index(WHITE)] = Die.W6
    return tuple(sorted(dice))


def _which_roll(s: State) -> tuple[int, int]:
    """The round, and how many white dice it has seen placed."""
    return s.round, _colours(s.workers.values()).count(WHITE)


ROLL = Chance(
    "roll FACE...",
    roll,
    example="roll g2 g4 g6 w1 w5",
    refusal=roll_refusal,
    outcomes=lambda s: _ways_to_roll(s.to_roll, _six_is_due(s)),
    place=_which_roll,
    pick=_throw,
    tidy=notation.colour_the_faces,
)

# Placing


def place(s: State, log: Log, die: Die, space: Space) -> State:
    """After a white die, the dice that are left are rolled again."""
    s = place_worker(s, log, die, space)
    if die.colour == WHITE and s.hand and not s.outcome:
        s = s._replace(phase=Stage.ROLL, hand=(), to_roll=_colours(s.hand))
        log("reroll-due", s, count=len(s.to_roll))
    return s


def place_worker(s: State, log: Log, die: Die, space: Space) -> State:
    """The die goes to its space, and its column's ships come down."""
    if space in s.robots:
        s = robots.remove(s, space)
        log("robot-displaced", s, space=space)
    s = s._replace(hand=_hand_without(s, die), workers={**s.workers, space: die})
    log("placed" if s.excavated(space) else "placed-to-dig", s, die=die, space=space)

    distance = die.pips
    if space in GUNS:
        distance -= 1
        log("aa-gun", s, value=die.pips, distance=distance, space=space)
    s = sky.descend(s, space[0], distance, log)

    if not s.hand and not s.outcome:
        s = s._replace(phase=Stage.ROOMS)
        log("all-placed", s)
    return s


def place_refusal(s: State, die: Die, space: Space) -> Refusal | None:
    if die not in s.hand:
        return refuse("die-in-hand", die=die, hand=s.hand)
    if space[0] not in open_columns(s):
        return refuse("one-per-column", column=space[0], free=either(open_columns(s)))
    if s.digger and s.steps_to(space) > 0:
        return refuse("one-digger", space=space, digger=s.digger)
    steps = s.steps_to(space)
    if steps == 0:
        return refuse("excavator-space", space=space)
    if steps > die.pips:
        return refuse("dig-distance", space=space, steps=steps, value=die.pips)
    return None


def open_columns(s: State) -> str:
    columns = COLUMNS
    for space in s.workers:
        columns = columns.replace(space[0], "")
    return columns


def placements(s: State) -> list[tuple[Die, Space]]:
    """Each die of the hand, on each space of an open column. Equal dice count once."""
    columns = open_columns(s)
    spaces = sorted(space for space in PATH if space[0] in columns)
    return [(die, space) for die in dict.fromkeys(s.hand) for space in spaces]


def _hand_without(s: State, die: Die) -> Dice:
    at = s.hand.index(die)
    return s.hand[:at] + s.hand[at + 1 :]


PLACE = Verb(
    "place DIE SPACE", place, example="place g4 B2", options=placements, refusal=place_refusal
)

# Damaged Washington's power


def boost(s: State, log: Log, die: Die) -> State:
    six = DICE[die.colour][-1]
    s = s._replace(hand=tuple(sorted((*_hand_without(s, die), six))), boosted=True)
    log("boosted", s, die=die)
    return s


def boost_refusal(s: State, die: Die) -> Refusal | None:
    if not cities.may_boost(s.board):
        return refuse("washington-boost")
    if s.workers or s.boosted:
        return refuse("boost-once")
    if die not in s.hand:
        return refuse("die-in-hand", die=die, hand=s.hand)
    return refuse("boost-six") if die.pips == 6 else None


BOOST = Verb(
    "boost DIE",
    boost,
    example="boost g2",
    options=lambda s: each(sorted(set(s.hand))) if cities.may_boost(s.board) else (),
    refusal=boost_refusal,
)

ROLLING = Phase(Stage.ROLL, ROLL)
PLACING = Phase(Stage.DICE, PLACE, BOOST, robots.SCRAP)
