"""What a shared computer still holds: earlier learners' work, and old games."""

from __future__ import annotations

import io
import zipfile
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from gamecore.classroom.attempts import Work, file_stem, work_from_bytes
from gamecore.classroom.journal import Journal
from gamecore.engine.registry import game_names
from gamecore.store import Entry, Store, folder_of
from gamecore.words.errors import BadFile

RECENT_GAMES = 5
"""The present learner's latest games, which are never offered for clearing."""


class PutAside(NamedTuple):
    learner: str | None
    """Their folder in the store. None for a single file, as the first release left them."""
    work: Work
    entries: list[Entry]
    """All that is theirs."""

    @property
    def day(self) -> date:
        return date.fromtimestamp(max(entry.time for entry in self.entries))

    @property
    def file_name(self) -> str:
        return f"{file_stem(self.work.learner) or 'unsigned'}-work-{self.day}.json"


def put_aside(store: Store) -> list[PutAside]:
    """The latest first. Whoever left nothing is not listed."""
    found = []
    for learner in store.learners() - {store.learner}:
        folder = folder_of(learner)
        made = _games(store, learner) + store.entries(f"{folder}draft-")
        made += store.entries(f"{folder}code/")
        if (work := Journal(store, learner).work()).attempts or made:
            found.append(PutAside(learner, work, made + store.entries(f"{folder}work/")))
    for entry in store.entries("/work-"):
        with suppress(BadFile):
            if (work := work_from_bytes(entry.text.encode())).attempts:
                found.append(PutAside(None, work, [entry]))
    return sorted(found, key=lambda each: max(entry.time for entry in each.entries), reverse=True)


class Clearable(NamedTuple):
    """What could go to make room."""

    games: int
    learners: int
    files: dict[str, str]
    keys: list[str]

    def zipped(self) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in self.files.items():
                archive.writestr(name, text)
        return content.getvalue()


def clearable(store: Store) -> Clearable:
    """Old games first. Earlier learners' work only once there are none."""
    games = _games(store, store.learner)[RECENT_GAMES:]
    games += [game for other in store.learners() - {store.learner} for game in _games(store, other)]
    if games:
        texts = {game.key.rpartition("/")[2]: game.text for game in games}
        return Clearable(len(games), 0, texts, [game.key for game in games])
    earlier = put_aside(store)
    entries = [entry for each in earlier for entry in each.entries]
    works = {f"{n}-{each.file_name}": each.work.to_json() for n, each in enumerate(earlier, 1)}
    drafts = {e.key[1:]: e.text for e in entries if "/draft-" in e.key or "/code/" in e.key}
    return Clearable(0, len(earlier), works | drafts, [entry.key for entry in entries])


def _games(store: Store, learner: str) -> list[Entry]:
    starts = tuple(f"{folder_of(learner)}{game}-" for game in game_names())
    return [entry for entry in store.entries(folder_of(learner)) if entry.key.startswith(starts)]
