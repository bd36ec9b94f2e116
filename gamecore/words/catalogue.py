"""Where the sentences are kept: TOML files in which each entry is `name = [English, French]`.

The key "player.undo" is the entry `undo` of `words/catalogues/player.toml`. A game keeps its own
in `<game>/data/phrases.toml`.
"""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path

_WORDS = Path(__file__).parent


@cache
def catalogues() -> dict[str, Path]:
    shared = {path.stem: path for path in _WORDS.glob("catalogues/*.toml")}
    games = {path.parents[1].name: path for path in _WORDS.parent.glob("*/data/phrases.toml")}
    return shared | games


@cache
def entries(catalogue: str) -> dict[str, list[str]]:
    return tomllib.loads(catalogues()[catalogue].read_text("utf-8"))


@cache
def pair(key: str) -> tuple[str, str]:
    catalogue, _, name = key.partition(".")
    english, french = entries(catalogue)[name]
    return english, french
