"""The player's hint button and its bar for the chance of winning."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import ipywidgets as w

from gamecore.analysis import coach
from gamecore.engine.errors import GameError
from gamecore.engine.text import Text
from gamecore.widgets import markup
from gamecore.widgets.base import show_if, style_if

if TYPE_CHECKING:
    from gamecore.widgets.player import Player


class Coaching:
    def __init__(self, player: Player) -> None:
        self._player = player
        self.hints: list[coach.Hint] = []
        self._hinted: Any = None
        self._weighed: tuple[Any, float] = (None, 0.0)
        self.button = player.button(Text("Hint", "Conseil"), self._ask)
        self.show_bar = player.tick(Text("Win chance", "Chances"))
        self.list, self.bar = w.HTML(), w.HTML()

    def _ask(self) -> None:
        player = self._player
        if reason := player.waiting_for():
            raise GameError(reason)
        self.hints, self._hinted = coach.hints(player.game), player.game.state
        player.move_list.value = self.hints[0].move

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
        self.list.value = "".join(
            f"<div><b>{markup.escape(coach.percent(hint.chance), lang)} · "
            f"{markup.escape(hint.label, lang)}.</b> {markup.escape(hint.effect, lang)}</div>"
            for hint in self.hints
        ) + markup.block("gc-quiet", self.hints and _FOOTNOTE, lang)
        show_if(self.list, self.hints)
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
            words = Text("{p} to win", "{p} de gagner", p=coach.percent(chance))
            self.bar.value = markup.meter(chance, words, coach.ASSUMPTION, lang)


_FOOTNOTE = Text(
    "Estimated chances of winning, which assume that bots play on. “Play” makes the first move.",
    "Chances de gagner estimées, si des bots jouent la suite. « Jouer » joue le premier coup.",
)
