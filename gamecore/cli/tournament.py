"""`gamecore tournament`: a folder of bots, all against all."""

from __future__ import annotations

import sys
import time
from argparse import Namespace
from pathlib import Path

import gamecore
from gamecore.engine.registry import register_file
from gamecore.words.errors import BadSetup
from gamecore.words.terminal import tell
from gamecore.words.text import phrase


def tournament(options: Namespace) -> None:
    print(phrase("tournaments.no-sandbox"), file=sys.stderr)
    setup = {"players": options.players} if options.players else {}
    cup = gamecore.tournament(
        _game_named(options.game),
        [Path(options.folder), *options.bots],
        games=options.games,
        seed=options.seed,
        seconds=options.seconds,
        **setup,
    )
    for line in repr(cup).splitlines():
        tell(line)
    if len(cup.problems):
        folder = Path(options.folder)
        kept = (folder if folder.is_dir() else folder.parent) / "_forfeits" / _now()
        cup.save_forfeits(kept)
        tell(phrase("tournaments.forfeits-kept", folder=str(kept)))
    if cup.partial:
        raise KeyboardInterrupt


def _game_named(word: str) -> str:
    """A game's name, or a Python file that defines one."""
    if not word.lower().endswith(".py"):
        return word
    first, *others = register_file(word)
    if others:
        raise BadSetup(phrase("tournaments.several-games", file=word, games=[first, *others]))
    return first


def _now() -> str:
    """Each run has a folder of its own, so that a mended bot's old forfeits are not mixed in."""
    return time.strftime("%Y-%m-%d-%H%M%S")
