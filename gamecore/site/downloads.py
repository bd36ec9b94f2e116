"""What the site is made of besides gamecore. It is fetched once, by pip and npm, then kept."""

from __future__ import annotations

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

from gamecore.formats import files
from gamecore.words.errors import GameError
from gamecore.words.terminal import tell
from gamecore.words.text import phrase

# These go with jupyterlite-pyodide-kernel's version in pyproject.toml, and with wheels.txt.
PYODIDE = "314.0.8"
_PLATFORM = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_RUNTIME = (
    "package.json",
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)
_WITH_SCRIPTS = ("anywidget", "ipycanvas", "ipywidgets")
"""Their Python must match their JavaScript, which is taken from this installation."""


def wheels() -> list[Path]:
    pinned = Path(__file__).with_name("wheels.txt").read_text("utf-8").splitlines()
    wanted = [line for line in pinned if not line.startswith("#")]
    wanted += [f"{name}=={version(name)}" for name in _WITH_SCRIPTS]

    def download(folder: Path) -> None:
        tell(phrase("site.fetching", what="pip"))
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        run("pip download", [*pip, *_PLATFORM, *wanted], folder)

    return sorted(cached(f"wheels-{digest(repr(wanted).encode())}", download).glob("*.whl"))


def pyodide(given: Path | None = None) -> Path:
    """The folder of Python's runtime for the browser."""

    def unpack(folder: Path) -> None:
        source = given or _from_npm(folder)
        try:
            _copy_runtime(source, folder)
            found = json.loads((folder / "package.json").read_bytes())["version"]
        except (OSError, KeyError, ValueError, EOFError, tarfile.TarError):
            found = None
        if found != PYODIDE:
            raise files.in_file(source, phrase("site.not-pyodide", version=PYODIDE))
        if not given:
            source.unlink()

    return cached(f"pyodide-{PYODIDE}", unpack)


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """A folder that is filled on first need, and is either whole or absent."""
    folder = user_cache_path("gamecore") / "site" / name
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (filled := Path(scratch, name)).mkdir()
            fill(filled)
            if not folder.exists():  # another build may have been quicker
                filled.rename(folder)
    return folder


def run(name: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        why = " ".join((done.stderr.strip() or done.stdout.strip()).splitlines()[-3:])
        raise GameError(phrase("site.tool-failed", tool=name, why=why[-400:]))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _from_npm(folder: Path) -> Path:
    npm = shutil.which("npm")
    if npm is None:
        raise GameError(phrase("site.no-npm", version=PYODIDE))
    tell(phrase("site.fetching", what="npm"))
    run("npm pack", [npm, "pack", f"pyodide@{PYODIDE}"], folder)
    return folder / f"pyodide-{PYODIDE}.tgz"


def _copy_runtime(source: Path, folder: Path) -> None:
    if source.is_dir():
        for name in _RUNTIME:
            shutil.copyfile(source / name, folder / name)
        return
    with tarfile.open(source) as archive:
        members = {Path(member.name).name: member for member in archive}
        for name in _RUNTIME:
            content = archive.extractfile(members[name])
            (folder / name).write_bytes(content.read() if content else b"")
