"""Python for the browser: Pyodide, and archives that it unpacks as it starts.

So no notebook needs `%pip`, and no other host is asked. A file that can change has its digest in
its name, so that no browser keeps an old one.
"""

from __future__ import annotations

import hashlib
import io
import json
import re
import shutil
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any

from gamecore.site import downloads
from gamecore.words.terminal import tell
from gamecore.words.text import phrase

Files = dict[str, bytes]

_LOCK, _STANDARD = "pyodide-lock.json", "python_stdlib.zip"
_ASKED_FOR = ("comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel")
"""The kernel installs these unless told that it has them. Nobody here needs jedi's completions."""
_NEVER_RUN = re.compile(r"/(tests|f2py|include)/|\.data/|\.(pyi|a|map)$")


def unpacked(archives: Iterable[Path]) -> Files:
    """What they hold, less tests, headers and JavaScript."""
    found: Files = {}
    for path in archives:
        with zipfile.ZipFile(path) as archive:
            wanted = (name for name in archive.namelist() if not _NEVER_RUN.search(name))
            found |= {name: archive.read(name) for name in wanted if not name.endswith("/")}
    return found


def install(folder: Path, runtime: Path, packages: Mapping[str, Files]) -> dict[str, Any]:
    """Copies Pyodide's runtime and adds the packages. Gives the options of `loadPyodide`."""
    shutil.copytree(runtime, folder)
    lock = json.loads((folder / _LOCK).read_bytes())
    lock["packages"] = {}
    for name, contents in {**{name: {} for name in _ASKED_FOR}, **packages}.items():
        archive = _zipped(contents)
        lock["packages"][name] = {
            "name": name,
            "version": "0",
            "file_name": _write(folder, f"{name}.zip", archive),
            "sha256": hashlib.sha256(archive).hexdigest(),
            "package_type": "package",
            "install_dir": "site",
            "depends": [],
            "imports": [],
        }
    (folder / _LOCK).write_text(json.dumps(lock))
    return {
        "packages": list(lock["packages"]),
        "lockFileURL": _write(folder, "lock.json", (folder / _LOCK).read_bytes()),
    }


def install_compiled(
    folder: Path, runtime: Path, libraries: Files, ours: Files, lessons: Files
) -> dict[str, Any]:
    """The same, with bytecode for what a board imports, if Node is there to make it."""
    bytecode = _bytecode(runtime, {"libraries": libraries, "gamecore": ours})
    tag = "cpython-" + downloads.PYODIDE.partition(".")[0]
    # Our own source stays, for tracebacks. The libraries' would only lengthen the download.
    cached = {
        f"{path.parent}/__pycache__/{path.stem}.{tag}.pyc": bytecode[str(path)]
        for path in map(PurePosixPath, ours.keys() & bytecode.keys())
    }
    packages = {"libraries": _replaced(libraries, bytecode), "gamecore": ours | cached}
    options = install(folder, runtime, {**packages, "lessons": lessons})
    standard = _replaced(unpacked([folder / _STANDARD]), bytecode, "standard/")
    (folder / _STANDARD).unlink()
    return {**options, "stdLibURL": _write(folder, "standard.zip", _zipped(standard))}


def _bytecode(runtime: Path, packages: Mapping[str, Files]) -> Files:
    node, script = shutil.which("node"), Path(__file__).with_name("precompile.mjs")
    if node is None:
        tell(phrase("site.no-node"))
        return {}

    def compile_into(output: Path) -> None:
        tell(phrase("site.compiling"))
        for older in output.parents[1].glob("bytecode-*"):
            shutil.rmtree(older, ignore_errors=True)
        names = install(output / "python", runtime, packages)["packages"]
        words = [node, script, output / "python", output / "bytecode.zip", *names]
        downloads.run("node", list(map(str, words)), output)
        shutil.rmtree(output / "python")

    sources = [sorted(i for i in p.items() if i[0].endswith(".py")) for p in packages.values()]
    key = downloads.digest(repr((runtime.name, sources)).encode() + script.read_bytes())
    return unpacked([downloads.cached(f"bytecode-{key}", compile_into) / "bytecode.zip"])


def _replaced(sources: Files, bytecode: Files, prefix: str = "") -> Files:
    compiled = {
        f"{name}c": bytecode[prefix + name] for name in sources if prefix + name in bytecode
    }
    return {name: data for name, data in sources.items() if f"{name}c" not in compiled} | compiled


def _write(folder: Path, name: str, content: bytes) -> str:
    name = name.replace(".", f"-{downloads.digest(content)}.")
    (folder / name).write_bytes(content)
    return name


def _zipped(contents: Files) -> bytes:
    """With no dates, so that the same contents give the same file."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in sorted(contents):
            archive.writestr(zipfile.ZipInfo(name), contents[name], zipfile.ZIP_DEFLATED)
    return file.getvalue()
