"""Whether a move was bad enough to stop the player for, and why."""

from __future__ import annotations

import math
from statistics import fmean, stdev
from typing import Any, NamedTuple

from gamecore.bots.bot import View
from gamecore.bots.search import Searcher
from gamecore.coach import advice
from gamecore.coach.advice import Rated
from gamecore.coach.sequels import reason
from gamecore.draw.table import table_of
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.words.text import Text, phrase
from gamecore.work import Work

COSTLY = 0.10
"""The loss in winning chance that is worth a pause."""
_BATCH = 16
"""Two moves are compared on batches of shared playouts, until the answer is plain."""
_BATCHES = 20
"""Divided by the number of players, who each make a playout longer."""
_STANDARD_ERRORS = 2
_SLACK = 2 / 3
"""The loss in the second measure that is worth a pause, unless the expert names its own."""


class Blunder(NamedTuple):
    number: int
    """Its step in the game."""
    played: Rated
    better: Rated
    headline: Text
    reason: Text


def weighing(game: Game, number: int) -> Work[Blunder | None]:
    """Judge that step of the game, from what its player could see before it."""
    then, move = game.fork(number, chance="manual"), game.steps[number].move
    view, moves, expert = View.of(then), then.legal_moves(), advice.expert_for(game)
    if len(moves) == 1:
        return None
    yield None
    ranked = yield from advice.ranking(expert, view, moves)
    if ranked[0].move == move:
        return None
    # The best of many rough figures is often the most overstated, so the two are weighed afresh.
    compare = _by_playouts if isinstance(expert, Searcher) else _by_rating
    played, better, error = yield from compare(expert, view, move, ranked[0].move)
    cost = better.chance - played.chance
    if cost >= COSTLY and cost > error:
        worths = [
            phrase("coach.to-win", p=advice.percent(each.chance)) for each in (played, better)
        ]
    elif ranked[0].outlook is None:
        return None
    elif not (worths := _setbacks(expert, view, move, better.move)):
        yield None
        outlooks = dict(expert.outlook(view, [played.move, better.move]))
        played, better = (each._replace(outlook=outlooks[each.move]) for each in (played, better))
        if outlooks[played.move] - outlooks[better.move] < getattr(expert, "outlook_slack", _SLACK):
            return None
        worths = [expert.outlook_words(each.outlook) for each in (played, better)]
    labels = [table_of(game.rules).move_label(view.state, each.move) for each in (played, better)]
    headline = phrase(
        "coach.blunder", played=labels[0], worth=worths[0], better=labels[1], better_worth=worths[1]
    )
    return Blunder(number, played, better, headline, reason(view, move, better.move))


def _setbacks(expert: Any, view: View, played: Move, better: Move) -> list[Text]:
    return expert.setbacks(view, played, better) if hasattr(expert, "setbacks") else []


def _by_rating(
    expert: Any, view: View, played: Move, better: Move
) -> Work[tuple[Rated, Rated, float]]:
    rated = {each.move: each for each in (yield from advice.rating(expert, view, [better, played]))}
    return rated[played], rated[better], getattr(expert, "error", 0.0)


def _by_playouts(
    expert: Searcher[Any], view: View, played: Move, better: Move
) -> Work[tuple[Rated, Rated, float]]:
    results: dict[Move, list[float]] = {played: [], better: []}
    for _ in range(_BATCHES // view.rules.players(view.state)):
        for _ in range(_BATCH):
            state, seed = view.guess(), view.rng.getrandbits(62)
            for move, chances in results.items():
                chances.append(expert.playout(state, move, view.player, seed, careful=True))
                yield None
        costs = [b - p for p, b in zip(results[played], results[better], strict=True)]
        error = _STANDARD_ERRORS * stdev(costs) / math.sqrt(len(costs))
        if abs(fmean(costs) - COSTLY) > error:
            break
    worse, best = (Rated(move, advice.uncertain(fmean(results[move]))) for move in results)
    return worse, best, error
