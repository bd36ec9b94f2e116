"""What the gap explorer shows: a test, the roll on the table, and a run of many rolls."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from pydantic import Field

from gamecore.engine.luck import MAX_SEED, Luck
from gamecore.formats.schema import Count, Flag, Model, validate
from gamecore.stellarium.odds import Odds, odds_of
from gamecore.stellarium.rules.gap import GAS, NAMES, WATER, gap, missed
from gamecore.stellarium.trial import ANY, read_counts, read_dice, read_trial
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase

ON_THE_BOARD = 1
"""Each player's board fragments of an element, as a game starts. Any more are loose."""
WIDEST_GAP, MOST_FRAGMENTS, MOST_REROLLS = 7, 3, 3
"""Where the controls end."""
_NO_FRAGMENT = phrase("stellarium.no-fragment")
_OFF_THE_DIE = phrase("stellarium.off-the-die")
_NO_REROLL = phrase("stellarium.no-reroll")


@dataclass(frozen=True)
class Setting:
    """A test, and the helps that each try at it starts with."""

    need: Mapping[str, int]
    fragments: Mapping[str, int]
    water_die: int
    element_die: int
    rerolls: int
    """Each fits any one die."""

    def __post_init__(self) -> None:
        if not self.need:
            message = phrase("stellarium.test-asks-for-at-least")
            raise GameError(message)

    @property
    def names(self) -> tuple[str, ...]:
        return (WATER, *self.need)

    def sides(self, element: str) -> int:
        return self.water_die if element == WATER else self.element_die

    def faces(self, element: str) -> range:
        return range(1, self.sides(element) + 1)

    def odds(self) -> Odds:
        return odds_of(read_trial(self.need, self.fragments, self.water_die, self.element_die))

    def chance(self, dice: Mapping[str, int] | None = None) -> Fraction:
        return self.odds().chance(dice or {}, {ANY: self.rerolls})

    def attempt(self, dice: Mapping[str, int]) -> Attempt:
        """A fresh try from these faces. A die with no face, or too high a one, shows its top."""
        return Attempt(
            self, {e: min(dice.get(e, self.sides(e)), self.sides(e)) for e in self.names}
        )

    def roll(self, luck: Luck) -> dict[str, int]:
        return {element: luck.choice(self.faces(element)) for element in self.names}

    def run(self, count: int, luck: Luck) -> list[bool]:
        """Whether each of `count` tries passes, with the best use of the helps."""
        odds, results = self.odds(), []
        for _ in range(count):
            dice = self.roll(luck)
            for left in range(self.rerolls, 0, -1):
                if (element := odds.best_reroll(dice, {ANY: left})) is None:
                    break
                dice[element] = luck.choice(self.faces(element))
            results.append(odds.passes(dice))
        return results


@dataclass(frozen=True)
class Attempt:
    """One try at the test. Its `setting` holds the helps that are still in hand."""

    setting: Setting
    dice: Mapping[str, int]
    crossed: tuple[str, ...] = ()
    """The board fragments that have gone to the opponent."""
    discarded: tuple[str, ...] = ()

    def opponent_has(self, element: str) -> int:
        return ON_THE_BOARD + self.crossed.count(element)

    def spend(self, element: str, step: int, *, loose: bool) -> Attempt:
        held, sides = self.setting.fragments, self.setting.sides(element)
        face = self.dice[element] + step
        if not held.get(element):
            raise GameError(_NO_FRAGMENT(element=NAMES[element]))
        if not 1 <= face <= sides:
            raise GameError(_OFF_THE_DIE(element=NAMES[element], sides=sides, face=face))
        loose = loose or self.crossed.count(element) == ON_THE_BOARD
        return Attempt(
            replace(self.setting, fragments={**held, element: held[element] - 1}),
            {**self.dice, element: face},
            self.crossed if loose else (*self.crossed, element),
            (*self.discarded, element) if loose else self.discarded,
        )

    def reroll(self, element: str, luck: Luck) -> Attempt:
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
            return phrase("stellarium.too-narrow-but-your-fragments")
        if element := odds.best_reroll(self.dice, {ANY: self.setting.rerolls}):
            return phrase(
                "stellarium.too-narrow-best-reroll-element",
                element=NAMES[element],
                chance=short(self.setting.chance(self.dice)),
            )
        return phrase("stellarium.too-narrow")


class _Start(Model):
    fragments: Any = None
    water_die: Any = 6
    element_die: Any = 4
    dice: Any = None
    rerolls: Annotated[Count, Field(le=MOST_REROLLS)] = 0
    show_odds: Flag = True
    seed: Annotated[int, Field(strict=True, ge=0, le=MAX_SEED)] | None = None


def read_start(need: object, options: Mapping[str, Any]) -> tuple[Attempt, bool, int | None]:
    """The first try, whether its odds show, and the seed. No `need` is the rulebook's example."""
    if need is None:
        need, options = {GAS: 3}, {"fragments": {GAS: 1}, **options}
    start = validate(_Start, options, GameError)
    trial = read_trial(need, start.fragments, start.water_die, start.element_die)
    gaps = {die.element: die.need for die in trial.dice[1:]}
    fragments = read_counts(start.fragments or {}, "fragments")
    if (
        max(gaps.values(), default=0) > WIDEST_GAP
        or max(fragments.values(), default=0) > MOST_FRAGMENTS
    ):
        message = phrase("stellarium.explorer-shows-gaps-up")
        raise GameError(message(gap=WIDEST_GAP, n=MOST_FRAGMENTS))
    setting = Setting(gaps, fragments, start.water_die, start.element_die, start.rerolls)
    dice = read_dice(start.dice, start.water_die, start.element_die)
    return setting.attempt(dice), start.show_odds, start.seed


def faces_in_words(need: Mapping[str, int], dice: Mapping[str, int]) -> Text:
    line = phrase("stellarium.element-face")
    gaps = (
        line(element=title(e), face=dice[e], gap=gap(dice[WATER], dice[e]), need=asked)
        for e, asked in need.items()
    )
    return join([title(WATER), f"{dice[WATER]}.", *gaps])


def title(element: str) -> Text:
    return Text(NAMES[element].en.capitalize(), NAMES[element].fr.capitalize())


def percent(share: Fraction | float) -> Text:
    return phrase("stellarium.share-title", share=float(share))


def short(chance: Fraction) -> Text | str:
    """A fraction while it can be read at a glance."""
    return str(chance) if chance.denominator < 100 else percent(chance)


def thousands(count: int) -> Text:
    return Text(f"{count:,}", f"{count:,}".replace(",", "\u202f"))
