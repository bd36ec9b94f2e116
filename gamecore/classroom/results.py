"""A class's results: who solved what, and which rules were broken most."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING, Any, NamedTuple

from gamecore.classroom.attempts import Try
from gamecore.classroom.collect import Collection, Learner, Problem
from gamecore.classroom.marking import OUTCOMES, Mark
from gamecore.engine.game import check_language
from gamecore.engine.registry import rule_named
from gamecore.engine.rules import resolve
from gamecore.formats import files
from gamecore.formats.sheets import to_csv
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, labelled, language, phrase, quote, say

if TYPE_CHECKING:
    import pandas as pd

_LEARNER, _SOLVED = phrase("classroom.learner"), phrase("classroom.solved-title")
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

    def __init__(self, folder: files.PathLike, exercises: object = None) -> None:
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
            for name, marks in self._marks.items()
            for column in self._columns
            if (m := marks.get(column))
        ]
        names = "learner", "exercise", "outcome", "attempts", "hints", "refusals", "first_answer"
        return _frame(rows, names)

    @property
    def rules(self) -> pd.DataFrame:
        """The rules that refused a move, those that caught most learners first."""
        rows = [[b.rule.id, str(b.rule.title), b.learners, b.refusals] for b in self._broken()]
        return _frame(rows, ("rule", "title", "learners", "refusals"))

    @property
    def problems(self) -> pd.DataFrame:
        """The files that could not be read, or that deserve a look, with the cause."""
        return _frame([[file, str(cause)] for file, cause in self._problems], ("file", "cause"))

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
        """The learners, the exercises, the rules broken and the problems, ready to be shown."""
        outcomes = {name: self._outcomes(name) for name in self._marks}
        learners = [
            [name, row.count("solved"), *(OUTCOMES.get(each, "") for each in row)]
            for name, row in outcomes.items()
        ]
        exercises = []
        for number, column in enumerate(self._columns):
            cells = [row[number] for row in outcomes.values()]
            title = Text(*self._shelf.markers[column].exercise.title)
            exercises.append([column, title, sum(map(bool, cells)), cells.count("solved")])
        rules = [[b.rule.title, b.rule.text, b.learners, b.refusals] for b in self._broken()]
        return [
            Sheet(
                phrase("classroom.who-solved-what"),
                [_LEARNER, _SOLVED, *self._columns],
                learners,
            ),
            Sheet(
                phrase("classroom.exercises"),
                [
                    phrase("classroom.exercise"),
                    phrase("classroom.title"),
                    phrase("classroom.tried-by"),
                    phrase("classroom.solved-by"),
                ],
                exercises,
            ),
            Sheet(
                phrase("classroom.rules-broken-most"),
                [
                    phrase("classroom.rule"),
                    phrase("classroom.what-it-says"),
                    phrase("classroom.learners"),
                    phrase("classroom.refused-moves"),
                ],
                rules,
            ),
            Sheet(
                phrase("classroom.files-to-look-at"),
                [phrase("classroom.file"), phrase("classroom.cause")],
                [list(problem) for problem in self._problems],
            ),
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

    def _repr_mimebundle_(self, **_: object) -> Any:
        return resolve("gamecore.widgets.class_results:ResultsView")(self)._repr_mimebundle_()


NOBODY_YET = phrase("classroom.nobody-yet")


def _frame(rows: list[list[Any]], columns: Any) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(rows, columns=list(columns))


def _one_line(cell: object) -> str:
    """A terminal would obey the control characters in a file's name."""
    return "".join(c if c.isprintable() else " " for c in say(cell))
