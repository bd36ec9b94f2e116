"""Components as data: a folder with a `pack.toml`, and a table for each kind of card."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from enum import EnumType
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar, get_args

from pydantic import Field, ValidationError, model_validator

from gamecore.formats import files, workbooks
from gamecore.formats.files import Json, JsonLike
from gamecore.formats.schema import AnyCase, Fault, Location, Model, dotted, validate
from gamecore.formats.sheets import Row, Sheet, to_csv, whole_number
from gamecore.words.errors import BadFile, BadSetup, GameError, one_of
from gamecore.words.text import Text, join, labelled, phrase, quote, slug

PACK_FORMAT = 1
MAX_TOML = 200_000
_MAX_DOTS = 200
_SHEETS = (".csv", ".tsv", ".txt", *workbooks.SUFFIXES)
_OLDER_ENCODINGS = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
_TRUTH = {"vrai": True, "oui": True, "x": True, "faux": False, "non": False}


class Pack(Model):
    """A game's components. Each game adds its own fields.

    A field named in `tables` is a tuple of flat rows with an `id`, kept in `<field>.csv`. An empty
    cell takes the column's default. `french` maps French file names, column names and words to the
    English ones. A validator raises `schema.Fault` to point at a cell.
    """

    tables: ClassVar[tuple[str, ...]] = ()
    french: ClassVar[Mapping[str, str]] = {}

    format: Annotated[int, Field(ge=1, le=PACK_FORMAT)] = 1
    game: Annotated[str, AnyCase]
    name: Annotated[str, Field(min_length=1, max_length=80)]
    version: Annotated[int, Field(ge=1, le=100_000)] = 1

    # By identity, so that a state or a cache that holds a pack compares at once.
    def __eq__(self, other: object) -> bool:
        return self is other

    @classmethod
    def __pydantic_init_subclass__(cls, **options: object) -> None:
        cls.__hash__ = object.__hash__  # type: ignore[method-assign]

    def data(self) -> Json:
        """The whole pack as JSON-ready data, as a record embeds it."""
        return self.model_dump(mode="json")

    def changed(self, changes: JsonLike) -> Self:
        """A checked copy with some values replaced. This pack stays as it is.

        Args:
            changes: Each new value under its key in `pack.toml`, such as "sky.1.easy.research",
                or under "table.card.column", such as "planets.cinder.inhabited". In a list,
                a number from 1 picks an item.

        Example:
            >>> richer = gamecore.pack("stellarium").changed({"planets.cinder.inhabited": 9})
            >>> [planet.inhabited for planet in richer.planets if planet.id == "cinder"]
            [9]
        """
        if not isinstance(changes, Mapping):
            raise BadSetup(phrase("formats.changes-shape", changes=quote(changes)))
        data = self.data()
        for key, value in changes.items():
            *path, last = str(key).split(".")
            holder = data
            for part in path:
                holder = holder[_step_into(holder, part, key)]
            holder[_step_into(holder, last, key)] = value
        return validate(type(self), data, BadSetup)

    @model_validator(mode="after")
    def _check_ids(self) -> Self:
        ids = Counter(row.id for table in self.tables for row in getattr(self, table))
        if twice := [name for name, count in ids.items() if count > 1]:
            raise Fault(phrase("formats.same-id", id=twice[0]), *self.last_cell("id", twice[0]))
        return self

    def last_cell(self, column: str, value: object) -> Location:
        """Where `value` last stands in that column of any table, for a `Fault`."""
        rows = [(t, n, row) for t in self.tables for n, row in enumerate(getattr(self, t))]
        found = [(t, n, column) for t, n, row in rows if getattr(row, column, None) == value]
        return found[-1] if found else ()


P = TypeVar("P", bound=Pack)
PackSource = Pack | JsonLike | files.PathLike | None
"""A pack, its data or its folder. `None` stands for the bundled one."""


def _step_into(holder: object, part: str, key: object) -> Any:
    """The name or index that one part of a dotted key stands for."""
    known: dict[str, str | int] = {}
    if isinstance(holder, dict):
        known = {name: name for name in holder}
    elif isinstance(holder, list):
        for index, item in enumerate(holder):
            known[item["id"] if isinstance(item, dict) and "id" in item else str(index + 1)] = index
    try:
        return known[one_of(part, known, phrase("formats.key"))]
    except BadSetup as error:
        raise BadSetup(labelled(quote(key), error.text)) from None


def check_game(named: object, game: str) -> None:
    if isinstance(named, str) and slug(named) != game:
        raise BadSetup(phrase("formats.other-game", a=quote(named), b=quote(game)))


def pack_from_data(model: type[P], data: object) -> P:
    files.check_format(data, PACK_FORMAT)
    return validate(model, data, BadFile)


def read_pack(model: type[P], path: files.PathLike, game: str | None = None) -> P:
    """The pack in a folder, or beside its TOML file."""
    folder = PackFolder(path)
    try:
        if game:
            check_game(folder.data["game"], game)
    except BadSetup as error:
        raise BadSetup(files.in_file(folder.main, error.text).text) from None
    return folder.read(model).pack


class PackFolder:
    """A pack's files. The TOML file comes first, since it tells which game's tables to read."""

    def __init__(self, path: files.PathLike) -> None:
        self.main = files.as_path(path)
        try:
            if self.main.is_dir() or self.main.suffix.lower() in _SHEETS:
                home = self.main if self.main.is_dir() else self.main.parent
                self.main = home / "pack.toml"
                self.main = self.find({"pack"}, (".toml",)) or self.main
            self.text = re.sub("\r\n?", "\n", files.decode(files.read_bytes(self.main)))
            self.data = _parse_toml(self.text)
            files.check_format(self.data, PACK_FORMAT)
            if "game" not in self.data:
                missing = phrase("formats.missing-field", place="game")
                raise BadFile(missing if self.data else phrase("formats.empty-file"))
        except OSError as error:
            raise files.in_file(path, Text(*[str(error.strerror)] * 2)) from None
        except BadFile as error:
            raise files.in_file(self.main, error.text) from None

    def read(self, model: type[P]) -> Reading[P]:
        try:
            return Reading(self, model)
        except GameError as error:
            raise files.in_file(self.main.parent, error.text) from None

    def find(self, stems: set[str], suffixes: tuple[str, ...]) -> Path | None:
        """The one file of that name, in any letter case."""
        try:
            beside = sorted(self.main.parent.iterdir())
        except OSError:
            return None
        found = [p for p in beside if slug(p.stem) in stems and p.suffix.lower() in suffixes]
        if len(found) > 1:
            raise BadFile(phrase("formats.two-files-for-one", names=[path.name for path in found]))
        return found[0] if found else None

    def line_of(self, location: Location) -> int | None:
        """The line of the TOML file whose key comes closest to a place in its data."""
        wanted, longest, best = [slug(str(part)) for part in location], 0, None
        section: list[str] = []
        for number, line in enumerate(self.text.split("\n"), 1):
            if found := re.match(r"\s*+(\[?)([\w.\"' -]++)[\]=]", line):
                key = [slug(part.strip("\"' ")) for part in found[2].split(".")]
                section = key if found[1] else section
                key = key if found[1] else section + key
                if key == wanted[: len(key)] and len(key) > longest:
                    longest, best = len(key), number
        return best


class Reading(Generic[P]):
    """A folder read as one game's pack, with where each card came from."""

    def __init__(self, folder: PackFolder, model: type[P]) -> None:
        self._folder, self._model = folder, model
        self._english = {slug(french): english for french, english in model.french.items()}
        self.doubts: list[Text] = []
        """What was guessed or left out, for a person to check."""
        self._sheets = {table: self._open(table) for table in model.tables}
        self._failed_at: Location = ()
        self._data = dict(folder.data)
        for table, sheet in self._sheets.items():
            self._data[table] = [self._typed(table, row) for row in sheet.rows]
            self._check_shape(table, sheet)
        try:
            self.pack = validate(model, self._data, BadFile, self._place)
        except BadFile as error:
            raise BadFile(self._with_french_hint(error.text)) from None

    def files(self, lang: str) -> dict[str, bytes]:
        """The pack as clean files, each table with all its columns."""
        written = {"pack.toml": self._folder.text.encode()}
        for table, sheet in self._sheets.items():
            columns = list(dict.fromkeys([*sheet.columns, *self._row_model(table).model_fields]))
            cards = [card.model_dump(exclude_defaults=True) for card in getattr(self.pack, table)]
            rows = [[_spelt(card.get(column)) for column in columns] for card in cards]
            written[f"{table}.csv"] = to_csv([columns, *rows], lang)
        return written

    def _row_model(self, table: str) -> type[Model]:
        row: type[Model] = get_args(self._model.model_fields[table].annotation)[0]
        return row

    def _spellings(self, *names: str) -> dict[str, str]:
        french = {word: name for word, name in self._english.items() if name in names}
        return {**{slug(name): name for name in names}, **french}

    def _open(self, table: str) -> Sheet:
        path = self._folder.find(set(self._spellings(table)), _SHEETS)
        if path is None:
            raise BadFile(phrase("formats.table-missing", table=table))
        try:
            content = files.read_bytes(path)
            if path.suffix.lower() in workbooks.SUFFIXES:
                text, encoding = workbooks.as_csv(content, table, self._spellings(table)), ""
            else:
                text, encoding = files.decoded(content, *_OLDER_ENCODINGS)
        except BadFile as error:
            raise files.in_file(path.name, error.text) from None
        sheet = Sheet(path.name, text, self._spellings(*self._row_model(table).model_fields))
        sheet.rows = [row for row in sheet.rows if row.cells]  # a note alone is no card
        accented = {c: None for row in sheet.rows for c in row.cells.values() if not c.isascii()}
        if accented and encoding in _OLDER_ENCODINGS:
            how = {"encoding": _OLDER_ENCODINGS[encoding], "cells": list(accented)}
            self.doubts.append(phrase("formats.guessed-encoding", file=path.name, **how))
        return sheet

    def _typed(self, table: str, row: Row) -> Json:
        typed: Json = dict(row.cells)
        for column, cell in row.cells.items():
            kinds = _kinds(self._row_model(table), column)
            if int in kinds:
                typed[column] = whole_number(cell)
            elif bool in kinds:
                typed[column] = _TRUTH.get(slug(cell), cell)
            elif Literal in kinds or any(isinstance(kind, EnumType) for kind in kinds):
                typed[column] = self._english.get(slug(cell), slug(cell))
        return typed

    def _is_card(self, table: str, cells: Json) -> bool:
        try:
            self._row_model(table).model_validate(cells)
        except (ValidationError, GameError):
            return False
        return True

    def _check_shape(self, table: str, sheet: Sheet) -> None:
        fields = self._row_model(table).model_fields
        if not sheet.rows:
            raise sheet.fault(phrase("formats.no-cards"), sheet.header_row)
        for column in (name for name, field in fields.items() if field.is_required()):
            if column not in sheet.columns:
                raise sheet.fault(phrase("formats.column-missing", c=column), sheet.header_row)
            for row in sheet.rows:
                if column not in row.cells:
                    raise sheet.fault(phrase("formats.empty-cell"), row.number, column)
        if absent := [column for column in fields if column not in sheet.columns]:
            left_out = phrase("formats.column-left-out", file=sheet.file)
            self.doubts.append(left_out(n=len(absent), columns=absent))
        for row in sheet.above:
            if row.cells and self._is_card(table, self._typed(table, row)):
                raise sheet.fault(phrase("formats.card-above-header"), row.number)

    def _place(self, location: Location) -> Text | str:
        self._failed_at = location
        match location:
            case (str(table), int(index), *rest) if table in self._sheets:
                sheet = self._sheets[table]
                return sheet.place(sheet.rows[index].number, rest[0] if rest else None)
            case (str(table), *_) if table in self._sheets:
                return self._sheets[table].file
        file, line = self._folder.main.name, self._folder.line_of(location)
        where = phrase("formats.at-line", file=file, n=line) if line else file
        return join([where, dotted(location)], ", ") if location else file

    def _with_french_hint(self, problem: Text) -> Text:
        """The models suggest English words; a misspelt French one deserves as much."""
        match self._failed_at:
            case (str(table), int(index), str(column)) if table in self._sheets:
                cell = self._sheets[table].rows[index].cells.get(column, "")
                for word in difflib.get_close_matches(slug(cell), self._english, cutoff=0.75):
                    if self._is_card(table, {**self._data[table][index], column: word}):
                        return join([problem, phrase("formats.in-french", w=repr(word))])
        return problem


def _parse_toml(text: str) -> Json:
    if text.lstrip().startswith("{") and (kind := files.kind_of(files.parse_json(text))):
        raise files.other_kind(kind, "pack")
    # tomllib's time grows with the square of a dotted key's length.
    if len(text) > MAX_TOML or any(line.count(".") > _MAX_DOTS for line in text.split("\n")):
        raise BadFile(phrase("formats.toml-too-large", size=MAX_TOML, dots=_MAX_DOTS))
    # Normalising is slow on an endless run of accents, which no real name has.
    text = re.sub(".[\u0300-\u036f]{1,4}", lambda m: unicodedata.normalize("NFC", m[0]), text)
    return files.parse_toml(text.replace("\u00a0", " "))


@cache
def _kinds(row: type[Model], column: str) -> list[Any]:
    """The types that a column's annotation is built from."""

    def parts(annotation: Any) -> Iterator[Any]:
        yield from (annotation, getattr(annotation, "__origin__", None))
        for inner in get_args(annotation):
            yield from parts(inner)

    return list(parts(row.model_fields[column].annotation))


def _spelt(value: object) -> object:
    return ("yes" if value else "no") if isinstance(value, bool) else value
