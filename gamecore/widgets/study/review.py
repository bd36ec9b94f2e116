"""A game's review on the page: its chart, and each costly move beside the better one."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from gamecore.bots.bot import View
from gamecore.coach import advice, review_scene
from gamecore.coach.review import CAUSES, COSTLIEST, Analysis, Mistake, reviewing
from gamecore.coach.sequels import effect_of, reason
from gamecore.draw.marks import contrasted, draw_marks
from gamecore.draw.routes import routes
from gamecore.draw.scene import TALL, Area, Scene
from gamecore.draw.table import Focus, Table, table_of
from gamecore.engine.game import Game
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.board.seats import Seating
from gamecore.widgets.board.side_game import BoardMaker, SideGame
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.widgets.study.review_check import ReviewCheck
from gamecore.words.text import Text, join, labelled, phrase

if TYPE_CHECKING:
    from gamecore.simulation.intervals import Estimate
    from gamecore.simulation.plots import Chart

_SIDES = phrase("coach.played"), phrase("coach.better")
_VIEWS = ("before", "played", "better", "both")


class Review(Panel):
    """`mistakes` has the costliest moves, and `luck` and `decisions` their totals in chance."""

    description = "gamecore review"

    def __init__(self, make_board: BoardMaker, analysis: Analysis | None = None) -> None:
        super().__init__()
        self._analysis = analysis
        self._bots: Seating = None
        self._about: object = None
        self._job: Job | None = None
        self._done, self._chosen = 0.0, 0
        self._drawn: object = None
        self._summary, self._debrief, self._reason = grow(w.HTML()), w.HTML(), w.HTML()
        self.chart = BoardView(self, self._click_chart, *review_scene.WIDE, tall=review_scene.TALL)
        self.choices = [self.button("", partial(self._choose, n)) for n in range(COSTLIEST)]
        self.side_game = SideGame(self, make_board, phrase("coach.back-to-review"))
        self.again_button = self.button(
            phrase("coach.try-again-from-here"), self._try_again, main=True
        )
        views = [(phrase(f"coach.view-{view}"), view) for view in _VIEWS]
        self.shown = self.dropdown(phrase("coach.show"), views)
        self.board = BoardView(self, tall=TALL)
        self._captions = [w.HTML().add_class("gc-grow") for _ in _SIDES]
        controls = row(*self.choices, grow(w.HTML()), self.shown, self.again_button)
        self.checker = ReviewCheck(self, lambda: self.analysis)
        asked = self.side_game.question.widget
        self._moves = w.VBox(
            [
                controls,
                asked,
                self._reason,
                self.board.canvas,
                w.HBox(self._captions),
                self.checker.widget,
                self.board.tip,
            ]
        )
        self._body = w.VBox([self.chart.canvas, self._debrief, self._moves])
        self.lay_out(w.HBox([self._summary, self.language_button]), self.notice, self._body)

    def load(self, game: Game, player: int, bots: Seating) -> None:
        """Go over another game, in the background."""
        if self._job:
            self._job.cancel()
        self._analysis, self._about, self._bots = None, game.state, bots
        self._done, self._chosen = 0.0, 0
        self.checker.forget()
        self.side_game.question.withdraw()
        self._job = self.background(reviewing(game.fork(), player, self._advance), self._arrive)

    def is_about(self, game: Game) -> bool:
        return self._about is game.state

    @property
    def analysis(self) -> Analysis:
        if self._job:
            self._job.wait()
        assert self._analysis
        return self._analysis

    @property
    def mistakes(self) -> list[Mistake]:
        return self.analysis.mistakes

    @property
    def luck(self) -> float:
        return self.analysis.points[-1].luck

    @property
    def decisions(self) -> float:
        return self.analysis.points[-1].decisions

    def check(self, *, games: int | None = None) -> list[Estimate]:
        """The cost of each of `mistakes`, with its interval, from games played out."""
        return self.checker.costs(games)

    def plot(self) -> Chart:
        from gamecore.coach.review_plot import review_chart

        return review_chart(self.analysis, self.lang)

    def _advance(self, done: float) -> None:
        if done - self._done >= 0.05:
            self._done = done
            self.update()

    def _arrive(self, analysis: Analysis) -> None:
        self._analysis, self._job = analysis, None

    def _choose(self, rank: int) -> None:
        self._chosen = rank
        self.reveal(self._moves)
        self.side_game.question.withdraw()

    def _click_chart(self, area: Area | None) -> None:
        if area and area.pick:
            self._choose(int(area.pick[0]))

    def _try_again(self) -> None:
        game, me = self.analysis.game, self.analysis.player
        seats = range(game.rules.players(game.start))
        bots = self._bots or {seat: "expert" for seat in seats if seat != me}
        self.side_game.open(game.fork(self.mistakes[self._chosen].moves, chance="seeded"), bots)

    # Showing

    def _before(self) -> Game:
        return self.analysis.game.fork(self.mistakes[self._chosen].moves, chance="manual")

    def _after(self, better: bool) -> tuple[Any, Focus]:
        """The view just after the played or the better move, with the parts that it touched."""
        mistake, me, game = self.mistakes[self._chosen], self.analysis.player, self._before()
        game.play(mistake.better if better else mistake.played)
        events = game.events_of(game.steps[-1:], me)
        parts = [part for event in events for part in event.parts]
        return game.rules.view(game.state, me), self._focus()._replace(events=events, lit=parts)

    def _focus(self) -> Focus:
        return Focus(self.analysis.player, hover=self.board.hover, tall=self.board.tall)

    def _scene(self) -> Scene:
        table, shown = table_of(self.analysis.game.rules), self.shown.value
        if shown == "before":
            return self._choice(table)
        if shown != "both":
            return table.scene(*self._after(shown == "better"), self.lang)
        views, (first, second) = zip(self._after(False), self._after(True), strict=True)
        titles = [labelled(side, self._label(bool(n))) for n, side in enumerate(_SIDES)]
        focus = self._focus()._replace(lit=[*first.lit, *second.lit])
        return table.side_by_side(list(zip(titles, views, strict=True)), focus, self.lang)

    def _choice(self, table: Table[Any]) -> Scene:
        """The board as the player saw it, with the two moves marked."""
        mistake, view = self.mistakes[self._chosen], View.of(self._before())
        focus = self._focus()._replace(moves=view.moves)
        marks = contrasted(mistake.played, mistake.better)
        found = routes(table, view.state, focus, [mistake.played, mistake.better])
        overlay = partial(draw_marks, marks=marks, routes=found, picked=())
        return table.scene(view.state, self._focus(), self.lang, overlay)

    def _label(self, better: bool) -> Text | str:
        mistake, view = self.mistakes[self._chosen], View.of(self._before())
        move = mistake.better if better else mistake.played
        return table_of(view.rules).move_label(view.state, move)

    def _caption(self, better: bool) -> Text:
        mistake = self.mistakes[self._chosen]
        return phrase(
            "coach.caption",
            which=_SIDES[better],
            move=self._label(better),
            chance=advice.percent(mistake.better_chance if better else mistake.chance),
            effect=effect_of(View.of(self._before()), mistake.better if better else mistake.played),
        )

    def _totals(self) -> Text:
        first, last = self.analysis.points[0], self.analysis.points[-1]
        went = phrase(
            "coach.chance-went",
            first=advice.percent(first.chance),
            last=advice.percent(last.chance),
        )
        amounts = [(CAUSES[cause], getattr(last, cause)) for cause in self.analysis.causes]
        if not amounts:
            return went
        rest = last.chance - first.chance - sum(amount for _, amount in amounts)
        amounts.append((phrase("coach.unexplained"), rest))
        parts = join([join([name, _signed(n)], "\u00a0") for name, n in amounts], " · ")
        return join([went, phrase("coach.in-points", parts=parts)])

    def _findings(self) -> list[Text]:
        """The first is the headline."""
        analysis, game = self.analysis, self.analysis.game
        lines = list(analysis.debrief)
        lost = game.over and analysis.player not in game.winners
        if lost and analysis.causes and self.luck < 2 * self.decisions:
            lines[:1] = [join([*lines[:1], phrase("coach.unlucky")])]
        return [*lines, *([] if self.mistakes else [phrase("coach.no-move-cost-much")])]

    def _name(self, rank: int) -> Text:
        game, mistake = self.analysis.game, self.mistakes[rank]
        state = game.steps[mistake.moves - 1].state if mistake.moves else game.start
        name = phrase(
            "coach.mistake",
            rank=rank + 1,
            round=game.rules.book.word("round"),
            n=game.rules.clock(state)[0],
            cost=100 * mistake.cost,
        )
        return join(["▸", name]) if rank == self._chosen else name

    def refresh(self) -> None:
        lang, analysis = self.lang, self._analysis
        show_if(self._body, analysis)
        if analysis is None:
            busy = phrase("coach.coach-is-going-over-game")
            self._summary.value = (
                markup.meter(self._done, busy, busy, lang)
                if self._job and self._job.running
                else ""
            )
            return
        reading = [
            advice.ASSUMPTION,
            *advice.caveats(analysis.game),
            *[phrase("coach.own-error")] * bool(analysis.causes),
        ]
        totals = markup.block("gc-prompt", self._totals(), lang)
        self._summary.value = totals + markup.block("gc-quiet", join(reading), lang)
        self.chart.show(review_scene.review_scene(analysis, self.chart.size, lang, self._chosen))
        findings = enumerate(self._findings())
        self._debrief.value = "".join(
            markup.block("" if n else "gc-title", text, lang) for n, text in findings
        )
        show_if(self._moves, analysis.mistakes)
        self.side_game.question.refresh()
        for rank, button in enumerate(self.choices):
            show_if(button, rank < len(analysis.mistakes))
            button.button_style = "warning" if rank == self._chosen else ""
            if rank < len(analysis.mistakes):
                button.description = self._name(rank).say(lang)
        if analysis.mistakes:
            self.board.show(self._scene())
            self.checker.refresh(analysis.mistakes[self._chosen])
            self._explain(analysis.mistakes[self._chosen])

    def _explain(self, mistake: Mistake) -> None:
        if self._drawn != (mistake, self.lang):
            self._drawn = mistake, self.lang
            why = reason(View.of(self._before()), mistake.played, mistake.better)
            self._reason.value = markup.block("", why, self.lang)
            for better, tone in enumerate(("wrong", "right")):
                self._captions[better].value = markup.note(
                    self._caption(bool(better)), tone, self.lang
                )

    def heading(self) -> list[Text | str]:
        captions = [self._caption(better) for better in (False, True)] if self.mistakes else []
        return [self._totals(), *self._findings(), *captions]

    def picture(self) -> Scene:
        return self.board.scene if self.mistakes else self.chart.scene


def _signed(chance: float) -> str:
    return f"{100 * chance:+z.0f}".replace("-", "−")
