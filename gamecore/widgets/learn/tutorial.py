"""A first game, with someone at your side: a guide, then free play, then the tutor."""

from __future__ import annotations

import json
from contextlib import suppress

import ipywidgets as w

from gamecore.bots.bot import Bot
from gamecore.bots.names import bot_name
from gamecore.classroom.journal import journal
from gamecore.draw import theme
from gamecore.draw.marks import Mark
from gamecore.draw.scene import Area, Scene
from gamecore.draw.table import Focus
from gamecore.engine.game import Game
from gamecore.engine.rules import CHANCE
from gamecore.formats import files
from gamecore.formats.schema import Count, Model, validate
from gamecore.lessons.guide import Guide
from gamecore.lessons.guided_game import GuidedGame, Status
from gamecore.store import store
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.ask_first import AskFirst
from gamecore.widgets.frame.base import Panel, row, show_if, style_if
from gamecore.widgets.learn import my_work
from gamecore.widgets.learn.guide_card import GuideCard
from gamecore.widgets.play.bot_turns import BotTurns
from gamecore.widgets.play.player import Player, side_board
from gamecore.widgets.study.hints import Hints
from gamecore.widgets.study.review import Review
from gamecore.widgets.study.tutor import Tutor
from gamecore.words.errors import BadFile, GameError
from gamecore.words.text import Text, phrase, say

_CARD_WIDTH = 220
"""The least that the card needs beside an upright board."""


class _Bookmark(Model):
    step: Count
    moves: list[str]


class Tutorial(Panel):
    """`game` is the game on the board. It has `finished` once the guide has nothing left to ask."""

    description = "gamecore guided game"
    pace = 0.9
    """A beginner needs longer than a player to follow a bot's move."""

    def __init__(self, guide: Guide) -> None:
        super().__init__()
        self.game = GuidedGame(guide)
        self._opponent = Bot(self.game.rules, guide.opponent)
        self._key = f"work/guide-{guide.game}.txt"
        self._kept: str | None = None
        self._shown_step: int | None = None
        """The step for which the learner has asked to be shown the move."""
        self._unsaved = self._tutored = self._scrolled = False
        self._recorded = 0
        self._next: Player | None = None
        self._review: Review | None = None

        self.moves = moves = MoveControls(
            self,
            self.game,
            viewer=lambda: guide.player,
            waiting_for=self._waiting_for,
            refused=lambda _, error: journal().slipped(error.rule),
            moved=self._moved,
            is_theirs=lambda: self._bot_to_move() is None,
            plays_forced=lambda: self.game.finished,
            on_click=self._clicked,
        )
        board = moves.board
        self.board, self.tabs = board.view, board.tabs
        self.bots = BotTurns(self, moves, self._bot_to_move, lambda: self.pace)
        self.hints, self.tutor = Hints(self, moves), Tutor(self, moves)
        self.card = GuideCard(self, self.go_on, self.board.worded)
        self.show_button = self.button(phrase("guide.show-me"), self._show_me)
        self.review_button = self.button(phrase("player.review"), self._open_review)
        self.again_button = self.button(phrase("player.play-again"), self._play_again, main=True)
        self.restart_button = self.button(phrase("guide.restart"), self._ask_to_restart)
        self.ask_first = AskFirst(self)
        self.recap = w.HTML()
        my_work.add_tab(self)

        self._begin(self.game)
        self.follow_store(self._resume)
        self._resume()
        extras = self.show_button, self.tutor.switch, self.hints.button
        actions = moves.action_row(*extras, first=[self.again_button, self.review_button])
        self.lay_out(
            board.canvas,
            self.card.widget,
            board.top.add_class("gc-guide-top"),
            actions.add_class("gc-guide-actions"),
            self.bots.widget,
            self.tutor.widget,
            self.hints.widget,
            self.recap,
            board.under,
            moves.keyboard,
            board.footer.add_class("gc-guide-under"),
            row(self.restart_button),
            self.ask_first.widget,
        )

    @property
    def finished(self) -> bool:
        return self.game.finished

    def play(self, move: str) -> None:
        """Raises a `GameError` if it cannot be played. The page updates with the action."""
        self.moves.play(move)

    def go_on(self) -> None:
        """The card's button: the next step, the next new rule, or the taking back of a move."""
        if self.game.stage is Status.FREE:
            self.card.read_on()
        elif self.game.stage is not Status.TO_PLAY:
            before = len(self.game.steps)
            self.game.go_on()
            self.moves.changed(min(before, len(self.game.steps)))

    # Whose turn

    def _bot_to_move(self) -> Bot | None:
        game = self.game
        theirs = game.stage is Status.FREE and game.player not in (None, game.guide.player)
        return self._opponent if theirs else None

    def _waiting_for(self) -> Text | None:
        return self.game.waits_for or self.bots.waiting_for()

    def _clicked(self, area: Area | None) -> None:
        if self.game.stage in (Status.ASTRAY, Status.DETOUR):
            self.go_on()
        else:
            self.moves.clicked(area)

    def _moved(self) -> None:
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
        self.game, self._shown_step, self._recorded = game, None, 0
        self._tutored = self.tutor.on = game.finished
        self.moves.load(game)
        self.card.start(game)

    def _resume(self) -> None:
        """Also when another tab has moved on, or the next learner has cleared the work."""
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

    def _ask_to_restart(self) -> None:
        keep = phrase("guide.carry-on"), lambda: None
        self.ask_first.ask(
            phrase("guide.restart-sure"), keep, (phrase("guide.start-over"), self._restart)
        )

    def _restart(self) -> None:
        self._begin(GuidedGame(self.game.guide))
        self._unsaved = True
        self.reveal(self.card.widget)

    # After the end

    @property
    def _seating(self) -> list[Bot | None]:
        seats = range(self.game.rules.players(self.game.start))
        return [None if seat == self.game.guide.player else self._opponent for seat in seats]

    def _play_again(self) -> None:
        if self._next is None:
            game = Game(self.game.rules, self.game.guide.setup)
            self._next = Player(game, bots=self._seating, tutor=True)
        self.visit(self._next, phrase("guide.back"))

    def _open_review(self) -> None:
        self._review = review = self._review or Review(side_board)
        if not review.is_about(self.game):
            review.act(review.load, self.game.fork(), self.game.guide.player, self._seating)
        self.visit(review, phrase("guide.back"))

    # Showing

    def heading(self) -> list[Text | str]:
        return list(self.card.lines(self.game))

    def picture(self) -> Scene:
        return self.board.scene

    def idle_notice(self) -> str:
        game = self.game
        movers = {step.actor for step in game.steps[self.moves.news :]}
        return self.bots.notice(scripted=bool(movers - {CHANCE, game.guide.player}))

    def _focus(self) -> Focus:
        game, focus = self.game, self.moves.focus()
        names = [say(bot_name(bot.name), self.lang) if bot else None for bot in self._seating]
        lit = game.step.light if game.step else []
        if game.stage in (Status.ASTRAY, Status.DETOUR):
            lit = [part for event in focus.events for part in event.parts]
        return focus._replace(bots=names, lit=lit, hidden=game.hidden)

    def _marks(self) -> list[Mark]:
        game = self.game
        if game.stage is Status.FREE:
            return self.hints.marks() or self.tutor.marks()
        move = game.model_move()
        if not move or (game.step and game.step.goal and self._shown_step != game.index):
            return []
        if not self.moves.picked:
            self.moves.ready(move)
        return [Mark(move, theme.PICKED, "")]

    def _prompt(self) -> Text | str | None:
        """The board's own prompt would offer more than the card asks for. Its line is kept."""
        if self.game.stage is not Status.TO_PLAY or self.moves.picked:
            return self.tutor.waiting_for()
        return "\N{NO-BREAK SPACE}" if self.game.index else phrase("guide.other-ways")

    def refresh(self) -> None:
        game, moves, free = self.game, self.moves, self.game.stage is Status.FREE
        self.tutor.refresh()
        self.bots.refresh(hold=self.tutor.holding)
        marks = self._marks()
        moves.refresh(prompt=self._prompt(), focus=self._focus(), marks=marks)
        self.hints.refresh()
        if self.hints.shown or self.tutor.blunder:
            self._scrolled = False
        refusal = self.refusal
        moves.board.make_room(True)
        has_room = self.page.room.width >= self.board.scene.width + _CARD_WIDTH
        style_if(self.widget, "gc-beside", self.board.scene.tall and has_room)
        recap = moves.board.table.recap(moves.view()) if free and game.round_is_new else None
        self.recap.value = markup.note(recap, lang=self.lang)
        self.card.refresh(game, refusal, (self.recap.value or self.bots.notice()) if free else "")
        self.ask_first.refresh()
        for control, shown in (
            (self.recap, recap),
            (self.notice, not refusal),
            (self.show_button, game.stage is Status.TO_PLAY and not marks),
            # Once this goes, the keyboard's focus passes to the card's button, and back again.
            (moves.keyboard, not game.waits_for),
            (moves.undo_button, free),
            (moves.redo_button, free),
            (self.tutor.switch, game.finished),
            (self.hints.button, free and not game.over),
            (self.again_button, game.over),
            (self.review_button, game.over and "expert" in game.rules.bots),
        ):
            show_if(control, shown)
        if self._unsaved:  # once the board is drawn, so that a click never waits for the disk
            self._save()
