"""Under Falling Skies on the page: the board, the prompts and the buttons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Table
from gamecore.engine.events import Entry
from gamecore.engine.moves import Move
from gamecore.engine.text import Text, join
from gamecore.skies import base_scene, mothership, sky_scene, tips, tracks_scene
from gamecore.skies.pack import TILES, SkiesPack
from gamecore.skies.state import State

_LABELS = {
    "place": Text("{die} on {at} ({ground})", "{die} en {at} ({ground})"),
    "boost": Text("Turn the {die} to 6", "Mettre le {die} à 6"),
    "use": Text("Use the {ground} on {at}", "Activer la {ground} en {at}"),
    "dig": Text("Dig", "Creuser"),
    "skip": Text("Give up the worker on {at}", "Renoncer à l'ouvrier en {at}"),
    "end": Text("End the rooms phase", "Terminer la phase des salles"),
    "robot": Text("Install the robot on {at} ({ground})", "Installer le robot en {at} ({ground})"),
    "spawn": Text("Drop the ship in column {at}", "Larguer le vaisseau en colonne {at}"),
    "scrap": Text("Scrap the robot on {at}", "Retirer le robot en {at}"),
}


def _frame_subject(scene: Scene, values: Mapping[str, Any]) -> None:
    """In a replay, frame the space that the sentence speaks of."""
    for key in (f"sky {values.get('cell')}", f"base {values.get('space')}"):
        if area := scene.area_named(key):
            scene.rect(area.x, area.y, area.w, area.h, stroke=theme.PICKED, width=2, radius=6)


class SkiesTable(Table[State]):
    phases = ("dice", "rooms", "mothership")

    def draw(self, scene: Scene, view: State, focus: Focus) -> None:
        kind, _, at = (focus.hover or "").partition(" ")
        column = at[0] if kind in ("sky", "base") else None
        if focus.hover is None and focus.events and view.phase in ("dice", "roll"):
            spaces = [e.values.get("space") or e.values.get("column") for e in focus.events[-1:]]
            column = next((space[0] for space in spaces if space), None)
        sky_scene.draw(scene, view, focus, column)
        base_scene.draw(scene, view, focus, column)
        if focus.events and not focus.moves:
            _frame_subject(scene, focus.events[-1].values)
        area = scene.area_named(focus.hover)
        after = view
        if area and area.move in focus.moves:
            after, tip = self._preview(scene, view, Move(area.move))
            scene.areas.append(area._replace(tip=tip))
        tracks_scene.draw(scene, view, after)

    def _preview(self, scene: Scene, view: State, move: Move) -> tuple[State, Text]:
        """Play the hovered move on the side, and draw what it would do."""
        entries: list[Entry] = []
        after = self.rules.apply(view, move, lambda k, s, /, **v: entries.append((k, s, v)))
        sky_scene.ghosts(scene, view, entries)
        if move.verb != "place":
            return after, tips.preview(entries)
        base_scene.ghost(scene, after, move.args[1])
        return after, tips.preview(entries, tips.worth(after, move.args[1]))

    def prompt(self, view: State, focus: Focus) -> Text:
        verbs = {move.verb for move in focus.moves}
        if view.phase == "roll":
            return Text("Roll the dice.", "Lancez les dés.")
        if view.phase == "dice" and (die := base_scene.picked_die(view, focus)):
            return Text(
                "Click a lit space for your {die}. Point at one first to see the ships fall.",
                "Cliquez sur une case éclairée pour votre {die}. Pointez-la pour voir la descente.",
                die=tips.BOOK.word(die),
            )
        if view.phase == "dice":
            pick = Text("Click one of your dice, above the base.", "Cliquez sur l'un de vos dés.")
            boost = Text("You may first turn one to 6.", "Vous pouvez d'abord en mettre un à 6.")
            return join([pick, boost]) if "boost" in verbs else pick
        if view.phase == "robot":
            if "robot" in verbs:
                return Text(
                    "Click a lit space for the new robot.",
                    "Cliquez sur une case éclairée pour le robot.",
                )
            return Text(
                "No robot is spare: click one to scrap it.",
                "Plus de robot libre : cliquez sur celui à retirer.",
            )
        if view.phase == "spawn":
            return Text(
                "Click a lit drop point on the mothership for the {colour} ship.",
                "Cliquez sur un point de largage éclairé pour le vaisseau {colour}.",
                colour=tips.BOOK.word(mothership.next_ship(view) or "purple"),
            )
        if verbs & {"use", "dig"}:
            return Text(
                "Click the lit rooms in the order that you want, then “End the rooms phase”.",
                "Cliquez sur les salles éclairées dans l'ordre voulu, puis terminez la phase.",
            )
        return Text(
            "No room can act now: press “End the rooms phase”.",
            "Aucune salle ne peut plus agir : terminez la phase des salles.",
        )

    def describe(self, view: State) -> list[Text]:
        return tips.describe(view)

    def move_label(self, view: State, move: Move) -> Text | str:
        if move.verb not in _LABELS:
            return move
        values: dict[str, Any] = {}
        for word in move.args:
            if word[0] in "gw":
                values["die"] = tips.BOOK.word(word)
            else:
                values.update(at=word, ground=tips.ground(view, word) if word[1:] else "")
        return _LABELS[move.verb](**values)

    def buttons(self, view: State, focus: Focus) -> list[Button]:
        verbs = ("end", "dig", "boost", "scrap") if view.phase != "spawn" else ()
        moves = [move for verb in verbs for move in focus.moves if move.verb == verb]
        die = base_scene.picked_die(view, focus)
        wanted = [move for move in moves if move.verb != "boost" or move.args == [die]]
        return [Button(self.move_label(view, move), move) for move in wanted]

    def legend(self) -> list[tuple[Icon, Text]]:
        return tips.legend()

    def options(self, pack: SkiesPack) -> list[Option]:
        sides = [(Text("intact", "intacte"), False), (Text("damaged", "endommagée"), True)]
        return [
            Option("city", Text("City", "Ville"), [(tips.city_name(c), c) for c in pack.city]),
            Option("damaged", Text("Side", "Face"), sides),
            Option("threat", Text("Threat", "Menace"), [(str(n), n) for n in (0, *TILES)]),
        ]

    def chosen_options(self, setup: dict[str, Any]) -> dict[str, Any]:
        return {**setup, "threat": len(setup["hard_tiles"])}

    def plays_itself(self, view: State, moves: Sequence[Move]) -> Move | None:
        drops = [move for move in moves if move.verb == "spawn"]
        return drops[0] if len(drops) == 1 else None

    def result(self, view: State) -> tuple[Text, Text | str]:
        title = Text("Victory", "Victoire") if view.outcome == "won" else Text("Defeat", "Défaite")
        return title, tips.BOOK.sentence(view.outcome or "landed", {})
