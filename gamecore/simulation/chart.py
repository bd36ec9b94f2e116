"""Intervals as a scene. It needs no matplotlib, so a browser draws it too."""

from __future__ import annotations

import math
from collections.abc import Sequence

from gamecore.draw import picture, theme
from gamecore.draw.scene import Scene
from gamecore.simulation.measures import Measure, Words, axis_of, bars, tick_label
from gamecore.words.text import join, phrase

Panel = tuple[Words, Sequence[Measure | None]]
"""What is measured, and its figure on each row."""
_PANEL, _ROW, _MARGIN, _NAMES = 320, 38, 24, 190


class IntervalChart:
    """A dot and its interval on each row. A notebook shows it, and `scene` has its shapes."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene

    def html(self) -> str:
        """To stand beside the figures, which say all that it shows."""
        return f'<img alt="" style="max-width:100%" src="{picture.svg_url(self.scene)}">'

    def __repr__(self) -> str:
        return "<gamecore chart>"

    def _repr_mimebundle_(self, **_: object) -> picture.Bundle:
        return picture.bundle(self.scene, repr(self))


def interval_chart(
    rows: Sequence[Words], panels: Sequence[Panel], level: float, lang: str | None
) -> IntervalChart:
    blank = Scene(0, 0, lang)
    names = min(_NAMES, math.ceil(max(theme.text_width(blank.say(row), 13) for row in rows)))
    width = _MARGIN + names + len(panels) * (_PANEL + 2 * _MARGIN)
    scene, bottom = Scene(width, 0, lang), _ROW * (len(rows) + 1)
    for place, row in enumerate(rows):
        scene.text(_MARGIN + names, _height(place), row, 13, align="right", fit=names)
    for place, (heading, measures) in enumerate(panels):
        left = 2 * _MARGIN + names + place * (_PANEL + 2 * _MARGIN)
        scene.text(left + _PANEL / 2, 18, heading, 13, bold=True, fit=_PANEL + _MARGIN)
        _panel(scene, left, bottom, measures)
    hollow = any(each and each.may_be_luck for _, measures in panels for each in measures)
    notes = join([bars(level), *[phrase("simulation.hollow")] * hollow])
    end = scene.paragraph(_MARGIN, bottom + 38, notes, width - 2 * _MARGIN, 12, theme.MUTED)
    whole = Scene(width, round(end), lang)  # its height is known only now
    whole.shapes += scene.shapes
    return IntervalChart(whole)


def _height(row: int) -> float:
    return _ROW * (row + 1.7)


def _panel(scene: Scene, left: float, bottom: float, measures: Sequence[Measure | None]) -> None:
    drawn = [(row, each) for row, each in enumerate(measures) if each and each.games]
    if not drawn:
        return
    least, span = axis_of([each for _, each in drawn])

    def across(value: float) -> float:
        return left + _PANEL * min(1, max(0, (value - least) / span))

    kind = drawn[0][1]
    for tick in _ticks(least, span):
        colour = theme.MUTED if kind.is_difference and not tick else theme.RAISED
        scene.line([(across(tick), _ROW), (across(tick), bottom + 4)], colour)
        scene.text(across(tick), bottom + 15, tick_label(tick, kind), 12, theme.MUTED)
    for row, each in drawn:
        x, y, colour = across(each.value), _height(row), _colour(each)
        half = theme.text_width(scene.say(each.text), 12) / 2
        middle = min(max(x, left + half), left + _PANEL - half)
        scene.rect(middle - half - 2, y - 22, 2 * half + 4, 15, theme.GROUND)
        scene.text(middle, y - 14, each.text)
        scene.line([(across(each.low), y), (across(each.high), y)], colour, 3)
        scene.circle(
            x, y, 4.5, theme.GROUND if each.may_be_luck else colour, stroke=colour, width=2
        )


def _colour(measure: Measure) -> str:
    if not measure.is_difference:
        return theme.BLUE
    return theme.GREY if measure.may_be_luck else theme.GREEN if measure.low > 0 else theme.RED


def _ticks(least: float, span: float) -> list[float]:
    """Six round numbers at most."""
    unit = 10.0 ** math.floor(math.log10(span / 5))
    step = next(size * unit for size in (1, 2, 5, 10) if span / (size * unit) < 6)
    first, last = math.ceil(least / step - 1e-9), math.floor((least + span) / step + 1e-9)
    return [step * n for n in range(first, last + 1)]
