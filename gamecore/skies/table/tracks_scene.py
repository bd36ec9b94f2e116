"""The right of the board: the city's name, and the research, energy and damage tracks."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.skies.rules.state import State
from gamecore.skies.table import art, tips
from gamecore.words.text import join, phrase

LEFT, WIDE, TOP, BOTTOM = 734, 162, 84, 432
_COLUMN = WIDE / 3


def draw(scene: Scene, s: State, after: State) -> None:
    """`after` is the state that the hovered move would give, or `s`."""
    board = s.board
    parts.panel(scene, LEFT, 4, WIDE, 44)
    scene.text(LEFT + WIDE / 2, 18, tips.city_title(board), 13, bold=True, fit=WIDE - 10)
    threat = phrase("skies.threat-n", n=len(board.hard_tiles))
    scene.text(LEFT + WIDE / 2, 36, threat, 11, theme.MUTED)
    hard = phrase("skies.hard-tiles-reddish", t=board.hard_tiles)
    scene.area("city power", LEFT, 4, WIDE, 44, join([tips.city_power(board), hard]))

    parts.panel(scene, LEFT, 52, WIDE, BOTTOM - 46)
    costs = [phrase("skies.start"), *board.research]
    tracks = [
        ("research", phrase("skies.research"), theme.GREEN, costs, ("victory", "research")),
        (
            "energy",
            phrase("skies.energy"),
            theme.YELLOW,
            range(board.max_energy + 1),
            ("cost", "energy"),
        ),
        (
            "damage",
            phrase("skies.damage"),
            theme.DANGER,
            range(board.fatal_hit + 1),
            ("damage", "city-hit"),
        ),
    ]
    for index, (name, title, colour, labels, rules) in enumerate(tracks):
        left, middle = LEFT + _COLUMN * index, LEFT + _COLUMN * (index + 0.5)
        value, height = getattr(s, name), (BOTTOM - TOP) / len(labels)
        scene.text(middle + 2 * (index == 0), 62, title, 10, colour, fit=_COLUMN)
        scene.text(middle, 75, f"{value}/{len(labels) - 1}", 11, bold=True)
        for step, label in enumerate(labels):
            y = BOTTOM - height * (step + 1)
            fill = theme.blend(theme.RAISED, colour, 1 if step == value else 0.28 * (step < value))
            next_price = colour if name == "research" and step == value + 1 else None
            scene.rect(left + 6, y + 1, _COLUMN - 12, height - 2, fill, stroke=next_price, radius=4)
            ink, last = theme.DARK if step == value else theme.INK, step == len(labels) - 1
            if last and name == "damage":
                art.skull(scene, middle, y + height / 2, 1.3, theme.INK)
            else:
                shown = f"★ {label}" if last and name == "research" else label
                scene.text(
                    middle, y + height / 2, shown, 12, ink, bold=step == value, fit=_COLUMN - 16
                )
            if step == getattr(after, name) != value:
                scene.rect(
                    left + 5, y, _COLUMN - 10, height, stroke=theme.PICKED, width=2, radius=5
                )
        with scene.piece(left + 1, BOTTOM - height * (value + 0.5), key=name):
            scene.polygon([(0, -6), (8, 0), (0, 6)], theme.INK, stroke=theme.DARK)
        scene.area(name, left, 52, _COLUMN, BOTTOM - 52, join(map(tips.rule, rules)))
