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


def write(options: Namespace) -> None:
    source, folder = files.as_path(options.source), files.as_path(options.folder)
    if slug(options.source) in game_names() or not source.exists():
        rules = rules_of(options.source)
        source = rules.bundled_folder(rules.pack_version)
    original = PackFolder(source)
    written = original.read(rules_for(original).pack_model).files(options.lang)
    if folder.exists() and (not folder.is_dir() or any(folder.glob("[!.]*"))):
        message = phrase("cli.it-is-already-in-use")
        raise files.in_file(folder, message)
    _write_all_or_none(folder, written)
    message = phrase("cli.wrote-names-in-folder")
    tell(message(names=list(written), folder=folder))


def _write_all_or_none(folder: Path, contents: dict[str, bytes]) -> None:
    """Half a pack would stand in the way of another try."""
    with ExitStack() as undo:
        if not folder.exists():
            folder.mkdir(parents=True)
            undo.callback(folder.rmdir)
        for name, content in contents.items():
            files.write_atomically(folder / name, content)
            undo.callback((folder / name).unlink)
        undo.pop_all()


def check(options: Namespace) -> None:
    rules, reading = playable(options.folder)
    pack = reading.pack
    message = phrase("cli.name-is-valid-pack")
    tell(message(name=pack.name, game=rules.title))
    for table in pack.tables:
        count = phrase("cli.table-rows")
        print(f"  {count(table=table, n=len(getattr(pack, table)))}")
    for doubt in reading.doubts:
        tell(doubt)
