"""A panel's line to the browser: its script and style, and the messages that they exchange."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import ipywidgets as w
import traitlets

from gamecore import host
from gamecore.store import BrowserStore, Changes, store
from gamecore.widgets.frame import background, markup
from gamecore.words.text import phrase

Message = dict[str, Any]
_HERE = Path(__file__).parent
_KERNEL = secrets.token_hex(4)
_on_screen: list[Page] = []
"""The last of these carries the store's messages."""


class Room(NamedTuple):
    """The width that a panel has, and the window around it, in CSS pixels."""

    width: float = 904
    window_width: float = 1366
    window_height: float = 768
    pixel_ratio: float = 1
    by_touch: bool = False


def _joined(suffix: str, part: str = "{}") -> str:
    """The page's own script or style, then that of every widget, each set in `part`."""
    own = _HERE / f"page.{suffix}"
    others = sorted(path for path in _HERE.parent.glob(f"*/*.{suffix}") if path != own)
    texts = [part.format(path.read_text("utf-8")) for path in others]
    return "\n".join([own.read_text("utf-8"), *texts])


class Page(anywidget.AnyWidget):
    """Its `anchor` comes first in every panel, and shows nothing unless the kernel is silent.

    The script finds that element by itself. A `Page` is never displayed, because anywidget's views
    need `AbortSignal.any`, which iPadOS lacks before 17.4.
    """

    _esm = _joined("js", part="{{\n{}}}")
    _css = _joined("css")
    key = traitlets.Unicode().tag(sync=True)
    boards = traitlets.Dict().tag(sync=True)
    """By address: each canvas's name, and the version of what can be clicked on it."""

    def __init__(self, resized: Callable[[], None]) -> None:
        super().__init__(key=f"{_KERNEL}_{secrets.token_hex(4)}")
        self.room = Room()
        self._resized = resized
        self._routes: dict[str, Callable[[Message], None]] = {}
        self.anchor = w.HTML().add_class("gc-page")
        self.on_msg(lambda _, message, __: self.receive(message))

    def on(self, kind: str, handler: Callable[[Message], None]) -> None:
        """Have the script's messages of that kind go to `handler`."""
        self._routes[kind] = handler

    def route(self, control: w.Widget, handler: Callable[[Message], None]) -> str:
        """Have the script's messages about a control go to `handler`. Returns its address."""
        address = f"gc-to-{self.key}-{len(self._routes)}"
        self._routes[address] = handler
        control.add_class(address)
        return address

    def speak(self, lang: str) -> None:
        remedy = phrase("page.reload" if host.is_a_visit() else "page.run-all")
        words = {
            "dead": phrase("page.dead", remedy=remedy),
            "silent": phrase("page.silent", remedy=remedy),
        }
        alarms = "".join(markup.alarm(kind, text, lang) for kind, text in words.items())
        self.anchor.value = f'<gc-anchor key="{self.key}">{alarms}</gc-anchor>'

    def answered(self) -> None:
        """Until then, the script lets no other click through."""
        self.send({"kind": "answered"})
        background.give_way()

    def reveal(self, control: w.Widget | None = None) -> None:
        """Scroll to a control if it is off screen, or else to the top of the panel."""
        mark = control and f"gc-id-{control.model_id}"
        if control:
            control.add_class(mark)
        self.send({"kind": "reveal", "mark": mark})

    def receive(self, message: Message) -> None:
        kept = store()
        with background.lock:
            match message:
                case {"to": address} if address in self._routes:
                    self._routes[address](message)
                case {"kind": kind} if kind in self._routes:
                    self._routes[kind](message)
                case {"kind": "room", "room": room} if Room(*room) != self.room:
                    self.room = Room(*room)
                    self._resized()
                case {"kind": "hello"}:
                    _on_screen[:] = [*(page for page in _on_screen if page is not self), self]
                    _connect_store()
                case {"kind": "kept", **report} if isinstance(kept, BrowserStore):
                    kept.receive(**report)
            if kept.ready and (message.get("kind") == "hello" or message.get("whole")):
                self.send({"kind": "welcome"})

    def close(self) -> None:
        if self in _on_screen:
            _on_screen.remove(self)
            _connect_store()
        super().close()

    def _keep(self, changes: Changes) -> None:
        self.send({"kind": "keep", "changes": changes})


def _connect_store() -> None:
    if isinstance(kept := store(), BrowserStore):
        kept.connect(_on_screen[-1]._keep if _on_screen else None)
        if _on_screen:
            _on_screen[-1].send({"kind": "read"})
