"""The process in which one bot runs, so that no slip of its own can stop a tournament.

It is no sandbox: the bot has all the rights of whoever runs it. Requests come pickled from the
referee. Each is answered by lines of JSON: what the bot printed, then its move or its error. If
the bot runs out of time or crashes, `faulthandler` writes where it was, and the process ends.
"""

from __future__ import annotations

import faulthandler
import io
import json
import os
import pickle
import random
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from types import ModuleType
from typing import IO

import numpy as np
from typing_extensions import Buffer

from gamecore.bots.bot import Bot
from gamecore.bots.view import View
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import game_names, register
from gamecore.formats.files import JsonLike
from gamecore.formats.packs import Pack
from gamecore.simulation.entrants import Entrant
from gamecore.tournaments.hand_ins import BotFile
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase, quote

Source = BotFile | Entrant
_PACKAGE = Path(__file__).parents[1]
_PYTHON = Path(os.__file__).parent


def fixed_parts(rules: PhasedRules, setup: JsonLike, pack: Pack) -> tuple[object, ...]:
    """What both sides can make, and so need not send: a state's class, its pack, its board."""
    start = rules.start(setup, pack, {})
    return (type(start), *(start if isinstance(start, tuple) else ()))


def is_students(file: str, source: Source) -> bool:
    """Whether a file is the bot's own or its helper, rather than ours or a library's."""
    path = Path(file)
    if path.is_relative_to(_PACKAGE) or path.is_relative_to(_PYTHON) or file.startswith("<frozen"):
        return False
    at_home = not isinstance(source, BotFile) or path.is_relative_to(source.path.parent)
    return at_home and "site-packages" not in path.parts


class Host:
    def __init__(self, rules: PhasedRules, source: Source, pack: object) -> None:
        self._rules, self._source, self._pack = rules, source, rules.load_pack(pack)
        if rules.name not in game_names():  # as one from a notebook is not
            register(rules.name, rules)
        self._path, self._libraries = list(sys.path), set(sys.modules)

    def start(self, setup: JsonLike, noise: int) -> str:
        """Every game gets the bot as it was written, with nothing left from the last one."""
        self._fixed = fixed_parts(self._rules, setup, self._pack)
        random.seed(noise)
        np.random.seed(noise % 2**32)
        source = self._source
        if isinstance(source, BotFile):
            self._bot = Bot(self._rules, self._load(source))
        else:
            self._bot = source.fresh()
        return ""

    def choose(self, state: bytes, player: int, noise: int) -> str:
        reader = _StateReader(io.BytesIO(state))
        reader.fixed = self._fixed
        view = View.seeing(self._rules, reader.load(), player, random.Random(noise))
        move = self._bot(view, view.moves)
        if not isinstance(move, str):
            raise GameError(phrase("tournaments.returned-no-move", value=quote(move)))
        return move[:1000]

    def _load(self, file: BotFile) -> Callable[..., object]:
        """Run it from its own folder, as its author did."""
        self._forget_helpers()
        path, home = file.path, str(file.path.parent)
        os.chdir(home)
        # Among other students' files it comes last, so that a bot named random.py hides nothing.
        sys.path[:] = [home, *self._path] if file.alone else [*self._path, home]
        sys.argv, sys.dont_write_bytecode = [str(path)], True
        module = sys.modules["student_bot"] = ModuleType("student_bot")
        module.__file__ = str(path)
        exec(compile(path.read_bytes(), str(path), "exec", dont_inherit=True), vars(module))
        choose: Callable[..., object] | None = getattr(module, "choose", None)
        if not callable(choose):
            raise GameError(phrase("tournaments.no-choose"))
        return choose

    def _forget_helpers(self) -> None:
        # A package goes last, since the `__path__` of those inside it may look it up.
        for name in sorted(sys.modules.keys() - self._libraries, reverse=True):
            known = getattr(sys.modules[name], "__dict__", {})
            places = [known.get("__file__") or "", *known.get("__path__", ())]
            if any(is_students(place, self._source) for place in places):
                del sys.modules[name]
            else:
                self._libraries.add(name)


class _StateReader(pickle.Unpickler):
    fixed: tuple[object, ...]

    def persistent_load(self, index: int) -> object:
        return self.fixed[index]


class _Replies(io.RawIOBase):
    """The way back to the referee. What a bot prints goes at once, so a crash loses none."""

    name = "<stdout>"

    def __init__(self, pipe: IO[str]) -> None:
        self._pipe = pipe

    def send(self, **reply: object) -> None:
        self._pipe.write(json.dumps(reply) + "\n")
        self._pipe.flush()

    def writable(self) -> bool:
        return True

    def write(self, printed: Buffer) -> int:
        self.send(printed=bytes(printed).decode(errors="replace"))
        return len(bytes(printed))


def _failure(error: BaseException) -> dict[str, object]:
    frames = [(f.filename, f.lineno) for f in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno))
    said = traceback.format_exception_only(error)[-1].strip()[:300]
    why = error.text if isinstance(error, GameError) else Text(said, said)
    return {"why": [why.say("en"), why.say("fr")], "frames": frames[::-1]}


def _listen(pipe: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    """When the referee is gone, even killed, the pipe closes and the bot stops in mid-move."""
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the referee, and is no forfeit
    requests: SimpleQueue[bytes] = SimpleQueue()
    inward, outward = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    threading.Thread(target=_listen, args=(inward, requests), daemon=True).start()
    for stream in range(3):  # a bot's input() must not eat our requests
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    faulthandler.enable(outward)
    replies = _Replies(outward)
    printer = io.TextIOWrapper(replies, "utf-8", "backslashreplace", "\n", write_through=True)
    sys.stdout = sys.stderr = printer
    sys.path[:] = pickle.loads(requests.get())
    host = Host(*pickle.loads(requests.get()))
    while True:
        method, seconds, arguments = pickle.loads(requests.get())
        began = time.monotonic()
        faulthandler.dump_traceback_later(seconds, exit=True, file=outward)
        try:
            reply: dict[str, object] = {"move": getattr(host, method)(*arguments)}
        except BaseException as error:
            reply = _failure(error)
        faulthandler.cancel_dump_traceback_later()
        replies.send(**reply, seconds=time.monotonic() - began)


if __name__ == "__main__":
    serve()
