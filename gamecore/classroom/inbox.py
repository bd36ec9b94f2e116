"""Every file that a class handed in, in folders and archives as a school's platform leaves them.

Each limit costs only the files that pass it, so that one learner's upload cannot spoil another's.
"""

from __future__ import annotations

import io
import lzma
import os
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from gamecore.formats import files
from gamecore.words.errors import BadFile
from gamecore.words.text import LANGUAGES, Text, phrase

MAX_LISTED = 200_000
"""A folder with more files than this is not a class's."""
MAX_FILES = 5_000
MAX_UNPACKED = 200_000_000
"""Bytes read from one folder or archive. An archive within another may take a tenth of them."""
MAX_INNER_ARCHIVE = 1_000_000_000
_READ = (".json", ".txt", "", ".csv")
_CLUTTER = ("._", ".DS_Store", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    RuntimeError,
    OSError,
    EOFError,
    ValueError,
)


class Item(NamedTuple):
    name: str
    """Its path, through any archive."""
    content: bytes | Text
    """Or why it is not read."""

    def text(self) -> str:
        if isinstance(self.content, Text):
            raise BadFile(self.content)
        return files.decode(self.content)

    def data(self) -> object:
        """A file that has lost its suffix is read if it looks like JSON. A note is left alone."""
        suffix = PurePosixPath(self.name).suffix.lower()
        if suffix != ".json" and isinstance(self.content, bytes) and b"{" not in self.content[:99]:
            raise BadFile(phrase("classroom.not-json"))
        return files.parse_json(self.text())


_Opener = Callable[[], Iterator[Item]]


def items_in(source: files.PathLike) -> Iterator[Item]:
    """The files of a folder or an archive, or one file alone."""
    root = files.as_path(source)
    if os.path.isdir(root):
        paths = list(islice(_walk(root), MAX_LISTED + 1))
    elif os.path.isfile(root):
        root, paths = root.parent, [root]
    else:
        raise files.in_file(root, phrase("classroom.no-folder"))
    if len(paths) > MAX_LISTED:
        raise files.in_file(root, phrase("classroom.too-many-files", n=MAX_LISTED))
    names = (path.relative_to(root).as_posix().encode(errors="replace").decode() for path in paths)
    return _fairly([(n, partial(_on_disk, n, path)) for n, path in zip(names, paths, strict=True)])


def items_of(uploads: Mapping[str, bytes]) -> Iterator[Item]:
    """The same, for files that are at hand by name."""
    for name, content in uploads.items():
        yield from _archive(name, io.BytesIO(content)) if _is_zip(name) else _listed(name, content)


def _fairly(openers: list[tuple[str, _Opener]], share: int = 1) -> Iterator[Item]:
    """The least crowded folders first, so that a limit falls on whoever brought too much."""
    ways = {name: [*reversed(PurePosixPath(name).parents)] for name, _ in openers}
    crowds = Counter(folder for way in ways.values() for folder in way)
    openers.sort(key=lambda each: ([crowds[folder] for folder in ways[each[0]]], each[0]))
    room = MAX_UNPACKED // share
    for number, (path, opener) in enumerate(openers):
        if number >= MAX_FILES or room < 0:
            left = [name for name, _ in openers[number:]]
            limits = {"left": len(left), "n": MAX_FILES, "mb": MAX_UNPACKED // share // 10**6}
            yield Item(left[0], phrase("classroom.too-much", **limits))
            return
        has_own_limit = _is_zip(path) and ".zip/" not in path.lower()
        for item in opener():
            if isinstance(item.content, bytes) and not has_own_limit:
                room -= len(item.content)
            yield item


def _walk(root: Path) -> Iterator[Path]:
    """Its files, and the folders that cannot be entered."""
    closed: list[OSError] = []
    for parent, folders, names in os.walk(root, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith((".", *_CLUTTER))]
        links = [name for name in folders if os.path.islink(Path(parent, name))]
        yield from (Path(parent, name) for name in names + links if not name.startswith(_CLUTTER))
    yield from (Path(error.filename) for error in closed)


def _on_disk(name: str, path: Path) -> Iterator[Item]:
    if not os.path.isfile(path):
        yield Item(name, phrase("classroom.not-a-file"))
    elif _is_zip(name):
        yield from _archive(name, path)
    else:
        try:
            yield from _listed(name, files.read_bytes(path) if _is_read(name) else b"")
        except BadFile as error:
            yield Item(name, error.text)


def _is_read(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _READ


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _listed(name: str, content: bytes) -> Iterator[Item]:
    """Nothing for our own results, which may well be saved beside the files that they come from."""
    ours = (f'\ufeff"{phrase("classroom.column-learner").say(lang)}"' for lang in LANGUAGES)
    if not content.startswith(tuple(start.encode() for start in ours)):
        yield Item(name, content if _is_read(name) else phrase("classroom.not-json"))


def _archive(name: str, source: Path | IO[bytes], *, inner: bool = False) -> Iterator[Item]:
    """No name in an archive ever reaches the disk."""
    try:
        with zipfile.ZipFile(source) as archive:
            openers: list[tuple[str, _Opener]] = []
            for info in archive.infolist():
                parts = PurePosixPath(info.filename.replace("\\", "/")).parts
                is_clutter = any(p.startswith((*_CLUTTER, ".ipynb_checkpoints")) for p in parts)
                if not (info.is_dir() or is_clutter):
                    path = "/".join([name, *parts])
                    openers.append((path, partial(_member, path, archive, info, inner)))
            yield from _fairly(openers, share=10 if inner else 1)
    except _DAMAGED as error:
        yield _damaged(name, error)


def _member(
    name: str, archive: zipfile.ZipFile, info: zipfile.ZipInfo, inner: bool
) -> Iterator[Item]:
    try:
        with archive.open(info) as member:
            if not _is_zip(name):
                yield from _listed(name, member.read(files.MAX_BYTES + 1 if _is_read(name) else 0))
            elif inner or info.file_size > MAX_INNER_ARCHIVE:
                yield Item(name, phrase(f"classroom.archive-too-{'deep' if inner else 'large'}"))
            else:  # a learner's own archive, inside the platform's
                with tempfile.SpooledTemporaryFile(files.MAX_BYTES) as copy:
                    shutil.copyfileobj(member, copy)
                    yield from _archive(name, copy, inner=True)
    except _DAMAGED as error:
        yield _damaged(name, error)


def _damaged(name: str, error: Exception) -> Item:
    why = "password" if "encrypted" in str(error) else str(error)[:100]
    return Item(name, phrase("classroom.bad-archive", why=why))
