"""Making moves: by clicks, by buttons, from a list or by typing."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

import ipywidgets as w

from gamecore.draw.marks import Mark, draw_marks
from gamecore.draw.routes import Route, moves_in_sight, routes
from gamecore.draw.scene import Area, Scene
from gamecore.draw.table import Button, Focus
from gamecore.engine.events import Event
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE, AnyState
from gamecore.lessons import news
from gamecore.widgets.board import typed
from gamecore.widgets.board.game_board import GameBoard
from gamecore.widgets.board.play_panel import PlayPanel
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, row, show_if, style_if
from gamecore.words.errors import GameError, IllegalMove
from gamecore.words.text import Text, join, phrase, say, slug

MAX_BUTTONS = 8


class MoveControls:
    """A `board` that is played on. Lay out its parts, an `action_row` and the `keyboard`."""

    def __init__(self, panel: PlayPanel, game: Game) -> None:
        self._panel, self.viewer, self.waiting_for = panel, panel.viewer, panel.waiting_for
        self.board = GameBoard(panel, game, self.clicked)
        self.board.view.why_not = self._why_not
        self.picked: tuple[str, ...] = ()
        self.news = len(game.steps)
        """The first step whose events are still news."""
        self.on_play: list[Callable[[int], object]] = []
        """Each is given the number of the step that the person has just played."""
        self._offered: list[Button] = []
        self._listed: object = None
        self._readied: Move | None = None
        self._previewing = False
        self._routed: tuple[object, dict[Move, Route]] = (None, {})
        self.action_buttons = [
            panel.button("", partial(self._press, index)) for index in range(MAX_BUTTONS)
        ]
        self.undo_button = panel.button(phrase("player.undo"), self.undo, repeats=True)
        self.redo_button = panel.button(phrase("player.redo"), self.redo, repeats=True)
        self.move_list = panel.dropdown(phrase("player.move"), [], self.preview)
        self.play_button = panel.button(phrase("player.play"), self._play_listed)
        self.move_box = panel.text_box(phrase("player.or-type"), self.play_typed)
        self.keyboard = row(
            self.move_list.add_class("gc-move-list"),
            self.play_button,
            self.move_box.add_class("gc-move-box"),
        ).add_class("gc-keyboard")
        """It shows with the board's fold, for real dice, and to anyone who has pressed Tab."""

    def action_row(self, *extras: w.Widget, first: Sequence[w.Widget] = ()) -> w.Widget:
        """The row under the board. What is seldom used goes in `board.tabs.settings`."""
        history = [self.redo_button.add_class("gc-redo"), self.undo_button.add_class("gc-previous")]
        last = w.HBox([*history, self.board.tabs.take_handle()]).add_class("gc-history")
        return row(*first, *self.action_buttons, *extras, last).add_class("gc-actions")

    @property
    def game(self) -> Game:
        return self.board.game

    @property
    def chance_is_due(self) -> bool:
        return self.game.rules.actor(self.game.state) == CHANCE

    def load(self, game: Game) -> None:
        self.board.game, self.picked, self.news = game, (), len(game.steps)

    # Moves. Each raises a `GameError` if it cannot be made, and shows once the panel updates.

    def play(self, text: str) -> None:
        game = self.game
        if not game.over and (reason := self.waiting_for()):
            raise GameError(reason)
        try:
            move = game.rules.check(game.state, text)
        except IllegalMove as error:
            self._panel.refused(text, error)
            raise
        number = len(game.steps)
        game.play(move)
        while forced := self._forced_move():
            game.play(forced)
        for listener in self.on_play:
            listener(number)
        self.changed(number)

    def play_typed(self, text: str) -> None:
        """In the notation, or as the list words it."""
        listed = {slug(label): move for label, move in self.move_list.options}
        if self.chance_is_due:
            self.play(typed.completed(self.game, text))
        else:
            self.play(listed.get(slug(text), text))
        self.move_box.value = ""

    def undo(self) -> None:
        self.game.undo()
        while self.game.can_undo and not self._is_a_choice():
            self.game.undo()
        self.changed(len(self.game.steps))

    def redo(self) -> None:
        before = len(self.game.steps)
        self.game.redo()
        while self.game.can_redo and not self._is_a_choice():
            self.game.redo()
        self.changed(before)

    def take_back(self, number: int) -> None:
        """Undo up to and including that step."""
        while len(self.game.steps) > number:
            self.game.undo()
        self.changed(len(self.game.steps))

    def changed(self, news: int) -> None:
        """To be called by whoever changes the game, with the first step that is news."""
        self.picked, self.news, self.board.animate = (), news, True
        if self._previewing:  # no pointer is there to move away
            self.preview(None)
        self._panel.moved()

    def clicked(self, area: Area | None) -> None:
        if self._panel.takes_click(area):
            return
        if area and area.move:
            self.play(area.move)
        elif self.game.over:
            self._panel.tell(self.game.rules.book.refusal("game-over", {}))
        elif reason := self.waiting_for():
            self._panel.tell(reason)
        elif area and area.pick is not None:
            self.picked = area.pick
        elif area and area.why:
            self._panel.tell(area.why, "wrong")
        else:
            self._panel.tell(join([phrase("player.nothing-there"), self.prompt()]))

    def preview(self, move: Move | None) -> None:
        """Show a move as if the pointer had gone up to its last click."""
        self.picked, self.board.view.hover, self._previewing = (), None, move is not None
        if move and (route := self.routes([move]).get(move)):
            self.picked, target = route[-1]
            self.board.view.hover = target.key if isinstance(target, Area) else None

    def ready(self, move: Move) -> None:
        """Have the list of moves stand on this one, unless the person is going through it."""
        self._readied = None if self._previewing else move

    def _why_not(self, move: str) -> Text | None:
        if reason := self.waiting_for():
            return reason
        try:
            self.game.rules.check(self.game.state, move)
        except GameError as error:
            return error.text
        return None

    def _is_a_choice(self) -> bool:
        return not self._panel.bot_to_move() and self._forced_move() is None

    def _forced_move(self) -> Move | None:
        moves = self.own_moves() if self._panel.plays_forced() else []
        return self.board.table.plays_itself(self.view(), moves) if moves else None

    def _press(self, index: int) -> None:
        if index < len(self._offered):  # a quick second click may find the button gone
            button = self._offered[index]
            if button.move:
                self.play(button.move)
            else:
                self.picked = button.pick

    def _play_listed(self) -> None:
        if self.move_list.value is None:
            self._panel.tell(self.prompt())
        else:
            self.play(self.move_list.value)

    # Showing

    def own_moves(self) -> list[Move]:
        decides = self.game.player is not None and not self.waiting_for()
        return self.game.legal_moves() if decides else []

    def view(self) -> AnyState:
        return self.game.rules.seen_by(self.game.state, self.viewer())

    def events(self) -> list[Event]:
        return self.game.events_of(self.game.steps[self.news :], self.viewer())

    def focus(self) -> Focus:
        hover, tall = self.board.view.hover, self.board.view.tall
        return Focus(self.viewer(), self.own_moves(), self.picked, hover, self.events(), tall=tall)

    def routes(self, moves: Sequence[Move]) -> dict[Move, Route]:
        """The clicks that lead to each of these moves, if any do."""
        if self._routed[0] != (now := (self.game.state, self.viewer(), self.board.view.tall)):
            self._routed = now, {}
        known = self._routed[1]
        if new := [move for move in moves if move not in known]:
            known |= dict.fromkeys(new, ()) | routes(
                self.board.table, self.view(), self.focus(), new
            )
        return {move: known[move] for move in moves if known[move]}

    def prompt(self, focus: Focus | None = None) -> Text | str:
        table, view = self.board.table, self.view()
        if self.game.over:
            return join(filter(None, table.result(view)), " · ")
        if reason := self.waiting_for():
            return reason
        if self.chance_is_due:
            how = phrase("player.type-name")
            if example := self._example():
                how = phrase("player.type-outcome", example=example)
            return join([table.prompt(view, Focus(self.viewer())), how])
        return table.prompt(view, focus or self.focus())

    def _example(self) -> str:
        """Something that could be typed now."""
        if self.chance_is_due:
            return typed.example_outcome(self.game, self.viewer(), self._panel.lang)
        return self.move_list.label or ""

    def notice(self) -> str:
        """The news, as HTML for the panel's `idle_notice`."""
        events = self.events()
        return markup.note(news.told(events), lang=self._panel.lang) if events else ""

    def scene(self, focus: Focus, marks: Sequence[Mark] = ()) -> Scene:
        def overlay(scene: Scene) -> None:
            draw_marks(scene, marks, self.routes([mark.move for mark in marks]), focus.picked)

        return self.board.scene(self.view(), focus, overlay if marks else None)

    def refresh(
        self,
        *,
        prompt: Text | str | None = None,
        focus: Focus | None = None,
        scene: Scene | None = None,
        marks: Sequence[Mark] = (),
    ) -> None:
        """Each argument stands in for what the method of its name gives."""
        view, focus, lang = self.view(), focus or self.focus(), self._panel.lang
        self.board.show(
            view, focus, prompt or self.prompt(focus), scene or self.scene(focus, marks)
        )
        table = self.board.table
        self._offered = table.buttons(view, focus) if focus.moves else []
        for index, button in enumerate(self.action_buttons):
            if index < len(self._offered):
                button.description = say(self._offered[index].label, lang)
                button.button_style = "primary" if len(self._offered) == 1 else ""
            show_if(button, index < len(self._offered))
        self.undo_button.disabled = not self.game.can_undo
        self.redo_button.disabled = not self.game.can_redo
        if self._listed != (now := (view, focus.moves, focus.hidden, lang)):
            self._listed, listed = now, moves_in_sight(table, view, focus)
            self._panel.offer(self.move_list, [(table.move_label(view, m), m) for m in listed])
        if any(move == self._readied for _, move in self.move_list.options):
            self.move_list.value = self._readied
        self._readied = None
        self.move_box.placeholder = self._example()
        style_if(self.keyboard, "gc-wanted", self.chance_is_due or self.board.tabs.unfolded)


class RealDice:
    """The `switch` to dice and cards from a real table, and a `button` to do without them once."""

    def __init__(self, panel: Panel, moves: MoveControls) -> None:
        self._panel, self._moves = panel, moves
        self.switch = panel.tick("", self._switch)
        self.button = panel.button(phrase("player.roll-for-me"), self._roll)

    def _roll(self) -> None:
        if self._moves.chance_is_due:
            self._moves.play(self._moves.game.chance_move())

    def _switch(self, real: bool) -> None:
        """What was just rolled or dealt is taken back, so that the real dice count at once."""
        game = self._moves.game
        before = len(game.steps)
        game.set_chance("manual" if real else "seeded")
        while real and game.can_undo and game.steps[-1].actor == CHANCE and not game.over:
            game.undo()
        self._moves.changed(min(before, len(game.steps)))

    def refresh(self) -> None:
        game = self._moves.game
        label = game.rules.book.word("real-chance", phrase("player.real-dice"))
        self.switch.description = label.say(self._panel.lang)
        self.switch.value = game.chance == "manual"
        show_if(self.switch, not game.over)
        show_if(self.button, self._moves.chance_is_due)
