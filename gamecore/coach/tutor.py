"""Whether a move was bad enough to stop the player for, and why."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from gamecore.bots.judge import Comparison, Judge
from gamecore.coach.advice import Decision, can_be_mended, percent, weighing
from gamecore.coach.levels import Level, level_bots, level_of
from gamecore.coach.reasons import Reason, explaining, story
from gamecore.words.text import Text, phrase
from gamecore.work import Work

_FATAL = 0.5
"""Where a weak player loses whatever they do, a move that costs the expert this much is stopped."""


@dataclass
class Blunder:
    decision: Decision
    level: Level
    weighed: Comparison
    reason: Reason
    mendable: bool
    """Whether the better move could as well come next."""

    @property
    def warning(self) -> Text:
        """It does not give the better move away."""
        return self._filled(phrase("coach.warning"))

    @property
    def headline(self) -> Text:
        better = self.decision.label(self.weighed.better.move)
        return self._filled(phrase("coach.blunder", better=better))

    @cached_property
    def stories(self) -> list[Text]:
        """What follows the played move, and the better one."""
        moves = self.weighed.played.move, self.weighed.better.move
        return [story(self.decision.view, move, self.level.bot) for move in moves]

    def _filled(self, words: Text) -> Text:
        played, better, _ = self.weighed
        chances = {"p": percent(played.chance), "best": percent(better.chance)}
        return words(played=self.decision.label(played.move), who=self.level.who, **chances)


def stopping(decision: Decision, judge: Judge, least: float = 0) -> Work[Comparison | None]:
    """A move against the first hint, if it costs enough for a pause or lets a win go."""
    missed_win, least = decision.winning_move(), max(least, judge.costly)
    found = yield from weighing(decision, judge, closely=False)
    # A glance clears most moves. It can overlook the best, so a small cost gets a close look.
    if found and found.cost >= least / 4 and not judge.sampled:
        found = yield from weighing(decision, judge, closely=True)
    return found if found and (missed_win or found.cost >= max(least, found.error)) else None


def judging(decision: Decision, bot: str | None = None) -> Work[Blunder | None]:
    """The tutor's verdict at that bot's level, or else at the weakest."""
    yield None
    level = level_of(decision.game, bot)
    found = yield from stopping(decision, level.judge)
    if not found and level.bot != (strongest := level_bots(decision.game.rules)[-1]):
        level = level_of(decision.game, strongest)
        found = yield from stopping(decision, level.judge, _FATAL)
    if not found:
        return None
    reason = yield from explaining(decision.view, decision.move, found.better.move, level.bot)
    mendable = yield from can_be_mended(decision, level.judge, found)
    return Blunder(decision, level, found, reason, mendable)
