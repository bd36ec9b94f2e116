"""The right of the gap explorer: every outcome, the exact chance, and the two charts."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby, product

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Point
from gamecore.stellarium.explorers.gap_scene import HEIGHT
from gamecore.stellarium.explorers.gap_state import Setting, percent, thousands
from gamecore.stellarium.rules.elements import NAMES, WATER, WATER_DICE, Element, gap, missed
from gamecore.stellarium.table import dice_art
from gamecore.words.text import join, labelled, phrase

_LEFT, _WIDTH, _CHARTS_TOP = 456, 438, 270
_GRID_LEFT, _GRID_TOP, _GRID_WIDTH, _GRID_HEIGHT = 520, 58, 366, 146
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
    scene: Scene, setting: Setting, dice: Mapping[Element, int], run: Sequence[bool]
) -> None:
    """`dice` is the roll to frame, and `run` the results of the many rolls."""
    _draw_grid(scene, setting, dice)
    _gap_chart(scene, setting)
    _run_chart(scene, setting.chance(), run)


def _draw_grid(scene: Scene, setting: Setting, dice: Mapping[Element, int]) -> None:
    grid = _Grid(scene, setting)
    total = len(grid.columns) * len(grid.rows)
    heading = phrase("stellarium.all-n-rolls-each", n=thousands(total))
    parts.panel(scene, _LEFT, 6, _WIDTH, _CHARTS_TOP - 12, heading)
    counts = grid.draw(dice)
    if len(setting.need) == 1:
        key = join(
            [phrase("stellarium.grid-cells"), phrase("stellarium.grid-frame") if dice else ""]
        )
        scene.text(_LEFT + 8, 32, key, 12, theme.MUTED, align="left")
    x = _LEFT + 10.0
    for colour, meaning in _MEANINGS.items():
        if counts[colour] or colour != _SAVED:
            _cell(scene, x, 212, 13, 13, colour)
            label = labelled(meaning, counts[colour])
            x += 26 + scene.text(x + 18, 218.5, label, 12, align="left")
    chance = setting.chance()
    lit = total - counts[_FAILS]
    counted = "" if setting.rerolls or chance.denominator == total else f"{lit}/{total} = "
    name = phrase("stellarium.with-best-rerolls")
    name = name if setting.rerolls else phrase("stellarium.exact-chance")
    sign = "=" if (chance * 1000).denominator == 1 else "≈"
    line = join([name, f"{counted}{chance} {sign}", percent(chance)])
    scene.text(_LEFT + _WIDTH / 2, 246, line, 16, bold=True, fit=_WIDTH - 20)


def alone(setting: Setting, rolled: Mapping[Element, int], lang: str) -> Scene:
    """Without the number line, to show how an answer was counted."""
    scene = Scene(_WIDTH + 12, _CHARTS_TOP, lang)
    with scene.shifted(6 - _LEFT, 0):
        _draw_grid(scene, setting, rolled)
    scene.areas.clear()
    return scene


def draw_hidden_odds(scene: Scene) -> None:
    parts.panel(scene, _LEFT, 6, _WIDTH, HEIGHT - 12)
    middle = _LEFT + _WIDTH / 2
    scene.text(middle, 170, phrase("stellarium.how-often-does-it-pass"), 20, bold=True)
    advice = phrase("stellarium.roll-few-times-and-guess")
    scene.text(middle, 205, advice, 13, theme.MUTED, fit=_WIDTH - 20)


class _Grid:
    """A block for each water face. The first element runs down it; a second runs across it,
    and a third repeats the blocks downwards."""

    def __init__(self, scene: Scene, setting: Setting) -> None:
        self.scene, self.setting = scene, setting
        asked = list(setting.need)
        self.across, self.down = [WATER, *asked[1:2]], [*asked[2:], *asked[:1]]
        self.columns = list(product(*map(setting.faces, self.across)))
        self.rows = list(product(*map(setting.faces, self.down)))
        self.xs, self.w = _spread(self.columns, _GRID_LEFT, _GRID_WIDTH)
        self.ys, self.h = _spread(self.rows, _GRID_TOP, _GRID_HEIGHT)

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
            self.scene.rect(x - thick / 2, _GRID_TOP, thick, _GRID_HEIGHT, theme.PANEL)
        for y in self.ys[1:]:
            self.scene.rect(_GRID_LEFT, y - thick / 2, _GRID_WIDTH, thick, theme.PANEL)

    def _label(self) -> None:
        scene, colours = self.scene, dice_art.COLOURS
        for level, name in enumerate(self.across):
            y = _GRID_TOP - 9 - 14 * (len(self.across) - 1 - level)
            dice_art.icon(scene, _GRID_LEFT - 11, y, 11, name)
            scene.text(_GRID_LEFT - 20, y, NAMES[name], 12, colours[name], align="right")
            for face, middle, room in _headings(self.columns, self.xs, self.w, level):
                if room >= 9:
                    scene.text(middle, y, face, 12, colours[name], bold=level == 0)
        for level, name in enumerate(self.down):
            x = _GRID_LEFT - 10 - 30 * (len(self.down) - 1 - level)
            with scene.piece(x - 14, _GRID_TOP + _GRID_HEIGHT / 2, -90):
                span = scene.text(7, 0, NAMES[name], 12, colours[name])
            dice_art.icon(scene, x - 14, _GRID_TOP + _GRID_HEIGHT / 2 + span / 2 + 3, 11, name)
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


def _gap_chart(scene: Scene, setting: Setting) -> None:
    """The element dice are alike, so one chart serves them all. Each icon marks its test."""
    pairs = product(setting.faces(WATER), range(1, setting.element_die + 1))
    ways = Counter(gap(*pair) for pair in pairs)
    heading = phrase("stellarium.each-gap-ways-in-n", n=ways.total())
    parts.panel(scene, _LEFT, _CHARTS_TOP, 190, HEIGHT - _CHARTS_TOP - 6, heading)
    widths = range(max(*ways, *setting.need.values(), 0) + 1)
    step, floor = 174 / len(widths), HEIGHT - 26
    tip = phrase("stellarium.as-rolled-gap-of-gap")
    for width in widths:
        x, tall = _LEFT + 8 + step * width, 52 * ways[width] / max(ways.values())
        met = [name for name, asked in setting.need.items() if width >= asked]
        colour = _PASSES if len(met) == len(setting.need) else theme.GREY if met else theme.LINE
        scene.rect(x + 2, floor - tall, step - 4, tall, colour)
        scene.text(x + step / 2, floor - tall - 7, ways[width], 12, theme.MUTED)
        scene.text(x + step / 2, floor + 10, width, 12, bold=True)
        words = tip(gap=width, n=ways[width], all=ways.total())
        scene.area(f"gap {width}", x, _CHARTS_TOP + 20, step, 104, words)
    for asked in sorted(set(setting.need.values())):
        x, y = _LEFT + 8 + step * asked, _CHARTS_TOP + 27
        scene.line([(x, y + 7), (x, floor)], theme.INK)
        names = [name for name in setting.need if setting.need[name] == asked]
        for place, name in enumerate(names):
            dice_art.icon(scene, x + 11 * place - 5.5 * (len(names) - 1), y, 11, name)


def _run_chart(scene: Scene, chance: Fraction, run: Sequence[bool]) -> None:
    """The share passed so far, on a scale of powers of ten, so that the wild start shows."""
    panel, top, tall = _LEFT + 196, _CHARTS_TOP + 28, 76
    left, wide = panel + 46, 172
    heading = phrase("stellarium.many-rolls")
    if run:
        heading = phrase("stellarium.n-of-all-passed-share")
        heading = heading(
            n=thousands(sum(run)), all=thousands(len(run)), share=percent(sum(run) / len(run))
        )
    parts.panel(scene, panel, _CHARTS_TOP, 242, HEIGHT - _CHARTS_TOP - 6, heading)
    if not run:
        advice = phrase("stellarium.press-roll-1-000")
        scene.paragraph(panel + 121, top + 22, advice, 200, 12, theme.MUTED, align="center")
        return
    decades, p = math.log10(len(run)), float(chance)

    def at(count: float, share: float) -> Point:
        return left + wide * math.log10(count) / decades, top + tall * (1 - min(1, max(0, share)))

    counts = sorted({round(len(run) ** (i / 120)) for i in range(121)})
    errors = [(n, 2 * math.sqrt(p * (1 - p) / n)) for n in counts[::4] + counts[-1:]]
    funnel = [at(n, p + e) for n, e in errors] + [at(n, p - e) for n, e in reversed(errors)]
    scene.polygon(funnel, theme.RAISED)
    scene.line([at(1, 1), at(1, 0), at(len(run), 0)], theme.LINE)
    for share in (0, 1):
        label = phrase("stellarium.share", share=float(share))
        scene.text(left - 3, at(1, share)[1], label, 12, theme.MUTED, align="right")
    for power in range(int(decades) + 1):
        label = thousands(10**power)
        if power < 2 or power == int(decades):  # there is no room for them all
            x = min(at(10**power, 0)[0], left + wide - 6)
            scene.text(x, top + tall + 10, label, 12, theme.MUTED)
    scene.line([at(1, p), at(len(run), p)], theme.LEGAL, 1.5)
    passed = list(accumulate(run))
    scene.line([at(n, passed[n - 1] / n) for n in counts], theme.INK, 1.5)
    x, y = at(len(run), p)
    exact = phrase("stellarium.exact-p", p=percent(chance))
    scene.text(x, y + (14 if p > 0.6 else -14), exact, 12, theme.LEGAL, align="right")
    tip = phrase("stellarium.white-share-passed-so-far")
    scene.area("run", panel, _CHARTS_TOP, 242, HEIGHT - _CHARTS_TOP, tip)
