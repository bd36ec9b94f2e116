"""Where the sentences are kept: TOML files in which each entry is `name = [English, French]`.

The key "player.undo" is the entry `undo` of `words/catalogues/player.toml`. A game's catalogue is
all the files of `<game>/data/phrases/`.
"""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path

_WORDS = Path(__file__).parent


@cache
def catalogues() -> dict[str, list[Path]]:
    """Each catalogue's files."""
    found = {path.stem: [path] for path in _WORDS.glob("catalogues/*.toml")}
    for folder in _WORDS.parent.glob("*/data/phrases"):
        found[folder.parents[1].name] = sorted(folder.glob("*.toml"))
    return found


@cache
def entries(catalogue: str) -> dict[str, list[str]]:
    # Read as one text, so that TOML refuses a name that two of the files use.
    return tomllib.loads("\n".join(path.read_text("utf-8") for path in catalogues()[catalogue]))


def pair(key: str) -> tuple[str, str]:
    catalogue, _, name = key.partition(".")
    english, french = entries(catalogue)[name]
    return english, french
