"""What every part of the table needs while it is drawn."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Point
from gamecore.draw.table import Focus
from gamecore.engine.moves import Move
from gamecore.stellarium.game import STELLARIUM
from gamecore.stellarium.odds.chances import chances
from gamecore.stellarium.rules.elements import Element
from gamecore.stellarium.rules.state import ANY_TIME, State
from gamecore.stellarium.table import art, layout, tips
from gamecore.words.text import Text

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
        self.at = layout.TALL if scene.tall else layout.WIDE
        self.dialog = self.at.dialog
        if scene.tall and (state.test or state.collision):  # the dice must stay in sight
            self.dialog = self.dialog._replace(y=self.at.fragments.y - 1)
        self.impact = self.at.bench.centre[0], self.at.bench.y + self.at.bench.h * 0.35
        """Where meteorites collide."""
        self.dice: dict[Element, Point] = {}
        """Where the stage has put each die."""

    def just(self, *kinds: str, **values: str) -> bool:
        """Whether the event being played is of one of these kinds, and has these values."""
        last = self.focus.events[-1:]
        return any(e.kind in kinds and values.items() <= e.values.items() for e in last)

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

    def chip(
        self, key: str, box: Box, label: object, tip: Text, click: Click, size: int = 12
    ) -> None:
        """A small button on the board."""
        live = self.allows(click) or click.pick == () or not self.moves
        art.chip(self.scene, box, label, theme.INK if live else theme.GREY, size)
        self.area(key, box, tip, click)

    def tile(self, name: str, box: Box, click: Click) -> None:
        drawn = self.just("draw", "look", "stock", at=name)
        with self.scene.piece(*box.centre, key=name, path=[self.at.signpost.centre] * drawn):
            art.tile(self.scene, 0, 0, box.w, box.h, self.state.box.tiles[name])
        self.card(name, box, tips.tile(self.state.box, name), click)

    def chance(self, x: float, y: float, odds: Fraction, size: int = 12) -> None:
        colour = theme.GREEN if odds >= 0.7 else theme.YELLOW if odds >= 0.35 else theme.RED
        self.scene.text(x, y, tips.percent(odds), size, colour, bold=True)
