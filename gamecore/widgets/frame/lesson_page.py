"""The kernel's side of the static site: what the pages' scripts call."""

from __future__ import annotations

import builtins
import json
import os
import sys
import sysconfig
import time
from collections.abc import Callable
from functools import cache, partial
from itertools import groupby
from operator import itemgetter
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
_MOST_CHARACTERS, _MOST_DISPLAYS = 50_000, 200
"""What one cell may show."""
_PROMPT_WRITES, _PAUSE = 50, 0.2
"""After so many, a cell's writes leave together, with so many seconds between two lots."""
_SENDER = "publish_stream_callback"


def open_lesson(name: str, lang: str, link: str = "") -> None:
    """One kernel serves every lesson, so leave nothing of the last but the learner's saved work."""
    close_all()
    host.shell().reset(new_session=False)
    os.environ["GAMECORE_LINK"] = link
    _enter(name, lang)


def open_in_editor(name: str, lang: str) -> None:
    _enter(name, lang)
    shell, streams = host.shell(), [vars(sys.stdout), vars(sys.stderr)]
    output = _PacedOutput(streams[0][_SENDER])
    shell.display_pub.publish = partial(output.display, shell.display_pub.publish)

    def take_over(*_: object) -> None:
        """The kernel puts back its own before each cell. Its `input` gives None without a word."""
        builtins.input = _no_input
        for stream in streams:
            stream[_SENDER] = output.write

    take_over()
    shell.events.register("pre_run_cell", take_over)
    shell.events.register("post_run_cell", output.start_afresh)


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


class _PacedOutput:
    """A message for each `print` of an endless loop would keep the page too busy to hear Stop."""

    def __init__(self, send: Callable[[str, str], object]) -> None:
        self._send = send
        self._waiting: list[tuple[str, str]] = []
        self.start_afresh()

    def start_afresh(self, *_: object) -> None:
        self._flush()
        self._writes, self._room = 0, _MOST_CHARACTERS

    def write(self, stream: str, text: str) -> None:
        if self._room > 0:
            self._waiting.append((stream, text))
            self._writes += 1
            if self._writes <= _PROMPT_WRITES or time.monotonic() > self._due:
                self._flush()
            self._use(len(text))

    def display(self, publish: Callable[..., None], *content: object, **options: object) -> None:
        if self._room > 0:
            self._flush()
            publish(*content, **options)
            self._use(_MOST_CHARACTERS // _MOST_DISPLAYS)

    def _use(self, room: int) -> None:
        self._room -= room
        if self._room <= 0:
            self._flush()
            self._send("stderr", f"\n{phrase('site.too-much-output')}\n")

    def _flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        for stream, writes in groupby(waiting, key=itemgetter(0)):
            self._send(stream, "".join(text for _, text in writes))
        self._due = time.monotonic() + _PAUSE


def _no_input(*_: object) -> NoReturn:
    raise GameError(phrase("site.no-input"))
