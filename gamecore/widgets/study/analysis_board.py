"""A position with every move's worth in colour, on which to play on, go back and ask "what if?"."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import TYPE_CHECKING

import ipywidgets as w

from gamecore.bots.names import bot_name
from gamecore.classroom.draft import Draft
from gamecore.coach.contest import Worth
from gamecore.coach.rollouts import Rollouts
from gamecore.draw import theme
from gamecore.draw.marks import Mark
from gamecore.draw.scene import Scene
from gamecore.engine.game import Game
from gamecore.simulation.runs import Progress
from gamecore.widgets.board.moves import MoveControls, RealDice
from gamecore.widgets.board.play_panel import PlayPanel
from gamecore.widgets.board.position_form import PositionForm
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.background import NO_JOB
from gamecore.widgets.frame.base import grow, row, show_if
from gamecore.words.errors import GameError
from gamecore.words.text import Text, join, phrase
from gamecore.work import Work

if TYPE_CHECKING:
    import pandas as pd

_WORST_SHADE = 0.20
"""A move that loses this much chance, or more, is red."""
_TENTHS = "{p:.1%}"
_REDRAW_SECONDS = 0.5
_SETTLING_SECONDS = 0.3
"""No game is played out for a position that is only passed through."""


class AnalysisBoard(PlayPanel):
    """A position, with what each move is worth. `gamecore.analyse` makes it."""

    description = "gamecore analysis"

    def __init__(
        self,
        game: Game,
        rollouts_for: Callable[[Game], Rollouts],
        bar_for: Callable[[int], Progress],
    ) -> None:
        first, self._is_stopped = rollouts_for(game), True
        with closing(bar_for(first.contest.planned)) as bar, suppress(KeyboardInterrupt):
            first.start(bar)
            self._is_stopped = False
        super().__init__()
        self._rollouts_for, self._bar_for = rollouts_for, bar_for
        self._draft = Draft(first.game.fork())
        self._studied = {id(first.game.state): first}
        """By state. Each holds its game, and so keeps that state alive."""
        self._key = phrase("coach.colours", bot=bot_name(first.bot.name))
        self._before_edits: list[Game] = []
        self._job = NO_JOB
        self._drawn = 0.0
        self.moves = moves = MoveControls(self, self._draft.opening)
        board, self.real_dice = moves.board, RealDice(self, moves)
        self.board, self.tabs = board.view, board.tabs
        self.stop_button = self.button("", self._stop_or_go_on)
        self.unedit_button = self.button(phrase("coach.undo-edit"), self._unedit)
        self.position = PositionForm(self, lambda: self._draft, self._edited)
        self.tabs.add_html("worths", phrase("coach.every-move"), self._sheet)
        self.tabs.add(
            "edit", phrase("coach.change-position"), self.position.widget, self.position.fill
        )
        self.tabs.open = "worths"
        self.status = grow(w.HTML())
        self.tabs.settings(self.real_dice.switch)
        actions = moves.action_row(self.unedit_button, first=[self.real_dice.button])
        progress = row(self.status, self.stop_button)
        if not self._is_stopped:
            self._study()
        self.lay_out(
            board.top, board.canvas, actions, progress, board.under, moves.keyboard, board.footer
        )

    @property
    def game(self) -> Game:
        """The position on the board."""
        return self.moves.game

    @property
    def table(self) -> pd.DataFrame:
        """A row for each legal move, best first. It waits for the games that are under way."""
        return self._finished().table

    @property
    def worths(self) -> list[Worth]:
        """The rows of `table`, for where there is no pandas."""
        return self._finished().contest.worths

    @property
    def clear(self) -> bool:
        """Whether the best move can be told from the second."""
        return self._finished().clear

    @property
    def verdict(self) -> str:
        """The best move against the second, with the gap and its interval, as a sentence."""
        return self._finished().verdict.say(self.lang)

    def _finished(self) -> Rollouts:
        if (rollouts := self._rollouts) is None:
            raise GameError(phrase("coach.no-decision"))
        if not (self._is_stopped or rollouts.contest.finished):
            self._job.cancel()
            left = rollouts.contest.planned - rollouts.contest.played
            with closing(self._bar_for(left)) as bar, suppress(KeyboardInterrupt):
                rollouts.finish(bar)
            self.update()
        return rollouts

    @property
    def _rollouts(self) -> Rollouts | None:
        return self._studied.get(id(self.game.state))

    def viewer(self) -> int:
        return self.game.player or 0

    def moved(self) -> None:
        self._study()

    # Playing games out

    def _study(self) -> None:
        self._job.cancel()
        self._is_stopped = False
        if self.game.player is not None:
            rollouts = self._rollouts or self._rollouts_for(self.game)
            self._studied[id(self.game.state)] = rollouts
            if not rollouts.contest.finished:
                self._job = self.background(self._playing(rollouts))

    def _playing(self, rollouts: Rollouts) -> Work[None]:
        yield _SETTLING_SECONDS
        yield from rollouts.work(self._announce, self._advanced)

    def _advanced(self, games: int) -> None:
        if time.monotonic() - self._drawn > _REDRAW_SECONDS:
            self.update()
            self._drawn = time.monotonic()

    def _announce(self, wait: Text) -> None:
        self.status.value = markup.note(wait, lang=self.lang)

    def _stop_or_go_on(self) -> None:
        if self._job.running:
            self._job.cancel()
            self._is_stopped = True
        else:
            self._study()

    # What if?

    def _edited(self) -> None:
        if self._draft.opening is not self.game:
            self._before_edits.append(self.game)
            self.moves.load(self._draft.opening)
            self._study()

    def _unedit(self) -> None:
        if self._before_edits:
            self._draft = Draft(self._before_edits.pop())
            self.moves.load(self._draft.opening)
            self._study()

    # Showing

    def _worths(self) -> list[Worth]:
        worths = self._rollouts.contest.worths if self._rollouts else []
        return [worth for worth in worths if worth.games]

    def _marks(self) -> list[Mark]:
        worths = self._worths()
        marks = [
            Mark(move, _shade(worths[0].chance - chance), f"{chance * 100:.0f}", traced=False)
            for move, chance, *_ in worths
        ]
        if not marks:
            return []
        best = marks[0]
        route = self.moves.routes([best.move]).get(best.move, ())
        on_its_way = len(route) == 1 or self.moves.picked in [click.picked for click in route]
        return [*marks, *[Mark(best.move, best.colour, "★")] * on_its_way]

    def _sheet(self) -> str:
        table, view = self.moves.board.table, self.moves.view()
        header = [
            phrase("player.move"),
            phrase("coach.chance-of-winning"),
            phrase("coach.interval"),
            phrase("coach.games"),
        ]
        rows = [
            (
                table.move_label(view, move),
                _share(chance),
                join(map(_share, (low, high)), " – "),
                games,
            )
            for move, chance, low, high, games in self._worths()
        ]
        return f'<div class="gc-scroll">{markup.sheet(header, rows, self.lang)}</div>'

    def _progress(self) -> Text | None:
        rollouts = self._rollouts
        if rollouts is None or rollouts.contest.finished:
            return rollouts.verdict if rollouts else None
        counts = {"done": rollouts.contest.played, "total": rollouts.contest.planned}
        if self._job.running:
            return phrase("coach.playing-out", **counts)
        return phrase("coach.interrupted", **counts)

    def heading(self) -> list[Text | str]:
        return [self._progress() or self.moves.prompt(), self._key]

    def picture(self) -> Scene:
        return self.board.scene

    def idle_notice(self) -> str:
        key = markup.block("gc-quiet", self._worths() and self._key, self.lang)
        return self.moves.notice() + key

    def refresh(self) -> None:
        rollouts, busy, lang = self._rollouts, self._job.running, self.lang
        self.moves.refresh(marks=self._marks())
        self.real_dice.refresh()
        if rollouts and busy:
            share = rollouts.contest.played / rollouts.contest.planned
            self.status.value = markup.meter(share, self._progress(), "", lang)
        else:
            self.status.value = markup.note(self._progress(), lang=lang)
        label = phrase("coach.stop") if busy else phrase("coach.go-on")
        self.stop_button.description = label.say(lang)
        show_if(self.stop_button, rollouts and not rollouts.contest.finished)
        show_if(self.unedit_button, self._before_edits)


def _shade(loss: float) -> str:
    share = 2 * min(1.0, max(0.0, loss) / _WORST_SHADE)
    if share <= 1:
        return theme.blend(theme.GREEN, theme.YELLOW, share)
    return theme.blend(theme.YELLOW, theme.RED, share - 1)


def _share(chance: float) -> Text:
    return Text(_TENTHS, _TENTHS, p=chance)
