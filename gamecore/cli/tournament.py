"""`gamecore tournament`: a folder of bots, all against all."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

import gamecore
from gamecore.words.terminal import tell
from gamecore.words.text import phrase


def tournament(options: Namespace) -> None:
    print(phrase("tournaments.no-sandbox"), file=sys.stderr)
    setup = {"players": options.players} if options.players else {}
    cup = gamecore.tournament(
        options.game,
        [Path(options.folder), *options.bots],
        games=options.games,
        seed=options.seed,
        seconds=options.seconds,
        **setup,
    )
    for line in repr(cup).splitlines():
        tell(line)
