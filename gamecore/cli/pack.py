"""`gamecore pack`: write a pack out to edit, and check one."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from gamecore.cli.terminal import tell
from gamecore.engine import files
from gamecore.engine.errors import GameError
from gamecore.engine.game import Game
from gamecore.engine.packs import PackFolder
from gamecore.engine.registry import game_names, rules_of
from gamecore.engine.rules import Rules
from gamecore.engine.text import Text, slug


def write(options: Namespace) -> None:
    source, folder = files.as_path(options.source), files.as_path(options.folder)
    if slug(options.source) in game_names() or not source.exists():
        rules = rules_of(options.source)
        source = rules.bundled_folder(rules.pack_version)
    original = PackFolder(source)
    written = original.read(_rules_of(original).pack_model).files(options.lang)
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        message = Text(
            "It is already in use, and was left as it is. Choose a new folder.",
            "Il est déjà utilisé, et reste tel quel. Choisissez un nouveau dossier.",
        )
        raise files.in_file(folder, message)
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in written.items():
        files.write_atomically(folder / name, content)
    message = Text(
        "Wrote {names} in {folder}. After editing, run: gamecore pack check {folder}",
        "{names} : dans {folder}. Après modification, lancez : gamecore pack check {folder}",
    )
    tell(message(names=list(written), folder=folder))


def check(options: Namespace) -> None:
    folder = PackFolder(options.folder)
    rules = _rules_of(folder)
    pack = folder.read(rules.pack_model).pack
    try:
        Game(rules, seed=0, pack=pack)
    except GameError as error:
        raise files.in_file(options.folder, error.text) from None
    message = Text(
        "{name!r} is a valid pack for {game}.", "{name!r} est un paquet valide pour {game}."
    )
    tell(message(name=pack.name, game=rules.title))
    for table in pack.tables:
        count = Text("{table}: {n:row|rows}", "{table} : {n:ligne|lignes}")
        print(f"  {count(table=table, n=len(getattr(pack, table)))}")


def _rules_of(folder: PackFolder) -> Rules[Any]:
    try:
        return rules_of(folder.data.get("game", ""))
    except GameError as error:
        raise files.in_file(folder.main, error.text) from None
