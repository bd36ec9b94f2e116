"""A download link that tells when it is clicked."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel
from gamecore.words.text import Text


class DownloadLink:
    def __init__(self, panel: Panel, clicked: Callable[[], object]) -> None:
        self._panel, self.clicked = panel, partial(panel.act, clicked, quietly=True)
        self.widget = w.HTML().add_class("gc-tells-download")
        panel.page.route(self.widget, lambda _: self.clicked())

    def offer(self, label: Text, name: str, content: bytes) -> None:
        mime = f"application/{name.rpartition('.')[2]}"
        self.widget.value = markup.download(label, name, content, self._panel.lang, mime)
