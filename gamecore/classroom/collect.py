"""Sorting out what was handed in: the teacher's exercises, each learner's work, and the rest."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import NamedTuple, get_args

from gamecore.classroom.attempts import Activity, Try, Work, work_from_data
from gamecore.classroom.inbox import Item, items_in
from gamecore.classroom.learners import Handed, Learner, learners_of, unused
from gamecore.classroom.marking import (
    ExerciseMarker,
    Marker,
    OwnQuestionMarker,
    PollMarker,
    bundled_markers,
)
from gamecore.classroom.own_question import OwnQuestion, is_own_question, own_question_from_data
from gamecore.classroom.roster import Pupil, roster_from_bytes
from gamecore.classroom.senders import is_receipt, read_receipt, sender_of
from gamecore.formats import files
from gamecore.lessons.exercises import Exercise, exercise_from_data, find_exercise
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import Text, phrase, quote

ExerciseSource = files.PathLike | Exercise | Sequence[files.PathLike | Exercise]
CLASS_LIST = "gamecore-class.csv"
"""A live class keeps its names under this one. It is the roster, unless another is given."""
_MOST_NOTES = 10
"""About one file, or about one sender's files."""


class Problem(NamedTuple):
    file: str
    cause: Text
    learner: str = ""
    """The row that it concerns, if that is known."""


class Shelf:
    """What can be marked, by the name of its column."""

    def __init__(self) -> None:
        self.markers: dict[str, Marker] = {}
        self._bundled = bundled_markers()

    def add(self, exercise: Exercise | OwnQuestion) -> Text | None:
        """Returns a warning if its name is taken."""
        name = exercise.name
        marker: Marker
        if isinstance(exercise, Exercise):
            marker = ExerciseMarker(exercise)
        else:
            marker = (PollMarker if exercise.computed else OwnQuestionMarker)(exercise)
        comes_with_gamecore = self._load("exercise", name)
        twins = [each for each in self.markers.values() if each.name == name]
        if any(each.fingerprint == marker.fingerprint for each in twins):
            return None
        if comes_with_gamecore:
            return phrase("classroom.bundled-name", name=quote(name))
        column = unused(name, self.markers)
        self.markers[column] = marker
        warning = phrase("classroom.same-name", name=quote(name), column=quote(column))
        return warning if twins else None

    def column_of(self, attempt: Try) -> str | None:
        """The very exercise that it was made on if that is here, or else one of its name."""
        self._load(attempt.activity, attempt.exercise)
        likeness = {
            column: (each.fingerprint == attempt.fingerprint, each.name == attempt.exercise)
            for column, each in self.markers.items()
            if each.activity == attempt.activity
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best is not None and any(likeness[best]) else None

    def find(self, name: str) -> Marker | None:
        """The marker of a column, even one that nobody has tried yet."""
        for activity in get_args(Activity):
            self._load(activity, name)
        return self.markers.get(name)

    def columns(self) -> list[str]:
        """The teacher's own first, then the bundled ones, game by game."""
        rank = {key: number for number, key in enumerate(self._bundled)}
        keys = {column: (each.activity, each.name) for column, each in self.markers.items()}
        return sorted(keys, key=lambda column: rank.get(keys[column], -1))

    def _load(self, activity: str, name: str) -> bool:
        make = self._bundled.get((activity, name))
        if make and not any(
            (m.activity, m.name) == (activity, name) for m in self.markers.values()
        ):
            self.markers[unused(name, self.markers)] = make()
        return make is not None


class Collection:
    """If any `exercises` are given, with their files' names, those among the items are not used."""

    def __init__(
        self,
        items: Iterable[Item],
        exercises: Sequence[tuple[str, Exercise]] | None = None,
        roster: Sequence[Pupil] = (),
    ) -> None:
        self.shelf, self._roster = Shelf(), roster
        self._works: dict[str, Work | None] = {}
        self._exercises: dict[str, Exercise | OwnQuestion] = {}
        self._receipts: dict[str, tuple[str, str]] = {}
        self._notes: list[Problem] = []
        for item in items:
            self._read(item._replace(name=unused(item.name, self._works)))
        handed = [
            Handed(f, sender_of(f, self._receipts), w) for f, w in sorted(self._works.items())
        ]
        self.learners = learners_of(handed, self._roster)
        self._owners = {each.file: owner for owner in self.learners for each in owner.handed}
        for name, exercise in exercises or ():
            self._note(name, self.shelf.add(exercise))
        self._shelve_exercises(wanted=exercises is None)
        self.problems = list(self._problems())

    def _note(self, file: str, cause: Text | None) -> None:
        if cause:
            self._notes.append(Problem(file, cause))

    def _read(self, item: Item) -> None:
        name = item.name
        self._works[name] = None
        try:
            if is_receipt(name):
                self._receipts |= read_receipt(name, item.text())
            elif name == CLASS_LIST:
                self._roster = self._roster or roster_from_bytes(name, item.text().encode())
            elif not self._is_the_roster(item):
                if files.kind_of(data := item.data()) == "exercise":
                    self._exercises[name] = exercise_from_data(data)
                elif is_own_question(data):
                    self._exercises[name] = own_question_from_data(data)
                else:
                    self._works[name] = work_from_data(data, partial(self._note, name))
        except GameError as error:
            self._note(name, error.text)

    def _is_the_roster(self, item: Item) -> bool:
        name, content = item
        if self._roster and isinstance(content, bytes) and not name.endswith(".json"):
            with suppress(BadFile):
                return roster_from_bytes(name, content) == self._roster
        return False

    def _shelve_exercises(self, *, wanted: bool) -> None:
        refused = {}
        for file in sorted(self._exercises, key=lambda file: (file.count("/"), file)):
            if wanted and not self._is_a_learners(file):
                self._note(file, self.shelf.add(self._exercises[file]))
            else:
                refused[file] = self._exercises[file].fingerprint()
        used = {marker.fingerprint for marker in self.shelf.markers.values()}
        why = phrase("classroom.learners-exercise" if wanted else "classroom.not-given")
        for file, fingerprint in refused.items():
            self._note(file, None if fingerprint in used else why)

    def _is_a_learners(self, file: str) -> bool:
        """Whether they sent it, or it lies in a folder or an archive that holds only their work."""
        owners = {file: owner for file, owner in self._owners.items() if self._works[file]}
        return file in self._owners or any(
            len({owner for path, owner in owners.items() if path.startswith(f"{folder}/")}) == 1
            for folder in PurePosixPath(file).parents[:-1]
        )

    def _problems(self) -> Iterator[Problem]:
        told: Counter[object] = Counter()
        for file, cause, _ in self._notes:
            owner: Learner | None = self._owners.get(file)
            told[owner or file] += 1
            if told[owner or file] <= _MOST_NOTES + 1:
                is_last = told[owner or file] > _MOST_NOTES
                cause = phrase("classroom.and-more") if is_last else cause
                yield Problem(file, cause, owner.name if owner else "")
        for learner in self.learners:
            for cause in dict.fromkeys(learner.notes):
                yield Problem(", ".join(learner.files), cause, learner.name)


def given_exercises(exercises: ExerciseSource | None) -> Iterator[tuple[str, Exercise]]:
    """A name, a file, a folder of files, or a list of those."""
    if isinstance(exercises, list | tuple):
        for each in exercises:
            yield from given_exercises(each)
    elif isinstance(exercises, str | os.PathLike) and os.path.isdir(files.as_path(exercises)):
        for item in items_in(exercises):
            name = str(Path(exercises, item.name))
            try:  # what cannot be read may be a damaged exercise, which must not go unnoticed
                if (
                    name.lower().endswith(".json")
                    and files.kind_of(data := item.data()) == "exercise"
                ):
                    yield name, exercise_from_data(data)
            except BadFile as error:
                raise files.in_file(name, error.text) from error
    elif exercises is not None:
        exercise = find_exercise(exercises)
        yield str(exercises) if isinstance(exercises, str | Path) else exercise.name, exercise
