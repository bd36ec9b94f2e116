"""Exact odds: every way that the coming rolls and draws can fall, from what one player knows."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

from gamecore.bots.view import View
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.formats.files import Json
from gamecore.words.errors import GameError
from gamecore.words.text import phrase, quote, suggest

Question = Callable[[Json], object]
MAX_OUTCOMES = 100_000
_SECOND_GUESSES = 30
"""If a move shows the same in so many guesses at the secrets, it uncovers none."""


def odds(game: Game, question: Question, after: str | None, player: int | None) -> Fraction:
    if not callable(question):
        raise GameError(phrase("simulation.question-is-a-function", question=quote(question)))
    if player is None:
        deciders = (step.actor for step in reversed(game.steps) if step.actor >= 0)
        player = next(deciders, 0) if game.player is None else game.player
    elif type(game.viewer(player)) is not int:
        raise GameError(phrase("simulation.player-is-a-seat", player=quote(player)))
    view = View(game.rules, game.state, player)
    if after is not None:
        move = game.rules.check(game.state, after)
        view = _after(view, move) if game.player is not None else view.after(move)
    elif not view.outcomes():
        raise GameError(phrase("simulation.no-roll-due"))
    _refuse_too_many(_ways_along_one_path(view))
    return sum((p for end, p in _endings(view) if _holds(question, end.position)), Fraction(0))


def _holds(question: Question, position: Json) -> bool:
    try:
        return bool(question(position))
    except GameError:
        raise
    except Exception as error:
        if isinstance(error, KeyError) and error.args:
            key = error.args[0]
            message = phrase(
                "simulation.no-such-field", key=quote(key), help=suggest(key, position)
            )
        else:
            message = phrase("simulation.question-failed", why=quote(error))
        raise GameError(message) from error


def _endings(start: View) -> list[tuple[View, Fraction]]:
    """Draws that end alike, such as two cards in either order, are followed only once."""
    waiting, endings, seen = [(start, Fraction(1))], [], 0
    while waiting:
        merged: dict[str, tuple[View, Fraction]] = {}
        for view, chance in waiting:
            if not (outcomes := view.outcomes()):
                endings.append((view, chance))
            _refuse_too_many(seen := seen + len(outcomes))
            for move, share in outcomes:
                reached = view.after(move)
                if reached.over:
                    reached = _after(view, move)
                key = repr(reached.position)
                merged[key] = reached, chance * share + merged.get(key, (None, 0))[1]
        waiting = list(merged.values())
    return endings


def _after(view: View, move: Move) -> View:
    reached = view.after(move)
    guesses = range(_SECOND_GUESSES if view.rules.has_secrets else 0)
    if any(view.after(move).state != reached.state for _ in guesses):
        raise GameError(phrase("simulation.uncovers-secrets", move=quote(str(move))))
    return reached


def _ways_along_one_path(view: View) -> int:
    ways = 1
    while ways <= MAX_OUTCOMES and (outcomes := view.outcomes()):
        ways, view = ways * len(outcomes), view.after(outcomes[0][0])
    return ways


def _refuse_too_many(ways: int) -> None:
    if ways > MAX_OUTCOMES:
        raise GameError(phrase("simulation.too-many-outcomes", limit=MAX_OUTCOMES))
