"""One pupil: their place in the class, their work with its marks, and what they are doing now."""

from __future__ import annotations

import hashlib
import secrets
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel, Field, TypeAdapter

from gamecore.classroom.attempts import Try, Work, merged, timestamp, work_from_data
from gamecore.classroom.collect import Shelf
from gamecore.classroom.live import MAX_VOTE
from gamecore.classroom.marking import Mark, OwnQuestionMarker
from gamecore.formats import files
from gamecore.formats.schema import Model
from gamecore.site.live.dice import Rolls
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase

PRIVATE = ".class"
"""The subfolder for all but the work. `results` skips it, as it does any that starts so."""
MAX_WORK, MAX_NOTES = 2_000_000, 200
"""For one pupil: characters of attempts, and tallies of dice."""
AWAY_SECONDS, IDLE_SECONDS, STUCK_AFTER = 10, 180, 3


class Seat(BaseModel):
    """What lasts of a pupil, besides their work."""

    name: str
    id: str = Field(default_factory=lambda: secrets.token_hex(8), pattern="^[0-9a-f]+$")
    token: str = Field(default_factory=secrets.token_urlsafe)
    released: bool = False
    """The teacher has taken their name back, and they are to choose another."""
    asking: tuple[str, int] | None = None
    """Another device wants this place: its token, and the number that it shows."""


class Reply(Model):
    """To a question that the pupil's script asks on a card."""

    question: str = Field(max_length=100)
    reply: str = Field(min_length=1, max_length=MAX_VOTE)


_Notes = dict[str, Rolls]
_NOTES = TypeAdapter(_Notes)
_NOTE: TypeAdapter[Rolls | Reply] = TypeAdapter(Rolls | Reply)


class Desk:
    """`take` runs in a thread, so it replaces these collections and never changes them."""

    def __init__(self, seat: Seat, folder: Path, shelf: Shelf) -> None:
        self.seat, self._shelf, self._writing = seat, shelf, threading.Lock()
        self._file = folder / f"pupil-{seat.id}.json"
        self._notes_file = folder / PRIVATE / f"notes-{seat.id}.json"
        self.attempts: list[Try] = []
        self.by_column: dict[str, list[Try]] = {}
        self.marks: dict[str, Mark] = {}
        self.notes: _Notes = {}
        self.page, self.idle, self.seen, self.misses, self.is_busy = "", 0.0, 0.0, 0, False
        if self._file.exists():
            try:
                data = files.parse_json(files.decode(files.read_bytes(self._file)))
                self.attempts = merged(work_from_data(data).attempts)
            except GameError as error:
                raise files.in_file(self._file, error.text) from None
            self._mark()
        with suppress(OSError, ValueError):  # a page sends its notes again when it loads
            self.notes = _NOTES.validate_json(self._notes_file.read_bytes())

    @property
    def is_here(self) -> bool:
        return time.time() - self.seen < AWAY_SECONDS

    @property
    def trouble(self) -> Text | None:
        """Why they seem stuck. It is a hint, and so takes the browser's word."""
        if self.is_here and self.misses >= STUCK_AFTER:
            return phrase("live.misses", n=self.misses)
        if self.is_here and self.idle >= IDLE_SECONDS:
            return phrase("live.idle", n=int(self.idle // 60))
        return None

    def work(self) -> Work:
        return Work(learner=self.seat.name, id=self.seat.id, attempts=self.attempts)

    def save(self, attempts: list[Try] | None = None) -> None:
        """One who has done nothing has no file, so that `results` says so."""
        with self._writing:
            work = self.work().model_copy(update={"attempts": attempts or self.attempts})
            if len(text := work.to_json()) > MAX_WORK and attempts:
                raise GameError(phrase("live.pupil-too-much"))
            if work.attempts:
                files.write_atomically(self._file, text)
            self.attempts = work.attempts

    def take(self, rows: list[object], notes: dict[str, object], held: list[str]) -> list[str]:
        """All is on the disk when it returns. It gives the keys of the notes that it refuses."""
        sent, refused = work_from_data({"attempts": rows}).attempts, []
        kept = dict(self.notes)
        for key, data in notes.items():
            try:
                note = _NOTE.validate_python(data)
                if isinstance(note, Reply):
                    sent.append(self._as_attempt(note))
                elif _makes_sense(note) and (key in kept or len(kept) < MAX_NOTES):
                    kept[key] = note
            except (ValueError, GameError):
                refused.append(key)
        if kept != self.notes:
            files.write_atomically(self._notes_file, _NOTES.dump_json(kept))
            self.notes = kept
        before = {each.id: each for each in self.attempts}
        grown = [a for a in merged(sent) if a.id not in before or _has_grown(a, before[a.id])]
        if grown:
            self.save(merged([*self.attempts, *grown]))
            self._count_misses([each for each in grown if each.exercise not in held], before)
            self._mark()
        return refused

    def _as_attempt(self, note: Reply) -> Try:
        """It has one id, so only the first counts."""
        marker = self._shelf.markers.get(note.question)
        if not isinstance(marker, OwnQuestionMarker):
            raise GameError(phrase("live.bad-request"))
        marker.label(note.reply)  # refuses what is no answer
        return Try(
            id=hashlib.sha256(f"{self.seat.id} {marker.name}".encode()).hexdigest()[:16],
            started=timestamp(datetime.now(UTC)),
            exercise=marker.name,
            title=(marker.title.en, marker.title.fr),
            answer=note.reply,
            solved=marker.asking.asked.accepts(note.reply),
        )

    def _count_misses(self, grown: list[Try], before: dict[str, Try]) -> None:
        """Refusals, wrong answers and fresh starts, since the last success."""
        begun = {each.exercise for each in before.values()}
        for attempt in grown:
            earlier = before.get(attempt.id)
            self.misses += len(attempt.refused) - len(earlier.refused if earlier else ())
            self.misses += bool(attempt.answer or (attempt.exercise in begun and not earlier))
            if attempt.solved or attempt.activity == "guide":
                self.misses = 0

    def _mark(self) -> None:
        by_column: dict[str, list[Try]] = {}
        columns: dict[object, str | None] = {}
        for each in self.attempts:
            if (key := (each.activity, each.exercise, each.fingerprint)) not in columns:
                columns[key] = self._shelf.column_of(each)
            if column := columns[key]:
                by_column.setdefault(column, []).append(each)
        changed = {c: tries for c, tries in by_column.items() if tries != self.by_column.get(c)}
        marks = self.marks | {c: self._shelf.markers[c].mark(tries) for c, tries in changed.items()}
        self.by_column, self.marks = by_column, {column: marks[column] for column in by_column}


def _has_grown(attempt: Try, earlier: Try) -> bool:
    return attempt.extent() > earlier.extent()


def _makes_sense(note: Rolls) -> bool:
    """A test's chance can take a while, so it is worked out here, in the pupil's own time."""
    return note.successes <= note.tries and bool(note.about())
