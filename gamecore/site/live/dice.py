"""The class's rolls in the gap explorer, added up test by test."""

from __future__ import annotations

import json
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pydantic import Field

from gamecore.formats.schema import Model
from gamecore.stellarium.explorers.gap_state import read_start, title
from gamecore.words.text import Text, join, phrase


class Rolls(Model):
    """One pupil's, at one test."""

    pool: str
    test: dict[str, object]
    successes: int = Field(ge=0)
    tries: int = Field(gt=0, le=10**7)

    def about(self) -> tuple[Text, Fraction]:
        """The test in words, and its exact chance. A `GameError` if it is no test."""
        return _about(json.dumps(self.test, sort_keys=True))


class Pool(NamedTuple):
    words: Text
    chance: Fraction
    successes: int
    tries: int
    shares: list[float]
    """Each pupil's."""


@lru_cache(maxsize=10_000)
def _about(test: str) -> tuple[Text, Fraction]:
    options = json.loads(test)
    setting = read_start(options.pop("need", None), options)[0].setting
    parts = [phrase("live.gap", element=title(e), n=n) for e, n in setting.need.items()]
    helps = [(title(e), n) for e, n in setting.fragments.items() if n]
    parts += [phrase("live.fragments", element=element, n=n) for element, n in helps]
    parts += [phrase("live.rerolls", n=setting.rerolls)] * bool(setting.rerolls)
    return join([*parts, f"d{setting.water_die}, d{setting.element_die}"], " · "), setting.chance()


def pools(everyones: Iterable[Rolls]) -> list[Pool]:
    """The test at which most pupils have rolled comes first."""
    by_test: dict[tuple[Text, Fraction], list[Rolls]] = {}
    for rolls in everyones:
        by_test.setdefault(rolls.about(), []).append(rolls)
    found = []
    for about, each in by_test.items():
        successes, tries = sum(r.successes for r in each), sum(r.tries for r in each)
        found.append(Pool(*about, successes, tries, [r.successes / r.tries for r in each]))
    return sorted(found, key=lambda pool: -len(pool.shares))
