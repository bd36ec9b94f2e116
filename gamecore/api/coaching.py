"""Advice on one game."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from gamecore.api.games import a_game, load
from gamecore.api.measuring import notebook_bar
from gamecore.engine.game import Game
from gamecore.formats import files
from gamecore.work import finish

if TYPE_CHECKING:
    from gamecore.coach.advice import Hint
    from gamecore.widgets.study.analysis_board import AnalysisBoard
    from gamecore.widgets.study.review import Review


def analyse(
    game: Game,
    *,
    seed: int = 0,
    games: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> AnalysisBoard:
    """Every legal move with its chance of winning, from games played out on shared luck.

    The result's `table` has a row for each move. `games` is how many the best two get.
    """
    from gamecore.coach.rollouts import Rollouts
    from gamecore.simulation import experiments
    from gamecore.widgets.study.analysis_board import analysed

    game, count = a_game(game), 1 if games is None else games
    how = experiments.plan(count, seed, False, jobs, progress, game.lang, notebook_bar())
    rollouts_for = partial(Rollouts, seed=how.seed, games=games and how.games, jobs=how.jobs)
    return analysed(game, rollouts_for, how.bar)


def hints(game: Game) -> list[Hint]:
    """The expert's best few moves, each with its `move` and estimated `chance` of winning."""
    from gamecore.coach import advice

    return advice.hints(a_game(game))


def review(game: Game | files.PathLike, *, player: int = 0) -> Review:
    """Where a game was won or lost: luck apart from decisions, and the costliest moves."""
    from gamecore.coach.review import reviewing
    from gamecore.widgets.play.player import side_board
    from gamecore.widgets.study.review import Review

    analysis = finish(reviewing(game if isinstance(game, Game) else load(game), player))
    return Review(side_board, analysis)
