"""The hint button, whose moves are listed and drawn on the board, and the bar of chances."""

from __future__ import annotations

from functools import partial

import ipywidgets as w

from gamecore.bots.view import View
from gamecore.coach import advice
from gamecore.coach.levels import Level, is_coached, whose
from gamecore.draw import theme
from gamecore.draw.marks import Mark
from gamecore.engine.game import Game
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import NO_JOB
from gamecore.widgets.frame.base import Panel, grow, show_if
from gamecore.widgets.study.level import LevelChoice
from gamecore.words.errors import GameError
from gamecore.words.text import join, phrase
from gamecore.work import Work

_COLOURS = (theme.PICKED, theme.BLUE, theme.PURPLE)
_HOPELESS = 0.005


class Hints:
    """Lay out `button` and `widget`, and give `marks()` to the board."""

    def __init__(self, panel: Panel, moves: MoveControls, level: LevelChoice) -> None:
        self._panel, self._moves, self._level = panel, moves, level
        self._found: list[advice.Hint] = []
        self._about: tuple[object, Level] | None = None
        """The state and the level that were asked about."""
        self._job = NO_JOB
        self.button = panel.button(phrase("coach.hint"), self._ask)
        self.choices = [panel.button("", partial(self._take, n)) for n in range(advice.HINTS)]
        self._effects = [grow(w.HTML()) for _ in self.choices]
        pairs = enumerate(zip(self.choices, self._effects, strict=True), 1)
        self._rows = [
            w.HBox(pair).add_class("gc-hint").add_class(f"gc-hint-{n}") for n, pair in pairs
        ]
        self.footnote = w.HTML()
        self.widget = w.VBox([*self._rows, self.footnote])
        # Or they would come back with the position, and spoil the search for a better move.
        moves.on_play.append(lambda _: self.start_afresh())

    @property
    def shown(self) -> list[advice.Hint]:
        """None once the position or the level has changed, or while the screen is covered."""
        if self._about is None or self._moves.waiting_for():
            return []
        state, level = self._about
        stands = state is self._moves.game.state and level.bot == self._level.bot
        return self._found if stands else []

    def marks(self) -> list[Mark]:
        pairs = zip(self.shown, _COLOURS, strict=False)
        return [Mark(hint.move, colour, str(n)) for n, (hint, colour) in enumerate(pairs, 1)]

    def _ask(self) -> None:
        if reason := self._moves.waiting_for():
            raise GameError(reason)
        self._job.cancel()
        game, level = self._moves.game.fork(), self._level.level()
        self._found, self._about = [], (game.state, level)
        self._panel.tell(phrase("coach.looking-for-hints"))
        self._job = self._panel.background(advice.hinting(game, level), self._show)

    def _show(self, hints: list[advice.Hint]) -> None:
        self._found = hints
        if self.shown:
            self._panel.tell("")
            self._moves.ready(hints[0].move)
            self._panel.reveal(self.widget)

    def start_afresh(self) -> None:
        self._found, self._about = [], None

    def _take(self, rank: int) -> None:
        if rank < len(self.shown):  # a quick second click finds the hints gone
            self._moves.play(self.shown[rank].move)

    def refresh(self) -> None:
        game, hints, lang = self._moves.game, self.shown, self._panel.lang
        show_if(self.button, is_coached(game.rules) and not game.over)
        show_if(self.widget, hints)
        for rank, hint in enumerate([*hints, *[None] * (advice.HINTS - len(hints))]):
            # What is hidden is emptied too: it may name a card, at a shared screen.
            parts = [rank + 1, hint.label, advice.percent(hint.chance)] if hint else []
            label = join(parts, " · ").say(lang)
            self.choices[rank].description = self.choices[rank].tooltip = label
            self._effects[rank].value = markup.escape(hint.effect, lang) if hint else ""
            show_if(self._rows[rank], hint)
        self.footnote.value = ""
        if hints and self._about:
            level, hopeless = self._about[1], hints[0].chance < _HOPELESS
            words = phrase("coach.hopeless" if hopeless else "coach.footnote", who=level.who)
            notes = filter(None, [words, level.judge.caveat(game.pack)])
            self.footnote.value = markup.block("gc-quiet", join(notes), lang)


class ChanceBar:
    """Lay out `switch` and `widget`. The chance is worked out in the background."""

    def __init__(self, panel: Panel, moves: MoveControls, level: LevelChoice) -> None:
        self._panel, self._moves, self._level = panel, moves, level
        self.switch, self.widget = panel.tick(phrase("coach.win-chance")), w.HTML()
        self._asked: object = None
        self._job = NO_JOB
        self._chance: float | None = None

    def refresh(self) -> None:
        game, viewer, bot = self._moves.game, self._moves.viewer(), self._level.bot
        show_if(self.switch, bot)
        seat = (game.player or 0) if viewer == "all" else viewer
        asked = (game.state, seat, bot) if self.switch.value and bot and seat != "public" else None
        if asked != self._asked:
            self._asked, self._chance = asked, None
            self._job.cancel()
            if asked:
                work = self._weighing(game.fork(), int(seat))
                self._job = self._panel.background(work, self._show, self._give_up)
        self.widget.value = ""
        if asked and bot:
            who = whose(game.rules, bot)
            words, why = advice.to_win(self._chance, who), phrase("coach.assumption", who=who)
            self.widget.value = markup.meter(self._chance or 0, words, why, self._panel.lang)

    def start_afresh(self) -> None:
        self._asked = None

    def _weighing(self, game: Game, seat: int) -> Work[float]:
        yield None
        chance = yield from self._level.level().judge.estimating(game.state, seat)
        return advice.as_known(View(game.rules, game.state, seat), chance)

    def _show(self, chance: float) -> None:
        self._chance = chance

    def _give_up(self, error: GameError) -> None:
        self.switch.value = False
        self._panel.explain(error)
