"""A scene as a still picture."""

from __future__ import annotations

import base64
import io
from typing import Any

from PIL import Image, ImageDraw

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Circle, Label, Poly, Rect, Shape, flatten
from gamecore.words.text import Text

_ANCHORS = {"left": "lm", "center": "mm", "right": "rm"}
CAPTION_HEIGHT = 24
Bundle = tuple[dict[str, Any], dict[str, Any]]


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


def data_url(content: bytes, mime: str = "image/png") -> str:
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"


def bundle(scene: Scene, description: str) -> Bundle:
    """A notebook output. PNG, because an untrusted notebook shows no SVG."""
    data = {"image/png": base64.b64encode(png(scene)).decode(), "text/plain": description}
    return data, {"image/png": {"width": scene.width}}


def captioned(scene: Scene, above: list[Text | str], below: Text | str = "") -> Scene:
    """The scene with paragraphs over it, the first in bold, and a line under it."""
    page = Scene(scene.width, 0, scene.lang)
    y = 16.0
    for number, text in enumerate(text for text in above if text):
        y = page.paragraph(12, y, text, scene.width - 24, 13, bold=number == 0) + 4
    top = round(y - 6) if any(above) else 0
    with page.piece(0, top):
        page.shapes.extend(scene.shapes)
    page.height = top + scene.height + (CAPTION_HEIGHT if below else 0)
    page.text(page.width / 2, page.height - 12, below, 12, theme.PICKED, bold=True)
    page.shapes.insert(0, Rect(0, 0, page.width, page.height, theme.GROUND, None, 0, 0))
    return page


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
    font, anchor = theme.font(label.size * k, label.bold), _ANCHORS[label.align]
    if not label.angle % 360:
        pen.text((label.x * k, label.y * k), label.text, label.colour, font, anchor)
        return
    reach = round((label.span + label.size) * k)
    mask = Image.new("L", (2 * reach, 2 * reach))
    ImageDraw.Draw(mask).text((reach, reach), label.text, 255, font, anchor)
    corner = (round(label.x * k) - reach, round(label.y * k) - reach)
    canvas.paste(label.colour[:7], corner, mask.rotate(-label.angle, Image.Resampling.BICUBIC))
