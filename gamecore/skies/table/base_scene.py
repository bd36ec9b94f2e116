"""The dice in hand, and the base with its rooms and excavator."""

from __future__ import annotations

from contextlib import AbstractContextManager

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.draw.table import Focus
from gamecore.skies.rules import rooms
from gamecore.skies.rules.board import BASE_ROWS, COLUMNS, DEPTH, GUNS, PATH, Room
from gamecore.skies.rules.pieces import FACES, WHITE, Die
from gamecore.skies.rules.state import Stage, State
from gamecore.skies.table import art, sky_scene, tips
from gamecore.words.text import join, labelled, phrase

LEFT, TOP, CELL_W, CELL_H = 404, 100, 60, 56
WIDE = CELL_W * len(COLUMNS)
_PITCH = 49
_PICK_FIRST = phrase("skies.pick-first")


def in_place(scene: Scene) -> AbstractContextManager[None]:
    """On an upright screen the base lies under the sky, column for column, as on a real table."""
    return scene.shifted(*((sky_scene.LEFT - LEFT, scene.height / 2) if scene.tall else (0, 0)))


def centre(space: str) -> tuple[float, float]:
    return LEFT + CELL_W * (COLUMNS.index(space[0]) + 0.5), TOP + CELL_H * (int(space[1]) - 0.5)


def picked_die(s: State, focus: Focus) -> Die | None:
    """The last die needs no picking."""
    if len(s.hand) == 1 and focus.moves:
        return s.hand[0]
    return Die(focus.picked[0]) if focus.picked and focus.picked[0] in s.hand else None


def move_at(s: State, focus: Focus, space: str) -> str | None:
    """The move that a click on a space tries, legal or not."""
    if s.phase == Stage.DICE:
        die = picked_die(s, focus)
        if die is None and space in s.workers and space in s.board.rooms:
            return f"use {space}"
        return f"place {die} {space}" if die else None
    if s.phase == Stage.ROBOT:
        return f"scrap {space}" if space in s.robots else f"robot {space}"
    if s.phase == Stage.SPAWN:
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
        label = f"{letter} ✓" if filled and s.phase in (Stage.DICE, Stage.ROLL) else letter
        scene.text(centre(f"{letter}1")[0], TOP - 12, label, 13, colour, bold=True)
    for row in range(1, BASE_ROWS + 1):
        scene.text(LEFT - 10, centre(f"A{row}")[1], row, 12, theme.MUTED)
    for space in PATH:
        _space(scene, s, focus, space)
    with scene.piece(*centre(s.excavator), key="excavator"):
        art.excavator(scene, 0, -6, -1 if int(s.excavator[1]) % 2 else 1, 1.2)
    _mark_parts(scene, s)
    if column:
        x = centre(f"{column}1")[0] - CELL_W / 2
        scene.rect(
            x, TOP - 22, CELL_W, CELL_H * BASE_ROWS + 24, theme.fade(theme.INK, 0.1), radius=4
        )


def _box(space: str) -> Box:
    x, y = centre(space)
    return Box(x - CELL_W / 2, y - CELL_H / 2, CELL_W, CELL_H)


def _mark_parts(scene: Scene, s: State) -> None:
    scene.part("base", LEFT, TOP - 22, WIDE, CELL_H * BASE_ROWS + 22)
    scene.part("guns", LEFT, TOP, WIDE, CELL_H)
    scene.part("excavator", *_box(s.excavator))
    for row in range(1, BASE_ROWS + 1):
        scene.part(f"floor {row}", LEFT - 16, TOP + CELL_H * (row - 1), WIDE + 18, CELL_H)
    for space in PATH:
        scene.part(f"base {space}", *_box(space))
    for space, room in s.board.rooms.items():
        scene.part(f"room {space}", *Box.around([_box(at) for at in room.spaces]))


def _hand(scene: Scene, s: State, focus: Focus) -> None:
    title = phrase("skies.new-robot") if s.building else phrase("skies.your-dice")
    parts.panel(scene, LEFT - 2, 4, WIDE + 4, 72, title)
    scene.part("hand", LEFT - 2, 4, WIDE + 4, 72)
    if s.building:
        art.robot(scene, LEFT + WIDE / 2, 47, s.building, size=40)
    elif not s.hand and not s.to_roll:
        scene.text(LEFT + WIDE / 2, 46, phrase("skies.none-to-place"), 12, theme.MUTED)
    for index, colour in enumerate(s.to_roll):
        fill = theme.INK if colour == WHITE else theme.GREY
        parts.die(scene, _in_hand(index), 48, 40, "?", fill)
    for index, die in enumerate(s.hand):
        x, pick = _in_hand(index), (str(die), str(index))
        if focus.moves and s.phase == Stage.DICE:
            picked = focus.picked == pick or len(s.hand) == 1
            playable = any(die in move.args for move in focus.moves)
            if picked or (playable and not focus.picked):
                parts.highlight(scene, x - 23, 25, 46, 46, picked=picked)
        art.worker(scene, x, 48, die, 40)
        rule = tips.rule("reroll" if die.colour == WHITE else "descent")
        scene.area(
            f"die {index}",
            x - _PITCH / 2,
            20,
            _PITCH,
            56,
            labelled(tips.BOOK.word(die), rule),
            pick=pick,
        )


def _in_hand(index: int) -> float:
    """Out of line with the columns, so that no die seems to belong to one."""
    return LEFT + 64 + _PITCH * index


def _room(scene: Scene, s: State, room: Room) -> None:
    x, y = centre(room.spaces[0])
    left, top = x - CELL_W / 2 + 3, y - CELL_H / 2 + 3
    width, colour = CELL_W * len(room.spaces) - 6, art.ROOM_COLOURS[room.kind]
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
        art.modifier(scene, left + 12, y + 16, room.modifier)
    if room.cost:
        art.bolt(scene, left + width - 18, y + 16, 0.65)
        scene.text(left + width - 8, y + 16, room.cost, 12, theme.YELLOW, bold=True)


def _space(scene: Scene, s: State, focus: Focus, space: str) -> None:
    x, y = centre(space)
    left, top = x - CELL_W / 2, y - CELL_H / 2
    if space in GUNS:
        scene.rect(
            left + 1, top + 3, CELL_W - 2, CELL_H - 6, theme.RAISED, stroke=theme.LINE, radius=6
        )
        art.gun(scene, x, y - 7, 1.2)
        scene.text(x, y + 15, phrase("skies.fall-1"), 12, theme.MUTED)
    steps = s.steps_to(space)
    if steps in FACES and s.phase == Stage.DICE and not s.digger:
        art.steps_badge(scene, left + CELL_W - 12, top + 13, steps)
    move = move_at(s, focus, space)
    if move in focus.moves and s.phase != Stage.SPAWN:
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
