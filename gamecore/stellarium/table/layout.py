"""Where things lie, on a wide table and on a phone.

The seats and the fragments never move. The room above them goes to what is happening now: the
`planets` and the `display` while a player chooses, or else the `card` that is being tried, the
`bench` where its meteorites collide or its dice roll, and what stands `aside`.
"""

from __future__ import annotations

from typing import NamedTuple

from gamecore.draw.scene import PHONE
from gamecore.draw.shapes import Box

UPRIGHT = PHONE, 836


class Layout(NamedTuple):
    planets: Box
    display: Box
    card: Box
    bench: Box
    aside: Box
    button: Box
    dialog: Box
    fragments: Box
    signpost: Box
    seats: tuple[Box, Box]


WIDE = Layout(
    planets=Box(228, 2, 670, 121),
    display=Box(228, 125, 670, 121),
    card=Box(2, 2, 222, 244),
    bench=Box(228, 2, 444, 244),
    aside=Box(676, 2, 222, 244),
    button=Box(690, 178, 194, 56),
    dialog=Box(2, 2, 222, 244),
    fragments=Box(358, 250, 184, 146),
    signpost=Box(358, 398, 184, 40),
    seats=(Box(2, 250, 352, 188), Box(546, 250, 352, 188)),
)
TALL = Layout(
    planets=Box(2, 2, 352, 160),
    display=Box(2, 164, 352, 188),
    card=Box(2, 2, 352, 82),
    bench=Box(2, 86, 352, 220),
    aside=Box(2, 308, 352, 44),
    button=Box(218, 309, 134, 42),
    dialog=Box(2, 164, 352, 188),
    fragments=Box(2, 356, 200, 96),
    signpost=Box(206, 380, 148, 48),
    seats=(Box(2, 456, 352, 188), Box(2, 646, 352, 188)),
)


def grid(box: Box, count: int, columns: int, top: float = 0) -> list[Box]:
    """Equal cells, a little apart, that fill the box from `top` down."""
    rows = max(1, -(-count // columns))
    w, h = box.w / columns, (box.h - top) / rows
    corners = ((box.x + n % columns * w, box.y + top + n // columns * h) for n in range(count))
    return [Box(x, y, w, h).grown(-1.5) for x, y in corners]
