"""Moves marked on the board, as hints and analyses show them: a frame, a label and an arrow."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gamecore.draw import theme
from gamecore.draw.routes import Route
from gamecore.draw.scene import Area, Scene
from gamecore.draw.shapes import Point
from gamecore.engine.moves import Move

_LABEL_SIZE = 13
_CARD_WIDTH = 90
"""A wider area has its name at its top left, so its label goes to the right."""


class Mark(NamedTuple):
    move: Move
    colour: str
    label: str
    traced: bool = True
    """Show its whole route. If not, it marks the next click, unless a better move has that."""


def contrasted(played: Move, better: Move) -> list[Mark]:
    return [Mark(better, theme.GREEN, "✓"), Mark(played, theme.DANGER, "✗")]


def draw_marks(
    scene: Scene, marks: Sequence[Mark], routes: Mapping[Move, Route], picked: tuple[str, ...]
) -> None:
    """`marks` come best first."""
    taken: Counter[str] = Counter()
    labels = []
    for mark in marks:
        areas = _left_to_click(scene, mark, routes.get(mark.move, ()), picked)
        if not areas or (not mark.traced and taken[areas[0].key]):
            continue
        first, last = areas[0], areas[-1] if mark.traced else areas[0]
        for area in {first.key: first, last.key: last}.values():
            if not taken[area.key]:
                fill = theme.fade(mark.colour, 0.22) if area.key == last.key else None
                scene.rect(*area.box.grown(-1), fill, stroke=mark.colour, width=3, radius=6)
        if first.key != last.key:
            scene.arrow(_edge(first, last), _edge(last, first), mark.colour, 2.5)
        if mark.label:
            labels.append((last, taken[last.key], mark))
        taken.update({first.key, last.key})
    for area, rank, mark in labels:  # last, so that no arrow crosses one
        span = theme.text_width(mark.label, _LABEL_SIZE, True) + 9
        x = area.x + rank * (span + 1)
        if area.w > _CARD_WIDTH:
            x = area.x + area.w - span - rank * (span + 1)
        scene.rect(x, area.y, span, 18, mark.colour, stroke=theme.DARK, radius=8)
        scene.text(x + span / 2, area.y + 9, mark.label, _LABEL_SIZE, theme.DARK, bold=True)


def _left_to_click(scene: Scene, mark: Mark, route: Route, picked: tuple[str, ...]) -> list[Area]:
    """The areas of the route that this scene has, from the present selection on."""
    if direct := [area for area in scene.areas if area.move == mark.move]:
        return direct[-1:]
    picks = [click.picked for click in route]
    if picked not in picks and not mark.traced:
        return []
    boxes = {area[1:5] for area in scene.areas}
    targets = [click.target for click in route[picks.index(picked) if picked in picks else 0 :]]
    return [target for target in targets if isinstance(target, Area) and target[1:5] in boxes]


def _edge(area: Area, towards: Area) -> Point:
    """Where the line between two areas' centres leaves the first."""
    (x, y), (far_x, far_y) = area.box.centre, towards.box.centre
    dx, dy = far_x - x, far_y - y
    across, down = (
        size / 2 / abs(d) if d else math.inf for size, d in ((area.w, dx), (area.h, dy))
    )
    share = min(across, down, 0.45)
    return x + dx * share, y + dy * share
