"""A traced simulation in pictures: the tracks by round, and where a bot plays."""

from __future__ import annotations

from collections.abc import Mapping

import pandas as pd
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from gamecore.draw import picture
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.simulation.intervals import mean
from gamecore.simulation.measures import Words, percent
from gamecore.simulation.plots import BLUE, Chart, plain, titled
from gamecore.simulation.summaries import Summary
from gamecore.words.errors import GameError
from gamecore.words.text import Text, phrase

_HEAT = colormaps["inferno"]
_MARGIN = 22  # around the spaces, for the names of their rows and columns
_MOST_LINES = 20


def check_rows(rows: object, table: str, columns: list[str]) -> None:
    if not isinstance(rows, pd.DataFrame) or rows.empty or not set(columns) <= set(rows):
        raise GameError(phrase("simulation.nothing-to-plot", table=table))


def tracks(
    summary: Summary,
    rounds: pd.DataFrame,
    labels: Mapping[str, Words],
    across: Words,
    lang: str | None,
) -> Chart:
    """A finished game keeps its last values: else the late rounds would show only slow games."""
    bands = phrase("simulation.bands", level=percent(summary.level), n=rounds["game"].nunique())
    chart = titled(summary, 3.2, [bands], lang)
    panels = chart.subplots(1, len(labels), squeeze=False)[0]
    for axes, (track, label) in zip(panels, labels.items(), strict=True):
        games = rounds.pivot(index="game", columns="round", values=track).ffill(axis=1)
        means = [mean(games[round_].dropna(), level=summary.level) for round_ in games]
        steps, spread = games.columns, games.quantile([0.1, 0.9]).to_numpy()
        axes.fill_between(steps, *spread, color=BLUE, alpha=0.15, linewidth=0)
        lows, highs = [each.low for each in means], [each.high for each in means]
        axes.fill_between(steps, lows, highs, color=BLUE, alpha=0.4, linewidth=0)
        axes.plot(steps, [each.value for each in means], color=BLUE, marker="o", markersize=2.5)
        axes.set_title(plain(label, lang, 24), fontsize=9.5)
        axes.set_xlabel(plain(across, lang))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(6, integer=True))
        axes.spines[["top", "right"]].set_visible(False)
    return chart


def spaces_of(scene: Scene, part: str) -> dict[str, Box]:
    """Where each space lies: "B2" is the part, or else the area, "<part> B2"."""
    names = (name.partition(" ") for name in [*scene.parts, *(area.key for area in scene.areas)])
    return {at: scene.boxes([f"{part} {at}"])[0] for kind, _, at in names if kind == part and at}


def heat_on_board(
    summary: Summary,
    scene: Scene,
    spaces: Mapping[str, Box],
    heat: pd.Series[float],
    unit: Text,
    lang: str | None,
) -> Chart:
    chart = titled(summary, 5.6, [], lang)
    axes, scale = chart.subplots(), Normalize(0, heat.max())
    axes.imshow(picture.image(scene, 3), extent=(0, scene.width, scene.height, 0))
    for space, (x, y, w, h) in spaces.items():
        if value := float(heat.get(space, 0)):
            colour, ink = _HEAT(scale(value)), "black" if scale(value) > 0.6 else "white"
            axes.add_patch(Rectangle((x + 2, y + 2), w - 4, h - 4, color=colour, alpha=0.5))
            badge = {"facecolor": colour, "linewidth": 0, "boxstyle": "round,pad=0.2"}
            shown = plain(phrase("simulation.hundredths", v=value), lang)
            axes.text(x + w - 5, y + 6, shown, color=ink, ha="right", va="top", bbox=badge)
    board = Box.around(list(spaces.values()))
    axes.set_xlim(board.x - _MARGIN, board.right + _MARGIN / 4)
    axes.set_ylim(board.bottom + _MARGIN / 4, board.y - _MARGIN)
    axes.set_axis_off()
    legend = axes.inset_axes((1.03, 0.1, 0.04, 0.8))
    chart.colorbar(ScalarMappable(scale, _HEAT), cax=legend, label=plain(unit, lang, 60))
    return chart


def heat_by_round(
    summary: Summary, heat: pd.DataFrame, across: Words, unit: Text, lang: str | None
) -> Chart:
    """For a game without spaces: a line for each of the cards that are played most."""
    lines = heat.loc[heat.sum(axis=1).nlargest(_MOST_LINES).index]
    notes = [phrase("simulation.most-played", n=len(lines), of=len(heat))] * (
        len(lines) < len(heat)
    )
    chart = titled(summary, 1.6 + 0.24 * len(lines), notes, lang)
    axes, scale = chart.subplots(), Normalize(0, lines.to_numpy().max())
    cells = axes.pcolormesh(lines.columns, range(len(lines)), lines, cmap=_HEAT, norm=scale)
    axes.set_yticks(range(len(lines)), [plain(str(name), lang) for name in lines.index], fontsize=9)
    axes.set_xlabel(plain(across, lang))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.invert_yaxis()
    chart.colorbar(cells, label=plain(unit, lang, 60))
    return chart
