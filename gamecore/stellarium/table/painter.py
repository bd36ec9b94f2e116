"""What every part of the table needs while it is drawn."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus
from gamecore.engine.moves import Move
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.odds.chances import chances
from gamecore.stellarium.rules.components import Side
from gamecore.stellarium.rules.state import ANY_TIME, State
from gamecore.stellarium.table import art, tips
from gamecore.words.text import Text

Box = tuple[float, float, float, float]
MENU, TILE, SOURCE = "menu", "tile", "source"
"""What can be picked: the moves that begin alike, a meteorite to recycle, fragments to spend."""


class Click(NamedTuple):
    move: str | None = None
    pick: tuple[str, ...] | None = None
    why: Text | None = None


def beginning(moves: Iterable[Move], start: str) -> list[Move]:
    return [move for move in moves if f"{move} ".startswith(f"{start} ")]


class Painter:
    def __init__(self, scene: Scene, state: State, focus: Focus) -> None:
        self.scene, self.state, self.focus = scene, state, focus
        self.moves = tuple(focus.moves)
        self.verbs = {move.verb for move in self.moves}
        self._legal = set(focus.moves)

    @cached_property
    def chances(self) -> dict[str, Fraction]:
        """Of the tests that the viewer can take now. So no prediction shows its answer."""
        state = self.state
        if not (self.moves and state.phase in ANY_TIME and self.shows("chance")):
            return {}
        return {
            entity: odds
            for entity, odds in chances(state).items()
            if state.test or {f"life {entity}", f"evolve {entity}"} & self._legal
        }

    def shows(self, part: str) -> bool:
        """A small part that a beginner has not met is left out: a cover would show as a patch."""
        return part not in self.focus.hidden or part in self.focus.lit

    def picked(self, kind: str) -> str | None:
        return self.focus.picked[1] if self.focus.picked[:1] == (kind,) else None

    def any_of(self, start: str, otherwise: str | None = None) -> Click:
        """The one legal move that begins so, a menu of several, or one for the rules to refuse."""
        found = beginning(self.moves, start)
        if len(found) > 1:
            return Click(pick=(MENU, start))
        return Click(found[0] if found else otherwise or self._sample(start))

    def _sample(self, start: str) -> str:
        state, words = self.state, start.split()
        wanted = state.test.asks if state.test else state.collision and state.collision.missing
        element = next(iter(wanted.named() if wanted else ()), "gas")
        entity = next((being.id for being in state.rival.entities), next(iter(state.box.entities)))
        samples = {"ELEMENT": element, "ENTITY": entity, "FACE": "1"}
        verb = STELLARIUM.verbs.get(start) or STELLARIUM.verbs[words[0]]
        given = len(words) - len(verb.name.split())
        return " ".join([start, *(samples[slot] for slot in verb.slots[given:])])

    def allows(self, click: Click) -> bool:
        return click.move in self._legal or (click.pick or ())[:1] == (MENU,)

    def area(self, key: str, box: Box, tip: Text, click: Click | None = None) -> None:
        """With a frame, if clicking it plays a legal move or if it is picked."""
        click = click or Click()
        if click.pick and click.pick == self.focus.picked:
            parts.highlight(self.scene, *box, picked=True)
            click = Click(pick=())
        elif self.allows(click):
            parts.highlight(self.scene, *box)
        self.scene.area(key, *box, tip, move=click.move, pick=click.pick, why=click.why)

    def card(self, name: str, box: Box, tip: Text, click: Click | None = None) -> None:
        """The area of a tile, a planet or an entity, which events name wherever it lies."""
        self.scene.part(f"card {name}", *box)
        self.area(name, box, tip, click)

    def part(self, name: str, box: Box, tip: Text) -> None:
        self.scene.part(name, *box)
        self.scene.area(name, *box, tip)

    def chip(self, key: str, box: Box, label: object, tip: Text, click: Click) -> None:
        """A small button on the board."""
        x, y, w, h = box
        live = self.allows(click) or click.pick == ()
        self.scene.rect(*box, theme.RAISED, radius=6)
        ink = theme.INK if live or not self.moves else theme.MUTED
        self.scene.text(x + w / 2, y + h / 2, label, 12, ink, fit=w - 3)
        self.area(key, box, tip, click)

    def tile(self, name: str, box: Box, click: Click | None = None) -> None:
        x, y, w, h = box
        with self.scene.piece(x, y, key=name):
            art.tile(self.scene, 0, 0, w, h, self.state.box.tiles[name], name)
        self.card(name, box, tips.tile(self.state.box, name), click)

    def name(self, x: float, y: float, name: Text, width: float) -> None:
        """In bold, if there is room."""
        bold = theme.text_width(self.scene.say(name), 12, bold=True) <= width
        self.scene.text(x, y, name, 12, bold=bold, fit=width)

    def power(self, x: float, y: float, side: Side, width: float) -> None:
        """On one or two lines round `y`."""
        label = self.scene.say(tips.power_label(side))
        first, *rest = theme.wrap(label, width, 12)
        for line, down in [(first, -6.5), (" ".join(rest), 6.5)] if rest else [(first, 0)]:
            self.scene.text(x, y + down, line, 12, theme.MUTED, fit=width)

    def chance(self, x: float, y: float, odds: Fraction) -> float:
        colour = theme.GREEN if odds >= 0.7 else theme.YELLOW if odds >= 0.35 else theme.RED
        return self.scene.text(x, y, tips.percent(odds), 12, colour, align="right", bold=True)
