"""Stepping through a game, or through a worked example and its plans."""

from __future__ import annotations

import ipywidgets as w

from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus
from gamecore.engine.game import Game
from gamecore.engine.rules import Viewer
from gamecore.lessons.examples import REFUSED, Example
from gamecore.lessons.exercises import refusal_of
from gamecore.widgets.board.side_game import BoardMaker
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, show_if
from gamecore.widgets.play.replay import Replay
from gamecore.words.text import Text, phrase


class Stepper(Panel):
    """`game` is a copy of the game as it stood when the stepper got it."""

    description = "gamecore stepper"

    def __init__(self, game: Game, make_board: BoardMaker, *, player: Viewer = "public") -> None:
        super().__init__()
        self.replay = Replay(self, game, player, make_board)
        self.lay_out(*self.replay.parts, self.replay.board.footer)

    @property
    def game(self) -> Game:
        return self.replay.game

    def heading(self) -> list[Text | str]:
        return [self.replay.prompt()]

    def picture(self) -> Scene:
        return self.replay.board.view.scene

    def idle_notice(self) -> str:
        return self.replay.notice()

    def refresh(self) -> None:
        self.replay.refresh()


class ExampleStepper(Panel):
    """A worked example. `games` has each of its plans, played to the end.

    Next goes through one plan after another, and ends with them all side by side.
    """

    description = "gamecore worked example"

    def __init__(self, example: Example, make_board: BoardMaker) -> None:
        super().__init__()
        self.example, self._intro = example, w.HTML()
        self.games = [example.replay(plan) for plan in range(len(example.plans))]
        self.replay = Replay(
            self, self.games[0], "all", make_board, close=True, beyond=self._turn_page
        )
        self._page = 0
        """A plan's number, or one more than the last for their comparison."""
        self._labels = [Text(*plan.label) for plan in example.plans]
        pages = enumerate([*self._labels, phrase("player.side-by-side")])
        self.plan = self.dropdown(
            phrase("player.plan"), [(label, n) for n, label in pages], self._choose
        )
        show_if(self.plan, len(self.games) > 1)
        self._choose(0)
        top = self.replay.board.top
        top.children = (top.children[0], self.plan, self.language_button)
        self.lay_out(self._intro, *self.replay.parts, self.replay.board.footer)

    @property
    def game(self) -> Game:
        return self.replay.game

    @property
    def comparing(self) -> bool:
        return self._page == len(self.games)

    def _choose(self, page: int) -> None:
        self._page, replay = page, self.replay
        replay.load(self.games[page - self.comparing], "all")
        replay.stand_at(replay.timeline.last if self.comparing else 0)

    def _turn_page(self, direction: int) -> None:
        if len(self.games) > 1 and 0 <= self._page + direction <= len(self.games):
            self._choose(self._page + direction)
            if direction < 0:
                self.replay.go(self.replay.timeline.last)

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

    def idle_notice(self) -> str:
        replay, lang = self.replay, self.lang
        if self.comparing:
            return ""
        if replay.index < replay.timeline.last:
            return replay.notice()
        tried = self.example.plans[self._page].refused
        if error := tried and refusal_of(self.game, tried):
            rule = self.game.rules.book.rules[error.rule]
            return markup.note(REFUSED(move=tried, why=error.text), "wrong", lang, rule)
        return replay.notice()

    def refresh(self) -> None:
        replay, count = self.replay, len(self.games)
        if self.comparing and replay.index < replay.timeline.last:  # Back, or the slider
            self._page -= 1
        heading, story = (markup.escape(line, self.lang) for line in self.heading())
        self._intro.value = f"<b>{heading}.</b> {story}"
        self.plan.value = self._page
        if self.comparing:
            replay.refresh(prompt=phrase("player.how-they-end"), scene=self._comparison())
        else:
            replay.refresh()
        onward = count > 1 and replay.index == replay.timeline.last and not self.comparing
        label = (
            (phrase("player.next-plan") if self._page < count - 1 else phrase("player.compare"))
            if onward
            else phrase("player.next")
        )
        replay.next_button.description = label.say(self.lang)
