"""The bots' turns, thought out in the background and played at a pace that people can follow."""

from __future__ import annotations

import time

import ipywidgets as w

from gamecore.bots.bot import Bot
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import player_name
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.board.play_panel import PlayPanel
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import NO_JOB
from gamecore.widgets.frame.base import grow, row, show_if
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase
from gamecore.work import Work


class BotTurns:
    """`refresh` sets the panel's `bot_to_move` thinking.

    Lay out `widget`, which shows a bot's failure for as long as it is that bot's turn.
    """

    def __init__(self, panel: PlayPanel, moves: MoveControls) -> None:
        self._panel, self._moves = panel, moves
        self._job = NO_JOB
        self._asked: tuple[Bot, object] | None = None
        """The bot that is thinking or has failed, and the state that it was given."""
        self._failure: Text | None = None
        self._last_played: object = None
        self._error = grow(w.HTML())
        self.retry_button = panel.button(phrase("player.retry"), self._forget)
        self.random_button = panel.button(phrase("player.at-random"), self._play_at_random)
        self.widget = row(self._error, self.retry_button, self.random_button)

    def waiting_for(self) -> Text | None:
        if self._panel.bot_to_move() is None:
            return None
        who = player_name(self._moves.game.player or 0)
        if self._failure and self._is_current():
            return phrase("player.failed", who=who)
        return phrase("player.playing", who=who)

    def refresh(self, pace: float, *, hold: bool = False) -> None:
        """A bot takes `pace` seconds or more over a move. On `hold`, it does not move."""
        if not self._is_current() or (hold and not self._failure):
            self._forget()
        bot, game = self._panel.bot_to_move(), self._moves.game
        if bot and not hold and self._asked is None:
            self._asked = bot, game.state
            self._job = self._panel.background(self._think(bot, game.fork(), pace), self._play)
        self._error.value = markup.note(self._failure, "wrong", self._panel.lang)
        show_if(self.widget, self._failure)

    def _is_current(self) -> bool:
        now = self._panel.bot_to_move(), self._moves.game.state
        return self._asked is not None and all(
            a is b for a, b in zip(self._asked, now, strict=True)
        )

    def _forget(self) -> None:
        self._job.cancel()
        self._asked = self._failure = None

    def _think(self, bot: Bot, game: Game, pace: float) -> Work[Move | None]:
        due = time.monotonic() + pace
        try:
            move = yield from bot.thinking(game)
        except GameError as error:
            self._failure = error.text
            return None
        yield max(0.0, due - time.monotonic())
        return move

    def _play_at_random(self) -> None:
        game = self._moves.game
        self._play(Bot(game.rules, "random").choose(game))

    def _play(self, move: Move | None) -> None:
        moves, game = self._moves, self._moves.game
        if move and self._is_current():  # a cell may have played meanwhile
            # The bots' run of moves is told as one piece of news.
            first = moves.news if self._played_last() else len(game.steps)
            game.play(move)
            self._last_played = game.state
            moves.changed(first)

    def _played_last(self) -> bool:
        return self._last_played is self._moves.game.state
