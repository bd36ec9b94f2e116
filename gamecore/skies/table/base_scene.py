"""The dice in hand, and the base with its rooms and excavator."""

from __future__ import annotations

from collections.abc import Mapping

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Box
from gamecore.draw.table import Focus
from gamecore.skies.rules import rooms
from gamecore.skies.rules.board import BASE_ROWS, COLUMNS, DEPTH, GUNS, PATH, Room
from gamecore.skies.rules.pieces import FACES, WHITE, Die
from gamecore.skies.rules.state import Stage, State
from gamecore.skies.table import art, sky_scene, tips
from gamecore.skies.table.layout import LETTERS, layout_of
from gamecore.skies.table.motion import Arrival
from gamecore.words.text import join, labelled, phrase

_PICK_FIRST = phrase("skies.pick-first")
_HEAD = LETTERS + 4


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
    """All but the dice and the excavator."""
    at = layout_of(scene)
    scene.rect(*at.base.grown(2), art.ROCK, radius=6)
    for letter in COLUMNS:
        top = at.space(f"{letter}1")
        scene.rect(*top[:3], at.base.h, theme.fade(art.COLUMN_COLOURS[letter], 0.1))
        if not scene.tall:  # there, the sky's own names stand over the base
            filled = sky_scene.is_filled(s, letter)
            ships = 0 if filled else len(s.rows_in(letter))
            art.column_tab(scene, Box(top.x, top.y - _HEAD, top.w, LETTERS), letter, filled, ships)
    path = [at.space(space).centre for space in PATH]
    scene.line(path, "#8a6a4b", 14 * at.k)
    scene.line(path[: DEPTH[s.excavator] + 1], "#8791a8", 14 * at.k)
    for room in dict.fromkeys(s.board.rooms.values()):
        _room(scene, s, room)
    for row in range(1, BASE_ROWS + 1):
        scene.text(at.base.x - 10, at.space(f"A{row}").centre[1], row, 12, theme.MUTED)
    for space in PATH:
        _space(scene, s, focus, space)
    _mark_parts(scene, s)
    if column:
        scene.rect(*at.space(f"{column}1")[:3], at.base.h, theme.fade(theme.INK, 0.1), radius=4)


def pieces(scene: Scene, s: State, focus: Focus, arrivals: Mapping[str, Arrival]) -> None:
    at = layout_of(scene)
    _hand(scene, s, focus, arrivals)
    for space in (*s.workers, *s.robots):
        with scene.piece(*at.on_space(space), **arrivals.get(f"base {space}", Arrival())._asdict()):
            if space in s.workers:
                art.worker(scene, 0, 0, s.workers[space], 29 * at.k)
            else:
                art.robot(scene, 0, 0, s.robots[space], space in s.exhausted, 28 * at.k)
    arrival = arrivals.get("excavator", Arrival())
    with scene.piece(*at.space(s.excavator).centre, key="excavator", **arrival._asdict()):
        art.excavator(scene, 0, -6, -1 if int(s.excavator[1]) % 2 else 1, 1.2 * at.k)


def _mark_parts(scene: Scene, s: State) -> None:
    at = layout_of(scene)
    base, height = at.base, at.first_space.h
    scene.part("base", base.x, base.y - _HEAD, base.w, base.h + _HEAD)
    scene.part("guns", *base[:3], height)
    scene.part("excavator", *at.space(s.excavator))
    for row in range(BASE_ROWS):
        scene.part(f"floor {row + 1}", base.x - 16, base.y + height * row, base.w + 18, height)
    for space in PATH:
        scene.part(f"base {space}", *at.space(space))
    for space, room in s.board.rooms.items():
        scene.part(f"room {space}", *at.room(room.spaces))


def _hand(scene: Scene, s: State, focus: Focus, arrivals: Mapping[str, Arrival]) -> None:
    at = layout_of(scene)
    size, pitch = 40 * at.k, 49 * at.k
    title = phrase("skies.new-robot") if s.building else phrase("skies.your-dice")
    parts.panel(scene, *at.hand, title)
    scene.part("hand", *at.hand)
    if s.building:
        with scene.piece(*at.in_hand(2)):
            art.robot(scene, 0, 0, s.building, size=size)
    elif not s.hand and not s.to_roll:
        scene.text(*at.in_hand(2), phrase("skies.none-to-place"), 12, theme.MUTED)
    for index, colour in enumerate(s.to_roll):
        with scene.piece(*at.in_hand(index)):
            parts.die(scene, 0, 0, size, "?", theme.INK if colour == WHITE else theme.GREY)
    for index, die in enumerate(s.hand):
        (x, y), pick = at.in_hand(index), (str(die), str(index))
        if focus.moves and s.phase == Stage.DICE:
            picked = focus.picked == pick or len(s.hand) == 1
            playable = any(die in move.args for move in focus.moves)
            if picked or (playable and not focus.picked):
                parts.highlight(scene, *Box(x, y, 0, 0).grown(size / 2 + 3), picked=picked)
        # Of equal dice the first is the one that leaves, so they are numbered from the last.
        key, arrival = (
            f"{die} {s.hand[index:].count(die)}",
            arrivals.get(f"hand {index}", Arrival()),
        )
        with scene.piece(x, y, key=key, **arrival._asdict()):
            art.worker(scene, 0, 0, die, size)
        tip = labelled(
            tips.BOOK.word(die), tips.rule("reroll" if die.colour == WHITE else "descent")
        )
        scene.area(f"die {index}", x - pitch / 2, y - 27, pitch, 27 + 27 * at.k, tip, pick=pick)


def _room(scene: Scene, s: State, room: Room) -> None:
    """What is dug is a lit room. What is not is an outline in the rock."""
    at, colour = layout_of(scene), art.ROOM_COLOURS[room.kind]
    box = at.room(room.spaces).grown(-3 * at.k)
    dim = theme.blend(art.ROCK, colour, 0.6)
    scene.rect(*box, theme.blend(art.ROCK, "#b08a62", 0.14), stroke=dim, radius=6)
    if dug := [space for space in room.spaces if s.excavated(space)]:
        lit = at.room(dug).grown(-3 * at.k)
        scene.rect(*lit, theme.blend(theme.DARK, colour, 0.25), stroke=colour, width=2, radius=6)
    for space in room.spaces:
        if space not in s.workers and space not in s.robots and space != s.excavator:
            art.room_icon(scene, *at.on_space(space), room.kind, 1.25 * at.k)
    if any(space in s.workers or space in s.robots for space in room.spaces):
        art.room_icon(scene, box.x + 7 * at.k, box.y + 9, room.kind, 0.55 * at.k)
    foot = box.bottom - 9
    if room.modifier:
        art.modifier(scene, box.x + 12, foot, room.modifier)
    if room.cost:
        art.bolt(scene, box.right - 17 * at.k, foot, 0.65)
        scene.text(box.right - 7 * at.k, foot, room.cost, 12, theme.YELLOW, bold=True)


def _space(scene: Scene, s: State, focus: Focus, space: str) -> None:
    at = layout_of(scene)
    box = at.space(space)
    if space in GUNS:
        scene.rect(*box.grown(-2), theme.RAISED, stroke=theme.LINE, radius=6)
        art.gun(scene, *at.on_space(space), 1.2 * at.k)
        scene.text(box.centre[0], box.bottom - 11, phrase("skies.fall-one-less"), 12, theme.MUTED)
    steps = s.steps_to(space)
    if steps in FACES and s.phase == Stage.DICE and not s.digger:
        art.steps_badge(scene, box.right - 12 * at.k, box.y + 13 * at.k, steps)
    move = move_at(s, focus, space)
    if move in focus.moves and s.phase != Stage.SPAWN:
        _brackets(scene, box)
    elif focus.moves and move and move.startswith(("place", "robot")):
        scene.rect(*box, theme.fade(theme.DARK, 0.25))
    tip = tips.space(s, space)
    if space in s.robots:
        tip = join([tip, tips.rule("exhausted" if space in s.exhausted else "robot-wear")])
    scene.area(f"base {space}", *box, tip, move=move, why=_PICK_FIRST)


def _brackets(scene: Scene, box: Box) -> None:
    """Corners rather than a frame, so that a room of several spaces still reads as one."""
    x, y = box.centre
    for dx, dy in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        cx, cy = x + dx * (box.w / 2 - 2.5), y + dy * (box.h / 2 - 2)
        scene.line([(cx - dx * 11, cy), (cx, cy), (cx, cy - dy * 11)], theme.LEGAL, 3)


def ghost(scene: Scene, after: State, space: str) -> None:
    """The die that would be placed, and what its room would be worth."""
    at = layout_of(scene)
    x, y = at.on_space(space)
    art.worker(scene, x, y, after.workers[space], 29 * at.k)
    room = after.board.rooms.get(space)
    if room and not rooms.filling_refusal(after, room):
        scene.rect(x - 18, y - 32, 36, 17, theme.PICKED, radius=8)
        scene.text(x, y - 23.5, f"= {rooms.value_of(after, room)}", 12, theme.DARK, bold=True)
