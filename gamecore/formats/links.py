"""A link that carries its own data, in the part of an address that no server is sent.

It is `open.html#1.DATA`: the format's number, then JSON in UTF-8, compressed by zlib and written
in URL-safe Base64 with no padding. zlib's checksum tells a damaged link from a whole one.
"""

from __future__ import annotations

import base64
import json
import re
import zlib
from urllib.parse import unquote

from gamecore.formats import files
from gamecore.words.errors import BadFile
from gamecore.words.text import phrase

LINK_FORMAT = 1
PAGE = "open.html"
MAX_CHARACTERS = 30_000
MAX_UNPACKED = 300_000


def write(data: files.Json) -> str:
    """What follows the address's "#"."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
    # Messaging apps leave a last "-" or "_" out of a link. With a zero byte, it ends with "A".
    packed = base64.urlsafe_b64encode(zlib.compress(text, 9) + b"\0").decode().rstrip("=")
    if len(text) > MAX_UNPACKED or len(packed) > MAX_CHARACTERS:
        raise BadFile(phrase("links.too-large"))
    return f"{LINK_FORMAT}.{packed}"


def read(link: str) -> object:
    """From a whole address or its end, even folded by a mail or followed by a sentence's stop."""
    if len(link) > 3 * MAX_CHARACTERS:
        raise BadFile(phrase("links.too-large"))
    found = re.match(r"(\d{1,6})\.([\w-]*)", _fragment(link), re.ASCII)
    if not found:
        raise BadFile(phrase("links.not-a-link"))
    files.check_format({"format": int(found[1])}, LINK_FORMAT)
    if len(found[2]) > MAX_CHARACTERS:
        raise BadFile(phrase("links.too-large"))
    return files.parse_json(files.decode(_unpacked(found[2])))


def _fragment(link: str) -> str:
    return "".join(unquote(link).rpartition("#")[2].split())


def _unpacked(packed: str) -> bytes:
    unzip = zlib.decompressobj()
    try:
        # Zeros complete the last group of four, wherever the link was cut.
        compressed = base64.urlsafe_b64decode(packed + "A" * (-len(packed) % 4))
        text = unzip.decompress(compressed, MAX_UNPACKED + 1)
    except zlib.error:
        raise BadFile(phrase("links.damaged")) from None
    if len(text) > MAX_UNPACKED:
        raise BadFile(phrase("links.too-large"))
    if not unzip.eof:
        raise BadFile(phrase("links.damaged"))
    return text
