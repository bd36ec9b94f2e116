"""Forward and back through a game, one event at a time or faster, and playing on from there."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import ipywidgets as w

from gamecore.draw.scene import Area, Scene
from gamecore.draw.table import Focus
from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.engine.rules import AnyState, Viewer
from gamecore.lessons.timeline import Timeline, unit_names
from gamecore.widgets.board.game_board import GameBoard
from gamecore.widgets.board.side_game import BoardMaker, SideGame
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import NO_JOB
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import Text, join, phrase
from gamecore.work import Work

_READING_SECONDS = 1.4
"""What auto-play leaves for each caption."""


class Replay:
    """Lay out `parts`, and call `refresh`. The board lights what each event touches.

    A `brief` one, such as an example, starts close up and folds its slider away.
    """

    def __init__(
        self,
        panel: Panel,
        game: Game,
        viewer: Viewer | None,
        make_board: BoardMaker,
        *,
        brief: bool = False,
        on_click: Callable[[Area | None], object] | None = None,
    ) -> None:
        self._panel = panel
        self.before: Callable[[], object] | None = None
        """What Back does at the start, if anything."""
        self.after: Callable[[], object] | None = None
        """What Next does at the end."""
        self._auto = NO_JOB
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
        self.slider = panel.watch(grow(w.IntSlider(readout=False)), self.go)
        panel.label(self.slider, phrase("player.moment"))
        self.auto_button = panel.button("", self._toggle_auto)
        self.close_up = panel.watch(w.Checkbox(brief, indent=False))
        panel.label(self.close_up, phrase("player.close-up"))
        self.take_over_button = panel.button(phrase("player.play-from-here"), self._take_over)
        board, tabs = self.board, self.board.tabs
        self._leaps = self.first_button, self.last_button, self.unit, self.auto_button, self.slider
        steps = self.back_button.add_class("gc-previous"), self.next_button.add_class("gc-next")
        in_sight = [] if brief else [self.slider]
        others = (control for control in self._leaps if control not in in_sight)
        tabs.settings(self.take_over_button, self.close_up, *others)
        self.controls = row(*steps, *in_sight, tabs.take_handle()).add_class("gc-actions")
        question = self.side_game.question.widget
        self.parts = (board.top, board.canvas, self.controls, board.under, question)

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
        self.board.animate = index == self.index + 1
        self._came_from, self.index = min(self.index, index - 1), index
        self.side_game.question.withdraw()

    def step(self, direction: int) -> None:
        if self.index != (self.timeline.last if direction > 0 else self.earliest):
            self.go(self.timeline.step(self.index, self.unit.value, direction))
            self.board.animate = direction > 0
        elif beyond := self.after if direction > 0 else self.before:
            beyond()

    def clicked(self, area: Area | None) -> None:
        self._panel.tell(phrase("player.this-is-replay"))

    def _to_end(self) -> None:
        if self.index == self.timeline.last:
            self.step(1)
        else:
            self.go(self.timeline.last)

    @property
    def playing(self) -> bool:
        return self._auto.running

    def _toggle_auto(self) -> None:
        if self.playing:
            self._auto.cancel()
        else:
            if self.index == self.timeline.last:
                self.go(self.earliest)
            self._auto = self._panel.background(self._playing())

    def _playing(self) -> Work[None]:
        while self.index < self.timeline.last:
            self._panel.act(self.step, 1, quietly=True)
            yield _READING_SECONDS
            while self.board.view.moving:
                yield _READING_SECONDS / 4

    def _take_over(self) -> None:
        self._auto.cancel()
        game = self.game.fork(self.timeline.moments[self.index].moves, chance="seeded")
        self.side_game.open(game, None, open_hands=self.timeline.viewer == "all")

    def start_afresh(self) -> None:
        self.side_game.forget()
        self.stand_at(max(self.earliest, self.timeline.dealt))

    # Showing

    def view(self) -> AnyState:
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

    def prompt(self) -> Text:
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
        self._set_slider()
        auto = phrase("player.pause") if self.playing else phrase("player.auto-play")
        self.auto_button.description = auto.say(self._panel.lang)
        self.side_game.question.refresh()
        self.board.make_room(self.event)
        self.back_button.disabled = self.index == self.earliest and not self.before
        self.next_button.disabled = self.index == self.timeline.last and not self.after
        for control in self._leaps:
            show_if(control, self.earliest < self.timeline.last)

    def _set_slider(self) -> None:
        """A slider whose range shuts out its value sends another back, as if it had been moved."""
        slider, last = self.slider, self.timeline.last
        slider.min, slider.max = min(slider.min, self.earliest), max(slider.max, last)
        slider.value = self.index
        slider.min, slider.max = self.earliest, last
