"""The bots of a tournament, as its referee sees them: each plays a move, or forfeits."""

from __future__ import annotations

import json
import pickle
import re
import subprocess
import sys
import threading
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any

import cloudpickle

from gamecore.bots.view import View, noise_at
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.simulation.entrants import Entrant
from gamecore.tournaments import bot_process
from gamecore.words.errors import GameError
from gamecore.words.text import Text, labelled, phrase, quote

LOADING_SECONDS = 10
_GRACE_SECONDS = 30
"""The process times itself. Past this much more, it is ended from here."""
_FRAME = re.compile(r'File "(.*)", line (\d+)')
Frames = list[tuple[str, int]]


class Forfeit(GameError):
    pass


class Bundled:
    """One of our own bots, which needs no watching."""

    def __init__(self, entrant: Entrant) -> None:
        self._entrant = entrant

    def start(self, game: Game) -> None:
        self._bot = self._entrant.fresh()

    def choose(self, game: Game) -> Move:
        return self._bot.choose(game)

    def close(self) -> None:
        pass


class Watched:
    """A file or a function, in a process of its own that is sent only what its seat may see."""

    def __init__(self, source: Path | Entrant, seconds: float) -> None:
        self._source, self._seconds = source, seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._unloadable: Forfeit | None = None

    def start(self, game: Game) -> None:
        if self._unloadable:
            raise self._unloadable
        if self._process is None:
            command = [sys.executable, "-P", "-m", bot_process.__name__]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            pack = None if game.rules.is_bundled(game.pack) else game.pack.data()
            self._send(sys.path)
            self._send((game.rules, self._source, pack))
        try:
            loading = max(LOADING_SECONDS, self._seconds)
            self._ask("start", loading, game.setup, noise_at(game.seed, -1))
        except Forfeit as forfeit:
            self._unloadable = forfeit
            raise

    def choose(self, game: Game) -> Move:
        view, state = View.of(game), BytesIO()
        writer = _StateWriter(state)
        writer.fixed = {id(part): n for n, part in enumerate(bot_process.fixed_parts(game.start))}
        writer.dump(view.state)
        noise = noise_at(game.seed, len(game.steps))
        move = self._ask("choose", self._seconds, state.getvalue(), view.player, noise)
        try:
            return game.rules.check(game.state, move)
        except GameError as error:
            raise self._forfeit(
                phrase("tournaments.returned", move=quote(move), why=error.text)
            ) from None

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            with suppress(OSError), process:
                pass

    def _send(self, request: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # it has died, as the missing reply will show
            self._process.stdin.write(cloudpickle.dumps(request))
            self._process.stdin.flush()

    def _ask(self, method: str, seconds: float, *arguments: object) -> str:
        assert self._process and self._process.stdout
        replies = self._process.stdout
        backstop = threading.Timer(seconds + _GRACE_SECONDS, self._process.kill)
        backstop.start()
        try:
            self._send((method, seconds, arguments))
            line = replies.readline()
            if not line.startswith(b"{"):
                raise self._last_words((line + replies.read()).decode(errors="replace"), seconds)
        finally:
            backstop.cancel()
        reply = json.loads(line)
        if "why" in reply:
            raise self._forfeit(Text(*reply["why"]), reply["frames"][::-1])
        return str(reply["move"])

    def _last_words(self, dump: str, seconds: float) -> Forfeit:
        self.close()
        late = phrase("tournaments.out-of-time", seconds=float(seconds))
        frames = [(file, int(line)) for file, line in _FRAME.findall(dump)]
        return self._forfeit(
            late if dump.startswith("Timeout") else phrase("tournaments.ended"), frames
        )

    def _forfeit(self, why: Text, frames: Frames | None = None) -> Forfeit:
        """`frames` has the innermost first."""
        source = self._source
        if not isinstance(source, Path):
            ours = str(Path(__file__).parents[1])
            own = [(Path(file).name, n) for file, n in frames or () if not file.startswith(ours)]
        else:
            # faulthandler writes accents as escapes.
            names = str(source), str(source).encode("ascii", "backslashreplace").decode()
            own = [(source.name, line) for file, line in frames or () if file in names]
        if own:
            return Forfeit(
                labelled(phrase("tournaments.file-line", file=own[0][0], line=own[0][1]), why)
            )
        return Forfeit(labelled(source.name, why))


class _StateWriter(pickle.Pickler):
    fixed: dict[int, int]

    def persistent_id(self, thing: Any) -> int | None:
        return self.fixed.get(id(thing))
