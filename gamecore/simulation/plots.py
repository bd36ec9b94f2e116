"""Results as matplotlib figures. No pyplot, which would keep each figure and show it twice."""

from __future__ import annotations

import io
import textwrap
from collections.abc import Sequence
from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from gamecore.simulation.measures import Measure, Words, axis_of, bars, tick_label
from gamecore.simulation.summaries import Summary
from gamecore.simulation.tables import Column
from gamecore.words.text import Text, join, phrase, say

BLUE, GREEN, RED, GREY = "#1565c0", "#1b7f5c", "#c8401e", "#6b7280"
_SERIES = ((BLUE, "o"), (RED, "s"), ("#b8860b", "^"), (GREEN, "D"), ("#8e44ad", "v"))
_WIDTH, _DPI = 9.0, 100
_HOLLOW = phrase("simulation.hollow")


class Chart(Figure):
    """A figure that shows itself in a notebook. Its plain text holds no figure from the data."""

    def __repr__(self) -> str:
        return "<gamecore chart>"

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, object], dict[str, object]]:
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=1.5 * _DPI)
        size = {"width": round(self.get_figwidth() * _DPI)}
        return {"image/png": file.getvalue(), "text/plain": repr(self)}, {"image/png": size}


def rates_and_spread(
    summary: Summary,
    rates: Sequence[tuple[Words, Measure]],
    across: Words,
    groups: Sequence[tuple[Words, Column]],
    lang: str | None,
) -> Chart:
    chart, left, right = _two_panels(summary, max(len(rates), 5), [], lang)
    share = phrase("simulation.share-of-games")
    _intervals(left, [rate for _, rate in rates], share, lang)
    _name_rows(left, [label for label, _ in rates], lang)
    seen = np.concatenate([values for _, values in groups])
    steps = np.arange(seen.min(), seen.max() + 1) if len(seen) else seen
    lines = []
    for (_, values), (colour, marker) in zip(groups, cycle(_SERIES)):
        counts = [int((values == step).sum()) for step in steps]
        lines += right.plot(steps, counts, color=colour, marker=marker, markersize=4, clip_on=False)
    right.legend(lines, [plain(label, lang) for label, _ in groups], frameon=False, fontsize=9)
    right.set(xlabel=plain(across, lang), ylabel=say(phrase("simulation.games"), lang), ylim=0)
    for axis in (right.xaxis, right.yaxis):
        axis.set_major_locator(MaxNLocator(7, integer=True))
    right.spines[["top", "right"]].set_visible(False)
    return chart


def values_and_differences(summary: Summary, lang: str | None) -> Chart:
    chart, *panels = _two_panels(summary, len(summary.lines), [_HOLLOW], lang)
    for column, (axes, measure) in enumerate(zip(panels, summary.header, strict=True)):
        _intervals(axes, [line.cells[column] for line in summary.lines], measure, lang)
    _name_rows(panels[0], [line.label for line in summary.lines], lang)
    return chart


def one_estimate(estimate: Measure, label: str) -> Chart:
    chart = Chart((_WIDTH * 0.7, 1.4), _DPI, layout="constrained", facecolor="white")
    chart.supxlabel(plain(bars(estimate.level), None), fontsize=8, color=GREY)
    _intervals(chart.subplots(), [estimate], str(label), None, 80)
    return chart


def titled(summary: Summary, height: float, notes: Sequence[Text], lang: str | None) -> Chart:
    """An empty chart with the result's title over it, and what to bear in mind under it."""
    chart = Chart((_WIDTH, height), _DPI, layout="constrained", facecolor="white")
    title = [plain(words, lang, 95) for words in (summary.title, summary.warning) if words]
    chart.suptitle("\n".join(title), fontsize=11, fontweight="bold")
    if notes := [*notes, *summary.caveats]:
        chart.supxlabel(plain(join(notes), lang, 150, 4), fontsize=8, color=GREY)
    return chart


def _two_panels(
    summary: Summary, rows: int, notes: Sequence[Text], lang: str | None
) -> tuple[Chart, Axes, Axes]:
    chart = titled(summary, 1.3 + 0.42 * rows, [bars(summary.level), *notes], lang)
    left, right = chart.subplots(1, 2, gridspec_kw={"wspace": 0.08})
    return chart, left, right


def _intervals(
    axes: Axes,
    estimates: Sequence[Measure | None],
    measure: Words,
    lang: str | None,
    width: int = 50,
) -> None:
    """A dot and a bar on each row, with the figures written over them."""
    drawn = [(row, each) for row, each in enumerate(estimates) if each and each.games]
    least, span = axis_of([each for _, each in drawn])
    is_difference = any(each.is_difference for _, each in drawn)
    if is_difference:
        axes.axvline(0, color="black", linewidth=0.8)
    for row, each in drawn:
        unsure = each.may_be_luck
        colour = BLUE if not is_difference else GREY if unsure else GREEN if each.low > 0 else RED
        axes.plot([each.low, each.high], [row, row], color=colour, linewidth=2.2)
        axes.plot(each.value, row, "o", color=colour, markerfacecolor="white" if unsure else colour)
        place = (each.value - least) / span
        axes.annotate(
            each.text.say(lang),
            (each.value, row),
            (0, 6),
            textcoords="offset points",
            horizontalalignment="left" if place < 0.25 else "right" if place > 0.75 else "center",
            fontsize=8.5,
            bbox={"facecolor": "white", "edgecolor": "none", "pad": 0.4},
        )

    def tick(value: float, _: object) -> str:
        return tick_label(value, drawn[0][1]).say(lang) if drawn else ""

    axes.set(xlabel=plain(measure, lang, width), yticks=[], ylim=(len(estimates) - 0.6, -0.8))
    axes.set_xlim(least - 0.04 * span, least + 1.04 * span)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(tick))
    axes.grid(axis="x", color="#e5e7eb")
    axes.spines[["top", "right", "left"]].set_visible(False)


def _name_rows(axes: Axes, labels: Sequence[Words], lang: str | None) -> None:
    axes.set_yticks(range(len(labels)), [plain(label, lang, 32) for label in labels])
    axes.tick_params(axis="y", length=0)


def plain(words: Words, lang: str | None, width: int = 40, lines: int = 2) -> str:
    """Wrapped, and with no dollar for matplotlib to read as mathematics."""
    wrapped = textwrap.wrap(say(words, lang), width, max_lines=lines, placeholder="…")
    return "\n".join(wrapped).replace("$", r"\$")
