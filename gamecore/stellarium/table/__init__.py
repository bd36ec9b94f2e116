"""Stellarium's table: what it shows, and what it asks of the player."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Table
from gamecore.engine.moves import Move
from gamecore.stellarium.rules.notation import read
from gamecore.stellarium.rules.score import score
from gamecore.stellarium.rules.state import ACTION, ADJUST, COLLIDE, FINISH, PREPARE, RESPOND, State
from gamecore.stellarium.table import legend, offer, seat, stage, tips
from gamecore.stellarium.table.painter import MENU, TILE, Painter, beginning
from gamecore.words.text import Text, join, phrase

_PLAIN = ("ready", "settle", "allow", "done", "pass")
_POWERS = {
    "waive": phrase("stellarium.entity-cost-1"),
    "swap": phrase("stellarium.entity-swap-cost"),
    "retype": phrase("stellarium.entity-change-test"),
    "reroll": phrase("stellarium.entity-reroll"),
    "set": phrase("stellarium.entity-set-die"),
}
_PROMPTS = {
    ACTION: phrase("stellarium.click-planet-to-create-entity"),
    COLLIDE: phrase("stellarium.click-your-meteorites-until"),
    PREPARE: phrase("stellarium.roll-dice-when-you"),
    RESPOND: phrase("stellarium.your-opponents-dice-pass"),
}
_PASSING = phrase("stellarium.passing")
_SHORT = phrase("stellarium.gap-is-too-narrow")
_RECYCLE = phrase("stellarium.recycle-this-meteorite")
_OR_COLLIDE = phrase("stellarium.or-collide")
_STUCK = phrase("stellarium.no-action-is-possible-yet")


class StellariumTable(Table[State]):
    phases = (ACTION, COLLIDE, PREPARE, ADJUST, RESPOND, FINISH)

    def draw(self, scene: Scene, view: State, focus: Focus) -> None:
        painter = Painter(scene, view, focus)
        offer.draw(painter)
        stage.draw(painter)
        for player in (0, 1):
            seat.draw(painter, player)
        offer.menu(painter)

    def prompt(self, view: State, focus: Focus) -> Text:
        if focus.picked[:1] == (TILE,):
            return join([_RECYCLE, _OR_COLLIDE]) if view.step == ACTION else _RECYCLE
        if focus.picked[:1] == (MENU,):
            return phrase("stellarium.choose-at-top-of-table")
        if view.step == ADJUST and view.test:
            return _SHORT if view.test.missed else _PASSING
        if "pass" in focus.moves:
            return _STUCK
        return _PROMPTS.get(view.step) or tips.word(f"due-{view.step}")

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
        for verb in dict.fromkeys(read(move)[0] for move in focus.moves):
            if verb in _POWERS:
                first, *others = beginning(focus.moves, verb)
                menu = Button(_POWERS[verb], pick=(MENU, verb))
                buttons.append(menu if others else Button(self.move_label(view, first), first))
        return buttons

    def legend(self) -> list[tuple[Icon, Text]]:
        return legend.ENTRIES

    def options(self, pack: Any) -> list[Option]:
        choices = [
            (phrase("stellarium.4-sides-our-ruling"), 4),
            (phrase("stellarium.6-sides"), 6),
        ]
        return [Option("element_die", phrase("stellarium.element-dice-title"), choices)]

    def plays_itself(self, view: State, moves: Sequence[Move]) -> Move | None:
        return moves[0] if len(moves) == 1 and view.step in ("inhabit", "compensate") else None

    def score_sheet(self, view: State) -> list[tuple[Text, Sequence[object]]]:
        scores = [score(view, player) for player in (0, 1)]
        labels = [
            phrase("stellarium.planets"),
            phrase("stellarium.affinity-tokens"),
            phrase("stellarium.entities"),
            phrase("stellarium.two-point-tiles"),
        ]
        rows: list[tuple[Text, Sequence[object]]] = list(
            zip(labels, zip(*scores, strict=True), strict=True)
        )
        return [*rows, (phrase("stellarium.total"), [sum(points) for points in scores])]
