"""A scene as a still picture."""

from __future__ import annotations

import base64
from typing import TYPE_CHECKING

from gamecore import host
from gamecore.draw import svg, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Rect
from gamecore.words.text import Text

if TYPE_CHECKING:
    from PIL.Image import Image

CAPTION_HEIGHT = 24
STAND_IN = "gc-stand-in"
"""The class of a second copy of a widget's picture, which a notebook shows if it is not live."""
Bundle = tuple[dict[str, object], dict[str, object]]


def image(scene: Scene, scale: int = 2) -> Image:
    from gamecore.draw import raster

    return raster.image(scene, scale)


def png(scene: Scene, scale: int = 2) -> bytes:
    from gamecore.draw import raster

    return raster.png(scene, scale)


def data_url(content: bytes, mime: str = "image/png") -> str:
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"


def svg_url(scene: Scene) -> str:
    return data_url(svg.document(scene).encode(), "image/svg+xml")


def bundle(scene: Scene, description: str) -> Bundle:
    """A notebook output. PNG where it can be made, because an untrusted notebook shows no SVG."""
    if not host.can_paint():
        return {"image/svg+xml": svg.document(scene), "text/plain": description}, {}
    data: dict[str, object] = {
        "image/png": base64.b64encode(png(scene)).decode(),
        "text/plain": description,
    }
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
