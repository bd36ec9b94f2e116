"""One costly move on a board beside the better one, with the reason, to be tried again."""

from __future__ import annotations

from functools import partial

import ipywidgets as w

from gamecore.coach import advice
from gamecore.coach.advice import Decision
from gamecore.coach.reasons import story
from gamecore.draw.marks import contrasted, draw_marks
from gamecore.draw.routes import routes
from gamecore.draw.scene import TALL, Scene
from gamecore.draw.table import Focus, table_of
from gamecore.engine.moves import Move
from gamecore.widgets.board.board import BoardView
from gamecore.widgets.board.seats import Seating
from gamecore.widgets.board.side_game import BoardMaker, SideGame
from gamecore.widgets.frame import markup
from gamecore.widgets.frame.base import Panel, grow, row
from gamecore.widgets.study.review_check import Case, ReviewCheck
from gamecore.words.text import Text, join, labelled, phrase

_SIDES = phrase("coach.played"), phrase("coach.better")
_VIEWS = ("before", "played", "better", "both")


class MistakeView:
    """Lay out `widget`, and call `show`. `choices` are the panel's controls that pick a mistake."""

    _case: Case

    def __init__(self, panel: Panel, make_board: BoardMaker, *choices: w.Widget) -> None:
        self._panel = panel
        self.bots: Seating = None
        """Who plays the other seats in a new try: else the expert."""
        self.captions: list[Text] = []
        self._captioned: Case | None = None
        self.side_game = SideGame(panel, make_board, phrase("coach.back-to-review"))
        self.again_button = panel.button(phrase("coach.try-again"), self._try_again, main=True)
        views = [(phrase(f"coach.view-{view}"), view) for view in _VIEWS]
        self.shown = panel.dropdown(phrase("coach.show"), views)
        self.board = BoardView(panel, tall=TALL)
        self.checker = ReviewCheck(panel)
        self._reason, self._notes = w.HTML(), [grow(w.HTML()) for _ in _SIDES]
        self.widget = w.VBox(
            [
                row(*choices, grow(w.HTML()), self.shown, self.again_button),
                self.side_game.question.widget,
                self._reason,
                self.board.canvas,
                w.HBox(self._notes),
                self.checker.widget,
                self.board.tip,
            ]
        )

    def show(self, case: Case) -> None:
        self._case, lang = case, self._panel.lang
        if self._captioned != case:
            self._captioned, self.captions = case, list(map(self._caption, (False, True)))
            self.side_game.question.withdraw()
        reason = case[1].reason
        why = join(filter(None, [reason.text, reason.kind.tip]))
        title = markup.lead_in(markup.escape(reason.kind.title, lang))
        self._reason.value = f"{title} {markup.escape(why, lang)}"
        for note, caption, tone in zip(self._notes, self.captions, ("wrong", "right"), strict=True):
            note.value = markup.note(caption, tone, lang)
        self.board.show(self._scene())
        self.checker.refresh(case)
        self.side_game.question.refresh()

    def _try_again(self) -> None:
        analysis, mistake = self._case
        game, rules = analysis.game, analysis.game.rules
        rivals = [seat for seat in range(rules.players(game.start)) if seat != analysis.player]
        bots = self.bots or dict.fromkeys(rivals, "expert")
        self.side_game.open(game.fork(mistake.moves, chance="seeded"), bots)

    @property
    def _decision(self) -> Decision:
        return Decision(self._case[0].game, self._case[1].moves)

    def _move(self, better: bool) -> Move:
        return self._case[1].better if better else self._case[1].played

    def _caption(self, better: bool) -> Text:
        (analysis, mistake), move = self._case, self._move(better)
        chance = mistake.better_chance if better else mistake.chance
        return phrase(
            "coach.caption",
            which=_SIDES[better],
            move=self._decision.label(move),
            chance=advice.to_win(chance, analysis.level.who),
            effect=story(self._decision.view, move, analysis.level.bot),
        )

    # The board

    def _focus(self) -> Focus:
        return Focus(self._decision.player, hover=self.board.hover, tall=self.board.tall)

    def _after(self, better: bool) -> tuple[object, Focus]:
        """The view just after the played or the better move, with the parts that it touched."""
        decision = self._decision
        game = decision.game.fork(decision.number, chance="manual")
        game.play(self._move(better))
        events = game.events_of(game.steps[-1:], decision.player)
        focus = self._focus()._replace(events=events, lit=[p for e in events for p in e.parts])
        return game.rules.view(game.state, decision.player), focus

    def _scene(self) -> Scene:
        view, shown, lang = self._decision.view, self.shown.value, self._panel.lang
        table, moves = table_of(view.rules), [self._move(False), self._move(True)]
        if shown == "before":
            found = routes(table, view.state, self._focus()._replace(moves=view.moves), moves)
            overlay = partial(draw_marks, marks=contrasted(*moves), routes=found, picked=())
            return table.scene(view.state, self._focus(), lang, overlay)
        if shown != "both":
            return table.scene(*self._after(shown == "better"), lang)
        (worse, first), (best, second) = self._after(False), self._after(True)
        titles = map(labelled, _SIDES, map(self._decision.label, moves))
        focus = self._focus()._replace(lit=[*first.lit, *second.lit])
        return table.side_by_side(list(zip(titles, (worse, best), strict=True)), focus, lang)
