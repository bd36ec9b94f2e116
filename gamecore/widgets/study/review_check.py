"""A costly move, checked on request by playing games out after it and after the better one."""

from __future__ import annotations

from typing import TYPE_CHECKING

import ipywidgets as w

from gamecore.bots.names import bot_name
from gamecore.coach.review import Analysis, Mistake
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import NO_JOB
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import Text, join, phrase

if TYPE_CHECKING:
    from gamecore.coach.rollouts import Rollouts
    from gamecore.simulation.intervals import Estimate

Case = tuple[Analysis, Mistake]
_REDRAW_GAMES = 20


class ReviewCheck:
    """Lay out `widget`, and call `refresh` with the mistake that is shown."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel
        self._checked: dict[Case, Rollouts] = {}
        self._shown: Case | None = None
        self._job = NO_JOB
        self.button, self.text = panel.button("", self._start_or_stop), grow(w.HTML())
        self.widget = row(self.button, self.text)

    def cost(self, case: Case, games: int | None) -> Estimate:
        """With its interval. It waits for the games."""
        from gamecore.simulation.runs import Progress

        self._job.cancel()
        rollouts = self._checked[case] = _rollouts(case, games)
        rollouts.finish(Progress())
        return rollouts.contest.difference(case[1].better, case[1].played)

    def _start_or_stop(self) -> None:
        if self._job.running:
            self._job.cancel()
        elif case := self._shown:
            rollouts = self._checked[case] = self._checked.get(case) or _rollouts(case, None)

            def advanced(_: int) -> None:
                if rollouts.contest.played % _REDRAW_GAMES == 0:
                    self.refresh(case)

            self._job = self._panel.background(rollouts.work(self._announce, advanced))

    def _announce(self, wait: Text) -> None:
        self.text.value = markup.block("", wait, self._panel.lang)

    def refresh(self, case: Case) -> None:
        if case != self._shown:
            self._shown = case
            self._job.cancel()
        lang, busy = self._panel.lang, self._job.running
        contest = self._checked[case].contest if case in self._checked else None
        self.button.description = phrase("coach.stop" if busy else "coach.check").say(lang)
        show_if(self.button, not (contest and contest.finished))
        self.text.value = ""
        if contest and contest.finished:
            analysis, mistake = case
            cost, bot = contest.difference(mistake.better, mistake.played), analysis.level.bot
            found = phrase("coach.checked", games=cost.games, cost=cost.text, bot=bot_name(bot))
            verdict = phrase("coach.confirmed" if cost.low > 0 else "coach.not-confirmed")
            self.text.value = markup.block("", join([found, verdict]), lang)
        elif contest and busy:
            words = phrase("coach.playing-out", done=contest.played, total=contest.planned)
            self.text.value = markup.meter(contest.played / contest.planned, words, "", lang)


def _rollouts(case: Case, games: int | None) -> Rollouts:
    from gamecore.coach.rollouts import Rollouts
    from gamecore.simulation.entrants import Entrant

    analysis, mistake = case
    game = analysis.game.fork(mistake.moves)
    bot = Entrant(game.rules, analysis.level.bot)
    return Rollouts(game, bot, games=games, moves=[mistake.played, mistake.better])
