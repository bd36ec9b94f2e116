"""What a tournament gives back: the standings, the cross table, and what went wrong for whom."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from html import escape
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

import pandas as pd

from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.formats import files
from gamecore.simulation.intervals import rate_on_shared_seeds
from gamecore.simulation.results import row_number
from gamecore.words.terminal import one_line
from gamecore.words.text import Text, phrase, say


class Problem(NamedTuple):
    bot: str
    seed: int
    cause: Text
    printed: str
    decisions: list[Move]
    """Every player's, up to the forfeit. With the seed, they give the game."""


class Meeting(NamedTuple):
    """The games of two bots, or of one that plays alone."""

    points: dict[str, list[float]]
    problems: list[Problem]


class Tournament:
    """What `tournament` found, from `seed`. `partial` is true if it was interrupted.

    `standings` has a row for each bot, `cross` sets each against each, and `problems` has a row
    for each forfeit. `skipped` lists the hand-ins in which no bot was found.

    >>> cup = gamecore.tournament("skies", {"lost": lambda view, moves: "dig"}, games=2)
    >>> list(cup.problems.bot)
    ['lost', 'lost']
    """

    def __init__(
        self,
        title: str,
        names: Sequence[str],
        meetings: Sequence[Meeting],
        *,
        seed: int,
        partial: bool,
        skipped: list[str],
        new_game: Callable[[int], Game],
        lang: str | None,
    ) -> None:
        self.seed, self.partial, self.skipped, self.lang = seed, partial, skipped, lang
        self._title, self._new_game = title, new_game
        self._problems = [problem for meeting in meetings for problem in meeting.problems]
        points = {name: [m.points[name] for m in meetings if name in m.points] for name in names}
        self._rates = {name: rate_on_shared_seeds(own) for name, own in points.items()}
        forfeits = Counter(problem.bot for problem in self._problems)
        rows = [
            (n, e.games, sum(map(sum, points[n])), e.value, e.low, e.high, forfeits[n])
            for n, e in self._rates.items()
        ]
        columns = ["bot", "games", "wins", "rate", "low", "high", "forfeits"]
        self.standings = (
            pd.DataFrame(rows, columns=columns)
            .sort_values(["rate", "forfeits"], ascending=[False, True], kind="stable")
            .set_index("bot")
        )
        order = self.standings.index
        self.cross = pd.DataFrame(index=order, columns=list(order), dtype=float)
        for (name, rival), share in _shares(meetings).items():
            self.cross.loc[name, rival] = share
        causes = [
            (p.bot, p.seed, one_line(p.cause.say(lang)), _as_text(p.printed))
            for p in self._problems
        ]
        self.problems = pd.DataFrame(causes, columns=["bot", "seed", "cause", "printed"])

    def game(self, row: int) -> Game:
        """A forfeited game, up to the move at which the bot failed.

        Args:
            row: Its index in `problems`, from 0.

        >>> gamecore.tournament("skies", lambda view, moves: "dig", games=1).game(0)
        <Under Falling Skies: round 1, dice>
        """
        problem = self._problems[row_number(row, len(self._problems))]
        game = self._new_game(problem.seed)
        for move in problem.decisions:
            game.play(move)
        return game

    def save_forfeits(self, folder: files.PathLike) -> None:
        """Write a folder for each author, with each forfeit's record, cause and printing.

        Args:
            folder: Where they go. The files are named after their rows in `problems`.

        >>> gamecore.tournament("skies", lambda view, moves: "dig", games=1).save_forfeits("out")
        """
        # Two names may differ only in case, or in what a file's name cannot hold.
        safe = {bot: re.sub(r"[^\w-]+", "-", bot)[:60] for bot in self._rates}
        alike = Counter(name.lower() for name in safe.values())
        for row, problem in enumerate(self._problems):
            name = safe[problem.bot]
            number = f"-{list(safe).index(problem.bot) + 1}" if alike[name.lower()] > 1 else ""
            own = files.as_path(folder) / f"{name}{number}"
            try:
                own.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise files.in_file(own, Text(*[error.strerror or ""] * 2)) from error
            self.game(row).save(own / f"game-{row}.json")
            told = f"{one_line(problem.cause.say(self.lang))}\n\n{_as_text(problem.printed)}"
            files.write_atomically(own / f"game-{row}.txt", told)

    def _sections(self) -> list[tuple[Text, pd.DataFrame]]:
        names, lang = list(self.standings.index), self.lang
        figures = {
            say(phrase("tournaments.wins"), lang): [self._rates[n].text.say(lang) for n in names],
            say(phrase("tournaments.games"), lang): list(self.standings["games"]),
            say(phrase("tournaments.forfeits"), lang): list(self.standings["forfeits"]),
        }
        heading = phrase("tournaments.interrupted" if self.partial else "tournaments.standings")
        cross = self.cross.map(
            lambda p: "—" if pd.isna(p) else phrase("tournaments.share", p=p).say(lang)
        )
        sections = [
            (heading(title=self._title, seed=self.seed), pd.DataFrame(figures, index=names))
        ]
        if len(names) > 1:
            sections.append((phrase("tournaments.cross-table"), cross.rename_axis(None)))
        return sections

    def _faults(self) -> list[str]:
        """Each bot's first problem, with how many it had, and the hand-ins that did not play."""
        first = {problem.bot: problem for problem in reversed(self._problems)}
        counts = Counter(problem.bot for problem in self._problems)
        told = [
            phrase("tournaments.problem", n=n, **first[bot]._asdict()) for bot, n in counts.items()
        ]
        told += [phrase("tournaments.skipped", name=name) for name in self.skipped]
        return [one_line(text.say(self.lang)) for text in told]

    def __repr__(self) -> str:
        tables = [
            f"{title.say(self.lang)}\n{table.to_string()}" for title, table in self._sections()
        ]
        return "\n\n".join([*tables, "\n".join(self._faults())]).rstrip()

    def _repr_html_(self) -> str:
        tables = (
            f"<p><b>{escape(title.say(self.lang))}</b></p>{table.to_html(border=0)}"
            for title, table in self._sections()
        )
        return "".join([*tables, *(f"<p>{escape(fault)}</p>" for fault in self._faults())])


def _as_text(printed: str) -> str:
    return "\n".join(map(one_line, printed.split("\n")))


def _shares(meetings: Sequence[Meeting]) -> dict[tuple[str, str], float]:
    """How often one bot did better than another, face to face or alone on the same seeds."""
    alone = {n: points for m in meetings if len(m.points) == 1 for n, points in m.points.items()}
    shares = {
        (name, rival): fmean(
            (1 + a - b) / 2 for a, b in zip(alone[name], alone[rival], strict=True)
        )
        for name, rival in permutations(alone, 2)
    }
    for meeting in meetings:
        for name, rival in permutations(meeting.points, 2):
            shares[name, rival] = fmean(meeting.points[name])
    return shares
