"""Forward and back through a game or a worked example, one event at a time or faster."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import ipywidgets as w

from gamecore.draw.scene import Area
from gamecore.draw.table import Focus
from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.lessons.examples import REFUSED, Example
from gamecore.lessons.exercises import refusal_of
from gamecore.lessons.timeline import Timeline, unit_names
from gamecore.widgets import markup
from gamecore.widgets.base import grow, row, show_if
from gamecore.widgets.game_panel import GamePanel
from gamecore.widgets.player import Player
from gamecore.words.text import Text, join, phrase

_TICK_MS = 1400


class Stepper(GamePanel):
    """`game` is a copy of the game as it stood when the stepper got it."""

    description = "gamecore stepper"
    skips_the_deal = True

    def __init__(self, game: Game, *, player: Any = "public") -> None:
        super().__init__(game)
        self.load(game, player)
        self._player: Player | None = None
        self.intro = w.HTML()
        self.first_button = self.button(
            phrase("player.start-title"), lambda: self.go(self.earliest)
        )
        self.back_button = self.button(phrase("player.back"), lambda: self.step(-1))
        self.next_button = self.button(phrase("player.next"), lambda: self.step(1), main=True)
        self.last_button = self.button(phrase("player.end"), lambda: self.go(self.timeline.last))
        self.unit = self.dropdown(phrase("player.by"), unit_names(game.rules))
        self.slider = self.watch(w.IntSlider(readout=False, layout={"min_width": "8em"}), self.go)
        self.label(self.slider, phrase("player.moment"))
        self.auto_button = self.button("", self._toggle_auto)
        # The browser keeps the time, so that the kernel never waits.
        ticker = w.Play(max=10**9, interval=_TICK_MS, layout={"display": "none"})
        self._ticker = self.watch(ticker, lambda _: self._tick())
        self.take_over_button = self.door(phrase("player.play-from-here"), self._take_over)
        steps = self.first_button, self.back_button, self.next_button, self.last_button, self.unit
        self.controls = row(*steps, grow(self.slider), self.auto_button, self.take_over_button)
        self.arrange()

    def arrange(self, *extras: Any) -> None:
        self.lay_out(
            self.intro,
            *extras,
            self.top,
            self.board.canvas,
            self.controls,
            self.under_board,
            self._ticker,
            self.footer,
        )

    def load(self, game: Game, player: Any) -> None:
        self.game = game.fork()
        self.timeline = Timeline(self.game, game.viewer(player))
        self.earliest = 0
        self.index = self._came_from = self.timeline.dealt if self.skips_the_deal else 0

    def go(self, index: int) -> None:
        index = min(max(index, self.earliest), self.timeline.last)
        self._came_from, self.index = min(self.index, index - 1), index
        self._animate = self._came_from == index - 1

    def step(self, direction: int) -> None:
        self.go(self.timeline.step(self.index, self.unit.value, direction))
        self._animate = direction > 0

    def clicked(self, area: Area | None) -> None:
        self.tell(phrase("player.this-is-replay"))

    def _toggle_auto(self) -> None:
        if self.index == self.timeline.last:
            self.go(self.earliest)
        self._ticker.playing = not self._ticker.playing

    def _tick(self) -> None:
        if self._ticker.playing:
            self.step(1)
            self._ticker.playing = self.index < self.timeline.last

    def _take_over(self) -> None:
        self._ticker.playing = False
        game = self.game.fork(self.timeline.moments[self.index].moves, chance="seeded")
        if self._player is None:
            self._player = Player(game, open_hands=self.timeline.viewer == "all")
        self._player.act(self._player.load, game)
        self.visit(self._player, phrase("player.back-to-replay"))

    # Showing

    def view(self) -> Any:
        return self.timeline.view(self.index)

    def focus(self) -> Focus:
        news = self.timeline.events(self._came_from + 1, self.index)
        return Focus(self.timeline.viewer, hover=self.board.hover, events=news)

    def recent_events(self, count: int) -> Sequence[Event]:
        return self.timeline.events(self.index - count + 1, self.index)

    def prompt(self, view: Any, focus: Focus) -> Text | str:
        if self.earliest == self.timeline.last:
            return phrase("player.try-it-with-play")
        event = self.timeline.moments[self.index].event
        count = f"{self.index - self.earliest}/{self.timeline.last - self.earliest}"
        unmoved = self.index in (self.earliest, self._came_from) and self.index < self.timeline.last
        if event is None or unmoved:
            start = phrase("player.press-next-to-see-what")
            return join([count, start], " · ")
        return join([count, event.text], " · ")

    def idle_notice(self) -> str:
        event = self.timeline.moments[self.index].event
        if event is None or self.index == self.earliest:
            return ""
        rule = self.game.rules.book.rules[event.rule]
        return f'<div class="gc-note">{markup.statement(rule, self.lang)}</div>'

    def heading(self) -> list[Text | str]:
        return [self.prompt(self.view(), self.focus())]

    def refresh(self) -> None:
        super().refresh()
        with self.slider.hold_trait_notifications():
            self.slider.min, self.slider.max = self.earliest, self.timeline.last
            self.slider.value = self.index
        auto = phrase("player.pause") if self._ticker.playing else phrase("player.auto-play")
        self.auto_button.description = auto.say(self.lang)
        show_if(self.intro, self.intro.value)
        for control in self.controls.children[:-1]:
            show_if(control, self.earliest < self.timeline.last)


class ExampleStepper(Stepper):
    """A worked example. `games` has each of its plans, played to the end."""

    description = "gamecore worked example"
    skips_the_deal = False

    def __init__(self, example: Example) -> None:
        self.example = example
        self.games = [example.replay(plan) for plan in range(len(example.plans))]
        self._plan = 0
        super().__init__(self.games[0], player="all")

    def arrange(self, *extras: Any) -> None:
        plans = [(Text(*plan.label), number) for number, plan in enumerate(self.example.plans)]
        self.plan = self.dropdown(phrase("player.compare"), plans, self._choose)
        show_if(self.plan, len(plans) > 1)
        super().arrange(row(self.plan))

    def _choose(self, plan: int) -> None:
        self._plan = plan
        self.load(self.games[plan], "all")

    def heading(self) -> list[Text | str]:
        return [self.example.heading, Text(*self.example.story)]

    def idle_notice(self) -> str:
        tried = self.example.plans[self._plan].refused
        error = tried and self.index == self.timeline.last and refusal_of(self.game, tried)
        if not error:
            return super().idle_notice()
        rule = self.game.rules.book.rules[error.rule]
        return markup.note(REFUSED(move=tried, why=error.text), "wrong", self.lang, rule)

    def refresh(self) -> None:
        story = markup.escape(Text(*self.example.story), self.lang)
        self.intro.value = f"<b>{markup.escape(self.example.heading, self.lang)}.</b> {story}"
        super().refresh()
