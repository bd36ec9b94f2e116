"""A class's results: who solved what, and which rules were broken most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from gamecore.classroom.attempts import Try
from gamecore.classroom.collect import Collection, Learner, Problem
from gamecore.classroom.marking import OUTCOMES, Mark
from gamecore.classroom.practice import Standing
from gamecore.engine.game import check_language
from gamecore.engine.registry import rule_named
from gamecore.formats import files
from gamecore.formats.sheets import to_csv
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, labelled, language, phrase, quote, say

if TYPE_CHECKING:
    import pandas as pd

_UNKNOWN = phrase("classroom.unknown")


class Sheet(NamedTuple):
    title: Text
    header: list[Any]
    rows: list[list[Any]]


class Broken(NamedTuple):
    rule: Rule
    learners: int
    refusals: int


class Results:
    """Make one with `gamecore.results`. In a notebook it shows itself."""

    def __init__(
        self, folder: files.PathLike, exercises: object, on_a_page: Callable[[Results], object]
    ) -> None:
        self._on_a_page = on_a_page
        found = Collection(folder, exercises)
        self._shelf, self._problems = found.shelf, found.problems
        self._marks = {learner.name: self._mark(learner) for learner in found.learners}
        self._columns = self._shelf.columns()

    def _mark(self, learner: Learner) -> dict[str, Mark]:
        by_column: dict[str | None, list[Try]] = {}
        for attempt in learner.attempts:
            by_column.setdefault(self._shelf.column_of(attempt), []).append(attempt)
        source, marks = ", ".join(learner.files), {}
        for column, attempts in by_column.items():
            if column is None:
                names = sorted({quote(each.exercise) for each in attempts})
                listed = names if len(names) <= 10 else [*names[:10], "…"]
                self._problems.append(Problem(source, _UNKNOWN(names=listed)))
                continue
            marks[column] = self._shelf.markers[column].mark(attempts)
            for doubt in marks[column].doubts:
                about = labelled(column, doubt)
                self._problems.append(Problem(source, about))
        return marks

    # Data frames, in the same words whatever the language

    @property
    def table(self) -> pd.DataFrame:
        """A row per learner, a column per exercise: solved, tried, wrong, corrected or empty."""
        rows = [[name, *self._outcomes(name)] for name in self._marks]
        frame = _frame(rows, range(len(self._columns) + 1)).set_index(0).rename_axis("learner")
        return frame.set_axis(self._columns, axis="columns")

    @property
    def details(self) -> pd.DataFrame:
        """A row for each exercise that a learner has tried."""
        rows = [
            [name, column, m.outcome, m.attempts, m.hints, m.broken.total(), m.first_answer]
            for name, column, m in self._each_mark()
        ]
        names = "learner", "exercise", "outcome", "attempts", "hints", "refusals", "first_answer"
        return _frame(rows, names)

    @property
    def progress(self) -> pd.DataFrame:
        """The steps done in each guided game, and the rules known in each game's practice."""
        rows = [
            [n, c, m.progress.done, m.progress.of] for n, c, m in self._each_mark() if m.progress
        ]
        return _frame(rows, ("learner", "exercise", "done", "of"))

    @property
    def practice(self) -> pd.DataFrame:
        """A row for each rule that a learner has practised."""
        rows = [
            [name, rule, standing.asked, standing.right, standing.known]
            for name, _, mark in self._each_mark()
            for rule, standing in mark.standings.items()
        ]
        return _frame(rows, ("learner", "rule", "asked", "right", "known"))

    @property
    def rules(self) -> pd.DataFrame:
        """The rules that refused a move, those that caught most learners first."""
        rows = [[b.rule.id, str(b.rule.title), b.learners, b.refusals] for b in self._broken()]
        return _frame(rows, ("rule", "title", "learners", "refusals"))

    @property
    def problems(self) -> pd.DataFrame:
        """The files that could not be read, or that deserve a look, with the cause."""
        return _frame([[file, str(cause)] for file, cause in self._problems], ("file", "cause"))

    def _each_mark(self) -> Iterator[tuple[str, str, Mark]]:
        for name, marks in self._marks.items():
            yield from ((name, c, marks[c]) for c in self._columns if c in marks)

    def _missed(self) -> list[tuple[str, list[int]]]:
        """By rule: the learners who are still unsure of it, wrong answers, and all answers."""
        by_rule: dict[str, list[Standing]] = {}
        for *_, mark in self._each_mark():
            for rule, standing in mark.standings.items():
                by_rule.setdefault(rule, []).append(standing)
        counts = {
            rule: [
                sum(each.slips > 0 for each in standings),
                sum(each.asked - each.right for each in standings),
                sum(each.asked for each in standings),
            ]
            for rule, standings in by_rule.items()
        }
        return sorted(((r, c) for r, c in counts.items() if c[1]), key=lambda x: x[1], reverse=True)

    def _outcomes(self, learner: str) -> list[str]:
        marks = self._marks[learner]
        return [marks[column].outcome if column in marks else "" for column in self._columns]

    def _broken(self) -> list[Broken]:
        learners: Counter[str] = Counter()
        refusals: Counter[str] = Counter()
        for marks in self._marks.values():
            broken = sum((mark.broken for mark in marks.values()), Counter[str]())
            learners.update(broken.keys())
            refusals.update(broken)
        order = sorted(learners, key=lambda rule: (-learners[rule], -refusals[rule], rule))
        return [Broken(rule_named(rule), learners[rule], refusals[rule]) for rule in order]

    # For people

    def sheets(self) -> list[Sheet]:
        """Every table in words, ready to be shown. The learners come first."""
        outcomes = {name: self._outcomes(name) for name in self._marks}
        learners = [
            [name, row.count("solved"), *(OUTCOMES.get(each, "") for each in row)]
            for name, row in outcomes.items()
        ]
        exercises = []
        for number, column in enumerate(self._columns):
            cells = [row[number] for row in outcomes.values()]
            title = self._shelf.markers[column].title
            exercises.append([column, title, sum(map(bool, cells)), cells.count("solved")])
        rules = [[b.rule.title, b.rule.text, b.learners, b.refusals] for b in self._broken()]
        progress = [
            [name, self._shelf.markers[column].title, mark.progress.text]
            for name, column, mark in self._each_mark()
            if mark.progress
        ]
        missed = [[rule_named(rule).title, *counts] for rule, counts in self._missed()]
        problems = [list(problem) for problem in self._problems]

        def sheet(title: str, header: str, rows: list[list[Any]], *more: str) -> Sheet:
            headings = [phrase(f"classroom.column-{name}") for name in header.split()]
            return Sheet(phrase(f"classroom.sheet-{title}"), [*headings, *more], rows)

        return [
            sheet("learners", "learner solved", learners, *self._columns),
            sheet("exercises", "exercise title tried-by solved-by", exercises),
            sheet("progress", "learner title progress", progress),
            sheet("broken", "rule statement learners refusals", rules),
            sheet("missed", "rule not-known wrong asked", missed),
            sheet("problems", "file cause", problems),
        ]

    def to_csv(self, path: files.PathLike | None = None, *, lang: str | None = None) -> bytes:
        """Who solved what, for a spreadsheet: UTF-8 with a BOM, and semicolons in French."""
        lang = language() if lang is None else check_language(lang)
        _, header, rows = self.sheets()[0]
        cells = [
            [c if isinstance(c, int) else say(c, lang) for c in row] for row in [header, *rows]
        ]
        content = to_csv(cells, lang, quoted=True)
        if path is not None:
            files.write_atomically(path, content)
        return content

    def __str__(self) -> str:
        parts = []
        for title, header, rows in self.sheets():
            cells = [[_one_line(cell) for cell in row] for row in [header, *rows]]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]
            if rows:
                parts.append("\n".join([str(title), *lines]))
        return "\n\n".join(parts if self._marks else [str(NOBODY_YET), *parts])

    def __repr__(self) -> str:
        counts = len(self._marks), len(self._columns), len(self._problems)
        return "<gamecore results: {} learners, {} exercises, {} problems>".format(*counts)

    def _repr_mimebundle_(self, **_: object) -> object:
        return self._on_a_page(self)


NOBODY_YET = phrase("classroom.nobody-yet")


def _frame(rows: list[list[Any]], columns: Any) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows, columns=list(columns))


def _one_line(cell: object) -> str:
    """A terminal would obey the control characters in a file's name."""
    return "".join(c if c.isprintable() else " " for c in say(cell))
