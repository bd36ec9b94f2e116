"""A first game, with someone at your side: a guide, then free play, then the tutor."""

from __future__ import annotations

import json
from contextlib import suppress

from gamecore.bots.bot import Bot
from gamecore.classroom.journal import journal
from gamecore.draw import theme
from gamecore.draw.marks import Mark
from gamecore.draw.scene import Area
from gamecore.draw.shapes import Box
from gamecore.draw.table import Focus
from gamecore.engine.game import Game
from gamecore.formats import files
from gamecore.formats.schema import Count, Model, validate
from gamecore.lessons.guide import Guide
from gamecore.lessons.guided_game import GuidedGame, Status
from gamecore.store import store
from gamecore.widgets.board.seats import Seats
from gamecore.widgets.frame.ask_first import AskFirst
from gamecore.widgets.frame.base import show_if, style_if
from gamecore.widgets.learn import my_work
from gamecore.widgets.learn.guide_card import GuideCard
from gamecore.widgets.play.match import Match
from gamecore.widgets.play.player import Player, side_board
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import Text, phrase

_CARD_WIDTH = 220
"""The least that the card needs beside an upright board."""
_ROOM_UNDER_CARD = 280
"""The height of board that a small phone is sure to show."""


class _Bookmark(Model):
    step: Count
    moves: list[str]


def _seats(game: GuidedGame) -> Seats:
    guide, seats = game.guide, range(game.rules.players(game.start))
    return Seats(game, [None if s == guide.player else guide.opponent for s in seats], False)


class Tutorial(Match):
    """A guided game, which goes on as a free one once the guide has `finished`."""

    description = "gamecore guided game"
    pace = 0.7
    """A beginner needs longer than a player to follow a bot's move."""

    def __init__(self, guide: Guide) -> None:
        self._guided = GuidedGame(guide)
        super().__init__(_seats(self._guided), side_board)
        self._key = f"work/guide-{guide.game}.txt"
        self._kept: str | None = None
        self._shown_step: int | None = None
        """The step for which the learner has asked to be shown the move."""
        self._unsaved = self._tutored = self._scrolled = False
        self._recorded = 0
        self._aimed: object = None
        self._next: Player | None = None
        self.card = GuideCard(self, self.go_on, self.board.worded)
        self.show_button = self.button(phrase("guide.show-me"), self._show_me)
        self.restart_button = self.button(phrase("guide.restart"), self._ask_to_restart)
        self.tabs.settings(self.restart_button)
        self.ask_first = AskFirst(self)
        my_work.add_tab(self)
        self._begin(self._guided)
        self.follow_store(self._resume)
        self._resume()
        board, ended = self.moves.board, (self.again_button, self.review_button)
        actions = self.moves.action_row(self.show_button, self.hints.button, first=ended)
        board.footer.add_class("gc-guide-under")
        # The style moves the canvas down. It comes first so that the card can stand beside it.
        above = board.canvas, self.card.widget, board.top, actions
        self.lay_out(*above, *self.beneath, self.ask_first.widget)
        self.widget.add_class("gc-guided")

    @property
    def game(self) -> GuidedGame:
        """The game on the board."""
        return self._guided

    @property
    def finished(self) -> bool:
        """Whether the guide has nothing left to ask."""
        return self.game.finished

    def go_on(self) -> None:
        """The card's button: the next step, the next new rule, or the taking back of a move."""
        if self.game.stage is Status.FREE:
            self.card.read_on()
        elif self.game.stage is not Status.TO_PLAY:
            before = len(self.game.steps)
            self.game.go_on()
            self.moves.changed(min(before, len(self.game.steps)))

    # Whose turn

    def bot_to_move(self) -> Bot | None:
        return super().bot_to_move() if self.game.stage is Status.FREE else None

    def waiting_for(self) -> Text | None:
        return self.game.waits_for or super().waiting_for()

    def plays_forced(self) -> bool:
        return self.finished

    def takes_click(self, area: Area | None) -> bool:
        if astray := self.game.is_astray:
            self.go_on()
        return astray

    def moved(self) -> None:
        self._unsaved = True
        self.ask_first.withdraw()
        self.card.follow(self.game)
        if not self._scrolled:  # the lesson's title, or the advice, gives its room to the board
            self._scrolled = True
            self.page.reveal()
        if self.game.finished and not self._tutored:
            self._tutored = self.tutor.on = True

    def _show_me(self) -> None:
        if self.game.stage is Status.TO_PLAY:
            if self.game.model_move() is None:
                self.game.restart_step()
                self.moves.changed(len(self.game.steps))
            self._shown_step = self.game.index

    # Keeping its place

    def _begin(self, game: GuidedGame) -> None:
        self._guided, self.seats, self._shown_step, self._recorded = game, _seats(game), None, 0
        self._tutored = self.tutor.on = game.finished
        self.moves.load(game)
        self.card.start(game)

    def _resume(self) -> None:
        """Also when another tab has moved on, or earlier work has been added."""
        if (kept := store().get(self._key)) == self._kept:
            return
        self._kept, game = kept, GuidedGame(self.game.guide)
        with suppress(GameError):  # a damaged bookmark only loses the place
            bookmark = validate(_Bookmark, files.parse_json(kept or "{}"), BadFile)
            game.resume(bookmark.moves, bookmark.step)
        self._begin(game)
        if game.index:
            self.page.reveal()

    def _save(self) -> None:
        game, self._unsaved = self.game, False
        self._kept = json.dumps({"step": game.index, "moves": game.moves})
        store().put(self._key, self._kept)
        if game.reached > self._recorded:
            self._recorded = game.reached
            journal().keep_guided(game.guide.game, list(game.moves))

    def start_afresh(self) -> None:
        super().start_afresh()
        self._kept = None
        self.ask_first.withdraw()
        self._begin(GuidedGame(self.game.guide))

    def _ask_to_restart(self) -> None:
        keep = phrase("guide.carry-on"), lambda: None
        self.ask_first.ask(
            phrase("guide.restart-sure"), keep, (phrase("guide.start-over"), self._restart)
        )

    def _restart(self) -> None:
        self._begin(GuidedGame(self.game.guide))
        self._unsaved = True
        self.reveal(self.card.widget)

    def play_again(self) -> None:
        if self._next is None:
            game = Game(self.game.rules, self.game.guide.setup)
            self._next = Player(game, bots=self.seats.bots, tutor=True)
        self.visit(self._next, phrase("guide.back"))

    # Showing

    def heading(self) -> list[Text | str]:
        return list(self.card.lines(self.game))

    def last_round(self) -> Text | None:
        return super().last_round() if self.game.stage is Status.FREE else None

    def _marks(self) -> list[Mark]:
        game = self.game
        if game.stage is Status.FREE:
            return self.coaching.marks()
        move = game.model_move()
        if not move or (game.step and game.step.goal and self._shown_step != game.index):
            return []
        if not self.moves.picked:
            self.moves.ready(move)
        return [Mark(move, theme.PICKED, "")]

    def _prompt(self) -> Text | str | None:
        """The board's own prompt would offer more than the card asks for. Its line is kept."""
        if self.game.stage is not Status.TO_PLAY or self.moves.picked:
            return self.coaching.waiting_for()
        if self.game.index:
            return "\N{NO-BREAK SPACE}"
        return phrase("guide.by-touch") if self.board.by_touch else phrase("guide.by-keyboard")

    def _places_to_tap(self, lit: list[str]) -> list[Box]:
        """Where the script's next click can be made: of several places, those that are lit."""
        scene, moves, move = self.board.scene, self.moves, self.game.model_move()
        route = moves.routes([move]).get(move) if move else None
        if not route:
            return [] if self.game.played_a_part else scene.boxes(lit[:1])
        click = next((each for each in route if each.picked == moves.picked), route[-1]).target
        same = [a.box for a in scene.areas if (a.move, a.pick) == (click.move, click.pick)]
        frames = scene.boxes(lit)
        return [box for box in same if any(frame.has(*box.centre) for frame in frames)] or same

    def _aim(self, lit: list[str]) -> None:
        """Tell a phone which part of the board to keep in view."""
        scene = self.board.scene
        boxes = self._places_to_tap(lit) if scene.tall else []
        if boxes and boxes != self._aimed and not self.board.moving:
            self._aimed = boxes
            box = Box.around(boxes)
            # The lit part around it says why to tap there, as the dice do for their buttons.
            around = (f for f in scene.boxes(lit) if f.holds(box) and f.h <= _ROOM_UNDER_CARD)
            box = Box.around([box, *around])
            span = [box.y / scene.height, box.bottom / scene.height]
            self.page.send({"kind": "aim", "span": span})

    def show_board(self, focus: Focus) -> None:
        game, moves, free = self.game, self.moves, self.game.stage is Status.FREE
        lit = game.step.light if game.step else []
        if game.is_astray:
            lit = [part for event in focus.events for part in event.parts]
        marks, focus = self._marks(), focus._replace(lit=lit, hidden=game.hidden)
        moves.refresh(prompt=self._prompt(), focus=focus, marks=marks)
        moves.board.make_room(True)
        self._aim(lit)
        if self.coaching.needs_room:
            self._scrolled = False
        has_room = self.page.room.width >= self.board.scene.width + _CARD_WIDTH
        style_if(self.widget, "gc-beside", self.board.scene.tall and has_room)
        refusal = self.refusal
        self.card.refresh(game, refusal, (self.recap.value or self.news) if free else "")
        self.ask_first.refresh()
        show_if(self.notice, not refusal)
        show_if(self.show_button, game.stage is Status.TO_PLAY and not marks)
        # Once this goes, the keyboard's focus passes to the card's button, and back again.
        show_if(moves.keyboard, not game.waits_for)
        show_if(moves.undo_button, free)
        show_if(moves.redo_button, free)
        show_if(self.tutor.switch, game.finished)
        show_if(self.hints.button, free and not game.over)
        if self._unsaved:  # once the board is drawn, so that a click never waits for the disk
            self._save()
