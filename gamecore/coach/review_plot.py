"""A review as a matplotlib figure, for an analyst to keep. No widget needs it."""

from __future__ import annotations

from matplotlib.ticker import PercentFormatter

from gamecore.coach.review import CAUSES, Analysis
from gamecore.simulation.plots import BLUE, GREEN, GREY, RED, Chart
from gamecore.words.text import phrase

_LINES = {"luck": (GREEN, "--"), "decisions": (RED, "-"), "opponents": (GREY, ":")}


def review_chart(analysis: Analysis, lang: str) -> Chart:
    chart = Chart((9, 2.7), 100, layout="constrained", facecolor="white")
    panels = chart.subplots(1, 2 if analysis.causes else 1, squeeze=False)[0]
    left, right, points = panels[0], panels[-1], analysis.points
    moves = [point.moves for point in points]
    left.plot(moves, [point.chance for point in points], color=BLUE, clip_on=False)
    for rank, mistake in enumerate(analysis.worst, 1):
        badge = {"boxstyle": "circle", "facecolor": RED, "edgecolor": "white"}
        at = mistake.moves, mistake.better_chance
        left.text(*at, str(rank), color="white", ha="center", va="center", size=8, bbox=badge)
    left.set(title=phrase("coach.chance-for", who=analysis.level.who).say(lang), ylim=(0, 1))
    left.yaxis.set_major_formatter(PercentFormatter(1))

    for cause in analysis.causes:
        colour, dashes = _LINES[cause]
        totals = [100 * point.totals[cause] for point in points]
        right.plot(moves, totals, dashes, color=colour, label=CAUSES[cause].say(lang))
    if analysis.causes:
        right.axhline(0, color="black", linewidth=0.6)
        right.legend(fontsize=9, edgecolor="white", framealpha=0.9)
        title = phrase("coach.chance-gained-and-lost")
        right.set(title=title.say(lang), ylabel=phrase("coach.points").say(lang))

    starts = analysis.round_starts(12)
    for axes in panels:
        axes.set_xticks(list(starts.values()), map(str, starts))
        axes.set_xlabel(analysis.game.rules.book.word("round").say(lang).capitalize())
        axes.grid(color="#e5e7eb")
        axes.spines[["top", "right"]].set_visible(False)
    return chart
