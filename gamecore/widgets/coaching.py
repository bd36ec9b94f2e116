"""The player's hint button and its bar for the chance of winning."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from gamecore.analysis import coach
from gamecore.widgets import markup
from gamecore.widgets.base import grow, row, show_if, style_if
from gamecore.words.errors import GameError
from gamecore.words.text import join, phrase

if TYPE_CHECKING:
    from gamecore.widgets.player import Player


class Coaching:
    def __init__(self, player: Player) -> None:
        self._player = player
        self.hints: list[coach.Hint] = []
        self._hinted: Any = None
        self._weighed: tuple[Any, float] = (None, 0.0)
        self.button = player.button(phrase("coach.hint"), self._ask)
        self.show_bar = player.tick(phrase("coach.win-chance"))
        self.choices = [player.button("", partial(self._take, n)) for n in range(coach.HINTS)]
        self._effects = [grow(w.HTML()) for _ in self.choices]
        pairs = zip(self.choices, self._effects, strict=True)
        self._rows = [row(*pair).add_class("gc-hint") for pair in pairs]
        self.footnote, self.bar = w.HTML(), w.HTML()
        self.list = w.VBox([*self._rows, self.footnote])

    def _ask(self) -> None:
        player = self._player
        if reason := player.waiting_for():
            raise GameError(reason)
        self.hints, self._hinted = coach.hints(player.game), player.game.state
        player.move_list.value = self.hints[0].move

    def _take(self, rank: int) -> None:
        if rank < len(self.hints):  # a quick second click finds the hints gone
            self._player.play(self.hints[rank].move)

    def _show_hints(self, lang: str) -> None:
        for hint, button, effect in zip(self.hints, self.choices, self._effects, strict=False):
            label = join([coach.percent(hint.chance), hint.label], " · ")
            button.description = button.tooltip = label.say(lang)
            effect.value = markup.escape(hint.effect, lang)
        for rank, line in enumerate(self._rows):
            show_if(line, rank < len(self.hints))
        lost = self.hints and self.hints[0].chance < _HOPELESS
        self.footnote.value = markup.block("gc-quiet", _LOST if lost else _FOOTNOTE, lang)
        show_if(self.list, self.hints)

    def _chance(self, seat: int) -> float:
        game = self._player.game
        if self._weighed[0] != (game.state, seat):
            self._weighed = ((game.state, seat), coach.expert_for(game).chance(game.state, seat))
        return self._weighed[1]

    def refresh(self) -> None:
        player, game, lang = self._player, self._player.game, self._player.lang
        coached = "expert" in game.rules.bots
        show_if(self.button, coached and not game.over)
        show_if(self.show_bar, coached)
        if self._hinted is not game.state or player.waiting_for():
            self.hints = []
        self._show_hints(lang)
        # The hints borrow their room from the lines under the board, so the controls stay in view.
        style_if(player.under_board, "gc-short", self.hints)

        seat = (game.player or 0) if player.viewer == "all" else player.viewer
        self.bar.value = ""
        if coached and self.show_bar.value and isinstance(seat, int):
            try:
                chance = self._chance(seat)
            except GameError as error:
                self.show_bar.value = False
                player.explain(error)
                return
            words = phrase("coach.p-to-win", p=coach.percent(chance))
            self.bar.value = markup.meter(chance, words, coach.ASSUMPTION, lang)


_FOOTNOTE = phrase("coach.footnote")
_HOPELESS = 0.005
_LOST = phrase("coach.coach-sees-next-to-no")
