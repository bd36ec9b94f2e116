"""Python for the browser: Pyodide, and the archives that `web/worker.js` unpacks into it.

So no notebook needs `%pip`, and no other host is asked. One archive holds what a board needs, and
another the rest. A file that can change has its digest in its name, so no browser keeps an old one.
"""

from __future__ import annotations

import io
import json
import re
import shutil
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePosixPath

from gamecore.site import downloads
from gamecore.site.downloads import Files
from gamecore.words.terminal import tell
from gamecore.words.text import phrase

FOLDER = f"python-{downloads.PYODIDE}"
_STANDARD = "python_stdlib.zip"
_NEVER_RUN = re.compile(r"/(tests|f2py|include)/|\.data/|^\.\.|\.(pyi|pyc|a|map|js)$")
_NOT_FOR_A_BOARD = re.compile(r"\.npz$|\.dist-info/(?!METADATA$)")
_REST = "gamecore_rest.py"


def unpacked(archives: Iterable[Path]) -> Files:
    """What wheels hold, less tests, headers and JavaScript."""
    found: Files = {}
    for path in archives:
        found |= {name: data for name, data in _unzipped(path).items() if _is_run(name)}
    return found


def installed(distribution: str) -> Files:
    """The same, from this installation."""
    paths = metadata.files(distribution) or []
    return {str(path): path.read_binary() for path in paths if _is_run(str(path))}


def build(runtime: Path, libraries: Files, ours: Files, own: Files) -> tuple[Files, dict[str, str]]:
    """Its files, and the names of the three archives among them."""
    ours = ours | {_REST: Path(__file__).with_name("web").joinpath(_REST).read_bytes()}
    used = _bytecode(runtime, libraries | ours)
    tag = "cpython-" + downloads.PYODIDE.partition(".")[0]
    # Our own source stays, for tracebacks. The libraries' would only lengthen the download.
    cached = {
        str(path.parent / "__pycache__" / f"{path.stem}.{tag}.pyc"): used[str(path)]
        for path in map(PurePosixPath, ours.keys() & used.keys())
    }
    imported = set(map(_module_name, used))
    code = [name for name in libraries if name.endswith((".py", ".so"))]
    modules = [name for name in code if imported and _module_name(name) not in imported]
    every = _replaced(libraries, used) | ours | cached
    later = {*modules, *filter(_NOT_FOR_A_BOARD.search, every)}
    first = {name: data for name, data in every.items() if name not in later}
    first["gamecore_rest.json"] = json.dumps(sorted(map(_module_name, modules))).encode()
    archives = {
        "standard": zipped(_replaced(_unzipped(runtime / _STANDARD), used, "standard/")),
        "first": zipped(first | own),
        "rest": zipped({name: every[name] for name in later}),
    }
    names = {kind: f"{kind}-{downloads.digest(data)}.zip" for kind, data in archives.items()}
    made = {names[kind]: data for kind, data in archives.items()}
    # Many hosts send ".mjs" under a type that browsers refuse to run.
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        made[name.replace(".mjs", ".js")] = (runtime / name).read_bytes()
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    made["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
    return {f"{FOLDER}/{name}": data for name, data in made.items()}, {"folder": FOLDER, **names}


def zipped(contents: Files) -> bytes:
    """With no dates, so that the same contents give the same file."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in sorted(contents):
            archive.writestr(zipfile.ZipInfo(name), contents[name], zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _bytecode(runtime: Path, packages: Files) -> Files:
    """By the name of each module that a board imports, if Node is there to find out."""
    node, script = shutil.which("node"), Path(__file__).with_name("precompile.mjs")
    if node is None:
        tell(phrase("site.no-node"))
        return {}

    def compile_into(output: Path) -> None:
        tell(phrase("site.compiling"))
        downloads.forget_all_but_the_latest("bytecode-*")
        (output / "packages.zip").write_bytes(zipped(packages))
        downloads.run("node", [node, str(script), str(runtime)], output)
        (output / "packages.zip").unlink()

    sources = sorted(item for item in packages.items() if item[0].endswith(".py"))
    key = downloads.digest(repr((runtime.name, sources)).encode() + script.read_bytes())
    return _unzipped(downloads.cached(f"bytecode-{key}", compile_into) / "bytecode.zip")


def _replaced(sources: Files, bytecode: Files, prefix: str = "") -> Files:
    compiled = {
        f"{name}c": bytecode[prefix + name]
        for name in sources
        if name.endswith(".py") and prefix + name in bytecode
    }
    return {name: data for name, data in sources.items() if f"{name}c" not in compiled} | compiled


def _module_name(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def _is_run(name: str) -> bool:
    return not _NEVER_RUN.search(name)


def _unzipped(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
