"""Sorting out a folder of files: the teacher's exercises, each learner's work, and the rest."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from gamecore.classroom.attempts import Try, Work, merged, work_from_data
from gamecore.classroom.marking import Marker
from gamecore.formats import files
from gamecore.lessons.examples import bundled
from gamecore.lessons.exercises import Exercise, exercise_from_data, find_exercise
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import Text, phrase, quote, slug

MAX_FILES = 5_000
_OUR_OWN = (".csv", ".html")
"""Results may well be saved beside the files that they come from."""


class Problem(NamedTuple):
    file: str
    cause: Text


class Learner(NamedTuple):
    name: str
    files: list[str]
    attempts: list[Try]


class Shelf:
    """The exercises that can be trusted, by the name of their column."""

    def __init__(self) -> None:
        self.markers: dict[str, Marker] = {}
        self._bundled = list(bundled("exercises"))

    def add(self, exercise: Exercise) -> Text | None:
        """Returns a warning if its name is taken."""
        marker, name = Marker(exercise), exercise.name
        self._load(name)
        twins = [each for each in self.markers.values() if each.exercise.name == name]
        if any(each.fingerprint == marker.fingerprint for each in twins):
            return None
        if name in self._bundled:
            message = phrase("classroom.it-is-not-used")
            return message(name=quote(name))
        column = _unused(name, self.markers)
        self.markers[column] = marker
        message = phrase("classroom.another-exercise-is-called")
        return message(name=quote(name), column=quote(column)) if twins else None

    def column_of(self, attempt: Try) -> str | None:
        """The very exercise that it was made on if that is here, or else one of its name."""
        self._load(attempt.exercise)
        likeness = {
            column: (
                each.fingerprint == attempt.fingerprint,
                each.exercise.name == attempt.exercise,
            )
            for column, each in self.markers.items()
        }
        best = max(likeness, key=likeness.__getitem__, default=None)
        return best if best is not None and any(likeness[best]) else None

    def columns(self) -> list[str]:
        """The teacher's own first, then the bundled ones in the order of the lessons."""
        rank = {name: number for number, name in enumerate(self._bundled)}
        return sorted(self.markers, key=lambda column: rank.get(column, -1))

    def _load(self, name: str) -> None:
        if name in self._bundled and name not in self.markers:
            self.markers[name] = Marker(find_exercise(name))


class Collection:
    """With `exercises`, the exercise files in the folder are not used."""

    def __init__(self, folder: files.PathLike, exercises: object = None) -> None:
        self.shelf = Shelf()
        self.problems: list[Problem] = []
        self._works: dict[str, Work] = {}
        root = _a_folder(folder)
        for name, exercise in _given(exercises):
            self._note(name, self.shelf.add(exercise))
        for path in _files_in(root):
            name = path.relative_to(root).as_posix().encode(errors="replace").decode()
            try:
                self._sort(name, path, trusted=exercises is None)
            except GameError as error:
                self._note(name, error.text)
        self.learners = self._learners()

    def _note(self, file: str, cause: Text | None) -> None:
        if cause:
            self.problems.append(Problem(file, cause))

    def _sort(self, name: str, path: Path, *, trusted: bool) -> None:
        data = _read(path)
        if not _is_exercise(data):
            work = work_from_data(data)
            if not work.learner:
                self._note(name, _NAMELESS)
            self._works[name] = work.model_copy(update={"learner": work.learner or name})
        elif trusted:
            self._note(name, self.shelf.add(exercise_from_data(data)))
        else:
            fingerprint = exercise_from_data(data).fingerprint()
            if all(each.fingerprint != fingerprint for each in self.shelf.markers.values()):
                self._note(name, _NOT_GIVEN)

    def _learners(self) -> list[Learner]:
        by_name: dict[str, list[Learner]] = {}
        for file, work in self._works.items():
            learner = Learner(work.learner, [file], work.attempts)
            by_name.setdefault(slug(work.learner), []).append(learner)
        learners: dict[str, Learner] = {}
        for _, namesakes in sorted(by_name.items()):
            for learner in self._tell_apart(_one_per_journal(namesakes)):
                name = _unused(learner.name, learners)
                learners[name] = learner._replace(name=name)
        self._note_shared_attempts(learners.values())
        return list(learners.values())

    def _tell_apart(self, namesakes: list[Learner]) -> list[Learner]:
        """Separate files under one name are one learner's, unless two cover the same exercise."""
        if len(namesakes) == 1:
            return namesakes
        covered = [name for each in namesakes for name in {a.exercise for a in each.attempts}]
        everyone, apart = _joined(namesakes), len(set(covered)) < len(covered)
        message = _NAMESAKES if apart else _JOINED
        self._note(", ".join(everyone.files), message(name=quote(everyone.name)))
        return namesakes if apart else [everyone]

    def _note_shared_attempts(self, learners: Iterable[Learner]) -> None:
        owners: dict[str, str] = {}
        for learner in learners:
            others = {owners.setdefault(each.id, learner.name) for each in learner.attempts}
            for other in sorted(others - {learner.name}):
                shared = _SHARED(a=quote(learner.name), b=quote(other))
                self._note(", ".join(learner.files), shared)


def _one_per_journal(learners: list[Learner]) -> list[Learner]:
    """Two downloads of one journal have attempts in common."""
    groups: list[Learner] = []
    for learner in learners:
        ids = {each.id for each in learner.attempts}
        same = [g for g in groups if any(each.id in ids for each in g.attempts)]
        groups = [g for g in groups if g not in same] + [_joined([*same, learner])]
    return groups


def _joined(parts: list[Learner]) -> Learner:
    attempts = merged(each for part in parts for each in part.attempts)
    return Learner(parts[0].name, [file for part in parts for file in part.files], attempts)


def _unused(name: str, taken: Iterable[str]) -> str:
    names = (name if number == 1 else f"{name} ({number})" for number in range(1, MAX_FILES * 2))
    return next(each for each in names if each not in taken)


def _is_exercise(data: object) -> bool:
    return isinstance(data, dict) and "attempts" not in data and "task" in data


def _read(path: Path) -> object:
    if path.suffix.lower() not in (".json", ".txt", ""):
        raise BadFile(_NOT_JSON)
    return files.parse_json(files.decode(files.read_bytes(path)))


def _a_folder(folder: object) -> Path:
    path = files.as_path(folder)
    if not os.path.isdir(path):
        raise files.in_file(path, phrase("classroom.there-is-no-such-folder"))
    return path


def _files_in(root: Path) -> list[Path]:
    """Subfolders too, as a school's platform hands them over."""

    def walk() -> Iterator[Path]:
        for parent, folders, names in os.walk(root):
            folders[:] = [f for f in folders if not f.startswith((".", "__"))]
            paths = (Path(parent, name) for name in names if not name.startswith("."))
            yield from (p for p in paths if os.path.isfile(p) and p.suffix.lower() not in _OUR_OWN)

    found = list(islice(walk(), MAX_FILES + 1))
    if len(found) > MAX_FILES:
        message = phrase("classroom.it-holds-more-than-n")
        raise files.in_file(root, message(n=MAX_FILES))
    return sorted(found, key=lambda path: (len(path.parts), path))


def _given(exercises: object) -> Iterator[tuple[str, Exercise]]:
    """A name, a file, a folder of files, or a list of those."""
    if isinstance(exercises, list | tuple):
        for each in exercises:
            yield from _given(each)
    elif isinstance(exercises, str | os.PathLike) and os.path.isdir(files.as_path(exercises)):
        for path in _files_in(files.as_path(exercises)):
            if path.suffix.lower() == ".json" and not _is_other_json(path):
                yield from _given(path)
    elif exercises is not None:
        exercise = find_exercise(exercises)
        yield str(exercises) if isinstance(exercises, str | Path) else exercise.name, exercise


def _is_other_json(path: Path) -> bool:
    try:
        return not _is_exercise(_read(path))
    except BadFile:
        return False  # it may be a damaged exercise, which must not go unnoticed


_NOT_JSON = phrase("classroom.not-json")
_NAMELESS = phrase("classroom.nameless")
_NOT_GIVEN = phrase("classroom.not-given")
_JOINED = phrase("classroom.joined")
_NAMESAKES = phrase("classroom.namesakes")
_SHARED = phrase("classroom.shared")
