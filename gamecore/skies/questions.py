"""What practice and the lessons' predictions may ask. Each answer is read off the rules' result."""

from __future__ import annotations

from collections.abc import Iterable

from gamecore.lessons.questions import Asked, Case, Kind
from gamecore.skies.rules import mothership, rooms
from gamecore.skies.rules.board import (
    ARROWS,
    COLUMNS,
    GUNS,
    MOTHERSHIP_SYMBOL,
    PATH,
    SKY_ROWS,
    Action,
    Room,
    RoomKind,
)
from gamecore.skies.rules.pieces import FACES, Ship
from gamecore.skies.rules.state import Stage, State
from gamecore.words.text import Text, join, phrase


def _count(case: Case[State], *kinds: str) -> int:
    return sum(event.kind in kinds for event in case.events)


# Placing a die


def _placing(case: Case[State], question: str, **values: object) -> Text:
    die, space = case.move.args
    word = case.rules.book.word(die)
    return phrase(f"skies.ask-{question}", die=word, space=space, column=space[0], **values)


def _placing_parts(case: Case[State], *more: str) -> list[str]:
    space = case.move.args[1]
    return ["hand", f"base {space}", f"column {space[0]}", *more]


def _placements(s: State, spaces: Iterable[str]) -> list[str]:
    return [f"place {die} {space}" for space in spaces for die in dict.fromkeys(s.hand)]


def _lone_fall(case: Case[State]) -> int | None:
    """The row that a column's only ship starts from, if a die is placed in that column."""
    rows = case.state.rows_in(case.move.args[1][0]) if case.move.verb == "place" else []
    return rows[0] if len(rows) == 1 and not case.after.outcome else None


def _stop(case: Case[State], on_a_gun: bool) -> Asked | None:
    row = _lone_fall(case)
    if row is None or (case.move.args[1] in GUNS) != on_a_gun:
        return None
    after = case.after.rows_in(case.move.args[1][0])
    if not after or case.after.mothership != case.state.mothership:
        return None
    task = _placing(case, "where-it-stops", row=row)
    return Asked(task, after[0], parts=_placing_parts(case), moment="descended")


def which_column(case: Case[State]) -> Asked | None:
    """Of a ship that stops on an arrow, or only passes one."""
    row, fell = _lone_fall(case), case.event("descended")
    if row is None or fell is None or case.event("city-hit"):
        return None
    column, crossed = fell.values["column"], range(row + 1, row + fell.values["distance"] + 1)
    if not any(case.state.symbol_at((column, at)) in ARROWS for at in crossed):
        return None
    arrow = case.event("arrow")
    return Asked(
        _placing(case, "which-column", row=row),
        arrow.values["target"][0] if arrow else column,
        {letter: join([letter]) for letter in COLUMNS},
        parts=_placing_parts(case, "sky"),
    )


def rows_called(case: Case[State]) -> Asked | None:
    fell = case.event("descended")
    if fell is None or case.after.outcome:
        return None
    column, distance = fell.values["column"], fell.values["distance"]
    crossed = [row + n for row in case.state.rows_in(column) for n in range(1, distance + 1)]
    if not any(case.state.symbol_at((column, row)) == MOTHERSHIP_SYMBOL for row in crossed):
        return None
    rows = case.after.mothership - case.state.mothership
    parts = _placing_parts(case, "mothership")
    return Asked(_placing(case, "rows-called"), rows, range(max(3, rows + 1)), parts=parts)


def damage_taken(case: Case[State]) -> Asked | None:
    rows = case.state.rows_in(case.move.args[1][0]) if case.move.verb == "place" else []
    if not rows or rows[-1] + max(FACES) <= SKY_ROWS or case.after.outcome:
        return None
    damage = case.after.damage - case.state.damage
    return Asked(_placing(case, "damage"), damage, parts=_placing_parts(case, "city"))


def dice_rerolled(case: Case[State]) -> Asked | None:
    if case.move.verb != "place" or len(case.state.hand) < 2 or case.after.outcome:
        return None
    count = len(case.after.to_roll)
    working = None if count else phrase("skies.working-grey")
    return Asked(_placing(case, "rerolled"), count, range(5), working, ["hand"])


def _may_place(case: Case[State], rule: str) -> Asked | None:
    if case.refused not in (None, rule):
        return None
    return Asked(_placing(case, "may-place"), not case.refused, parts=["hand", "base"])


def _in_dug_ground(s: State) -> list[str]:
    return _placements(s, filter(s.excavated, PATH)) if s.workers else []


def _within_digging_sight(s: State) -> list[str]:
    return _placements(s, (space for space in PATH if s.steps_to(space) in FACES))


def _beside_the_excavator(s: State) -> list[str]:
    near = (space for space in PATH if abs(s.steps_to(space)) <= 3)
    return _placements(s, near) if s.digger else []


# Rooms


def _rooms_with_a_die(s: State) -> list[str]:
    manned = {room.spaces[0] for at in [*s.workers, *s.robots] if (room := s.board.rooms.get(at))}
    return [f"use {space}" for space in sorted(manned)]


def _used(case: Case[State], kind: RoomKind | None = None) -> Room | None:
    room = case.state.board.rooms[case.move.args[0]] if case.move.verb == "use" else None
    return room if room and kind in (None, room.kind) else None


def _using(case: Case[State], question: str, **values: object) -> Text:
    space = case.move.args[0]
    kind = case.rules.book.word(case.state.board.rooms[space].kind)
    return phrase(f"skies.ask-{question}", room=kind, space=space, **values)


def _using_parts(case: Case[State], *more: str) -> list[str]:
    return [f"room {case.move.args[0]}", *more]


def room_value(case: Case[State]) -> Asked | None:
    room = _used(case)
    if room is None or not (room.modifier or len(room.spaces) > 1):
        return None
    value = rooms.value_of(case.state, room)
    return Asked(_using(case, "room-value"), value, parts=_using_parts(case), moment="room-valued")


def value_with_a_robot(case: Case[State]) -> Asked | None:
    room = _used(case)
    if room is None or not rooms.robot_bonus(case.state, room):
        return None
    value = rooms.value_of(case.state, room)
    parts = _using_parts(case, "title")
    return Asked(_using(case, "new-york"), value, parts=parts, moment="new-york-bonus")


def energy_after(case: Case[State]) -> Asked | None:
    if not _used(case, RoomKind.ENERGY):
        return None
    return Asked(_using(case, "energy"), case.after.energy, parts=_using_parts(case, "energy"))


def spaces_researched(case: Case[State]) -> Asked | None:
    if not _used(case, RoomKind.RESEARCH):
        return None
    spaces = case.after.research - case.state.research
    return Asked(_using(case, "research"), spaces, parts=_using_parts(case, "research"))


def ships_shot(case: Case[State]) -> Asked | None:
    if not _used(case, RoomKind.FIGHTER) or not rooms.exposed_ships(case.state):
        return None
    shot = _count(case, "shot-down", "white-shot-down")
    return Asked(_using(case, "fighters"), shot, parts=_using_parts(case, "sky"))


def _may_use(case: Case[State], rule: str) -> Asked | None:
    if case.refused not in (None, rule):
        return None
    parts = _using_parts(case, "hand", "energy")
    return Asked(_using(case, "may-use"), not case.refused, parts=parts)


def _full_rooms(s: State) -> list[str]:
    rooms_by_name = sorted(s.board.room_names)
    return [f"use {at}" for at in rooms_by_name if not rooms.filling_refusal(s, s.board.rooms[at])]


def robot_after(case: Case[State]) -> Asked | None:
    used = case.event("robot-worn") or case.event("robot-spent")
    if used is None:
        return None
    task = _using(case, "robot", at=used.values["space"])
    return Asked(task, used.values["value"], range(max(FACES) + 1), parts=_using_parts(case))


# The mothership


def _ending_the_rooms(s: State) -> list[str]:
    return ["end"] if s.phase == Stage.ROOMS else []


def next_action(case: Case[State]) -> Asked | None:
    action, _ = case.state.board.edge.get(case.after.mothership, ("none", 0))
    choices = {name: phrase(f"skies.answer-{name}") for name in [*map(str, Action), "none"]}
    return Asked(phrase("skies.ask-action"), str(action), choices, parts=["mothership", "edge"])


def dice_next_round(case: Case[State]) -> Asked | None:
    workers, robots = len(case.state.workers), len(case.state.robots)
    if case.after.phase != Stage.ROLL or not (workers or robots):
        return None
    left = [phrase("skies.n-workers", n=workers)] * bool(workers)
    left += [phrase("skies.n-robots", n=robots)] * bool(robots)
    task, working = phrase("skies.ask-next-roll", left=left), phrase("skies.working-roll")
    return Asked(task, len(case.after.to_roll), range(3, 8), working, ["base"])


def _drops(s: State) -> list[str]:
    return [f"spawn {column}" for column in COLUMNS] if s.phase == Stage.SPAWN else []


def _may_drop(case: Case[State], with_an_empty_column: bool) -> Asked | None:
    s = case.state
    if any(not s.rows_in(column) for column in COLUMNS) != with_an_empty_column:
        return None
    colour = case.rules.book.word(mothership.next_ship(s) or Ship.PURPLE)
    task = phrase("skies.ask-may-drop", colour=colour, column=case.move.args[0])
    return Asked(task, not case.refused, parts=["mothership", "sky"])


QUESTIONS: list[Kind[State]] = [
    Kind("where-it-stops", "descent", lambda case: _stop(case, on_a_gun=False)),
    Kind("under-a-gun", "aa-gun", lambda case: _stop(case, on_a_gun=True)),
    Kind("which-column", "arrow", which_column),
    Kind("rows-called", "mothership-symbol", rows_called),
    Kind("damage-taken", "city-hit", damage_taken),
    Kind("dice-rerolled", "reroll", dice_rerolled),
    Kind(
        "free-column", "one-per-column", lambda c: _may_place(c, "one-per-column"), _in_dug_ground
    ),
    Kind("reach", "dig-distance", lambda c: _may_place(c, "dig-distance"), _within_digging_sight),
    Kind("second-dig", "one-digger", lambda c: _may_place(c, "one-digger"), _beside_the_excavator),
    Kind("too-soon", "dice-phase", lambda case: _may_use(case, "dice-phase"), _full_rooms),
    Kind("is-it-full", "full-room", lambda case: _may_use(case, "full-room"), _rooms_with_a_die),
    Kind("can-you-pay", "cost", lambda case: _may_use(case, "cost"), _full_rooms),
    Kind("room-value", "room-value", room_value),
    Kind("energy-after", "energy", energy_after),
    Kind("spaces-researched", "research", spaces_researched),
    Kind("ships-shot", "fighters", ships_shot),
    Kind("next-action", "mothership-action", next_action, _ending_the_rooms),
    Kind("empty-column", "spawn-empty", lambda case: _may_drop(case, True), _drops),
    Kind("farthest-column", "spawn-farthest", lambda case: _may_drop(case, False), _drops),
    Kind("next-roll", "roll", dice_next_round, _ending_the_rooms),
    Kind("robot-after", "robot-wear", robot_after),
    Kind("new-york-room", "new-york", value_with_a_robot),
]
