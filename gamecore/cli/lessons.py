"""A learner's copy of the lessons, and `gamecore list`."""

from __future__ import annotations

import hashlib
import json
import os
import re
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path

import gamecore
from gamecore.formats import files
from gamecore.lessons.notebooks import lessons, shipped
from gamecore.words.errors import BadFile
from gamecore.words.text import phrase

_COPIED = ".gamecore-lessons.json"
"""The digest of each file as we copied it, which tells an old lesson from an edited one."""


def copy_lessons(folder: Path) -> Counter[str]:
    """Add what is missing and renew what is untouched. Counts "copied" and "kept" files."""
    folder.mkdir(parents=True, exist_ok=True)
    digests, done = {}, Counter[str]()
    with suppress(BadFile):  # without it, every file that differs counts as edited
        noted = files.parse_json(files.decode(files.read_bytes(folder / _COPIED)))
        digests = noted if isinstance(noted, dict) else {}
    for name, source in shipped().items():
        target, content = folder / name, _relinked(source)
        there = _digests(target.read_bytes()) if os.path.lexists(target) else []
        new = _digests(content)[-1]
        if there and new not in there and digests.get(name) not in there:
            done["kept"] += 1
            continue
        digests[name] = new
        if new not in there:
            target.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(target, content)
            done["copied"] += 1
    files.write_atomically(folder / _COPIED, files.to_json(digests))
    return done


def show_names(_: Namespace) -> None:
    shelves = {
        phrase("cli.lessons"): list(lessons()),
        phrase("cli.worked-examples"): gamecore.examples(),
    }
    for title, names in shelves.items():
        print(title, *names, sep="\n  ")


def _relinked(source: Path) -> bytes:
    """In a copy, the manual stands among the lessons instead of beside their folder."""
    content = source.read_bytes()
    if source.suffix == ".ipynb":
        return re.sub(rb"\]\(\.\./((?:\.\./)*docs/)", rb"](\1", content)
    return content.replace(b"](../notebooks/", b"](../") if source.suffix == ".md" else content


def _digests(content: bytes) -> list[str]:
    """Of the file, then of a notebook's text and code: running it and saving it is no edit."""
    forms = [content]
    with suppress(ValueError, LookupError, TypeError, RecursionError):  # not a notebook
        sources = ["".join(cell["source"]) for cell in json.loads(content)["cells"]]
        forms.append(json.dumps(list(filter(None, sources))).encode())
    return [hashlib.sha256(form).hexdigest() for form in forms]
