"""Tables as spreadsheets really save them, and as they open them best."""

from __future__ import annotations

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from gamecore.words.errors import BadFile
from gamecore.words.text import Text, join, labelled, phrase, quote, slug, suggest

MAX_ROWS = 1_000
MAX_LINES = 100_000
"""Blank rows included: a spreadsheet saves every row that was ever formatted."""
MAX_COLUMNS = 200
MAX_CELL = 200
_HEADER_WITHIN = 30
_NOTES = re.compile(r"#.*|(note|comment|commentaire|remarque)s?")
# What a spreadsheet would take for a formula, a number or a date.
_NOT_TEXT = re.compile(r"'*+\s*+[=+\-@#\d]")
_ERROR = re.compile(
    r"#(REF|DIV/0|VALUE|VALEUR|NUM|NOMBRE|NULL?|SPILL|PROPAGATION|EPARS|CALC|ERROR)\s?!"
    r"|#(NAME|NOM)\s?\?|#N/[AD]|Err\s?:\s?\d{3}|#{3,}"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u2060\ufeff"))


class Row(NamedTuple):
    number: int
    """As the spreadsheet counts, from 1."""
    cells: dict[str, str]
    """Those that are not empty, by column."""


class NoHeader(BadFile):
    """No row of the file names any of the columns."""


class Sheet:
    """The rows under the header. `names` maps each accepted heading, as a slug, to its column.

    With `other_columns`, the file was made for something else too, and the rest of it is ignored.
    """

    def __init__(
        self, file: str, text: str, names: Mapping[str, str], *, other_columns: bool = False
    ) -> None:
        self.file, self._names, self._other_columns = file, names, other_columns
        self._header: list[str] = []
        self.columns: dict[str, int] = {}
        """Where each column of the file stands, from 0."""
        separator, self.header_row = self._find_header(text)
        lines = dict(self._lines(text, separator))
        self._header = lines[self.header_row]
        self._read_header()
        self.rows = [self._row(n, cells) for n, cells in lines.items() if n > self.header_row]
        self.above = [Row(n, self._named(c)) for n, c in lines.items() if n < self.header_row]
        """The title rows, read as if they were data."""

    def place(self, row: int, column: str | int | None = None) -> Text:
        """The file, row and column, with the column's letter and its heading as it was typed."""
        where = phrase("formats.at-row", file=self.file, row=row)
        index = self.columns.get(column) if isinstance(column, str) else column
        if column is None:
            return where
        name = str(column) if index is None else _letters(index)
        if index is not None and (heading := "".join(self._header[index : index + 1])):
            name += f" ({heading[:40]})"
        return phrase("formats.at-column", where=where, name=name)

    def fault(self, problem: Text, row: int, column: str | int | None = None) -> BadFile:
        return BadFile(labelled(self.place(row, column), problem))

    def _find_header(self, text: str) -> tuple[str, int]:
        """The separator and the row that together give the most column names."""
        best, found = 0, None
        for separator in ",;\t":
            with suppress(BadFile):
                lines = self._lines(text[:200_000], separator, strict=False)
                for number, cells in islice(lines, _HEADER_WITHIN):
                    known = {self._column(cell) for cell in cells if cell} - {None}
                    if len(known) > best:
                        best, found = len(known), (separator, number)
        if found is None:
            message = phrase("formats.no-header")
            raise NoHeader(message(file=self.file, columns=list(self._all_columns())))
        return found

    def _lines(
        self, text: str, separator: str, strict: bool = True
    ) -> Iterator[tuple[int, list[str]]]:
        """The rows that hold something, with their numbers."""
        stream = io.StringIO(text, newline=None)
        reader = csv.reader(stream, delimiter=separator, skipinitialspace=True, strict=strict)
        number = filled = 0
        try:
            for number, cells in enumerate(reader, 1):
                if len(cells) - cells.count("") > MAX_COLUMNS:
                    raise self.fault(phrase("formats.too-many-cells", n=MAX_COLUMNS), number)
                if "".join(cells).strip():
                    filled += 1
                    yield number, [cell and _tidy(cell) for cell in cells]
                if number > MAX_LINES or filled > MAX_ROWS:
                    message = phrase("formats.too-many-rows")
                    raise self.fault(message(rows=MAX_ROWS, lines=MAX_LINES), number)
        except csv.Error:
            raise self.fault(phrase("formats.unclosed-quote"), number + 1) from None

    def _column(self, heading: str) -> str | None:
        return self._names.get(slug(heading[:MAX_CELL]))

    def _all_columns(self) -> Iterable[str]:
        return dict.fromkeys(self._names.values())

    def _read_header(self) -> None:
        strangers = []
        for index, heading in enumerate(self._header):
            column = heading and self._column(heading)
            if column in self.columns:
                twice = phrase("formats.column-twice")
                raise self.fault(twice(name=column), self.header_row, index)
            if column:
                self.columns[column] = index
            elif heading and not _NOTES.fullmatch(heading.casefold()):
                strangers.append(index)
        # While a column is absent, an unknown heading may be its misspelling: never skip that.
        absent = [column for column in self._all_columns() if column not in self.columns]
        if strangers and absent and not self._other_columns:
            hint = suggest(self._header[strangers[0]], absent)
            unknown = phrase("formats.unknown-column")
            notes = phrase("formats.heading-for-notes")
            raise self.fault(join([unknown, hint, notes]), self.header_row, strangers[0])

    def _named(self, cells: list[str]) -> dict[str, str]:
        return {name: cells[i] for name, i in self.columns.items() if i < len(cells) and cells[i]}

    def _row(self, number: int, cells: list[str]) -> Row:
        for index, cell in enumerate(cells):
            if cell and not (self._other_columns or any(self._header[index : index + 1])):
                raise self.fault(phrase("formats.no-heading", cell=quote(cell)), number, index)
        named = self._named(cells)
        for column, cell in named.items():
            if _ERROR.fullmatch(cell):
                raise self.fault(phrase("formats.error-cell", cell=quote(cell)), number, column)
            if len(cell) > MAX_CELL or re.search("[\0-\x1f\x7f-\x9f]", cell):
                message = phrase("formats.odd-cell")
                raise self.fault(message(cell=quote(cell), n=MAX_CELL), number, column)
        return Row(number, named)


def whole_number(cell: str) -> int | str:
    """3 for "3,0", "3.00" or "3E+00". Anything else is left for the model to refuse."""
    plain = unicodedata.normalize("NFKC", cell).replace(",", ".").replace("−", "-")
    if re.fullmatch(r"[+-]?\d{1,9}(\.\d{0,6}0*)?([eE][+-]?0?\d)?", plain):
        return int(float(plain)) if float(plain).is_integer() else cell
    return cell


def to_csv(rows: Iterable[Sequence[object]], lang: str, *, quoted: bool = False) -> bytes:
    """With the BOM and the separator that a spreadsheet expects in that language."""
    file = io.StringIO()
    delimiter = ";" if lang == "fr" else ","
    writer = csv.writer(
        file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC if quoted else csv.QUOTE_MINIMAL
    )
    writer.writerows([_as_text(cell) for cell in row] for row in rows)
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _needs_apostrophe(cell) else cell


def _needs_apostrophe(cell: str) -> bool:
    return bool(_NOT_TEXT.match(unicodedata.normalize("NFKC", cell[:MAX_CELL])))


def _tidy(cell: str) -> str:
    if len(cell) > 2 * MAX_CELL:  # a long note; normalising can be slow, and it is not read
        return cell
    cell = " ".join(unicodedata.normalize("NFC", cell).translate(_INVISIBLE).split())
    return cell[1:] if cell.startswith("'") and _needs_apostrophe(cell) else cell


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)
