"""A scene on a live ipycanvas. All use of ipycanvas's private API is in this file.

Each redraw is one self-contained message that first names its canvas. So a reloaded page is never
left without a current canvas, no batch can stay open after an error, and no trait is validated
per shape, which is most of the cost of the public calls.
"""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Iterable
from typing import Any

from ipycanvas import Canvas
from ipycanvas.canvas import COMMANDS

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Circle, Label, Piece, Poly, Pose, Rect, Shape, flatten

DENSITY = 2
"""Backing pixels for each pixel of a scene, so that dense screens are sharp."""
_FRAMES, _FRAME_MS = 8, 18
_lock = threading.Lock()


class Surface:
    """One canvas, and a hidden one that holds the still shapes during an animation."""

    def __init__(self, width: int, height: int) -> None:
        self.canvas = Canvas(width=width * DENSITY, height=height * DENSITY)
        self._backdrop: Any = None
        self._shown: Scene | None = None
        self._busy_until = 0.0
        self.canvas.on_client_ready(self.repaint)

    def show(self, scene: Scene, *, animate: bool = False) -> None:
        before, self._shown = self._shown, scene
        if before is not None and before.shapes == scene.shapes:
            return
        batch = _Batch()
        # Animations queue up in the browser, so quick clicks go without.
        if animate and before is not None and time.monotonic() > self._busy_until:
            self._slide(batch, scene, _departures(before, scene))
        if animate:
            self._busy_until = time.monotonic() + 2 * _FRAMES * _FRAME_MS / 1000
        self._send(batch, scene)

    def repaint(self) -> None:
        if self._shown is not None:
            self._send(_Batch(), self._shown)

    def _slide(self, batch: _Batch, scene: Scene, moving: dict[int, tuple[Piece, Pose]]) -> None:
        if not moving:
            return
        if self._backdrop is None:
            self._backdrop = Canvas(width=self.canvas.width, height=self.canvas.height)
        batch.begin(self._backdrop)
        batch.draw(flatten(shape for i, shape in enumerate(scene.shapes) if i not in moving))
        batch.begin(self.canvas)
        for frame in range(1, _FRAMES):
            share = math.sin(frame / _FRAMES * math.pi / 2)
            batch.add("drawImage", _reference(self._backdrop), 0, 0, scene.width, scene.height)
            posed = (p._replace(pose=start.towards(p.pose, share)) for p, start in moving.values())
            batch.draw(flatten(posed))
            batch.add("sleep", _FRAME_MS)

    def _send(self, batch: _Batch, scene: Scene) -> None:
        batch.begin(self.canvas)
        batch.draw(flatten(scene.shapes))
        with _lock:
            manager = self.canvas._canvas_manager
            manager._send_custom(batch.commands)
            manager._current_canvas = None  # a user's own canvas must name itself again


def _reference(canvas: Any) -> str:
    return f"IPY_MODEL_{canvas.model_id}"


def _departures(before: Scene, after: Scene) -> dict[int, tuple[Piece, Pose]]:
    """The pieces of `after` that have moved, by their index, with where they come from."""
    was = {s.key: s.pose for s in before.shapes if isinstance(s, Piece) and s.key}
    pieces = ((i, s) for i, s in enumerate(after.shapes) if isinstance(s, Piece))
    starts = ((i, piece, piece.origin or was.get(piece.key or "")) for i, piece in pieces)
    return {i: (piece, start) for i, piece, start in starts if start and start != piece.pose}


class _Batch:
    def __init__(self) -> None:
        self.commands: list[list[Any]] = []
        self._styles: dict[str, object] = {}

    def add(self, command: str, *args: object) -> None:
        self.commands.append([COMMANDS[command], args])

    def begin(self, canvas: Any) -> None:
        self._styles = {}
        self.add("switchCanvas", _reference(canvas))
        self.add("setTransform", DENSITY, 0, 0, DENSITY, 0, 0)
        self._style(text_baseline="alphabetic", line_join="round", line_cap="round")

    def draw(self, shapes: Iterable[Shape]) -> None:
        for shape in shapes:
            if isinstance(shape, Label):
                self._write(shape)
            elif isinstance(shape, Rect) and not (shape.radius or shape.stroke) and shape.fill:
                self._style(fill_style=shape.fill)
                self.add("fillRect", *shape[:4])
            else:
                self._trace(shape)
                if shape.fill:
                    self._style(fill_style=shape.fill)
                    self.add("fill")
                if shape.stroke:
                    self._style(stroke_style=shape.stroke, line_width=shape.width)
                    self.add("stroke")

    def _style(self, **styles: object) -> None:
        for name, value in styles.items():
            if self._styles.get(name) != value:
                self._styles[name] = value
                self.add("set", Canvas.ATTRS[name], value)

    def _trace(self, shape: Rect | Circle | Poly) -> None:
        self.add("beginPath")
        if isinstance(shape, Circle):
            self.add("arc", shape.x, shape.y, shape.r, 0, 6.2832)
        elif isinstance(shape, Poly):
            for x, y in shape.points:
                self.add("lineTo", round(x, 1), round(y, 1))
            if shape.closed:
                self.add("closePath")
        else:
            left, top, right, bottom = shape.x, shape.y, shape.x + shape.w, shape.y + shape.h
            self.add("moveTo", left + shape.radius, top)
            self.add("arcTo", right, top, right, bottom, shape.radius)
            self.add("arcTo", right, bottom, left, bottom, shape.radius)
            self.add("arcTo", left, bottom, left, top, shape.radius)
            self.add("arcTo", left, top, right, top, shape.radius)
            self.add("closePath")

    def _write(self, label: Label) -> None:
        font = f"{'bold ' if label.bold else ''}{label.size}px {theme.FONT_FAMILY}"
        self._style(font=font, text_align=label.align, fill_style=label.colour)
        drop, limit = label.size * theme.BASELINE, label.span + 2
        if label.angle:
            self.add("save")
            self.add("translate", label.x, label.y)
            self.add("rotate", math.radians(label.angle))
            self.add("fillText", label.text, 0, drop, limit)
            self.add("restore")
        else:
            self.add("fillText", label.text, label.x, round(label.y + drop, 1), limit)
