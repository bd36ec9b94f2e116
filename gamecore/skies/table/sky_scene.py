"""The mothership, the sky, the ships and the city."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene, stamp
from gamecore.draw.shapes import Box
from gamecore.draw.table import Focus
from gamecore.engine.events import Entry
from gamecore.skies.rules.board import COLUMNS, SKY_ROWS, Action, Cell, cell_name
from gamecore.skies.rules.pieces import Ship
from gamecore.skies.rules.state import Stage, State
from gamecore.skies.table import art, tips
from gamecore.skies.table.layout import CITY_ROW, LETTERS, SKYLINE, layout_of
from gamecore.skies.table.motion import Arrival, cell_named
from gamecore.words.text import phrase

_HEIGHTS = (9, 16, 12, 20, 8, 14, 18, 10, 15, 21, 11, 7, 17, 13, 19, 9, 14, 10, 16, 8)
_DECK = 21
"""The height of the mothership above its drop points."""


def draw(scene: Scene, s: State, focus: Focus, column: str | None) -> None:
    """All but the ships. `column` is the one that the pointer is on, here or in the base."""
    at = layout_of(scene)
    _tiles(scene, s, _is_bare(focus))
    _edge(scene, s, focus)
    _city(scene, s)
    _mothership(scene, s, focus)
    scene.part("sky", *Box.around([at.row(s.mothership), at.row(SKY_ROWS)]))
    for letter in COLUMNS:
        top, foot = at.cell((letter, s.mothership)), at.cell((letter, CITY_ROW))
        tab = Box(foot.x, foot.y + SKYLINE, foot.w, LETTERS)
        scene.part(f"column {letter}", *Box.around([top, tab]))
        if letter == column:
            scene.rect(*Box.around([top, tab]), theme.fade(theme.INK, 0.13), radius=4)
        art.column_tab(scene, tab, letter, scene.tall and is_filled(s, letter))


def is_filled(s: State, column: str) -> bool:
    return s.phase in (Stage.DICE, Stage.ROLL) and any(at[0] == column for at in s.workers)


def _is_bare(focus: Focus) -> bool:
    """A beginner's first sky has no symbols: covering them would cover the ships too."""
    return "symbols" in focus.hidden and "symbols" not in focus.lit


def ships(scene: Scene, s: State, focus: Focus, arrivals: Mapping[str, Arrival]) -> None:
    at, index = layout_of(scene), 0
    for cell, colour in s.ships.items():
        beside = not _is_bare(focus) and s.symbol_at(cell)
        with scene.piece(
            *at.cell(cell).centre, **arrivals.get(cell_name(cell), Arrival())._asdict()
        ):
            art.ship(scene, 10 * at.k if beside else 0, 0, colour, 1.2 * at.k)
    for colour, count in ((Ship.PURPLE, s.waiting_purple), (Ship.WHITE, s.waiting_white)):
        for nth in range(count):
            # Ships come and go at the front, so those that stay keep their number from the back.
            key, arrival = f"{colour} {count - nth}", arrivals.get(f"bay {colour} {nth}", Arrival())
            with scene.piece(*at.in_bay(s.mothership, index), key=key, **arrival._asdict()):
                art.ship(scene, 0, 0, colour, 0.75 * at.k)
            index += 1


def drop_points(scene: Scene, s: State) -> None:
    """A whole column takes the click. These areas come last, so that a hint is drawn on them."""
    for column in COLUMNS if s.phase == Stage.SPAWN else ():
        cell = column, s.mothership
        box = layout_of(scene).cell(cell)
        scene.area(f"drop {column}", *box, tips.cell(s, cell), move=f"spawn {column}")


def ghosts(scene: Scene, s: State, entries: Sequence[Entry]) -> None:
    """Where the ships would land, given the events of a move that has not been played."""
    at = layout_of(scene)
    for kind, after, values in entries:
        if kind == "descended":
            column, distance = values["column"], values["distance"]
            turns = {v["cell"]: cell_named(v["target"]) for k, _, v in entries if k == "arrow"}
            for row in s.rows_in(column):
                stop = (column, row + distance)
                path = [(column, row), stop, turns.get(cell_name(stop), stop)]
                points = [(x + 19 * at.k, y) for x, y in (at.cell(cell).centre for cell in path)]
                scene.line(points, theme.fade(theme.PICKED, 0.8), 1.5)
                art.ship(scene, *points[-1], s.ships[column, row], 1.1 * at.k, ghost=True)
        elif kind.startswith("mothership-descended"):
            scene.rect(*at.row(after.mothership), theme.fade(art.PINK, 0.25), stroke=art.PINK)
        elif kind == "city-hit":
            x, y = at.cell((values["column"], CITY_ROW)).centre
            scene.polygon(parts.ring(x - 14, y, [11, 5] * 5), theme.DANGER)
        elif kind.endswith("shot-down"):
            x, y = at.cell(cell_named(values["cell"])).centre
            scene.circle(x + 9 * at.k, y, 14 * at.k, stroke=theme.DANGER, width=2.5)


def _tiles(scene: Scene, s: State, bare: bool) -> None:
    at = layout_of(scene)
    for row in range(s.mothership, CITY_ROW):
        box = at.row(row)
        scene.text(box.x - 4, box.centre[1], row, 12, theme.MUTED, align="right")
        if row > s.mothership:
            scene.rect(*box[:3], box.h - 1, art.sky_colour(s.board, row))
    for column in COLUMNS:
        box = Box.around([at.cell((column, row)) for row in (s.mothership + 1, SKY_ROWS)])
        scene.rect(*box, theme.fade(art.COLUMN_COLOURS[column], 0.08))
        scene.rect(box.x - 0.5, box.y, 1, box.h, theme.GROUND)
    under = Box.around([at.row(s.mothership + 1), at.row(SKY_ROWS)])
    scene.part("symbols", *((0, 0, 0, 0) if bare else under))
    for row in range(s.mothership, CITY_ROW):
        for column in COLUMNS:
            _space(scene, s, (column, row), bare)


def _space(scene: Scene, s: State, cell: Cell, bare: bool) -> None:
    at, name = layout_of(scene), f"sky {cell_name(cell)}"
    box = at.cell(cell)
    if not bare and (symbol := s.symbol_at(cell)):
        x, y = box.centre
        if cell in s.ships:  # one plate, since the ship is drawn beside what it stands on
            scene.rect(
                box.x + 2, box.y, box.w - 4, box.h - 1, theme.fade(theme.INK, 0.22), radius=10
            )
        art.sky_symbol(scene, x - 16 * at.k if cell in s.ships else x, y, symbol, 0.92 * at.k**0.5)
    move = f"spawn {cell[0]}" if s.phase == Stage.SPAWN else None
    scene.area(name, *box, cell_name(cell) if bare else tips.cell(s, cell), move=move)
    scene.part(name, *box)


def _edge(scene: Scene, s: State, focus: Focus) -> None:
    """The action of the mothership's own row is shown only in the move that brings it about."""
    at = layout_of(scene)
    kinds = [event.kind for event in focus.events]
    acting = "rooms-ended" in kinds[:-1] or any("action" in event.parts for event in focus.events)
    told = acting or "action" in focus.lit
    scene.part("edge", *Box.around([at.edge(s.mothership), at.edge(SKY_ROWS)]))
    for row, (action, amount) in s.board.edge.items():
        box = at.edge(row)
        if row == s.mothership:
            scene.part("action", *box)
        if row > s.mothership or (row == s.mothership and (told or action == Action.SKULL)):
            outline = {s.mothership: theme.TRAIL, s.mothership + 1: theme.MUTED}.get(row)
            scene.rect(*box, theme.RAISED, stroke=outline, radius=4)
            art.edge_action(scene, *box.centre, action, amount)
            scene.area(f"edge {row}", *box, tips.edge(row, action, amount))
            scene.part("skull" if action == Action.SKULL else f"edge {row}", *box)


def _mothership(scene: Scene, s: State, focus: Focus) -> None:
    at = layout_of(scene)
    row = at.row(s.mothership)
    with scene.piece(row.x, row.y, key="mothership"):
        hull = [(0, row.h), (-2, 0), (18, -_DECK), (row.w - 18, -_DECK), (row.w + 2, 0), row[2:]]
        scene.polygon(hull, art.HULL, stroke="#8a72d0", width=1.5)
        if s.waiting_purple or s.waiting_white:
            scene.text(20, -11, phrase("skies.waiting"), 12, align="left")
        else:
            scene.text(row.w / 2, -11, phrase("skies.mothership-title"), 12, "#d9ccff", bold=True)
        for column in COLUMNS:
            x = at.cell((column, 0)).centre[0] - row.x
            scene.rect(x - 21, 1, 42, row.h - 2, "#251c45", radius=9)
            if f"spawn {column}" in focus.moves:
                parts.highlight(scene, x - 23, 0, 46, row.h)
                scene.arrow((x + 12, 4), (x + 12, row.h - 4), theme.LEGAL)
            if (column, s.mothership) not in s.ships:
                scene.text(x, row.h / 2, column, 12, art.COLUMN_COLOURS[column], bold=True)
    scene.area("mothership", row.x, row.y - _DECK, row.w, _DECK, tips.rule("mothership"))
    scene.part("mothership", row.x, row.y - _DECK, row.w, _DECK + row.h)


@stamp
def _skyline(scene: Scene, box: Box, damage: int, fatal_hit: int) -> None:
    scene.rect(*box, "#46699a")
    pitch = box.w / len(_HEIGHTS)
    for index, height in enumerate(_HEIGHTS):
        ruined = index * 7 % len(_HEIGHTS) < damage * len(_HEIGHTS) / fatal_hit
        x, tall = box.x + 1 + index * pitch, height / 2 if ruined else height
        scene.rect(x, box.bottom - tall, pitch - 2.5, tall, "#7a2e2e" if ruined else "#151d30")
        if not ruined:
            scene.rect(x + 4, box.bottom - tall + 3, 3, 3, theme.YELLOW)
    name = phrase("skies.city-title")
    scene.text(box.right + 6, box.y + 12, name, 12, theme.MUTED, align="left")


def _city(scene: Scene, s: State) -> None:
    box = layout_of(scene).row(CITY_ROW)._replace(h=SKYLINE)
    _skyline(scene, box, s.damage, s.board.fatal_hit)
    scene.area("city", *box[:3], SKYLINE + LETTERS, tips.rule("city-hit"))
    scene.part("city", *box[:3], SKYLINE + LETTERS)
