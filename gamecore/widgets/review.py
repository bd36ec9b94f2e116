"""A game's review on the page: its chart, and each costly move beside the better one."""

from __future__ import annotations

import io
from functools import partial
from typing import Any

import ipywidgets as w

from gamecore.analysis import coach
from gamecore.analysis.plots import Chart
from gamecore.analysis.review import COSTLIEST, Mistake, analyse
from gamecore.analysis.review_plot import CAUSES, causes_of, review_chart
from gamecore.bots.bot import View
from gamecore.draw.scene import HEIGHT, WIDTH, Scene
from gamecore.draw.table import Focus, table_of
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.widgets import markup
from gamecore.widgets.base import Panel, grow, row, show_if
from gamecore.widgets.board import BoardView
from gamecore.widgets.player import Player
from gamecore.widgets.seats import Seating
from gamecore.words.text import Text, join, phrase

_UNEXPLAINED = phrase("coach.unexplained-is-coachs-own")
_HOW_TO_READ = join([coach.ASSUMPTION, _UNEXPLAINED])


class Review(Panel):
    """`mistakes` has the costliest moves, and `luck` and `decisions` their totals in chance."""

    description = "gamecore review"

    def __init__(self, game: Game, player: int = 0, bots: Seating = None) -> None:
        self.load(game, player, bots)
        super().__init__()
        self._player: Player | None = None
        self._summary, self._debrief = grow(w.HTML()), w.HTML()
        self._chart = w.Image(format="png", layout={"width": "100%", "margin": "0"})
        self.choices = [self.button("", partial(self._choose, n)) for n in range(COSTLIEST)]
        again = phrase("coach.try-again-from-here")
        self.again_button = self.door(again, self._try_again, main=True)
        self.large = self.tick(phrase("coach.large-boards"))
        self.boards, self._captions = [BoardView(self), BoardView(self)], [w.HTML(), w.HTML()]
        sides = zip(self._captions, self.boards, strict=True)
        self._sides = [w.VBox([board.canvas, caption, board.tip]) for caption, board in sides]
        pair = row(*self._sides)
        pair.layout.align_items = "flex-start"
        self._moves = w.VBox([row(*self.choices, self.again_button, self.large), pair])
        top = w.HBox([self._summary, self.language_button])
        self.lay_out(top, self._chart, self._debrief, self._moves, self.notice)

    def load(self, game: Game, player: int, bots: Seating) -> None:
        self.analysis, self._bots = analyse(game, player), bots
        self._chosen, self._charted_in = 0, ""
        self._retries: dict[int, Game] = {}

    @property
    def mistakes(self) -> list[Mistake]:
        return self.analysis.mistakes

    @property
    def luck(self) -> float:
        return self.analysis.points[-1].luck

    @property
    def decisions(self) -> float:
        return self.analysis.points[-1].decisions

    def plot(self) -> Chart:
        return review_chart(self.analysis, self.lang)

    def _choose(self, rank: int) -> None:
        self._chosen = rank

    def _try_again(self) -> None:
        game, me = self.analysis.game, self.analysis.player
        seats = range(game.rules.players(game.start))
        bots = self._bots or {seat: "expert" for seat in seats if seat != me}
        again = self._retries.get(self._chosen)
        if again is None or again.over:  # a try that is under way is taken up where it stood
            again = game.fork(self.mistakes[self._chosen].moves, chance="seeded")
        self._retries[self._chosen] = again
        if self._player is None:
            self._player = Player(again, bots=bots)
        self._player.act(self._player.load, again, bots)
        self.visit(self._player, phrase("coach.back-to-review"))

    # Showing

    def _side(self, better: bool, hover: str | None = None) -> tuple[Scene, Text]:
        """The board just after the played or the better move, and its caption."""
        mistake, me = self.mistakes[self._chosen], self.analysis.player
        game = self.analysis.game.fork(mistake.moves, chance="manual")
        move: Move = mistake.better if better else mistake.played
        table, view = table_of(game.rules), View.of(game)
        game.play(move)
        focus = Focus(me, hover=hover, events=game.events_of(game.steps[-1:], me))
        caption = phrase(
            "coach.which-move-chance-to-win",
            which=phrase("coach.better") if better else phrase("coach.played"),
            move=table.move_label(view.state, move),
            chance=coach.percent(mistake.better_chance if better else mistake.chance),
            effect=coach.effect_of(view, move),
        )
        return table.scene(game.rules.view(game.state, me), focus, self.lang), caption

    def _totals(self) -> Text:
        first, last = self.analysis.points[0], self.analysis.points[-1]
        causes = causes_of(self.analysis)
        amounts = [(CAUSES[cause][0], getattr(last, cause)) for cause in causes]
        rest = last.chance - first.chance - sum(amount for _, amount in amounts)
        amounts.append((phrase("coach.unexplained"), rest))
        return phrase(
            "coach.chance-of-winning-went",
            first=coach.percent(first.chance),
            last=coach.percent(last.chance),
            parts=join([join([name, _signed(n)], "\u00a0") for name, n in amounts], " · "),
        )

    def _findings(self) -> list[Text]:
        """The first is the headline."""
        analysis, game = self.analysis, self.analysis.game
        lines = list(analysis.debrief)
        if game.over and analysis.player not in game.winners and self.luck < 2 * self.decisions:
            unlucky = phrase("coach.luck-cost-you-more-than")
            lines[:1] = [join([*lines[:1], unlucky])]
        clean = phrase("coach.no-move-cost-much")
        return [*lines, *([] if self.mistakes else [clean])]

    def refresh(self) -> None:
        lang = self.lang
        totals = markup.block("gc-prompt", self._totals(), lang)
        self._summary.value = totals + markup.block("gc-quiet", _HOW_TO_READ, lang)
        if self._charted_in != lang:
            self._charted_in, file = lang, io.BytesIO()
            self.plot().savefig(file, format="png", dpi=200)
            self._chart.value = file.getvalue()
        findings = enumerate(self._findings())
        lines = [markup.block("" if n else "gc-title", text, lang) for n, text in findings]
        self._debrief.value = "".join(lines)
        show_if(self._moves, self.mistakes)
        for rank, button in enumerate(self.choices):
            show_if(button, rank < len(self.mistakes))
            button.button_style = "warning" if rank == self._chosen else ""
            if rank < len(self.mistakes):
                button.description = self._name(rank).say(lang)
        if self.mistakes:
            for index, board in enumerate(self.boards):
                scene, caption = self._side(bool(index), board.hover)
                board.show(scene)
                self._captions[index].value = markup.note(caption, ("wrong", "right")[index], lang)
                self._sides[index].layout.width = "100%" if self.large.value else "50%"

    def _name(self, rank: int) -> Text:
        game, mistake = self.analysis.game, self.mistakes[rank]
        state: Any = game.steps[mistake.moves - 1].state if mistake.moves else game.start
        return phrase(
            "coach.markrank-round-n-cost-points",
            mark="▸ " * (rank == self._chosen),
            rank=rank + 1,
            round=game.rules.book.word("round"),
            n=game.rules.clock(state)[0],
            cost=100 * mistake.cost,
        )

    def heading(self) -> list[Text | str]:
        captions = [self._side(better)[1] for better in (False, True)] if self.mistakes else []
        return [self._totals(), *self._findings(), *captions]

    def picture(self) -> Scene:
        return self._side(True)[0] if self.mistakes else Scene(WIDTH, HEIGHT // 20)


def _signed(chance: float) -> str:
    return f"{100 * chance:+z.0f}".replace("-", "−")
