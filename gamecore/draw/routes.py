"""The clicks that lead to each legal move, found by trying the table's own areas and buttons."""

from __future__ import annotations

from collections import deque
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple, TypeVar

from gamecore.draw.scene import Area
from gamecore.draw.table import Button, Focus, Table
from gamecore.engine.moves import Move
from gamecore.words.errors import GameError

S = TypeVar("S")


class Click(NamedTuple):
    picked: tuple[str, ...]
    """The selection under which the target is offered."""
    target: Area | Button


Route = tuple[Click, ...]


def routes(table: Table[S], view: S, focus: Focus, wanted: Collection[Move]) -> dict[Move, Route]:
    """The shortest route to each wanted move. One that no click reaches is left out."""
    found: dict[Move, Route] = {}
    queue: deque[tuple[tuple[str, ...], Route]] = deque([((), ())])
    seen: set[tuple[str, ...]] = {()}
    still = Focus(focus.viewer, focus.moves, tall=focus.tall)
    if focus.hidden:  # what is lit shows through
        still = still._replace(hidden=focus.hidden, lit=focus.lit)
    while queue and len(found) < len(set(wanted)):
        picked, route = queue.popleft()
        now = still._replace(picked=picked)
        targets: list[Area | Button] = [*table.scene(view, now).areas, *table.buttons(view, now)]
        for target in targets:
            further = (*route, Click(picked, target))
            if target.move:
                with suppress(GameError):
                    if (move := table.rules.parse(view, target.move)) in wanted:
                        found.setdefault(move, further)
            elif target.pick is not None and target.pick not in seen:
                seen.add(target.pick)
                queue.append((target.pick, further))
    return found


def moves_in_sight(table: Table[S], view: S, focus: Focus) -> list[Move]:
    """`focus.moves`, without those that can be clicked only on a hidden part of the board."""
    if not focus.hidden:
        return list(focus.moves)
    clickable = routes(table, view, focus, focus.moves)
    others = [move for move in focus.moves if move not in clickable]
    covered = routes(table, view, focus._replace(hidden=()), others)
    return [move for move in focus.moves if move not in covered]
