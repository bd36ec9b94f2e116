"""A review's chart as a scene: the chance of winning, and beside it what changed that."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from gamecore.coach import advice
from gamecore.coach.review import CAUSES, Analysis
from gamecore.draw import theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box, Point
from gamecore.words.text import Text, phrase

WIDE, TALL = (900, 180), (450, 360)
_COLOURS = {"luck": theme.GREEN, "decisions": theme.RED, "opponents": theme.GREY}
_BADGE = 10


def review_scene(analysis: Analysis, size: tuple[int, int], lang: str, chosen: int = 0) -> Scene:
    """The area of a costly move picks its rank."""
    scene = Scene(*size, lang)
    first = second = scene.frame
    if analysis.causes:
        first = Box(0, 0, *(min(wide, tall) for wide, tall in zip(WIDE, TALL, strict=True)))
        second = first._replace(x=scene.width - first.w, y=scene.height - first.h)
        _causes(scene, second, analysis)
    _chances(scene, first, analysis, chosen)
    return scene


def _chances(scene: Scene, box: Box, analysis: Analysis, chosen: int) -> None:
    levels = [(level, advice.percent(level)) for level in (0, 0.5, 1)]
    at = _axes(scene, box, analysis, phrase("coach.chance-for", who=analysis.level.who), levels)
    scene.line([at(p.moves, p.chance) for p in analysis.points], theme.BLUE, 2.5)
    for rank, mistake in reversed(list(enumerate(analysis.worst))):
        x, y = at(mistake.moves, mistake.better_chance)
        scene.circle(x, y, _BADGE, theme.PICKED if rank == chosen else theme.RED, stroke=theme.DARK)
        scene.text(x, y, rank + 1, 12, theme.DARK, bold=True)
        side = 2 * _BADGE
        scene.area(f"mistake {rank}", x - _BADGE, y - _BADGE, side, side, pick=(str(rank),))


def _causes(scene: Scene, box: Box, analysis: Analysis) -> None:
    totals = {c: [100 * p.totals[c] for p in analysis.points] for c in analysis.causes}
    values = [value for line in totals.values() for value in line]
    low, high = 10 * math.floor(min(values) / 10), 10 * max(1, math.ceil(max(values) / 10))
    levels = [(n, f"{n:+}".replace("-", "−") if n else "0") for n in sorted({low, 0, high})]
    at = _axes(scene, box, analysis, phrase("coach.gained-and-lost"), levels)
    right = box.right - 10
    for cause, line in reversed(totals.items()):
        points = [at(p.moves, value) for p, value in zip(analysis.points, line, strict=True)]
        # They differ by more than their colours.
        width = 3.5 if cause == "decisions" else 1.5
        scene.line(points, _COLOURS[cause], width)
        right -= scene.text(right, box.y + 14, CAUSES[cause], 12, _COLOURS[cause], align="right")
        scene.line([(right - 20, box.y + 14), (right - 5, box.y + 14)], _COLOURS[cause], width)
        right -= 28


def _axes(
    scene: Scene, box: Box, analysis: Analysis, title: Text, levels: Sequence[tuple[float, object]]
) -> Callable[[float, float], Point]:
    """Returns where a number of moves and a value lie."""
    plot = Box(box.x + 58, box.y + 38, box.w - 74, box.h - 66)
    low, high, moves = levels[0][0], levels[-1][0], max(1, len(analysis.game.steps))

    def at(move: float, value: float) -> Point:
        return plot.x + plot.w * move / moves, plot.bottom - plot.h * (value - low) / (high - low)

    scene.text(box.x + 10, box.y + 14, title, 12, align="left", bold=True)
    last_label = math.inf
    for value, label in levels:
        y = at(0, value)[1]
        scene.line([(plot.x, y), (plot.right, y)], theme.LINE)
        if last_label - y >= 13:
            scene.text(plot.x - 12, last_label := y, label, 12, theme.MUTED, align="right")
    word = analysis.game.rules.book.word("round")
    scene.text(box.x + 4, plot.bottom + 18, word, 12, theme.MUTED, align="left")
    for number, move in analysis.round_starts(int(plot.w // 34)).items():
        x = at(move, low)[0]
        scene.line([(x, plot.y), (x, plot.bottom + 4)], theme.RAISED)
        scene.text(x + 4, plot.bottom + 18, number, 12, theme.MUTED)
    return at
