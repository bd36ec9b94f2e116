"""The player's "New game" and "Save and open" tabs."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from gamecore.engine.game import Game
from gamecore.engine.rules import player_name
from gamecore.formats import files
from gamecore.widgets import autosave, markup
from gamecore.widgets.base import row, show_if
from gamecore.words.errors import BadSetup, GameError
from gamecore.words.text import phrase, quote

if TYPE_CHECKING:
    from gamecore.widgets.player import Player

MAX_OPTIONS, MAX_SEATS = 4, 6


class NewGameForm:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._filled_for: Game | None = None
        self.options = [player.dropdown("", []) for _ in range(MAX_OPTIONS)]
        self.seats = [player.dropdown(player_name(seat), []) for seat in range(MAX_SEATS)]
        self.seed = player.label(w.Text(layout={"width": "14em"}), phrase("player.seed"))
        player.label(self.seed, phrase("player.any"), "placeholder")
        self.start = player.button(phrase("player.start"), self._start, main=True)
        self.seats_row = row(*self.seats)
        self.widget = w.VBox([row(*self.options), self.seats_row, row(self.seed, self.start)])

    def fill(self) -> None:
        player, game = self._player, self._player.game
        options = player.table.options(game.pack)
        fresh = self._filled_for is not game
        self._filled_for = game
        chosen = player.table.chosen_options(game.setup)
        for index, control in enumerate(self.options):
            show_if(control, index < len(options))
            if index < len(options):
                name, label, choices = options[index]
                control.description = label.say(player.lang)
                player.offer(control, choices)
                if fresh and chosen.get(name) in [value for _, value in choices]:
                    control.value = chosen[name]
        count = self._seat_count()
        for seat, control in enumerate(self.seats):
            show_if(control, seat < count > 1)
            bot = player.seats.bots[seat] if seat < len(player.seats.bots) else None
            names = ["random", *game.rules.bots, *([bot.name] if bot else [])]
            bots = [(f"{name} (bot)", name) for name in dict.fromkeys(names)]
            player.offer(control, [(phrase("player.person"), ""), *bots])
            if fresh:
                control.value = bot.name if bot else ""

    def _setup(self) -> dict[str, Any]:
        options = self._player.table.options(self._player.game.pack)
        return {o.name: control.value for o, control in zip(options, self.options, strict=False)}

    def _seat_count(self) -> int:
        game = self._player.game
        return int(self._setup().get("players") or game.rules.players(game.start))

    def _start(self) -> None:
        self.fill()
        player, old, seed = self._player, self._player.game, self.seed.value.strip()
        if seed and not (seed.isdecimal() and len(seed) < 19):
            message = phrase("player.seed-must-be-whole-number")
            raise BadSetup(message(seed=quote(seed)))
        options: dict[str, Any] = {"chance": old.chance, "pack": old.pack, "lang": old.lang}
        game = Game(old.rules, self._setup(), seed=int(seed) if seed else None, **options)
        seated = {bot.name: bot for bot in player.seats.bots if bot}
        names = [control.value for control in self.seats[: game.rules.players(game.start)]]
        player.load(game, [seated.get(name, name or None) for name in names])


class FilesForm:
    def __init__(self, player: Player) -> None:
        self._player, self.link = player, w.HTML()
        self.upload = player.upload(phrase("player.open-saved-game"), self._open)
        self.saves = player.dropdown(phrase("player.saved-by-itself"), [])
        self.resume = player.button(phrase("player.resume"), self._resume)
        self._earlier = row(self.saves, self.resume)
        self.widget = w.VBox([row(self.link, self.upload), self._earlier])

    def fill(self) -> None:
        player, game = self._player, self._player.game
        label = phrase("player.download-this-game")
        name = f"{game.rules.name}-{game.seed}.json"
        self.link.value = markup.download(label, name, files.to_json(game.record()), player.lang)
        earlier = [path for path in autosave.saves(game.rules.name) if path != player.slot.path]
        player.offer(self.saves, [(autosave.when(path), path) for path in earlier])
        show_if(self._earlier, earlier)

    def _resume(self) -> None:
        path = self.saves.value
        self._open(path.name, files.read_bytes(path), path)

    def _open(self, name: str, content: bytes, resumed: Path | None = None) -> None:
        try:
            game = Game.from_bytes(content, lang=self._player.game.lang)
        except GameError as error:
            raise files.in_file(name, error.text) from error
        self._player.load(game, resumed=resumed)
        self._player.tell(phrase("player.name-is-open", name=name), "right")
