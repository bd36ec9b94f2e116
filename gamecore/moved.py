"""The import paths that a release showed, and that have moved since. Each one still works."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

MOVED = {
    "gamecore.engine.bots": "gamecore.bots.bot",
    "gamecore.engine.errors": "gamecore.words.errors",
    "gamecore.engine.fields": "gamecore.lessons.fields",
    "gamecore.engine.packs": "gamecore.formats.packs",
    "gamecore.engine.rulebook": "gamecore.words.rulebook",
    "gamecore.engine.schema": "gamecore.formats.schema",
    "gamecore.engine.search": "gamecore.bots.search",
    "gamecore.engine.text": "gamecore.words.text",
    "gamecore.skies.fast": "gamecore.skies.bots.fast",
    "gamecore.skies.fast.train": "gamecore.skies.bots.fast.train",
    # tests/conformance.py, which a game's tests subclass, imported these.
    "gamecore.engine.examples": "gamecore.lessons.examples",
    "gamecore.engine.exercises": "gamecore.lessons.exercises",
}


class Forwarder(MetaPathFinder, InspectLoader):
    """Gives the very module at the new path, and loads it only when the old one is asked for."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])

    def get_source(self, name: str) -> str | None:
        """For `python -m`."""
        spec = find_spec(MOVED[name])
        assert spec and spec.loader
        return spec.loader.get_source(spec.name)  # type: ignore[attr-defined, no-any-return]


sys.meta_path.insert(0, Forwarder())
