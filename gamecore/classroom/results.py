"""A class's results: who solved what, and which rules were broken most."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import PurePosixPath
from typing import TYPE_CHECKING, NamedTuple

from gamecore.classroom.attempts import Try
from gamecore.classroom.collect import Collection, Problem
from gamecore.classroom.learners import Learner
from gamecore.classroom.marking import OUTCOMES, SIGNS, Bar, Mark, PollMarker
from gamecore.engine.game import check_language
from gamecore.engine.registry import rule_named
from gamecore.formats import files
from gamecore.formats.sheets import to_csv
from gamecore.words.rulebook import Rule
from gamecore.words.text import Text, join, labelled, language, phrase, quote, say

if TYPE_CHECKING:
    import pandas as pd


class Sheet(NamedTuple):
    title: Text
    header: list[object]
    rows: list[list[object]]


class Broken(NamedTuple):
    rule: Rule
    learners: int
    refusals: int


class Results:
    """Who solved what. Make one with `gamecore.results`; in a notebook it shows itself.

    Its tables are pandas data frames. `missing` lists those on the roster who handed in nothing.
    """

    def __init__(
        self, found: Collection, on_a_page: Callable[[Results], object] | None = None
    ) -> None:
        self._on_a_page = on_a_page
        self._shelf, self._problems = found.shelf, list(found.problems)
        self._marks = {learner.name: self._mark(learner) for learner in found.learners}
        tried, markers = set().union(*self._marks.values()), self._shelf.markers
        # A live class keeps every lesson's computed questions, and not only those that it met.
        self._columns = [
            c for c in self._shelf.columns() if c in tried or not isinstance(markers[c], PollMarker)
        ]
        self.missing = [learner.name for learner in found.learners if not learner.handed]

    def _mark(self, learner: Learner) -> dict[str, Mark]:
        by_column: dict[str | None, list[Try]] = {}
        for attempt in learner.attempts:
            by_column.setdefault(self._shelf.column_of(attempt), []).append(attempt)
        source, marks = ", ".join(learner.files), {}
        for column, attempts in by_column.items():
            if column is None:
                names = sorted({quote(each.exercise) for each in attempts})
                listed = names if len(names) <= 10 else [*names[:10], "…"]
                self._problems.append(
                    Problem(source, phrase("classroom.unknown", names=listed), learner.name)
                )
                continue
            marks[column] = self._shelf.markers[column].mark(attempts)
            for doubt in marks[column].doubts:
                about = labelled(column, doubt)
                self._problems.append(Problem(source, about, learner.name))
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
    def answers(self) -> pd.DataFrame:
        """For each question, how many learners gave each answer first, and whether it is right."""
        rows = [[column, say(label, "en"), *rest] for column, (label, *rest) in self._bars()]
        return _frame(rows, ("exercise", "answer", "learners", "right"))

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
        return _frame([[p.file, str(p.cause)] for p in self._problems], ("file", "cause"))

    def _each_mark(self) -> Iterator[tuple[str, str, Mark]]:
        for name, marks in self._marks.items():
            yield from ((name, c, marks[c]) for c in self._columns if c in marks)

    def _bars(self) -> Iterator[tuple[str, Bar]]:
        for column in self._columns:
            marks = [each[column] for each in self._marks.values() if column in each]
            yield from ((column, bar) for bar in self._shelf.markers[column].bars(marks) if marks)

    def _missed(self) -> list[tuple[str, list[int]]]:
        """By rule: the learners who are still unsure of it, wrong answers, and all answers."""
        counts: dict[str, list[int]] = {}
        for *_, mark in self._each_mark():
            for rule, each in mark.standings.items():
                own = each.slips > 0, each.asked - each.right - mark.unchecked[rule], each.asked
                counts[rule] = [*map(sum, zip(counts.get(rule, [0, 0, 0]), own, strict=True))]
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
        answers = [
            [column, join([bar.label, *[SIGNS["solved"]] * bar.is_right]), bar.learners]
            for column, bar in self._bars()
        ]
        missed = [[rule_named(rule).title, *counts] for rule, counts in self._missed()]
        problems = [[file, learner, cause] for file, cause, learner in self._problems]

        def sheet(title: str, header: str, rows: Iterable[Iterable[object]], *more: str) -> Sheet:
            headings = [phrase(f"classroom.column-{name}") for name in header.split()]
            return Sheet(
                phrase(f"classroom.sheet-{title}"), [*headings, *more], [list(row) for row in rows]
            )

        return [
            sheet("learners", "learner solved", learners, *self._columns),
            sheet("exercises", "exercise title tried-by solved-by", exercises),
            sheet("answers", "exercise answer learners", answers),
            sheet("progress", "learner title progress", progress),
            sheet("broken", "rule statement learners refusals", rules),
            sheet("missed", "rule not-known wrong asked", missed),
            sheet("missing", "learner", [[name] for name in self.missing]),
            sheet("problems", "file learner cause", problems),
        ]

    def to_csv(self, path: files.PathLike | None = None, *, lang: str | None = None) -> bytes:
        """Who solved what, with the notes on each learner, as a spreadsheet opens it best.

        Args:
            path: A file to write it to. It is returned in any case, as UTF-8 with a BOM.
            lang: "en", or "fr" for French words and semicolons. By default, the present language.

        >>> gamecore.results(".", roster=["Ada"]).to_csv().decode("utf-8-sig").splitlines()
        ['"Learner","Solved","Notes"', '"Ada",0,"Handed in nothing."']
        """
        lang = language() if lang is None else check_language(lang)
        _, header, rows = self.sheets()[0]
        if self._problems or self.missing:
            header = [*header, phrase("classroom.column-notes")]
            rows = [[*row, self._notes_on(str(row[0]))] for row in rows]
            for file, cause, learner in self._problems:
                if not learner:
                    rows.append([*[""] * (len(header) - 1), labelled(file, cause)])
        cells = [
            [c if isinstance(c, int) else say(c, lang) for c in row] for row in [header, *rows]
        ]
        content = to_csv(cells, lang, quoted=True)
        if path is not None:
            files.write_atomically(path, content)
        return content

    def _notes_on(self, learner: str) -> Text:
        if learner in self.missing:
            return phrase("classroom.handed-in-nothing")
        own = (each for each in self._problems if each.learner == learner)
        return join(labelled(PurePosixPath(each.file).name, each.cause) for each in own)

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
        return self._on_a_page and self._on_a_page(self)


NOBODY_YET = phrase("classroom.nobody-yet")


def _frame(rows: Iterable[Iterable[object]], columns: Iterable[object]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame([list(row) for row in rows], columns=list(columns))


def _one_line(cell: object) -> str:
    """A terminal would obey the control characters in a file's name."""
    return "".join(c if c.isprintable() else " " for c in say(cell))
