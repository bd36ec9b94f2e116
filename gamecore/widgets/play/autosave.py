"""Each board's game, kept in the store. A board offers its own again, and lists the rest."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from gamecore import host
from gamecore.bots.names import bot_name
from gamecore.draw.table import table_of
from gamecore.engine.game import Game
from gamecore.engine.rules import CHANCE
from gamecore.formats import files
from gamecore.store import Entry, store
from gamecore.words.errors import BadFile
from gamecore.words.text import Text, join, labelled, phrase

SIDE_GAME = "try"
"""The owner of games tried from a replay or a review, which are listed but never offered."""


def owner_for(game: Game) -> str:
    """A name for the board that is being made, the same whenever its cell is run again."""
    table, record = table_of(game.rules), game.record()
    chosen = table.chosen_options(game.setup)
    options = [chosen.get(option.name) for option in table.options(game.pack)]
    # Not every page names its cells, so what the cell asks for counts too.
    asked = options, game.seating, record.get("position"), game.pack.name
    place = host.notebook(), host.cell_id(), asked
    return hashlib.sha256(repr(place).encode()).hexdigest()[:12]


class Slot:
    """One key for one game on one board, so that two boards or tabs never overwrite each other."""

    def __init__(self, title: str, owner: str, resumed: str | None = None) -> None:
        self.key = f"{title}-{owner}-{secrets.token_hex(4)}.json"
        self._resumed = resumed

    def keep(self, text: str) -> None:
        """The save that it was resumed from goes, once this one is safe."""
        resumed, self._resumed = self._resumed, None
        store().put(self.key, text, replacing=resumed)


class Save(NamedTuple):
    entry: Entry
    summary: Text
    over: bool

    @property
    def label(self) -> Text:
        tried = [phrase("store.tried")] * (f"-{SIDE_GAME}-" in self.entry.key)
        return join([self.summary, *tried, when(self.entry)], " · ")


def saves(title: str, owner: str = "") -> Iterator[Save]:
    """The newest first. Each is replayed only when it is reached, and a damaged one is left out."""
    for entry in store().entries(f"{title}-{owner}"):
        if described := _described(entry.text):
            yield Save(entry, *described)


def when(entry: Entry) -> str:
    return f"{datetime.fromtimestamp(entry.time):%Y-%m-%d %H:%M}"


@lru_cache(maxsize=256)
def _described(text: str) -> tuple[Text, bool] | None:
    with suppress(BadFile):
        game = Game.from_record(files.parse_json(text))
        return describe(game), game.over
    return None


def describe(game: Game) -> Text:
    """How far it has got, its options, and who plays it."""
    rules, table = game.rules, table_of(game.rules)
    decisions = sum(step.actor != CHANCE for step in game.steps)
    stage = join([rules.book.word("round"), rules.clock(game.state)[0]])
    result = table.result(rules.seen_by(game.state, "public"))[0] if game.over else None
    chosen = table.chosen_options(game.setup)
    options = [
        labelled(option.label, label)
        for option in table.options(game.pack)
        for rank, (label, value) in enumerate(option.choices)
        if value == chosen.get(option.name) and (rank or option.name == next(iter(chosen)))
    ]
    people = [bot_name(name) if name else phrase("player.person") for name in game.seating or ()]
    parts = [result or stage, phrase("store.moves-made", n=decisions), *options]
    return join([*parts, join(people, " / ")] if people else parts, " · ")
