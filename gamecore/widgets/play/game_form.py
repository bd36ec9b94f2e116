"""The "New game" and "Save and open" tabs, and the offer to resume a board's own game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import islice

import ipywidgets as w

from gamecore.bots.bot import Bot
from gamecore.bots.names import bot_name
from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.formats import files
from gamecore.store import store
from gamecore.widgets.board.game_board import GameBoard
from gamecore.widgets.board.seats import Seating
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.play import autosave
from gamecore.widgets.play.autosave import Save
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import phrase, quote

MAX_OPTIONS, MAX_SEATS = 4, 6
_LISTED_AT_ONCE = 15


class NewGameForm:
    """It adds its tab to the board. Without `seated`, which gives the bots, it offers no seats."""

    def __init__(
        self,
        panel: Panel,
        board: GameBoard,
        begin: Callable[[Game, Seating], object],
        seated: Callable[[], Sequence[Bot | None]] | None = None,
    ) -> None:
        self._panel, self._board, self._begin, self._seated = panel, board, begin, seated or list
        self._filled_for: Game | None = None
        self.options = [panel.dropdown("", []) for _ in range(MAX_OPTIONS)]
        self.seats = [panel.dropdown(player_name(n), []) for n in range(MAX_SEATS if seated else 0)]
        modes = [
            (phrase("player.rolled-for-me"), "seeded"),
            (phrase("player.on-my-table"), "manual"),
        ]
        self.chance = panel.dropdown(phrase("player.rolls-and-draws"), modes)
        self.seed = panel.label(w.Text(layout={"width": "14em"}), phrase("player.seed"))
        panel.label(self.seed, phrase("player.any"), "placeholder")
        self.start = panel.button(phrase("player.start"), self._start, main=True)
        self.remark, luck = w.HTML(), row(self.chance, self.seed, self.start)
        rows = row(*self.options), self.remark, row(*self.seats), luck
        board.tabs.add("new", phrase("player.new-game"), w.VBox(rows), self._fill)

    def again(self) -> None:
        """The options and seats of the game on the board, with other luck."""
        self._filled_for, self.seed.value = None, ""
        self._start()

    def _fill(self) -> None:
        panel, game, table = self._panel, self._board.game, self._board.table
        options, chosen = table.options(game.pack), table.chosen_options(game.setup)
        fresh, self._filled_for = self._filled_for is not game, game
        for index, control in enumerate(self.options):
            show_if(control, index < len(options))
            if index < len(options):
                name, label, choices = options[index]
                control.description = label.say(panel.lang)
                panel.offer(control, choices)
                if fresh and chosen.get(name) in [value for _, value in choices]:
                    control.value = chosen[name]
        if fresh:
            self.chance.value = game.chance
        self.remark.value = markup.note(table.remark(self._setup()), lang=panel.lang)
        players = self._setup().get("players")
        count = players if isinstance(players, int) else game.rules.players(game.start)
        own = dict(enumerate(bot.name if bot else "" for bot in self._seated()))
        names = dict.fromkeys(filter(None, ["random", *game.rules.bots, *own.values()]))
        bots = [(phrase("player.bot-choice", name=bot_name(name)), name) for name in names]
        for seat, control in enumerate(self.seats):
            show_if(control, seat < count > 1)
            panel.offer(control, [(phrase("player.person"), ""), *bots])
            if fresh:
                control.value = own.get(seat, "")

    def _setup(self) -> dict[str, object]:
        options = self._board.table.options(self._board.game.pack)
        return {o.name: control.value for o, control in zip(options, self.options, strict=False)}

    def _start(self) -> None:
        self._fill()
        old, seed = self._board.game, self.seed.value.strip()
        if seed and not (seed.isdecimal() and len(seed) < 19):
            raise BadSetup(phrase("player.bad-seed", seed=quote(seed)))
        options = {"chance": self.chance.value, "pack": old.pack, "lang": old.lang}
        game = Game(old.rules, self._setup(), seed=int(seed) if seed else None, **options)
        seated = {bot.name: bot for bot in self._seated() if bot}
        names = [control.value for control in self.seats[: game.rules.players(game.start)]]
        self._begin(game, [seated.get(name, name or None) for name in names])


Opener = Callable[[Game, str | None], object]
"""Takes a game, and its key in the store if it comes from there."""


class FilesForm:
    """It adds its tab to the board. `own_key` is the save that the board is writing, if any."""

    def __init__(
        self,
        panel: Panel,
        board: GameBoard,
        opener: Opener,
        own_key: Callable[[], str] = str,
    ) -> None:
        self._panel, self._board, self._opener, self._own_key = panel, board, opener, own_key
        self._listed, self.link = _LISTED_AT_ONCE, w.HTML()
        self.upload = panel.upload(phrase("player.open-saved-game"), self._open_file)
        self.saves = grow(panel.dropdown(phrase("player.kept-games"), []))
        self.resume = panel.button(phrase("player.open"), self._open_save)
        self.older = panel.button(phrase("player.older"), self._list_more)
        self._earlier = row(self.saves, self.resume, self.older)
        page = w.VBox([row(self.link, self.upload), self._earlier])
        board.tabs.add("files", phrase("player.save-and-open"), page, self._fill)

    def _fill(self) -> None:
        game, label = self._board.game, phrase("player.download-this-game")
        name, record = f"{game.rules.name}-{game.seed}.json", files.to_json(game.record())
        self.link.value = markup.download(label, name, record, self._panel.lang)
        others = (s for s in autosave.saves(game.rules.name) if s.entry.key != self._own_key())
        found = list(islice(others, self._listed + 1))
        self._panel.offer(self.saves, [(s.label, s.entry.key) for s in found[: self._listed]])
        show_if(self._earlier, found)
        show_if(self.older, len(found) > self._listed)

    def _list_more(self) -> None:
        self._listed += _LISTED_AT_ONCE

    def _open_save(self) -> None:
        text = store().get(self.saves.value or "")
        if text is None:
            raise GameError(phrase("player.save-gone"))
        self._opener(Game.from_bytes(text.encode(), lang=self._board.game.lang), self.saves.value)

    def _open_file(self, name: str, content: bytes) -> None:
        try:
            game = Game.from_bytes(content, lang=self._board.game.lang)
        except GameError as error:
            raise files.in_file(name, error.text) from error
        self._panel.tell(phrase("player.name-is-open", name=name), "right")
        self._opener(game, None)


class ResumeOffer:
    """The last game that this very board had, unless it is finished."""

    def __init__(self, panel: Panel, board: GameBoard, owner: str, opener: Opener) -> None:
        self._panel, self._board, self._owner, self._opener = panel, board, owner, opener
        self._save: Save | None = None
        self._withdrawn = owner == autosave.SIDE_GAME
        self._text = grow(w.HTML())
        self.button = panel.button(phrase("player.resume-it"), self._resume, main=True)
        self.widget = row(
            self._text, self.button, panel.button(phrase("player.not-now"), self.withdraw)
        )
        self._look()
        panel.follow_store(self._look)

    def withdraw(self) -> None:
        self._save, self._withdrawn = None, True

    def renew(self) -> None:
        """For another learner, who may have a game of their own."""
        self._withdrawn = self._owner == autosave.SIDE_GAME
        self._look()

    def _look(self) -> None:
        if not self._withdrawn:
            game = self._board.game
            last = next(autosave.saves(game.rules.name, self._owner), None)
            on_board = last and files.parse_json(last.entry.text) == game.record()
            self._save = None if last is None or last.over or on_board else last

    def _resume(self) -> None:
        if self._save:
            key, text, _ = self._save.entry
            self._opener(Game.from_bytes(text.encode(), lang=self._board.game.lang), key)

    def refresh(self) -> None:
        show_if(self.widget, self._save)
        if self._save:
            offer = phrase("player.left-unfinished", game=self._save.label)
            self._text.value = markup.note(offer, lang=self._panel.lang)
