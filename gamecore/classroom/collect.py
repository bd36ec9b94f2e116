"""Sorting out what was handed in: the teacher's exercises, each learner's work, and the rest."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gamecore.classroom.attempts import Try, Work, file_stem, merged, same_name, work_from_data
from gamecore.classroom.inbox import Item, items_in
from gamecore.classroom.marking import ExerciseMarker, Marker, bundled_markers
from gamecore.formats import files
from gamecore.lessons.exercises import Exercise, exercise_from_data, find_exercise
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import Text, phrase, quote, slug


class Problem(NamedTuple):
    file: str
    cause: Text


class Learner(NamedTuple):
    name: str
    files: list[str]
    attempts: list[Try]


class Shelf:
    """What can be marked, by the name of its column."""

    def __init__(self) -> None:
        self.markers: dict[str, Marker] = {}
        self._bundled = bundled_markers()

    def add(self, exercise: Exercise) -> Text | None:
        """Returns a warning if its name is taken."""
        marker, name = ExerciseMarker(exercise), exercise.name
        comes_with_gamecore = self._load("exercise", name)
        twins = [each for each in self.markers.values() if each.name == name]
        if any(each.fingerprint == marker.fingerprint for each in twins):
            return None
        if comes_with_gamecore:
            return phrase("classroom.bundled-name", name=quote(name))
        column = _unused(name, self.markers)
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
            self.markers[_unused(name, self.markers)] = make()
        return make is not None


class Collection:
    """With `exercises`, the exercise files in the folder are not used."""

    def __init__(self, folder: files.PathLike, exercises: object = None) -> None:
        self.shelf = Shelf()
        self.problems: list[Problem] = []
        self._works: dict[str, Work] = {}
        items = items_in(folder)
        for name, exercise in _given(exercises):
            self._note(name, self.shelf.add(exercise))
        for item in items:
            try:
                self._sort(item, trusted=exercises is None)
            except GameError as error:
                self._note(item.name, error.text)
        self.learners = self._learners()

    def _note(self, file: str, cause: Text | None) -> None:
        if cause:
            self.problems.append(Problem(file, cause))

    def _sort(self, item: Item, *, trusted: bool) -> None:
        name, data = _unused(item.name, self._works), item.data()
        if files.kind_of(data) != "exercise":
            work = work_from_data(data)
            if not work.learner:
                self._note(name, phrase("classroom.nameless"))
            self._works[name] = work.model_copy(update={"learner": work.learner or name})
        elif trusted:
            self._note(name, self.shelf.add(exercise_from_data(data)))
        else:
            fingerprint = exercise_from_data(data).fingerprint()
            if all(each.fingerprint != fingerprint for each in self.shelf.markers.values()):
                self._note(name, phrase("classroom.not-given"))

    def _learners(self) -> list[Learner]:
        alike: dict[str, list[Learner]] = {}
        for file, work in self._works.items():
            learner = Learner(work.learner, [file], work.attempts)
            alike.setdefault(slug(work.learner), []).append(learner)
        learners: dict[str, Learner] = {}
        for _, signed_alike in sorted(alike.items()):
            for namesakes in _by_name(_one_per_journal(signed_alike)):
                for learner in self._tell_apart(namesakes):
                    name = _unused(learner.name, learners)
                    learners[name] = learner._replace(name=name)
        self._note_shared_attempts(learners.values())
        return list(learners.values())

    def _tell_apart(self, namesakes: list[Learner]) -> list[Learner]:
        senders: dict[str, list[Learner]] = {}
        for each in namesakes:
            senders.setdefault(self._sender(each) if len(namesakes) > 1 else "", []).append(each)
        if len(senders) == 1:
            return self._join_if_complementary(namesakes)
        everyone = _joined(namesakes)
        apart = phrase("classroom.other-senders", name=quote(everyone.name))
        self._note(", ".join(everyone.files), apart)
        return [
            learner._replace(name=f"{learner.name} ({sender})" if sender else learner.name)
            for sender, sent in senders.items()
            for learner in self._join_if_complementary(sent)
        ]

    def _sender(self, learner: Learner) -> str:
        """A platform gives each learner a folder, or puts their full name before the file's."""
        path = PurePosixPath(learner.files[0])
        beside = (w for file, w in self._works.items() if PurePosixPath(file).parent == path.parent)
        own_folder = all(same_name(work.learner, learner.name) for work in beside)
        prefix = path.name.rpartition(f"{file_stem(learner.name)}-work")[0].strip("_- ")
        return prefix or (path.parent.name if own_folder else "")

    def _join_if_complementary(self, namesakes: list[Learner]) -> list[Learner]:
        """Separate files under one name are one learner's, unless two cover the same exercise."""
        if len(namesakes) == 1:
            return namesakes
        covered = [name for each in namesakes for name in {a.exercise for a in each.attempts}]
        everyone, apart = _joined(namesakes), len(set(covered)) < len(covered)
        message = phrase("classroom.namesakes" if apart else "classroom.joined")
        self._note(", ".join(everyone.files), message(name=quote(everyone.name)))
        return namesakes if apart else [everyone]

    def _note_shared_attempts(self, learners: Iterable[Learner]) -> None:
        owners: dict[str, str] = {}
        for learner in learners:
            others = {owners.setdefault(each.id, learner.name) for each in learner.attempts}
            for other in sorted(others - {learner.name}):
                shared = phrase("classroom.shared", a=quote(learner.name), b=quote(other))
                self._note(", ".join(learner.files), shared)


def _by_name(learners: list[Learner]) -> Iterator[list[Learner]]:
    while learners:
        name = learners[0].name
        yield [each for each in learners if same_name(each.name, name)]
        learners = [each for each in learners if not same_name(each.name, name)]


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
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if each not in taken)


def _given(exercises: object) -> Iterator[tuple[str, Exercise]]:
    """A name, a file, a folder of files, or a list of those."""
    if isinstance(exercises, list | tuple):
        for each in exercises:
            yield from _given(each)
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
