"""A live board: a scene on a canvas, with its clicks, its hover and the line that explains it."""

from __future__ import annotations

from collections.abc import Callable

import ipywidgets as w

from gamecore.draw.canvas import DENSITY, Surface
from gamecore.draw.scene import HEIGHT, WIDTH, Area, Scene
from gamecore.widgets import markup
from gamecore.widgets.base import Panel, lock, style_if
from gamecore.words.text import phrase

_HOVER_HINT = phrase("widgets.hover-hint")


class BoardView:
    """Lay out `canvas` and `tip`, and call `show` from the panel's `refresh`.

    The panel updates when the pointer enters another area; `hover` is that area's key.
    """

    def __init__(
        self,
        panel: Panel,
        on_click: Callable[[Area | None], object] | None = None,
        width: int = WIDTH,
        height: int = HEIGHT,
    ) -> None:
        self.hover: str | None = None
        self.scene = Scene(width, height)
        self.tip = w.HTML()
        self._panel, self._on_click = panel, on_click
        self._surface = Surface(width, height)
        self.canvas = self._surface.canvas.add_class("gc-canvas")
        self.canvas.on_mouse_move(self._point)
        self.canvas.on_mouse_out(lambda *_: self._point(-1, -1))
        self.canvas.on_mouse_down(self._press)
        self.canvas.on_touch_start(lambda touches: self._press(*touches[-1]))

    def show(self, scene: Scene, *, animate: bool = False) -> None:
        self.scene = scene
        self._surface.show(scene, animate=animate)
        area = scene.area_named(self.hover)
        tip = markup.block("gc-tip", area and area.tip, scene.lang)
        self.tip.value = tip or markup.block("gc-quiet", _HOVER_HINT, scene.lang)
        clickable = area is not None and (area.move is not None or area.pick is not None)
        style_if(self.canvas, "gc-pointer", clickable)

    def click(self, key: str) -> None:
        """Click an area as the pointer would."""
        area = self.scene.area_named(key)
        if area is None:
            raise KeyError(f"no area {key!r} among {[a.key for a in self.scene.areas]}")
        self._press((area.x + area.w / 2) * DENSITY, (area.y + area.h / 2) * DENSITY)

    def _point(self, x: float, y: float) -> None:
        with lock:
            area = self.scene.area_at(x / DENSITY, y / DENSITY)
            key = area.key if area else None
            if key != self.hover:
                self._panel.act(setattr, self, "hover", key, quietly=True)

    def _press(self, x: float, y: float) -> None:
        with lock:
            area = self.scene.area_at(x / DENSITY, y / DENSITY)
            self.hover = area.key if area else None  # a finger has no hover of its own
            self._panel.act(self._on_click or (lambda _: None), area)
