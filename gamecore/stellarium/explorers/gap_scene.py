"""The left of the gap explorer: the table's number line, and the fragments."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Motion
from gamecore.stellarium.explorers.gap_state import Attempt
from gamecore.stellarium.rules.elements import NAMES, TESTED, WATER
from gamecore.stellarium.table import art, dice_art
from gamecore.stellarium.table.layout import grid
from gamecore.stellarium.table.number_line import NumberLine
from gamecore.words.text import phrase


def draw_roll(scene: Scene, box: Box, attempt: Attempt, motion: Motion) -> None:
    parts.panel(scene, *box, phrase("stellarium.roll-heading"))
    lanes = Box(box.x, box.y + 20, box.w, box.h - 60)
    line = NumberLine(scene, lanes, attempt.test, attempt.setting.element_die)
    line.draw(motion)
    for element in attempt.setting.names:
        for face in attempt.setting.faces(element):
            tip = phrase("stellarium.set-face", element=NAMES[element], face=face)
            pick = ("set", element, str(face))
            scene.area(f"{element} {face}", *line.spot(element, face), tip, pick=pick)
        for step in ("-1", "+1") if attempt.setting.fragments.get(element) else ():
            button, label = line.button(element, int(step)), step.replace("-", "−")
            art.chip(scene, button, label, size=15)
            parts.highlight(scene, *button)
            tip = phrase("stellarium.spend-tip", element=NAMES[element], step=label)
            scene.area(f"{element} {step}", *button, tip, pick=("spend", element, step))
    colour = theme.LEGAL if attempt.passed() else theme.PICKED
    foot = Box(box.x + 8, lanes.bottom, box.w - 16, 38)
    art.lines(scene, foot, attempt.verdict(), colour, 15, bold=True)


def draw_tray(scene: Scene, box: Box, attempt: Attempt) -> None:
    """Each token keeps its key from row to row, so that a spent one slides across."""
    parts.panel(scene, *box, phrase("stellarium.fragment-board"))
    rows = grid(box.grown(-2), 3, 1, top=18)
    for owner, row in zip(("you", "opponent", "discards"), rows, strict=True):
        scene.rect(*row, theme.RAISED, radius=5)
        scene.text(row.x + 6, row.centre[1], phrase(f"stellarium.tray-{owner}"), align="left")
    for column, element in enumerate((WATER, *TESTED)):
        x, held = box.x + 102 + (box.w - 96) / 4 * column, attempt.setting.fragments.get(element, 0)
        scene.text(x - 8, box.y + 11, NAMES[element], 12, dice_art.COLOURS[element], align="left")
        crossed, discarded = attempt.crossed.count(element), attempt.discarded.count(element)
        tokens = [
            range(held),
            [*range(crossed - attempt.opponent_has(element), 0), *range(held, held + crossed)],
            range(held + crossed, held + crossed + discarded),
        ]
        for row, numbers in zip(rows, tokens, strict=True):
            for place, number in enumerate(numbers):
                with scene.piece(x + 19 * place, row.centre[1], key=f"{element}-{number}"):
                    dice_art.fragment(scene, 0, 0, 19, element)
    scene.area("fragments", *box, phrase("stellarium.tray-tip"))
