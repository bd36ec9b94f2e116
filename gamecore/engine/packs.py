"""Components as data: a folder with a `pack.toml`, and a CSV file for each kind of card."""

from __future__ import annotations

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import Field

from gamecore.engine import files
from gamecore.engine.errors import BadFile, GameError
from gamecore.engine.schema import Model, validate

PACK_FORMAT = 1


class Pack(Model):
    """A game's components. Each game adds its own fields.

    A field named in `tables` is a tuple of flat rows, and is kept in `<field>.csv`. An empty cell
    takes the column's default. `french` maps French column names and words to the English ones.
    """

    tables: ClassVar[tuple[str, ...]] = ()
    french: ClassVar[Mapping[str, str]] = {}

    format: Literal[1] = 1
    game: str
    name: Annotated[str, Field(min_length=1, max_length=80)]
    version: Annotated[int, Field(ge=1, le=100_000)] = 1

    # By identity, so that a state or a cache that holds a pack compares at once.
    def __eq__(self, other: object) -> bool:
        return self is other

    def __hash__(self) -> int:
        return id(self)

    def data(self) -> dict[str, Any]:
        """The whole pack as JSON-ready data, as a record embeds it."""
        return self.model_dump(mode="json")


P = TypeVar("P", bound=Pack)


def pack_from_data(model: type[P], data: object) -> P:
    files.check_format(data, PACK_FORMAT)
    return validate(model, data, BadFile)


def read_pack(model: type[P], path: files.PathLike) -> P:
    """The pack in a folder, or beside a TOML file."""
    path = files.as_path(path)
    main = path / "pack.toml" if path.is_dir() else path
    try:
        data = files.parse_toml(files.decode(files.read_bytes(main)))
        for table in model.tables:
            data[table] = _read_rows(main.with_name(f"{table}.csv"))
        return pack_from_data(model, data)
    except GameError as error:
        raise files.in_file(path, error.text) from None


def _read_rows(path: Path) -> list[dict[str, str]]:
    rows = csv.DictReader(io.StringIO(files.decode(files.read_bytes(path))))
    return [{name: cell for name, cell in row.items() if cell} for row in rows]
