"""`gamecore pack`: write a pack out to edit, and check one."""

from __future__ import annotations

from argparse import Namespace
from contextlib import ExitStack
from pathlib import Path

from gamecore.engine.pack_folders import playable, rules_for
from gamecore.engine.registry import game_names, rules_of
from gamecore.formats import files
from gamecore.formats.packs import PackFolder
from gamecore.words.terminal import tell
from gamecore.words.text import phrase, slug

_MAIN = "pack.toml"


def write(options: Namespace) -> None:
    source, folder = files.as_path(options.source), files.as_path(options.folder)
    if slug(options.source) in game_names() or not source.exists():
        rules = rules_of(options.source)
        source = rules.bundled_folder(rules.pack_version)
    original = PackFolder(source)
    written = original.read(rules_for(original).pack_model).files(options.lang)
    if folder.exists() and not _is_empty_or_unfinished(folder, written):
        raise files.in_file(folder, phrase("cli.folder-in-use"))
    with ExitStack() as undo:
        if not folder.exists():
            folder.mkdir(parents=True)
            undo.callback(folder.rmdir)
        for name in sorted(written, key=lambda name: name == _MAIN):
            files.write_atomically(folder / name, written[name])
            undo.callback((folder / name).unlink)
        undo.pop_all()
    tell(phrase("cli.pack-written", names=list(written), folder=folder))


def _is_empty_or_unfinished(folder: Path, pack: dict[str, bytes]) -> bool:
    """A write that was killed leaves some of its tables, unedited, and no main file."""
    if not folder.is_dir() or (folder / _MAIN).exists():
        return False
    return all(p.is_file() and p.read_bytes() == pack.get(p.name) for p in folder.glob("[!.]*"))


def check(options: Namespace) -> None:
    rules, reading = playable(options.folder)
    pack = reading.pack
    tell(phrase("cli.pack-is-valid", name=pack.name, game=rules.title))
    for table in pack.tables:
        count = phrase("cli.table-rows")
        print(f"  {count(table=table, n=len(getattr(pack, table)))}")
    for doubt in reading.doubts:
        tell(doubt)
