"""Beside the sky and the base: the city's name, and the research, energy and damage tracks."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.engine.events import Event
from gamecore.skies.rules.board import RoomKind
from gamecore.skies.rules.state import State
from gamecore.skies.table import art, motion, tips
from gamecore.skies.table.layout import layout_of
from gamecore.words.text import join, phrase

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


def draw(scene: Scene, s: State, after: State, events: Sequence[Event]) -> None:
    """`after` is the state that the hovered move would give, or `s`."""
    board, boxes = s.board, layout_of(scene).panels
    _title(scene, s, boxes["title"])
    start = "▲" if scene.tall else phrase("skies.start")
    labels: dict[str, Sequence[object]] = {
        "research": [start, *board.research[:-1], f"★ {board.research[-1]}"],
        "energy": range(board.max_energy + 1),
        "damage": [*range(board.fatal_hit), None],
    }
    for name, steps in labels.items():
        value = getattr(s, name)
        _track(
            scene, name, steps, value - motion.climbed(name, events), value, getattr(after, name)
        )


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
    (x, y), pitch = box.centre, 14 if scene.tall else 17
    y -= pitch / 2 * (len(names) + len(details) - 1)
    for number, line in enumerate([*names, *details]):
        bold = number == 0
        colour = theme.INK if bold else theme.MUTED
        scene.text(x, y + pitch * number, line, 12, colour, bold=bold, fit=box.w)
    tip = [tips.city_power(board)]
    if board.hard_tiles:
        tip.append(phrase("skies.hard-tiles-tip", t=board.hard_tiles))
    scene.area("city power", *box, join(tip))
    scene.part("title", *box)


def _track(
    scene: Scene, name: str, labels: Sequence[object], before: int, value: int, after: int
) -> None:
    """`labels` run from the bottom, and None is a skull."""
    box, margin = layout_of(scene).panels[name], 2 if scene.tall else 6
    colour, middle, bottom = _COLOURS[name], box.centre[0], box.bottom - 4
    height = (box.h - _HEAD) / len(labels)
    parts.panel(scene, *box)
    if not scene.tall:
        scene.text(middle, box.y + 10, _NAMES[name], 12, colour, fit=box.w)
    elif name == "damage":
        scene.polygon(parts.ring(middle, box.y + 10, [8, 4] * 5), colour)
    else:
        art.room_icon(scene, middle, box.y + 10, RoomKind(name), 0.75)
    scene.text(middle, box.y + 24, f"{value}/{len(labels) - 1}", 12, bold=True)
    for step, label in enumerate(labels):
        y = bottom - height * (step + 1)
        fill = theme.blend(theme.RAISED, colour, 1 if step == value else 0.28 * (step < value))
        next_price = colour if name == "research" and step == value + 1 else None
        scene.rect(
            box.x + margin, y + 1, box.w - 2 * margin, height - 2, fill, stroke=next_price, radius=4
        )
        if label is None:
            art.skull(scene, middle, y + height / 2, 1.3, theme.INK)
        else:
            ink = theme.DARK if step == value else theme.INK
            scene.text(middle, y + height / 2, label, 12, ink, bold=step == value)
        outline = box.x + margin - 1, y, box.w - 2 * margin + 2, height
        if step == after != value:
            scene.rect(*outline, stroke=theme.PICKED, width=2, radius=5)
        elif step == before != value:
            scene.rect(*outline, stroke=theme.fade(theme.TRAIL, 0.6), radius=5)
    with scene.piece(middle, bottom - height * (value + 0.5), key=name):
        width = box.w - 2 * margin
        scene.rect(-width / 2, -height / 2, width, height, stroke=theme.INK, width=2.5, radius=5)
    scene.area(name, *box, join(map(tips.rule, _RULES[name])))
    scene.part(name, *box)
