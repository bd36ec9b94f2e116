"""The bots of a tournament, as its referee sees them: each plays a move, or forfeits."""

from __future__ import annotations

import json
import os
import pickle
import re
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path

import cloudpickle

from gamecore.bots.view import noise_at
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import AnyState
from gamecore.tournaments import bot_process
from gamecore.tournaments.bot_process import Source
from gamecore.tournaments.hand_ins import BotFile
from gamecore.words.errors import GameError
from gamecore.words.text import Text, labelled, phrase, quote

BANK_SECONDS = 10.0
"""For each game: the time to load, and for moves that take longer than they should."""
MOST_SECONDS = 3600
_TIMEOUTS_TRUSTED = 3
_GRACE_SECONDS = 60
"""The process times itself. Past this much more, it is ended from here."""
_PRINTED_KEPT = 10_000
IDLE_PROCESSES = 16
"""So many wait for their next meeting. Each takes about 50 MB."""
_FRAME = re.compile(r'File "(.*)", line (\d+)')
_ESCAPE = re.compile(r"\\(?:x[0-9a-f]{2}|u[0-9a-f]{4})")


class Forfeit(GameError):
    pass


class Stopped(Exception):
    """The tournament was interrupted."""


class Contestant:
    """A bot in a process of its own, which is sent only what its seat may see."""

    def __init__(self, name: str, source: Source, seconds: float) -> None:
        self.name, self.source = name, source
        is_ours = not isinstance(source, BotFile) and source.bundled
        self.seconds = MOST_SECONDS if is_ours else seconds
        self.timeouts, self.most_drawn = 0, 0.0
        self.printed = ""
        """The end of what it has printed in this game."""
        self.busy = threading.Lock()
        """Held for the whole of a meeting."""
        self._process: subprocess.Popen[bytes] | None = None
        self._unloadable: Forfeit | None = None
        self._stopped = False

    def bank(self) -> float:
        """An endless loop must not cost a whole bank in each of a thousand games."""
        if self.timeouts < _TIMEOUTS_TRUSTED:
            return BANK_SECONDS
        return min(BANK_SECONDS, 2 * self.most_drawn)

    def start(self, game: Game) -> None:
        self._game, self._bank, self._drawn, self.printed = game, self.bank(), 0.0, ""
        self._fixed = bot_process.fixed_parts(game.rules, game.setup, game.pack)
        if self._stopped:
            raise Stopped
        if self._unloadable:
            raise self._unloadable
        if self._process is None:
            self._launch(game)
        try:
            self._ask("start", game.setup, noise_at(game.seed, -1))
        except Forfeit as forfeit:
            if self._process is None:  # it hangs or crashes, which is slow to see again
                self._unloadable = forfeit
            raise

    def choose(self, state: AnyState, seed: int, played: int) -> Move:
        rules, seen = self._game.rules, BytesIO()
        writer, player = _StateWriter(seen), rules.actor(state)
        writer.fixed = {id(part): n for n, part in enumerate(self._fixed)}
        writer.dump(rules.view(state, player))
        move = self._ask("choose", seen.getvalue(), player, noise_at(seed, played))
        try:
            return rules.check(state, move)
        except GameError as error:
            why = phrase("tournaments.returned", move=quote(move), why=error.text)
            raise self._forfeit(why) from None

    def stop(self) -> None:
        """From any thread: end its game under way, and play no other."""
        self._stopped = True
        self._kill()

    def _kill(self) -> None:
        if process := self._process:
            process.kill()

    def close(self) -> None:
        self._kill()
        if process := self._process:
            self._process = None
            with suppress(OSError), process:  # leaving the block closes the pipes, and waits
                pass

    def _launch(self, game: Game) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", bot_process.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            # A set of moves then has the same order in every run. One core is each bot's share.
            env={**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,  # out of the reach of Ctrl+C
        )
        pack = None if game.pack is game.rules.bundled_pack() else game.pack.data()
        self._send([os.path.abspath(folder) for folder in sys.path])
        self._send((game.rules, self.source, pack))

    def _send(self, request: object) -> None:
        assert self._process and self._process.stdin
        with suppress(OSError):  # it has died, as the missing reply will show
            pickle.dump(cloudpickle.dumps(request), self._process.stdin)
            self._process.stdin.flush()

    def _ask(self, method: str, *arguments: object) -> str:
        assert self._process and self._process.stdout
        if self._stopped:
            raise Stopped
        lines = self._process.stdout
        limit = self.seconds + max(0, self._bank - self._drawn)
        backstop = threading.Timer(limit + _GRACE_SECONDS, self._kill)
        backstop.start()
        try:
            self._send((method, limit, arguments))
            while "printed" in (reply := json.loads(line := lines.readline())):
                self.printed = (self.printed + reply["printed"])[-_PRINTED_KEPT:]
        except ValueError:
            raise self._last_words((line + lines.read()).decode(errors="replace")) from None
        finally:
            backstop.cancel()
        self._drawn += max(0, reply["seconds"] - self.seconds)
        self.most_drawn = max(self.most_drawn, self._drawn)
        if "why" in reply:
            raise self._forfeit(Text(*reply["why"]), reply["frames"])
        return str(reply["move"])

    def _last_words(self, dump: str) -> Forfeit:
        self.close()
        frames = [(_unescaped(file), int(line)) for file, line in _FRAME.findall(dump)]
        if "Timeout (" not in dump:
            return self._forfeit(phrase("tournaments.ended"), frames)
        self.timeouts += 1
        return self._forfeit(phrase("tournaments.out-of-time", seconds=float(self.seconds)), frames)

    def _forfeit(self, why: Text, frames: Iterable[tuple[str, int]] = ()) -> Forfeit:
        """It names the student's last line that ran. `frames` has the innermost first."""
        source = self.source
        for file, line in frames:
            if bot_process.is_students(file, source):
                home = source.path.parent if isinstance(source, BotFile) else Path(file).parent
                name = Path(file).relative_to(home).as_posix()
                return Forfeit(labelled(phrase("tournaments.file-line", file=name, line=line), why))
        name = source.path.name if isinstance(source, BotFile) else source.name
        return Forfeit(labelled(name, why))


class Bench:
    """Starting a process takes longer than a game, so each waits here for its next meeting."""

    def __init__(self) -> None:
        self._idle: list[Contestant] = []
        self._lock = threading.Lock()

    @contextmanager
    def called_up(self, bot: Contestant) -> Iterator[None]:
        """Wait until it is free. Meetings call bots in one order, so no two wait for each other."""
        with bot.busy:
            with self._lock:
                self._idle = [other for other in self._idle if other is not bot]
            yield
            with self._lock:
                self._idle.append(bot)
                if len(self._idle) > IDLE_PROCESSES:
                    self._idle.pop(0).close()


class _StateWriter(cloudpickle.Pickler):  # type: ignore[misc]
    """cloudpickle, because the classes of a game defined in a notebook cannot be imported."""

    fixed: dict[int, int]

    def persistent_id(self, thing: object) -> int | None:
        return self.fixed.get(id(thing))


def _unescaped(file: str) -> str:
    """faulthandler writes accents as escapes."""
    if os.path.exists(file):
        return file
    return _ESCAPE.sub(lambda escape: chr(int(escape[0][2:], 16)), file)
