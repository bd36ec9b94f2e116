"""What folds away until it is wanted: seldom used controls, and the pages under a board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, row, show_if, style_if
from gamecore.words.text import Text, phrase


class Fold:
    """Controls behind a "More" button. Lay out `button` and `widget`, and call `refresh`.

    A `row` among them takes a line of its own.
    """

    def __init__(self, panel: Panel, *controls: w.Widget) -> None:
        self._panel, self._unfolded = panel, False
        self.button = panel.button("", self._toggle).add_class("gc-more")
        self._settings = row(*controls)
        self.widget = w.VBox([self._settings]).add_class("gc-fold")
        self._folded = self.widget

    @property
    def unfolded(self) -> bool:
        return self._unfolded

    def settings(self, *controls: w.Widget) -> None:
        """Add to the controls that fold away."""
        self._settings.children += controls

    def refresh(self) -> None:
        label = phrase("page.less") if self.unfolded else phrase("page.more")
        self.button.description = label.say(self._panel.lang)
        style_if(self.button, "gc-open", self.unfolded)
        show_if(self._folded, self.unfolded)

    def _toggle(self) -> None:
        self._unfolded = not self.unfolded
        if self._unfolded:
            self._panel.reveal(self._folded)


class Tabs(Fold):
    """A board's fold, which also has pages. Its `widget` has the button, unless that is taken."""

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self.open: str | None = None
        """The name of the page that is open."""
        self.buttons: dict[str, w.Button] = {}
        self._pages: dict[str, tuple[w.Widget, Callable[[], object]]] = {}
        self._bar, self._page, self._rules = row().add_class("gc-tabs"), w.VBox(), w.HTML()
        self._folded.children += (self._bar, self._page)
        self._handle = w.HBox([self._rules, self.button]).add_class("gc-handle")
        self.widget = w.VBox([self._handle, self._folded])

    @property
    def unfolded(self) -> bool:
        return self._unfolded or self.open is not None

    def take_handle(self) -> w.Widget:
        """The link to the rules and the button, for a row of controls to end with."""
        self.widget.children = (self._folded,)
        return self._handle

    def add(self, name: str, title: Text, content: w.Widget, fill: Callable[[], object]) -> None:
        """`fill` brings the page up to date, and is called only while it is open."""
        self._pages[name] = (content, fill)
        self.buttons[name] = self._panel.button(title, partial(self._turn_to, name))
        self._bar.children = tuple(self.buttons.values())

    def add_html(self, name: str, title: Text, write: Callable[[], str]) -> None:
        page = w.HTML()
        self.add(name, title, page, lambda: setattr(page, "value", write()))

    def refresh(self) -> None:
        super().refresh()
        if game := self._panel.speaks_for:
            link = markup.rules_link(game().rules.name, phrase("page.rules"), self._panel.lang)
            self._rules.value = link
        if self.open:
            self._pages[self.open][1]()
        self._page.children = [self._pages[self.open][0]] if self.open else []
        for name, button in self.buttons.items():
            style_if(button, "gc-open", name == self.open)

    def _toggle(self) -> None:
        super()._toggle()
        self.open = None

    def _turn_to(self, name: str) -> None:
        self._unfolded, self.open = True, None if self.open == name else name
        self._panel.reveal(self._page)
