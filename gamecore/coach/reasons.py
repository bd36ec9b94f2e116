"""Why one move is worse than another, in the game's terms.

The level's bot plays the round on after each move, several times and on the same luck. The game
names the `Aspect`s of each such `Line`: hits on the city, points scored. The reason is the aspect
in which the better move gains most, so it always differs, and never favours the worse move.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Mapping
from statistics import fmean, stdev
from typing import Generic, NamedTuple

from gamecore.bots.bot import Bot
from gamecore.bots.playout import play_out
from gamecore.bots.view import View
from gamecore.coach.sequels import S, Sequel, at_once, effect_of, sequel_of
from gamecore.draw.table import table_of
from gamecore.engine.moves import Move
from gamecore.engine.rules import resolve
from gamecore.words.text import Text, join, phrase
from gamecore.work import Work

_LINES, _EXPERT_LINES = 12, 4
"""After each move. An expert searches, which makes its lines slow."""
_LONGEST_LINE = 400
_WORTH_TELLING, _LARGE = 0.3, 1.5
"""Gains, on the scale of `Aspect.weight`."""


class Kind(NamedTuple):
    """A kind of mistake."""

    name: str
    """As in a review's table."""
    title: Text
    tip: Text | None = None
    """What to do about it next time."""


OTHER = Kind("other", phrase("coach.no-plain-reason"))
MISSED_WIN = Kind("missed-win", phrase("coach.missed-win"), phrase("coach.missed-win-tip"))


class Line(NamedTuple, Generic[S]):
    """One way that the round may go after a move. The secrets in its states are guesses."""

    player: int
    before: S
    now: Sequel[S]
    """The move itself."""
    round: Sequel[S]
    """The move, and all that follows it in this round."""

    @property
    def move(self) -> Move:
        return self.now.moves[0]


class Aspect(NamedTuple):
    """Something that is counted in a line, or that is true or false of it."""

    kind: Kind
    amount: float | bool
    weight: float
    """What one more is worth to the player, where 1 is small and 10 is grave. Harm is negative."""
    words: Text
    """A clause such as "you dig {n} steps". Its other values may not rest on luck or guesses."""
    none: Text
    """The clause for an amount of 0."""
    cause: Text | None
    """What the move itself does to bring that about."""
    blame: Text | None = None
    """A fault of the move. It is told only of the worse one, and only if the better has none."""


class Aspects(dict[str, Aspect]):
    """Those of one line. `say` finds a sentence of the game's by the end of its key."""

    def __init__(self, say: Callable[[str], Text]) -> None:
        self._say = say

    def add(
        self,
        kind: str,
        name: str,
        amount: float,
        weight: float,
        cause: Text | None = None,
        blame: Text | None = None,
        **values: object,
    ) -> None:
        """Its sentences are NAME, NAME-none, kind-KIND and tip-KIND. Each `who` has its own."""
        say = self._say
        words, none = say(name)(**values), say(f"{name}-none")(**values)
        of_kind = Kind(kind, say(f"kind-{kind}"), say(f"tip-{kind}"))
        aspect = Aspect(of_kind, amount, weight, words, none, cause, blame)
        self[f"{name} {values.get('who')}"] = aspect


class Reason(NamedTuple):
    kind: Kind
    played: Text | None = None
    better: Text | None = None
    """With `played`, the two clauses. There are none if no reason was found."""

    @property
    def text(self) -> Text:
        if self.played is None:
            return phrase("coach.found-no-reason")
        return join([self.half, phrase("coach.with-better", words=self.better)])

    @property
    def half(self) -> Text:
        """It does not give the better move away."""
        return phrase("coach.with-yours", words=self.played) if self.played else self.text


def explaining(view: View, played: Move, better: Move, bot: str) -> Work[Reason]:
    """`bot` plays the lines, in every seat."""
    rules = view.rules
    if not rules.has_secrets and view.after(better).winners == [view.player]:
        return Reason(MISSED_WIN, phrase("coach.not-won"), phrase("coach.won-at-once"))
    if rules.reasons is None:
        return Reason(OTHER)
    aspects_of = resolve(rules.reasons)
    yours: list[Mapping[str, Aspect]] = []
    theirs: list[Mapping[str, Aspect]] = []
    for seed in range(_EXPERT_LINES if bot == "expert" else _LINES):
        for found, move in ((yours, played), (theirs, better)):
            found.append(aspects_of(_line(view, move, bot, seed)))
            yield None

    gaps = []
    for name in [name for name in yours[0] if all(name in each for each in (*yours, *theirs))]:
        worse, best = ([each[name] for each in found] for found in (yours, theirs))
        gains = [b.weight * (b.amount - w.amount) for w, b in zip(worse, best, strict=True)]
        gain = fmean(gains) - stdev(gains) / math.sqrt(len(gains))
        if gain >= _WORTH_TELLING and _usual(worse) != _usual(best):
            gaps.append(_Gap(gain, worse, best))
    if not gaps:
        return Reason(OTHER)
    first, *others = sorted(gaps, key=lambda gap: -gap.gain)
    clauses = first.clauses()
    # A second difference is told too, if it is large and both moves have a hand in it.
    for gap in others:
        if gap.gain >= _LARGE and gap.kind != first.kind and gap.is_caused:
            pairs = zip(clauses, gap.clauses(), strict=True)
            clauses = [phrase("coach.and", first=a, second=b) for a, b in pairs]
            break
    return Reason(first.kind, *clauses)


class _Gap(NamedTuple):
    """One aspect, in each line after the worse move and after the better."""

    gain: float
    worse: list[Aspect]
    best: list[Aspect]

    @property
    def kind(self) -> Kind:
        return self.worse[0].kind

    @property
    def is_caused(self) -> bool:
        return bool(self.worse[0].cause and self.best[0].cause) and self.best[0].weight > 0

    def clauses(self) -> list[Text]:
        """A cause is told if it differs, and not where it would speak against the better move."""
        worse, best = self.worse[0], self.best[0]
        against = None if best.blame else worse.blame
        if worse.cause == best.cause:
            return [_clause(self.worse, against), _clause(self.best, None)]
        in_favour = best.cause if best.weight > 0 else None
        return [_clause(self.worse, against or worse.cause), _clause(self.best, in_favour)]


def _line(view: View, move: Move, bot: str, seed: int) -> Line:
    rules, round_ = view.rules, view.rules.clock(view.state)[0]
    guess = rules.sample(view.state, view.player, random.Random(seed))
    now = at_once(view, guess, move)
    rest = play_out(
        rules,
        now.state,
        seed,
        Bot(rules, bot).decide,
        until=lambda state: rules.clock(state)[0] != round_,
        longest=_LONGEST_LINE,
    )
    return Line(view.player, guess, now, sequel_of(rules, guess, [*now.moves, *rest.moves]))


def _usual(lines: list[Aspect]) -> float:
    return round(fmean(each.amount for each in lines), 2 if type(lines[0].amount) is bool else 1)


def _clause(lines: list[Aspect], cause: Text | None) -> Text:
    first, amounts = lines[0], [each.amount for each in lines]
    words = first.words(n=_usual(lines)) if any(amounts) else first.none
    if len(set(amounts)) > 1 and type(first.amount) is bool:
        words = phrase("coach.some-tries", words=words, n=sum(amounts), tries=len(amounts))
    elif len(set(amounts)) > 1:
        words = phrase("coach.on-average", words=words)
    return phrase("coach.because", words=words, cause=cause) if cause else words


def story(view: View, move: Move, bot: str) -> Text:
    """What a move does, and how the bot would go on, as far as no luck or secret has a say."""
    rules, told = view.rules, [effect_of(view, move)]
    if not rules.has_secrets:
        line = play_out(
            rules,
            at_once(view, view.state, move).state,
            0,
            Bot(rules, bot).decide,
            until=lambda state: rules.actor(state) != view.player,
            longest=_LONGEST_LINE,
        )
        labels = list(map(table_of(rules).move_label, line.states, line.moves))
        told += [phrase("coach.then", moves=join(labels, " → "))] if labels else []
    return join(told)
