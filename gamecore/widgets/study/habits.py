"""The review of several games: which kinds of mistake recur, what they cost, and a second try."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING

import ipywidgets as w

from gamecore.coach import review_scene
from gamecore.coach.levels import is_coached, level_of
from gamecore.coach.review import Analysis, decisions_table, habits, person_in, reviewing, verdict
from gamecore.draw.scene import Scene
from gamecore.engine.game import Game
from gamecore.widgets.board.side_game import BoardMaker
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import NO_JOB
from gamecore.widgets.frame.base import Panel, show_if
from gamecore.widgets.study.level import remembered
from gamecore.widgets.study.mistake import MistakeView
from gamecore.words.text import Text, join, phrase
from gamecore.work import Work

if TYPE_CHECKING:
    import pandas as pd

_OWN_GAMES = 10
_CASES = 5
"""Of each kind, to try again."""


class Habits(Panel):
    """The mistakes that recur in several games. `gamecore.review` makes it of a list or a folder.

    `skipped` says which of a folder's files were not games, and why.
    """

    description = "gamecore review"

    def __init__(
        self,
        make_board: BoardMaker,
        analyses: Mapping[int | str, Analysis] | None = None,
        skipped: Iterable[Text] = (),
    ) -> None:
        super().__init__()
        self._analyses, self.skipped = dict(analyses or {}), list(skipped)
        self._known: dict[tuple[str, str], Analysis] = {}
        self._job = NO_JOB
        self._waiting = 0
        self._summary = w.HTML()
        self.choice = self.dropdown(phrase("coach.position"), [])
        self.case = MistakeView(self, make_board, self.choice)
        self.lay_out(self._summary, self.notice, self.case.widget)

    def load(self, games: Iterable[Game]) -> None:
        """Go over a learner's latest games in the background. They come the newest first."""
        self._job.cancel()
        played = (game for game in games if is_coached(game.rules) and person_in(game) is not None)
        own = list(islice(played, _OWN_GAMES))
        self._analyses, self._waiting = {}, len(own)
        self._job = self.background(self._reviewing(own))

    def start_afresh(self) -> None:
        self.load([])

    def _reviewing(self, games: list[Game]) -> Work[None]:
        for number, game in enumerate(games):
            level = level_of(game, remembered(game.rules))
            if (key := (str(game.record()), level.bot)) not in self._known:
                self._known[key] = yield from reviewing(game, person_in(game) or 0, level)
            self._analyses[number], self._waiting = self._known[key], self._waiting - 1
            self.update()

    @property
    def table(self) -> pd.DataFrame:
        """A row for each decision: game, step, round, move, better, cost, kind."""
        self.wait()
        return decisions_table(self._analyses)

    @property
    def verdict(self) -> str:
        """The kind of mistake that cost most, as a sentence."""
        self.wait()
        return verdict(self._analyses.values()).say(self.lang)

    def _sheet(self) -> str:
        found, games = habits(self._analyses.values()), len(self._analyses)
        header = [phrase(f"coach.column-{name}") for name in ("kind", "times", "games", "cost")]
        rows = [
            (h.kind.title, len(h.cases), f"{h.games} / {games}", f"{100 * h.cost / games:.0f}")
            for h in found
        ]
        return markup.sheet(header, rows, self.lang) if rows else ""

    def heading(self) -> list[Text | str]:
        analyses = self._analyses.values()
        if not analyses:
            return [] if self._waiting else [phrase("coach.no-own-games")]
        whose = list(dict.fromkeys(analysis.level.who for analysis in analyses))
        return [verdict(analyses), phrase("coach.over-games", n=len(analyses), who=whose)]

    def refresh(self) -> None:
        lang, done = self.lang, len(self._analyses)
        lines = zip(("gc-prompt", "gc-quiet"), self.heading(), strict=False)
        parts = [markup.block(css, line, lang) for css, line in lines]
        if self._job.running and self._waiting:
            busy = join([phrase("coach.reviewing"), f"{done} / {done + self._waiting}"])
            parts.append(markup.meter(done / (done + self._waiting), busy, busy, lang))
        skipped = [markup.note(why, "wrong", lang) for why in self.skipped]
        self._summary.value = "".join([*parts, self._sheet(), *skipped])

        cases = [case for habit in habits(self._analyses.values()) for case in habit.cases[:_CASES]]
        labels = [
            phrase(
                "coach.case",
                kind=mistake.reason.kind.title,
                round=analysis.game.rules.book.word("round"),
                n=analysis.round_of(mistake.moves),
                cost=100 * mistake.cost,
            )
            for analysis, mistake in cases
        ]
        self.offer(self.choice, zip(labels, cases, strict=True))
        show_if(self.case.widget, cases)
        if cases:
            self.case.show(self.choice.value)

    def picture(self) -> Scene:
        if self.choice.value or not self._analyses:
            return self.case.board.scene
        first = next(iter(self._analyses.values()))
        return review_scene.review_scene(first, review_scene.WIDE, self.lang)
