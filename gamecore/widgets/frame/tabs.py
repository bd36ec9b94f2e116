"""Pages under a board. Buttons open and close them, so they fold away and take the keyboard."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets as w

from gamecore.widgets.frame.base import Panel, row, style_if
from gamecore.words.text import Text


class Tabs:
    def __init__(self, panel: Panel) -> None:
        self.open: str | None = None
        self.buttons: dict[str, Any] = {}
        self._panel = panel
        self._pages: dict[str, tuple[Any, Callable[[], object]]] = {}
        self._bar, self._page = row().add_class("gc-tabs"), w.VBox()
        self.widget = w.VBox([self._bar, self._page])

    def add(self, name: str, title: Text, content: Any, fill: Callable[[], object]) -> None:
        """`fill` brings the page up to date, and is called only while it is open."""
        self._pages[name] = (content, fill)
        self.buttons[name] = self._panel.button(title, partial(self._toggle, name))
        self._bar.children = tuple(self.buttons.values())

    def add_html(self, name: str, title: Text, write: Callable[[], str]) -> None:
        page = w.HTML()
        self.add(name, title, page, lambda: setattr(page, "value", write()))

    def refresh(self) -> None:
        if self.open:
            self._pages[self.open][1]()
        self._page.children = [self._pages[self.open][0]] if self.open else []
        for name, button in self.buttons.items():
            style_if(button, "gc-open", name == self.open)

    def _toggle(self, name: str) -> None:
        self.open = None if self.open == name else name
