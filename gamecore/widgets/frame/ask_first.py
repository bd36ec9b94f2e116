"""A question that stands between a click and the work that it would discard."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import Text

Answer = tuple[Text, Callable[[], object]]


class AskFirst:
    """Its first answer keeps the work, and its second lets it go."""

    def __init__(self, panel: Panel) -> None:
        self._panel, self._text = panel, grow(w.HTML())
        self._asked: tuple[Text, Answer, Answer] | None = None
        self.keep_button = panel.button("", partial(self._answer, 0), main=True)
        self.discard_button = panel.button("", partial(self._answer, 1))
        self.widget = row(self._text, self.keep_button, self.discard_button)

    def ask(self, question: Text, keep: Answer, discard: Answer) -> None:
        self._asked = question, keep, discard
        self._panel.reveal(self.widget)

    def withdraw(self) -> None:
        self._asked = None

    def _answer(self, index: int) -> None:
        if self._asked:
            (_, *answers), self._asked = self._asked, None
            answers[index][1]()

    def refresh(self) -> None:
        show_if(self.widget, self._asked)
        if self._asked:
            (question, keep, discard), lang = self._asked, self._panel.lang
            self._text.value = markup.note(question, lang=lang)
            self.keep_button.description = keep[0].say(lang)
            self.discard_button.description = discard[0].say(lang)
