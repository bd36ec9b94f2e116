"""A game on the page: its phase bar and board, with the log, legend and position in tabs."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import Any

import ipywidgets as w

from gamecore.draw import picture
from gamecore.draw.scene import Area, Scene
from gamecore.draw.table import Focus, table_of
from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.engine.rules import NOBODY, Rules
from gamecore.widgets import markup
from gamecore.widgets.base import Panel, grow, row
from gamecore.widgets.board import BoardView
from gamecore.widgets.tabs import Tabs
from gamecore.words.text import Text, phrase

LOG_LENGTH = 40
"""The log keeps this many events, so that a late click is as quick as an early one."""


class GamePanel(Panel):
    def __init__(self, game: Game) -> None:
        self.game = game
        super().__init__()
        self.board = BoardView(self, self.clicked)
        self._animate = False
        self._header, self._sheet = w.HTML(), w.HTML()
        self.top = w.HBox([grow(self._header), self.language_button])
        self.under_board = w.HBox([x.add_class("gc-half") for x in (self.notice, self.board.tip)])
        self.tabs = Tabs(self)
        legend, words = phrase("player.legend"), phrase("player.position-in-words")
        self.tabs.add_html("legend", legend, lambda: _legend(self.game.rules, self.lang))
        self.tabs.add_html("log", phrase("player.log"), self._log)
        self.tabs.add_html("position", words, self._in_words)
        self.footer = w.VBox([row(self._sheet), self.tabs.widget])

    # What a subclass provides

    def view(self) -> Any:
        """The state to show, without the secrets that the viewer may not see."""
        raise NotImplementedError

    def focus(self) -> Focus:
        raise NotImplementedError

    def prompt(self, view: Any, focus: Focus) -> Text | str:
        raise NotImplementedError

    def recent_events(self, count: int) -> Sequence[Event]:
        raise NotImplementedError

    def clicked(self, area: Area | None) -> None:
        """A click on a board that is only to be looked at does nothing."""

    # Showing

    @property
    def lang(self) -> str:
        return self.game.lang or super().lang

    @property
    def table(self) -> Any:
        return table_of(self.game.rules)

    def scene(self, view: Any, focus: Focus) -> Scene:
        scene: Scene = self.table.scene(view, focus, self.lang)
        return scene

    def picture(self) -> Scene:
        return self.scene(self.view(), self.focus())

    def refresh(self) -> None:
        view, focus = self.view(), self.focus()
        animate, self._animate = self._animate, False
        self.board.show(self.scene(view, focus), animate=animate)
        prompt = markup.block("gc-prompt", self.prompt(view, focus), self.lang)
        self._header.value = self._phase_bar(view) + prompt
        self._sheet.value = self._score_sheet(view, focus)
        self.tabs.refresh()

    def _phase_bar(self, view: Any) -> str:
        rules, lang = self.game.rules, self.lang
        number, now = rules.clock(view)
        word = markup.escape(rules.book.word("round"), lang)
        bar = f'<span class="gc-round">{word} {number}</span>'
        for phase in dict.fromkeys([*self.table.phases, now]):
            current = ' gc-now" aria-current="step' if phase == now else ""
            name = markup.escape(rules.book.word(phase), lang)
            bar += f'<span class="gc-phase{current}">{name}</span>'
        return bar

    def _score_sheet(self, view: Any, focus: Focus) -> str:
        rules = self.game.rules
        rows = self.table.score_sheet(view) if rules.actor(view) == NOBODY else []
        header = [phrase("player.score"), *map(focus.name, range(rules.players(view)))]
        return markup.sheet(header, [(a, *b) for a, b in rows], self.lang) if rows else ""

    def _log(self) -> str:
        lang, lines = self.lang, []
        for event in reversed(self.recent_events(LOG_LENGTH)):
            rule = self.game.rules.book.rules[event.rule]
            summary = f"{markup.escape(event.text, lang)} {markup.citation(rule, lang)}"
            why = markup.statement(rule, lang)
            lines.append(f"<details><summary>{summary}</summary><p>{why}</p></details>")
        hint = phrase("player.latest-events-come-first")
        return (
            f'{markup.block("gc-quiet", hint, lang)}<div class="gc-scroll">{"".join(lines)}</div>'
        )

    def _in_words(self) -> str:
        return "".join(
            markup.block("", line, self.lang) for line in self.table.describe(self.view())
        )

    def _switch_language(self) -> None:
        super()._switch_language()
        self.game.lang = None


@cache
def _legend(rules: Rules[Any], lang: str) -> str:
    entries = []
    for draw, text in table_of(rules).legend():
        scene = Scene(48, 34, lang)
        draw(scene, 24, 17)
        url = picture.data_url(picture.png(scene, 3))
        entries.append(
            f'<div><img alt="" src="{url}"><span>{markup.escape(text, lang)}</span></div>'
        )
    return f'<div class="gc-legend">{"".join(entries)}</div>'
