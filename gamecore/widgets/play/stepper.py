"""Stepping through a game, or through a worked example and its plans."""

from __future__ import annotations

import ipywidgets as w

from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus
from gamecore.engine.game import Game
from gamecore.engine.registry import rule_named
from gamecore.engine.rules import Viewer
from gamecore.lessons.examples import Example
from gamecore.lessons.exercises import refusal_of
from gamecore.widgets.board.copy_link import CopyLink
from gamecore.widgets.board.side_game import BoardMaker
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, show_if
from gamecore.widgets.play.replay import Replay
from gamecore.words.text import Text, phrase


class Stepper(Panel):
    """A game to step through, event by event."""

    description = "gamecore stepper"

    def __init__(self, game: Game, make_board: BoardMaker, *, player: Viewer = "public") -> None:
        super().__init__()
        self.replay = Replay(self, game, player, make_board)
        self.link = CopyLink(self, lambda: self.game, lambda: self.replay.index)
        self.replay.board.tabs.settings(self.link.widget)
        self.lay_out(*self.replay.parts, self.replay.board.footer)

    @property
    def game(self) -> Game:
        """A copy of the game as it stood when the stepper got it."""
        return self.replay.game

    def start_afresh(self) -> None:
        self.replay.start_afresh()

    def heading(self) -> list[Text | str]:
        return [self.replay.prompt()]

    def picture(self) -> Scene:
        return self.replay.board.view.scene

    def idle_notice(self) -> str:
        return self.replay.notice()

    def refresh(self) -> None:
        self.replay.refresh()
        self.link.refresh()


class ExampleStepper(Panel):
    """A worked example. `games` has each of its plans, played to the end.

    Next goes through one plan after another, and ends with them all side by side.
    """

    description = "gamecore worked example"

    def __init__(self, example: Example, make_board: BoardMaker) -> None:
        super().__init__()
        self.example, self._intro = example, w.HTML()
        self.games = [example.replay(plan) for plan in range(len(example.plans))]
        self.replay = Replay(self, self.games[0], "all", make_board, brief=True)
        self._page = 0
        """A plan's number, or one more than the last for their comparison."""
        self._tried = False
        """Whether the plan's refused move, which is its last step, has been tried."""
        self._labels = [Text(*plan.label) for plan in example.plans]
        pages = enumerate([*self._labels, phrase("player.side-by-side")])
        self.plan = self.dropdown(
            phrase("player.plan"), [(label, n) for n, label in pages], self._choose
        )
        show_if(self.plan, len(self.games) > 1)
        self._choose(0)
        top = self.replay.board.top
        prompt, *tools = top.children
        top.children = (prompt, self.plan.add_class("gc-plan"), *tools)
        self.lay_out(self._intro, *self.replay.parts, self.replay.board.footer)

    @property
    def game(self) -> Game:
        """The plan that is on the board."""
        return self.replay.game

    @property
    def comparing(self) -> bool:
        return self._page == len(self.games)

    def start_afresh(self) -> None:
        self.replay.start_afresh()
        self._choose(0)

    def _choose(self, page: int) -> None:
        self._page, self._tried, replay = page, False, self.replay
        replay.load(self.games[page - self.comparing], "all")
        replay.stand_at(replay.timeline.last if self.comparing else 0)

    def _go_on(self) -> None:
        if self._refused and not self._tried:
            self._tried = True
        else:
            self._choose(self._page + 1)

    def _go_back(self) -> None:
        self._choose(self._page - 1)
        self.replay.go(self.replay.timeline.last)
        self._tried = bool(self._refused)

    @property
    def _refused(self) -> str | None:
        return None if self.comparing else self.example.plans[self._page].refused

    def _comparison(self) -> Scene:
        board = self.replay.board
        ends = [
            (label, board.table.shown(game.state, Focus(events=game.events("all"))))
            for label, game in zip(self._labels, self.games, strict=True)
        ]
        focus = Focus("all", lit=self.example.compared_parts(), tall=board.view.tall)
        return board.table.side_by_side(ends, focus, self.lang)

    def heading(self) -> list[Text | str]:
        return [self.example.heading, Text(*self.example.story)]

    def picture(self) -> Scene:
        return self.replay.board.view.scene

    def prompt(self) -> Text:
        """The line above the board."""
        if self.comparing:
            return phrase("player.how-they-end")
        if self._tried:
            return phrase("player.is-refused", move=self._attempt())
        if self._refused and self.replay.timeline.last == 0:
            return phrase("player.will-it-do", move=self._attempt())
        return self.replay.prompt()

    def _attempt(self) -> Text | str:
        """The refused move, in words."""
        game = self.game
        move = game.rules.parse(game.state, self._refused or "")
        return self.replay.board.table.move_label(game.state, move)

    def idle_notice(self) -> str:
        if self._tried and (error := refusal_of(self.game, self._refused or "")):
            return markup.note(error.text, "wrong", self.lang, rule_named(error.rule))
        return "" if self.comparing else self.replay.notice()

    def refresh(self) -> None:
        replay, count = self.replay, len(self.games)
        at_end = replay.index == replay.timeline.last
        if not at_end:  # Back, or the slider
            self._page, self._tried = self._page - self.comparing, False
        heading, story = (markup.escape(line, self.lang) for line in self.heading())
        self._intro.value = f"{markup.lead_in(heading)} {story}"
        self.plan.value = self._page
        to_try = self._refused and not self._tried
        has_more = count > 1 and not self.comparing
        replay.before = self._go_back if self._page else None
        replay.after = self._go_on if to_try or has_more else None
        replay.refresh(prompt=self.prompt(), scene=self._comparison() if self.comparing else None)
        label = phrase("player.next")
        if at_end and has_more and not to_try:
            is_last = self._page == count - 1
            label = phrase("player.compare") if is_last else phrase("player.next-plan")
        replay.next_button.description = label.say(self.lang)
