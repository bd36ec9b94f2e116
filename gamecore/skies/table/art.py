"""Our own pictures of the pieces and symbols. Each is drawn centred on (x, y)."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene, stamp
from gamecore.draw.shapes import Box
from gamecore.skies.rules.board import (
    ARROWS,
    COLUMNS,
    MOTHERSHIP_SYMBOL,
    SKY_ROWS,
    Action,
    Board,
    RoomKind,
)
from gamecore.skies.rules.pieces import GREY, WHITE, Die, Ship

SKY_TOP, SKY_BOTTOM = "#141c3a", "#2b4d7c"
HULL, EARTH, ROCK = "#4a3a78", "#3a2a20", "#3d2e22"
PINK = "#ff8ad0"
ROOM_COLOURS = {
    RoomKind.ENERGY: theme.YELLOW,
    RoomKind.FIGHTER: theme.RED,
    RoomKind.RESEARCH: theme.GREEN,
    RoomKind.ROBOT: theme.BLUE,
}
COLUMN_COLOURS = dict(
    zip(COLUMNS, ("#6fd6ff", "#ffb870", "#a6e887", "#ff9ed2", "#c4b0ff"), strict=True)
)
"""A column has one colour, in the sky and in the base."""
_DIE_COLOURS = {GREY: ("#667085", theme.INK), WHITE: ("#ffffff", theme.DARK)}


def sky_colour(board: Board, row: int) -> str:
    """Lighter towards the city, and reddened on a hard tile."""
    hard = board.is_hard(row)
    return theme.blend(theme.blend(SKY_TOP, SKY_BOTTOM, row / SKY_ROWS), "#6e1f3c", 0.4 * hard)


@stamp
def column_tab(scene: Scene, box: Box, column: str, filled: bool, ships: int = 0) -> None:
    """A column's name. Over the base, it also counts the `ships` that a die there would move."""
    (x, y), label = box.centre, f"{column} ✓" if filled else column
    scene.rect(box.x + 1, box.y, box.w - 2, box.h, COLUMN_COLOURS[column], radius=4)
    scene.text(x - 16 if ships else x, y, label, 13, theme.DARK, bold=True)
    if ships:
        ship(scene, x + 3, y, Ship.PURPLE, 0.7)
        scene.text(x + 19, y, ships, 12, theme.DARK, bold=True)


@stamp
def ship(scene: Scene, x: float, y: float, colour: Ship, k: float = 1, ghost: bool = False) -> None:
    """Purple ships are darts and white ones saucers, so that colour is not the only difference."""
    paint = "#a55bff" if colour == Ship.PURPLE else theme.INK
    if colour == Ship.PURPLE:
        outline = parts.scaled(
            x, y, k, (0, 9), (-12, -3), (-11, -9), (-4, -4), (4, -4), (11, -9), (12, -3)
        )
    else:
        outline = parts.scaled(
            x, y, k, (-13, 2), (-7, -2), (-4, -8), (4, -8), (7, -2), (13, 2), (7, 7), (-7, 7)
        )
    if ghost:
        scene.polygon(outline, theme.fade(paint, 0.35), stroke=theme.PICKED, width=1.5)
    else:
        # A bright rim sets the pieces apart from the symbols printed under them.
        scene.polygon(outline, paint, stroke=theme.INK, width=0.8 * k)
        scene.circle(x, y + k, 2.4 * k, theme.DARK)


@stamp
def sky_symbol(scene: Scene, x: float, y: float, symbol: str, k: float = 1) -> None:
    """An arrow, a mothership symbol or an explosion, as the pack writes them."""
    if symbol in ARROWS:
        way = ARROWS[symbol]
        scene.arrow((x - 9 * way * k, y), (x + 10 * way * k, y), "#8fd3ff", 2.4 * k)
    elif symbol == MOTHERSHIP_SYMBOL:
        hull = parts.scaled(x, y, k, (-11, -2), (-6, -8), (6, -8), (11, -2))
        scene.polygon(hull, theme.fade(PINK, 0.3), stroke=PINK, width=1.2)
        scene.line(parts.scaled(x, y, k, (-5, 2), (0, 7), (5, 2)), PINK, 2 * k)
    else:
        scene.polygon(parts.ring(x, y, [11.5 * k, 8.5 * k] * 7), theme.ORANGE)
        scene.text(x, y, symbol, 12, theme.DARK, bold=True)


def skull(scene: Scene, x: float, y: float, k: float = 1, colour: str = theme.DANGER) -> None:
    scene.circle(x, y - 1.5 * k, 7 * k, colour)
    scene.rect(x - 4 * k, y + 2 * k, 8 * k, 6 * k, colour)
    for side in (-1, 1):
        scene.circle(x + 2.9 * side * k, y - k, 2 * k, theme.DARK)


def bolt(scene: Scene, x: float, y: float, k: float = 1, colour: str = theme.YELLOW) -> None:
    scene.polygon(
        parts.scaled(x, y, k, (3, -9), (-6, 2), (-1, 2), (-3, 9), (6, -2), (1, -2)), colour
    )


@stamp
def room_icon(scene: Scene, x: float, y: float, kind: RoomKind, k: float = 1) -> None:
    colour = ROOM_COLOURS[kind]
    if kind == RoomKind.ENERGY:
        bolt(scene, x, y, k)
    elif kind == RoomKind.FIGHTER:
        jet = (0, -9), (2, -1), (9, 5), (2, 4), (4, 9), (-4, 9), (-2, 4), (-9, 5), (-2, -1)
        scene.polygon(parts.scaled(x, y, k, *jet), colour)
    elif kind == RoomKind.RESEARCH:
        flask = (-4, -9), (4, -9), (2.5, -7), (2.5, -2), (8, 9), (-8, 9), (-2.5, -2), (-2.5, -7)
        scene.polygon(parts.scaled(x, y, k, *flask), colour)
    else:
        scene.rect(x - 8 * k, y - 4 * k, 16 * k, 12 * k, colour, radius=3 * k)
        scene.rect(x - k, y - 9 * k, 2 * k, 6 * k, colour)
        for side in (-1, 1):
            scene.circle(x + 3.5 * side * k, y + k, 2 * k, theme.DARK)


@stamp
def gun(scene: Scene, x: float, y: float, k: float = 1) -> None:
    scene.line(parts.scaled(x, y, k, (0, 3), (7, -8)), theme.MUTED, 3.5 * k)
    scene.polygon(parts.scaled(x, y, k, (-9, 9), (-5, 0), (5, 0), (9, 9)), theme.MUTED)


@stamp
def excavator(scene: Scene, x: float, y: float, way: int = 1, k: float = 1) -> None:
    """Its drill points right, or left when `way` is -1."""
    scene.polygon(parts.scaled(x, y, k, (5 * way, -8), (20 * way, 0), (5 * way, 8)), theme.INK)
    body = parts.scaled(
        x, y, k, (-16 * way, -5), (-9 * way, -10), (5 * way, -10), (5 * way, 7), (-16 * way, 7)
    )
    scene.polygon(body, theme.ORANGE, stroke=theme.DARK)
    for wheel in (-12, -5, 2):
        scene.circle(x + wheel * way * k, y + 8 * k, 3.4 * k, theme.DARK, stroke=theme.MUTED)


@stamp
def edge_action(scene: Scene, x: float, y: float, action: Action, amount: int) -> None:
    if action == Action.SKULL:
        skull(scene, x, y)
        return
    if action == Action.WHITE:
        ship(scene, x - 10, y, Ship.WHITE, 0.7)
    elif action == Action.EXCAVATOR:
        excavator(scene, x - 11, y, k=0.55)
    elif action == Action.RESEARCH:
        room_icon(scene, x - 10, y, RoomKind.RESEARCH, 0.8)
    else:
        scene.polygon(parts.ring(x - 10, y, [9, 4] * 5), theme.DANGER)
    sign = "+" if action in (Action.WHITE, Action.DAMAGE) else "−"
    scene.text(x + 12, y, f"{sign}{amount}", 12, bold=True)


@stamp
def worker(scene: Scene, x: float, y: float, die: Die, size: float = 32) -> None:
    """A white die carries a corner mark, since it forces a reroll."""
    parts.die(scene, x, y, size, die.pips, *_DIE_COLOURS[die.colour])
    if die.colour == WHITE:
        corner = x + size * 0.46, y - size * 0.46
        scene.circle(*corner, size * 0.19, theme.DARK, stroke=theme.INK)
        turn = parts.ring(*corner, [size * 0.1] * 12, turn=-30)[:10]
        scene.line(turn, theme.INK, size * 0.03)
        scene.polygon(parts.ring(*turn[-1], [size * 0.07] * 3, turn=-20), theme.INK)


def robot(
    scene: Scene, x: float, y: float, value: int, exhausted: bool = False, size: float = 30
) -> None:
    """A numeral rather than pips, and askew when it is exhausted."""
    with scene.piece(x, y, 25 if exhausted else 0):
        parts.die(scene, 0, 0, size, value, "#2f7fd6", theme.INK, pips=False)


def modifier(scene: Scene, x: float, y: float, amount: int) -> None:
    scene.text(x, y, f"{amount:+}".replace("-", "−"), 12, bold=True)


@stamp
def steps_badge(scene: Scene, x: float, y: float, steps: int = 3) -> None:
    scene.circle(x, y, 8.5, EARTH, stroke=theme.ORANGE)
    scene.text(x, y, steps, 12, theme.ORANGE, bold=True)


def next_price(scene: Scene, x: float, y: float) -> None:
    scene.rect(x - 18, y - 9, 36, 18, theme.RAISED, stroke=theme.GREEN, radius=4)
    scene.text(x, y, 3, 12)
