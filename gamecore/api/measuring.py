"""Exact odds, simulations and tournaments."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from gamecore.api.games import a_game
from gamecore.engine.game import Game
from gamecore.engine.registry import rules_of

if TYPE_CHECKING:
    from gamecore.simulation.intervals import Estimate
    from gamecore.simulation.results import Comparison, Simulation
    from gamecore.tournaments.standings import Tournament


def simulate(
    game: str,
    bots: Any,
    *,
    games: int = 1000,
    seed: int | None = None,
    rotate: bool = True,
    jobs: int | None = None,
    progress: bool | None = None,
    trace: bool = False,
    level: float = 0.95,
    position: Mapping[str, Any] | None = None,
    pack: Any = None,
    lang: str | None = None,
    **setup: Any,
) -> Simulation:
    """Play many games, with a bot for each seat. The result's `table` has a row for each game.

    With `trace`, its `rounds` and `decisions` have a row for each of those.
    """
    from gamecore.simulation import experiments

    rules = rules_of(game)
    how = experiments.plan(games, seed, rotate, jobs, progress, lang, notebook_bar(), trace, level)
    return experiments.simulate(rules, bots, {**setup, "position": position, "pack": pack}, how)


def compare(
    game: str,
    bots: Any,
    *,
    setups: Sequence[Mapping[str, Any]] | Mapping[str, Mapping[str, Any]] | None = None,
    against: Any = None,
    games: int = 1000,
    seed: int | None = None,
    rotate: bool = True,
    jobs: int | None = None,
    progress: bool | None = None,
    trace: bool = False,
    level: float = 0.95,
    position: Mapping[str, Any] | None = None,
    pack: Any = None,
    lang: str | None = None,
    **setup: Any,
) -> Comparison:
    """Play the same seeds with each bot in each of `setups`, and measure each against the first.

    `against` fills the other seats, with "greedy" by default.
    """
    from gamecore.simulation import experiments

    rules = rules_of(game)
    how = experiments.plan(games, seed, rotate, jobs, progress, lang, notebook_bar(), trace, level)
    options = {**setup, "position": position, "pack": pack}
    return experiments.compare(rules, bots, setups, against, options, how)


def tournament(
    game: str,
    bots: Any,
    *,
    games: int = 100,
    seed: int | None = None,
    seconds: float = 1,
    jobs: int | None = None,
    progress: bool | None = None,
    pack: Any = None,
    lang: str | None = None,
    **setup: Any,
) -> Tournament:
    """Play bots all against all: names, functions, or a folder of files that define `choose`.

    A bot that fails, or takes more than `seconds` over a move, loses that game. The files run
    with all your rights: this is no sandbox.
    """
    from gamecore.simulation import experiments
    from gamecore.tournaments import league

    how = experiments.plan(games, seed, True, jobs, progress, lang, notebook_bar())
    return league.tournament(rules_of(game), bots, {**setup, "pack": pack}, seconds, how)


def estimate(values: Any, minus: Any = None, *, level: float = 0.95) -> Estimate:
    """The rate or the mean of a column, with its interval. Zeros and ones make a rate.

    With `minus`, another column about the same games, it is that of the difference.
    """
    from gamecore.simulation import intervals

    return intervals.estimate(values, minus, level)


def odds(
    game: Game,
    question: Callable[[dict[str, Any]], object],
    *,
    after: str | None = None,
    player: int | None = None,
) -> Fraction:
    """The exact chance that `question(position)` holds after the rolls or draws that follow.

    They are those that follow the move `after`, or else those that are due. It is reckoned from
    what `player` knows, who is by default the one to move.
    """
    from gamecore.simulation import chances

    return chances.odds(a_game(game), question, after, player)


def notebook_bar() -> Any:
    """The progress widget's class, if this is a notebook."""
    ipython = sys.modules.get("IPython")
    if not hasattr(ipython and ipython.get_ipython(), "kernel"):
        return None
    from gamecore.widgets.frame.progress import NotebookProgress

    return NotebookProgress
