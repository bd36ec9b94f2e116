"""How far some moves get through a guided game, whichever release's script they followed."""

from __future__ import annotations

import tomllib
from functools import cache, lru_cache

from gamecore.engine.registry import rules_of
from gamecore.formats.schema import validate
from gamecore.lessons.guide import Guide, find_guide
from gamecore.lessons.guided_game import GuidedGame
from gamecore.words.errors import BadFile


@lru_cache(maxsize=256)
def guide_progress(game: str, moves: tuple[str, ...]) -> tuple[int, int]:
    """The steps done, and all the steps, of the script that these moves get furthest through."""
    counts = []
    for guide in [find_guide(game), *released_scripts(game)]:
        guided = GuidedGame(guide)
        guided.resume(moves)
        counts.append((guided.reached, len(guide.step)))
    return max(counts, key=lambda count: (count[0] / count[1], count[0]))


@cache
def released_scripts(game: str) -> list[Guide]:
    """Copy a released `guide.toml` into `data/released-guides/` before changing its steps."""
    folder = rules_of(game).folder
    paths = sorted(folder.glob("released-guides/*.toml")) if folder else []
    scripts = (tomllib.loads(path.read_text("utf-8")) for path in paths)
    return [validate(Guide, {"game": game, "ending": "", **each}, BadFile) for each in scripts]
