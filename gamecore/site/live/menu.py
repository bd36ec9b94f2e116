"""What a teacher can send the class to: the site's pages, and the activities on each."""

from __future__ import annotations

import ast
import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gamecore.classroom.collect import Collection
from gamecore.classroom.inbox import items_in, items_of
from gamecore.classroom.live import SAVED_CHOICES, as_a_vote, place
from gamecore.classroom.marking import bundled_markers
from gamecore.classroom.own_question import OwnQuestion
from gamecore.classroom.syllabus import activities_of
from gamecore.formats import files
from gamecore.lessons.exercises import exercise_from_data
from gamecore.site import contents
from gamecore.site.contents import Page
from gamecore.site.material import Material
from gamecore.words.text import Text, language

_NOT_FOR_A_CLASS = ("classroom/", "00_start_here", contents.MARKS, contents.OPEN)
_MAGIC = re.compile(r"^[%!].*", re.MULTILINE)
_COMPUTED = "computed-questions"


class Activity(NamedTuple):
    title: Text | str
    page: str
    cell: int
    """Its place among the page's code cells."""
    is_question: bool
    last_open: int
    """The last code cell that may be seen while its answer is held."""


class Menu:
    """It copies the teacher's exercises and questions into the class's folder, for `results`."""

    def __init__(self, own: Material, folder: Path) -> None:
        by_file = {}
        for item in items_of({n: d for n, d in own.files.items() if n.endswith((".json", ".txt"))}):
            if files.kind_of(data := item.data()) == "exercise":
                exercise = by_file[PurePosixPath(item.name).name] = exercise_from_data(data)
                copy = folder / f"exercise-{exercise.fingerprint()}.json"
                files.write_atomically(copy, files.to_json(exercise.data()))
        pages = [*own.pages[language()], *contents.ours(language())]
        pages = [page for page in pages if page.code and not page.name.startswith(_NOT_FOR_A_CLASS)]
        self.computed = dict(each for page in pages for each in _keep_computed(page, folder))
        """The names of the questions that cells compute, by their places."""
        self.shelf = Collection(items_in(folder)).shelf
        for _, name in bundled_markers():  # now, so that no thread adds to it later
            self.shelf.find(name)
        columns = {marker.fingerprint: name for name, marker in self.shelf.markers.items()}
        self._own = {file: columns.get(each.fingerprint()) for file, each in by_file.items()}
        self.titles = {page.name: page.title for page in pages}
        self.ballots = {
            self.computed[where]: choices
            for page in pages
            for where, choices in _saved_choices(page)
            if page.only_to_read and where in self.computed
        }
        """The choices of the computed questions on pages that do not run, where a card asks."""
        self.topics = {page.name: page.topic for page in pages}
        self.on_page = {page.name: dict(self._activities(page)) for page in pages}
        self.activities = {
            name: each for found in reversed(self.on_page.values()) for name, each in found.items()
        }

    def _activities(self, page: Page) -> Iterator[tuple[str, Activity]]:
        for cell, (code, cell_id) in enumerate(zip(page.code, page.code_ids, strict=True)):
            own = [name for file, name in self._own.items() if file in code]
            own.append(self.computed.get(place(page.name, cell_id)))
            # An explorer keeps its odds back during a vote. Anything else may give the answer.
            last_open = cell + ("gap_explorer(" in "".join(page.code[cell + 1 : cell + 2]))
            for name in [*filter(None, own), *activities_of(code)]:
                if marker := self.shelf.markers.get(name):
                    yield (
                        name,
                        Activity(marker.title, page.name, cell, marker.is_question, last_open),
                    )


def _saved_choices(page: Page) -> Iterator[tuple[str, dict[str, str]]]:
    for number, cell in enumerate(page.cells):
        for output in cell.get("outputs", ()):
            if isinstance(labels := output.get("metadata", {}).get(SAVED_CHOICES), list):
                choices = {as_a_vote(n, str(words)): str(words) for n, words in enumerate(labels)}
                yield place(page.name, contents.id_of(cell, number)), choices


def _keep_computed(page: Page, folder: Path) -> Iterator[tuple[str, str]]:
    """Save a file for each computed question. A cell that is rewritten asks a new one."""
    for code, cell_id in zip(page.code, page.code_ids, strict=True):
        if task := _computed_question(code):
            where = place(page.name, cell_id)
            name = f"computed-{hashlib.sha256(f'{where} {code}'.encode()).hexdigest()[:8]}"
            question = OwnQuestion(name=name, question=task[:2000], computed=True)
            (folder / _COMPUTED).mkdir(exist_ok=True)
            path = folder / _COMPUTED / f"{name}.json"
            files.write_atomically(path, files.to_json(question.model_dump()))
            yield where, name


def _computed_question(cell: str) -> str | None:
    """The words of a cell's `predict(question, answer)`, or else the code that makes them."""
    named: dict[str, ast.expr] = {}
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(_MAGIC.sub("", cell))):
            match node:
                case ast.Assign([ast.Name(name)], value):
                    named[name] = value
                case ast.Call(func, given, keywords) if ast.unparse(func).endswith("predict"):
                    values = dict(zip(("question", "answer"), given, strict=False))
                    values |= {each.arg or "": each.value for each in keywords}
                    if "answer" in values and (words := values.get("question")):
                        return _in_words(named.get(ast.unparse(words), words))
    return None


def _in_words(words: ast.expr) -> str:
    match words:
        case ast.Constant(str(text)):
            return text
        case ast.Tuple([english, french]) | ast.List([english, french]):
            return _in_words(french if language() == "fr" else english)
        case ast.JoinedStr(parts):
            return "".join(_in_words(p) if isinstance(p, ast.Constant) else "…" for p in parts)
    return ast.unparse(words)
