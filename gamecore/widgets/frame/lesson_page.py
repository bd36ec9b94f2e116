"""The kernel's side of the static site: what the pages' scripts call."""

from __future__ import annotations

import builtins
import json
import os
import sys
import sysconfig
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NoReturn

from gamecore import host
from gamecore.engine.registry import register, register_file
from gamecore.widgets.frame.base import close_all
from gamecore.words.errors import GameError
from gamecore.words.text import phrase, switch_language

FILES = "gamecore_lessons"
"""The folder, beside the packages, into which the site unpacks a teacher's files and these two."""
SYLLABUS, GAMES = "syllabus.json", "games.json"
MOST_WRITES, MOST_DISPLAYS = 4000, 1000
"""For one cell. More would keep the page too busy to hear "Stop"."""


def open_lesson(name: str, lang: str, link: str = "") -> None:
    """One kernel serves every lesson, so leave nothing of the last but the learner's saved work."""
    close_all()
    host.shell().reset(new_session=False)
    os.environ["GAMECORE_LINK"] = link
    _enter(name, lang)


def open_in_editor(name: str, lang: str) -> None:
    _enter(name, lang)
    limit = _OutputLimit(sys.stderr.write)
    shell = host.shell()
    for stream in (sys.stdout, sys.stderr):
        vars(stream)["write"] = limit.applied(stream.write, MOST_WRITES)
    shell.display_pub.publish = limit.applied(shell.display_pub.publish, MOST_DISPLAYS)

    def before_a_cell(_: object) -> None:
        limit.used = 0
        builtins.input = _no_input  # the kernel's own gives None without a word

    before_a_cell(None)
    shell.events.register("pre_run_cell", before_a_cell)


def _enter(name: str, lang: str) -> None:
    os.environ["GAMECORE_LESSON"] = name
    switch_language(lang)
    folder = (_prepared() / name).parent
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)


@cache
def _prepared() -> Path:
    host.let_none_through()
    home = Path(sysconfig.get_path("purelib"), FILES)
    os.environ["GAMECORE_SYLLABUS"] = str(home / SYLLABUS)
    for name, place in json.loads((home / GAMES).read_bytes()).items():
        if place.endswith(".py"):
            register_file(home / place)
        else:
            register(name, place)
    return home


class _OutputLimit:
    def __init__(self, warn: Callable[[str], object]) -> None:
        self.used, self._warn = 0.0, warn

    def applied(self, send: Callable[..., object], most: int) -> Callable[..., None]:
        def limited(*content: object, **options: object) -> None:
            if self.used < 1:
                send(*content, **options)
                self.used += 1 / most
                if self.used >= 1:
                    self._warn(f"\n{phrase('site.too-much-output')}\n")

        return limited


def _no_input(*_: object) -> NoReturn:
    raise GameError(phrase("site.no-input"))
