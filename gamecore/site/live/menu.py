"""What a teacher can send the class to: the site's pages, and the activities on each."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gamecore.classroom.collect import Collection
from gamecore.classroom.inbox import items_in, items_of
from gamecore.classroom.live import computed_name
from gamecore.classroom.marking import bundled_markers
from gamecore.classroom.syllabus import activities_of
from gamecore.formats import files
from gamecore.lessons.exercises import exercise_from_data
from gamecore.site import contents
from gamecore.site.contents import Page
from gamecore.site.material import Material
from gamecore.words.text import Text, language

_NOT_FOR_A_CLASS = ("classroom/", "00_start_here", contents.MARKS, contents.OPEN)


class Activity(NamedTuple):
    title: Text | str
    page: str
    cell: int
    """Its place among the page's code cells."""
    is_question: bool


class Menu:
    """It copies the teacher's exercises into the class's folder, where `results` finds them."""

    def __init__(self, own: Material, folder: Path) -> None:
        by_file = {}
        for item in items_of({n: d for n, d in own.files.items() if n.endswith((".json", ".txt"))}):
            if files.kind_of(data := item.data()) == "exercise":
                exercise = by_file[PurePosixPath(item.name).name] = exercise_from_data(data)
                copy = folder / f"exercise-{exercise.fingerprint()}.json"
                files.write_atomically(copy, files.to_json(exercise.data()))
        self.shelf = Collection(items_in(folder)).shelf
        for _, name in bundled_markers():  # now, so that no thread adds to it later
            self.shelf.find(name)
        columns = {marker.fingerprint: name for name, marker in self.shelf.markers.items()}
        self._own = {file: columns.get(each.fingerprint()) for file, each in by_file.items()}
        pages = [*own.pages[language()], *contents.ours(language())]
        pages = [page for page in pages if page.code and not page.name.startswith(_NOT_FOR_A_CLASS)]
        self.titles = {page.name: page.title for page in pages}
        self.topics = {page.name: page.topic for page in pages}
        self.on_page = {page.name: dict(self._activities(page)) for page in pages}
        self.activities = {
            name: each for found in reversed(self.on_page.values()) for name, each in found.items()
        }

    def _activities(self, page: Page) -> Iterator[tuple[str, Activity]]:
        for cell, code in enumerate(page.code):
            own = [name for file, name in self._own.items() if file in code]
            for name in [*filter(None, own), *activities_of(code)]:
                if marker := self.shelf.markers.get(name):
                    yield name, Activity(marker.title, page.name, cell, marker.is_question)
            for task in _computed_questions(code):
                yield computed_name(task.en), Activity(task, page.name, cell, True)


def _computed_questions(cell: str) -> Iterator[Text]:
    """The calls of `predict(question, answer)` whose question is written out in the call."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(cell)):
            match node:
                case ast.Call(func, [words, *answer], keywords) if answer or keywords:
                    if ast.unparse(func).endswith("predict"):
                        match ast.literal_eval(words):
                            case str(both):
                                yield Text(both, both)
                            case [str(english), str(french)]:
                                yield Text(english, french)
