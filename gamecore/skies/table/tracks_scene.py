"""Beside the sky and the base: the city's name, and the research, energy and damage tracks."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.skies.rules.state import State
from gamecore.skies.table import art, tips
from gamecore.words.text import join, phrase

_WIDE = {
    "title": Box(712, 4, 184, 44),
    "research": Box(712, 52, 68, 386),
    "energy": Box(782, 52, 56, 386),
    "damage": Box(840, 52, 56, 386),
}
_TALL = {
    "research": Box(380, 4, 68, 434),
    "title": Box(332, 444, 116, 72),
    "energy": Box(332, 520, 57, 358),
    "damage": Box(391, 520, 57, 358),
}
_COLOURS = {"research": theme.GREEN, "energy": theme.YELLOW, "damage": theme.DANGER}
_RULES = {
    "research": ("victory", "research"),
    "energy": ("cost", "energy"),
    "damage": ("damage", "city-hit"),
}
_NAMES = {
    "research": phrase("skies.research"),
    "energy": phrase("skies.energy"),
    "damage": phrase("skies.damage"),
}
_HEAD = 36


def draw(scene: Scene, s: State, after: State) -> None:
    """`after` is the state that the hovered move would give, or `s`."""
    board, boxes = s.board, _TALL if scene.tall else _WIDE
    _title(scene, s, boxes["title"])
    labels: dict[str, Sequence[object]] = {
        "research": [phrase("skies.start"), *board.research[:-1], f"★ {board.research[-1]}"],
        "energy": range(board.max_energy + 1),
        "damage": [*range(board.fatal_hit), None],
    }
    for name, steps in labels.items():
        _track(scene, name, boxes[name], steps, getattr(s, name), getattr(after, name))


def _title(scene: Scene, s: State, box: Box) -> None:
    board = s.board
    parts.panel(scene, *box)
    threat = phrase("skies.threat-n", n=len(board.hard_tiles))
    side = [phrase("skies.damaged")] if board.damaged else []
    names, details = (
        [tips.city_name(board.city), *side],
        [phrase("skies.round-n", n=s.round), threat],
    )
    if not scene.tall:
        names, details = [tips.city_title(board)], [join(details, " · ")]
    x, y = box.centre
    y -= 8.5 * (len(names) + len(details) - 1)
    for number, line in enumerate([*names, *details]):
        bold = number < len(names)
        colour = theme.INK if bold else theme.MUTED
        scene.text(x, y + 17 * number, line, 12, colour, bold=bold, fit=box.w - 4)
    tip = [tips.city_power(board)]
    if board.hard_tiles:
        tip.append(phrase("skies.hard-tiles-reddish", t=board.hard_tiles))
    scene.area("city power", *box, join(tip))
    scene.part("title", *box)


def _track(
    scene: Scene, name: str, box: Box, labels: Sequence[object], value: int, after: int
) -> None:
    """`labels` run from the bottom, and None is a skull."""
    colour, middle, bottom = _COLOURS[name], box.centre[0], box.bottom - 4
    height = (box.h - _HEAD) / len(labels)
    parts.panel(scene, *box)
    scene.text(middle, box.y + 10, _NAMES[name], 12, colour, fit=box.w)
    scene.text(middle, box.y + 24, f"{value}/{len(labels) - 1}", 12, bold=True)
    for step, label in enumerate(labels):
        y = bottom - height * (step + 1)
        fill = theme.blend(theme.RAISED, colour, 1 if step == value else 0.28 * (step < value))
        next_price = colour if name == "research" and step == value + 1 else None
        scene.rect(box.x + 6, y + 1, box.w - 12, height - 2, fill, stroke=next_price, radius=4)
        if label is None:
            art.skull(scene, middle, y + height / 2, 1.3, theme.INK)
        else:
            ink = theme.DARK if step == value else theme.INK
            scene.text(middle + 1, y + height / 2, label, 12, ink, bold=step == value)
        if step == after != value:
            scene.rect(box.x + 5, y, box.w - 10, height, stroke=theme.PICKED, width=2, radius=5)
    with scene.piece(box.x + 1, bottom - height * (value + 0.5), key=name):
        scene.polygon([(0, -6), (8, 0), (0, 6)], theme.INK, stroke=theme.DARK)
    scene.area(name, *box, join(map(tips.rule, _RULES[name])))
    scene.part(name, *box)
