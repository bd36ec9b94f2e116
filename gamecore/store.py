"""What a visitor keeps from one lesson and one day to the next: texts, each under a key.

A key is a path, such as "work/name.txt", within the present learner's own folder; one that starts
with "/" is from the top. Handing over to the next learner only names another folder, so it moves
and erases nothing. A writer that has keys of its own never collides with another tab or kernel.
Nothing here raises: what cannot be saved stays in memory, is tried again at the next write, and
`problem` says why.
"""

from __future__ import annotations

import os
import re
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from gamecore import host
from gamecore.formats import files
from gamecore.words.errors import BadFile
from gamecore.words.text import Text, phrase

Changes = dict[str, tuple[str, float] | None]
"""Texts and their times by path, as they travel to and from a browser. `None` is a deletion."""
_Stamp = tuple[float, int, int]

FIRST_LEARNER = "00000000"
"""Theirs is the top folder. All ids are this long, so that a full browser can still change one."""
_PRESENT, _LEARNERS = "learner.txt", "learners/"
_LEARNER_ID = re.compile("[0-9a-f]{8}")
NEARLY_FULL = 2_000_000
"""Characters. Safari has room for 2.6 million, and other browsers for twice that."""


class Entry(NamedTuple):
    key: str
    text: str
    time: float
    """When it was written, in seconds since 1970."""


def folder_of(learner: str) -> str:
    """Put it before a key to reach that learner's, whoever is present."""
    return "/" if learner == FIRST_LEARNER else f"/{_LEARNERS}{learner}/"


class Store:
    """In memory alone. Its subclasses last."""

    where: ClassVar[Literal["disk", "browser", "memory"]] = "memory"

    def __init__(self) -> None:
        self.folder: Path | None = None
        self.ready = True
        """False until what was kept earlier has arrived."""
        self.learner = FIRST_LEARNER
        self.problem: Text | None = None
        self.nearly_full = False
        self.listeners: list[Callable[[], None]] = []
        """Called after each change."""
        self._unsaved: dict[str, Entry | None] = {}
        self._replaced: dict[str, str] = {}
        self._latest = 0.0

    @property
    def all_kept(self) -> bool:
        """Whether every write has been confirmed."""
        return self.where != "memory" and self.ready and not (self._unsaved or self.problem)

    def get(self, key: str) -> str | None:
        path = self._path(key)
        entry = self._unsaved[path] if path in self._unsaved else self._saved(path).get(path)
        return entry.text if entry else None

    def entries(self, prefix: str = "") -> list[Entry]:
        """Those whose key starts so and has no further "/", the newest first."""
        start = self._path(prefix)
        found = [
            entry._replace(key=prefix + path[len(start) :])
            for path, entry in {**self._saved(start), **self._unsaved}.items()
            if entry and path.startswith(start) and "/" not in path[len(start) :]
            if path != _PRESENT
        ]
        return sorted(found, key=lambda entry: entry.time, reverse=True)

    def put(self, key: str, text: str, *, replacing: str | None = None) -> None:
        """`replacing` is a key to delete, once this text is safe."""
        path = self._path(key)
        if replacing:
            self._replaced[path] = self._path(replacing)
        self._latest = max(time.time(), self._latest + 1e-6)  # a browser's clock is coarse
        self._change({path: Entry(path, text, self._latest)})

    def delete(self, *keys: str) -> None:
        self._change(dict.fromkeys(map(self._path, keys)))

    def hand_over(self, learner: str | None = None) -> None:
        """To a new learner, or to one of `learners()`."""
        self.put(f"/{_PRESENT}", learner or secrets.token_hex(4))

    def learners(self) -> set[str]:
        """All who have a folder."""
        paths = (path for path in [*self._unsaved, *self._folders()] if path.startswith(_LEARNERS))
        return {FIRST_LEARNER, *filter(_LEARNER_ID.fullmatch, (p.split("/")[1] for p in paths))}

    def poll(self) -> None:
        """Look for what others have changed, where they cannot tell us."""

    def _saved(self, prefix: str) -> dict[str, Entry]:
        """At least those under this prefix."""
        return {}

    def _folders(self) -> Iterable[str]:
        """At least one saved path for each learner."""
        return self._saved(_LEARNERS)

    def _save(self) -> None:
        """Make what is in `_unsaved` last, and call `_confirm` for each path that does."""
        self._unsaved.update(dict.fromkeys(self._replaced.values()))
        self._replaced.clear()

    def _confirm(self, path: str) -> None:
        del self._unsaved[path]
        if old := self._replaced.pop(path, None):
            self._unsaved[old] = None

    def _path(self, key: str) -> str:
        return (key if key.startswith("/") else folder_of(self.learner) + key)[1:]

    def _change(self, changes: dict[str, Entry | None]) -> None:
        self._unsaved.update(changes)
        self._save()
        self._announce()

    def _read_learner(self) -> None:
        named = (self.get(f"/{_PRESENT}") or "").strip()
        self.learner = named if _LEARNER_ID.fullmatch(named) else FIRST_LEARNER

    def _announce(self) -> None:
        self._read_learner()
        for listener in list(self.listeners):
            listener()


class FolderStore(Store):
    """A file for each key."""

    where = "disk"

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = self._root = folder.absolute()
        self._read: dict[str, tuple[_Stamp, Entry]] = {}
        self._watched: dict[str, dict[str, _Stamp]] = {}
        self._read_learner()

    def poll(self) -> None:
        before, self._watched = self._watched, {name: self._list(name) for name in self._watched}
        if before != self._watched:
            self._announce()

    def _saved(self, prefix: str) -> dict[str, Entry]:
        subfolder = prefix[: prefix.rfind("/") + 1]
        is_anothers = subfolder.startswith(_LEARNERS) and self.learner not in subfolder
        if subfolder not in self._watched and not is_anothers:
            self._watched[subfolder] = self._list(subfolder)
        found = {}
        for key, stamp in self._list(prefix).items():
            with suppress(BadFile):  # one damaged file must not hide the others
                if key not in self._read or self._read[key][0] != stamp:
                    text = files.decode(files.read_bytes(self._root / key))
                    self._read[key] = stamp, Entry(key, text, stamp[0])
                found[key] = self._read[key][1]
        return found

    def _folders(self) -> Iterable[str]:
        return (_LEARNERS + path.name for path in self._root.glob(f"{_LEARNERS}*"))

    def _list(self, prefix: str) -> dict[str, _Stamp]:
        subfolder, slash, start = prefix.rpartition("/")
        stamps = {}
        try:
            with os.scandir(self._root / subfolder) as listing:
                paths = [p for p in listing if p.name.startswith(start) and p.name[0] != "."]
            for path in paths:
                with suppress(FileNotFoundError):  # another kernel has just removed it
                    stat = path.stat()
                    if path.is_file():
                        key = subfolder + slash + path.name
                        stamps[key] = stat.st_mtime, stat.st_ino, stat.st_size
        except FileNotFoundError:
            pass
        except OSError as error:
            closed = phrase("store.closed-folder", folder=str(self._root), why=error.strerror)
            self.problem = self.problem or closed
        return stamps

    def _save(self) -> None:
        self.problem = None
        refused: set[str] = set()
        while waiting := self._unsaved.keys() - refused:
            # Deletions go first: they may make the room that the rest need.
            key = min(waiting, key=lambda key: self._unsaved[key] is not None)
            path = self._root / key
            try:
                if entry := self._unsaved[key]:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    files.write_atomically(path, entry.text)
                else:
                    path.unlink(missing_ok=True)
            except (OSError, BadFile) as error:
                why = error.text if isinstance(error, BadFile) else f"{path}: {error.strerror}."
                self.problem = phrase("store.disk-refused", why=why)
                refused.add(key)
            else:
                self._confirm(key)


class BrowserStore(Store):
    """A copy of what the visitor's browser holds. `widgets/frame/storage.js` is the other end."""

    where = "browser"

    def __init__(self) -> None:
        super().__init__()
        self.ready = False
        self._kept: dict[str, Entry] = {}
        self._early: set[str] = set()
        """The learner's keys that were used before the browser had said who is present."""
        self._send: Callable[[Changes], None] | None = None

    def connect(self, send: Callable[[Changes], None] | None) -> None:
        """Write through this page from now on."""
        self._send = send
        self._save()

    def receive(
        self, changes: Changes, *, whole: bool = False, refusal: str | None = None, used: int = 0
    ) -> None:
        """What the browser now holds: all of it, or under some paths. `used` is in characters."""
        before = self._state()
        self._kept = {} if whole else dict(self._kept)
        waiting = set(self._unsaved)
        for path, value in changes.items():
            entry = Entry(path, *value) if value else None
            self._kept.pop(path, None)
            if entry:
                self._kept[path] = entry
            if path in self._unsaved and self._unsaved[path] == entry:
                self._confirm(path)
        self.nearly_full = used > NEARLY_FULL or refusal == "QuotaExceededError"
        if refusal:
            refused = phrase("store.browser-refused", why=refusal)
            self.problem = phrase("store.browser-full") if self.nearly_full else refused
        elif changes and not self._unsaved:
            self.problem = None
        if whole and not self.ready:
            self._arrive()
        elif self._unsaved.keys() - waiting:
            self._save()
        if before != self._state():
            self._announce()

    def _state(self) -> tuple[object, ...]:
        return self.ready, self.problem, self.nearly_full, self._kept

    def _arrive(self) -> None:
        self.ready = True
        self._read_learner()
        for key in self._early & self._unsaved.keys():
            entry, path = self._unsaved.pop(key), self._path(key)
            self._unsaved[path] = entry and entry._replace(key=path)
        if _PRESENT in self._kept:
            self._save()
        else:  # this also finds out, before there is work to lose, whether the browser keeps any
            self.hand_over(self.learner)

    def _path(self, key: str) -> str:
        if not self.ready:
            self._early.add(key)
        return super()._path(key)

    def _saved(self, prefix: str) -> dict[str, Entry]:
        return self._kept

    def _save(self) -> None:
        if self._send and self._unsaved and self.ready:
            self._send({k: e and (e.text, e.time) for k, e in self._unsaved.items()})


def store() -> Store:
    """The one that all of this visitor's lessons share."""
    return _store_in(host.saves_go_to())


@cache
def _store_in(place: Path | str) -> Store:
    if isinstance(place, Path):
        return FolderStore(place)
    return BrowserStore() if place == "browser" else Store()
