"""The progress bar of a simulation in a notebook. It leaves nothing behind in the saved file."""

from __future__ import annotations

import time

import ipywidgets as w

from gamecore import host
from gamecore.simulation.runs import Progress
from gamecore.simulation.summaries import count
from gamecore.widgets.frame import cells, markup
from gamecore.words.text import Text, join, phrase

_REDRAW_SECONDS = 0.2
_NOTHING = {"text/plain": ""}
_DONE = phrase("simulation.games-done")
_LEFT = phrase("simulation.time-left")
_STOP = phrase("simulation.how-to-stop")


class NotebookProgress(Progress, cells.Closable):
    def __init__(self, total: int, lang: str | None) -> None:
        from IPython.display import display

        self._total, self._lang, self._done, self._first = total, lang, 0, 0
        self._began = self._drawn = time.monotonic()
        self.bar, self.text = w.IntProgress(max=total, layout={"flex": "none"}), w.HTML()
        self.widget = w.HBox([self.bar, self.text])
        self._show(self._count())
        bundle = {**_NOTHING, **cells.view_of(self.widget)}
        self._output = display(bundle, raw=True, display_id=True)  # type: ignore[no-untyped-call]

    def tell(self, text: Text) -> None:
        self._show(text)

    def advance(self, games: int) -> None:
        now = time.monotonic()
        if not self._done:  # the wait for a compiler says nothing of the pace
            self._began, self._first = now, games
        self._done += games
        if now - self._drawn < _REDRAW_SECONDS:
            return
        self._drawn, self.bar.value = now, self._done
        parts = [self._count()]
        if now - self._began > 1:
            pace = (now - self._began) / (self._done - self._first)
            seconds = round(pace * (self._total - self._done))
            left = f"{seconds} s" if seconds < 120 else f"{seconds // 60} min"
            parts.append(_LEFT(time=left))
            if not host.is_a_visit():  # a visitor can only restart Python, and so loses them
                parts.append(_STOP)
        self._show(join(parts, " · "))

    def close(self) -> None:
        if self._output:
            self._output.update(_NOTHING, raw=True)
        cells.release(self)

    def _count(self) -> Text:
        return _DONE(done=count(self._done), total=count(self._total))

    def _show(self, text: Text) -> None:
        self.text.value = f'<span role="status">{markup.escape(text, self._lang)}</span>'
