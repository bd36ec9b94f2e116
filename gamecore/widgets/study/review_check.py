"""A review's costliest moves, checked on request by playing games out after each."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import ipywidgets as w

from gamecore import host
from gamecore.coach.review import Analysis, Mistake
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import Job
from gamecore.widgets.frame.base import Panel, grow, row, show_if
from gamecore.words.text import Text, join, phrase
from gamecore.work import Work

if TYPE_CHECKING:
    from gamecore.coach.rollouts import Rollouts
    from gamecore.simulation.intervals import Estimate


class ReviewCheck:
    """It needs the simulation's libraries, so a browser with no server goes without it."""

    def __init__(self, panel: Panel, analysis: Callable[[], Analysis]) -> None:
        self._panel, self._analysis = panel, analysis
        self._checked: dict[Mistake, Rollouts] = {}
        self._job: Job | None = None
        self.button, self.text = panel.button("", self._start_or_stop), grow(w.HTML())
        self.widget = row(self.button, self.text)
        show_if(self.widget, host.can_simulate())

    def costs(self, games: int | None = None) -> list[Estimate]:
        """Each mistake's cost, with its interval. It waits for the games."""
        self.forget()
        self._job = self._panel.background(self._checking(games))
        self._job.wait()
        return [r.difference(m.better, m.played) for m, r in self._checked.items()]

    def forget(self) -> None:
        if self._job:
            self._job.cancel()
        self._checked = {}

    def _start_or_stop(self) -> None:
        if self._job and self._job.running:
            self._job.cancel()
        else:
            self._job = self._panel.background(self._checking(None))

    def _checking(self, games: int | None) -> Work[None]:
        from gamecore.coach.rollouts import Rollouts

        analysis = self._analysis()
        for mistake in analysis.mistakes:
            game, moves = analysis.game.fork(mistake.moves), [mistake.played, mistake.better]
            rollouts = self._checked.setdefault(mistake, Rollouts(game, games=games, moves=moves))
            yield from rollouts.work(self._announce, lambda _: self._panel.update())

    def _announce(self, wait: Text) -> None:
        self.text.value = markup.block("", wait, self._panel.lang)

    def refresh(self, chosen: Mistake) -> None:
        lang, busy = self._panel.lang, self._job is not None and self._job.running
        label = phrase("coach.stop") if busy else phrase("coach.check")
        self.button.description = label.say(lang)
        done = sum(rollouts.finished for rollouts in self._checked.values())
        count = len(self._analysis().mistakes)
        show_if(self.button, done < count)
        shown = markup.block("", self._finding(chosen), lang)
        if busy:
            share = sum(r.played / r.planned for r in self._checked.values()) / count
            shown += markup.meter(share, f"{done}/{count}", "", lang)
        self.text.value = shown

    def _finding(self, mistake: Mistake) -> Text | None:
        rollouts = self._checked.get(mistake)
        if rollouts is None or not rollouts.finished:
            return None
        cost = rollouts.difference(mistake.better, mistake.played)
        found = phrase("coach.checked", games=cost.games, cost=cost.text)
        verdict = phrase("coach.confirmed") if cost.low > 0 else phrase("coach.not-confirmed")
        return join([found, verdict])
