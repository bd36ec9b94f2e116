"""What the site is made of besides gamecore. It is fetched once, by pip and npm, then kept."""

from __future__ import annotations

import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

from platformdirs import user_cache_path

from gamecore.formats import files
from gamecore.words.errors import GameError
from gamecore.words.terminal import tell
from gamecore.words.text import phrase

# These go with jupyterlite-pyodide-kernel's version in pyproject.toml, and with wheels.txt.
PYODIDE = "314.0.8"
_PLATFORM = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
_RUNTIME = (
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)
_RUNTIME_SHA256 = "9fb9f2a7964a10b45ce11c23488b84b88eab67e03d996949a45164e5322aeebb"
"""Of those files, end to end."""
Files = dict[str, bytes]
"""Contents, by relative path."""


def wheels() -> list[Path]:
    pinned = Path(__file__).with_name("wheels.txt")

    def download(folder: Path) -> None:
        tell(phrase("site.fetching", what="pip"))
        pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        run("pip download", [*pip, *_PLATFORM, "--require-hashes", "-r", str(pinned)], folder)

    return sorted(cached(f"wheels-{digest(pinned.read_bytes())}", download).glob("*.whl"))


def pyodide(given: Path | None = None) -> Path:
    """The folder of Python's runtime for the browser."""

    def unpack(folder: Path) -> None:
        source = given or _from_npm(folder)
        try:
            _copy_runtime(source, folder)
            found = hashlib.sha256(b"".join((folder / name).read_bytes() for name in _RUNTIME))
        except (FileNotFoundError, KeyError, ValueError, EOFError, tarfile.TarError):
            found = None
        if not found or found.hexdigest() != _RUNTIME_SHA256:
            raise files.in_file(source, phrase("site.not-pyodide", version=PYODIDE))
        if not given:
            source.unlink()

    return cached(f"pyodide-{_RUNTIME_SHA256[:12]}", unpack)


def cached(name: str, fill: Callable[[Path], object]) -> Path:
    """A folder that is filled on first need, and is either whole or absent."""
    folder = _cache() / name
    if folder.exists():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (filled := Path(scratch, name)).mkdir()
            fill(filled)
            if not folder.exists():  # another build may have been quicker
                filled.rename(folder)
    except OSError as error:
        raise files.in_file(_cache(), phrase("site.not-written", why=error.strerror)) from None
    return folder


def forget_all_but_the_latest(pattern: str) -> None:
    """Another build may be reading that one."""
    for older in sorted(_cache().glob(pattern), key=lambda path: path.stat().st_mtime)[:-1]:
        shutil.rmtree(older, ignore_errors=True)


def files_under(path: Path, place: str = "", but: tuple[str, ...] = ()) -> Files:
    """A folder's files, or one file, by their paths under `place`."""
    found = {}
    for file in sorted([path, *path.rglob("*")]):
        parts = file.relative_to(path).parts
        if file.is_file() and "__pycache__" not in parts and not set(parts[:1]) & set(but):
            found[str(PurePosixPath(place, *parts))] = file.read_bytes()
    return found


def run(name: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        why = " ".join((done.stderr.strip() or done.stdout.strip()).splitlines()[-3:])
        raise GameError(phrase("site.tool-failed", tool=name, why=why[-400:]))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def _cache() -> Path:
    return user_cache_path("gamecore") / "site"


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
