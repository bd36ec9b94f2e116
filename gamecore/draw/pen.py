"""Shapes as calls to a browser's 2D canvas, for the board at rest and in motion alike."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

from gamecore.draw import theme
from gamecore.draw.shapes import Box, Circle, Label, Piece, Poly, Rect, Shape, flatten

Call = tuple[str, tuple[object, ...]]
"""A method and its arguments, or a style and its value."""


def patch(boxes: Sequence[Box], shapes: Iterable[Shape], density: float) -> list[Call]:
    """Draw inside some boxes only. `density` is the canvas's pixels for each of the scene's."""
    if not boxes:
        return []
    calls = [_call("save"), _call("setTransform", density, 0, 0, density, 0, 0), _call("beginPath")]
    calls += [_call("rect", *box) for box in boxes]
    calls += [_call("clip"), _call("lineJoin", "round"), _call("lineCap", "round")]
    current: dict[str, object] = {}
    for shape in shapes:
        styles, strokes = _calls_for(shape)
        calls += [style for style in styles if current.get(style[0]) != style[1]]
        calls += strokes
        current.update(styles)
    return [*calls, _call("restore")]


def look(piece: Piece) -> list[Call]:
    """A piece around (0, 0). Each shape sets all its styles, so that two looks line up."""
    return [
        call for shape in flatten(piece.shapes) for calls in _calls_for(shape) for call in calls
    ]


def _call(name: str, *values: object) -> Call:
    return name, values


@lru_cache(maxsize=4096)
def _calls_for(shape: Shape) -> tuple[list[Call], list[Call]]:
    """The styles that a shape needs, and what draws it. Most shapes outlast many redraws."""
    if isinstance(shape, Label):
        font = f"{'bold ' if shape.bold else ''}{shape.size}px {theme.FONT_FAMILY}"
        setting = [_call("font", font), _call("textAlign", shape.align)]
        return [*setting, _call("fillStyle", shape.colour)], _write(shape)
    styles = [_call("fillStyle", shape.fill)] if shape.fill else []
    if shape.stroke:
        styles += [_call("strokeStyle", shape.stroke), _call("lineWidth", shape.width)]
    elif shape.fill and isinstance(shape, Rect) and not shape.radius:
        return styles, [_call("fillRect", *shape[:4])]
    paints = [_call(name) for name in ("fill", "stroke") if getattr(shape, name)]
    return styles, [_call("beginPath"), *_trace(shape), *paints]


def _trace(shape: Rect | Circle | Poly) -> list[Call]:
    if isinstance(shape, Circle):
        return [_call("arc", shape.x, shape.y, shape.r, 0, 6.2832)]
    if isinstance(shape, Poly):
        lines = [_call("lineTo", round(x, 1), round(y, 1)) for x, y in shape.points]
        return [*lines, _call("closePath")] if shape.closed else lines
    left, top, right, bottom = shape.x, shape.y, shape.x + shape.w, shape.y + shape.h
    corners = [(right, top), (right, bottom), (left, bottom), (left, top), (right, top)]
    arcs = [_call("arcTo", *a, *b, shape.radius) for a, b in pairwise(corners)]
    return [_call("moveTo", left + shape.radius, top), *arcs, _call("closePath")]


def _write(label: Label) -> list[Call]:
    drop, limit = label.size * theme.BASELINE, label.span + 2
    if not label.angle:
        return [_call("fillText", label.text, label.x, round(label.y + drop, 1), limit)]
    return [
        _call("save"),
        _call("translate", label.x, label.y),
        _call("rotate", math.radians(label.angle)),
        _call("fillText", label.text, 0, drop, limit),
        _call("restore"),
    ]
