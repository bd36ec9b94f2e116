"""A learner's attempts, kept as they are made. Each has a file, so kernels never collide."""

from __future__ import annotations

import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from gamecore.classroom.attempts import (
    MAX_ATTEMPTS,
    MAX_REFUSED,
    Refused,
    Try,
    Work,
    merged,
    tidy_name,
    timestamp,
    work_from_bytes,
)
from gamecore.formats import files
from gamecore.lessons.exercises import Exercise
from gamecore.words.errors import BadFile
from gamecore.words.text import Text, phrase

_NAME = "name.txt"
Stamp = frozenset[tuple[str, int, int, int]]


class Journal:
    """In `folder`, or in memory alone if there is none. What the disk refuses stays in memory."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self.listeners: list[Callable[[], None]] = []
        self._unsaved: dict[str, bytes] = {}
        self._parsed: dict[object, list[Try]] = {}

    @property
    def name(self) -> str:
        with suppress(BadFile):
            return tidy_name(files.decode(self._read(_NAME)))
        return ""

    def rename(self, name: str) -> None:
        self._write(_NAME, tidy_name(name))

    def keep(self, attempt: Try) -> None:
        self._write(f"{attempt.id}.json", Work(learner="", attempts=[attempt]).to_json())

    def holds(self, attempt: Try) -> bool:
        name = f"{attempt.id}.json"
        return name in self._unsaved or bool(self.folder and os.path.exists(self.folder / name))

    def attempts(self) -> list[Try]:
        stamps: list[tuple[Any, ...]] = [*self.stamp(), *self._unsaved.items()]
        self._parsed = {
            stamp: self._parsed[stamp] if stamp in self._parsed else self._parse(stamp[0])
            for stamp in stamps
            if stamp[0] != _NAME
        }
        return merged(each for attempts in self._parsed.values() for each in attempts)

    def work(self) -> Work:
        return Work(learner=self.name, attempts=self.attempts()[:MAX_ATTEMPTS])

    def adopt(self, work: Work) -> None:
        """Add the attempts of a file that was downloaded earlier, or on another machine."""
        content = Work(learner="", attempts=work.attempts).to_json()
        self._write(f"added-{secrets.token_hex(8)}.json", content)
        if not self.name:
            self.rename(work.learner)

    def start_afresh(self) -> Path | None:
        """Hand over to the next learner. Returns the file in which the work is put aside."""
        aside = None
        if self.folder and os.path.isdir(self.folder):
            moment = f"{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"
            shelf = self.folder.with_name(f"{self.folder.name}-{moment}")
            aside = shelf.with_name(f"{shelf.name}.json")
            files.write_atomically(aside, self.work().to_json())
            try:
                self.folder.rename(shelf)  # in one step, so that no other kernel sees half of it
                for path in shelf.iterdir():
                    path.unlink()
                shelf.rmdir()
            except OSError as error:
                if self.folder.exists():
                    raise files.in_file(self.folder, Text(str(error), str(error))) from error
        self._unsaved.clear()
        self._changed()
        return aside

    def stamp(self) -> Stamp:
        """Differs whenever any kernel has written to the folder."""
        found = set()
        with suppress(OSError):
            for path in self.folder.iterdir() if self.folder else ():
                if not path.name.startswith("."):
                    with suppress(OSError):
                        stat = path.stat()
                        found.add((path.name, stat.st_ino, stat.st_mtime_ns, stat.st_size))
        return frozenset(found)

    def _parse(self, name: str) -> list[Try]:
        with suppress(BadFile):  # one damaged file must not hide the others
            return work_from_bytes(self._read(name)).attempts
        return []

    def _read(self, name: str) -> bytes:
        if name in self._unsaved or self.folder is None:
            return self._unsaved.get(name, b"")
        return files.read_bytes(self.folder / name)

    def _write(self, name: str, content: str) -> None:
        self._unsaved[name] = content.encode()
        try:
            if self.folder:
                self.folder.mkdir(parents=True, exist_ok=True)
                for each in list(self._unsaved):
                    files.write_atomically(self.folder / each, self._unsaved[each])
                    del self._unsaved[each]
        except (OSError, BadFile) as error:
            message = phrase("classroom.your-work-counts-but-could")
            why = error.text if isinstance(error, BadFile) else error.strerror
            raise BadFile(message(why=why)) from error
        finally:
            self._changed()

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()


class Recorder:
    """Follows one board. A move that leaves the line played so far begins another attempt."""

    def __init__(self, journal: Journal, exercise: Exercise) -> None:
        self.hints = 0
        self._journal, self._exercise = journal, exercise
        self._fingerprint = exercise.fingerprint()
        self._line: Try | None = None

    def played(self, moves: list[str], solved: bool) -> None:
        line = self._line_through(moves)
        if moves and len(moves) >= len(line.moves):
            self._keep(line, moves=moves, solved=solved)

    def refused(self, moves: list[str], move: str) -> None:
        line = self._line_through(moves)
        refused = [*line.refused, Refused(after=len(moves), move=move)][:MAX_REFUSED]
        self._keep(line, moves=max(line.moves, moves, key=len), refused=refused)

    def answered(self, reply: str, right: bool) -> None:
        self._keep(self._begin(), answer="".join(reply.split()), solved=right)

    def _line_through(self, moves: list[str]) -> Try:
        line = self._line
        # The journal no longer holds it once the next learner has taken over.
        if line and self._journal.holds(line):
            shared = min(len(moves), len(line.moves))
            if moves[:shared] == line.moves[:shared]:
                return line
        return self._begin()

    def _begin(self) -> Try:
        return Try(
            id=secrets.token_hex(8),
            started=timestamp(datetime.now(UTC)),
            exercise=self._exercise.name,
            fingerprint=self._fingerprint,
            title=self._exercise.title,
        )

    def _keep(self, line: Try, **news: Any) -> None:
        self._line = line.model_copy(update={**news, "hints": self.hints})
        self._journal.keep(self._line)
