"""A game's board, with its phase bar and prompt above, and its log, legend and words in tabs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import ipywidgets as w

from gamecore.draw.scene import TALL, Area, Scene
from gamecore.draw.table import Focus, Table, table_of
from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import NOBODY
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, show_if, style_if
from gamecore.widgets.frame.tabs import Tabs
from gamecore.words.text import Text, phrase

LOG_LENGTH = 40
"""The log keeps this many events, so that a late click is as quick as an early one."""


class GameBoard:
    """Lay out `top`, `canvas`, `under` and `footer`, and call `show` from the panel's `refresh`.

    `log` gives the latest events, where those are not simply the game's.
    """

    def __init__(
        self,
        panel: Panel,
        game: Game,
        on_click: Callable[[Area | None], object] | None = None,
        log: Callable[[int], Sequence[Event]] | None = None,
    ) -> None:
        self.game, self._panel, self._events = game, panel, log or self._latest
        panel.speaks_for = lambda: self.game
        self.view = BoardView(panel, on_click, tall=TALL)
        self.canvas = self.view.canvas
        self.animate = False
        """Whether the pieces slide into the next scene."""
        self._shown: tuple[Any, Focus] = (None, Focus())
        self._header, self.sheet = w.HTML(), w.HTML().add_class("gc-scores")
        self.top = w.HBox([grow(self._header), panel.language_button])
        halves = [half.add_class("gc-half") for half in (panel.notice, self.view.tip)]
        self.under = w.VBox([self.sheet, w.HBox(halves)])
        self.tabs = Tabs(panel)
        self.tabs.add_html("legend", phrase("player.legend"), self._legend)
        self.tabs.add_html("log", phrase("player.log"), self._log)
        self.tabs.add_html("position", phrase("player.in-words"), self._in_words)
        self.footer = self.tabs.widget

    @property
    def table(self) -> Table[Any]:
        return table_of(self.game.rules)

    def scene(
        self, view: Any, focus: Focus, overlay: Callable[[Scene], None] | None = None
    ) -> Scene:
        return self.table.scene(
            view, focus._replace(tall=self.view.tall), self._panel.lang, overlay=overlay
        )

    def show(self, view: Any, focus: Focus, prompt: Text | str, scene: Scene | None = None) -> None:
        """`view` is a state without the secrets that the viewer may not see."""
        self._shown, self.view.name = (view, focus), self.game.rules.title
        animate, self.animate = self.animate, False
        self.view.show(scene or self.scene(view, focus), animate=animate)
        prompt = markup.block("gc-prompt", self.view.worded(prompt))
        self._header.value = self._phase_bar(self.table.shown(view, focus)) + prompt
        self.sheet.value = self._score_sheet(view, focus)
        show_if(self.sheet, self.sheet.value)
        self.tabs.refresh()

    def make_room(self, needed: object) -> None:
        """Shrink the lines under the board, so that what stands above them is on the screen."""
        style_if(self.under, "gc-short", needed)

    def _phase_bar(self, view: Any) -> str:
        rules, lang = self.game.rules, self._panel.lang
        number, now = rules.clock(view)
        word = markup.escape(rules.book.word("round"), lang)
        bar = f'<span class="gc-round">{word} {number}</span>'
        for phase in dict.fromkeys([*self.table.phases, now]):
            current = ' gc-now" aria-current="step' if phase == now else ""
            name = markup.escape(rules.book.word(phase), lang)
            bar += f'<span class="gc-phase{current}">{name}</span>'
        return bar

    def _score_sheet(self, view: Any, focus: Focus) -> str:
        """A line for each player, which keeps it low enough to stand under the board."""
        rules = self.game.rules
        items = self.table.score_sheet(view) if rules.actor(view) == NOBODY else []
        if not items:
            return ""
        header = [phrase("player.score"), *(label for label, _ in items)]
        seats = range(rules.players(view))
        lines = [[focus.name(seat), *(values[seat] for _, values in items)] for seat in seats]
        return markup.sheet(header, lines, self._panel.lang)

    def _latest(self, count: int) -> Sequence[Event]:
        return self.game.events_of(self.game.steps[-count:], self._shown[1].viewer)[-count:]

    def _log(self) -> str:
        lang, lines = self._panel.lang, []
        for event in reversed(self._events(LOG_LENGTH)):
            rule = self.game.rules.book.rules[event.rule]
            summary = f"{markup.escape(event.text, lang)} {markup.citation(rule, lang)}"
            why = markup.statement(rule, lang)
            lines.append(f"<details><summary>{summary}</summary><p>{why}</p></details>")
        order = markup.block("gc-quiet", phrase("player.log-order"), lang)
        return f'{order}<div class="gc-scroll">{"".join(lines)}</div>'

    def _in_words(self) -> str:
        lines = self.table.describe(self._shown[0])
        return "".join(markup.block("", line, self._panel.lang) for line in lines)

    def _legend(self) -> str:
        return _legend(self.game.rules, self._panel.lang)


@cache
def _legend(rules: PhasedRules, lang: str) -> str:
    entries = []
    for draw, text in table_of(rules).legend():
        scene = Scene(48, 34, lang)
        draw(scene, 24, 17)
        entries.append(
            f"<div>{markup.image(scene, '')}<span>{markup.escape(text, lang)}</span></div>"
        )
    return f'<div class="gc-legend">{"".join(entries)}</div>'
