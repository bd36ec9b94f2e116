"""Where the lessons are, and `gamecore lab`, which gives a learner a copy of them."""

from __future__ import annotations

import hashlib
import os
import re
from argparse import Namespace
from collections import Counter
from contextlib import suppress
from pathlib import Path

import gamecore
from gamecore.cli.terminal import tell
from gamecore.formats import files
from gamecore.words.errors import BadFile, GameError, one_of
from gamecore.words.text import phrase, slug

START = "00_start_here.ipynb"
_COPIED = ".gamecore-lessons.json"
"""The digest of each file as we copied it, which tells an old lesson from an edited one."""


def home(name: str = "notebooks") -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(gamecore.__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def shipped() -> dict[str, Path]:
    """The lessons, and the manual that they link to, by their path in a learner's copy."""
    found = {}
    for prefix, folder in (("", home()), ("docs/", home("docs"))):
        for path in sorted(folder.rglob("*")):
            parts = path.relative_to(folder).parts
            if path.is_file() and not any(part.startswith((".", "__")) for part in parts):
                found[prefix + "/".join(parts)] = path
    return found


def lessons() -> dict[str, Path]:
    return {n.removesuffix(".ipynb"): p for n, p in shipped().items() if p.suffix == ".ipynb"}


def matching(name: str) -> list[Path]:
    """The lessons that a name may mean. It need not be whole: "skies/01" or "skies" will do."""
    typed = slug(name.replace("\\", "/").removesuffix(".ipynb").removeprefix("notebooks/"))
    known = {slug(full): path for full, path in lessons().items()}
    if typed in known:
        return [known[typed]]
    starting = [path for full, path in known.items() if full.startswith(typed)]
    return starting or [path for full, path in known.items() if typed in full]


def find_lesson(name: str) -> Path:
    """The one lesson that a name means, or the first of a game's."""
    found = matching(name)
    if len(found) == 1 or (found and all(p.parent.name == slug(name.strip("/")) for p in found)):
        return found[0]
    choices = {full: path for full, path in lessons().items() if path in found or not found}
    return choices[one_of(name, choices, phrase("cli.lesson"), GameError)]


def copy_lessons(folder: Path) -> Counter[str]:
    """Add what is missing and renew what is untouched. Counts "copied" and "kept" files."""
    folder.mkdir(parents=True, exist_ok=True)
    digests, done = {}, Counter[str]()
    with suppress(BadFile):  # without it, every file that differs counts as edited
        noted = files.parse_json(files.decode(files.read_bytes(folder / _COPIED)))
        digests = noted if isinstance(noted, dict) else {}
    for name, source in shipped().items():
        target, content = folder / name, _relinked(source)
        there = _digest(target.read_bytes()) if os.path.lexists(target) else None
        if there not in (None, digests.get(name), _digest(content)):
            done["kept"] += 1
            continue
        digests[name] = _digest(content)
        if there != digests[name]:
            target.parent.mkdir(parents=True, exist_ok=True)
            files.write_atomically(target, content)
            done["copied"] += 1
    files.write_atomically(folder / _COPIED, files.to_json(digests))
    return done


def use_this_python() -> None:
    """Another Python's "python3" kernel, which has no gamecore, must not come first."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")


def lab(options: Namespace) -> None:
    folder = files.as_path(options.folder).resolve()
    done = copy_lessons(folder)
    message = phrase("cli.folder-files-copied-kept-left")
    tell(message(folder=folder, copied=done["copied"], kept=done["kept"]))
    if options.copy_only:
        return
    use_this_python()
    os.environ["GAMECORE_LANG"] = options.lang
    from jupyterlab.labapp import LabApp

    arguments = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{START}"]
    arguments += [f"--port={options.port}", *["--no-browser"] * options.no_browser]
    LabApp.launch_instance([*arguments, *options.for_jupyter])  # type: ignore[no-untyped-call]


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


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
