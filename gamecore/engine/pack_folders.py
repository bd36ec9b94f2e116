"""The game that a pack's folder is for."""

from __future__ import annotations

from typing import Any

from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import rules_of
from gamecore.formats import files
from gamecore.formats.packs import PackFolder, Reading
from gamecore.words.errors import GameError


def playable(path: files.PathLike) -> tuple[PhasedRules, Reading[Any]]:
    """A pack with which a game can start."""
    folder = PackFolder(path)
    rules = rules_for(folder)
    reading = folder.read(rules.pack_model)
    try:
        Game(rules, seed=0, pack=reading.pack)
    except GameError as error:
        raise files.in_file(path, error.text) from None
    return rules, reading


def rules_for(folder: PackFolder) -> PhasedRules:
    try:
        return rules_of(folder.data["game"])
    except GameError as error:
        raise files.in_file(folder.main, error.text) from None
