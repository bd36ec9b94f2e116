"""A board, its seats, their bots and the coach, wired once for the player and the guided game."""

from __future__ import annotations

import ipywidgets as w

from gamecore.bots.bot import Bot
from gamecore.classroom.journal import journal
from gamecore.coach.levels import is_coached
from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus
from gamecore.engine.game import Game
from gamecore.engine.rules import CHANCE, Viewer
from gamecore.lessons import news
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.board.play_panel import PlayPanel
from gamecore.widgets.board.seats import Seats
from gamecore.widgets.board.side_game import BoardMaker
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import show_if
from gamecore.widgets.play.bot_turns import BotTurns
from gamecore.widgets.study.coaching import Coaching
from gamecore.widgets.study.review import Review
from gamecore.words.errors import IllegalMove
from gamecore.words.text import Text, phrase, say


class Match(PlayPanel):
    """A subclass lays out the board, an action row and `beneath`, and draws in `show_board`."""

    pace = 0.3
    """The least time that a bot takes over a move, in seconds, so that people can follow it."""

    def __init__(self, seats: Seats, make_board: BoardMaker, *, tutor: bool = False) -> None:
        self.seats, self._make_board = seats, make_board
        super().__init__()
        self.moves = moves = MoveControls(self, seats.game)
        board = moves.board
        self.board, self.tabs = board.view, board.tabs
        self.bots, self.coaching = BotTurns(self, moves), Coaching(self, moves, tutor)
        self.hints, self.tutor = self.coaching.hints, self.coaching.tutor
        self.chance_bar = self.coaching.chance_bar
        self.review: Review | None = None
        self.review_button = self.button(phrase("player.review"), self._open_review)
        self.again_button = self.button(phrase("player.play-again"), self.play_again, main=True)
        self.recap = w.HTML()
        self.news = ""
        """What has just happened, as HTML."""
        prompt, *tools = board.top.children
        board.top.children = (prompt, self.chance_bar.widget, *tools)
        self.tabs.settings(self.coaching.level.widget, self.tutor.switch, self.chance_bar.switch)
        advice = self.bots.widget, self.tutor.widget, self.hints.widget, self.recap
        self.beneath = (*advice, board.under, moves.keyboard, board.footer)

    @property
    def game(self) -> Game:
        """The game on the board."""
        return self.moves.game

    def play(self, move: str) -> None:
        """Make a move for the person at the screen, or raise a `GameError`."""
        self.moves.play(move)

    def play_again(self) -> None:
        raise NotImplementedError

    def show_board(self, focus: Focus) -> None:
        """Call `moves.refresh`, and bring the subclass's own controls up to date."""
        raise NotImplementedError

    def viewer(self) -> Viewer:
        return self.seats.viewer

    def bot_to_move(self) -> Bot | None:
        return self.seats.bot_to_move

    def waiting_for(self) -> Text | None:
        return self.bots.waiting_for()

    def refused(self, text: str, error: IllegalMove) -> None:
        journal().slipped(error.rule)

    def start_afresh(self) -> None:
        self.coaching.start_afresh()
        if self.review:
            self.review.close()
        self.review = None

    def _open_review(self) -> None:
        people = self.seats.people
        seat = ([each for each in people if each not in self.game.winners] or people or [0])[0]
        self.review = review = self.review or Review(self._make_board)
        if not review.is_about(self.game):
            review.act(review.load, self.game.fork(), seat, self.seats.bots)
        self.visit(review, phrase("player.back-to-game"))

    # Showing

    def picture(self) -> Scene:
        return self.board.scene

    def idle_notice(self) -> str:
        return self.news

    def _news(self) -> str:
        """A line for each bot's turn, or else the person's own move."""
        game, first = self.game, self.moves.news
        if all(step.actor in (CHANCE, *self.seats.people) for step in game.steps[first:]):
            return self.moves.notice()
        lines = news.turns(game, first, self.viewer())
        return "".join(markup.note(line, lang=self.lang) for line in lines)

    def last_round(self) -> Text | None:
        """How it ended, until a person has moved in this one."""
        moves = self.moves
        return None if self.seats.played_this_round else moves.board.table.recap(moves.view())

    def refresh(self) -> None:
        game, seats, coaching = self.game, self.seats, self.coaching
        was_covered, seats.advised = seats.covered, coaching.keeps_screen
        if seats.covered and not was_covered:
            self.tell("")
        coaching.refresh()
        self.news = self._news()
        self.recap.value = markup.note(self.last_round(), lang=self.lang)
        # Hints, the tutor and the scores borrow their room from the lines under the board.
        self.moves.board.make_room(coaching.needs_room or game.over)
        show_if(self.recap, self.recap.value)
        show_if(self.again_button, game.over)
        show_if(self.review_button, game.over and is_coached(game.rules))
        names = [say(name, self.lang) if name else None for name in seats.names]
        self.show_board(self.moves.focus()._replace(bots=names))
        # Only now is it known whether the last move is still playing out.
        hold = coaching.holding or self.board.moving or seats.keeper is not None
        self.bots.refresh(self.pace, hold=hold)
