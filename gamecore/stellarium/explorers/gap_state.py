"""What the gap explorer shows: a test, the roll on the table, and a run of many rolls."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from gamecore.engine.luck import Luck
from gamecore.engine.records import Seed
from gamecore.formats.files import Json
from gamecore.formats.schema import Flag, Model, validate
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.odds.counting import Odds, odds_of
from gamecore.stellarium.odds.trial import (
    ANY,
    element_called,
    read_dice,
    read_elements,
    read_gaps,
    read_sides,
    read_trial,
    whole,
)
from gamecore.stellarium.pack import box_of
from gamecore.stellarium.rules.dice import test
from gamecore.stellarium.rules.elements import (
    ELEMENT_DICE,
    GAS,
    NAMES,
    TESTED,
    WATER,
    WATER_DICE,
    Element,
    ElementDie,
    WaterDie,
    gap,
    missed,
    mix_of,
)
from gamecore.stellarium.rules.setup import ON_THE_BOARD, new_game
from gamecore.stellarium.rules.state import ADJUST, BOARD, LOOSE, Source, State, Test
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase

WIDEST_GAP, MOST_FRAGMENTS, MOST_REROLLS = 7, 3, 3
"""Where the controls end."""
_NO_REROLL = phrase("stellarium.no-reroll")


class Tally(NamedTuple):
    """The rolls made at one test, as plain data. Tallies of an equal `test` can be added up."""

    test: Json
    """The keywords with which `gap_explorer` opens on it."""
    successes: int
    tries: int


@dataclass(frozen=True)
class Setting:
    """A test, and the helps that each try at it starts with."""

    need: Mapping[Element, int]
    fragments: Mapping[Element, int]
    water_die: WaterDie
    element_die: ElementDie
    rerolls: int
    """Each fits any one die."""

    def __post_init__(self) -> None:
        if not self.need:
            raise GameError(phrase("stellarium.no-gap-asked"))

    @property
    def names(self) -> tuple[Element, ...]:
        return (WATER, *self.need)

    def sides(self, element: Element) -> int:
        return self.water_die if element == WATER else self.element_die

    def faces(self, element: Element) -> range:
        return range(1, self.sides(element) + 1)

    def odds(self) -> Odds:
        return odds_of(read_trial(self.need, self.fragments, self.water_die, self.element_die))

    def chance(self, dice: Mapping[Element, int] | None = None) -> Fraction:
        return self.odds().chance(dice or {}, {ANY: self.rerolls})

    def attempt(self, dice: Mapping[Element, int]) -> Attempt:
        """A fresh try from these faces. A die with no face, or too high a one, shows its top."""
        return Attempt(
            self, {e: min(dice.get(e, self.sides(e)), self.sides(e)) for e in self.names}
        )

    def roll(self, luck: Luck) -> dict[Element, int]:
        return {element: luck.choice(self.faces(element)) for element in self.names}

    def passes(self, rolls: Iterable[dict[Element, int]], luck: Luck) -> list[bool]:
        """Whether each try passes from that first roll, with the best use of the helps."""
        odds, results = self.odds(), []
        for dice in map(dict, rolls):
            for left in range(self.rerolls, 0, -1):
                if (element := odds.best_reroll(dice, {ANY: left})) is None:
                    break
                dice[element] = luck.choice(self.faces(element))
            results.append(odds.passes(dice))
        return results

    def tally(self, run: Sequence[bool]) -> Tally:
        test: Json = {name: getattr(self, name) for name in ("water_die", "element_die", "rerolls")}
        for name, numbers in (("need", self.need), ("fragments", self.fragments)):
            test[name] = {str(element): n for element, n in numbers.items() if n}
        return Tally(test, sum(run), len(run))


@dataclass(frozen=True)
class Attempt:
    """One try at the test. Its `setting` holds the helps that are still in hand."""

    setting: Setting
    dice: Mapping[Element, int]
    crossed: tuple[Element, ...] = ()
    """The board fragments that have gone to the opponent."""
    discarded: tuple[Element, ...] = ()

    @property
    def test(self) -> Test:
        """As the rules hold it."""
        need = mix_of(self.setting.need)
        return Test("", need, need, self.setting.water_die, mix_of(self.dice))

    def opponent_has(self, element: Element) -> int:
        return ON_THE_BOARD + self.crossed.count(element)

    def spend(self, element: Element, step: int, *, loose: bool) -> Attempt:
        """The game's own move, played on a table that holds this try."""
        source = LOOSE if loose or self.crossed.count(element) == ON_THE_BOARD else BOARD
        before = self._staged(source)
        move = STELLARIUM.check(before, f"spend {element} {step:+} {source}")
        after = STELLARIUM.apply(before, move)
        held = {**self.setting.fragments, element: after.seat.fragments(source).of(element)}
        crossed = after.rival.board != before.rival.board
        return Attempt(
            replace(self.setting, fragments=held),
            {name: test(after).dice.of(name) for name in self.dice},
            (*self.crossed, element) if crossed else self.crossed,
            self.discarded if crossed else (*self.discarded, element),
        )

    def _staged(self, source: Source) -> State:
        setting = self.setting
        state = new_game(box_of(STELLARIUM.bundled_pack()), setting.element_die)
        held = mix_of(setting.fragments)
        seat = (
            state.seat._replace(board=held) if source is BOARD else state.seat._replace(loose=held)
        )
        rolled = self.test._replace(entity=state.deck[0])
        return state.with_seats(seat)._replace(phase=ADJUST, todo=(), test=rolled)

    def reroll(self, element: Element, luck: Luck) -> Attempt:
        if not self.setting.rerolls:
            raise GameError(_NO_REROLL)
        dice = {**self.dice, element: luck.choice(self.setting.faces(element))}
        setting = replace(self.setting, rerolls=self.setting.rerolls - 1)
        return replace(self, setting=setting, dice=dice)

    def passed(self) -> bool:
        return not missed(self.setting.need, self.dice)

    def verdict(self) -> Text:
        """Whether the dice pass as they lie and, if not, what is best to do."""
        if self.passed():
            return phrase("stellarium.test-is-passed")
        odds = self.setting.odds()
        if odds.passes(self.dice):
            return phrase("stellarium.advice-spend")
        if element := odds.best_reroll(self.dice, {ANY: self.setting.rerolls}):
            return phrase(
                "stellarium.advice-reroll",
                element=NAMES[element],
                chance=short(self.setting.chance(self.dice)),
            )
        return phrase("stellarium.too-narrow")


class _Start(Model):
    """`read_trial` checks the rest, as it does for `success_chance`."""

    fragments: object = None
    water_die: object = 6
    element_die: object = 4
    dice: object = None
    rerolls: object = 0
    show_odds: Flag = True
    seed: Seed | None = None


def read_start(need: object, options: Mapping[str, object]) -> tuple[Attempt, bool, int | None]:
    """The first try, whether its odds show, and the seed. No `need` is the rulebook's example."""
    if loose := {name: n for name, n in options.items() if element_called(name)}:
        raise GameError(
            phrase("stellarium.explorer-test-first", need=json.dumps(loose, default=str))
        )
    if need is None:
        need, options = {GAS: 3}, {"fragments": {GAS: 1}, **options}
    start = validate(_Start, options, GameError)
    water_die = read_sides(start.water_die, "water_die", WATER_DICE)
    element_die = read_sides(start.element_die, "element_die", ELEMENT_DICE)
    asked = read_gaps(need, "need")
    gaps = {element: asked[element] for element in TESTED if asked.get(element)}
    fragments = read_elements({} if start.fragments is None else start.fragments, "fragments")
    rerolls = whole(start.rerolls, phrase("stellarium.given-rerolls"))
    if (
        max(gaps.values(), default=0) > WIDEST_GAP
        or max(fragments.values(), default=0) > MOST_FRAGMENTS
        or rerolls > MOST_REROLLS
    ):
        message = phrase("stellarium.explorer-limits")
        raise GameError(message(gap=WIDEST_GAP, n=MOST_FRAGMENTS, rerolls=MOST_REROLLS))
    setting = Setting(gaps, fragments, water_die, element_die, rerolls)
    return (
        setting.attempt(read_dice(start.dice, water_die, element_die)),
        start.show_odds,
        start.seed,
    )


def faces_in_words(need: Mapping[Element, int], dice: Mapping[Element, int]) -> Text:
    line = phrase("stellarium.die-in-words")
    gaps = (
        line(element=title(e), face=dice[e], gap=gap(dice[WATER], dice[e]), need=asked)
        for e, asked in need.items()
    )
    return join([title(WATER), f"{dice[WATER]}.", *gaps])


def tally_in_words(run: Sequence[bool]) -> Text:
    passed, tries = thousands(sum(run)), thousands(len(run))
    return phrase("stellarium.tally", n=passed, all=tries, share=percent(sum(run) / len(run)))


def title(element: Element) -> Text:
    return Text(NAMES[element].en.capitalize(), NAMES[element].fr.capitalize())


def percent(share: Fraction | float) -> Text:
    return phrase("stellarium.share-precise", share=float(share))


def short(chance: Fraction) -> Text | str:
    """A fraction while it can be read at a glance."""
    return str(chance) if chance.denominator < 100 else percent(chance)


def thousands(count: int) -> Text:
    return Text(f"{count:,}", f"{count:,}".replace(",", "\u202f"))
