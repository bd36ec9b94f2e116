"""Boards for paper: the dark ground turns pale and the writing dark, and pieces keep their colours.

A plain negative would not do: the rules tell white dice and ships from the others.
"""

from __future__ import annotations

import colorsys
from functools import cache

from PIL import Image, ImageChops, ImageFilter

from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Label, Shape, bounds, flatten

_DARK = 0.42
"""A colour of less lightness is ground, and any other is a piece or writing."""
_INK = "#30364a"
_STROKE = 5
"""In a saved picture, in pixels: what is light and thicker than this is a piece."""


def on_paper(scene: Scene) -> Scene:
    paper = scene.copy()
    paper.shapes = []
    opaque: list[tuple[Box, bool]] = []  # each with whether it has kept its colour
    for shape in flatten(scene.shapes):
        box = bounds(shape)
        middle = Box(*box.centre, 0, 0) if isinstance(shape, Label) else box
        on_a_piece = next((kept for under, kept in reversed(opaque) if under.holds(middle)), False)
        paper.shapes.append(shape if on_a_piece else _repainted(shape))
        if not isinstance(shape, Label) and shape.fill and len(shape.fill) == 7:
            opaque.append((box, on_a_piece or _lightness(shape.fill) >= _DARK))
    return paper


def lightened(picture: Image.Image) -> Image.Image:
    """The same for a board of which only the pixels were saved. A light picture stays as it is."""
    picture = picture.convert("RGB")
    grey = picture.convert("L")
    if grey.resize((1, 1), Image.Resampling.BOX).tobytes()[0] > 255 * _DARK:
        return picture
    _, *colour = picture.convert("YCbCr").split()
    negative = grey.point(lambda level: min(255, max(0, 300 - level * 4 // 3)))
    paper = Image.merge("YCbCr", (negative, *colour)).convert("RGB")
    paper.paste("white", mask=grey.point(lambda level: 255 * (level < 28)))  # no tint on the ground
    light = grey.point(lambda level: 255 * (level > 255 * _DARK))
    cores = light.filter(ImageFilter.BoxBlur(2 * _STROKE)).point(lambda level: 255 * (level > 160))
    near_a_core = cores.filter(ImageFilter.BoxBlur(2 * _STROKE)).point(
        lambda level: 255 * bool(level)
    )
    outlined = light.filter(ImageFilter.BoxBlur(2)).point(lambda level: 255 * bool(level))
    return Image.composite(
        picture, paper, ImageChops.lighter(cores, ImageChops.darker(near_a_core, outlined))
    )


def _repainted(shape: Shape) -> Shape:
    if isinstance(shape, Label):
        return shape._replace(colour=_ink(shape.colour))
    stroke = shape.stroke and _ink(shape.stroke)
    if shape.fill and _lightness(shape.fill) < _DARK:
        return shape._replace(fill=_pale(shape.fill), stroke=stroke)
    if shape.fill and len(shape.fill) == 7 and _lightness(shape.fill) > 0.8:  # white on white
        return shape._replace(stroke=stroke or _INK, width=max(shape.width, 1))
    return shape._replace(stroke=stroke)


@cache
def _hls(colour: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(colour[1:7])))


def _lightness(colour: str) -> float:
    return _hls(colour)[1]


def _pale(colour: str) -> str:
    return _with_lightness(colour, min(1, 1.08 - _lightness(colour) * 0.8))


def _ink(colour: str) -> str:
    """What stood out more from the dark stands out more from the white."""
    return _with_lightness(colour, min(0.7, max(0.12, 0.95 - _lightness(colour) * 0.9)))


def _with_lightness(colour: str, lightness: float) -> str:
    hue, _, saturation = _hls(colour)
    parts = colorsys.hls_to_rgb(hue, lightness, saturation)
    return f"#{bytes(round(255 * part) for part in parts).hex()}{colour[7:]}"
