"""Before a browser's storage fills: the offer to download what is old, and then to clear it."""

from __future__ import annotations

from datetime import date

import ipywidgets as w

from gamecore.classroom.put_aside import Clearable, clearable
from gamecore.store import store
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.frame.download_link import DownloadLink
from gamecore.words.text import phrase


class StorageOffer:
    """Only what was in the download can be cleared."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self._text = panel, grow(w.HTML())
        self._offered: tuple[Clearable, str] | None = None
        self._downloaded: list[str] = []
        self.link = DownloadLink(panel, self._note_download)
        self.clear_button = panel.button(phrase("store.clear-them"), self._clear)
        self.widget = row(self._text, self.link.widget, self.clear_button)

    def _note_download(self) -> None:
        self._downloaded = self._offered[0].keys if self._offered else []

    def _clear(self) -> None:
        keys, self._downloaded = self._downloaded, []
        store().delete(*keys)

    def refresh(self) -> None:
        old, lang = clearable(store()) if store().nearly_full else None, self._panel.lang
        show_if(self.widget, old and old.keys)
        show_if(self.clear_button, self._downloaded)
        if old and old.keys and self._offered != (old, lang):
            self._offered = old, lang
            what = "games" if old.games else "work"
            offer = phrase(f"store.clear-old-{what}", n=old.games or old.learners)
            self._text.value = markup.note(offer, lang=lang)
            name = f"old-{what}-{date.today()}.zip"
            self.link.offer(phrase("store.download-them"), name, old.zipped())
