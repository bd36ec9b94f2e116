"""Advice on a game."""

from __future__ import annotations

import os
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gamecore.api.games import a_game, load
from gamecore.api.measuring import notebook_bar
from gamecore.bots.bot import Bot
from gamecore.engine.game import Game
from gamecore.formats import files
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase
from gamecore.work import finish

if TYPE_CHECKING:
    from gamecore.coach.advice import Hint
    from gamecore.widgets.study.analysis_board import AnalysisBoard
    from gamecore.widgets.study.habits import Habits
    from gamecore.widgets.study.review import Review


def analyse(
    game: Game,
    *,
    bot: object = None,
    seed: int = 0,
    games: int | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> AnalysisBoard:
    """Every legal move with its chance of winning, from games played out on shared luck.

    Without a compiled kernel for the bot, the board shows after a few games and refines its
    figures in the background. Its `table` waits for them all.

    Args:
        game: A game in which a player must choose. It is left as it is.
        bot: Who plays on from here, in every seat: a bundled bot's name, or your own bot. The
            default is "expert" in Under Falling Skies, and "greedy" in the card games.
        seed: Fixes the luck of the games that are played out.
        games: How many measure each of the best two moves: 400 with a kernel, else 100.
        jobs: How many cores to use while you wait. The default is all of them.
        progress: Whether to show a progress bar. The default shows one where someone can see it.

    >>> last_round = {"research": 15, "mothership": 11, "excavator": "E5", "energy": 2}
    >>> last_die = {"hand": ["g5"], "workers": {"C4": "g6"}, "purple": []}
    >>> game = gamecore.new("skies", position=last_round | last_die)
    >>> best = gamecore.analyse(game, bot=lambda view, moves: moves[0], games=4).worths[0]
    >>> print(best.move, best.chance)
    place g5 D4 1.0
    """
    from gamecore.coach.rollouts import Rollouts, default_bot
    from gamecore.simulation import experiments
    from gamecore.simulation.entrants import Entrant
    from gamecore.widgets.study.analysis_board import AnalysisBoard

    game, count = a_game(game), 1 if games is None else games
    how = experiments.plan(count, seed, False, jobs, progress, game.lang, notebook_bar())
    player = Entrant(game.rules, default_bot(game.rules) if bot is None else bot)
    each = partial(Rollouts, bot=player, seed=how.seed, games=games and how.games, jobs=how.jobs)
    return AnalysisBoard(game, each, how.bar)


def hints(game: Game, *, bot: str | Bot | None = None) -> list[Hint]:
    """Up to three moves that are worth playing, best first, each with its `move` and `chance`.

    Args:
        game: A game in which a player must choose. It is left as it is.
        bot: Whose chances of winning to give. Under Falling Skies has "greedy" (a beginner),
            "apprentice" (a regular) and "expert", the default. The card games have "greedy".

    >>> game = gamecore.new("skies", seed=1)
    >>> best = gamecore.hints(game, bot="greedy")[0]
    >>> best.move in game.legal_moves(), 0 < best.chance < 1
    (True, True)
    """
    from gamecore.coach.advice import hinting
    from gamecore.coach.levels import level_bots, level_of

    strongest = next(reversed(level_bots(a_game(game).rules)), None)
    return finish(hinting(game, level_of(game, strongest if bot is None else bot)))


def review(
    game: Game | files.PathLike | Iterable[Game | files.PathLike],
    *,
    player: int | None = None,
    bot: str | Bot | None = None,
) -> Review | Habits:
    """Where a game was won or lost; or, of several games, which kinds of mistake recur.

    The result's `table` has a row for each decision, and its `verdict` names the costliest kind.

    Args:
        game: A game or a saved game's path, a list of those, or a folder of saved games.
        player: The seat whose moves are weighed, from 0. The default is the first seat; in
            each of several games, the first that a person had.
        bot: Whose chances to go by, as for `hints`. The default is "greedy", a beginner.

    >>> last_round = {"research": 15, "mothership": 11, "excavator": "E5", "energy": 2}
    >>> last_die = {"hand": ["g5"], "workers": {"C4": "g6"}, "purple": []}
    >>> game = gamecore.new("skies", position=last_round | last_die)
    >>> _ = game.play("place g5 A1")
    >>> print(gamecore.review(game).mistakes[0].better)
    place g5 D4
    """
    from gamecore.coach.levels import level_of
    from gamecore.coach.review import person_in, reviewing
    from gamecore.simulation import experiments
    from gamecore.widgets.play.player import side_board
    from gamecore.widgets.study.habits import Habits
    from gamecore.widgets.study.review import Review

    games: dict[int | str, Game]
    skipped: list[Text] = []
    if isinstance(game, str | os.PathLike) and os.path.isdir(game):
        games, skipped = _saved_in(Path(game))
    elif isinstance(game, Iterable) and not isinstance(game, str | bytes | Game):
        games = dict(enumerate(map(_opened, game)))
    else:
        one = _opened(game)
        return Review(side_board, finish(reviewing(one, player or 0, level_of(one, bot))))
    if not games:
        raise GameError(join([phrase("coach.no-games"), *skipped[:1]]))

    levels, analyses = {name: level_of(each, bot) for name, each in games.items()}, {}
    how = experiments.plan(len(games), 0, False, 1, None, None, notebook_bar())
    with closing(how.bar(len(games))) as bar:
        for name, each in games.items():
            seat = person_in(each) if player is None else player
            analyses[name] = finish(reviewing(each, seat or 0, levels[name]))
            bar.advance(1)
    return Habits(side_board, analyses, skipped)


def _opened(game: Game | files.PathLike) -> Game:
    return load(game) if isinstance(game, str | os.PathLike) else a_game(game)


def _saved_in(folder: Path) -> tuple[dict[int | str, Game], list[Text]]:
    """Its games by file name, and what is wrong with each other JSON file."""
    games: dict[int | str, Game] = {}
    skipped = []
    for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]")):
        try:
            games[path.name] = load(path)
        except GameError as error:
            skipped.append(error.text)
    return games, skipped
