"""The left of the gap explorer: the dice on a number line, and the fragments."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.stellarium.explorers.gap_state import Attempt, title
from gamecore.stellarium.rules.elements import NAMES, TESTED, WATER, Element, gap, missed
from gamecore.stellarium.table import dice_art
from gamecore.words.text import phrase

HEIGHT = 400
_LEFT, _WIDTH = 4, 444
_LINE_LEFT, _LINE_WIDTH = 74, 290
_LANES_TOP, _LANES_HEIGHT = 30, 236
_TRAY_TOP = 302


def draw_roll(scene: Scene, attempt: Attempt) -> None:
    heading = phrase("stellarium.roll-click-number-to-set")
    parts.panel(scene, _LEFT, 6, _WIDTH, _TRAY_TOP - 12, heading)
    line = _NumberLine(scene, attempt)
    for element in attempt.setting.names:
        line.lane(element)
    for element in attempt.setting.names:
        line.die(element)
    colour = theme.LEGAL if attempt.passed() else theme.PICKED
    scene.text(_LEFT + _WIDTH / 2, 281, attempt.verdict(), 14, colour, bold=True, fit=_WIDTH - 20)
    _tray(scene, attempt)


class _NumberLine:
    """A lane for each die, all on one scale, so that a gap is a distance on the page."""

    def __init__(self, scene: Scene, attempt: Attempt) -> None:
        self.scene, self.setting, self.dice = scene, attempt.setting, attempt.dice
        names = self.setting.names
        self.step = _LINE_WIDTH / max(self.setting.water_die, self.setting.element_die)
        self.roomy = len(names) <= 2
        self.size = {4: 34, 3: 44}.get(len(names), 48)
        pitch = {4: 58, 3: 76}.get(len(names), 92)
        top = _LANES_TOP + (_LANES_HEIGHT - pitch * len(names)) / 2 + self.size / 2 + 6
        self.y = {element: top + pitch * i for i, element in enumerate(names)}
        self.water_x = self.x(self.dice[WATER])
        ends = [(self.water_x, top), (self.water_x, self.y[names[-1]] + self.size / 2 + 18)]
        scene.line(ends, dice_art.COLOURS[WATER], 2)

    def x(self, face: float) -> float:
        return _LINE_LEFT + (face - 0.5) * self.step

    def lane(self, element: Element) -> None:
        scene, y, faces = self.scene, self.y[element], self.setting.faces(element)
        scene.text(
            14, y - 8, title(element), 12, dice_art.COLOURS[element], align="left", bold=True
        )
        if self.setting.fragments.get(element):
            self._fragment_buttons(element, y + 3)
        scene.line([(self.x(1), y), (self.x(faces[-1]), y)], theme.LINE, 2)
        for face in faces:
            self._slot(element, face, y)
        if element == WATER:
            scene.text(372, y, phrase("stellarium.yardstick"), 12, theme.MUTED, align="left")
        else:
            self._span(element, y)

    def die(self, element: Element) -> None:
        face = self.dice[element]
        with self.scene.piece(self.x(face), self.y[element], key=f"die-{element}"):
            dice_art.die(self.scene, 0, 0, self.size, element, self.setting.sides(element), face)

    def _slot(self, element: Element, face: int, y: float) -> None:
        scene, x = self.scene, self.x(face)
        tip = phrase("stellarium.put-element-die-on-face")
        tip = tip(element=NAMES[element], face=face)
        need = {element: self.setting.need.get(element, 0)}
        if element != WATER and not missed(need, {**self.dice, element: face}):
            scene.circle(x, y, 11, theme.LEGAL)
            scene.text(x, y, face, 12, theme.DARK, bold=True)
            wide = phrase("stellarium.tip-that-gap-is-wide")
            tip = wide(tip=tip)
        else:
            scene.circle(x, y, 11, theme.RAISED)
            scene.text(x, y, face, 12, theme.MUTED)
        box = (x - self.step / 2, y - self.size / 2, self.step, self.size)
        scene.area(f"{element} {face}", *box, tip, pick=("set", element, str(face)))

    def _span(self, element: Element, y: float) -> None:
        """The gap rolled, as a bar that must fill the frame of the gap asked for."""
        scene, water, face = self.scene, self.dice[WATER], self.dice[element]
        need, width = self.setting.need[element], gap(water, face)
        enough = not missed({element: need}, self.dice)
        downwards = face < water if width else water > self.setting.element_die / 2
        way, top = -1 if downwards else 1, y + self.size / 2 + 5
        # A gap asked for may reach past the last face: its frame then runs off the line.
        end = min(max(self.x(water + way * need), _LEFT + 2), _LINE_LEFT + _LINE_WIDTH + 76)
        colour, left = dice_art.COLOURS[element], min(self.water_x, self.x(face))
        scene.rect(left, top + 2, width * self.step, 8, colour)
        scene.rect(
            min(self.water_x, end), top, abs(end - self.water_x), 12, stroke=theme.INK, width=1.5
        )
        for unit in range(1, max(need, width)):
            if _LEFT < (x := self.x(water + way * unit)) < _LEFT + _WIDTH:
                scene.line(
                    [(x, top + 3), (x, top + 9)], theme.DARK if unit < width else theme.MUTED
                )
        rolled = phrase("stellarium.gap-n", n=width)
        asked = phrase("stellarium.needs-n", n=need)
        verdict = theme.LEGAL if enough else theme.DANGER
        scene.text(372, y - 8, rolled, 13, colour, align="left", bold=True, fit=58)
        scene.text(372, y + 8, asked, 12, align="left", fit=58)
        scene.text(440, y, "✓" if enough else "✗", 16, verdict, bold=True)
        if self.roomy:
            key = phrase("stellarium.bar-is-gap-rolled")
            middle = _LEFT + _WIDTH / 2
            scene.paragraph(middle, top + 30, key, _WIDTH - 60, 12, theme.MUTED, align="center")

    def _fragment_buttons(self, element: Element, y: float) -> None:
        tip = phrase("stellarium.spend-one-element-fragment")
        for x, step, label in [(13, "-1", "−1"), (42, "+1", "+1")]:
            self.scene.rect(x, y, 26, 18, theme.RAISED, stroke=theme.LEGAL, radius=5)
            self.scene.text(x + 13, y + 9, label, 12, bold=True)
            words = tip(element=NAMES[element], step=label)
            self.scene.area(f"{element} {step}", x, y, 26, 18, words, pick=("spend", element, step))


def _tray(scene: Scene, attempt: Attempt) -> None:
    """Each token keeps its key from row to row, so that a spent one slides across."""
    parts.panel(scene, _LEFT, _TRAY_TOP, _WIDTH, HEIGHT - _TRAY_TOP - 6, "FRAGMENTS")
    owners = [
        phrase("stellarium.you"),
        phrase("stellarium.opponent"),
        phrase("stellarium.discarded-title"),
    ]
    rows = [_TRAY_TOP + 32 + 23 * row for row in range(3)]
    for owner, y in zip(owners, rows, strict=True):
        scene.rect(8, y - 10.5, _WIDTH - 8, 21, theme.RAISED, radius=5)
        scene.text(16, y, owner, 12, align="left")
    for column, element in enumerate((WATER, *TESTED)):
        x, held = 104 + 86 * column, attempt.setting.fragments.get(element, 0)
        scene.text(
            x - 4, _TRAY_TOP + 11, NAMES[element], 12, dice_art.COLOURS[element], align="left"
        )
        crossed, discarded = attempt.crossed.count(element), attempt.discarded.count(element)
        theirs = attempt.opponent_has(element)
        tokens = [
            range(held),
            [*range(crossed - theirs, 0), *range(held, held + crossed)],
            range(held + crossed, held + crossed + discarded),
        ]
        for y, numbers in zip(rows, tokens, strict=True):
            scene.text(x, y, len(numbers), 12, theme.INK if numbers else theme.MUTED, bold=True)
            for place, number in enumerate(numbers):
                with scene.piece(x + 18 + 15 * place, y, key=f"{element}-{number}"):
                    dice_art.fragment(scene, 0, 0, 18, element)
    tip = phrase("stellarium.your-one-board-fragment-goes")
    scene.area("fragments", _LEFT, _TRAY_TOP, _WIDTH, HEIGHT - _TRAY_TOP, tip)
