"""What `simulate` and `compare` give back. It holds the table; a game is played again on demand."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping
from functools import cached_property
from numbers import Integral
from typing import TYPE_CHECKING, Any

import pandas as pd

from gamecore.draw.table import Focus
from gamecore.draw.table import table_of as board_of
from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.simulation import summaries
from gamecore.simulation.intervals import Estimate, estimate, mean
from gamecore.simulation.matches import Match
from gamecore.simulation.played import Played
from gamecore.simulation.summaries import SCORE, SHARED, WINS, Line, Summary, Words
from gamecore.simulation.tables import decisions_of, rounds_of, scores_of, table_of, words
from gamecore.words.errors import GameError, one_of
from gamecore.words.text import join, phrase, quote

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PAIRED = phrase("simulation.paired")
_DIFFERENCE = phrase("simulation.difference-from-first")


class _Result:
    lang: str | None
    level: float

    def _summary(self) -> Summary:
        raise NotImplementedError

    def _estimate(self, values: Any, minus: Any = None) -> Estimate:
        """Only true and false make a rate: damage is a mean, even if no game has more than 1."""
        return (estimate if values.dtype == bool else mean)(values, minus, self.level)

    @property
    def summary(self) -> pd.DataFrame:
        """The figures that the result shows, each with the `low` and `high` of its interval."""
        return self._summary().frame(self.lang)

    def __repr__(self) -> str:
        return self._summary().plain(self.lang)

    def _repr_html_(self) -> str:
        return self._summary().html(self.lang)


class Simulation(_Result):
    """`table` has a row for each game. `partial` is true if the run was interrupted."""

    def __init__(
        self, match: Match, played: Played, asked: int, seed: int, lang: str | None, level: float
    ) -> None:
        self._match, self._asked, self.seed, self.lang = match, asked, seed, lang
        self._table, self.level = table_of(match, played.rows), level
        self._trace = (
            (rounds_of(match, played), decisions_of(match, played)) if match.traced else None
        )
        # The user's own frame: adding or replacing a column changes no summary.
        self.table = self._table.copy(deep=False)
        self.games = len(self._table)
        self.partial = self.games < asked

    @property
    def win_rate(self) -> Estimate:
        """The first bot's."""
        return self._estimate(self._table["won"])

    @property
    def rounds(self) -> pd.DataFrame:
        """With `trace=True`: a row for each round of each game, with the tracks at its end."""
        return self._traced()[0]

    @property
    def decisions(self) -> pd.DataFrame:
        """With `trace=True`: a row for each move of a player."""
        return self._traced()[1]

    def game(self, row: int) -> Game:
        """The game with this index in `table`, to step through, review or save."""
        match, number = self._match, _row_number(row, self.games)
        game = match.game(number, self.lang)
        again = table_of(
            match, array("i", match.row(game.setup, game.state, len(game.steps))), number
        )
        if not again.equals(self._table.iloc[number : number + 1]):
            message = phrase("simulation.not-repeated")
            raise GameError(message(seed=game.seed))
        return game

    def plot(self) -> Figure:
        """The rates with their intervals, beside the games' lengths (solo) or the scores."""
        from gamecore.simulation import plots

        summary, table, match = self._summary(), self._table, self._match
        rates = [(label, cells[0]) for label, cells in summary.lines if cells[0]]
        rates = [(label, rate) for label, rate in rates if rate.is_rate]
        if match.seats == 1:
            across = self._label("rounds")
            groups = [(label, table["rounds"][chosen]) for label, chosen in self._endings()]
        else:
            across = phrase("simulation.score")
            groups = [
                (name, scores_of(table, n, match.seats)) for n, name in enumerate(match.names)
            ]
        return plots.rates_and_spread(summary, rates, across, groups, self.lang)

    def plot_tracks(self, rounds: pd.DataFrame | None = None) -> Figure:
        """The first bot's tracks by round, over all of `.rounds` or some of its rows."""
        from gamecore.simulation import trace_plots

        rules, rounds = self._match.rules, self.rounds if rounds is None else rounds
        if not rules.tracks:
            raise GameError(phrase("simulation.no-tracks", title=rules.title))
        _check_rows(rounds, "rounds", ["game", "round", *rules.tracks])
        labels = {track: rules.book.fact(track) for track in rules.tracks}
        across = rules.book.word("round")
        return trace_plots.tracks(self._summary(), rounds, labels, across, self.lang)

    def heat_map(self, decisions: pd.DataFrame | None = None) -> Figure:
        """Where the first bot plays, or where some rows of `.decisions` do.

        Spaces are coloured on the board. A game that has none gets a grid of its cards by round.
        """
        from gamecore.simulation import trace_plots

        match, rules, summary = self._match, self._match.rules, self._summary()
        if decisions is None:
            decisions = self.decisions[self.decisions["bot"] == match.names[0]]
        _check_rows(decisions, "decisions", ["game", "round", "verb"])
        games = decisions["game"].nunique()
        what = next(
            (c for c in ("space", "card") if c in decisions and decisions[c].count()), "verb"
        )
        decisions = decisions.dropna(subset=what)
        start = rules.seen_by(match.start(0)[1], "public")
        scene = board_of(rules).scene(start, Focus(), self.lang)
        if what == "space" and (spaces := trace_plots.spaces_of(scene, rules.space_part)):
            verb = decisions["verb"].mode()[0]  # using a space would count it a second time
            heat = decisions[decisions["verb"] == verb]["space"].value_counts() / games
            unit = phrase("simulation.verb-a-game", verb=verb)
            return trace_plots.heat_on_board(summary, scene, spaces, heat, unit, self.lang)
        grid = pd.crosstab(decisions[what], decisions["round"]) / games
        across, unit = rules.book.word("round"), phrase("simulation.moves-a-game")
        return trace_plots.heat_by_round(summary, grid, across, unit, self.lang)

    def _traced(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        if self._trace is None:
            raise GameError(phrase("simulation.not-traced"))
        return self._trace

    def _label(self, column: str) -> Words:
        rounds = self._match.rules.book.word("round")
        length = phrase("simulation.length", r=rounds)
        lead = phrase("simulation.mean-lead-over-best-opponent")
        labels = {"won": WINS, "score": SCORE, "lead": lead, "rounds": length}
        return (labels | {d.name: d.label for d in self._match.details}).get(column, column)

    def _endings(self) -> list[tuple[Words, Any]]:
        """For a solo game: each way to end, and which games did."""
        table = self._table
        defeats: list[tuple[Words, Any]] = [
            (label, table[detail.name] == word)
            for detail in self._match.details
            for word, label in detail.reported.items()
        ]
        return [(WINS, table["won"]), *(defeats or [(phrase("simulation.defeats"), ~table["won"])])]

    def _summary(self) -> Summary:
        match, table = self._match, self._table
        header: list[Words] = [WINS, SCORE]
        if match.seats == 1:
            header = [phrase("simulation.share-of-games-or-mean")]
            means = ["rounds", *[detail.name for detail in match.details if not detail.words][:3]]
            lines = [Line(label, [self._estimate(chosen)]) for label, chosen in self._endings()]
            lines += [Line(self._label(name), [self._estimate(table[name])]) for name in means]
        else:
            seats, winner, winning_seat = match.seats, table["winner"], table["winning_seat"]
            sides: list[tuple[Words, Any, Any]] = [
                *(
                    (bot, winner == bot, scores_of(table, n, seats))
                    for n, bot in enumerate(match.names)
                ),
                *((player_name(n), winning_seat == n, table[f"score_{n}"]) for n in range(seats)),
            ]
            lines = [
                Line(who, [self._estimate(won), self._estimate(score)]) for who, won, score in sides
            ]
            lines.append(Line(SHARED, [self._estimate(winner.isna()), None]))
        bots = ", ".join(entrant.name for entrant in match.entrants)
        title = summaries.title([match], bots, self.games, self.seed)
        warning, notes = (
            summaries.warning(self.games, self._asked),
            summaries.notes(match, self.level),
        )
        return Summary(title, warning, header, lines, notes, summaries.caveats([match]), self.level)


class Comparison(_Result):
    """`results` has a `Simulation` for each bot or setup, by label. The first is the baseline."""

    def __init__(self, results: Mapping[str, Simulation]) -> None:
        self.results = dict(results)
        self._first = first = next(iter(results.values()))
        self.games, self.seed, self.lang = first.games, first.seed, first.lang
        self.partial, self.level = first.partial, first.level

    @cached_property
    def table(self) -> pd.DataFrame:
        """Every game of every line, one line after the other."""
        table = pd.concat([result._table for result in self.results.values()], ignore_index=True)
        table.insert(0, "label", words(table.index // max(self.games, 1), list(self.results)))
        return table

    def __getitem__(self, label: str | int) -> Simulation:
        """One line, by its label or its place."""
        labels = list(self.results)
        if isinstance(label, int) and -len(labels) <= label < len(labels):
            label = labels[label]
        elif label not in labels:
            label = one_of(label, labels, phrase("simulation.line"), GameError)
        return self.results[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self.results)

    def difference(
        self, label: str | int = 1, baseline: str | int = 0, *, of: str = "won"
    ) -> Estimate:
        """One line less another, game by game. `of` is a column of the table."""
        return self._estimate(self._column(label, of), self._column(baseline, of))

    def game(self, row: int) -> Game:
        """The game with this index in `table`."""
        line, number = divmod(_row_number(row, self.games * len(self.results)), self.games)
        return self[line].game(number)

    def plot(self, of: str = "won") -> Figure:
        """Each line with its interval, beside its difference from the first."""
        from gamecore.simulation import plots

        header = [self._first._label(of), _DIFFERENCE(first=next(iter(self.results)))]
        lines = [Line(label, self._cells(label, of)) for label in self.results]
        return plots.values_and_differences(
            self._summary()._replace(header=header, lines=lines), self.lang
        )

    def _column(self, label: str | int, name: str) -> Any:
        table = self[label]._table
        return table[one_of(name, map(str, table), phrase("simulation.column"), GameError)]

    def _cells(self, label: str, of: str) -> list[Estimate | None]:
        is_first = self[label] is self._first
        return [
            self._estimate(self._column(label, of)),
            None if is_first else self.difference(label, of=of),
        ]

    def _summary(self) -> Summary:
        first, matches = self._first, [result._match for result in self.results.values()]
        solo = first._match.seats == 1
        columns = ["won"] if solo else ["won", "score"]
        header: list[Words] = [WINS, _DIFFERENCE(first=next(iter(self.results)))]
        notes = summaries.notes(first._match, self.level)
        notes.insert(1, _PAIRED)
        contenders = {match.entrants[0] for match in matches}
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


def _check_rows(rows: object, table: str, columns: list[str]) -> None:
    if not isinstance(rows, pd.DataFrame) or rows.empty or not set(columns) <= set(rows):
        raise GameError(phrase("simulation.nothing-to-plot", table=table))


def _row_number(row: object, rows: int) -> int:
    if isinstance(row, Integral) and not isinstance(row, bool) and -rows <= int(row) < rows:
        return int(row) % rows
    message = phrase("simulation.no-row")
    raise GameError(message(row=quote(row), n=rows))
