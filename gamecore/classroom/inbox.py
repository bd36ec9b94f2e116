"""Every file that a class handed in, in folders and archives as a school's platform leaves them."""

from __future__ import annotations

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from gamecore.formats import files
from gamecore.words.errors import BadFile
from gamecore.words.text import LANGUAGES, Text, phrase

MAX_FILES = 5_000
MAX_UNPACKED = 200_000_000
"""Bytes read out of one archive, those within it included."""
_READ = (".json", ".txt", "", ".csv", ".zip")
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

    def data(self) -> object:
        if isinstance(self.content, Text):
            raise BadFile(self.content)
        return files.parse_json(files.decode(self.content))


def items_in(source: files.PathLike) -> Iterator[Item]:
    """The files of a folder or an archive, the least deep first; or one file alone."""
    root = files.as_path(source)
    if os.path.isdir(root):
        paths = list(islice(_walk(root), MAX_FILES + 1))
    elif os.path.isfile(root):
        root, paths = root.parent, [root]
    else:
        raise files.in_file(root, phrase("classroom.no-folder"))
    if len(paths) > MAX_FILES:
        raise files.in_file(root, phrase("classroom.too-many-files", n=MAX_FILES))
    paths.sort(key=lambda path: (len(path.parts), path))
    return (item for path in paths for item in _on_disk(path, root))


def _walk(root: Path) -> Iterator[Path]:
    """Its files, and the folders that cannot be entered."""
    closed: list[OSError] = []
    for parent, folders, names in os.walk(root, onerror=closed.append):
        folders[:] = [name for name in folders if not name.startswith((".", *_CLUTTER))]
        links = [name for name in folders if os.path.islink(Path(parent, name))]
        yield from (Path(parent, name) for name in names + links if not name.startswith(_CLUTTER))
    yield from (Path(error.filename) for error in closed)


def _on_disk(path: Path, root: Path) -> Iterator[Item]:
    name = path.relative_to(root).as_posix().encode(errors="replace").decode()
    if not os.path.isfile(path):
        yield Item(name, phrase("classroom.not-a-file"))
    elif path.suffix.lower() == ".zip":
        yield from _Unpacking().archive(name, path)
    else:
        try:
            yield from _listed(name, files.read_bytes(path) if _is_read(name) else b"")
        except BadFile as error:
            yield Item(name, error.text)


def _is_read(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in _READ


def _listed(name: str, content: bytes) -> Iterator[Item]:
    """Nothing for our own results, which may well be saved beside the files that they come from."""
    ours = (f'\ufeff"{phrase("classroom.column-learner").say(lang)}"' for lang in LANGUAGES)
    if _is_read(name) and not name.lower().endswith(".csv"):
        yield Item(name, content)
    elif not content.startswith(tuple(start.encode() for start in ours)):
        yield Item(name, phrase("classroom.not-json"))


class _Unpacking:
    """In memory, so that no name in an archive ever reaches the disk."""

    def __init__(self) -> None:
        self._files, self._bytes = 0, 0

    def archive(self, name: str, source: Path | io.BytesIO) -> Iterator[Item]:
        try:
            with zipfile.ZipFile(source) as archive:
                paths = {
                    m: PurePosixPath(m.filename.replace("\\", "/")) for m in archive.infolist()
                }
                members = [m for m, path in paths.items() if not m.is_dir() and _matters(path)]
                self._count(members)
                for member in sorted(members, key=lambda m: (len(paths[m].parts), paths[m])):
                    yield from self._member(f"{name}/{paths[member]}", archive, member)
        except BadFile as error:
            yield Item(name, error.text)
        except _DAMAGED as error:
            yield _damaged(name, error)

    def _count(self, members: list[zipfile.ZipInfo]) -> None:
        self._files += len(members)
        self._bytes += sum(m.file_size for m in members if _is_read(m.filename))
        if self._files > MAX_FILES or self._bytes > MAX_UNPACKED:
            limits = {"n": MAX_FILES, "mb": MAX_UNPACKED // 10**6}
            raise BadFile(phrase("classroom.archive-too-large", **limits))

    def _member(self, name: str, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Iterator[Item]:
        nested = name.lower().endswith(".zip")
        try:
            with archive.open(info) as member:
                most = info.file_size if nested else files.MAX_BYTES + 1
                content = member.read(most) if _is_read(name) else b""
        except _DAMAGED as error:
            yield _damaged(name, error)
            return
        if not nested:
            yield from _listed(name, content)
        elif archive.filename:  # a learner's own archive, inside the platform's
            yield from self.archive(name, io.BytesIO(content))
        else:
            yield Item(name, phrase("classroom.archive-too-deep"))


def _matters(path: PurePosixPath) -> bool:
    return not any(part.startswith((*_CLUTTER, ".ipynb_checkpoints")) for part in path.parts)


def _damaged(name: str, error: Exception) -> Item:
    why = "password" if "encrypted" in str(error) else str(error)[:100]
    return Item(name, phrase("classroom.bad-archive", why=why))
