"""A button that copies the address of the game as it stands."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

import anywidget
import ipywidgets as w
import traitlets

from gamecore import host
from gamecore.engine.game import Game
from gamecore.formats.links import PAGE
from gamecore.lessons.links import link_to
from gamecore.lessons.notebooks import in_language
from gamecore.widgets.frame.base import Panel, row, show_if
from gamecore.words.text import phrase


class _Address(anywidget.AnyWidget):
    """Shows a link, and copies it as it appears."""

    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    link = traitlets.Unicode().tag(sync=True)
    words = traitlets.Dict().tag(sync=True)


class CopyLink:
    """Lay out `widget`, and call `refresh`. It shows only where there is a site to link to.

    `moment` gives a replay's place in the game's `Timeline`. With none, the link is to the end.
    """

    def __init__(
        self,
        panel: Panel,
        game: Callable[[], Game],
        moment: Callable[[], int | None] = lambda: None,
    ) -> None:
        self._panel, self._game, self._moment = panel, game, moment
        self.button: w.Button = panel.button("", self._copy)
        self.widget: w.HBox = row(self.button)
        self.address: _Address | None = None
        self._copied: object = None
        show_if(self.widget, host.site_root())

    def refresh(self) -> None:
        label = "links.copy-with-secrets" if self._game().rules.has_secrets else "links.copy"
        self.button.description = phrase(label).say(self._panel.lang)
        if self._copied != self._now():
            self._show(None)

    def _now(self) -> object:
        return self._game().state, self._moment()

    def _copy(self) -> None:
        lang = self._panel.lang
        fragment = link_to(self._game(), self._moment())
        names = ("address", "copied", "copy-by-hand")
        words = {name: phrase(f"links.{name}").say(lang) for name in names}
        link = f"{host.site_root()}{in_language(PAGE, lang)}#{fragment}"
        self._copied = self._now()
        self._show(_Address(link=link, words=words).add_class("gc-grow"))

    def _show(self, address: _Address | None) -> None:
        old, self.address = self.address, address
        self.widget.children = (self.button, address) if address else (self.button,)
        if old:
            old.close()
