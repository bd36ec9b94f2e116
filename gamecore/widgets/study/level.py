"""The drop-down that says whose chances the coach gives. The choice is remembered for each game."""

from __future__ import annotations

from gamecore.coach.levels import Level, level_bots, level_of, level_title
from gamecore.engine.phased import PhasedRules
from gamecore.store import store
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.frame.base import Panel, show_if
from gamecore.words.text import phrase


def remembered(rules: PhasedRules) -> str | None:
    """The bot of the level that was last chosen, or else of the weakest."""
    bots, kept = level_bots(rules), store().get(_key(rules))
    return kept if kept in bots else next(iter(bots), None)


def _key(rules: PhasedRules) -> str:
    return f"settings/level-{rules.name}.txt"


class LevelChoice:
    """Lay out `widget`. `bot` names the level, and nothing of it is loaded before `level()`."""

    def __init__(self, panel: Panel, moves: MoveControls) -> None:
        self._panel, self._moves = panel, moves
        self.widget = panel.dropdown(phrase("coach.your-level"), [], self._choose)
        self._recall()
        panel.follow_store(self._recall)

    def level(self) -> Level:
        return level_of(self._moves.game, self.bot)

    def _recall(self) -> None:
        self._rules = self._moves.game.rules
        self.bot = remembered(self._rules)

    def _choose(self, bot: str) -> None:
        self.bot = bot
        store().put(_key(self._rules), bot)

    def refresh(self) -> None:
        if self._rules is not self._moves.game.rules:
            self._recall()
        bots = level_bots(self._rules)
        self._panel.offer(self.widget, [(level_title(bot), bot) for bot in bots])
        self.widget.value = self.bot
        show_if(self.widget, len(bots) > 1)
