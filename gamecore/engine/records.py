"""The record format: a setup and a list of moves, chance included."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from gamecore.engine.luck import MAX_SEED
from gamecore.engine.phased import PhasedRules, newer
from gamecore.engine.registry import rules_of
from gamecore.formats.files import Json
from gamecore.formats.packs import Pack
from gamecore.formats.schema import AnyCase, Model
from gamecore.words.text import phrase

RECORD_FORMAT = 2
"""Format 1 is the same, without `seats`."""
MAX_MOVES = 100_000
MAX_BOT_NAME = 100

Seed = Annotated[int, Field(strict=True, ge=-MAX_SEED, le=MAX_SEED)]
ChanceMode = Annotated[Literal["seeded", "manual"], AnyCase]
Moves = Annotated[list[str], Field(max_length=MAX_MOVES)]
Version = Annotated[int, Field(strict=True, ge=1, le=100_000)]


class Versions(Model):
    rules: Version = 1
    pack: Version = 1


class Start(Model):
    """Where a game begins: the part that records and exercises share."""

    format: Annotated[int, Field(strict=True, ge=1)]
    game: str
    versions: Versions = Versions()
    setup: Json = Field(default_factory=dict)
    position: Json | None = None
    pack: Json | None = None
    seed: Seed | None = None

    def components(self) -> tuple[PhasedRules, Pack]:
        """The rules and the pack that it was made with."""
        rules = rules_of(self.game)
        if self.versions.rules > rules.version:
            raise newer(phrase("engine.rules"), self.versions.rules, rules.version)
        if self.pack is None:
            return rules, rules.bundled_pack(self.versions.pack)
        return rules, rules.load_pack(self.pack)


class Record(Start):
    chance: ChanceMode = "seeded"
    seats: list[Annotated[str, Field(min_length=1, max_length=MAX_BOT_NAME)] | None] | None = None
    moves: Moves
