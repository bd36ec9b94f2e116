"""The mothership, the sky, the ships and the city."""

from __future__ import annotations

from collections.abc import Sequence

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene, stamp
from gamecore.draw.shapes import Box, Pose
from gamecore.draw.table import Focus
from gamecore.engine.events import Entry
from gamecore.skies.rules.board import COLUMNS, SKY_ROWS, Action, Cell, cell_name
from gamecore.skies.rules.pieces import Ship
from gamecore.skies.rules.state import Stage, State
from gamecore.skies.table import art, tips
from gamecore.words.text import phrase

LEFT, TOP, CELL_W, CELL_H = 26, 24, 60, 22
"""`TOP` is the top of row 0."""
WIDE, EDGE_W = CELL_W * len(COLUMNS), 50
CITY_TOP = TOP + CELL_H * (SKY_ROWS + 1)
_BOTTOM = CITY_TOP + 40
_SKYLINE = (9, 16, 12, 20, 8, 14, 18, 10, 15, 21, 11, 7, 17, 13, 19, 9, 14, 10, 16, 8)


def centre(cell: Cell) -> tuple[float, float]:
    row = min(cell[1], SKY_ROWS + 1)
    return LEFT + CELL_W * (COLUMNS.index(cell[0]) + 0.5), TOP + CELL_H * (row + 0.5)


def draw(scene: Scene, s: State, focus: Focus, column: str | None) -> None:
    """`column` is the one that the pointer is on, here or in the base."""
    # A beginner's first sky is bare: covering the symbols would cover the ships too.
    bare = "symbols" in focus.hidden and "symbols" not in focus.lit
    _tiles(scene, s, bare)
    _edge(scene, s, focus)
    _city(scene, s, column)
    _mothership(scene, s, focus)
    top = TOP + CELL_H * s.mothership
    scene.part("sky", LEFT, top, WIDE, CITY_TOP - top)
    for letter in COLUMNS:
        box = Box(centre((letter, 0))[0] - CELL_W / 2, top, CELL_W, _BOTTOM - top)
        scene.part(f"column {letter}", *box)
        if letter == column:
            scene.rect(*box, theme.fade(theme.INK, 0.13), radius=4)
    origins = _origins(s, [(e.kind, None, e.values) for e in focus.events])
    for cell, colour in s.ships.items():
        origin = Pose(*centre(origins[cell])) if cell in origins else None
        symbol = not bare and s.symbol_at(cell)
        with scene.piece(*centre(cell), origin=origin):
            art.ship(scene, 10 if symbol else 0, 0, colour, 1.2)


def drop_points(scene: Scene, s: State) -> None:
    """A whole column takes the click. These areas come last, so that a hint is drawn on them."""
    for column in COLUMNS if s.phase == Stage.SPAWN else ():
        x, y = centre((column, s.mothership))
        box = Box(x - CELL_W / 2, y - CELL_H / 2, CELL_W, CELL_H)
        scene.area(
            f"drop {column}", *box, tips.cell(s, (column, s.mothership)), move=f"spawn {column}"
        )


def ghosts(scene: Scene, s: State, entries: Sequence[Entry]) -> None:
    """Where the ships would land, given the events of a move that has not been played."""
    for kind, after, values in entries:
        if kind == "descended":
            column, distance = values["column"], values["distance"]
            turns = {v["cell"]: _cell(v["target"]) for k, _, v in entries if k == "arrow"}
            for row in s.rows_in(column):
                stop = (column, row + distance)
                path = [(column, row), stop, turns.get(cell_name(stop), stop)]
                points = [(x + 19, y) for x, y in map(centre, path)]
                scene.line(points, theme.fade(theme.PICKED, 0.8), 1.5)
                art.ship(scene, *points[-1], s.ships[column, row], 1.1, ghost=True)
        elif kind == "mothership-descended":
            y = TOP + CELL_H * after.mothership
            scene.rect(LEFT, y, WIDE, CELL_H, theme.fade(art.PINK, 0.25), stroke=art.PINK)
        elif kind == "city-hit":
            x, y = centre((values["column"], SKY_ROWS + 1))
            scene.polygon(parts.ring(x - 14, y, [11, 5] * 5), theme.DANGER)
        elif kind.endswith("shot-down"):
            x, y = centre(_cell(values["cell"]))
            scene.circle(x + 9, y, 14, stroke=theme.DANGER, width=2.5)


def _cell(name: str) -> Cell:
    return name[0], int(name[1:])


def _origins(s: State, entries: Sequence[Entry]) -> dict[Cell, Cell]:
    """Where each ship stood before these events, found by playing them backwards."""
    origins = {cell: cell for cell in s.ships}
    for kind, _, values in reversed(entries):
        for cell, (column, row) in origins.items():
            if kind == "arrow" and (column, row) == _cell(values["target"]):
                origins[cell] = _cell(values["cell"])
            elif kind == "descended" and column == values["column"]:
                origins[cell] = column, row - values["distance"]
            elif kind == "mothership-descended" and row == values["row"]:
                origins[cell] = column, row - 1
    return {cell: origin for cell, origin in origins.items() if cell != origin}


def _tiles(scene: Scene, s: State, bare: bool) -> None:
    top = TOP + CELL_H * (s.mothership + 1)
    for row in range(s.mothership + 1, SKY_ROWS + 1):
        y = TOP + CELL_H * row
        scene.rect(LEFT, y, WIDE, CELL_H - 1, art.sky_colour(s.board, row))
        scene.text(LEFT - 6, y + CELL_H / 2, row, 12, theme.MUTED, align="right")
    for gap in range(1, len(COLUMNS)):
        scene.rect(LEFT + CELL_W * gap - 0.5, top, 1, CITY_TOP - top, theme.GROUND)
    scene.part("symbols", *((0, 0, 0, 0) if bare else (LEFT, top, WIDE, CITY_TOP - top)))
    for row in range(s.mothership, SKY_ROWS + 1):
        for column in COLUMNS:
            _space(scene, s, (column, row), bare)


def _space(scene: Scene, s: State, cell: Cell, bare: bool) -> None:
    (x, y), name = centre(cell), f"sky {cell_name(cell)}"
    if not bare and (symbol := s.symbol_at(cell)):
        if cell in s.ships:  # one plate, since the ship is drawn beside what it stands on
            scene.rect(x - 28, y - 11, 56, 21, theme.fade(theme.INK, 0.22), radius=10)
        art.sky_symbol(scene, x - 16 if cell in s.ships else x, y, symbol, 0.92)
    box = Box(x - CELL_W / 2, y - CELL_H / 2, CELL_W, CELL_H)
    move = f"spawn {cell[0]}" if s.phase == Stage.SPAWN else None
    scene.area(name, *box, cell_name(cell) if bare else tips.cell(s, cell), move=move)
    scene.part(name, *box)


def _edge(scene: Scene, s: State, focus: Focus) -> None:
    """The action of the mothership's own row is shown only while it is being told."""
    told = any("action" in event.parts for event in focus.events) or "action" in focus.lit
    top = TOP + CELL_H * s.mothership
    scene.part("edge", LEFT + WIDE + 3, top, EDGE_W - 2, CITY_TOP - top)
    for row, (action, amount) in s.board.edge.items():
        box = Box(LEFT + WIDE + 3, TOP + CELL_H * row, EDGE_W - 2, CELL_H - 1)
        if row == s.mothership:
            scene.part("action", *box)
        if row > s.mothership or (row == s.mothership and (told or action == Action.SKULL)):
            outline = theme.MUTED if row == s.mothership + 1 else None
            scene.rect(*box, theme.RAISED, stroke=outline, radius=4)
            art.edge_action(scene, *box.centre, action, amount)
            scene.area(f"edge {row}", *box, tips.edge(row, action, amount))
            scene.part("skull" if action == Action.SKULL else f"edge {row}", *box)


def _mothership(scene: Scene, s: State, focus: Focus) -> None:
    y, right = TOP + CELL_H * s.mothership, LEFT + WIDE
    hull = [(LEFT, y + CELL_H), (LEFT - 3, y), (LEFT + 18, y - 21)]
    hull += [(right - 18, y - 21), (right + 2, y), (right, y + CELL_H)]
    scene.polygon(hull, art.HULL, stroke="#8a72d0", width=1.5)
    waiting = [Ship.PURPLE] * s.waiting_purple + [Ship.WHITE] * s.waiting_white
    name = phrase("skies.mothership-title")
    if waiting:
        scene.text(LEFT + 20, y - 11, phrase("skies.waiting"), 12, align="left")
    else:
        scene.text(LEFT + WIDE / 2, y - 11, name, 12, "#d9ccff", bold=True)
    for index, colour in enumerate(waiting):
        art.ship(scene, LEFT + 98 + 22 * index, y - 11, colour, 0.75)
    scene.text(LEFT - 6, y + CELL_H / 2, s.mothership, 12, theme.MUTED, align="right")
    scene.area("mothership", LEFT, y - 21, WIDE, 21, tips.rule("mothership"))
    scene.part("mothership", LEFT, y - 21, WIDE, 21 + CELL_H)
    for column in COLUMNS:
        x = centre((column, 0))[0]
        scene.rect(x - 21, y + 1, 42, CELL_H - 2, "#251c45", radius=9)
        if f"spawn {column}" in focus.moves:
            parts.highlight(scene, x - 23, y, 46, CELL_H)
            scene.arrow((x + 12, y + 4), (x + 12, y + 18), theme.LEGAL)
        if (column, s.mothership) not in s.ships:
            scene.text(x, y + CELL_H / 2, column, 12, theme.MUTED, bold=True)


@stamp
def _skyline(scene: Scene, damage: int, fatal_hit: int, column: str | None) -> None:
    ground = CITY_TOP + 22
    scene.rect(LEFT, CITY_TOP, WIDE, 22, "#46699a")
    for index, height in enumerate(_SKYLINE):
        ruined = index * 7 % len(_SKYLINE) < damage * len(_SKYLINE) / fatal_hit
        x, tall = LEFT + 1 + index * WIDE / len(_SKYLINE), height / 2 if ruined else height
        scene.rect(x, ground - tall, 12.5, tall, "#7a2e2e" if ruined else "#151d30")
        if not ruined:
            scene.rect(x + 4, ground - tall + 3, 3, 3, theme.YELLOW)
    scene.rect(LEFT, ground, WIDE, 18, art.EARTH)
    for letter in COLUMNS:
        colour = theme.PICKED if letter == column else theme.INK
        scene.text(centre((letter, 0))[0], ground + 9, letter, 13, colour, bold=True)
    scene.text(
        LEFT + WIDE + 6, CITY_TOP + 12, phrase("skies.city-title"), 12, theme.MUTED, align="left"
    )


def _city(scene: Scene, s: State, column: str | None) -> None:
    _skyline(scene, s.damage, s.board.fatal_hit, column)
    scene.area("city", LEFT, CITY_TOP, WIDE, 40, tips.rule("city-hit"))
    scene.part("city", LEFT, CITY_TOP, WIDE, 40)
