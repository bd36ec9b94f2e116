"""Making moves: by clicks, by buttons, from a list or by typing. Players and puzzles share it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import Any

import ipywidgets as w

from gamecore.draw.scene import Area
from gamecore.draw.table import Button, Focus
from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import Viewer
from gamecore.widgets import markup
from gamecore.widgets.base import grow, row, show_if
from gamecore.widgets.game_panel import GamePanel
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase, say

MAX_BUTTONS = 8
_LATEST_SENTENCES = 4


class Playing(GamePanel):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.picked: tuple[str, ...] = ()
        self._news = 0
        """The first step whose events are still news."""
        self._offered: list[Button] = []
        self._listed: object = None
        self.action_buttons = [
            self.button("", partial(self._press, index), main=True) for index in range(MAX_BUTTONS)
        ]
        self.undo_button = self.button(phrase("player.undo"), self.undo)
        self.redo_button = self.button(phrase("player.redo"), self.redo)
        self.move_list = self.label(w.Dropdown(), phrase("player.move"))
        self.move_list.layout.flex = "3 1 0"
        self.play_button = self.button(phrase("player.play"), self._play_listed)
        self.move_box = self.text_box(phrase("player.or-type"), self._play_typed)
        self.move_box.layout.flex = "2 1 0"
        self.keyboard = row(self.move_list, self.play_button, self.move_box)

    def action_row(self, *extras: Any) -> Any:
        history = self.undo_button, self.redo_button
        return row(*self.action_buttons, grow(w.HTML()), *extras, *history)

    # What a subclass provides

    @property
    def viewer(self) -> Viewer:
        raise NotImplementedError

    def waiting_for(self) -> Text | None:
        """Why the person at the screen cannot move now, if the game is not over."""
        return None

    def moved(self) -> None:
        """Called after every change to the game."""

    # Moves

    def play(self, move: str) -> None:
        """Raises a `GameError` if it cannot be played. The page updates with the action."""
        if not self.game.over and (reason := self.waiting_for()):
            raise GameError(reason)
        before = len(self.game.steps)
        self.game.play(move)
        while forced := self._forced_move():
            self.game.play(forced)
        self._changed(before)

    def undo(self) -> None:
        self.game.undo()
        while self.game.can_undo and not self.is_a_choice():
            self.game.undo()
        self._changed(len(self.game.steps))

    def redo(self) -> None:
        before = len(self.game.steps)
        self.game.redo()
        while self.game.can_redo and not self.is_a_choice():
            self.game.redo()
        self._changed(before)

    def is_a_choice(self) -> bool:
        """Whether undo and redo stop at the present position."""
        return self._forced_move() is None

    def clicked(self, area: Area | None) -> None:
        if area and area.move:
            self.play(area.move)
        elif self.game.over:
            self.tell(self.game.rules.book.refusal("game-over", {}))
        elif reason := self.waiting_for():
            self.tell(reason)
        elif area and area.pick is not None:
            self.picked = area.pick
        elif area and area.why:
            self.tell(area.why, "wrong")
        else:
            nothing = phrase("player.there-is-nothing-to-click")
            self.tell(join([nothing, self.prompt(self.view(), self.focus())]))

    def _changed(self, news: int) -> None:
        self.picked, self._news, self._animate = (), news, True
        self.moved()

    def _forced_move(self) -> Move | None:
        moves = self.own_moves()
        forced: Move | None = self.table.plays_itself(self.view(), moves) if moves else None
        return forced

    def _press(self, index: int) -> None:
        if index < len(self._offered):  # a quick second click may find the button gone
            button = self._offered[index]
            if button.move:
                self.play(button.move)
            else:
                self.picked = button.pick

    def _play_listed(self) -> None:
        if self.move_list.value is not None:
            self.play(self.move_list.value)

    def _play_typed(self, text: str) -> None:
        self.play(text)
        self.move_box.value = ""

    # Showing

    def own_moves(self) -> list[Move]:
        decides = self.game.player is not None and not self.waiting_for()
        return self.game.legal_moves() if decides else []

    def view(self) -> Any:
        return self.game.rules.seen_by(self.game.state, self.viewer)

    def focus(self) -> Focus:
        news = self.game.events_of(self.game.steps[self._news :], self.viewer)
        return Focus(self.viewer, self.own_moves(), self.picked, self.board.hover, news)

    def prompt(self, view: Any, focus: Focus) -> Text | str:
        if self.game.over:
            return join(filter(None, self.table.result(view)), " · ")
        prompt: Text = self.waiting_for() or self.table.prompt(view, focus)
        return prompt

    def buttons(self, view: Any, focus: Focus) -> list[Button]:
        return list(self.table.buttons(view, focus)) if focus.moves else []

    def recent_events(self, count: int) -> Sequence[Event]:
        return self.game.events_of(self.game.steps[-count:], self.viewer)[-count:]

    def idle_notice(self) -> str:
        news = self.game.events_of(self.game.steps[self._news :], self.viewer)
        told: list[object] = [event.text for event in news[-_LATEST_SENTENCES:]]
        if len(news) > len(told):
            told.insert(0, "…")
        return markup.note(join(told), lang=self.lang) if told else ""

    def refresh(self) -> None:
        super().refresh()
        view, focus = self.view(), self.focus()
        self._offered = self.buttons(view, focus)
        for index, button in enumerate(self.action_buttons):
            if index < len(self._offered):
                button.description = say(self._offered[index].label, self.lang)
            show_if(button, index < len(self._offered))
        self.undo_button.disabled = not self.game.can_undo
        self.redo_button.disabled = not self.game.can_redo
        if self._listed != (view, focus.moves, self.lang):
            self._listed = (view, focus.moves, self.lang)
            self.offer(self.move_list, [(self.table.move_label(view, m), m) for m in focus.moves])
            self.move_box.placeholder = self.example_move(focus.moves)

    def example_move(self, moves: Sequence[Move]) -> str:
        return str(moves[0]) if moves else ""
