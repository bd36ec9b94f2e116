"""Sending a move's beats to motion.js, which plays them over the board."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamecore.draw import pen
from gamecore.draw.frames import Frame
from gamecore.draw.motion import Beat, Flight
from gamecore.draw.shapes import bounds, flatten
from gamecore.widgets.frame import markup
from gamecore.words.text import phrase

SPEEDS = {
    "slow": phrase("draw.speed-slow"),
    "normal": phrase("draw.speed-normal"),
    "fast": phrase("draw.speed-fast"),
    "off": phrase("draw.speed-off"),
}


class Film(NamedTuple):
    """Each beat with the HTML that stands over the board meanwhile, and how many of them wait.

    The last beat, and no other, has no event.
    """

    beats: Iterable[tuple[Beat, str]]
    waits: int = 0


def encoded(film: Film, frame: Frame, density: float) -> Iterator[str]:
    """Each beat as JSON: what to redraw before and after it, starting from `frame`."""
    for number, (beat, caption) in enumerate(film.beats):
        start, end = Frame(beat.start), Frame(beat.end)
        data = {
            "first": number == 0,
            "last": beat.event is None,
            "waitsInFilm": film.waits,
            **beat.pace._asdict(),
            "caption": caption,
            "density": density,
            "lift": pen.patch(*start.patch(frame), density),
            "change": pen.patch(*end.patch(start), density),
            "flights": [*map(_flight, beat.flights)],
        }
        yield json.dumps(data, separators=(",", ":"))
        frame = end


def _flight(flight: Flight) -> dict[str, object]:
    before, after, path = flight
    pieces = before or after, after
    boxes = [bounds(shape) for piece in pieces for shape in flatten(piece.shapes)]
    reach = max((math.hypot(max(-b.x, b.right), max(-b.y, b.bottom)) for b in boxes), default=0)
    how = {"path": path, "motion": after.motion, "during": after.during}
    return {"looks": [*map(pen.look, pieces)], "reach": round(reach), **how}


def speed_control(lang: str) -> str:
    """The page's script sets it and remembers it, so it needs no kernel."""
    options = (f'<option value="{k}">{markup.escape(v, lang)}</option>' for k, v in SPEEDS.items())
    label = markup.escape(phrase("draw.speed"), lang)
    return f'<label class="gc-speed">{label} <select>{"".join(options)}</select></label>'
