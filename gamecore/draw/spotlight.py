"""Showing what matters on any finished scene: light some parts, hide others, close in.

Parts are named as `Scene.boxes` finds them.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from gamecore.draw import theme
from gamecore.draw.collage import Collage, cuttings, merged, packed
from gamecore.draw.crop import cropped, scaled
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Piece

_DIMMED = theme.fade(theme.GROUND, 0.62)
_HALO = 3
_CONTEXT = 28
"""What a close-up keeps in view around its parts."""
_MOST_ZOOM, _LEAST_ZOOM = 2.4, 1.15
_GUTTER, _LEAST_COLUMN = 4, 220
_TITLE_LINE, _TITLE_MARGIN = 16, 8


def light(scene: Scene, names: Iterable[str]) -> None:
    """Frame these parts, and dim the rest. If none is on the board, nothing changes."""
    lit = merged((_whole_pixels(box.grown(_HALO)) for box in scene.boxes(names)), _make_one_box)
    if lit:
        for box in _without(scene.frame, lit):
            scene.rect(*box, _DIMMED)
    for box in lit:
        scene.rect(*box.within(scene.frame.grown(-1)), stroke=theme.LIT, width=1.5, radius=3)


def hide(scene: Scene, names: Iterable[str], but: Iterable[str] = ()) -> None:
    """Cover these parts, and take their areas away. The parts in `but` show through."""
    spared = [_whole_pixels(box.grown(_HALO)) for box in scene.boxes(but)]
    hidden = (_whole_pixels(box.grown(1)) for box in scene.boxes(names))
    covers = [cover for box in hidden for cover in _without(box, spared)]
    for cover in covers:
        scene.rect(*cover, theme.GROUND)
    # In motion, a piece would fly over its cover.
    for index, piece in enumerate(scene.shapes):
        if isinstance(piece, Piece) and any(cover.has(*piece.pose[:2]) for cover in covers):
            drawn = () if piece.fleeting else piece.shapes
            scene.shapes[index] = piece._replace(shapes=drawn, key=None, path=())
    scene.areas = [a for a in scene.areas if not any(c.has(*a.box.centre) for c in covers)]


def close_in(scene: Scene, names: Iterable[str]) -> Scene:
    """A scene of the same size that shows these parts large. Itself, if they fill it already."""
    if not (boxes := scene.boxes(names)):
        return scene
    window = _window(scene, Box.around(boxes), scene.width, scene.height)
    if scene.width / window.w < _LEAST_ZOOM:
        return scene
    close = Scene(scene.width, scene.height, scene.lang)
    _paste(close, close.frame, scene, window)
    return close


def side_by_side(plans: Sequence[tuple[object, Scene]], names: Iterable[str] = ()) -> Scene:
    """The same parts of several scenes, each under its title, and never smaller than they were.

    Parts that lie too far apart are cut out and set together. If need be, the page grows.
    """
    scenes, names = [scene for _, scene in plans], list(names)
    width, height, tall = scenes[0].width, scenes[0].height, scenes[0].tall
    parts = [box for scene in scenes for box in scene.boxes(names)] or [scenes[0].frame]
    titles = [scenes[0].say(title) for title, _ in plans]
    most = min(len(plans), width // _LEAST_COLUMN)
    columns = range(1, most + 1) if tall else range(most, 0, -1)
    grid, collage = _arrangement(scenes, parts, [_grid(titles, n, width, height) for n in columns])
    across, down = grid.across, math.ceil(max(grid.down, collage.height))
    page = Scene(width, max(height, grid.rows * (grid.heading + down)), scenes[0].lang)
    for number, (title, scene) in enumerate(zip(titles, scenes, strict=True)):
        row, column = divmod(number, grid.columns)
        x, y = column * (across + _GUTTER), row * (grid.heading + down)
        left = x + (across - collage.width) / 2
        top = y + grid.heading + (down - collage.height) / 2
        for window, place in collage.cuttings:
            there = place._replace(x=left + place.x, y=top + place.y)
            _paste(page, there, scene, window, f"{number + 1} ")
        page.rect(x, y, across, grid.heading, theme.RAISED)
        first_line = y + (grid.heading - (_lines(title, across) - 1) * _TITLE_LINE) / 2
        page.paragraph(x + _TITLE_MARGIN, first_line, title, across - 2 * _TITLE_MARGIN, bold=True)
        page.rect(x + 0.5, y + 0.5, across - 1, grid.heading + down - 1, stroke=theme.LINE)
    return page


class _Grid(NamedTuple):
    """Each plan has a title `heading` high, and under it a room of `across` by `down`."""

    columns: int
    rows: int
    heading: int
    across: float
    down: float


def _grid(titles: Sequence[str], columns: int, width: int, height: int) -> _Grid:
    rows, across = math.ceil(len(titles) / columns), (width + _GUTTER) / columns - _GUTTER
    heading = max(2, *(_lines(title, across) for title in titles)) * _TITLE_LINE + 4
    return _Grid(columns, rows, heading, across, max(heading, height // rows - heading))


def _lines(title: str, across: float) -> int:
    return len(theme.wrap(title, across - 2 * _TITLE_MARGIN, 12, bold=True))


def _arrangement(
    scenes: Sequence[Scene], parts: Sequence[Box], grids: Sequence[_Grid]
) -> tuple[_Grid, Collage]:
    """A grid, and what each plan shows in it: the most that fits, or else the least."""
    too_high = []
    for boxes, grid in product(cuttings(scenes, parts), grids):
        across, down = grid.across, grid.down
        window = _window(scenes[0], Box.around(boxes), across, down)
        if window.w <= across:
            return grid, Collage([(window, Box(0, 0, across, down))], across, down)
        for zoom in (2, 1.6, 1.3, 1):
            collage = packed(boxes, across, zoom)
            if collage.width <= across and collage.height <= down:
                return grid, collage
        if collage.width <= across or grid.columns == 1:
            too_high.append((grid.rows * (collage.height + grid.heading), grid, collage))
    return min(too_high)[1:]


def _window(scene: Scene, wanted: Box, width: float, height: float) -> Box:
    """The part of the scene to show in a place of that size."""
    wanted = wanted.grown(_CONTEXT).within(scene.frame)
    zoom = min(_MOST_ZOOM, width / wanted.w, height / wanted.h)

    def start(middle: float, length: float, whole: float) -> float:
        spare = whole - length
        return min(max(middle - length / 2, 0), spare) if spare > 0 else spare / 2

    (x, y), w, h = wanted.centre, width / zoom, height / zoom
    return Box(start(x, w, scene.width), start(y, h, scene.height), w, h)


def _paste(page: Scene, place: Box, scene: Scene, window: Box, prefix: str = "") -> None:
    k = place.w / window.w
    dx, dy = place.x - window.x * k, place.y - window.y * k

    def moved(box: Box) -> Box:
        return Box(box.x * k + dx, box.y * k + dy, box.w * k, box.h * k).within(place)

    page.shapes += [scaled(item, k, dx, dy) for item in cropped(scene.shapes, window)]
    for area in scene.areas:
        if window.meets(area.box):
            page.areas.append(area._replace(key=prefix + area.key, **moved(area.box)._asdict()))
    for name, boxes in scene.parts.items():
        for box in filter(window.meets, boxes):
            page.part(name, *moved(box))


def _whole_pixels(box: Box) -> Box:
    """So that no seam shows between two boxes that touch."""
    x, y = math.floor(box.x), math.floor(box.y)
    return Box(x, y, math.ceil(box.right) - x, math.ceil(box.bottom) - y)


def _make_one_box(a: Box, b: Box) -> bool:
    in_line = a[::2] == b[::2] or a[1::2] == b[1::2]
    return a.holds(b) or b.holds(a) or (in_line and a.meets(b))


def _without(box: Box, holes: Iterable[Box]) -> Iterator[Box]:
    """The box less its holes, in strips."""
    holes = sorted(hole.within(box) for hole in holes if hole.meets(box))
    levels = {box.y, box.bottom, *(y for hole in holes for y in (hole.y, hole.bottom))}
    for top, bottom in pairwise(sorted(levels)):
        x = box.x
        for hole in holes:
            if hole.y <= top < hole.bottom:
                if hole.x > x:
                    yield Box(x, top, hole.x - x, bottom - top)
                x = max(x, hole.right)
        if x < box.right:
            yield Box(x, top, box.right - x, bottom - top)
