"""A copy of each board's game on disk, offered again after the kernel restarts.

`GAMECORE_AUTOSAVE` names the folder, or is "off".
"""

from __future__ import annotations

import os
import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from platformdirs import user_state_path

from gamecore.engine.game import Game
from gamecore.formats import files
from gamecore.words.errors import BadFile
from gamecore.words.text import phrase

KEPT = 200
"""Games kept for each title. The oldest make way for new ones."""
_KERNEL = secrets.token_hex(4)


def folder() -> Path | None:
    setting = os.environ.get("GAMECORE_AUTOSAVE", "")
    if setting.lower() == "off" or (not setting and "VOILA_REQUEST_URL" in os.environ):
        return None  # the visitors of a served lesson share one disk
    return Path(setting) if setting else user_state_path("gamecore") / "autosave"


class Slot:
    """One file for one game on one board, so that two boards never overwrite each other."""

    def __init__(self, game: str, resumed: Path | None = None) -> None:
        home = folder()
        self.path = home and home / f"{game}-{_KERNEL}-{secrets.token_hex(4)}.json"
        self._resumed = resumed

    def keep(self, game: Game) -> None:
        """Raises `BadFile` if the disk refuses."""
        if self.path is None:
            return
        first = not self.path.exists()
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            game.save(self.path)
        except (OSError, BadFile) as error:
            message = phrase("player.move-stands-but-automatic-save")
            why = error.text if isinstance(error, BadFile) else error.strerror
            raise BadFile(message(why=why)) from error
        if first:
            for old in filter(None, [self._resumed, *saves(game.rules.name)[KEPT:]]):
                with suppress(OSError):
                    old.unlink()


def saves(game: str) -> list[Path]:
    """The newest first."""
    home = folder()
    return sorted(home.glob(f"{game}-*.json"), key=_age, reverse=True) if home else []


def to_offer(game: str) -> tuple[Path, Game] | None:
    """The last game that an earlier kernel saved, unless it is finished."""
    for path in saves(game):
        if _KERNEL not in path.name:
            with suppress(BadFile):
                saved = Game.from_bytes(files.read_bytes(path))
                return None if saved.over else (path, saved)
    return None


def when(path: Path) -> str:
    return f"{datetime.fromtimestamp(_age(path)):%Y-%m-%d %H:%M:%S}"


def _age(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # another kernel has just removed it
        return 0
