"""The middle of the board: the dice in hand, and the base with its rooms and excavator."""

from __future__ import annotations

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.table import Focus
from gamecore.skies.rules import rooms
from gamecore.skies.rules.board import BASE_ROWS, COLUMNS, DEPTH, GUNS, PATH, Room
from gamecore.skies.rules.state import State
from gamecore.skies.table import art, tips
from gamecore.words.text import join, labelled, phrase

LEFT, TOP, CELL_W, CELL_H = 394, 100, 66, 56
WIDE = CELL_W * len(COLUMNS)
_PICK_FIRST = phrase("skies.pick-first")


def centre(space: str) -> tuple[float, float]:
    return LEFT + CELL_W * (COLUMNS.index(space[0]) + 0.5), TOP + CELL_H * (int(space[1]) - 0.5)


def picked_die(s: State, focus: Focus) -> str | None:
    """The last die needs no picking."""
    if len(s.hand) == 1 and focus.moves:
        return s.hand[0]
    return focus.picked[0] if focus.picked and focus.picked[0] in s.hand else None


def move_at(s: State, focus: Focus, space: str) -> str | None:
    """The move that a click on a space tries, legal or not."""
    if s.phase == "dice":
        die = picked_die(s, focus)
        if die is None and space in s.workers and space in s.board.rooms:
            return f"use {space}"
        return f"place {die} {space}" if die else None
    if s.phase == "robot":
        return f"scrap {space}" if space in s.robots else f"robot {space}"
    if s.phase == "spawn":
        return f"spawn {space[0]}"
    if s.digger and space in (s.digger, s.excavator):
        return "dig"
    room = s.board.rooms.get(space)
    return f"use {room.spaces[0] if room else space}"


def draw(scene: Scene, s: State, focus: Focus, column: str | None) -> None:
    _hand(scene, s, focus)
    scene.rect(LEFT - 2, TOP - 2, WIDE + 4, CELL_H * BASE_ROWS + 4, art.ROCK, radius=6)
    path = [centre(space) for space in PATH]
    scene.line(path, "#5c4330", 14)
    scene.line(path[: DEPTH[s.excavator] + 1], "#59637a", 14)
    for room in dict.fromkeys(s.board.rooms.values()):
        _room(scene, s, room)
    for letter in COLUMNS:
        colour = theme.PICKED if letter == column else theme.INK
        filled = any(space[0] == letter for space in s.workers)
        label = f"{letter} ✓" if filled and s.phase in ("dice", "roll") else letter
        scene.text(centre(f"{letter}1")[0], TOP - 12, label, 13, colour, bold=True)
    for row in range(1, BASE_ROWS + 1):
        scene.text(LEFT - 10, centre(f"A{row}")[1], row, 10, theme.MUTED)
    for space in PATH:
        _space(scene, s, focus, space)
    with scene.piece(*centre(s.excavator), key="excavator"):
        art.excavator(scene, 0, -6, -1 if int(s.excavator[1]) % 2 else 1, 1.25)
    if column:
        x = centre(f"{column}1")[0] - CELL_W / 2
        scene.rect(
            x, TOP - 22, CELL_W, CELL_H * BASE_ROWS + 24, theme.fade(theme.INK, 0.1), radius=4
        )


def _hand(scene: Scene, s: State, focus: Focus) -> None:
    title = phrase("skies.new-robot") if s.building else phrase("skies.your-dice")
    parts.panel(scene, LEFT - 2, 4, WIDE + 4, 72, title)
    if s.building:
        art.robot(scene, LEFT + WIDE / 2, 47, s.building, size=40)
    elif not s.hand and not s.to_roll:
        scene.text(LEFT + WIDE / 2, 46, phrase("skies.none-to-place"), 12, theme.MUTED)
    for index, colour in enumerate(s.to_roll):
        fill = theme.INK if colour == "w" else theme.GREY
        parts.die(scene, LEFT + CELL_W * (index + 0.5), 48, 40, "?", fill)
    for index, die in enumerate(s.hand):
        x, pick = LEFT + CELL_W * (index + 0.5), (die, str(index))
        if focus.moves and s.phase == "dice":
            picked = focus.picked == pick or len(s.hand) == 1
            if picked or not focus.picked:
                parts.highlight(scene, x - 25, 23, 50, 50, picked=picked)
        art.worker(scene, x, 48, die, 40)
        rule = tips.rule("reroll" if die[0] == "w" else "descent")
        scene.area(
            f"die {index}", x - 30, 20, 60, 56, labelled(tips.BOOK.word(die), rule), pick=pick
        )


def _room(scene: Scene, s: State, room: Room) -> None:
    x, y = centre(room.spaces[0])
    left, top = x - CELL_W / 2 + 4, y - CELL_H / 2 + 3
    width, colour = CELL_W * len(room.spaces) - 8, art.ROOM_COLOURS[room.kind]
    fill = theme.blend(theme.DARK, colour, 0.22)
    scene.rect(left, top, width, CELL_H - 6, fill, stroke=colour, width=1.5, radius=6)
    for space in room.spaces:
        if space not in s.workers and space not in s.robots and space != s.excavator:
            art.room_icon(scene, centre(space)[0], y - 6, room.kind, 1.25)
        if not s.excavated(space):
            x = centre(space)[0]
            scene.rect(x - CELL_W / 2, top - 2, CELL_W, CELL_H - 2, theme.fade(art.ROCK, 0.62))
    if any(space in s.workers or space in s.robots for space in room.spaces):
        art.room_icon(scene, left + 7, top + 9, room.kind, 0.55)
    if room.modifier:
        art.modifier(scene, left + 13, y + 17, room.modifier)
    if room.cost:
        art.bolt(scene, left + width - 18, y + 17, 0.65)
        scene.text(left + width - 8, y + 17, room.cost, 11, theme.YELLOW, bold=True)


def _space(scene: Scene, s: State, focus: Focus, space: str) -> None:
    x, y = centre(space)
    left, top = x - CELL_W / 2, y - CELL_H / 2
    if space in GUNS:
        scene.rect(
            left + 4, top + 3, CELL_W - 8, CELL_H - 6, theme.RAISED, stroke=theme.LINE, radius=6
        )
        art.gun(scene, x, y - 7, 1.2)
        scene.text(x, y + 17, phrase("skies.fall-1"), 10, theme.MUTED)
    steps = DEPTH[space] - DEPTH[s.excavator]
    if 0 < steps <= 6 and s.phase == "dice" and not s.digger:
        art.steps_badge(scene, left + CELL_W - 14, top + 13, steps)
    move = move_at(s, focus, space)
    if move in focus.moves and s.phase != "spawn":
        _brackets(scene, x, y)
    elif focus.moves and move and move.startswith(("place", "robot")):
        scene.rect(left, top, CELL_W, CELL_H, theme.fade(theme.DARK, 0.45))
    tip = tips.space(s, space)
    if space in s.workers:
        art.worker(scene, x, y - 7, s.workers[space], 29)
    elif space in s.robots:
        art.robot(scene, x, y - 7, s.robots[space], space in s.exhausted, 28)
        tip = join([tip, tips.rule("exhausted" if space in s.exhausted else "robot-wear")])
    scene.area(f"base {space}", left, top, CELL_W, CELL_H, tip, move=move, why=_PICK_FIRST)


def _brackets(scene: Scene, x: float, y: float) -> None:
    """Corners rather than a frame, so that a room of several spaces still reads as one."""
    for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        cx, cy = x + dx * (CELL_W / 2 - 2.5), y + dy * (CELL_H / 2 - 2)
        scene.line([(cx - dx * 11, cy), (cx, cy), (cx, cy - dy * 11)], theme.LEGAL, 3)


def ghost(scene: Scene, after: State, space: str) -> None:
    """The die that would be placed, and what its room would be worth."""
    x, y = centre(space)
    art.worker(scene, x, y - 7, after.workers[space], 29)
    room = after.board.rooms.get(space)
    if room and not rooms.filling_refusal(after, room):
        scene.rect(x - 18, y - 39, 36, 17, theme.PICKED, radius=8)
        scene.text(x, y - 30.5, f"= {rooms.value_of(after, room)}", 12, theme.DARK, bold=True)
