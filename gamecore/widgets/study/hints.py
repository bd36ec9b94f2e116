"""The hint button, whose moves are listed and drawn on the board, and the bar of chances."""

from __future__ import annotations

from functools import partial

import ipywidgets as w

from gamecore.coach import advice
from gamecore.draw import theme
from gamecore.draw.marks import Mark
from gamecore.engine.game import Game
from gamecore.widgets.board.moves import MoveControls
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.base import Panel, grow, show_if
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase
from gamecore.work import Work

_COLOURS = (theme.PICKED, theme.BLUE, theme.PURPLE)
_HOPELESS = 0.005


class Hints:
    """Lay out `button` and `widget`, and give `marks()` to the board."""

    def __init__(self, panel: Panel, moves: MoveControls) -> None:
        self._panel, self._moves = panel, moves
        self._found: tuple[object, list[advice.Hint]] = (None, [])
        self._job: Job | None = None
        self._checking = False
        """The moves are shown, and their chances are still to come."""
        self.button = panel.button(phrase("coach.hint"), self._ask)
        self.choices = [panel.button("", partial(self._take, n)) for n in range(advice.HINTS)]
        self._effects = [grow(w.HTML()) for _ in self.choices]
        pairs = enumerate(zip(self.choices, self._effects, strict=True), 1)
        self._rows = [
            w.HBox(pair).add_class("gc-hint").add_class(f"gc-hint-{n}") for n, pair in pairs
        ]
        self.footnote = w.HTML()
        self.widget = w.VBox([*self._rows, self.footnote])

    @property
    def shown(self) -> list[advice.Hint]:
        state, hints = self._found
        return hints if state is self._moves.game.state and not self._moves.waiting_for() else []

    def marks(self) -> list[Mark]:
        pairs = zip(self.shown, _COLOURS, strict=False)
        return [Mark(hint.move, colour, str(n)) for n, (hint, colour) in enumerate(pairs, 1)]

    def _ask(self) -> None:
        if reason := self._moves.waiting_for():
            raise GameError(reason)
        if self._job:
            self._job.cancel()
        game = self._moves.game.fork()
        self._panel.tell(phrase("coach.thinking"))
        self._job = self._panel.background(advice.hinting(game), partial(self._show, game))

    def _show(self, game: Game, hints: list[advice.Hint]) -> None:
        self._found, self._checking = (game.state, hints), advice.needs_checking(game, hints)
        if self._checking:
            self._job = self._panel.background(advice.checking(game, hints), self._checked)
        if self.shown:
            self._panel.tell("")
            self._moves.ready(hints[0].move)
            self._panel.reveal(self.widget)

    def _checked(self, hints: list[advice.Hint]) -> None:
        self._found, self._checking = (self._found[0], hints), False

    def _take(self, rank: int) -> None:
        if rank < len(self.shown):  # a quick second click finds the hints gone
            self._moves.play(self.shown[rank].move)

    def refresh(self) -> None:
        game, hints, lang = self._moves.game, self.shown, self._panel.lang
        show_if(self.button, "expert" in game.rules.bots and not game.over)
        show_if(self.widget, hints)
        for rank, hint in enumerate([*hints, *[None] * (advice.HINTS - len(hints))]):
            # What is hidden is emptied too: it may name a card, at a shared screen.
            worth = (
                "…" if self._checking else hint and (hint.outlook or advice.percent(hint.chance))
            )
            label = join([rank + 1, hint.label, worth], " · ").say(lang) if hint else ""
            self.choices[rank].description = self.choices[rank].tooltip = label
            self._effects[rank].value = markup.escape(hint.effect, lang) if hint else ""
            show_if(self._rows[rank], hint)
        if not hints:
            return
        self.footnote.value = markup.block(
            "gc-quiet", join([_footnote(hints[0]), *advice.caveats(game)]), lang
        )


def _footnote(best: advice.Hint) -> Text:
    if best.outlook:
        return phrase("coach.saturated", p=advice.percent(best.chance))
    return phrase("coach.hopeless" if best.chance < _HOPELESS else "coach.footnote")


class ChanceBar:
    """Lay out `switch` and `widget`. The chance is worked out in the background."""

    def __init__(self, panel: Panel, moves: MoveControls) -> None:
        self._panel, self._moves = panel, moves
        self.switch, self.widget = panel.tick(phrase("coach.win-chance")), w.HTML()
        self._asked: object = None
        self._job: Job | None = None
        self._chance: float | None = None

    def refresh(self) -> None:
        game, viewer = self._moves.game, self._moves.viewer()
        coached = "expert" in game.rules.bots
        show_if(self.switch, coached)
        seat = (game.player or 0) if viewer == "all" else viewer
        asked = (
            (game.state, seat) if coached and self.switch.value and isinstance(seat, int) else None
        )
        if asked != self._asked:
            self._asked, self._chance = asked, None
            if self._job:
                self._job.cancel()
            if asked:
                work = _weighing(game.fork(), asked[1])
                self._job = self._panel.background(work, self._show, self._give_up)
        self.widget.value = ""
        if asked:
            shown = "…" if self._chance is None else advice.percent(self._chance)
            words = phrase("coach.to-win", p=shown)
            self.widget.value = markup.meter(
                self._chance or 0, words, advice.ASSUMPTION, self._panel.lang
            )

    def _show(self, chance: float) -> None:
        self._chance = chance

    def _give_up(self, error: GameError) -> None:
        self.switch.value = False
        self._panel.explain(error)


def _weighing(game: Game, seat: int) -> Work[float]:
    chance = yield from advice.estimating(advice.expert_for(game), game.state, seat)
    return advice.uncertain(chance) if game.rules.has_secrets and not game.over else chance
