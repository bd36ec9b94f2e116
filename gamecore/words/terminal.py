"""Printing that a user's text cannot disturb."""

from __future__ import annotations

import codecs
import io
import re
import sys

_PLAIN = {"−": "-", "–": "-", "→": "->", "←": "<-", "≥": ">=", "≤": "<=", "×": "x", "’": "'"}
_PLAIN |= {"…": "...", "·": "-", "\u00a0": " ", "\u202f": " "}


def spare_old_encodings() -> None:
    """Output redirected on Windows is cp1252, which lacks some of our signs."""

    def plainer(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return _PLAIN.get(error.object[error.start], "?"), error.start + 1

    codecs.register_error("gamecore.plainer", plainer)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="gamecore.plainer")


def one_line(text: object) -> str:
    """With no line break, and nothing that a terminal would obey or that turns text around."""
    return re.sub("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", str(text))


def tell(text: object) -> None:
    print(one_line(text), flush=True)
