"""The dice of a test on one scale, so that a gap is a length. The gap explorer draws it too."""

from __future__ import annotations

from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Motion
from gamecore.stellarium.rules.elements import WATER, Element
from gamecore.stellarium.rules.state import Test
from gamecore.stellarium.table import dice_art
from gamecore.words.text import phrase

PUSH = (0.45, 0.8)
"""The share of its flight during which a fragment pushes a die."""
_BUTTONS = 76
"""The width of the margin where a die waits to be rolled, and then has its −1 and +1."""


class NumberLine:
    """A lane for each die. Under an element's, the gap is a bar that must fill a frame."""

    def __init__(self, scene: Scene, box: Box, test: Test, element_die: int) -> None:
        self.scene, self.box, self.test = scene, box, test
        self.sides = {e: test.water_die if e is WATER else element_die for e in test.elements}
        self.words = 68 if box.w < 400 else 92
        self.step = (box.w - _BUTTONS - self.words) / max(self.sides.values())
        count = len(self.sides)
        self.bar = {2: 24, 3: 16}.get(count, 11)
        self.size = min(1.25 * self.step, (box.h - (count - 1) * self.bar) / count - 8, 70)
        spare = (box.h - count * self.size - (count - 1) * (self.bar + 4)) / (count + 1)
        self.y, y = {}, box.y + spare + self.size / 2
        for element in test.elements:
            self.y[element] = y
            y += self.size + spare + (0 if element is WATER else self.bar + 4)

    def x(self, face: float) -> float:
        return self.box.x + _BUTTONS + (face - 0.5) * self.step

    def spot(self, element: Element, face: int) -> Box:
        """Where the die lies with that face up, or with 0, before it is rolled."""
        x = self.x(face) if face else self.box.x + _BUTTONS / 2
        return Box(x - self.step / 2, self.y[element] - self.size / 2, self.step, self.size)

    def button(self, element: Element, step: int, rows: int = 1) -> Box:
        high = min(38, (self.size + 8) / rows)
        top = self.y[element] + high * (abs(step) - 1 - rows / 2)
        return Box(self.box.x + (4 if step < 0 else 38), top, 31, high - 2)

    def draw(self, motion: Motion = "slide", during: tuple[float, float] = (0, 1)) -> None:
        """A die that has changed gets to its place by that `motion`."""
        scene, dice = self.scene, self.test.dice
        if dice.water:
            top, foot = self.y[WATER], max(self.y.values()) + self.size / 2 + self.bar + 6
            with scene.piece(self.x(dice.water), top, key="yardstick", during=during):
                scene.line([(0, 0), (0, foot - top)], dice_art.COLOURS[WATER], 3)
        for element in self.sides:
            self._lane(element)
            if element is not WATER:
                self._span(element, (0.6, 1) if motion == "roll" else during)
        for element, sides in self.sides.items():
            x, y = self.spot(element, dice.of(element)).centre
            with scene.piece(x, y, key=f"die {element}", motion=motion, during=during):
                dice_art.die(scene, 0, 0, self.size, element, sides, dice.of(element) or None)

    def _lane(self, element: Element) -> None:
        scene, box, y, test = self.scene, self.box, self.y[element], self.test
        scene.line([(self.x(1), y), (self.x(self.sides[element]), y)], theme.LINE, 3)
        r = min(15, self.step / 2 - 3)
        for face in range(1, self.sides[element] + 1):
            there = test._replace(dice=test.dice.put(element, face))
            enough = element is not WATER and test.dice.water and element not in there.missed
            scene.circle(self.x(face), y, r, theme.RAISED, stroke=theme.LEGAL if enough else None)
            scene.text(self.x(face), y, face, max(12, r), theme.LEGAL if enough else theme.MUTED)
        high = self.size + (0 if element is WATER else self.bar + 6)
        scene.part(f"die {element}", box.x + 2, y - self.size / 2, box.w - 4, high)
        if element is WATER:
            self._write(y, phrase("stellarium.yardstick"), dice_art.COLOURS[WATER], bold=False)

    def _span(self, element: Element, during: tuple[float, float]) -> None:
        scene, test, y = self.scene, self.test, self.y[element]
        water, face, need = test.dice.water, test.dice.of(element), test.need.of(element)
        gap = test.gap(element) if water and face else 0
        way = -1 if (face < water if gap else water > self.sides[element] / 2) else 1
        start, foot = self.x(water or 1), y + self.size / 2 + 4
        # A gap that is needed may reach past the last face, and so off the line.
        end = min(max(way * need * self.step, self.box.x + 4 - start), self.box.right - 4 - start)
        enough = bool(water and face) and element not in test.missed
        ink = theme.LEGAL if enough else theme.DANGER if water and face else theme.INK
        with scene.piece(start, foot, key=f"span {element}", motion="stretch", during=during):
            length = max(gap * self.step, 1)
            scene.rect(min(0, way * length), 0, length, self.bar, dice_art.COLOURS[element])
            scene.rect(min(0, end), 0, max(abs(end), 1), self.bar, stroke=ink, width=2.5)
            for unit in range(1, max(self.sides.values())):
                x = way * unit * self.step if unit < max(gap, abs(end) / self.step) else 0
                tick = ink if not x else theme.DARK if unit < gap else theme.GREY
                scene.line([(x, self.bar * 0.3), (x, self.bar * 0.7)], tick, 2)
        if water and face:
            self._write(y - 11, phrase("stellarium.gap-n", n=gap), dice_art.COLOURS[element])
        self._write(y + 9, phrase("stellarium.needs-n", n=need), theme.INK, bold=False)
        if water and face and len(self.sides) < 4:
            self._write(y + 29, "✓" if enough else "✗", ink)

    def _write(self, y: float, text: object, ink: str, *, bold: bool = True) -> None:
        x, size = self.box.right - self.words / 2, self.words / 5
        self.scene.text(x, y, text, size, ink, bold=bold, fit=self.words * 0.82)
