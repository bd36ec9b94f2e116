"""The process in which one student's bot runs, so that no slip of its own can stop a tournament.

It is no sandbox: the bot has all the rights of whoever runs it. Requests come pickled from the
referee, and each is answered by one line of JSON. If the bot runs out of time or crashes,
`faulthandler` writes where it was in place of that line, and the process ends.
"""

from __future__ import annotations

import faulthandler
import json
import os
import pickle
import random
import sys
import traceback
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import Any

from gamecore.bots.bot import Bot
from gamecore.bots.view import View
from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, quote


def fixed_parts(start: object) -> tuple[object, ...]:
    """The fields of a first state, such as its pack, which both sides have and need not send."""
    return tuple(start) if isinstance(start, tuple) else ()


class Host:
    def __init__(self, rules: PhasedRules, source: Any, pack: object) -> None:
        self._rules, self._source, self._pack = rules, source, rules.load_pack(pack)

    def start(self, setup: dict[str, Any], noise: int) -> str:
        """Every game gets the bot as it was written, with nothing left from the last one."""
        game = Game(self._rules, setup, chance="manual", pack=self._pack)
        self._fixed = fixed_parts(game.start)
        random.seed(noise)
        source = self._source
        self._bot = Bot(self._rules, _load(source)) if isinstance(source, Path) else source.fresh()
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(noise % 2**32)
        return ""

    def choose(self, state: bytes, player: int, noise: int) -> str:
        reader = _StateReader(BytesIO(state))
        reader.fixed = self._fixed
        view = View.seeing(self._rules, reader.load(), player, random.Random(noise))
        move = self._bot(view, view.moves)
        if not isinstance(move, str):
            raise GameError(phrase("tournaments.returned-no-move", value=quote(move)))
        return move[:1000]


class _StateReader(pickle.Unpickler):
    fixed: tuple[object, ...]

    def persistent_load(self, index: int) -> object:
        return self.fixed[index]


def _load(path: Path) -> Callable[..., object]:
    module = sys.modules["student_bot"] = ModuleType("student_bot")
    module.__file__ = str(path)
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # last, so that a bot named random.py hides nothing
    exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
    choose: Callable[..., object] | None = getattr(module, "choose", None)
    if not callable(choose):
        raise GameError(phrase("tournaments.no-choose"))
    return choose


def _failure(error: BaseException) -> dict[str, object]:
    frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno))
    said = traceback.format_exception_only(error)[-1].strip()[:300]
    why = error.text if isinstance(error, GameError) else Text(said, said)
    return {"why": [why.say("en"), why.say("fr")], "frames": frames}


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    for stream in range(3):  # a bot may print, and its input() must not eat our requests
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    faulthandler.enable(replies)
    sys.path[:] = pickle.load(requests)
    host = Host(*pickle.load(requests))
    while requests.peek():
        method, seconds, arguments = pickle.load(requests)
        faulthandler.dump_traceback_later(seconds, exit=True, file=replies)
        try:
            reply: dict[str, object] = {"move": getattr(host, method)(*arguments)}
        except BaseException as error:
            reply = _failure(error)
        faulthandler.cancel_dump_traceback_later()
        replies.write(json.dumps(reply) + "\n")
        replies.flush()


if __name__ == "__main__":
    serve()
