"""Stellarium's table: what it shows, and what it asks of the player."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Table
from gamecore.engine.moves import Move
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules.elements import ELEMENT_DICE
from gamecore.stellarium.rules.end import Score, score
from gamecore.stellarium.rules.powers import EntityVerb
from gamecore.stellarium.rules.state import OVER, Moment, State
from gamecore.stellarium.table import (
    layout,
    legend,
    offer,
    prompts,
    seat,
    stage,
    supply,
    tips,
)
from gamecore.stellarium.table.painter import MENU, TILE, Painter, beginning
from gamecore.words.text import Text, phrase

_PLAIN = ("ready", "settle", "allow", "done", "pass")


class StellariumTable(Table[State]):
    phases = tuple(str(moment) for moment in Moment if moment is not OVER)
    stacks = True

    def draw(self, scene: Scene, view: State, focus: Focus) -> None:
        painter, at = Painter(scene, view, focus), layout.TALL if scene.tall else layout.WIDE
        for corner, panel in zip(
            at[:4], (offer.planets, offer.display, stage.draw, supply.draw), strict=True
        ):
            with scene.shifted(*corner):
                panel(painter)
        for player, corner in enumerate(at.seats):
            with scene.shifted(*corner):
                seat.draw(painter, player)
        offer.menu(painter, at.menu)

    def prompt(self, view: State, focus: Focus) -> Text:
        return prompts.prompt(view, focus)

    def describe(self, view: State) -> list[Text]:
        return tips.describe(view)

    def move_label(self, view: State, move: Move) -> Text:
        return tips.move_label(view, move)

    def buttons(self, view: State, focus: Focus) -> list[Button]:
        """What ends the step, then each entity power that can be used now."""
        moves = [move for move in focus.moves if move in _PLAIN]
        if focus.picked[:1] == (TILE,):
            moves = beginning(focus.moves, f"recycle {focus.picked[1]}") + moves
        buttons = [Button(self.move_label(view, move), move) for move in moves]
        for verb in dict.fromkeys(move.verb for move in focus.moves):
            if isinstance(STELLARIUM.verbs.get(verb), EntityVerb):
                first, *others = beginning(focus.moves, verb)
                menu = Button(phrase(f"stellarium.menu-{verb}"), pick=(MENU, verb))
                buttons.append(menu if others else Button(self.move_label(view, first), first))
        return buttons

    def legend(self) -> list[tuple[Icon, Text]]:
        return legend.ENTRIES

    def options(self, pack: object) -> list[Option]:
        choices = [(phrase(f"stellarium.option-d{sides}"), sides) for sides in ELEMENT_DICE]
        return [Option("element_die", phrase("stellarium.option-element-dice"), choices)]

    def plays_itself(self, view: State, moves: Sequence[Move]) -> Move | None:
        return moves[0] if len(moves) == 1 and view.step in ("inhabit", "compensate") else None

    def score_sheet(self, view: State) -> list[tuple[Text, Sequence[object]]]:
        scores = [score(view, player) for player in (0, 1)]
        rows = [*zip(Score._fields, *scores, strict=True), ("total", *map(sum, scores))]
        return [(phrase(f"stellarium.sheet-{name}"), points) for name, *points in rows]
