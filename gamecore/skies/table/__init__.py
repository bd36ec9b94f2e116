"""Under Falling Skies on the page: the board, the prompts and the buttons."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Pace, Table
from gamecore.engine.events import Entry, Event
from gamecore.engine.moves import Move
from gamecore.formats.files import Json
from gamecore.skies.pack import SkiesPack
from gamecore.skies.rules import mothership
from gamecore.skies.rules.pieces import Ship
from gamecore.skies.rules.setup import TILES
from gamecore.skies.rules.state import Outcome, Stage, State
from gamecore.skies.table import (
    base_scene,
    layout,
    legend,
    motion,
    sky_scene,
    tips,
    tracks_scene,
)
from gamecore.words.text import Text, join, phrase


def _placing_prompt(view: State, focus: Focus) -> Text:
    die = base_scene.picked_die(view, focus)
    if die is None:
        prompt = phrase("skies.prompt-pick")
    else:
        prompt = phrase("skies.prompt-place", die=tips.BOOK.word(die))
    boosts = [move.args[0] for move in focus.moves if move.verb == "boost"]
    may_boost = die in boosts if die else bool(boosts)
    return join([prompt, phrase("skies.prompt-boost")]) if may_boost else prompt


class SkiesTable(Table[State]):
    phases = ("dice", "rooms", "mothership")
    stacks = True
    upright = layout.UPRIGHT

    def draw(self, scene: Scene, view: State, focus: Focus) -> None:
        focus = focus._replace(events=motion.last_move(focus.events))
        kind, _, at = (focus.hover or "").partition(" ")
        column = at[0] if kind in ("sky", "base", "drop") else None
        if focus.hover is None and view.phase in (Stage.DICE, Stage.ROLL):
            placed = [e.values["space"] for e in focus.events if e.kind.startswith("placed")]
            column = placed[-1][0] if placed else None
        sky_scene.draw(scene, view, focus, column)
        base_scene.draw(scene, view, focus, column)
        motion.trails(scene, focus.events)
        arrivals = (
            motion.arrivals(layout.layout_of(scene), focus.events[-1]) if focus.events else {}
        )
        sky_scene.ships(scene, view, focus, arrivals)
        base_scene.pieces(scene, view, focus, arrivals)
        sky_scene.drop_points(scene, view)
        area = scene.area_named(focus.hover)
        after = view
        if area and area.move in focus.moves:
            after, tip = self._preview(scene, view, Move(area.move))
            scene.areas.append(area._replace(tip=tip))
        tracks_scene.draw(scene, view, after, focus.events)
        if focus.events:
            motion.effects(scene, focus.events)

    def pace(self, event: Event) -> Pace:
        return motion.pace(event)

    def mark(self, scene: Scene, view: State, focus: Focus) -> None:
        """The trails are drawn with the board, under the pieces."""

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
        match view.phase:
            case Stage.ROLL:
                return phrase("skies.prompt-roll", n=len(view.to_roll))
            case Stage.DICE:
                return _placing_prompt(view, focus)
            case Stage.ROBOT:
                return phrase(f"skies.prompt-{'install' if 'robot' in verbs else 'scrap'}")
            case Stage.SPAWN:
                ship = mothership.next_ship(view) or Ship.PURPLE
                return phrase("skies.prompt-drop", colour=tips.BOOK.word(ship))
        usable = sum(move.verb == "use" for move in focus.moves)
        if "dig" in verbs:
            key = "rooms-or-dig" if usable else "dig"
            return phrase(f"skies.prompt-{key}", n=usable, at=view.digger)
        return phrase("skies.prompt-rooms", n=usable) if usable else phrase("skies.prompt-end")

    def describe(self, view: State) -> list[Text]:
        return tips.describe(view)

    def move_label(self, view: State, move: Move) -> Text | str:
        if move.verb == "roll":
            return move
        values: dict[str, Text | str] = {}
        for word in move.args:
            if word[0] in "gw":
                values["die"] = tips.BOOK.word(word)
            else:
                values.update(at=word, ground=tips.ground(view, word) if word[1:] else "")
        return phrase(f"skies.move-{move.verb}", **values)

    def buttons(self, view: State, focus: Focus) -> list[Button]:
        verbs = ("dig", "end", "boost", "scrap") if view.phase != Stage.SPAWN else ()
        moves = [move for verb in verbs for move in focus.moves if move.verb == verb]
        die = base_scene.picked_die(view, focus)
        wanted = [move for move in moves if move.verb != "boost" or move.args == [die]]
        return [Button(self.move_label(view, move), move) for move in wanted]

    def legend(self) -> list[tuple[Icon, Text]]:
        return legend.legend()

    def options(self, pack: SkiesPack) -> list[Option]:
        sides = [(phrase("skies.intact"), False), (phrase("skies.damaged"), True)]
        return [
            Option("city", phrase("skies.city-title"), [(tips.city_name(c), c) for c in pack.city]),
            Option("damaged", phrase("skies.side"), sides),
            Option("threat", phrase("skies.threat"), [(str(n), n) for n in (0, *TILES)]),
        ]

    def chosen_options(self, setup: Json) -> Json:
        return {**setup, "threat": len(setup["hard_tiles"])}

    def plays_itself(self, view: State, moves: Sequence[Move]) -> Move | None:
        drops = [move for move in moves if move.verb == "spawn"]
        return drops[0] if len(drops) == 1 else None

    def result(self, view: State) -> tuple[Text, Text | str]:
        title = phrase("skies.victory") if view.outcome == Outcome.WON else phrase("skies.defeat")
        return title, tips.BOOK.sentence(view.outcome or Outcome.LANDED, {})
