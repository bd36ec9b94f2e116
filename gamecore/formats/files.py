"""Reading users' files, whatever saved them, and writing without ever losing one."""

from __future__ import annotations

import json
import math
import os
import re
import secrets
import shutil
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gamecore.words.errors import BadFile
from gamecore.words.text import Text, labelled, phrase, quote

PathLike = str | os.PathLike[str]
Json = dict[str, Any]
"""A JSON object or a TOML table, such as a position, a setup or a record."""
JsonLike = Mapping[str, Any]
"""The same, for reading only."""
MAX_BYTES = 5_000_000
MAX_DEPTH = 20
FileKind = Literal["record", "exercise", "work", "notebook"]

_TELLTALES: dict[FileKind, str] = {
    "work": "attempts",
    "exercise": "task",
    "record": "moves",
    "notebook": "cells",
}
_UNICODE = ("utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
_SLIPS = {"fence": ("```",), "comment": ("//", "/*", "#"), "quotes": tuple("'‘’“”«»")}
_TOO_DEEP = phrase("formats.too-deep", limit=MAX_DEPTH)
_TOO_LARGE = phrase("formats.too-large", mb=MAX_BYTES // 10**6)


def in_file(name: object, problem: Text) -> BadFile:
    return BadFile(labelled(name, problem))


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise BadFile(phrase("formats.not-a-path", path=quote(path)))
    return Path(os.path.expanduser(path))


def read_bytes(path: PathLike) -> bytes:
    """At most one byte past the limit, which is enough for `decode` to refuse it."""
    try:
        with as_path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadFile(phrase("formats.no-such-file")) from None
    except IsADirectoryError:
        raise BadFile(phrase("formats.a-folder")) from None
    except OSError as error:
        raise BadFile(phrase("formats.unreadable", why=error.strerror)) from None


class Decoded(NamedTuple):
    text: str
    encoding: str


def decoded(data: bytes, *older: str) -> Decoded:
    """Text in any form of Unicode, or in the likeliest of the `older` encodings."""
    from charset_normalizer import from_bytes

    if len(data) > MAX_BYTES:
        raise BadFile(_TOO_LARGE)
    # No text is too odd to be read, and accents that make valid UTF-8 are never a coincidence.
    readings = from_bytes(data, cp_isolation=[*_UNICODE, *older], threshold=math.inf)
    best = max(readings, key=lambda r: r.encoding == "utf_8" and r.multi_byte_usage, default=None)
    if best is None:
        raise BadFile(phrase("formats.not-text"))
    return Decoded(str(best).lstrip("\ufeff"), best.encoding)


def decode(data: bytes) -> str:
    """Mac Roman is left out: a few accents are too little to tell it from Windows-1252."""
    return decoded(data, "cp1252").text


def parse_json(text: str) -> Any:
    if (first := text.lstrip()[:1]) in ("", "<"):
        raise BadFile(phrase("formats.web-page" if first else "formats.empty-file"))
    try:
        return _plain(json.loads(text, object_pairs_hook=_unique_names))
    except json.JSONDecodeError as error:
        where = phrase("formats.bad-json", line=error.lineno, column=error.colno)
        raise BadFile(where(why=_json_slip(error))) from None
    except RecursionError:
        raise BadFile(_TOO_DEEP) from None
    except ValueError:
        raise BadFile(phrase("formats.number-too-long")) from None


def _json_slip(error: json.JSONDecodeError) -> Text | str:
    """What a person did, where that can be told: Python says only what it expected."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return phrase("formats.slip-cut-short")
    if re.match(r".?,\s*[\]}]", before[-1:] + rest):
        return phrase("formats.slip-last-comma")
    slip = next((name for name, starts in _SLIPS.items() if rest.startswith(starts)), None)
    return phrase(f"formats.slip-{slip}") if slip else error.msg


def parse_toml(text: str) -> Json:
    try:
        data: Json = _plain(tomllib.loads(text))
    except RecursionError:
        raise BadFile(_TOO_DEEP) from None
    except ValueError as error:
        why = phrase("formats.slip-fence") if text.startswith(_SLIPS["fence"]) else str(error)[:200]
        raise BadFile(phrase("formats.bad-toml", why=why)) from None
    return data


def to_json(data: Json) -> str:
    """JSON for people: a line for each field, and for each item of a list."""

    def field(name: str, value: Any) -> str:
        indent = 2 if isinstance(value, list) and all(isinstance(v, str) for v in value) else None
        shown = json.dumps(value, ensure_ascii=False, indent=indent).replace("\n", "\n  ")
        return f"  {json.dumps(name)}: {shown}"

    return "{\n" + ",\n".join(field(*item) for item in data.items()) + "\n}\n"


def write_atomically(path: PathLike, content: str | bytes) -> None:
    """Replace the file in one step, so that a full disk or a kill leaves the old one whole."""
    target = Path(os.path.realpath(as_path(path)))
    draft = target.parent / f".{target.name[:100]}.{secrets.token_hex(4)}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise in_file(path, phrase("formats.not-saved", why=error.strerror)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def kind_of(data: object) -> FileKind | None:
    """What a JSON file is, by a field that only that kind has."""
    fields = data if isinstance(data, dict) else {}
    return next((kind for kind, field in _TELLTALES.items() if field in fields), None)


def other_kind(found: FileKind, wanted: str) -> BadFile:
    kinds = {"found": phrase(f"formats.kind-{found}"), "wanted": phrase(f"formats.kind-{wanted}")}
    return BadFile(phrase("formats.other-kind", **kinds))


def check_format(data: object, newest: int, kind: FileKind | None = None) -> None:
    """Refuse another kind of file, or a newer format, before its fields can confuse the reader."""
    found = kind_of(data)
    if kind and found and isinstance(data, dict) and _TELLTALES[kind] not in data:
        raise other_kind(found, kind)
    version = data.get("format") if isinstance(data, dict) else None
    if isinstance(version, int) and version > newest:
        raise BadFile(phrase("formats.newer-format", version=quote(version), newest=newest))


def _unique_names(pairs: list[tuple[str, Any]]) -> Json:
    table: Json = {}
    for name, value in pairs:
        if name in table:
            raise BadFile(phrase("formats.field-twice", name=quote(name)))
        table[name] = value
    return table


def _plain(data: Any, depth: int = 0) -> Any:
    """`data`, once known to be shallow and to hold only text that can be written out again."""
    if depth > MAX_DEPTH:
        raise BadFile(_TOO_DEEP)
    if isinstance(data, str) and re.search("[\ud800-\udfff]", data):
        raise BadFile(phrase("formats.broken-unicode"))
    if isinstance(data, dict | list):
        for item in [*data, *data.values()] if isinstance(data, dict) else data:
            _plain(item, depth + 1)
    return data
