"""A game's board, with its phase bar and prompt above, and its log, legend and words in tabs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache

import ipywidgets as w

from gamecore.draw import motion
from gamecore.draw.scene import Area, Scene
from gamecore.draw.table import Focus, Table, table_of
from gamecore.engine.events import Event, PlayedMove
from gamecore.engine.game import Game
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import NOBODY, AnyState
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.board.motion import Film, speed_control
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, show_if, style_if
from gamecore.widgets.frame.tabs import Tabs
from gamecore.words.text import Text, phrase

LOG_LENGTH = 40
"""The log keeps this many events, so that a late click is as quick as an early one."""


class GameBoard:
    """Lay out `top`, `canvas`, `under` and `footer`, and call `show` from the panel's `refresh`.

    `log` gives the latest events, where those are not simply the game's.
    """

    def __init__(
        self,
        panel: Panel,
        game: Game,
        on_click: Callable[[Area | None], object] | None = None,
        log: Callable[[int], Sequence[Event]] | None = None,
    ) -> None:
        self.game, self._panel, self._events = game, panel, log or self._latest
        panel.speaks_for = lambda: self.game
        self.view = BoardView(panel, on_click)
        self.canvas = self.view.canvas
        self.animate = False
        """Whether the next `show` plays out what has happened since the last."""
        self._shown: tuple[AnyState, Focus] = (None, Focus())
        self._asked: object = None
        self._board = self._drawn = Scene()
        """As the table drew it, and the copy on which the panel may have drawn too."""
        self._played: tuple[Game, list[PlayedMove]] = (game, list(game.steps))
        """The game's moves as of the last `show`."""
        self._header, self.sheet = w.HTML(), w.HTML().add_class("gc-scores").add_class("gc-told")
        self.view.captioned_by(self._header)
        self.tools, self._speed = w.HTML().add_class("gc-tools"), w.HTML()
        self.top = w.HBox([grow(self._header), self.tools]).add_class("gc-top")
        self._result, self._dismissed = w.HTML(), False
        self.dismiss_button = panel.button(phrase("draw.dismiss"), self._dismiss)
        self.banner = w.HBox([grow(self._result), self.dismiss_button])
        self.banner.add_class("gc-result").add_class("gc-told")
        halves = [half.add_class("gc-half") for half in (panel.notice, self.view.tip)]
        self.under = w.VBox([self.banner, self.sheet, w.HBox(halves)])
        self.tabs = Tabs(panel)
        self.tabs.add_html("legend", phrase("player.legend"), self._legend)
        self.tabs.add_html("log", phrase("player.log"), self._log)
        self.tabs.add_html("position", phrase("player.in-words"), self._in_words)
        self.tabs.settings(self._speed)
        self.footer = self.tabs.widget.add_class("gc-footer")

    @property
    def table(self) -> Table[AnyState]:
        return table_of(self.game.rules)

    def scene(
        self, view: AnyState, focus: Focus, overlay: Callable[[Scene], None] | None = None
    ) -> Scene:
        """The board to `show` next. Any motion starts first, so that a click never waits for it."""
        focus = focus._replace(tall=self.view.tall)
        if focus.viewer != self._shown[1].viewer:  # what still moves may show another's secrets
            self.view.halt()
        if self.animate and (film := self._film(focus)):
            self.animate = False
            self.view.start(film, self.table.size(focus))
        # A save, or the end of a motion, updates the panel and leaves its board as it is.
        lang, news = self._panel.lang, [(event.kind, event.values) for event in focus.events]
        asked = self.game.rules, view, focus._replace(events=()), news, lang, overlay
        if asked != self._asked:
            self._asked, self._board = asked, self.table.scene(view, focus, lang, overlay=overlay)
        self._drawn = self._board.copy()
        return self._drawn

    def show(
        self, view: AnyState, focus: Focus, prompt: Text | str, scene: Scene | None = None
    ) -> None:
        """`view` is a state without the secrets that the viewer may not see."""
        lang, scene = self._panel.lang, scene or self.scene(view, focus)
        if scene is not self._drawn:  # a figure stands in for the board
            self.view.halt()
        animate, self.animate = self.animate and focus.viewer == self._shown[1].viewer, False
        self._shown, self._played = (view, focus), (self.game, list(self.game.steps))
        self.view.name = self.game.rules.title
        self.view.show(scene, animate=animate)
        self._header.value = self._heading(view, focus, self.view.worded(prompt))
        self._speed.value = speed = speed_control(lang)
        projector = markup.escape(phrase("draw.projector"), lang)
        self.tools.value = f'{speed}<button class="gc-projector">{projector}</button>'
        self._show_result(view)
        self.sheet.value = self._score_sheet(view, focus)
        show_if(self.sheet, self.sheet.value)
        self.tabs.refresh()

    def make_room(self, needed: object) -> None:
        """Shrink the lines under the board, so that what stands above them is on the screen."""
        style_if(self.under, "gc-short", needed)

    def _film(self, focus: Focus) -> Film | None:
        """What has happened since the last `show`, as the present viewer may see it."""
        game, table, lang = self.game, self.table, self._panel.lang
        (earlier, played), (view, was) = self._played, self._shown
        if game is not earlier or game.steps[: len(played)] != played or view is None:
            return None
        events: Sequence[Event] = game.events_of(game.steps[len(played) :], focus.viewer)
        if replays := not events and focus.viewer == was.viewer:  # its game stands still
            events = focus.events
        else:
            view = game.rules.seen_by(played[-1].state if played else game.start, focus.viewer)
        if not any(map(any, paces := motion.paces(table, events))):
            return None
        before = self.view.scene
        if before is not self._drawn or _framing(was) != _framing(focus):
            before = motion.board_before(table, view, len(events), focus, lang)

        def caption(beat: motion.Beat) -> str:
            if not beat.event or (replays and len(events) == 1):  # the prompt tells that one
                return ""
            go_on = markup.escape(phrase("draw.go-on"), lang)
            button = f'<button class="gc-go-on">{go_on}</button>' if beat.pace.waits else ""
            then = focus._replace(events=[beat.event])
            return self._heading(beat.event.state, then, beat.event.text, button)

        beats = motion.beats_from(table, before, events, focus, lambda: self.view.scene)
        return Film(((beat, caption(beat)) for beat in beats), sum(pace.waits for pace in paces))

    def _heading(self, view: AnyState, focus: Focus, words: Text | str, button: str = "") -> str:
        bar = self._phase_bar(self.table.shown(view, focus))
        return bar + button + markup.block("gc-prompt", words, self._panel.lang)

    def _show_result(self, view: AnyState) -> None:
        """The winner's banner stands under the board, so that it hides nothing."""
        over = self.game.rules.actor(view) == NOBODY
        self._dismissed &= over
        if over:
            title, detail = (markup.escape(t, self._panel.lang) for t in self.table.result(view))
            self._result.value = f"<b>{title}</b> {detail}"
        show_if(self.banner, over and not self._dismissed)

    def _dismiss(self) -> None:
        self._dismissed = True

    def _phase_bar(self, view: AnyState) -> str:
        rules, lang = self.game.rules, self._panel.lang
        number, now = rules.clock(view)
        word = markup.escape(rules.book.word("round"), lang)
        bar = f'<span class="gc-round">{word} {number}</span>'
        for phase in dict.fromkeys([*self.table.phases, now]):
            current = ' gc-now" aria-current="step' if phase == now else ""
            name = markup.escape(rules.book.word(phase), lang)
            bar += f'<span class="gc-phase{current}">{name}</span>'
        return bar

    def _score_sheet(self, view: AnyState, focus: Focus) -> str:
        """A line for each player, which keeps it low enough to stand under the board."""
        rules = self.game.rules
        items = self.table.score_sheet(view) if rules.actor(view) == NOBODY else []
        if not items:
            return ""
        header = [phrase("player.score"), *(label for label, _ in items)]
        seats = range(rules.players(view))
        lines = [[focus.name(seat), *(values[seat] for _, values in items)] for seat in seats]
        return markup.sheet(header, lines, self._panel.lang)

    def _latest(self, count: int) -> Sequence[Event]:
        return self.game.events_of(self.game.steps[-count:], self._shown[1].viewer)[-count:]

    def _log(self) -> str:
        lang, lines = self._panel.lang, []
        for event in reversed(self._events(LOG_LENGTH)):
            rule = self.game.rules.book.rules[event.rule]
            summary = f"{markup.escape(event.text, lang)} {markup.citation(rule, lang)}"
            why = markup.statement(rule, lang)
            lines.append(f"<details><summary>{summary}</summary><p>{why}</p></details>")
        order = markup.block("gc-quiet", phrase("player.log-order"), lang)
        return f'{order}<div class="gc-scroll">{"".join(lines)}</div>'

    def _in_words(self) -> str:
        lines = self.table.describe(self._shown[0])
        return "".join(markup.block("", line, self._panel.lang) for line in lines)

    def _legend(self) -> str:
        return _legend(self.game.rules, self._panel.lang)


def _framing(focus: Focus) -> object:
    """Two boards that share this differ only by the play, and by what the pointer does."""
    return focus.viewer, list(focus.lit), list(focus.hidden), focus.close


@cache
def _legend(rules: PhasedRules, lang: str) -> str:
    entries = []
    for draw, text in table_of(rules).legend():
        scene = Scene(48, 34, lang)
        draw(scene, 24, 17)
        entries.append(
            f"<div>{markup.image(scene, '')}<span>{markup.escape(text, lang)}</span></div>"
        )
    return f'<div class="gc-legend">{"".join(entries)}</div>'
