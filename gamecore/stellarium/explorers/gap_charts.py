"""The right of the gap explorer: every outcome, the exact chance, and the two charts."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, product

from gamecore.draw import parts, theme
from gamecore.draw.scene import PHONE, Scene
from gamecore.draw.shapes import Box, Point
from gamecore.stellarium.explorers.gap_state import Setting, percent, tally_in_words, thousands
from gamecore.stellarium.rules.elements import NAMES, WATER, WATER_DICE, Element, gap, missed
from gamecore.stellarium.table import art, dice_art
from gamecore.stellarium.table.layout import grid as cells
from gamecore.words.text import join, labelled, phrase

_GRID_PANEL = 262
"""The height of the panel that has every outcome."""
_FAILS, _SAVED, _PASSES = theme.RAISED, "#d9a13b", theme.LEGAL
_MEANINGS = {
    _PASSES: phrase("stellarium.passes"),
    _SAVED: phrase("stellarium.passes-with-fragments"),
    _FAILS: phrase("stellarium.fails"),
}
_OUTCOME = phrase("stellarium.outcome")
_FACES = {
    (element, face): join([name, face])
    for element, name in NAMES.items()
    for face in range(1, max(WATER_DICE) + 1)
}


def draw_odds(
    scene: Scene, box: Box, setting: Setting, dice: Mapping[Element, int], run: Sequence[bool]
) -> None:
    """`dice` is the roll to frame, and `run` the results of the many rolls."""
    _draw_grid(scene, box._replace(h=_GRID_PANEL), setting, dice)
    under = Box(box.x, box.y + _GRID_PANEL + 4, box.w, box.h - _GRID_PANEL - 4)
    if not run:
        _gap_chart(scene, under, setting)
        return
    gaps, rolls = cells(under.grown(1.5), 2, 1 if scene.tall else 2)
    _gap_chart(scene, gaps, setting)
    draw_run(scene, rolls, run, setting.chance())


def _draw_grid(scene: Scene, box: Box, setting: Setting, dice: Mapping[Element, int]) -> None:
    grid = _Grid(scene, Box(box.x + 64, box.y + 52, box.w - 72, 146), setting)
    total = len(grid.columns) * len(grid.rows)
    parts.panel(scene, *box, phrase("stellarium.grid-heading", n=thousands(total)))
    counts = grid.draw(dice)
    if len(setting.need) == 1:
        key = [phrase("stellarium.grid-cells"), phrase("stellarium.grid-frame") if dice else ""]
        scene.text(box.x + 8, box.y + 26, join(key), 12, theme.MUTED, align="left")
    x, y = box.x + 8, box.y + 206
    for colour, meaning in _MEANINGS.items():
        if counts[colour] or colour != _SAVED:
            _cell(scene, x, y, 11, 13, colour)
            x += 20 + scene.text(x + 14, y + 6.5, labelled(meaning, counts[colour]), align="left")
    chance, lit = setting.chance(), total - counts[_FAILS]
    counted = "" if setting.rerolls or chance.denominator == total else f"{lit}/{total} = "
    name = phrase("stellarium.with-best-rerolls" if setting.rerolls else "stellarium.exact-chance")
    sign = "=" if (chance * 1000).denominator == 1 else "≈"
    line = join([name, f"{counted}{chance} {sign}", percent(chance)])
    art.lines(scene, Box(box.x + 8, y + 16, box.w - 16, 38), line, theme.INK, 16, bold=True)


def alone(setting: Setting, rolled: Mapping[Element, int], lang: str) -> Scene:
    """Without the number line, to show how an answer was counted."""
    scene = Scene(PHONE, _GRID_PANEL + 4, lang)
    _draw_grid(scene, scene.frame.grown(-2), setting, rolled)
    scene.areas.clear()
    return scene


class _Grid:
    """A block for each water face. The first element runs down it; a second runs across it,
    and a third repeats the blocks downwards."""

    def __init__(self, scene: Scene, box: Box, setting: Setting) -> None:
        self.scene, self.box, self.setting = scene, box, setting
        asked = list(setting.need)
        self.across, self.down = [WATER, *asked[1:2]], [*asked[2:], *asked[:1]]
        self.columns = list(product(*map(setting.faces, self.across)))
        self.rows = list(product(*map(setting.faces, self.down)))
        self.xs, self.w = _spread(self.columns, self.box.x, self.box.w)
        self.ys, self.h = _spread(self.rows, self.box.y, self.box.h)

    def draw(self, rolled: Mapping[Element, int]) -> Counter[str]:
        scene, need, odds = self.scene, self.setting.need, self.setting.odds()
        counts: Counter[str] = Counter()
        for row, y in zip(self.rows, self.ys, strict=True):
            cells = []
            for column, x in zip(self.columns, self.xs, strict=True):
                dice = dict(zip(self.across + self.down, column + row, strict=True))
                colour = (
                    _PASSES if not missed(need, dice) else _SAVED if odds.passes(dice) else _FAILS
                )
                cells.append((column[0], colour, x, dice))
                counts[colour] += 1
                pick = ("dice", *(str(dice[name]) for name in self.setting.names))
                tip = _OUTCOME(
                    dice=[_FACES[name, dice[name]] for name in self.setting.names],
                    result=_MEANINGS[colour],
                )
                scene.area(" ".join(pick), x, y, self.w, self.h, tip, pick=pick)
            # Neighbours of one colour are drawn as one strip: there can be 1,728 cells.
            for (_, colour), group in groupby(cells, lambda cell: cell[:2]):
                strip = list(group)
                _cell(scene, strip[0][2], y, self.w * len(strip), self.h, colour)
                if len(need) == 1:
                    *_, x, dice = strip[0]
                    ink = theme.MUTED if colour == _FAILS else theme.DARK
                    width = gap(dice[WATER], dice[self.down[0]])
                    scene.text(
                        x + self.w / 2, y + self.h / 2, width, 14, ink, bold=colour != _FAILS
                    )
        self._rule()
        self._label()
        if not rolled:
            return counts
        x = self.xs[self.columns.index(tuple(rolled[name] for name in self.across))]
        y = self.ys[self.rows.index(tuple(rolled[name] for name in self.down))]
        scene.rect(x - 1, y - 1, self.w + 2, self.h + 2, stroke=theme.DARK, width=4.5)
        scene.rect(x - 1, y - 1, self.w + 2, self.h + 2, stroke=theme.INK, width=2)
        return counts

    def _rule(self) -> None:
        thick = 1.5 if len(self.down) < 2 else 0.6
        for x in self.xs[1:]:
            self.scene.rect(x - thick / 2, self.box.y, thick, self.box.h, theme.PANEL)
        for y in self.ys[1:]:
            self.scene.rect(self.box.x, y - thick / 2, self.box.w, thick, theme.PANEL)

    def _label(self) -> None:
        scene, colours = self.scene, dice_art.COLOURS
        for level, name in enumerate(self.across):
            y = self.box.y - 9 - 14 * (len(self.across) - 1 - level)
            dice_art.icon(scene, self.box.x - 11, y, 11, name)
            scene.text(self.box.x - 20, y, NAMES[name], 12, colours[name], align="right")
            for face, middle, room in _headings(self.columns, self.xs, self.w, level):
                if room >= 9:
                    scene.text(middle, y, face, 12, colours[name], bold=level == 0)
        for level, name in enumerate(self.down):
            x = self.box.x - 10 - 30 * (len(self.down) - 1 - level)
            with scene.piece(x - 14, self.box.centre[1], -90):
                span = scene.text(7, 0, NAMES[name], 12, colours[name])
            dice_art.icon(scene, x - 14, self.box.centre[1] + span / 2 + 3, 11, name)
            for face, middle, room in _headings(self.rows, self.ys, self.h, level):
                if room >= 11:
                    scene.text(x, middle, face, 12, colours[name], bold=level == 0)


def _spread(
    keys: Sequence[tuple[int, ...]], start: float, room: float
) -> tuple[list[float], float]:
    """Where each row or column starts, and their size. Blocks stand a little apart."""
    blocks = [key[0] - 1 if len(key) > 1 else 0 for key in keys]
    size = (room - 4 * blocks[-1]) / len(keys)
    return [start + size * i + 4 * block for i, block in enumerate(blocks)], size


def _headings(
    keys: Sequence[tuple[int, ...]], starts: Sequence[float], size: float, level: int
) -> list[tuple[int, float, float]]:
    """Each face of one die along an edge of the grid, with its middle and its room."""
    groups = groupby(zip(keys, starts, strict=True), lambda pair: pair[0][: level + 1])
    spans = ((key[-1], [start for _, start in group]) for key, group in groups)
    return [(face, (at[0] + at[-1] + size) / 2, size * len(at)) for face, at in spans]


def _cell(scene: Scene, x: float, y: float, w: float, h: float, colour: str) -> None:
    """An outcome that needs fragments is told by a darker foot as well as by its colour."""
    scene.rect(x, y, w, h, colour)
    if colour == _SAVED:
        foot = min(h * 0.4, 6)
        scene.rect(x, y + h - foot, w, foot, theme.blend(_SAVED, theme.DARK, 0.55))


def _gap_chart(scene: Scene, box: Box, setting: Setting) -> None:
    """The element dice are alike, so one chart serves them all. Each icon marks its test."""
    pairs = product(setting.faces(WATER), range(1, setting.element_die + 1))
    ways = Counter(gap(*pair) for pair in pairs)
    heading = phrase("stellarium.gap-chart-heading", n=ways.total())
    parts.panel(scene, *box, heading)
    widths = range(max(*ways, *setting.need.values(), 0) + 1)
    step, floor = (box.w - 16) / len(widths), box.bottom - 20
    tip = phrase("stellarium.gap-chart-tip")
    for width in widths:
        x, tall = box.x + 8 + step * width, (box.h - 74) * ways[width] / max(ways.values())
        met = [name for name, asked in setting.need.items() if width >= asked]
        colour = _PASSES if len(met) == len(setting.need) else theme.GREY if met else theme.LINE
        scene.rect(x + 2, floor - tall, step - 4, tall, colour)
        scene.text(x + step / 2, floor - tall - 7, ways[width], 12, theme.MUTED)
        scene.text(x + step / 2, floor + 10, width, 12, bold=True)
        words = tip(gap=width, n=ways[width], all=ways.total())
        scene.area(f"gap {width}", x, box.y + 20, step, box.h - 20, words)
    for asked in sorted(set(setting.need.values())):
        x, y = box.x + 8 + step * asked, box.y + 27
        scene.line([(x, y + 7), (x, floor)], theme.INK)
        names = [name for name in setting.need if setting.need[name] == asked]
        for place, name in enumerate(names):
            dice_art.icon(scene, x + 11 * place - 5.5 * (len(names) - 1), y, 11, name)


def draw_run(scene: Scene, box: Box, run: Sequence[bool], chance: Fraction | None = None) -> None:
    """The share passed so far, on a scale of powers of ten, so that the wild start shows.

    With no `chance`, nothing tells the exact one, and the tally is written large.
    """
    head = 22 if chance is not None else 70
    parts.panel(scene, *box)
    heading = tally_in_words(run) if run else phrase("stellarium.how-often")
    size = 12 if chance is not None else 22
    art.lines(scene, Box(*box[:3], head).grown(-2), heading, theme.INK, size, bold=True)
    plot = Box(box.x + 46, box.y + head + 6, box.w - 66, box.h - head - 26)
    if not run:
        art.lines(scene, box.grown(-40), phrase("stellarium.guess-first"), theme.MUTED, 16)
        return
    decades = math.log10(max(10, len(run)))

    def at(count: float, share: float) -> Point:
        across, up = math.log10(count) / decades, min(1, max(0, share))
        return plot.x + plot.w * across, plot.bottom - plot.h * up

    counts = sorted({round(len(run) ** (i / 120)) for i in range(121)})
    if chance is not None:
        p, span = float(chance), (10 ** (decades * i / 30) for i in range(31))
        errors = [(n, 2 * math.sqrt(p * (1 - p) / n)) for n in span]
        funnel = [at(n, p + e) for n, e in errors] + [at(n, p - e) for n, e in reversed(errors)]
        scene.polygon(funnel, theme.RAISED)
        scene.line([at(1, p), (plot.right, at(1, p)[1])], theme.LEGAL, 1.5)
        exact, y = phrase("stellarium.exact-p", p=percent(chance)), at(1, p)[1]
        scene.text(plot.right, y + (14 if p > 0.6 else -14), exact, 12, theme.LEGAL, align="right")
        scene.area("run", *box, phrase("stellarium.run-tip"))
    scene.line([at(1, 1), at(1, 0), (plot.right, plot.bottom)], theme.LINE)
    for share in (0, 1):
        label = phrase("stellarium.share", share=float(share))
        scene.text(plot.x - 3, at(1, share)[1], label, 12, theme.MUTED, align="right")
    for power in {0, 1, int(decades)}:  # there is no room for them all
        x = min(at(10**power, 0)[0], plot.right - 6)
        scene.text(x, plot.bottom + 10, thousands(10**power), 12, theme.MUTED)
    passed = list(accumulate(run))
    shares = [at(n, passed[n - 1] / n) for n in counts]
    scene.line([shares[0], *shares], theme.INK, 2)
    scene.circle(*shares[-1], 3, theme.INK)
