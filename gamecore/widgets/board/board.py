"""A live board: a scene on a canvas, with its clicks, its hover and the line that explains it."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterator

import ipywidgets as w

from gamecore import host
from gamecore.draw import motion, parts
from gamecore.draw.canvas import Surface
from gamecore.draw.scene import HEIGHT, WIDTH, Area, Scene
from gamecore.draw.shapes import Box
from gamecore.widgets.board.motion import Film, encoded
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, style_if
from gamecore.widgets.frame.page import Message
from gamecore.words.text import Text, phrase, say

_LEAST_DENSITY, _MOST_DENSITY = 2, 4
_REST, _AWAITED_REST = 0.002, 0.018
"""Seconds after a frame. One that a click waits for gets the machine's cores to itself."""


class BoardView:
    """Lay out `canvas` and `tip`, and call `show` from the panel's `refresh`.

    The panel updates when the pointer enters another area; `hover` is that area's key.
    `tall` is the size of the scene on an upright screen. With `repeats`, every click of a quick
    run counts.
    """

    def __init__(
        self,
        panel: Panel,
        on_click: Callable[[Area | None], object] | None = None,
        width: int = WIDTH,
        height: int = HEIGHT,
        *,
        tall: tuple[int, int] | None = None,
        repeats: bool = False,
    ) -> None:
        self.hover: str | None = None
        self.scene = Scene(width, height)
        self.name: Text | str = phrase("page.board")
        """What a screen reader calls the canvas."""
        self.why_not: Callable[[str], Text | None] = lambda move: None
        """What stands against a move, for the preview of a first tap."""
        self.tip = w.HTML()
        self.moving = False
        """Whether a page is playing a move out. The panel updates when that ends."""
        self._films = 0
        self._beats: Iterator[str] | None = None
        """The rest of the film that has been started."""
        self._watched = False
        self._panel, self._on_click, self._repeats = panel, on_click, repeats
        self._wide, self._tall = (width, height), tall
        self._by_touch: bool | None = None
        """Whether the last gesture was a finger's."""
        self._pointing = False
        self._previewed: Area | None = None
        self._callout: Box | None = None
        self._version = 0
        self._surface = Surface(width, height)
        self.canvas = self._surface.canvas
        style_if(self.canvas.add_class("gc-canvas"), "gc-repeats", repeats)
        self._address = panel.page.route(self.canvas, self._receive)

    def captioned_by(self, header: w.HTML) -> None:
        """Have each beat's caption stand in for these lines."""
        header.add_class("gc-header").add_class(f"gc-over-{self._address}")

    @property
    def tall(self) -> bool:
        """Whether a wide scene would be too small here, and a tall one would do better."""
        room, wide = self._panel.page.room, self._wide[0]
        upright = room.window_height > room.window_width
        return room.width < wide * (1 if upright else 0.7)

    @property
    def size(self) -> tuple[int, int]:
        """That of the scene to draw."""
        return self._tall if self._tall and self.tall else self._wide

    @property
    def by_touch(self) -> bool:
        return self._panel.page.room.by_touch if self._by_touch is None else self._by_touch

    def worded(self, instruction: Text | str) -> str:
        """With "tap" for "click", if the learner uses a finger."""
        lang = self._panel.lang
        words = say(instruction, lang)
        for swap in phrase("page.touch-words").say(lang).split(", ") if self.by_touch else ():
            for mouse, finger in (swap.split(" = "), swap.lower().split(" = ")):
                words = re.sub(rf"\b{mouse}\b", finger, words)
        return words

    def start(self, film: Film, size: tuple[int, int]) -> None:
        """Send a film's first beat at once. The next `show` sends the others, and ends it."""
        if self._watched and size == (self.scene.width, self.scene.height):
            self._beats = encoded(film, self._surface.frame, self._surface.density)
            if first := next(self._beats, None):
                self.moving, self._films = True, self._films + 1
                self._send_beat(first)
                host.let_messages_leave(_AWAITED_REST)

    def show(self, scene: Scene, *, animate: bool = False) -> None:
        """To `animate` is to slide its pieces there, unless a film has been started."""
        if animate and self._watched and self._beats is None:
            slide = Film((beat, "") for beat in motion.slide(self.scene, scene))
            self.start(slide, (scene.width, scene.height))
        before, self.scene = self.scene, scene
        if not self._pointing and _meaning(before) != _meaning(scene):
            self._version += 1
            self._previewed = None
        if not self._surface.fit(scene, self._density()):
            self.halt()
        beats, self._beats = self._beats, None
        if self._surface.show(self._with_callout(scene)):
            host.let_messages_leave(_REST if self.moving or self._pointing else _AWAITED_REST)
        for beat in beats or ():
            self._send_beat(beat)
        # As large as the window's height allows, and never smaller than the scene for its sake.
        fitting = f"(100vh - var(--gc-around)) * {scene.width / max(1, scene.height):.4f}"
        self.canvas.layout.max_width = f"max({scene.width + 4}px, {fitting})"
        page = self._panel.page
        known = {"name": scene.say(self.name), "version": self._version}
        page.boards = {**page.boards, self._address: known}
        area = scene.area_named(self.hover)
        self.tip.value = self._explanation(area)
        clickable = area is not None and (area.move is not None or area.pick is not None)
        style_if(self.canvas, "gc-pointer", clickable)

    def halt(self) -> None:
        """End the motion at once."""
        if self.moving:
            self.moving, self._beats = False, None
            self._panel.page.send({"kind": "halt", "to": self._address})

    def _send_beat(self, text: str) -> None:
        message = {"kind": "beat", "to": self._address, "film": self._films, "text": text}
        self._panel.page.send(message)

    def click(self, key: str) -> None:
        """Click an area as the pointer would."""
        area = self.scene.area_named(key)
        if area is None:
            raise KeyError(f"no area {key!r} among {[a.key for a in self.scene.areas]}")
        self._act_on(self.scene.area_at(*area.box.centre))

    def _with_callout(self, scene: Scene) -> Scene:
        """On a tablet, the lines under the board are far from the finger."""
        if self._previewed:
            scene = scene.copy()
            words = phrase("page.not-now" if self._objection() else "page.tap-again-short")
            self._callout = parts.callout(scene, self._previewed.box, words)
        return scene

    def _objection(self) -> Text | None:
        move = self._previewed and self._previewed.move
        return self.why_not(move) if move else None

    def _density(self) -> float:
        """Pixels of the canvas for each of the scene: no fewer than the screen has."""
        room, scene = self._panel.page.room, self.scene
        zoom = min(room.width / scene.width, max(1, room.window_height / max(1, scene.height)))
        quarters = math.ceil(4 * zoom * room.pixel_ratio - 0.2)  # so that cells end on whole pixels
        return min(max(_LEAST_DENSITY, quarters / 4), _MOST_DENSITY)

    def _explanation(self, area: Area | None) -> str:
        lang = self.scene.lang
        tip = markup.block("gc-tip", area and area.tip, lang)
        if objection := self._objection():
            return tip + markup.note(objection, "wrong", lang)
        confirm = markup.block("gc-confirm", self._previewed and phrase("page.tap-again"), lang)
        how = phrase("page.tap-to-explain" if self.by_touch else "page.point-to-explain")
        return confirm + tip or markup.block("gc-quiet", how, lang)

    # The pointer

    def _receive(self, message: Message) -> None:
        kind, (across, down) = message["kind"], message.get("at", (-1, -1))
        x, y = across * self.scene.width, down * self.scene.height
        on_callout = self._previewed and self._callout and self._callout.has(x, y)
        area = self._previewed if on_callout else self.scene.area_at(x, y)
        if kind == "press":
            self._press(area, message)
            self._panel.page.answered()
        if kind in ("point", "leave") and (area and area.key) != self.hover:
            self._by_touch = False
            self._point(area)
        self._watched |= kind == "shown"
        # A page that has just been loaded knows nothing of the film that the last one was playing.
        if self.moving and (kind == "shown" or message.get("film") == self._films):
            self.moving = False
            self._panel.act(lambda: None, quietly=True)
        # A browser can also lose a canvas's pixels unannounced, as when its graphics restart.
        if kind in ("wiped", "leave"):
            self._surface.repaint()

    def _point(self, area: Area | None, *, preview: bool = False) -> None:
        self.hover, self._previewed = area.key if area else None, area if preview else None
        self._pointing = True
        self._panel.act(lambda: None, quietly=True)
        self._pointing = False

    def _press(self, area: Area | None, message: Message) -> None:
        """A click acts only on what could be seen. A finger has no hover, so it previews first."""
        self._by_touch, shown = message["touch"], self._previewed
        confirms = bool(area and shown and (area.key, area.move) == (shown.key, shown.move))
        unseen = message.get("version") != self._version or (message["again"] and not confirms)
        if unseen and not self._repeats:
            return
        if self._by_touch and area and area.move and not confirms:
            self._point(area, preview=True)
        else:
            self._act_on(area)

    def _act_on(self, area: Area | None) -> None:
        lifted = self._previewed is not None and area is not None and area.move
        self.hover, self._previewed = area.key if area and not lifted else None, None
        self._panel.act(self._on_click or (lambda _: None), area)


def _meaning(scene: Scene) -> list[object]:
    """What a click would do, and where."""
    return [(*a[:5], a.move, a.pick) for a in scene.areas if a.move or a.pick is not None]
