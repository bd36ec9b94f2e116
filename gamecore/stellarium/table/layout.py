"""Where the six panels lie: in pairs on a wide table, or one under another on an upright one."""

from __future__ import annotations

from typing import NamedTuple

from gamecore.draw.shapes import Box, Point

WIDTH = 446
OFFER, STAGE, SEAT = 128, 92, 212
"""The heights of the three pairs of panels."""
CARD = 71
"""The width of a planet or an entity, of which six stand in a row."""


class Layout(NamedTuple):
    """The top left corner of each panel. Each is drawn from (0, 0), then shifted there."""

    planets: Point
    display: Point
    stage: Point
    supply: Point
    seats: tuple[Point, Point]

    @property
    def menu(self) -> Box:
        """A menu covers the cards on offer."""
        return Box.around([Box(*corner, WIDTH, OFFER) for corner in (self.planets, self.display)])


WIDE = Layout((2, 2), (452, 2), (2, 132), (452, 132), ((2, 226), (452, 226)))
TALL = Layout((2, 2), (2, 132), (2, 357), (2, 262), ((2, 452), (2, 666)))
