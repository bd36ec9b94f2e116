"""What a visitor keeps from one lesson and one day to the next: texts, each under a key.

A key is a relative path, such as "work/name.txt". A writer that has keys of its own never
collides with another tab or kernel. Nothing here raises: what cannot be saved stays in memory,
is tried again at the next write, and `problem` says why.
"""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import ClassVar, Literal, NamedTuple

from gamecore import host
from gamecore.formats import files
from gamecore.words.errors import BadFile
from gamecore.words.text import Text, phrase

Changes = dict[str, tuple[str, float] | None]
"""Texts and their times by key, as they travel to and from a browser. `None` is a deletion."""
_Stamp = tuple[float, int, int]


class Entry(NamedTuple):
    key: str
    text: str
    time: float
    """When it was written, in seconds since 1970."""


class Store:
    """In memory alone. Its subclasses last."""

    where: ClassVar[Literal["disk", "browser", "memory"]] = "memory"

    def __init__(self) -> None:
        self.folder: Path | None = None
        self.ready = True
        """False until what was kept earlier has arrived."""
        self.problem: Text | None = None
        self.listeners: list[Callable[[], None]] = []
        """Called after each change."""
        self._unsaved: dict[str, Entry | None] = {}
        self._latest = 0.0

    def get(self, key: str) -> str | None:
        entry = self._unsaved[key] if key in self._unsaved else self._saved(key).get(key)
        return entry.text if entry else None

    def entries(self, prefix: str = "") -> list[Entry]:
        """Those whose key starts so and has no further "/", the newest first."""
        found = filter(None, {**self._saved(prefix), **self._unsaved}.values())
        wanted = (entry for entry in found if _is_under(entry.key, prefix))
        return sorted(wanted, key=lambda entry: entry.time, reverse=True)

    def put(self, key: str, text: str) -> None:
        self._latest = max(time.time(), self._latest + 1e-6)  # a browser's clock is coarse
        self._change(key, Entry(key, text, self._latest))

    def delete(self, key: str) -> None:
        self._change(key, None)

    def poll(self) -> None:
        """Look for what others have changed, where they cannot tell us."""

    def _saved(self, prefix: str) -> dict[str, Entry]:
        """At least those under this prefix."""
        return {}

    def _save(self) -> None:
        """Take from `_unsaved` what can be made to last."""

    def _change(self, key: str, entry: Entry | None) -> None:
        self._unsaved[key] = entry
        self._save()
        self._announce()

    def _announce(self) -> None:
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

    def poll(self) -> None:
        before, self._watched = self._watched, {name: self._list(name) for name in self._watched}
        if before != self._watched:
            self._announce()

    def _saved(self, prefix: str) -> dict[str, Entry]:
        subfolder = prefix[: prefix.rfind("/") + 1]
        if subfolder not in self._watched:
            self._watched[subfolder] = self._list(subfolder)
        found = {}
        for key, stamp in self._list(prefix).items():
            with suppress(BadFile):  # one damaged file must not hide the others
                if key not in self._read or self._read[key][0] != stamp:
                    text = files.decode(files.read_bytes(self._root / key))
                    self._read[key] = stamp, Entry(key, text, stamp[0])
                found[key] = self._read[key][1]
        return found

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
        # In order, and no further than a failure: a deletion may count on the write before it.
        for key, entry in list(self._unsaved.items()):
            path = self._root / key
            try:
                if entry:
                    path.parent.mkdir(parents=True, exist_ok=True)
                    files.write_atomically(path, entry.text)
                else:
                    path.unlink(missing_ok=True)
            except (OSError, BadFile) as error:
                why = error.text if isinstance(error, BadFile) else f"{path}: {error.strerror}."
                self.problem = phrase("store.disk-refused", why=why)
                return
            del self._unsaved[key]
        self.problem = None


class BrowserStore(Store):
    """A copy of what the visitor's browser holds. `widgets/frame/page.py` carries the messages."""

    where = "browser"

    def __init__(self) -> None:
        super().__init__()
        self.ready = False
        self._kept: dict[str, Entry] = {}
        self._send: Callable[[Changes], None] | None = None

    def connect(self, send: Callable[[Changes], None] | None) -> None:
        """Write through this page from now on."""
        self._send = send
        self._save()

    def receive(self, changes: Changes, *, whole: bool = False, refusal: str | None = None) -> None:
        """What the browser now holds: all of it, or under some keys."""
        before = (self.ready, self.problem, self._kept)
        self._kept = {} if whole else dict(self._kept)
        for key, value in changes.items():
            entry = Entry(key, *value) if value else None
            self._kept.pop(key, None)
            if entry:
                self._kept[key] = entry
            if key in self._unsaved and self._unsaved[key] == entry:
                del self._unsaved[key]
        self.ready = self.ready or whole
        if refusal:
            self.problem = phrase("store.browser-refused", why=refusal)
        elif changes and not self._unsaved:
            self.problem = None
        if before != (self.ready, self.problem, self._kept):
            self._announce()

    def _saved(self, prefix: str) -> dict[str, Entry]:
        return self._kept

    def _save(self) -> None:
        if self._send and self._unsaved:
            self._send({k: e and (e.text, e.time) for k, e in self._unsaved.items()})


def store() -> Store:
    """The one that all of this visitor's lessons share."""
    return _store_in(host.saves_go_to())


@cache
def _store_in(place: Path | str) -> Store:
    if isinstance(place, Path):
        return FolderStore(place)
    return BrowserStore() if place == "browser" else Store()


def _is_under(key: str, prefix: str) -> bool:
    return key.startswith(prefix) and "/" not in key[len(prefix) :]
