"""A scene on a live ipycanvas. All use of ipycanvas's private API is in this file.

Each redraw is one message that first names its canvas. So a reloaded page is never
left without a current canvas, no batch can stay open after an error, and no trait is validated
per shape, which is most of the cost of the public calls. Each canvas has a manager of its own, so
that it shares no queue with another board, or with a user's canvas.
"""

from __future__ import annotations

from gamecore import host
from gamecore.draw import pen
from gamecore.draw.frames import Frame
from gamecore.draw.scene import Scene

with host.pillow_optional():
    from ipycanvas.canvas import COMMANDS, Canvas, _CanvasManager

_STYLES = {
    "fillStyle": "fill_style",
    "strokeStyle": "stroke_style",
    "lineWidth": "line_width",
    "lineJoin": "line_join",
    "lineCap": "line_cap",
    "textAlign": "text_align",
    "font": "font",
}


class Surface:
    """One canvas. Only what changes is redrawn: a browser takes long to paint a whole board."""

    def __init__(self, width: int, height: int) -> None:
        self.density = 2.0
        """The canvas's pixels for each of the scene's."""
        self.frame = Frame()
        self._manager = _CanvasManager()
        self.canvas = Canvas(width=width * 2, height=height * 2, _canvas_manager=self._manager)
        self.canvas.on_client_ready(self.repaint)

    def fit(self, scene: Scene, density: float) -> bool:
        """Give the canvas the scene's size. Returns whether it had it already."""
        size = int(scene.width * density), int(scene.height * density)
        if (*size, density) == (self.canvas.width, self.canvas.height, self.density):
            return True
        with self.canvas.hold_sync():
            self.canvas.width, self.canvas.height = size
        self.frame, self.density = Frame(), density
        return False

    def show(self, scene: Scene) -> bool:
        """Returns whether anything had to be drawn."""
        return scene.shapes != self.frame.items and self._send(Frame(scene.shapes))

    def repaint(self) -> None:
        """Draw everything again."""
        frame, self.frame = self.frame, Frame()
        self._send(frame)

    def _send(self, frame: Frame) -> bool:
        calls = pen.patch(*frame.patch(self.frame), self.density)
        self.frame = frame
        if not calls or self.canvas.comm is None:
            return False
        calls.insert(0, ("switchCanvas", (f"IPY_MODEL_{self.canvas.model_id}",)))
        self._manager._send_custom([*map(_command, calls)])
        return True


def _command(call: pen.Call) -> tuple[int, tuple[object, ...]]:
    name, values = call
    if name in _STYLES:
        return COMMANDS["set"], (Canvas.ATTRS[_STYLES[name]], *values)
    return COMMANDS[name], values
