"""A review as a chart: the chance of winning above, and its causes below."""

from __future__ import annotations

from matplotlib.ticker import PercentFormatter

from gamecore.analysis.plots import BLUE, GREEN, GREY, RED, Chart
from gamecore.analysis.review import Analysis
from gamecore.words.text import phrase

CAUSES = {
    "luck": (phrase("coach.luck"), GREEN, "--"),
    "decisions": (phrase("coach.your-decisions"), RED, "-"),
    "opponents": (phrase("coach.opponents-moves"), GREY, ":"),
}


def causes_of(analysis: Analysis) -> list[str]:
    solo = analysis.game.rules.players(analysis.game.start) == 1
    return [cause for cause in CAUSES if not (solo and cause == "opponents")]


def review_chart(analysis: Analysis, lang: str) -> Chart:
    chart = Chart((9, 2.7), 100, layout="constrained", facecolor="white")
    left, right = chart.subplots(1, 2)
    points, game = analysis.points, analysis.game
    moves = [point.moves for point in points]
    left.plot(moves, [point.chance for point in points], color=BLUE, clip_on=False)
    for rank, mistake in enumerate(analysis.mistakes, 1):
        badge = {"boxstyle": "circle", "facecolor": RED, "edgecolor": "white"}
        at = mistake.moves, mistake.better_chance
        left.text(*at, str(rank), color="white", ha="center", va="center", size=8, bbox=badge)
    left.set(title=phrase("coach.chance-of-winning").say(lang), ylim=(0, 1))
    left.yaxis.set_major_formatter(PercentFormatter(1))

    for cause in causes_of(analysis):
        label, colour, dashes = CAUSES[cause]
        totals = [100 * getattr(point, cause) for point in points]
        right.plot(moves, totals, dashes, color=colour, label=label.say(lang))
    right.axhline(0, color="black", linewidth=0.6)
    right.legend(fontsize=9, edgecolor="white", framealpha=0.9)
    title = phrase("coach.chance-gained-and-lost")
    right.set(title=title.say(lang), ylabel=phrase("coach.points").say(lang))

    states = [game.start, *(step.state for step in game.steps)]
    starts = {game.rules.clock(s)[0]: n for n, s in reversed(list(enumerate(states)))}
    shown = sorted(starts)[:: 1 + len(starts) // 13]
    for axes in (left, right):
        axes.set_xticks([starts[number] for number in shown], map(str, shown))
        axes.set_xlabel(game.rules.book.word("round").say(lang).capitalize())
        axes.grid(color="#e5e7eb")
        axes.spines[["top", "right"]].set_visible(False)
    return chart
