"""Stellarium's table: what it shows, and what it asks of the player."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from gamecore.draw.scene import Scene
from gamecore.draw.table import Button, Focus, Icon, Option, Pace, Table
from gamecore.engine.events import Event
from gamecore.engine.moves import Move
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.rules.elements import ELEMENT_DICE
from gamecore.stellarium.rules.end import Score, score
from gamecore.stellarium.rules.powers import EntityVerb
from gamecore.stellarium.rules.state import OVER, Moment, State
from gamecore.stellarium.table import (
    art,
    dialogs,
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
_SECONDS = {
    # A fragment pushes its die on the way to the opponent, so both events make one beat.
    **dict.fromkeys(("spend", "leap"), 0.0),
    **dict.fromkeys(("ready", "gap-short", "gap-enough", "top-up", "turn"), 0.1),
    **dict.fromkeys(("roll", "aim", "try-life", "try-evolve", "succeed", "fail", "recycle"), 0.3),
    **dict.fromkeys(("add", "create", "inhabit", "evolve", "cross", "discard-fragment"), 0.45),
}


class StellariumTable(Table[State]):
    phases = tuple(str(moment) for moment in Moment if moment is not OVER)
    stacks, upright = True, layout.UPRIGHT

    def draw(self, scene: Scene, view: State, focus: Focus) -> None:
        p = Painter(scene, view, focus)
        art.stars(scene, scene.width, p.at.fragments.y)
        if view.collision:
            stage.collision(p, view.collision)
        elif view.test and stage.shows_test(p):
            stage.test(p, view.test)
        else:
            offer.draw(p)
        # On a phone, one's own seat is the nearer to the stage.
        seats = p.at.seats[::-1] if scene.tall and focus.viewer == 1 else p.at.seats
        for player, box in enumerate(seats):
            seat.draw(p, player, box)
        supply.draw(p)
        dialogs.draw(p)

    def scene(
        self,
        view: State,
        focus: Focus,
        lang: str | None = None,
        overlay: Callable[[Scene], object] | None = None,
    ) -> Scene:
        """The large card comes last, so that no spotlight dims it."""
        scene = super().scene(view, focus, lang, overlay)
        dialogs.magnify(scene, view, None if focus.close else focus.hover)
        return scene

    def pace(self, event: Event) -> Pace:
        return Pace(_SECONDS.get(event.kind, 0.2))

    def mark(self, scene: Scene, view: State, focus: Focus) -> None:
        """Only what has changed hands: the stage and the seat that plays stand out already."""
        events = [e for e in focus.events if not {"stage", "turn", "die water"} & set(e.parts)]
        if not scene.area_named("dialog"):
            kept = [e for e in events if e.kind not in ("ready", "roll")]
            super().mark(scene, view, focus._replace(events=kept))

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
