"""A whole game by clicking: people and bots, real dice, hints and a tutor, new and saved games."""

from __future__ import annotations

from gamecore.draw import parts
from gamecore.draw.scene import Area
from gamecore.draw.table import Focus
from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.formats import files
from gamecore.widgets.board.copy_link import CopyLink
from gamecore.widgets.board.moves import RealDice
from gamecore.widgets.board.seats import Seating, Seats
from gamecore.widgets.frame.base import show_if
from gamecore.widgets.play import autosave
from gamecore.widgets.play.game_form import FilesForm, NewGameForm, ResumeOffer
from gamecore.widgets.play.match import Match
from gamecore.widgets.play.stepper import Stepper
from gamecore.widgets.play.storage_offer import StorageOffer
from gamecore.words.text import Text, phrase


def side_board(game: Game, bots: Seating, open_hands: bool) -> Player:
    """The board on which a replay or a review lets one play on."""
    return Player(game, bots=bots, open_hands=open_hands, owner=autosave.SIDE_GAME)


class Player(Match):
    """The interactive board. `game` is the game on it."""

    description = "gamecore board"

    def __init__(
        self,
        game: Game,
        *,
        bots: Seating = None,
        open_hands: bool = False,
        tutor: bool = False,
        owner: str | None = None,
    ) -> None:
        super().__init__(Seats(game, bots, open_hands), side_board, tutor=tutor)
        moves, board = self.moves, self.moves.board
        moves.news = max(0, len(game.steps) - 1)
        self._as_given = game.fork(), self.seats.bots, open_hands, tutor
        self._owner, self._unsaved = owner or autosave.owner_for(game), False
        self._slot = autosave.Slot(game.rules.name, self._owner)
        self.resume = ResumeOffer(self, board, self._owner, self._open)
        self.new_game = NewGameForm(self, board, self.load, lambda: self.seats.bots)
        self.files = FilesForm(self, board, self._open, lambda: self._slot.key)
        self.real_dice = RealDice(self, moves)
        self.storage, self.link = StorageOffer(self), CopyLink(self, lambda: self.game)
        self.stepper: Stepper | None = None
        self.cover_button = self.button("", self._turn_screen, main=True)
        self.rematch_button = self.button(phrase("player.rematch"), self._rematch, main=True)
        self.replay_button = self.button(phrase("player.replay"), self._open_replay)
        self.open_hands = self.tick(phrase("player.open-hands"), self._set_open_hands)
        self.tabs.settings(self.real_dice.switch, self.open_hands, self.replay_button)
        self.tabs.settings(self.link.widget)
        ended = self.rematch_button, self.again_button, self.review_button
        first = self.cover_button, self.real_dice.button, *ended
        actions = moves.action_row(self.hints.button, first=first)
        offers = self.storage.widget, self.resume.widget
        self.lay_out(*offers, board.top, board.canvas, actions, *self.beneath)
        self._announce_stand_ins()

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

    def play_again(self) -> None:
        self.new_game.again()

    def start_afresh(self) -> None:
        super().start_afresh()
        game, bots, self.seats.open_hands, self.tutor.on = self._as_given
        self.load(game.fork(), bots)
        self.resume.renew()

    # Whose turn, and what they see

    def waiting_for(self) -> Text | None:
        seats = self.seats
        if seats.advised is not None and seats.keeper not in (None, self.game.player):
            return self.coaching.waiting_for()
        if seats.reading is not None:
            return phrase("player.reading", who=player_name(seats.reading))
        if seats.covered:
            return phrase("player.hand-over", n=(self.game.player or 0) + 1)
        return super().waiting_for()

    def takes_click(self, area: Area | None) -> bool:
        if covered := self.seats.covered:
            self.seats.uncover()
        return covered

    def _turn_screen(self) -> None:
        if self.seats.reading is not None:
            self.seats.reading = None
        elif self.seats.covered:
            self.seats.uncover()

    def moved(self) -> None:
        self.resume.withdraw()
        self.seats.turn_passed(self.moves.news)
        self.seats.advised = self.coaching.keeps_screen
        if self.seats.covered:
            self.tell("")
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

    # Showing

    def heading(self) -> list[Text | str]:
        return [self.moves.prompt()]

    def show_board(self, focus: Focus) -> None:
        game, moves, seats = self.game, self.moves, self.seats
        scene = moves.scene(focus, self.coaching.marks())
        if seats.covered:
            whose = phrase("player.who-to-play", n=(game.player or 0) + 1)
            parts.banner(scene, whose, phrase("player.look-away"))
        moves.refresh(prompt=self.coaching.waiting_for(), focus=focus, scene=scene)
        for part in (self.real_dice, self.resume, self.storage, self.link):
            part.refresh()
        self.open_hands.value = seats.open_hands
        cover = phrase("player.show-my-side") if seats.covered else phrase("player.hide-my-side")
        self.cover_button.description = cover.say(self.lang)
        is_reading = seats.reading is not None and seats.advised is None
        show_if(self.open_hands, game.rules.has_secrets)
        show_if(self.cover_button, seats.covered or is_reading)
        show_if(self.rematch_button, game.rules.rematch(game.setup, game.state))
        if self._unsaved:  # once the board is drawn, so that a click never waits for the disk
            self._unsaved = False
            self._slot.keep(files.to_json(game.record()))
