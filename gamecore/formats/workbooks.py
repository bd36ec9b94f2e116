"""A table saved as a workbook, turned into the CSV text that `sheets` reads."""

from __future__ import annotations

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Container

from gamecore.formats.files import MAX_BYTES
from gamecore.words.errors import BadFile
from gamecore.words.text import phrase, slug

SUFFIXES = (".xlsx", ".ods")
_MAX_UNPACKED = 10 * MAX_BYTES
_MAX_CELLS = 2_000_000
# The library reads a formula's error as an empty cell, which would take the column's default.
_ERRORS = re.compile(
    rb'<c r="(\w+)"[^<>]* t="e"|calcext:value-type="error"[^<>]*>\s*<text:p>([^<]*)'
)


def as_csv(content: bytes, table: str, names: Container[str]) -> str:
    """The only sheet that is filled in, or else the one whose name, as a slug, is in `names`."""
    try:
        from python_calamine import CalamineError, CalamineWorkbook
    except ImportError:  # it has no build for the browser
        raise BadFile(phrase("formats.workbooks-unavailable")) from None
    try:
        _check_archive(content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        named = [name for name in book.sheet_names if slug(name) in names]
        sheets = [book.get_sheet_by_name(name) for name in named or book.sheet_names]
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
        raise BadFile(phrase("formats.bad-workbook", why=str(error)[:100])) from None
    filled = [sheet for sheet in sheets if sheet.end]
    if len(filled) > 1:
        raise BadFile(phrase("formats.which-sheet", sheets=[s.name for s in filled], table=table))
    text = io.StringIO()
    for sheet in filled:
        last_row, last_column = sheet.end or (0, 0)
        if (last_row + 1) * (last_column + 1) > _MAX_CELLS:
            raise BadFile(phrase("formats.workbook-too-large"))
        rows = sheet.to_python(skip_empty_area=False)
        csv.writer(text).writerows(map(_as_shown, row) for row in rows)
    return text.getvalue()


def _check_archive(content: bytes) -> None:
    if len(content) > MAX_BYTES:
        raise BadFile(phrase("formats.workbook-too-large"))
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
            raise BadFile(phrase("formats.workbook-too-large"))
        for part in archive.infolist():
            if part.filename.endswith(".xml") and (error := _ERRORS.search(archive.read(part))):
                cell = (error[1] or error[2])[:20].decode(errors="replace")
                raise BadFile(phrase("formats.error-in-workbook", cell=cell))


def _as_shown(cell: object) -> object:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell
