"""What a tournament gives back: the standings, the cross table, and what went wrong for whom."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from html import escape
from itertools import permutations
from statistics import fmean
from typing import NamedTuple

import pandas as pd

from gamecore.simulation.intervals import rate
from gamecore.words.text import Text, phrase, say


class Problem(NamedTuple):
    bot: str
    seed: int
    cause: Text


class Meeting(NamedTuple):
    """The games of two bots, or of one that plays alone."""

    points: dict[str, list[float]]
    problems: list[Problem]


class Tournament:
    """`standings`, `cross` and `problems` are DataFrames. `partial` means interrupted."""

    def __init__(
        self,
        title: str,
        names: Sequence[str],
        meetings: Sequence[Meeting],
        seed: int,
        partial: bool,
        lang: str | None,
    ) -> None:
        self.seed, self.partial, self.lang, self._title = seed, partial, lang, title
        self._problems = [problem for meeting in meetings for problem in meeting.problems]
        points = {name: [p for m in meetings for p in m.points.get(name, ())] for name in names}
        self._rates = {name: rate(sum(own), len(own)) for name, own in points.items()}
        forfeits = Counter(problem.bot for problem in self._problems)
        rows = [
            (n, e.games, sum(points[n]), e.value, e.low, e.high, forfeits[n])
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
        causes = [(p.bot, p.seed, p.cause.say(lang)) for p in self._problems]
        self.problems = pd.DataFrame(causes, columns=list(Problem._fields))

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
        """Each bot's first problem, with how many it had."""
        first = {problem.bot: problem for problem in reversed(self._problems)}
        counts = Counter(problem.bot for problem in self._problems)
        told = (
            phrase("tournaments.problem", n=n, **first[bot]._asdict()) for bot, n in counts.items()
        )
        return [text.say(self.lang) for text in told]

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
        shares |= {pair: fmean(meeting.points[pair[0]]) for pair in permutations(meeting.points, 2)}
    return {(name, rival): share for (name, rival), share in shares.items()}
