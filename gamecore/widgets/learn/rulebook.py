"""The page of a game's rules, in a notebook."""

from __future__ import annotations

import html

import ipywidgets as w

from gamecore.draw.scene import Scene
from gamecore.engine.phased import PhasedRules
from gamecore.export.rulebook import rulebook_page
from gamecore.widgets.frame.base import Panel
from gamecore.words.text import Text, phrase


class RulebookView(Panel):
    """It opens at the `rule` of that id, if one is given."""

    description = "gamecore rulebook"

    def __init__(self, rules: PhasedRules, rule: str = "") -> None:
        super().__init__()
        self._game, self._rule = rules.name, rule
        self._title = phrase("rulebook.title", game=rules.title)
        self._frame, self._written_in = w.HTML(), ""
        self.lay_out(self._frame, self.notice)

    def refresh(self) -> None:
        if self._written_in != self.lang:
            self._written_in, source = self.lang, rulebook_page(self._game, self._rule)
            title, source = html.escape(str(self._title)), html.escape(source)
            frame = f'class="gc-rulebook" sandbox="allow-scripts" title="{title}" srcdoc="{source}"'
            self._frame.value = f"<iframe {frame}></iframe>"

    def heading(self) -> list[Text | str]:
        return [self._title, phrase("rulebook.intro")]

    def picture(self) -> Scene:
        return Scene(height=0)
