"""All the files of a site, and putting them in place of the last ones."""

from __future__ import annotations

import json
import os
import re
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import gamecore
from gamecore.formats import files
from gamecore.site import runtime
from gamecore.site.downloads import Files, digest, files_under
from gamecore.site.material import Material
from gamecore.site.pages import Edition
from gamecore.widgets.frame import lesson_page
from gamecore.words.text import LANGUAGES, phrase

CONFIG = "site.json"
_WRITTEN = ".gamecore-site"
"""Lists the files of the last build. Only those are ever replaced or removed."""
_WAITING = ".gamecore-site-next"


def build(own: Material, pyodide: Path | None = None) -> Files:
    editions = [Edition(lang, own.pages[lang]) for lang in LANGUAGES]
    notes = {
        lesson_page.SYLLABUS: {edition.lang: edition.syllabus() for edition in editions},
        lesson_page.GAMES: own.games,
    }
    to_open = own.files | {name: json.dumps(note).encode() for name, note in notes.items()}
    installed = {f"{lesson_page.FILES}/{name}": data for name, data in to_open.items()}
    for package in own.packages:
        installed |= files_under(package, package.name)
    made, settings = runtime.build(installed, pyodide)
    return made | pages(editions, settings)


def pages(editions: list[Edition], settings: files.Json) -> Files:
    """With their scripts, and the settings that those read."""
    web = files_under(Path(__file__).with_name("web"))
    web["stored.js"] = (Path(gamecore.__file__).parent / "widgets/frame/stored.js").read_bytes()
    every_page = [replace(page, source=None) for each in editions for page in each.pages.values()]
    version = digest(repr((web, every_page, settings)).encode())
    scripts = [name for name in web if name.endswith((".js", ".css"))]
    # They name each other with the version, so that no browser mixes old and new.
    versioned = rf'\1?{version}"'.encode()
    made = {name: re.sub(rb'("\./\w+\.js)"', versioned, web[name]) for name in scripts}
    for edition in editions:
        made |= edition.files(version)
    made[CONFIG] = json.dumps({"build": version, **settings}).encode()
    made[".nojekyll"] = b""  # or GitHub Pages would drop files whose names start with "_"
    return made


def check_is_free(folder: Path) -> None:
    if folder.exists() and not (folder / _WRITTEN).exists() and any(folder.glob("[!.]*")):
        raise files.in_file(folder, phrase("cli.folder-in-use"))


def publish(site: Files, folder: Path) -> None:
    """Nothing is replaced until all is on the disk, so a full one leaves the last site whole.

    A file that has not changed keeps its date, so that browsers need not fetch it again.
    """
    record, waiting = folder / _WRITTEN, folder / _WAITING
    listed = record.read_text("utf-8").splitlines() if record.exists() else []
    there = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    old = there.intersection(listed)
    changed = [n for n in site if n not in there or (folder / n).read_bytes() != site[n]]
    if in_the_way := there.intersection(changed) - old:
        raise files.in_file(folder / min(in_the_way), phrase("site.not-ours"))
    changed.sort(key=lambda name: name == CONFIG)  # it names the rest
    # Until the old files are gone, a build that is killed must leave them listed.
    lists = [sorted(old.union(site)), sorted(site)]
    drafts = [("\n".join(lists[0]).encode(), record)]
    drafts += [(site[name], folder / name) for name in changed]
    drafts += [("\n".join(lists[1]).encode(), record)]
    try:
        *moves, last = _written_aside(drafts, waiting)
        for draft, target in moves:
            os.replace(draft, target)
        for name in old.difference(site):
            (folder / name).unlink()
        os.replace(*last)
    finally:
        shutil.rmtree(waiting, ignore_errors=True)
        for path in sorted({p for n in lists[0] for p in Path(n).parents[:-1]}, reverse=True):
            with suppress(OSError):  # it is not empty
                (folder / path).rmdir()


def _written_aside(drafts: list[tuple[bytes, Path]], waiting: Path) -> list[tuple[Path, Path]]:
    moves = []
    try:
        waiting.mkdir(parents=True, exist_ok=True)
        for number, (content, target) in enumerate(drafts):
            target.parent.mkdir(parents=True, exist_ok=True)
            (waiting / str(number)).write_bytes(content)
            moves.append((waiting / str(number), target))
    except OSError as error:
        problem = phrase("site.not-written", why=error.strerror)
        raise files.in_file(waiting.parent, problem) from None
    return moves
