"""Exact odds, simulations and tournaments."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from gamecore import host
from gamecore.api.games import a_game
from gamecore.engine.game import Game
from gamecore.engine.registry import rules_of
from gamecore.formats.files import Json
from gamecore.formats.packs import PackSource

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from gamecore.simulation.experiments import ProgressBar
    from gamecore.simulation.intervals import Estimate
    from gamecore.simulation.results import Comparison, Simulation
    from gamecore.tournaments.standings import Tournament
    from gamecore.widgets.learn.bot_download import BotDownload


def simulate(
    game: str,
    bots: object,
    *,
    games: int = 1000,
    seed: int | None = None,
    rotate: bool = True,
    jobs: int | None = None,
    progress: bool | None = None,
    trace: bool = False,
    level: float = 0.95,
    position: Mapping[str, object] | None = None,
    pack: PackSource = None,
    lang: str | None = None,
    **setup: object,
) -> Simulation:
    """Play many games, with a bot for each seat, and give each figure with its interval.

    A notebook shows the result as a summary and a chart. Its `.table` has a row for each game,
    and `.game(row)` is that game. An interrupted run keeps the games that it has finished.

    Args:
        game: The game's name, such as "skies".
        bots: A bot for each seat, in a list or in a dict by name. A bot is a name such as
            "random", "greedy" or "expert", or a function `(view, moves) -> move`.
        games: How many to play. Four times as many make the intervals half as wide.
        seed: Fixes every game. By default a new one is drawn, and the result shows it.
        rotate: Whether the bots move on one seat with each game, so that none keeps a lucky chair.
        jobs: How many workers play, or -1 for every core. By default, every core once the run
            looks set to last. It changes no game. A browser has only one.
        progress: False hides the progress bar, and True draws it even in a pipe.
        trace: Also keep a row for each round and each decision, in `.rounds` and `.decisions`.
        level: The chance that each interval holds the true figure.
        position: Where each game starts, as `game.position()` gives it, or only some fields.
        pack: Components of your own: a pack, or its folder.
        lang: "en" or "fr", for the summary and the charts.
        **setup: The game's own options, as for `gamecore.new`: `threat=2`, `players=4`.

    >>> def hasty(view, moves):
    ...     return moves[0]
    >>> gamecore.simulate("skies", [hasty], games=10, seed=0).win_rate
    0.0% (0.0 to 27.8)
    """
    from gamecore.simulation import experiments

    rules = rules_of(game)
    how = experiments.plan(games, seed, rotate, jobs, progress, lang, notebook_bar(), trace, level)
    return experiments.simulate(rules, bots, {**setup, "position": position, "pack": pack}, how)


def compare(
    game: str,
    bots: object,
    *,
    setups: Sequence[Mapping[str, object]] | Mapping[str, Mapping[str, object]] | None = None,
    against: object = None,
    games: int = 1000,
    seed: int | None = None,
    rotate: bool = True,
    jobs: int | None = None,
    progress: bool | None = None,
    trace: bool = False,
    level: float = 0.95,
    position: Mapping[str, object] | None = None,
    pack: PackSource = None,
    lang: str | None = None,
    **setup: object,
) -> Comparison:
    """Play the same dice and cards with several bots or setups, and measure each against the first.

    Luck that both sides share cancels out, so a difference shows in fewer games. The result has a
    line for each bot in each setup, and `.difference()` gives one line less another.

    Args:
        game: The game's name, such as "skies".
        bots: The bots to compare, in a list or in a dict by name; or one bot, with `setups`.
        setups: The setups to compare, in a list or in a dict by name. Each is laid over the shared
            options, and may hold a "pack", a "position", or a house rule as its "game".
        against: Who fills the other seats: one bot for all, or a list. By default, "greedy".
        games: How many each line plays.
        seed: Fixes every game. By default a new one is drawn, and the result shows it.
        rotate: Whether the bots move on one seat with each game, so that none keeps a lucky chair.
        jobs: How many workers play, or -1 for every core. By default, every core once the run
            looks set to last. It changes no game. A browser has only one.
        progress: False hides the progress bar, and True draws it even in a pipe.
        trace: Also keep a row for each round and each decision, in `.rounds` and `.decisions`.
        level: The chance that each interval holds the true figure.
        position: Where each game starts, as `game.position()` gives it, or only some fields.
        pack: Components of your own: a pack, or its folder.
        lang: "en" or "fr", for the summary and the charts.
        **setup: The game's own options, as for `gamecore.new`: `threat=2`, `players=4`.

    >>> levels = {"easy": {"threat": 0}, "hard": {"threat": 4}}
    >>> sides = gamecore.compare("skies", "greedy", setups=levels, games=2, seed=0)
    >>> sides.difference("hard", "easy").games
    2
    """
    from gamecore.simulation import experiments

    rules = rules_of(game)
    how = experiments.plan(games, seed, rotate, jobs, progress, lang, notebook_bar(), trace, level)
    options = {**setup, "position": position, "pack": pack}
    return experiments.compare(rules, bots, setups, against, options, how)


def tournament(
    game: str,
    bots: object,
    *,
    games: int = 100,
    seed: int | None = None,
    seconds: float = 1,
    jobs: int | None = None,
    progress: bool | None = None,
    pack: PackSource = None,
    lang: str | None = None,
    **setup: object,
) -> Tournament:
    """Play a class's bots all against all. Their files run with all your rights: it is no sandbox.

    A bot that fails, or runs out of time, loses that game alone. The result has the `.standings`,
    and `.problems` says what went wrong for whom.

    Args:
        game: The game's name, such as "skies".
        bots: A folder with a `.py` file, or a folder, for each student. Each bot's file defines
            `choose(view, moves)`. Or a list, or a dict by name, of names, functions and paths.
        games: How many each pair plays, or each bot in a game for one.
        seed: Fixes every game. By default a new one is drawn, and the result shows it.
        seconds: The time for one move. What a bot takes beyond it comes out of a bank of ten
            seconds for each game.
        jobs: How many games go on at once. By default, one for each core.
        progress: False hides the progress bar, and True draws it even in a pipe.
        pack: Components of your own: a pack, or its folder.
        lang: "en" or "fr", for the standings and the causes of forfeits.
        **setup: The game's own options, as for `gamecore.new`. `players` is 2 by default.

    >>> cup = gamecore.tournament("skies", ["greedy"], games=1, seed=0)
    >>> cup.standings["games"].to_dict()
    {'greedy': 1}
    """
    from gamecore.simulation.optional import require

    require("pandas", "gamecore.tournament")
    from gamecore.simulation import experiments
    from gamecore.tournaments import league

    how = experiments.plan(games, seed, True, jobs, progress, lang, notebook_bar())
    return league.tournament(rules_of(game), bots, {**setup, "pack": pack}, seconds, how)


def download_bot(game: str, bot: object) -> BotDownload:
    """A link that saves a notebook's bot as a `.py` file, which `gamecore.tournament` plays.

    The file has the statements that the bot needs, from any cell, and follows later changes.

    Args:
        game: The game's name. The file must choose a first move in it before it is offered.
        bot: Your function, class or instance, by the name that it has in the notebook.

    >>> def hasty(view, moves):
    ...     return moves[0]
    >>> gamecore.download_bot("skies", hasty).source.splitlines()[-1]
    'choose = hasty'
    """
    from gamecore.widgets.learn.bot_download import BotDownload

    return BotDownload(rules_of(game), bot)


def estimate(values: ArrayLike, minus: ArrayLike | None = None, *, level: float = 0.95) -> Estimate:
    """The rate or the mean of a column, with its interval.

    Args:
        values: A number, or true or false, for each game. Zeros and ones make a rate.
        minus: Another column about the same games, for the interval of the difference. Two pandas
            columns are matched game by game, in any order, and refused if their games differ.
        level: The chance that the interval holds the true figure.

    >>> gamecore.estimate([True, False, True, True])
    75.0% (30.1 to 95.4)
    >>> gamecore.estimate([5, 9, 7], minus=[4, 7, 4])
    +2.00 (−0.48 to +4.48)
    """
    from gamecore.simulation import intervals

    return intervals.estimate(values, minus, level)


def odds(
    game: Game,
    question: Callable[[Json], object],
    *,
    after: str | None = None,
    player: int | None = None,
) -> Fraction:
    """The exact chance that something holds, once the coming rolls or draws have fallen.

    Args:
        game: The game, which is left as it is.
        question: A function that says yes or no of a position, as `game.position()` gives it.
        after: A move to imagine first. Without it, a roll or a draw must be due.
        player: The seat, from 0, whose knowledge counts. By default, the one to move.

    >>> game = gamecore.new("skies", position={"hand": ["g2", "w1"]})
    >>> gamecore.odds(game, lambda position: "g6" in position["hand"], after="place w1 A1")
    Fraction(1, 6)
    """
    from gamecore.simulation import chances

    return chances.odds(a_game(game), question, after, player)


def notebook_bar() -> ProgressBar | None:
    """The progress widget's class, if this is a notebook."""
    if not hasattr(host.shell(), "kernel"):
        return None
    from gamecore.widgets.frame.progress import NotebookProgress

    return NotebookProgress
