"""The descent explorer's picture: the sky before, then the sky after each value of the die."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamecore.draw import parts, theme
from gamecore.draw.scene import PHONE, Scene
from gamecore.draw.shapes import Point
from gamecore.skies.explorers.descent_state import KINDS, Descent, Outcome, values_with
from gamecore.skies.rules.board import COLUMNS, SKY_ROWS, Cell, cell_name
from gamecore.skies.rules.pieces import Die
from gamecore.skies.rules.state import State
from gamecore.skies.table import art, tips
from gamecore.words.text import Text, join, phrase

HEIGHT = 452
TALL, NARROW = (450, 920), (PHONE, 1216)
_TOP, _CELL_H, _CITY = 42, 17, SKY_ROWS + 1
_BOTTOM = _TOP + _CELL_H * (_CITY + 1)
_FIRST, _ROW_H, _PLAYED_W = 182, 406, 42
_SHORT = {
    "arrow": phrase("skies.note-arrow"),
    "arrow-blocked": phrase("skies.note-arrow-blocked"),
    "mothership-called": phrase("skies.note-mothership"),
    "caught": phrase("skies.note-caught"),
    "city-hit": phrase("skies.city-hit"),
    "landed": phrase("skies.note-lost"),
}
_SYMBOLS = {"on-explosion": "3", "arrow": ">", "mothership-called": "M"}


class _Sky(NamedTuple):
    """Where one small sky lies. The column that is played is wider than the others."""

    left: float
    cell_w: float
    played: str

    @property
    def width(self) -> float:
        return self.cell_w * (len(COLUMNS) - 1) + _PLAYED_W

    def box(self, cell: Cell) -> tuple[float, float, float, float]:
        column, row = cell
        x = self.left + self.cell_w * COLUMNS.index(column)
        x += _PLAYED_W - self.cell_w if column > self.played else 0
        wide = _PLAYED_W if column == self.played else self.cell_w
        return x, _TOP + _CELL_H * min(row, _CITY), wide, _CELL_H

    def centre(self, cell: Cell, side: int = 0) -> Point:
        """In the wide column, symbols keep to `side` -1 and ships to `side` 1."""
        x, y, wide, tall = self.box(cell)
        return x + wide / 2 + (9.5 * side if cell[0] == self.played else 0), y + tall / 2


def draw(scene: Scene, descent: Descent, before: State, outcomes: Sequence[Outcome]) -> None:
    _before(scene, descent, before)
    for at, outcome in enumerate(outcomes):
        if not scene.tall:
            left, top, width = _FIRST + 119 * at, 0, 117
        elif scene.width == PHONE:  # three by three, under the first
            left, top, width = 1 + 119 * (at % 3), (_ROW_H - 2) * (1 + at // 3), 117
        elif at < 2:  # two skies fit beside the first, and four under it
            left, top, width = _FIRST + 134 * at, 0, 131
        else:
            left, top, width = 1 + 112 * (at - 2), _ROW_H - 2, 111
        with scene.shifted(left, top):
            _after(scene, descent, before, outcome, width)
    _chances(scene, outcomes)


def _before(scene: Scene, descent: Descent, s: State) -> None:
    sky = _Sky(24, 27, descent.column)
    scene.text(99, 14, phrase("skies.before"), 12, theme.MUTED, bold=True)
    _backdrop(scene, sky, s, COLUMNS)
    _ships(scene, sky, s)
    choose = phrase("skies.column-tip")
    for column in COLUMNS:
        x = sky.centre((column, 0))[0]
        if chosen := column == descent.column:
            scene.rect(x - 13, _TOP - 18, 26, 16, theme.PICKED, radius=4)
        scene.text(x, _TOP - 10, column, 12, theme.DARK if chosen else theme.INK, bold=True)
        box = (x - 13.5, _TOP - 19, 27, 19)
        scene.area(f"column {column}", *box, choose(c=column), pick=("column", column))
    for row in range(s.mothership, _CITY):
        y = sky.centre(("A", row))[1]
        if row == s.board.skull_row:
            art.skull(scene, 14, y, 0.8)
            scene.area("skull", 0, y - 8, 24, 16, tips.rule("landing"))
        else:
            scene.text(21, y, row, 12, theme.MUTED, align="right")
        for cell in ((column, row) for column in COLUMNS):
            name = cell_name(cell)
            scene.area(f"sky {name}", *sky.box(cell), tips.cell(s, cell), pick=("ship", name))
    advice = phrase("skies.explorer-advice")
    scene.paragraph(8, _BOTTOM + 12, advice, 172, 12, theme.MUTED)


def _after(scene: Scene, descent: Descent, before: State, outcome: Outcome, width: int) -> None:
    sky, tall = _Sky(3, (width - 6 - _PLAYED_W) / 4, descent.column), _ROW_H - 8
    scene.rect(0, 4, width, tall, theme.PANEL, radius=6)
    art.worker(scene, 18, 23, Die(f"g{outcome.value}"), 26)
    falls = phrase("skies.fall-distance", n=outcome.distance)
    moves = bool(before.rows_in(descent.column))
    scene.text(36, 16, falls if moves else "—", 12, align="left", bold=True, fit=74)
    worth = phrase("skies.room-worth", n=outcome.worth)
    worth = phrase("skies.aa-gun") if outcome.worth is None else worth
    scene.text(36, 31, worth, 12, theme.MUTED, align="left", fit=74)
    _backdrop(scene, sky, outcome.after, descent.column)
    for path in _paths(descent.column, before, outcome):
        points = [sky.centre(cell, 1) for cell in path]
        if path[1][1] < _CITY and path[1] in before.board.sky:
            scene.rect(*sky.box(path[1]), stroke=theme.PICKED, radius=4)
        scene.line(points, theme.PICKED, 1.5)
        scene.circle(*points[0], 4, theme.GROUND, stroke=theme.PICKED, width=1.5)
    _ships(scene, sky, outcome.after)
    if outcome.of_kind("city-hit"):
        _hit(scene, *sky.centre((descent.column, _CITY), 1))
    exposed = phrase("skies.note-explosion")
    notes = [("exposed", exposed(cell=cell_name(at), value=n)) for at, n in outcome.exposed.items()]
    notes += [(e.kind, _SHORT[e.kind](**e.values)) for e in outcome.events if e.kind in _SHORT]
    notes = notes or [("", phrase("skies.note-nothing"))]
    if len(notes) > 4:
        notes = [*notes[:3], ("", phrase("skies.more-notes", n=len(notes) - 3))]
    for line, (kind, note) in enumerate(notes):
        colour = theme.DANGER if kind in ("city-hit", "landed") else theme.INK
        y = _BOTTOM + 8 + 13 * line
        scene.text(width / 2, y, note, 12, colour if kind else theme.MUTED, fit=width)
    if outcome.value == descent.die:
        parts.highlight(scene, 0, 4, width, tall, picked=True)
    pick = ("die", str(outcome.value))
    scene.area(" ".join(pick), 0, 4, width, tall, story(outcome), pick=pick)


def story(outcome: Outcome) -> Text:
    opening = phrase("skies.story-opening", value=outcome.value)
    return join([opening, *(event.text for event in outcome.events)])


def _paths(column: str, before: State, outcome: Outcome) -> Iterator[list[Cell]]:
    turns = {e.values["cell"]: e.values["target"][0] for e in outcome.of_kind("arrow")}
    for row in before.rows_in(column) if outcome.distance else ():
        stop = (column, row + outcome.distance)
        yield [(column, row), stop, (turns.get(cell_name(stop), column), stop[1])]


def _backdrop(scene: Scene, sky: _Sky, s: State, symbols_in: str) -> None:
    top = _TOP + _CELL_H * s.mothership
    for row in range(s.mothership + 1, _CITY):
        colour = art.sky_colour(s.board, row)
        scene.rect(sky.left, _TOP + _CELL_H * row, sky.width, _CELL_H - 1, colour)
    for column in COLUMNS[1:]:
        scene.rect(sky.box((column, 0))[0] - 0.5, top, 1, _BOTTOM - top, theme.GROUND)
    scene.rect(sky.left, top, sky.width, _CELL_H - 1, art.HULL, radius=6)
    scene.rect(sky.left, _BOTTOM - _CELL_H, sky.width, _CELL_H, art.EARTH)
    city_x = sky.left + sky.width * (0.17 if sky.played in "CDE" else 0.83)
    scene.text(city_x, _BOTTOM - _CELL_H / 2, phrase("skies.city"), 12, theme.MUTED)
    if all(row > s.mothership for _, row in s.ships):
        name = phrase("skies.mothership")
        scene.text(sky.left + sky.width / 2, top + 8, name, 12, theme.MUTED)
    scene.rect(*sky.box((sky.played, s.mothership))[:3], _BOTTOM - top, theme.fade(theme.INK, 0.13))
    scene.rect(sky.left, _TOP + _CELL_H * s.board.skull_row - 1, sky.width, 1, theme.DANGER)
    for cell, symbol in s.board.sky.items():
        if s.symbol_at(cell) and cell[0] in symbols_in:
            art.sky_symbol(scene, *sky.centre(cell, -1), symbol, 0.8)


def _ships(scene: Scene, sky: _Sky, s: State) -> None:
    for cell, colour in s.ships.items():
        art.ship(scene, *sky.centre(cell, 1), colour, 0.8)


def _hit(scene: Scene, x: float, y: float) -> None:
    scene.polygon(parts.ring(x, y, [10, 4.5] * 5), theme.DANGER)


def _chances(scene: Scene, outcomes: Sequence[Outcome]) -> None:
    heading = phrase("skies.chances-title")
    if scene.width == PHONE:
        scene.paragraph(_FIRST + 2, 14, heading, 168, 12, theme.MUTED, bold=True)
    elif scene.tall:
        scene.text(8, 2 * _ROW_H + 4, heading, 12, theme.MUTED, align="left", bold=True)
    else:
        scene.paragraph(8, _ROW_H + 16, heading, 168, 12, theme.MUTED, bold=True)
    for at, (kind, label) in enumerate(KINDS.items()):
        if scene.width == PHONE:
            x, y, wide = _FIRST - 3, 56 + 48 * at, 179
        elif scene.tall:
            x, y, wide = 2 + 224 * (at % 2), 2 * _ROW_H + 16 + 45 * (at // 2), 224
        else:
            x, y, wide = _FIRST + 179 * at, _ROW_H, 179
        values = values_with(kind, outcomes)
        scene.rect(x, y, wide - 3, 42, theme.PANEL, radius=6)
        scene.text(x + 6, y + 12, label, 12, align="left", fit=wide - 10)
        if kind in _SYMBOLS:
            art.sky_symbol(scene, x + 18, y + 30, _SYMBOLS[kind], 0.8)
        else:
            _hit(scene, x + 18, y + 30)
        colour = theme.PICKED if values else theme.MUTED
        scene.text(
            x + 34, y + 30, f"{len(values)}/{len(outcomes)}", 14, colour, align="left", bold=True
        )
        for index, value in enumerate(values):
            art.worker(scene, x + 77 + 17 * index, y + 30, Die(f"g{value}"), 15)
