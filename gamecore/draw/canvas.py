"""A scene on a live ipycanvas. All use of ipycanvas's private API is in this file.

Each redraw is one message that first names its canvas. So a reloaded page is never
left without a current canvas, no batch can stay open after an error, and no trait is validated
per shape, which is most of the cost of the public calls. Each canvas has a manager of its own, so
that it shares no queue with another board, or with a user's canvas.
"""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from typing import Any

from gamecore import host
from gamecore.draw import theme
from gamecore.draw.frames import Frame, slide
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Circle, Label, Poly, Rect, Shape

with host.pillow_optional():
    from ipycanvas.canvas import COMMANDS, Canvas, _CanvasManager

Command = tuple[int, tuple[object, ...]]
_FRAMES, _FRAME_MS = 8, 18
_REST, _AWAITED_REST = 0.002, 0.018
"""Seconds after a frame. One that a click waits for gets the machine's cores to itself."""


class Surface:
    """One canvas. Only what changes is redrawn: a browser takes long to paint a whole board."""

    def __init__(self, width: int, height: int) -> None:
        self._density = 2
        self._manager = _CanvasManager()
        self.canvas = Canvas(width=width * 2, height=height * 2, _canvas_manager=self._manager)
        self._shown: Scene | None = None
        self._frame = Frame()
        self._busy_until = 0.0
        self.canvas.on_client_ready(self.repaint)

    def show(self, scene: Scene, density: int, *, animate: bool, awaited: bool) -> None:
        """`density` is the canvas's pixels for each of the scene's."""
        before, self._shown = self._shown, scene
        size = scene.width * density, scene.height * density
        if (*size, density) != (self.canvas.width, self.canvas.height, self._density):
            with self.canvas.hold_sync():
                self.canvas.width, self.canvas.height = size
            before, self._frame, self._density = None, Frame(), density
        if before is not None and before.shapes == scene.shapes:
            return
        rest = _AWAITED_REST if awaited else _REST
        # Animations queue up in the browser, so quick clicks go without.
        if animate and before is not None and time.monotonic() > self._busy_until:
            for frame in slide(before, scene, _FRAMES):
                self._send(frame, rest, pause=_FRAME_MS)
                rest = _REST
        if animate:
            self._busy_until = time.monotonic() + 2 * _FRAMES * _FRAME_MS / 1000
        self._send(Frame(scene.shapes), rest)

    def repaint(self) -> None:
        """Draw everything again."""
        frame, self._frame = self._frame, Frame()
        self._send(frame, _REST)

    def _send(self, frame: Frame, rest: float, pause: int = 0) -> None:
        boxes, shapes = frame.patch(self._frame)
        if not boxes or self.canvas.comm is None:
            return
        batch = _Batch(self.canvas, self._density, boxes)
        batch.draw(shapes)
        batch.add("restore")
        if pause:
            batch.add("sleep", pause)
        self._manager._send_custom(batch.commands)
        self._frame = frame
        host.let_messages_leave(rest)


class _Batch:
    """Commands that draw on a canvas, inside some boxes only."""

    def __init__(self, canvas: Any, density: int, boxes: Iterable[Box]) -> None:
        self.commands: list[Command] = []
        self._styles: dict[str, object] = {}
        self.add("switchCanvas", f"IPY_MODEL_{canvas.model_id}")
        self.add("save")
        self.add("setTransform", density, 0, 0, density, 0, 0)
        self.add("beginPath")
        for box in boxes:
            self.add("rect", *box)
        self.add("clip")
        for name in ("line_join", "line_cap"):
            self.add("set", Canvas.ATTRS[name], "round")

    def add(self, command: str, *args: object) -> None:
        self.commands.append(_command(command, *args))

    def draw(self, shapes: Iterable[Shape]) -> None:
        styles, commands = self._styles, self.commands
        for shape in shapes:
            wanted, strokes = _commands_for(shape)
            for name, value in wanted:
                if styles.get(name) != value:
                    styles[name] = value
                    commands.append(_command("set", Canvas.ATTRS[name], value))
            commands += strokes


def _command(name: str, *args: object) -> Command:
    return COMMANDS[name], args


@lru_cache(maxsize=4096)
def _commands_for(shape: Shape) -> tuple[list[tuple[str, object]], list[Command]]:
    """The styles that a shape needs, and what draws it. Most shapes outlast many redraws."""
    if isinstance(shape, Label):
        font = f"{'bold ' if shape.bold else ''}{shape.size}px {theme.FONT_FAMILY}"
        type_styles = {"font": font, "text_align": shape.align, "fill_style": shape.colour}
        return list(type_styles.items()), _write(shape)
    styles: list[tuple[str, object]] = [("fill_style", shape.fill)] if shape.fill else []
    if shape.stroke:
        styles += [("stroke_style", shape.stroke), ("line_width", shape.width)]
    elif shape.fill and isinstance(shape, Circle):
        return styles, [_command("fillCircle", *shape[:3])]
    elif shape.fill and isinstance(shape, Rect) and not shape.radius:
        return styles, [_command("fillRect", *shape[:4])]
    paints = [_command(name) for name in ("fill", "stroke") if getattr(shape, name)]
    return styles, [_command("beginPath"), *_trace(shape), *paints]


def _trace(shape: Rect | Circle | Poly) -> list[Command]:
    if isinstance(shape, Circle):
        return [_command("arc", shape.x, shape.y, shape.r, 0, 6.2832)]
    if isinstance(shape, Poly):
        lines = [_command("lineTo", round(x, 1), round(y, 1)) for x, y in shape.points]
        return [*lines, _command("closePath")] if shape.closed else lines
    left, top, right, bottom = shape.x, shape.y, shape.x + shape.w, shape.y + shape.h
    corners = [(right, top), (right, bottom), (left, bottom), (left, top), (right, top)]
    arcs = [_command("arcTo", *a, *b, shape.radius) for a, b in pairwise(corners)]
    return [_command("moveTo", left + shape.radius, top), *arcs, _command("closePath")]


def _write(label: Label) -> list[Command]:
    drop, limit = label.size * theme.BASELINE, label.span + 2
    if not label.angle:
        return [_command("fillText", label.text, label.x, round(label.y + drop, 1), limit)]
    return [
        _command("save"),
        _command("translate", label.x, label.y),
        _command("rotate", math.radians(label.angle)),
        _command("fillText", label.text, 0, drop, limit),
        _command("restore"),
    ]
