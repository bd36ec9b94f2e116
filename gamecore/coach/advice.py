"""Hints, and what a move cost: all from one level's judge, and from what the player can see."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.bots.judge import Comparison, Judge, Rated
from gamecore.bots.view import View
from gamecore.coach.levels import Level
from gamecore.coach.sequels import effect_of
from gamecore.draw.table import table_of
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase
from gamecore.work import Work

HINTS = 3
_WORTH_PLAYING = 0.7
"""A hint keeps this share of the best move's odds: 41% beside 50%, and 86% beside 90%."""
_NEARLY = 0.999


class Hint(NamedTuple):
    """A move that is worth playing."""

    move: Move
    chance: float
    """Of winning after it, from 0 to 1."""
    label: Text | str
    """The move in words."""
    effect: Text
    """What the rules say follows it."""
    who: Text
    """Whose chance it is."""

    def __repr__(self) -> str:
        return f"{self.move}: {to_win(self.chance, self.who)}. {self.effect}"


def uncertain(chance: float) -> float:
    return min(_NEARLY, max(1 - _NEARLY, chance))


def as_known(view: View, chance: float) -> float:
    """What rests on guessed secrets is never given as certain."""
    return uncertain(chance) if view.rules.has_secrets and not view.over else chance


def percent(chance: float) -> Text:
    """An estimate is never rounded to certainty."""
    near = chance if chance in (0, 1) else uncertain(chance)
    shown = "{p:.1%}" if 0 < near < 0.1 or 0.9 < near < 1 else "{p:.0%}"
    return Text(shown, shown, p=float(near))


def to_win(chance: float | None, who: Text) -> Text:
    return phrase("coach.to-win", p="…" if chance is None else percent(chance), who=who)


def small_print(game: Game, level: Level) -> list[Text]:
    """What a reader should know of this level's chances."""
    caveat = level.judge.caveat(game.pack)
    return [phrase("coach.assumption", who=level.who), *([caveat] if caveat else [])]


def hinting(game: Game, level: Level) -> Work[list[Hint]]:
    if game.player is None:
        raise GameError(phrase("coach.nothing-to-choose"))
    view, table, hints = View.of(game), table_of(game.rules), []
    rated = yield from level.judge.advising(view, game.legal_moves())
    for move, chance in rated[:HINTS]:
        if _odds(chance) >= _WORTH_PLAYING * _odds(rated[0].chance):
            label, effect = table.move_label(view.state, move), effect_of(view, move)
            hints.append(Hint(move, as_known(view, chance), label, effect, level.who))
            yield None
    return hints


def _odds(chance: float) -> float:
    return uncertain(chance) / (1 - uncertain(chance))


class Decision(NamedTuple):
    """A move that a player made in a game."""

    game: Game
    number: int
    """How many moves came before it."""

    @property
    def move(self) -> Move:
        return self.game.steps[self.number].move

    @property
    def player(self) -> int:
        return self.game.steps[self.number].actor

    @property
    def state(self) -> object:
        """Just before the move."""
        return self.game.steps[self.number - 1].state if self.number else self.game.start

    @property
    def view(self) -> View:
        """What its player saw. The random numbers start afresh each time, as for a hint."""
        return View.at(self.game.rules, self.state, self.game.seed, self.number)

    def label(self, move: Move) -> Text | str:
        return table_of(self.game.rules).move_label(self.view.state, move)

    def winning_move(self) -> Move | None:
        """A move that would have won at once, if the one that was played let that go."""
        view = self.view
        if view.rules.has_secrets or not (move := _winning_move(view)):
            return None
        after = view.after(self.move)
        return None if view.player in after.winners or _winning_move(after) else move


def _winning_move(view: View) -> Move | None:
    moves = view.moves if view.rules.actor(view.state) == view.player else []
    return next((move for move in moves if view.after(move).winners == [view.player]), None)


def weighing(decision: Decision, judge: Judge, *, closely: bool) -> Work[Comparison | None]:
    """A move against the judge's own, or `None` if that is the one that was played.

    The judge's move is a quick guess, or the first hint if it looks `closely`.
    """
    view = decision.view
    if len(view.moves) == 1:
        return None
    if winning := decision.winning_move():
        better = winning
    elif closely:
        better = (yield from judge.advising(view, view.moves))[0].move
    else:
        better = yield from judge.glancing(view, view.moves)
    if better == decision.move:
        return None
    # The view's random numbers have moved on, so what chose a move does not also measure it.
    found = yield from judge.comparing(view, decision.move, better)
    played, best = (Rated(move, as_known(view, p)) for move, p in (found.played, found.better))
    return Comparison(played, best, found.error)


def can_be_mended(decision: Decision, judge: Judge, found: Comparison) -> Work[bool]:
    """Whether the better move would do nearly as well if it came straight after the played one."""
    view, better = decision.view, found.better
    if view.rules.has_secrets or found.cost <= 0:
        return False
    after = view.after(decision.move)
    if view.rules.actor(after.state) != view.player or better.move not in after.moves:
        return False
    chance = yield from judge.estimating(after.after(better.move).state, view.player)
    return better.chance - chance < found.cost / 4
