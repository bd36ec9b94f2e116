"""`gamecore results`: a class's attempts, marked."""

from __future__ import annotations

from argparse import Namespace

import gamecore
from gamecore.cli.export import WROTE, new_file
from gamecore.words.terminal import tell


def results(options: Namespace) -> None:
    target = options.csv and new_file(options.csv, options.force)
    marked = gamecore.results(options.folder, exercises=options.exercises, roster=options.roster)
    print(marked)
    if target:
        marked.to_csv(target)
        tell(WROTE(file=target))
