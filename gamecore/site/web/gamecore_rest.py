"""In the browser: the files that no board needs, unpacked when one of them is first wanted."""

from __future__ import annotations

import importlib
import json
import sys
from functools import cache
from pathlib import Path

_MODULES = frozenset(json.loads(Path(__file__).with_suffix(".json").read_bytes()))


@cache
def unpack() -> None:
    if problem := importlib.import_module("gamecore_worker").unpackTheRest():
        from gamecore.words.errors import GameError
        from gamecore.words.text import phrase

        raise GameError(phrase("site.failed-download", file=problem))
    importlib.invalidate_caches()


class _OnImport:
    """It finds nothing itself, but has the file ready for the finders that come after it."""

    def find_spec(self, name: str, *_: object) -> None:
        if name in _MODULES:
            unpack()


sys.meta_path.insert(0, _OnImport())
