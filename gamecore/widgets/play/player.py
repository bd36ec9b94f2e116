"""A whole game by clicking: people and bots, real dice, hints and a tutor, new and saved games."""

from __future__ import annotations

import ipywidgets as w

from gamecore.classroom.journal import journal
from gamecore.draw import parts
from gamecore.draw.scene import Area, Scene
from gamecore.draw.table import Focus
from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.formats import files
from gamecore.widgets.board.moves import MoveControls, RealDice
from gamecore.widgets.board.seats import Seating, Seats
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, show_if
from gamecore.widgets.play import autosave
from gamecore.widgets.play.bot_turns import BotTurns
from gamecore.widgets.play.game_form import FilesForm, NewGameForm, ResumeOffer
from gamecore.widgets.play.stepper import Stepper
from gamecore.widgets.study.hints import ChanceBar, Hints
from gamecore.widgets.study.review import Review
from gamecore.widgets.study.tutor import Tutor
from gamecore.words.text import Text, phrase, say


def side_board(game: Game, bots: Seating, open_hands: bool) -> Player:
    """The board on which a replay or a review lets one play on."""
    return Player(game, bots=bots, open_hands=open_hands, owner=autosave.SIDE_GAME)


class Player(Panel):
    """The interactive board. `game` is the game on it."""

    description = "gamecore board"
    pace = 0.45
    """The least time that a bot takes over a move, in seconds, so that people can follow it."""

    def __init__(
        self,
        game: Game,
        *,
        bots: Seating = None,
        open_hands: bool = False,
        tutor: bool = False,
        owner: str | None = None,
    ) -> None:
        self.seats = Seats(game, bots, open_hands)
        super().__init__()
        self.moves = moves = MoveControls(
            self,
            game,
            viewer=lambda: self.seats.viewer,
            waiting_for=self._waiting_for,
            refused=lambda _, error: journal().slipped(error.rule),
            moved=self._moved,
            is_theirs=lambda: not self.seats.bot_to_move,
            on_click=self._clicked,
        )
        board, moves.news = moves.board, max(0, len(game.steps) - 1)
        self.board, self.tabs = board.view, board.tabs
        self.bots = BotTurns(self, moves, lambda: self.seats.bot_to_move, lambda: self.pace)
        self.real_dice, self.chance_bar = RealDice(self, moves), ChanceBar(self, moves)
        self.hints, self.tutor = Hints(self, moves), Tutor(self, moves, tutor)

        self._owner, self._unsaved = owner or autosave.owner_for(game), False
        self._slot = autosave.Slot(game.rules.name, self._owner)
        self.resume = ResumeOffer(self, board, self._owner, self._open)
        self.new_game = NewGameForm(self, board, self.load, lambda: self.seats.bots)
        self.files = FilesForm(self, board, self._open, lambda: self._slot.key)
        self.tabs.open = "legend"

        self.stepper: Stepper | None = None
        self.review: Review | None = None
        self.cover_button = self.button("", self._turn_screen, main=True)
        self.rematch_button = self.button(phrase("player.rematch"), self._rematch, main=True)
        self.again_button = self.button(phrase("player.play-again"), self.new_game.again)
        self.replay_button = self.button(phrase("player.replay"), self._open_replay)
        self.review_button = self.button(phrase("player.review"), self._open_review, main=True)
        self.open_hands = self.tick(phrase("player.open-hands"), self._set_open_hands)
        self.recap = w.HTML()

        board.top.children = (board.top.children[0], self.chance_bar.widget, self.language_button)
        first = self.cover_button, self.real_dice.button, self.rematch_button, self.review_button
        extras = self.real_dice.switch, self.tutor.switch, self.hints.button, self.replay_button
        moves.keyboard.children += (self.open_hands, self.chance_bar.switch)
        self.lay_out(
            self.resume.widget,
            board.top,
            board.canvas,
            moves.action_row(*extras, first=[*first, self.again_button]),
            self.bots.widget,
            self.tutor.widget,
            self.hints.widget,
            self.recap,
            board.under,
            moves.keyboard,
            board.footer,
        )
        self._announce_stand_ins()

    @property
    def game(self) -> Game:
        return self.moves.game

    def play(self, move: str) -> None:
        """Raises a `GameError` if it cannot be played. The page updates with the action."""
        self.moves.play(move)

    def load(self, game: Game, bots: Seating = None, *, resumed: str | None = None) -> None:
        """Put another game on the board. `resumed` is its key in the store, which it leaves."""
        self.seats = Seats(game, bots, self.seats.open_hands, self.seats)
        self._slot = autosave.Slot(game.rules.name, self._owner, resumed)
        self._unsaved = resumed is not None
        self.moves.load(game)
        self.moves.news = max(0, len(game.steps) - 1)
        self.resume.withdraw()
        self._announce_stand_ins()

    def _open(self, game: Game, key: str | None) -> None:
        self.load(game, resumed=key)

    def _announce_stand_ins(self) -> None:
        if self.seats.stand_ins:
            self.tell(self.seats.stand_ins)
            self.update()

    # Whose turn, and what they see

    def _waiting_for(self) -> Text | None:
        if self.seats.reading is not None:
            return phrase("player.reading", who=player_name(self.seats.reading))
        if self.seats.covered:
            return phrase("player.hand-over", who=player_name(self.game.player or 0))
        return self.bots.waiting_for()

    def _clicked(self, area: Area | None) -> None:
        if self.seats.covered:
            self.seats.uncover()
        else:
            self.moves.clicked(area)

    def _turn_screen(self) -> None:
        if self.seats.reading is not None:
            self.seats.reading = None
        elif self.seats.covered:
            self.seats.uncover()

    def _moved(self) -> None:
        self.resume.withdraw()
        self.seats.turn_passed(self.moves.news)
        self._unsaved = True
        if self.game.over:
            self.reveal(self.again_button)
            self.reveal(self.moves.board.sheet)

    # Controls

    def _set_open_hands(self, shown: bool) -> None:
        self.seats.open_hands, self.seats.reading = shown, None

    def _rematch(self) -> None:
        self.load(self.game.rematch())

    def _open_replay(self) -> None:
        viewer = "all" if self.game.over else self.seats.viewer
        if self.stepper is None:
            self.stepper = Stepper(self.game, side_board, player=viewer)
        self.stepper.act(self.stepper.replay.load, self.game, viewer)
        self.visit(self.stepper, phrase("player.back-to-game"))

    def _open_review(self) -> None:
        people = self.seats.people
        seat = ([each for each in people if each not in self.game.winners] or people or [0])[0]
        if self.review is None:
            self.review = Review(side_board)
        if not self.review.is_about(self.game):
            self.review.act(self.review.load, self.game, seat, self.seats.bots)
        self.visit(self.review, phrase("player.back-to-game"))

    # Showing

    def heading(self) -> list[Text | str]:
        return [self.moves.prompt()]

    def picture(self) -> Scene:
        return self.board.scene

    def idle_notice(self) -> str:
        return self.bots.notice()

    def _scene(self, focus: Focus) -> Scene:
        scene = self.moves.scene(focus, self.hints.marks() or self.tutor.marks())
        if self.seats.covered:
            whose = phrase("player.who-to-play", who=focus.name(self.game.player or 0))
            parts.banner(scene, whose, phrase("player.look-away"))
        return scene

    def refresh(self) -> None:
        game, moves, seats, lang = self.game, self.moves, self.seats, self.lang
        self.tutor.refresh()
        self.bots.refresh(hold=self.tutor.holding or seats.reading is not None)
        focus = moves.focus()._replace(bots=[say(n, lang) if n else None for n in seats.names])
        moves.refresh(prompt=self.tutor.waiting_for(), focus=focus, scene=self._scene(focus))
        for part in (self.real_dice, self.hints, self.chance_bar, self.resume):
            part.refresh()
        # Hints, the tutor and the scores borrow their room from the lines under the board.
        moves.board.make_room(self.hints.shown or self.tutor.blunder or game.over)
        recap = None if seats.played_this_round else moves.board.table.recap(moves.view())
        self.recap.value = markup.note(recap, lang=lang)
        self.open_hands.value = seats.open_hands
        cover = phrase("player.show-my-side") if seats.covered else phrase("player.hide-my-side")
        self.cover_button.description = cover.say(lang)
        for control, shown in (
            (self.recap, recap),
            (self.open_hands, game.rules.has_secrets),
            (self.cover_button, seats.covered or seats.reading is not None),
            (self.rematch_button, game.rules.rematch(game.setup, game.state)),
            (self.again_button, game.over),
            (self.review_button, game.over and "expert" in game.rules.bots),
        ):
            show_if(control, shown)
        if self._unsaved:  # once the board is drawn, so that a click never waits for the disk
            self._unsaved = False
            self._slot.keep(files.to_json(game.record()))
