"""A scene as SVG. Every text is escaped, so a user's words stay words."""

from __future__ import annotations

import html
import re

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Circle, Label, Poly, Shape, flatten
from gamecore.words.text import say

_ANCHORS = {"left": "start", "right": "end"}
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def document(scene: Scene, title: object = "") -> str:
    """A whole SVG file, or an element to set in a page."""
    lines = [opening(scene), f"<title>{_escape(say(title, scene.lang))}</title>", *elements(scene)]
    return "\n".join([*lines, "</svg>\n"])


def opening(scene: Scene) -> str:
    """The `svg` tag, with the styles that its elements inherit."""
    size = f'width="{scene.width}" height="{scene.height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {scene.width} {scene.height}" {size}'
        f' role="img" font-family="{theme.FONT_FAMILY}" text-anchor="middle" fill="none"'
        ' stroke-linejoin="round" stroke-linecap="round">'
    )


def elements(scene: Scene) -> list[str]:
    return [_element(shape) for shape in flatten(scene.shapes)]


def tips(scene: Scene) -> list[str]:
    """Unpainted rectangles that explain what lies under the pointer."""
    return [
        _tag(
            "rect",
            {"x": a.x, "y": a.y, "width": a.w, "height": a.h, "pointer-events": "all"},
            f"<title>{_escape(say(a.tip, scene.lang))}</title>",
        )
        for a in scene.areas
        if a.tip
    ]


def _element(shape: Shape) -> str:
    if isinstance(shape, Label):
        return _text(shape)
    style = {**_paint("fill", shape.fill), **_paint("stroke", shape.stroke)}
    if shape.stroke and shape.width != 1:
        style["stroke-width"] = shape.width
    if isinstance(shape, Poly):
        points = " ".join(f"{_number(x)},{_number(y)}" for x, y in shape.points)
        return _tag("polygon" if shape.closed else "polyline", {"points": points, **style})
    if isinstance(shape, Circle):
        return _tag("circle", {"cx": shape.x, "cy": shape.y, "r": shape.r, **style})
    box = {"x": shape.x, "y": shape.y, "width": shape.w, "height": shape.h}
    if not (shape.radius or shape.stroke) and len(shape.fill or "") == 9:
        style["shape-rendering"] = "crispEdges"  # or a seam shows between two strips of a veil
    return _tag("rect", {**box, "rx": shape.radius or None, **style})


def _text(label: Label) -> str:
    turn = f"rotate({_number(label.angle)} {_number(label.x)} {_number(label.y)})"
    attributes = {
        "x": label.x,
        "y": label.y + label.size * theme.BASELINE,
        "font-size": label.size,
        "font-weight": "bold" if label.bold else None,
        "text-anchor": _ANCHORS.get(label.align),
        "transform": turn if label.angle else None,
        **_paint("fill", label.colour),
    }
    return _tag("text", attributes, _escape(label.text))


def _paint(name: str, colour: str | None) -> dict[str, object]:
    """Slide programs do not read a colour with eight digits, so its opacity stands apart."""
    if colour and len(colour) == 9 and colour.startswith("#"):
        return {name: colour[:7], f"{name}-opacity": int(colour[7:], 16) / 255}
    return {name: colour}


def _tag(name: str, attributes: dict[str, object], content: str = "") -> str:
    given = "".join(
        f' {key}="{_number(value) if isinstance(value, float) else _escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{given}>{content}</{name}>" if content else f"<{name}{given}/>"


def _number(value: float) -> str:
    return f"{round(value, 2):g}"


def _escape(text: str) -> str:
    return html.escape(_NOT_XML.sub("\ufffd", text))
