"""`gamecore site`: the lessons as a static site, whose boards run in the visitor's browser."""

from __future__ import annotations

import filecmp
import shutil
import tempfile
from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from gamecore.formats import files
from gamecore.lessons import notebooks
from gamecore.site import contents, pages, runtime, serving
from gamecore.words.terminal import tell
from gamecore.words.text import phrase

_WRITTEN = ".gamecore-site"
"""Lists the files of the last build. Only those are ever replaced or removed."""


def site(options: Namespace) -> None:
    folder = files.as_path(options.folder).resolve()
    if folder.exists() and not (folder / _WRITTEN).exists() and any(folder.glob("[!.]*")):
        raise files.in_file(folder, phrase("cli.it-is-already-in-use"))
    own = contents.Material(map(files.as_path, options.add), skipping=folder)
    pyodide = files.as_path(options.pyodide) if options.pyodide else None
    with ExitStack() as stack:
        server = serving.Server(options.ip, options.port) if options.serve else None
        if server:
            stack.callback(server.close)
        with tempfile.TemporaryDirectory(prefix="gamecore-site-") as scratch:
            config = runtime.build(Path(scratch) / pages.LITE, own.files, pyodide)
            pages.write(Path(scratch), own, config)
            publish(Path(scratch), folder)
        tell(phrase("site.built", folder=folder))
        for path in own.left_out:
            tell(phrase("site.left-out", path=path))
        front = notebooks.in_language("index.html", options.lang).removesuffix("index.html")
        roots = server.addresses(f"/{front}") if server else [front]
        for page in own.pages[options.lang]:
            tell(f"  {page.title}: {roots[0]}{quote(page.name)}.html")
        if server:
            tell(phrase("site.serving", addresses=" ".join(roots)))
            tell(phrase("cli.press-ctrl-c-to-stop"))
            server.run(folder)


def publish(built: Path, folder: Path) -> None:
    """A file that has not changed keeps its date, so that browsers need not fetch it again."""
    record = folder / _WRITTEN
    listed = record.read_text("utf-8").splitlines() if record.exists() else []
    old = _files_in(folder).intersection(listed)
    new = _files_in(built)
    if in_the_way := [name for name in new - old if _differ(built / name, folder / name)]:
        raise files.in_file(folder / min(in_the_way), phrase("site.not-ours"))
    folder.mkdir(parents=True, exist_ok=True)
    files.write_atomically(record, "\n".join(sorted(old | new)))
    for name in sorted(new, key=lambda name: name == pages.CONFIG):  # the config names the rest
        if name not in old or _differ(built / name, folder / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(built / name, folder / name)
    for name in old - new:
        (folder / name).unlink()
    files.write_atomically(record, "\n".join(sorted(new)))


def _differ(new: Path, there: Path) -> bool:
    return there.exists() and not filecmp.cmp(new, there, shallow=False)


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
