"""Forward and back through a game, one event at a time or faster, and playing on from there."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as w

from gamecore.draw.scene import Area, Scene
from gamecore.draw.table import Focus
from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.engine.rules import Viewer
from gamecore.lessons.timeline import Timeline, unit_names
from gamecore.widgets.board.game_board import GameBoard
from gamecore.widgets.board.side_game import BoardMaker, SideGame
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import Text, join, phrase

_TICK_MS = 1400


class Replay:
    """Lay out `parts`, and call `refresh`. The board lights what each event touches.

    `beyond` is called with the direction of a step that would leave the game at either end.
    """

    def __init__(
        self,
        panel: Panel,
        game: Game,
        viewer: Viewer | None,
        make_board: BoardMaker,
        *,
        close: bool = False,
        on_click: Callable[[Area | None], object] | None = None,
        beyond: Callable[[int], object] = lambda _: None,
    ) -> None:
        self._panel, self._beyond = panel, beyond
        self.board = GameBoard(panel, game, on_click or self.clicked, self._latest)
        self.side_game = SideGame(panel, make_board, phrase("player.back-to-replay"))
        self.load(game, viewer)
        self.first_button = panel.button(phrase("player.to-start"), lambda: self.go(self.earliest))
        self.back_button = panel.button(phrase("player.back"), lambda: self.step(-1), repeats=True)
        self.next_button = panel.button(
            phrase("player.next"), lambda: self.step(1), main=True, repeats=True
        )
        self.last_button = panel.button(phrase("player.to-end"), self._to_end)
        self.unit = panel.dropdown(phrase("player.by"), unit_names(game.rules))
        self.slider = panel.watch(w.IntSlider(readout=False, layout={"min_width": "8em"}), self.go)
        panel.label(self.slider, phrase("player.moment"))
        self.auto_button = panel.button("", self._toggle_auto)
        # The browser keeps the time, so that the kernel never waits.
        ticker = w.Play(max=10**9, interval=_TICK_MS, layout={"display": "none"})
        self.ticker = panel.watch(ticker, lambda _: self._tick())
        self.close_up = panel.watch(w.Checkbox(close, indent=False))
        panel.label(self.close_up, phrase("player.close-up"))
        self.take_over_button = panel.button(phrase("player.play-from-here"), self._take_over)
        steps = self.first_button, self.back_button, self.next_button, self.last_button, self.unit
        self._stepping = (*steps, grow(self.slider), self.auto_button, self.close_up)
        self.controls = row(*self._stepping, self.take_over_button)
        board, question = self.board, self.side_game.question.widget
        self.parts = (board.top, board.canvas, self.controls, question, board.under, self.ticker)

    @property
    def game(self) -> Game:
        """A copy of the game as it stood when the replay got it."""
        return self.board.game

    def load(self, game: Game, viewer: Viewer | None) -> None:
        """It opens once the table is laid."""
        self.board.game = game.fork()
        self.timeline = Timeline(self.game, game.viewer(viewer))
        self.earliest = 0
        self.stand_at(self.timeline.dealt)

    def stand_at(self, index: int) -> None:
        """Be at that moment, with nothing told as having just happened."""
        self.index = self._came_from = index

    def go(self, index: int) -> None:
        index = min(max(index, self.earliest), self.timeline.last)
        self._came_from, self.index = min(self.index, index - 1), index
        self.board.animate = self._came_from == index - 1
        self.side_game.question.withdraw()

    def step(self, direction: int) -> None:
        if self.index == (self.timeline.last if direction > 0 else self.earliest):
            self._beyond(direction)
        else:
            self.go(self.timeline.step(self.index, self.unit.value, direction))
            self.board.animate = direction > 0

    def clicked(self, area: Area | None) -> None:
        self._panel.tell(phrase("player.this-is-replay"))

    def _to_end(self) -> None:
        if self.index == self.timeline.last:
            self._beyond(1)
        else:
            self.go(self.timeline.last)

    def _toggle_auto(self) -> None:
        if self.index == self.timeline.last:
            self.go(self.earliest)
        self.ticker.playing = not self.ticker.playing

    def _tick(self) -> None:
        if self.ticker.playing:
            self.step(1)
            self.ticker.playing = self.index < self.timeline.last

    def _take_over(self) -> None:
        self.ticker.playing = False
        game = self.game.fork(self.timeline.moments[self.index].moves, chance="seeded")
        self.side_game.open(game, None, open_hands=self.timeline.viewer == "all")

    # Showing

    def view(self) -> Any:
        return self.timeline.view(self.index)

    @property
    def event(self) -> Event | None:
        """The one that has just happened."""
        return None if self.index == self.earliest else self.timeline.moments[self.index].event

    def focus(self) -> Focus:
        news = self.timeline.events(max(self._came_from, self.earliest) + 1, self.index)
        lit = [part for event in news for part in event.parts]
        hover, close = self.board.view.hover, self.close_up.value
        return Focus(self.timeline.viewer, hover=hover, events=news, lit=lit, close=close)

    def _latest(self, count: int) -> Sequence[Event]:
        return self.timeline.events(self.index - count + 1, self.index)

    def prompt(self) -> Text | str:
        last = self.timeline.last
        if self.earliest == last:
            return phrase("player.try-it")
        unmoved = self.index == self._came_from < last
        said = phrase("player.press-next") if unmoved or not self.event else self.event.text
        return join([f"{self.index - self.earliest}/{last - self.earliest}", said], " · ")

    def notice(self) -> str:
        """The last event's rule, as HTML for the panel's `idle_notice`."""
        if self.event is None:
            return ""
        rule = self.game.rules.book.rules[self.event.rule]
        return f'<div class="gc-note">{markup.statement(rule, self._panel.lang)}</div>'

    def refresh(
        self, *, prompt: Text | None = None, focus: Focus | None = None, scene: Scene | None = None
    ) -> None:
        self.board.show(self.view(), focus or self.focus(), prompt or self.prompt(), scene)
        with self.slider.hold_trait_notifications():
            self.slider.min, self.slider.max = self.earliest, self.timeline.last
            self.slider.value = self.index
        auto = phrase("player.pause" if self.ticker.playing else "player.auto-play")
        self.auto_button.description = auto.say(self._panel.lang)
        self.side_game.question.refresh()
        self.board.make_room(self.event)
        for control in self._stepping:
            show_if(control, self.earliest < self.timeline.last)
