"""The bots in a folder of hand-ins: a file for each student, or a folder as platforms make them."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from gamecore.formats import files
from gamecore.words.errors import BadFile

_DEFINES_CHOOSE = re.compile(rb"^(?:\xef\xbb\xbf)?(?:def\s+choose\b|choose\s*[=:])", re.MULTILINE)
_NAMES_CHOOSE = re.compile(rb"\bchoose\b")
_MOODLE = re.compile(r"_\d+_assignsubmission_.*")
_TEAMS_VERSION = re.compile(r"Version (\d+)")
_MISSENT = (".ipynb", ".zip", ".py.txt")
"""What a student may hand in by mistake, in place of a `.py` file."""


class BotFile(NamedTuple):
    name: str
    path: Path
    alone: bool
    """Whether its folder holds no other bot."""


class HandIns(NamedTuple):
    bots: list[BotFile]
    skipped: list[str]
    """The folders and files that look like a student's, and gave no bot."""


def hand_ins(path: Path) -> HandIns:
    """Those in a folder, or one file."""
    if not path.is_dir():
        return HandIns([BotFile(path.stem, path, alone=False)] if _is_python(path) else [], [])
    entries = _visible(path)
    scripts = {each: _code(each) for each in entries if _is_python(each)}
    bots = [BotFile(each.stem, each, alone=False) for each in scripts if not _helps(each, scripts)]
    skipped = []
    for entry in entries:
        found = _of_student(entry) if entry.is_dir() else []
        bots += found
        if not found and (entry.is_dir() or entry.name.lower().endswith(_MISSENT)):
            skipped.append(entry.name)
    return HandIns(bots, skipped)


def _of_student(folder: Path) -> list[BotFile]:
    """Several bots in one folder all play, each named after its path."""
    scripts = {path: _code(path) for path in _scripts_under(folder)}
    paths = [path for path, code in scripts.items() if _DEFINES_CHOOSE.search(code)]
    paths = paths or [path for path, code in scripts.items() if _NAMES_CHOOSE.search(code)]
    student = _MOODLE.sub("", folder.name) or folder.name
    if len(paths) == 1:
        return [BotFile(student, paths[0], alone=True)]
    homes = [path.parent for path in paths]
    return [
        BotFile(
            f"{student}/{path.relative_to(folder).with_suffix('').as_posix()}",
            path,
            alone=homes.count(path.parent) == 1,
        )
        for path in paths
    ]


def _scripts_under(folder: Path) -> Iterator[Path]:
    if os.path.exists(folder / "pyvenv.cfg"):  # a virtual environment that came along
        return
    entries = _visible(folder)
    versions = {e: int(found[1]) for e in entries if (found := _TEAMS_VERSION.fullmatch(e.name))}
    for entry in entries:
        if _is_python(entry):
            yield entry
        elif entry.is_dir() and not entry.is_symlink():
            is_older = entry in versions and versions[entry] < max(versions.values())
            yield from () if is_older else _scripts_under(entry)


def _helps(path: Path, scripts: dict[Path, bytes]) -> bool:
    """Whether it is no bot, but a module that another file imports."""
    name = re.escape(path.stem.encode(errors="replace"))
    imported = re.compile(rb"^\s*(?:from|import)\s+(?:\w+\s*,\s*)*" + name + rb"\b", re.MULTILINE)
    others = (code for other, code in scripts.items() if other != path)
    return not _DEFINES_CHOOSE.search(scripts[path]) and any(map(imported.search, others))


def _code(path: Path) -> bytes:
    """A file that cannot be read costs only its author, who forfeits or is listed as skipped."""
    try:
        return files.read_bytes(path)
    except BadFile:
        return b""


def _visible(folder: Path) -> list[Path]:
    try:
        return sorted(entry for entry in folder.iterdir() if entry.name[0] not in "._")
    except OSError:
        return []


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()
