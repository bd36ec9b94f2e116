"""A game's review on the page: its chart, its verdict, and each costly move."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import ipywidgets as w

from gamecore.coach import advice, review_scene
from gamecore.coach.levels import level_of
from gamecore.coach.review import (
    CAUSES,
    COSTLIEST,
    Analysis,
    Mistake,
    decisions_table,
    habits,
    reviewing,
    verdict,
)
from gamecore.draw.scene import Area, Scene
from gamecore.engine.game import Game
from gamecore.simulation.optional import require
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.board.seats import Seating
from gamecore.widgets.board.side_game import BoardMaker
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import NO_JOB
from gamecore.widgets.frame.base import Panel, show_if, style_if
from gamecore.widgets.study.level import remembered
from gamecore.widgets.study.mistake import MistakeView
from gamecore.words.text import Text, join, phrase

if TYPE_CHECKING:
    import pandas as pd

    from gamecore.simulation.intervals import Estimate
    from gamecore.simulation.plots import Chart


class Review(Panel):
    """Where one game was won or lost. `gamecore.review` makes it."""

    description = "gamecore review"

    def __init__(self, make_board: BoardMaker, analysis: Analysis | None = None) -> None:
        super().__init__()
        self._analysis = analysis
        self._about: tuple[object, str | None] = (None, None)
        self._job = NO_JOB
        self._done, self._chosen = 0.0, 0
        self._summary, self._small_print = w.HTML(), w.HTML()
        self.chart = BoardView(self, self._click_chart, *review_scene.WIDE, tall=review_scene.TALL)
        self.choices = [self.button("", partial(self._choose, n)) for n in range(COSTLIEST)]
        self.case = MistakeView(self, make_board, *self.choices)
        self._body = w.VBox([self.chart.canvas, self.case.widget, self._small_print])
        self.lay_out(self._summary, self.notice, self._body)

    def load(self, game: Game, player: int, bots: Seating, bot: str | None = None) -> None:
        """Go over another game in the background, at the level of `bot` or the one last chosen."""
        self._job.cancel()
        level = level_of(game, bot or remembered(game.rules))
        self._analysis, self._about, self.case.bots = None, (game.state, level.bot), bots
        self._done, self._chosen = 0.0, 0
        work = reviewing(game.fork(), player, level, self._advance)
        self._job = self.background(work, self._arrive)

    def is_about(self, game: Game) -> bool:
        """Whether it has this very game, at the level last chosen."""
        return self._about[0] is game.state and self._about[1] == remembered(game.rules)

    @property
    def analysis(self) -> Analysis:
        self._job.wait()
        assert self._analysis
        return self._analysis

    @property
    def mistakes(self) -> list[Mistake]:
        """Up to three costly moves, the worst first, each with `played`, `better` and `cost`."""
        return self.analysis.worst

    @property
    def verdict(self) -> str:
        """The kind of mistake that cost most, as a sentence."""
        return verdict([self.analysis]).say(self.lang)

    @property
    def table(self) -> pd.DataFrame:
        """A row for each decision: game, step, round, move, better, cost, kind."""
        return decisions_table({0: self.analysis})

    @property
    def luck(self) -> float:
        """The chance of winning that all the rolls and draws gave, or took if it is negative."""
        return self.analysis.points[-1].totals["luck"]

    @property
    def decisions(self) -> float:
        """The chance that the player's moves gained over those of the level's bot."""
        return self.analysis.points[-1].totals["decisions"]

    def check(self, *, games: int | None = None) -> list[Estimate]:
        """The cost of each of `mistakes`, with its interval, from games played out.

        Args:
            games: How many the level's bot plays after each move. The default is `analyse`'s.
        """
        costs = [self.case.checker.cost((self.analysis, each), games) for each in self.mistakes]
        self.update()
        return costs

    def plot(self) -> Chart:
        """The chart as a matplotlib figure."""
        require("matplotlib", ".plot()")
        from gamecore.coach.review_plot import review_chart

        return review_chart(self.analysis, self.lang)

    def _advance(self, done: float) -> None:
        if done - self._done >= 0.05:
            self._done = done
            self.update()

    def _arrive(self, analysis: Analysis) -> None:
        self._analysis = analysis

    def _choose(self, rank: int) -> None:
        self._chosen = rank
        self.reveal(self.case.widget)

    def _click_chart(self, area: Area | None) -> None:
        if area and area.pick:
            self._choose(int(area.pick[0]))

    # Showing

    def _headline(self) -> Text:
        analysis, game = self.analysis, self.analysis.game
        lost = game.over and analysis.player not in game.winners
        cost = sum(mistake.cost for mistake in analysis.mistakes)
        unlucky = lost and analysis.causes and -self.luck > 2 * cost
        return join([verdict([analysis]), *([phrase("coach.unlucky")] if unlucky else [])])

    def _totals(self) -> Text:
        analysis = self.analysis
        first, last = analysis.points[0], analysis.points[-1]
        ends = {"first": advice.percent(first.chance), "last": advice.percent(last.chance)}
        went = phrase("coach.chance-went", who=analysis.level.who, **ends)
        amounts = [(CAUSES[cause], last.totals[cause]) for cause in analysis.causes]
        if not amounts:
            return went
        rest = last.chance - first.chance - sum(amount for _, amount in amounts)
        amounts.append((phrase("coach.unexplained"), rest))
        parts = join([join([name, _signed(n)], "\u00a0") for name, n in amounts], " · ")
        return join([went, phrase("coach.in-points", parts=parts)])

    def _kinds(self) -> Text | None:
        parts = [
            phrase(
                "coach.kind-count", kind=habit.kind.title, n=len(habit.cases), p=100 * habit.cost
            )
            for habit in habits([self.analysis])
        ]
        return join(parts, " · ") if parts else None

    def refresh(self) -> None:
        lang, analysis = self.lang, self._analysis
        show_if(self._body, analysis)
        if analysis is None:
            busy = phrase("coach.reviewing")
            meter = markup.meter(self._done, busy, busy, lang)
            self._summary.value = meter if self._job.running else ""
            return
        reading = advice.small_print(analysis.game, analysis.level)
        if analysis.causes:
            reading.append(phrase("coach.causes-explained", who=analysis.level.who))
        lines = ("gc-prompt", self._headline()), ("", self._kinds())
        self._summary.value = "".join(markup.block(css, line, lang) for css, line in lines)
        self._small_print.value = markup.block("gc-quiet", join([self._totals(), *reading]), lang)
        self.chart.show(review_scene.review_scene(analysis, self.chart.size, lang, self._chosen))
        worst, round_ = analysis.worst, analysis.game.rules.book.word("round")
        for rank, button in enumerate(self.choices):
            show_if(button, rank < len(worst))
            style_if(button, "gc-chosen-mistake", rank == self._chosen)
        for rank, (button, mistake) in enumerate(zip(self.choices, worst, strict=False)):
            when = {"round": round_, "n": analysis.round_of(mistake.moves)}
            name = phrase("coach.mistake", rank=rank + 1, cost=100 * mistake.cost, **when)
            button.description = join(["▸", name] if rank == self._chosen else [name]).say(lang)
        show_if(self.case.widget, worst)
        if worst:
            self.case.show((analysis, worst[self._chosen]))

    def heading(self) -> list[Text | str]:
        return [self._headline(), self._totals(), *(self.case.captions if self.mistakes else [])]

    def picture(self) -> Scene:
        return self.case.board.scene if self.mistakes else self.chart.scene


def _signed(chance: float) -> str:
    return f"{100 * chance:+z.0f}".replace("-", "−")
