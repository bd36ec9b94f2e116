"""A button that copies the address of the game as it stands."""

from __future__ import annotations

import html
from collections.abc import Callable

import ipywidgets as w

from gamecore import host
from gamecore.engine.game import Game
from gamecore.formats.links import PAGE
from gamecore.lessons.links import link_to
from gamecore.lessons.notebooks import in_language
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import phrase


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
        self.address = w.HTML()
        self.widget: w.HBox = row(self.button, grow(self.address))
        self._copied: object = None
        self._presses = 0
        show_if(self.widget, host.site_root())

    def refresh(self) -> None:
        label = "links.copy-with-secrets" if self._game().rules.has_secrets else "links.copy"
        self.button.description = phrase(label).say(self._panel.lang)
        if self._copied != self._now():
            self.address.value = ""

    def _now(self) -> object:
        return self._game().state, self._moment()

    def _copy(self) -> None:
        lang = self._panel.lang
        fragment = link_to(self._game(), self._moment())
        self._copied, self._presses = self._now(), self._presses + 1
        details = {
            "value": f"{host.site_root()}{in_language(PAGE, lang)}#{fragment}",
            "aria-label": phrase("links.address").say(lang),
            "data-copied": phrase("links.copied").say(lang),
            "data-by-hand": phrase("links.copy-by-hand").say(lang),
            "data-press": str(self._presses),  # so that the same link is copied anew
        }
        box = " ".join(f'{name}="{html.escape(value)}"' for name, value in details.items())
        self.address.value = f'<input class="gc-link" readonly {box}><span role="status"></span>'
