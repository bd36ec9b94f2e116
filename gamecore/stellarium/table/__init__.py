"""Stellarium's table: what it shows, and what it asks of the player."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Table
from gamecore.engine.moves import Move
from gamecore.engine.text import Text, join
from gamecore.stellarium.notation import read
from gamecore.stellarium.score import score
from gamecore.stellarium.state import ACTION, ADJUST, COLLIDE, FINISH, PREPARE, RESPOND, State
from gamecore.stellarium.table import legend, offer, seat, stage, tips
from gamecore.stellarium.table.painter import MENU, TILE, Painter, beginning

_PLAIN = ("ready", "settle", "allow", "done", "pass")
_POWERS = {
    "waive": Text("Entity: cost −1…", "Entité : coût −1…"),
    "swap": Text("Entity: swap a cost…", "Entité : autre coût…"),
    "retype": Text("Entity: change the test…", "Entité : autre test…"),
    "reroll": Text("Entity: reroll…", "Entité : relancer…"),
    "set": Text("Entity: set a die…", "Entité : placer un dé…"),
}
_PROMPTS = {
    ACTION: Text(
        "Click a planet to create, an entity to breathe life into, or one of yours to evolve.",
        "Cliquez sur une planète à créer, une entité à faire naître, ou l'une des vôtres.",
    ),
    COLLIDE: Text(
        "Click your meteorites until their cores make exactly the cost.",
        "Cliquez sur vos météorites jusqu'à ce que leurs cœurs fassent exactement le coût.",
    ),
    PREPARE: Text("Roll the dice when you are ready.", "Lancez les dés quand vous voulez."),
    RESPOND: Text(
        "Your opponent's dice pass. Click a die to force a reroll, or allow the result.",
        "Les dés adverses réussissent. Cliquez sur un dé à faire relancer, ou acceptez.",
    ),
}
_PASSING = Text("Every gap is wide enough: settle the dice.", "Les écarts suffisent : validez.")
_SHORT = Text(
    "A gap is too narrow. Spend a fragment with −1 or +1 beside a die, or settle and fail.",
    "Un écart est trop petit. Dépensez un fragment avec −1 ou +1, ou validez et échouez.",
)
_RECYCLE = Text("Recycle this meteorite?", "Recycler cette météorite ?")
_OR_COLLIDE = Text(
    "To collide it instead, click a planet first.",
    "Pour la percuter, cliquez d'abord sur une planète.",
)
_STUCK = Text(
    "No action is possible yet. Click a meteorite to recycle it, or pass.",
    "Aucune action n'est possible. Cliquez sur une météorite pour la recycler, ou passez.",
)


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
            return Text("Choose at the top of the table.", "Choisissez en haut de la table.")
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
            (Text("4 sides (our ruling)", "4 faces (notre arbitrage)"), 4),
            (Text("6 sides", "6 faces"), 6),
        ]
        return [Option("element_die", Text("Element dice", "Dés élémentaires"), choices)]

    def plays_itself(self, view: State, moves: Sequence[Move]) -> Move | None:
        return moves[0] if len(moves) == 1 and view.step in ("inhabit", "compensate") else None

    def score_sheet(self, view: State) -> list[tuple[Text, Sequence[object]]]:
        scores = [score(view, player) for player in (0, 1)]
        labels = [
            Text("Planets", "Planètes"),
            Text("Affinity tokens", "Pions d'affinité"),
            Text("Entities", "Entités"),
            Text("Two-point tiles", "Tuiles à deux points"),
        ]
        rows: list[tuple[Text, Sequence[object]]] = list(
            zip(labels, zip(*scores, strict=True), strict=True)
        )
        return [*rows, (Text("Total", "Total"), [sum(points) for points in scores])]
