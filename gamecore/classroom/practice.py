"""Endless questions: which rule to ask about next, and a real position in which to ask it."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from gamecore.bots.bot import Bot
from gamecore.bots.names import usual_bot
from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.engine.records import Seed
from gamecore.formats.schema import Model, validate
from gamecore.lessons.examples import bundled
from gamecore.lessons.questions import Case, Kind, Posed, Question, kinds_of
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import phrase, quote
from gamecore.work import Work

KNOWN_AFTER = 3
"""Right answers in a row."""
_LOOK_AHEAD = (1_000, 60, 10)
"""Positions to go on searching, once new questions with 0, 1 or more answers have been found."""
_PATIENCE = 5_000
_MOVES_TRIED = 8
_AT_RANDOM = 0.4


class Standing(NamedTuple):
    """How a learner stands with one rule."""

    asked: int = 0
    right: int = 0
    streak: int = 0
    slips: int = 0
    """Wrong answers and refused moves since they last showed that they know it."""

    @property
    def known(self) -> bool:
        return self.streak >= KNOWN_AFTER

    @property
    def weight(self) -> float:
        """How often to ask about it, beside a rule that has never come up."""
        return (0.2 if self.known else 1) + 3 * min(self.slips, 3)

    def after_answer(self, right: bool) -> Standing:
        if not right:
            return Standing(self.asked + 1, self.right, 0, self.slips + 1)
        slips = self.slips if self.streak + 1 < KNOWN_AFTER else 0
        return Standing(self.asked + 1, self.right + 1, self.streak + 1, slips)

    def after_slip(self) -> Standing:
        return self._replace(slips=self.slips + 1)


def kinds_by_rule(rules: PhasedRules) -> dict[str, list[Kind]]:
    """By the id of their rule."""
    found: dict[str, list[Kind]] = {}
    for kind in kinds_of(rules).values():
        found.setdefault(f"{rules.name}.{kind.rule}", []).append(kind)
    return found


class _Options(Model):
    seed: Seed | None


class Examiner:
    """Finds questions for one game."""

    def __init__(self, rules: PhasedRules, seed: int | None = None) -> None:
        self.rules = rules
        self._rng = random.Random(validate(_Options, {"seed": seed}, BadSetup).seed)
        self.kinds = kinds_by_rule(rules)
        self._bot = Bot(rules, usual_bot(rules))
        self._answers: Counter[tuple[str, object]] = Counter()
        self._asked: set[str] = set()
        self._last_rule = ""

    def next_kind(self, standings: Mapping[str, Standing], only: str = "") -> Kind:
        """Most often of a rule that the learner has slipped on, but not twice running."""
        allowed = [only] if only else list(self.kinds)
        rules = [rule for rule in allowed if rule != self._last_rule] or allowed
        weights = [standings.get(rule, Standing()).weight for rule in rules]
        (self._last_rule,) = self._rng.choices(rules, weights)
        return self._rng.choice(self.kinds[self._last_rule])

    def find(self, kind: Kind) -> Work[Question]:
        """A new question of that kind, with each answer as likely as another where it can be.

        It yields between positions, so that a page stays awake.
        """
        fresh: dict[object, Posed] = {}
        stale: dict[object, Posed] = {}
        deadline = _PATIENCE
        for number, game in enumerate(self._positions(kind)):
            for answer, move in self._cases(kind, game):
                if answer not in fresh:
                    posed = self._posed(kind, game, move)
                    (stale if posed.fingerprint() in self._asked else fresh)[answer] = posed
                    deadline = min(deadline, number + _LOOK_AHEAD[min(len(fresh), 2)])
            if number >= deadline:
                break
            yield None
        if not (found := fresh or stale):
            raise GameError(phrase("practice.none-found", kind=quote(kind.name)))
        weights = [1 / (1 + self._answers[kind.name, answer]) ** 2 for answer in found]
        (answer,) = self._rng.choices(list(found), weights)
        self._answers[kind.name, answer] += 1
        self._asked.add(found[answer].fingerprint())
        return Question(found[answer])

    def _cases(self, kind: Kind, game: Game) -> Iterator[tuple[object, str]]:
        moves = list((kind.moves or self.rules.legal_moves)(game.state))
        for move in self._rng.sample(moves, min(len(moves), _MOVES_TRIED)):
            if asked := kind.ask(Case(self.rules, game.state, move)):
                yield asked.answer, str(move)

    def _posed(self, kind: Kind, game: Game, move: str) -> Posed:
        name, position = self.rules.name, self.rules.position(game.state)
        return Posed(game=name, kind=kind.name, setup=game.setup, position=position, move=move)

    def _positions(self, kind: Kind) -> Iterator[Game]:
        """Games from the usual start, in turn with short ones from the lessons on that rule."""
        rule, name = f"{self.rules.name}.{kind.rule}", self.rules.name
        lessons = [e for e in bundled("exercises", name).values() if e.get("rule") == rule]
        lessons += [e for e in bundled("questions", name).values() if e["kind"] == kind.name]
        while True:
            setup = self._rng.choice(lessons or [{}]).get("setup")
            game = Game(self.rules, setup, seed=self._rng.getrandbits(30))
            yield from islice(self._played_on(game), self._rng.randrange(40), None)
            for lesson in self._rng.sample(lessons, min(len(lessons), 3)):
                start = {
                    key: lesson[key] for key in ("setup", "position", "opening") if key in lesson
                }
                game = Posed(game=name, kind=kind.name, **start).opened()
                game = game.fork(chance="seeded", seed=self._rng.getrandbits(30))
                yield from islice(self._played_on(game), 30)

    def _played_on(self, game: Game) -> Iterator[Game]:
        while not game.over:
            yield game
            slip = self._rng.random() < _AT_RANDOM
            game.play(self._rng.choice(game.legal_moves()) if slip else self._bot.choose(game))
