"""What a teacher can send the class to: the site's pages, and the activities on each."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gamecore.classroom.collect import Collection
from gamecore.classroom.inbox import items_in, items_of
from gamecore.classroom.live import place
from gamecore.classroom.marking import bundled_markers
from gamecore.classroom.syllabus import activities_of
from gamecore.formats import files
from gamecore.lessons.exercises import exercise_from_data
from gamecore.site import contents
from gamecore.site.contents import Page
from gamecore.site.live.computed import computed_on
from gamecore.site.material import Material
from gamecore.words.text import LANGUAGES, Text, language

_NOT_FOR_A_CLASS = ("classroom/", "00_start_here", contents.MARKS, contents.OPEN)


class Activity(NamedTuple):
    title: Text | str
    page: str
    cell: int
    """Its place among the page's code cells."""
    is_question: bool
    trial: str | None
    """The place of an explorer that follows it, and stays open while its answer is held."""


class Menu:
    """It copies the teacher's exercises and questions into the class's folder, for `results`."""

    def __init__(self, own: Material, folder: Path) -> None:
        by_file = {}
        for item in items_of({n: d for n, d in own.files.items() if n.endswith((".json", ".txt"))}):
            if files.kind_of(data := item.data()) == "exercise":
                exercise = by_file[PurePosixPath(item.name).name] = exercise_from_data(data)
                copy = folder / f"exercise-{exercise.fingerprint()}.json"
                files.write_atomically(copy, files.to_json(exercise.data()))
        editions = {lang: _for_a_class(own, lang) for lang in LANGUAGES}
        pages = editions[language()]
        computed = [each for page in pages for each in computed_on(page, language())]
        for each in computed:
            each.save(folder)
        self.computed = {each.place: each.name for each in computed}
        self.ballots = {
            (self.computed.get(each.place), lang): each
            for lang, edition in editions.items()
            for page in edition
            if page.only_to_read
            for each in computed_on(page, lang)
            if each.choices is not None
        }
        """By name and language, the computed questions that a card asks: their page is not run."""
        self.shelf = Collection(items_in(folder)).shelf
        for _, name in bundled_markers():  # now, so that no thread adds to it later
            self.shelf.find(name)
        columns = {marker.fingerprint: name for name, marker in self.shelf.markers.items()}
        self._own = {file: columns.get(each.fingerprint()) for file, each in by_file.items()}
        self.titles = {page.name: page.title for page in pages}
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
            has_trial = "gap_explorer(" in "".join(page.code[cell + 1 : cell + 2])
            trial = place(page.name, page.code_ids[cell + 1]) if has_trial else None
            for name in [*filter(None, own), *activities_of(code)]:
                if marker := self.shelf.markers.get(name):
                    yield name, Activity(marker.title, page.name, cell, marker.is_question, trial)


def _for_a_class(own: Material, lang: str) -> list[Page]:
    pages = [*own.pages[lang], *contents.ours(lang)]
    return [page for page in pages if page.code and not page.name.startswith(_NOT_FOR_A_CLASS)]
