"""Under Falling Skies on the page: the board, the prompts and the buttons."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Table
from gamecore.engine.events import Entry
from gamecore.engine.moves import Move
from gamecore.skies.pack import SkiesPack
from gamecore.skies.rules import mothership
from gamecore.skies.rules.setup import TILES
from gamecore.skies.rules.state import State
from gamecore.skies.table import base_scene, sky_scene, tips, tracks_scene
from gamecore.words.text import Text, join, phrase

_LABELS = {
    "place": phrase("skies.die-on-at-ground"),
    "boost": phrase("skies.turn-die-to-6"),
    "use": phrase("skies.use-ground-on-at"),
    "dig": phrase("skies.dig"),
    "skip": phrase("skies.give-up-worker-on-at"),
    "end": phrase("skies.end-rooms-phase"),
    "robot": phrase("skies.install-robot-on-at-ground"),
    "spawn": phrase("skies.drop-ship-in-column-at"),
    "scrap": phrase("skies.scrap-robot-on-at"),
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
            return phrase("skies.roll-dice")
        if view.phase == "dice" and (die := base_scene.picked_die(view, focus)):
            return phrase("skies.click-lit-space", die=tips.BOOK.word(die))
        if view.phase == "dice":
            pick = phrase("skies.click-one-of-your-dice")
            boost = phrase("skies.you-may-first-turn-one")
            return join([pick, boost]) if "boost" in verbs else pick
        if view.phase == "robot":
            if "robot" in verbs:
                return phrase("skies.click-lit-space-for-new")
            return phrase("skies.no-robot-is-spare")
        if view.phase == "spawn":
            return phrase(
                "skies.click-lit-drop-point",
                colour=tips.BOOK.word(mothership.next_ship(view) or "purple"),
            )
        if verbs & {"use", "dig"}:
            return phrase("skies.click-lit-rooms-in-order")
        return phrase("skies.no-room-can-act-now")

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
        sides = [(phrase("skies.intact"), False), (phrase("skies.damaged"), True)]
        return [
            Option("city", phrase("skies.city-title"), [(tips.city_name(c), c) for c in pack.city]),
            Option("damaged", phrase("skies.side"), sides),
            Option("threat", phrase("skies.threat"), [(str(n), n) for n in (0, *TILES)]),
        ]

    def chosen_options(self, setup: dict[str, Any]) -> dict[str, Any]:
        return {**setup, "threat": len(setup["hard_tiles"])}

    def plays_itself(self, view: State, moves: Sequence[Move]) -> Move | None:
        drops = [move for move in moves if move.verb == "spawn"]
        return drops[0] if len(drops) == 1 else None

    def result(self, view: State) -> tuple[Text, Text | str]:
        title = phrase("skies.victory") if view.outcome == "won" else phrase("skies.defeat")
        return title, tips.BOOK.sentence(view.outcome or "landed", {})
