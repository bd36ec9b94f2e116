"""A whole game by clicking: people and bots, real dice, new games and saved ones."""

from __future__ import annotations

import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from gamecore.draw import parts
from gamecore.draw.scene import Area, Scene
from gamecore.draw.table import Focus
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE, Viewer, player_name
from gamecore.widgets import autosave, markup
from gamecore.widgets.base import grow, lock, row, show_if
from gamecore.widgets.coaching import Coaching
from gamecore.widgets.game_form import FilesForm, NewGameForm
from gamecore.widgets.playing import Playing
from gamecore.widgets.seats import Seating, Seats
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase

if TYPE_CHECKING:
    from gamecore.widgets.review import Review
    from gamecore.widgets.stepper import Stepper


class Player(Playing):
    """The interactive board. `game` is the game on it."""

    description = "gamecore board"
    pace = 0.45
    """The least time that a bot takes over a move, in seconds, so that people can follow it."""

    def __init__(self, game: Game, *, bots: Seating = None, open_hands: bool = False) -> None:
        self.seats = Seats(game, bots, open_hands)
        super().__init__(game)
        self.slot = autosave.Slot(game.rules.name)
        self._news = max(0, len(game.steps) - 1)
        self._unsaved = False
        self._thinker: threading.Thread | None = None
        self._stepper: Stepper | None = None
        self._review: Review | None = None

        self.uncover_button = self.button(phrase("player.show-my-side"), self._uncover, main=True)
        self.roll_button = self.button(phrase("player.roll-or-draw-for-me"), self._roll)
        self.rematch_button = self.button(phrase("player.rematch"), self._rematch, main=True)
        self.again_button = self.button(phrase("player.play-again"), self._again)
        self.replay_button = self.door(phrase("player.replay"), self._replay)
        self.real_dice = self.tick("", self._set_real_dice)
        self.open_hands = self.tick(phrase("player.open-hands"), self._set_open_hands)
        self.review_button = self.door(phrase("player.review"), self._open_review, main=True)
        self.coaching = Coaching(self)
        self.top.children = (self.top.children[0], self.coaching.bar, self.language_button)
        self.keyboard.children += (self.real_dice, self.open_hands, self.coaching.show_bar)

        self._offer = autosave.to_offer(game.rules.name)
        self._offer_text = grow(w.HTML())
        self.resume_button = self.button(phrase("player.resume-it"), self._resume)
        later = self.button(phrase("player.not-now"), lambda: setattr(self, "_offer", None))
        self._offer_row = row(self._offer_text, self.resume_button, later)

        self.new_game, self.files = NewGameForm(self), FilesForm(self)
        for name, title, form in (
            ("new", phrase("player.new-game"), self.new_game),
            ("files", phrase("player.save-and-open"), self.files),
        ):
            self.tabs.add(name, title, form.widget, form.fill)
        self.tabs.open = "legend"

        actions = self.action_row(self.again_button, self.coaching.button, self.replay_button)
        actions.children = (
            self.uncover_button,
            self.roll_button,
            self.rematch_button,
            self.review_button,
            *actions.children,
        )
        self.recap = w.HTML()
        board = self.top, self.board.canvas, self.recap, self.coaching.list, self.under_board
        self.lay_out(self._offer_row, *board, actions, self.keyboard, self.footer)
        self._wake_bots()

    def load(self, game: Game, bots: Seating = None, *, resumed: Path | None = None) -> None:
        """Put another game on the board. Unless `bots` is given, they keep their seats."""
        if bots is None and game.rules is self.game.rules:
            bots = self.seats.bots[: game.rules.players(game.start)]
        self.seats = Seats(game, bots, self.seats.open_hands)
        self.game, self.slot = game, autosave.Slot(game.rules.name, resumed)
        self.picked, self._news, self._offer = (), max(0, len(game.steps) - 1), None
        self._wake_bots()

    def wait(self) -> None:
        """Block until no bot has to move."""
        while thinker := self._thinker:
            thinker.join()

    # Whose turn, and what they see

    @property
    def viewer(self) -> Viewer:
        return self.seats.viewer

    @property
    def _chance_is_due(self) -> bool:
        return self.game.rules.actor(self.game.state) == CHANCE

    def waiting_for(self) -> Text | None:
        who = player_name(self.game.player or 0)
        if self.seats.bot_to_move:
            return phrase("player.who-bot-is-playing", who=who)
        if self.seats.covered:
            return phrase("player.hand-screen-to-who-who", who=who)
        return None

    def is_a_choice(self) -> bool:
        return not self.seats.bot_to_move and super().is_a_choice()

    def clicked(self, area: Area | None) -> None:
        if self.seats.covered:
            self._uncover()
        else:
            super().clicked(area)

    def moved(self) -> None:
        self._offer = None
        self.seats.turn_passed()
        self._wake_bots()
        self._unsaved = True

    # Bots

    def _wake_bots(self) -> None:
        if self.seats.bot_to_move and self._thinker is None:
            self._thinker = threading.Thread(target=self._think, daemon=True)
            self._thinker.start()

    def _think(self) -> None:
        """On its own thread, and on a copy of the game, so that the board stays responsive."""
        while True:
            with lock:
                game, bot = self.game, self.seats.bot_to_move
                if bot is None:
                    self._thinker = None
                    return
                snapshot, due = game.fork(), time.monotonic() + self.pace
            try:
                move = bot.choose(snapshot)
            except GameError as error:
                with lock:
                    self.act(self.explain, error)
                    self._thinker = None
                return
            time.sleep(max(0.0, due - time.monotonic()))
            with lock:
                if self.game is game and game.state is snapshot.state:
                    self.act(self._play_for_bot, move)

    def _play_for_bot(self, move: Move) -> None:
        steps, not_bots = self.game.steps, (CHANCE, *self.seats.people)
        # The bots' run of moves is told as one piece of news.
        news = self._news if steps and steps[-1].actor not in not_bots else len(steps)
        self.game.play(move)
        self._changed(news)

    # Controls

    def _uncover(self) -> None:
        self.seats.uncover()

    def _roll(self) -> None:
        if self._chance_is_due:
            self.play(self.game.chance_move())

    def _play_typed(self, text: str) -> None:
        """Real dice may be typed without their verb."""
        if self._chance_is_due:
            first = "".join(text.lower().split()[:1])
            if first not in self.game.rules.examples:
                text = f"{self.game.chance_move().verb} {text}"
        super()._play_typed(text)

    def _set_real_dice(self, real: bool) -> None:
        before = len(self.game.steps)
        self.game.set_chance("manual" if real else "seeded")
        self._changed(before)

    def _set_open_hands(self, shown: bool) -> None:
        self.seats.open_hands = shown

    def _rematch(self) -> None:
        self.load(self.game.rematch())

    def _again(self) -> None:
        self.tabs.open = "new"
        self.tell(phrase("player.choose-new-game-in-tab"))

    def _resume(self) -> None:
        if self._offer:
            path, game = self._offer
            self.load(game, resumed=path)

    def _replay(self) -> None:
        from gamecore.widgets.stepper import Stepper

        viewer = "all" if self.game.over else self.viewer
        if self._stepper is None:
            self._stepper = Stepper(self.game, player=viewer)
        self._stepper.act(self._stepper.load, self.game, viewer)
        self.visit(self._stepper, phrase("player.back-to-game"))

    def _open_review(self) -> None:
        from gamecore.widgets.review import Review

        wait = phrase("player.coach-is-going-over-game")
        self.notice.value = markup.note(wait, lang=self.lang)
        losers = [seat for seat in self.seats.people if seat not in self.game.winners]
        seat = (losers or self.seats.people or [0])[0]
        if self._review is None:
            self._review = Review(self.game, seat, self.seats.bots)
        elif self._review.analysis.game.state is not self.game.state:
            self._review.act(self._review.load, self.game, seat, self.seats.bots)
        self.visit(self._review, phrase("player.back-to-game"))

    # Showing

    def focus(self) -> Focus:
        return super().focus()._replace(bots=[bot.name if bot else None for bot in self.seats.bots])

    def scene(self, view: Any, focus: Focus) -> Scene:
        scene = super().scene(view, focus)
        if self.seats.covered:
            whose = phrase("player.who-to-play", who=focus.name(self.game.player or 0))
            hint = phrase("player.click-once-others-look-away")
            parts.banner(scene, whose, hint)
        return scene

    def prompt(self, view: Any, focus: Focus) -> Text | str:
        if not self._chance_is_due:
            return super().prompt(view, focus)
        return phrase("player.type-what-came-up", move=self.example_move(()))

    def example_move(self, moves: Sequence[Move]) -> str:
        if not self._chance_is_due:
            return super().example_move(moves)
        rules = self.game.rules
        # Which cards could be drawn is a secret, so those games show only the notation.
        if rules.has_secrets and self.viewer != "all":
            return rules.examples[self.game.chance_move().verb]
        rolls = self.game.legal_moves()
        return str(rolls[len(rolls) * 2 // 5])

    def heading(self) -> list[Text | str]:
        return [self.prompt(self.view(), self.focus())]

    def _save(self) -> None:
        """Once the board is drawn, so that a click never waits for the disk."""
        if self._unsaved:
            self._unsaved = False
            try:
                self.slot.keep(self.game)
            except GameError as error:
                self.explain(error)

    def refresh(self) -> None:
        super().refresh()
        self._save()
        game = self.game
        real = game.rules.book.word("real-chance", phrase("player.real-dice"))
        self.real_dice.description = real.say(self.lang)
        self.real_dice.value = game.chance == "manual"
        self.open_hands.value = self.seats.open_hands
        show_if(self.open_hands, game.rules.has_secrets)
        show_if(self.uncover_button, self.seats.covered)
        show_if(self.roll_button, self._chance_is_due)
        show_if(self.rematch_button, game.rules.rematch(game.setup, game.state))
        show_if(self.again_button, game.over)
        show_if(self.review_button, game.over and "expert" in game.rules.bots)
        recap = None if self.seats.played_this_round else self.table.recap(self.view())
        self.recap.value = markup.note(recap, lang=self.lang)
        show_if(self.recap, recap)
        self.coaching.refresh()
        show_if(self._offer_row, self._offer)
        if self._offer:
            offer = phrase(
                "player.game-was-left-unfinished",
                when=autosave.when(self._offer[0]),
                n=len(self._offer[1].steps),
            )
            self._offer_text.value = markup.note(offer, lang=self.lang)
