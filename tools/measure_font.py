"""Write `gamecore/draw/widths.json`: the widths of DejaVu Sans, so that layout needs no font."""

import json
from pathlib import Path

from PIL.ImageFont import Layout

from gamecore.draw import raster, theme

# Latin, Greek and Cyrillic; punctuation, arrows, mathematics, shapes and dingbats.
RANGES = [(0x20, 0x250), (0x300, 0x460), (0x2000, 0x2070), (0x2190, 0x2270), (0x25A0, 0x27C0)]


def widths(bold: bool) -> dict[int, str]:
    """The characters of each width, in thousandths of the size."""
    font = raster.font(1000, bold).font_variant(layout_engine=Layout.BASIC)
    found: dict[int, str] = {}
    for character in (chr(code) for span in RANGES for code in range(*span)):
        width = round(font.getlength(character))
        found[width] = found.get(width, "") + character
    return dict(sorted(found.items()))


if __name__ == "__main__":
    table = json.dumps({"plain": widths(False), "bold": widths(True)}, ensure_ascii=False)
    Path(theme.__file__).with_name("widths.json").write_text(table + "\n", "utf-8")
