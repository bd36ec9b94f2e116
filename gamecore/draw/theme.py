"""Colours and type. A board brings its own dark ground, so it reads the same in any page theme."""

from __future__ import annotations

import json
import re
from functools import cache, lru_cache
from pathlib import Path

GROUND = "#0e1424"
PANEL = "#1a2338"
RAISED = "#27324d"
LINE = "#43516f"
INK = "#f2f5fb"
MUTED = "#a9b5ce"
DARK = "#10141f"
PICKED = "#ffd75e"
LEGAL = "#6ff0c0"
LIT = "#dfe8ff"
TRAIL = "#fff4d6"
DANGER = "#ff6b6b"

RED = "#f0625d"
ORANGE = "#f5a04a"
YELLOW = "#f2d04b"
GREEN = "#52c788"
BLUE = "#5aa9f5"
PURPLE = "#bd8cff"
GREY = "#8e99ad"

# Verdana has DejaVu's widths, so text measured here fits where DejaVu is not installed.
FONT_FAMILY = "'DejaVu Sans', Verdana, sans-serif"
BASELINE = 0.35
"""How far the baseline lies under the middle of a line, as a share of its size."""
SMALLEST = 12
"""The least size of text. A board is shown at least as large as its scene."""


def fade(colour: str, opacity: float) -> str:
    return f"{colour[:7]}{round(opacity * 255):02x}"


@lru_cache(maxsize=1024)
def blend(colour: str, other: str, share: float) -> str:
    """An opaque colour, `share` of the way from `colour` to `other`."""
    pairs = zip(bytes.fromhex(colour[1:7]), bytes.fromhex(other[1:7]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


@cache
def _widths(bold: bool) -> dict[str, int]:
    """Of DejaVu Sans, in thousandths of the size. `tools/measure_font.py` writes the table."""
    table = json.loads(Path(__file__).with_name("widths.json").read_text("utf-8"))
    widths = table["bold" if bold else "plain"].items()
    return {character: int(width) for width, characters in widths for character in characters}


@lru_cache(maxsize=4096)
def _unit_width(text: str, bold: bool) -> float:
    widths = _widths(bold)
    return sum(widths.get(character, 1000) for character in text) / 1000


def text_width(text: str, size: float, bold: bool = False) -> float:
    return _unit_width(text, bold) * size


def wrap(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    # French sets these marks apart by a space, but never breaks a line there.
    for word in re.findall(r"(?:« )?\S+(?: [:;?!»%]\S*)*", " ".join(text.split())):
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
