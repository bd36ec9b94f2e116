"""What `simulate` and `compare` give back. It holds the table; a game is played again on demand."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING

import numpy as np

from gamecore.draw.table import Focus, table_of
from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.simulation import summaries, tables
from gamecore.simulation.chart import IntervalChart, interval_chart
from gamecore.simulation.intervals import Estimate, estimate, mean
from gamecore.simulation.matches import Match
from gamecore.simulation.measures import Measure, Words
from gamecore.simulation.optional import require
from gamecore.simulation.played import Played
from gamecore.simulation.summaries import SCORE, SHARED, WINS, Line, Summary
from gamecore.simulation.tables import Column, scores_of
from gamecore.words.errors import GameError, one_of
from gamecore.words.text import join, phrase, quote

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_DIFFERENCE = phrase("simulation.difference-from-first")


class _Result:
    lang: str | None
    level: float

    def _summary(self) -> Summary:
        raise NotImplementedError

    def chart(self) -> IntervalChart:
        raise NotImplementedError

    def _estimate(self, values: Column, minus: Column | None = None) -> Estimate:
        """Only true and false make a rate: damage is a mean, even if no game has more than 1."""
        return (estimate if values.dtype == bool else mean)(values, minus, self.level)

    @property
    def summary(self) -> pd.DataFrame:
        """The figures that the result shows, each with the `low` and `high` of its interval."""
        require("pandas", ".summary")
        return self._summary().frame(self.lang)

    def __repr__(self) -> str:
        return self._summary().plain(self.lang)

    def _repr_html_(self) -> str:
        return self._summary().html(self.lang) + self.chart().html()


class Simulation(_Result):
    """What `simulate` found. A notebook shows its summary and its chart.

    `games` were finished, from `seed`. `partial` is true if the run was interrupted.

    >>> result = gamecore.simulate("skies", "greedy", games=2, seed=0)
    >>> result.games, result.partial, len(result.table)
    (2, False, 2)
    """

    def __init__(
        self, match: Match, played: Played, asked: int, seed: int, lang: str | None, level: float
    ) -> None:
        self._match, self._played, self._asked = match, played, asked
        self.seed, self.lang, self.level = seed, lang, level
        self._columns = tables.columns_of(match, played.rows)
        self.games = len(self._columns["seed"])
        self.partial = self.games < asked

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each game. It is your own copy: changing it changes no summary."""
        require("pandas", ".table")
        from gamecore.simulation.pairing import marked

        table = tables.table_of(self._match, self._columns)
        return marked(table, self._match.first_seed, self.games)

    def column(self, name: str) -> Column:
        """One of the table's columns of numbers, as a NumPy array. It needs no pandas.

        Args:
            name: Such as "won", "rounds" or "score".

        >>> len(gamecore.simulate("skies", "greedy", games=2).column("research"))
        2
        """
        numeric = [each for each in self._columns if each not in tables.vocabulary(self._match)]
        return self._columns[one_of(name, numeric, phrase("simulation.column"), GameError)].copy()

    @property
    def win_rate(self) -> Estimate:
        """The share of the games that the first bot won alone, with its interval."""
        return self._estimate(self._columns["won"])

    @cached_property
    def rounds(self) -> pd.DataFrame:
        """With `trace=True`: a row for each round of each game, with the tracks at its end."""
        return tables.rounds_of(self._match, self._trace(".rounds"))

    @cached_property
    def decisions(self) -> pd.DataFrame:
        """With `trace=True`: a row for each move of a player."""
        return tables.decisions_of(self._match, self._trace(".decisions"))

    def game(self, row: int) -> Game:
        """One of the games, played again from its seed, to step through, review or save.

        Args:
            row: Its index in `table`, from 0.

        >>> gamecore.simulate("skies", "greedy", games=2).game(1).over
        True
        """
        match, number = self._match, row_number(row, self.games)
        game = match.game(number, self.lang)
        first = number * match.width
        again = array("i", match.row(game.setup, game.state, len(game.steps)))
        if again != self._played.rows[first : first + match.width]:
            raise GameError(phrase("simulation.not-repeated", seed=game.seed))
        return game

    def chart(self) -> IntervalChart:
        """The summary's rates with their intervals. It works in a browser too.

        >>> gamecore.simulate("skies", "greedy", games=2).chart()
        <gamecore chart>
        """
        labels, rates = zip(*self._rates(), strict=True)
        share = phrase("simulation.share-of-games")
        return interval_chart(labels, [(share, rates)], self.level, self.lang)

    def plot(self) -> Figure:
        """A matplotlib figure: the `chart`, beside the games' lengths (solo) or the scores.

        >>> gamecore.simulate("skies", "greedy", games=2).plot().savefig("greedy.png")
        """
        require("matplotlib", ".plot()")
        from gamecore.simulation import plots

        columns, match = self._columns, self._match
        if match.seats == 1:
            across = self._label("rounds")
            groups = [(label, columns["rounds"][chosen]) for label, chosen in self._endings()]
        else:
            across = phrase("simulation.score")
            groups = [
                (name, scores_of(columns, n, match.seats)) for n, name in enumerate(match.names)
            ]
        return plots.rates_and_spread(self._summary(), self._rates(), across, groups, self.lang)

    def plot_tracks(self, rounds: pd.DataFrame | None = None) -> Figure:
        """With `trace=True`: the first bot's tracks by round, as a matplotlib figure.

        Args:
            rounds: Some rows of `.rounds`. By default, all.

        >>> gamecore.simulate("skies", "greedy", games=2, trace=True).plot_tracks()
        <gamecore chart>
        """
        require("matplotlib", ".plot_tracks()")
        from gamecore.simulation import trace_plots

        rules, rounds = self._match.rules, self.rounds if rounds is None else rounds
        if not rules.tracks:
            raise GameError(phrase("simulation.no-tracks", title=rules.title))
        trace_plots.check_rows(rounds, "rounds", ["game", "round", *rules.tracks])
        if rounds.duplicated(["game", "round"]).any():  # as when two runs are joined
            raise GameError(phrase("simulation.nothing-to-plot", table="rounds"))
        labels = {track: rules.book.fact(track) for track in rules.tracks}
        across = rules.book.word("round")
        return trace_plots.tracks(self._summary(), rounds, labels, across, self.lang)

    def heat_map(self, decisions: pd.DataFrame | None = None) -> Figure:
        """With `trace=True`: where a bot plays, as a matplotlib figure.

        Spaces are coloured on the board. A game that has none gets a grid of its cards by round.

        Args:
            decisions: Some rows of `.decisions`. By default, the first bot's.

        >>> gamecore.simulate("skies", "greedy", games=2, trace=True).heat_map()
        <gamecore chart>
        """
        require("matplotlib", ".heat_map()")
        import pandas as pd

        from gamecore.simulation import trace_plots

        match, rules, summary = self._match, self._match.rules, self._summary()
        if decisions is None:
            decisions = self.decisions[self.decisions["bot"] == match.names[0]]
        trace_plots.check_rows(decisions, "decisions", ["game", "round", "verb"])
        games = decisions["game"].nunique()
        what = next(
            (c for c in ("space", "card") if c in decisions and decisions[c].count()), "verb"
        )
        decisions = decisions.dropna(subset=what)
        start = rules.seen_by(match.start(0)[1], "public")
        scene = table_of(rules).scene(start, Focus(), self.lang)
        if what == "space" and (spaces := trace_plots.spaces_of(scene, rules.space_part)):
            verb = decisions["verb"].mode()[0]  # using a space would count it a second time
            heat = decisions[decisions["verb"] == verb]["space"].value_counts() / games
            unit = phrase("simulation.verb-a-game", verb=verb)
            return trace_plots.heat_on_board(summary, scene, spaces, heat, unit, self.lang)
        grid = pd.crosstab(decisions[what], decisions["round"]) / games
        across, unit = rules.book.word("round"), phrase("simulation.moves-a-game")
        return trace_plots.heat_by_round(summary, grid, across, unit, self.lang)

    def _trace(self, feature: str) -> Played:
        if not self._match.traced:
            raise GameError(phrase("simulation.not-traced"))
        require("pandas", feature)
        return self._played

    def _rates(self) -> list[tuple[Words, Measure]]:
        firsts = [(label, cells[0]) for label, cells in self._summary().lines]
        return [(label, first) for label, first in firsts if first and first.is_rate]

    def _label(self, column: str) -> Words:
        rounds = self._match.rules.book.word("round")
        length = phrase("simulation.length", r=rounds)
        lead = phrase("simulation.mean-lead")
        labels = {"won": WINS, "score": SCORE, "lead": lead, "rounds": length}
        return (labels | {d.name: d.label for d in self._match.details}).get(column, column)

    def _endings(self) -> list[tuple[Words, Column]]:
        """For a solo game: each way to end, and which games did."""
        table = self._columns
        defeats: list[tuple[Words, Column]] = [
            (label, table[detail.name] == detail.words.index(word))
            for detail in self._match.details
            for word, label in detail.reported.items()
        ]
        return [(WINS, table["won"]), *(defeats or [(phrase("simulation.defeats"), ~table["won"])])]

    def _summary(self) -> Summary:
        match, table = self._match, self._columns
        header: list[Words] = [WINS, SCORE]
        if match.seats == 1:
            header = [phrase("simulation.share-of-games-or-mean")]
            means = ["rounds", *[detail.name for detail in match.details if not detail.words][:3]]
            lines = [Line(label, [self._estimate(chosen)]) for label, chosen in self._endings()]
            lines += [Line(self._label(name), [self._estimate(table[name])]) for name in means]
        else:
            seats, winner, winning_seat = match.seats, table["winner"], table["winning_seat"]
            sides: list[tuple[Words, Column, Column]] = [
                *(
                    (bot, winner == n, scores_of(table, n, seats))
                    for n, bot in enumerate(match.names)
                ),
                *((player_name(n), winning_seat == n, table[f"score_{n}"]) for n in range(seats)),
            ]
            lines = [
                Line(who, [self._estimate(won), self._estimate(score)]) for who, won, score in sides
            ]
            lines.append(Line(SHARED, [self._estimate(winner < 0), None]))
        bots = ", ".join(entrant.name for entrant in match.entrants)
        title = summaries.title([match], bots, self.games, self.seed)
        warning = summaries.warning(self.games, self._asked)
        notes = summaries.notes(match, self.level)
        return Summary(title, warning, header, lines, notes, summaries.caveats([match]), self.level)


class Comparison(_Result):
    """What `compare` found. A notebook shows its summary and its chart.

    It has a line for each bot or setup, which is a `Simulation`. The first is the baseline.

    >>> sides = gamecore.compare("skies", ["greedy", "apprentice"], games=2, seed=0)
    >>> list(sides), sides["apprentice"].games
    (['greedy', 'apprentice'], 2)
    """

    def __init__(self, results: Mapping[str, Simulation]) -> None:
        self.results = dict(results)
        self._first = first = next(iter(results.values()))
        self.games, self.seed, self.lang = first.games, first.seed, first.lang
        self.partial, self.level = first.partial, first.level

    @cached_property
    def table(self) -> pd.DataFrame:
        """Every game of every line, one line after the other, with a `label` column."""
        require("pandas", ".table")
        import pandas as pd

        from gamecore.simulation.pairing import marked

        lines = [tables.table_of(line._match, line._columns) for line in self.results.values()]
        table = pd.concat(lines, ignore_index=True)
        places = np.repeat(np.arange(len(lines)), self.games)
        table.insert(0, "label", pd.Series(tables.words(places, list(self.results))))
        return marked(table, self._first._match.first_seed, self.games)

    def __getitem__(self, label: str | int) -> Simulation:
        """One line, by its label or its place."""
        labels = list(self.results)
        if isinstance(label, int | np.integer) and -len(labels) <= label < len(labels):
            return self.results[labels[label]]
        return self.results[one_of(label, labels, phrase("simulation.line"), GameError)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.results)

    def difference(
        self, label: str | int = 1, baseline: str | int = 0, *, of: str = "won"
    ) -> Estimate:
        """One line less another, game by game. If its interval holds 0, it may be luck.

        Args:
            label: A line's label, or its place from 0.
            baseline: The line to subtract.
            of: The column to compare, such as "won" or "score".

        >>> sides = gamecore.compare("skies", {"a": "greedy", "b": "greedy"}, games=2)
        >>> sides.difference("b", "a", of="research").value
        0.0
        """
        return self._estimate(self[label].column(of), self[baseline].column(of))

    def game(self, row: int) -> Game:
        """One of the games, played again from its seed, to step through, review or save.

        Args:
            row: Its index in `table`, from 0.

        >>> gamecore.compare("skies", ["greedy", "apprentice"], games=1).game(1).over
        True
        """
        line, number = divmod(row_number(row, self.games * len(self.results)), self.games)
        return self[line].game(number)

    def chart(self, of: str = "won") -> IntervalChart:
        """Each line's interval, beside its difference from the first. It works in a browser too.

        Args:
            of: The column to compare, such as "won" or "score".

        >>> gamecore.compare("skies", ["greedy", "apprentice"], games=2).chart("research")
        <gamecore chart>
        """
        about = self._about(of)
        panels = [(h, [line.cells[n] for line in about.lines]) for n, h in enumerate(about.header)]
        return interval_chart(list(self.results), panels, self.level, self.lang)

    def plot(self, of: str = "won") -> Figure:
        """The `chart` as a matplotlib figure.

        Args:
            of: The column to compare, such as "won" or "score".

        >>> gamecore.compare("skies", ["greedy", "apprentice"], games=2).plot().savefig("a.png")
        """
        require("matplotlib", ".plot()")
        from gamecore.simulation import plots

        return plots.values_and_differences(self._about(of), self.lang)

    def _about(self, of: str) -> Summary:
        """The summary of one column."""
        lines = [Line(label, self._cells(label, of)) for label in self.results]
        header = [self._first._label(of), _DIFFERENCE(first=next(iter(self.results)))]
        return self._summary()._replace(header=header, lines=lines)

    def _cells(self, label: str, of: str) -> list[Estimate | None]:
        is_first = self[label] is self._first
        return [
            self._estimate(self[label].column(of)),
            None if is_first else self.difference(label, of=of),
        ]

    def _summary(self) -> Summary:
        first, matches = self._first, [result._match for result in self.results.values()]
        solo = first._match.seats == 1
        columns = ["won"] if solo else ["won", "score"]
        header: list[Words] = [WINS, _DIFFERENCE(first=next(iter(self.results)))]
        notes = summaries.notes(first._match, self.level)
        notes.insert(1, phrase("simulation.paired"))
        contenders = {(match.entrants[0].name, match.entrants[0].frozen) for match in matches}
        bots: list[Words] = [first._match.entrants[0].name] if len(contenders) == 1 else []
        if not solo:
            header += [SCORE, phrase("simulation.difference-in-score")]
            others = list(dict.fromkeys(entrant.name for entrant in first._match.entrants[1:]))
            bots.append(phrase("simulation.against-others", others=others))
        lines = [
            Line(label, [cell for of in columns for cell in self._cells(label, of)])
            for label in self.results
        ]
        title = summaries.title(matches, join(bots) if bots else "", self.games, self.seed)
        warning, caveats = summaries.warning(self.games, first._asked), summaries.caveats(matches)
        return Summary(title, warning, header, lines, notes, caveats, self.level)


def row_number(row: object, rows: int) -> int:
    if isinstance(row, Integral) and not isinstance(row, bool) and -rows <= int(row) < rows:
        return int(row) % rows
    raise GameError(phrase("simulation.no-row", row=quote(row), n=rows))
