"""A scene as pixels, by Pillow. Import it only where `host.can_paint()`."""

from __future__ import annotations

import io
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Circle, Label, Poly, Shape, flatten

_ANCHORS = {"left": "lm", "center": "mm", "right": "rm"}


def image(scene: Scene, scale: int = 2) -> Image.Image:
    canvas = Image.new("RGB", (scene.width * scale, scene.height * scale), theme.GROUND)
    pen = ImageDraw.Draw(canvas, "RGBA")
    for shape in flatten(scene.shapes):
        if isinstance(shape, Label):
            _write(canvas, pen, shape, scale)
        else:
            _paint(pen, shape, scale)
    return canvas


def png(scene: Scene, scale: int = 2) -> bytes:
    """With a palette, which keeps saved notebooks small."""
    file = io.BytesIO()
    image(scene, scale).quantize(256, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


@cache
def font(size: float, bold: bool) -> ImageFont.FreeTypeFont:
    """DejaVu Sans, which comes with matplotlib and has the accents and signs that we use."""
    spec = find_spec("matplotlib")
    assert spec is not None and spec.origin is not None
    folder = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf"
    return ImageFont.truetype(folder / f"DejaVuSans{'-Bold' if bold else ''}.ttf", size)


def _paint(pen: ImageDraw.ImageDraw, shape: Shape, k: int) -> None:
    assert not isinstance(shape, Label)
    width = max(1, round(shape.width * k)) if shape.stroke else 0
    out = width / 2  # Pillow strokes inside the outline, a canvas astride it
    if isinstance(shape, Poly):
        points = [(x * k, y * k) for x, y in shape.points]
        if shape.fill:
            pen.polygon(points, shape.fill)
        if shape.stroke:
            pen.line(points + points[:2] if shape.closed else points, shape.stroke, width, "curve")
    elif isinstance(shape, Circle):
        x, y, r = shape.x * k, shape.y * k, shape.r * k + out
        pen.ellipse((x - r, y - r, x + r, y + r), shape.fill, shape.stroke, width)
    else:
        left, top = round(shape.x * k - out), round(shape.y * k - out)
        right, bottom = round((shape.x + shape.w) * k + out), round((shape.y + shape.h) * k + out)
        box = (left, top, max(left, right - 1), max(top, bottom - 1))
        radius = min(int(shape.radius * k), (min(right - left, bottom - top) - 4) // 2)
        pen.rounded_rectangle(box, max(0, radius), shape.fill, shape.stroke, width)


def _write(canvas: Image.Image, pen: ImageDraw.ImageDraw, label: Label, k: int) -> None:
    face, anchor = font(label.size * k, label.bold), _ANCHORS[label.align]
    if not label.angle % 360:
        pen.text((label.x * k, label.y * k), label.text, label.colour, face, anchor)
        return
    reach = round((label.span + label.size) * k)
    mask = Image.new("L", (2 * reach, 2 * reach))
    ImageDraw.Draw(mask).text((reach, reach), label.text, 255, face, anchor)
    corner = (round(label.x * k) - reach, round(label.y * k) - reach)
    canvas.paste(label.colour[:7], corner, mask.rotate(-label.angle, Image.Resampling.BICUBIC))
