"""How each event moves the pieces, how long it takes, and the trail that it leaves."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from gamecore.draw import parts, theme
from gamecore.draw.scene import Scene
from gamecore.draw.shapes import Motion, Point
from gamecore.draw.table import Pace
from gamecore.engine.events import Event
from gamecore.skies.rules.board import DEPTH, PATH, Cell, RoomKind, cell_name
from gamecore.skies.rules.pieces import Ship
from gamecore.skies.rules.rooms import DIG_COST
from gamecore.skies.rules.state import State
from gamecore.skies.table import art
from gamecore.skies.table.layout import CITY_ROW, Layout, layout_of

_ROLLS = ("rolled", "rerolled", "rolled-with-six")
_SHOTS = ("shot-down", "white-shot-down", "ship-survives")
_EDGE_ACTIONS = ("white-added", "reserve-empty", "excavator-stays", "research-stays")
_OPENINGS = ("placed", "placed-to-dig", "room-valued", "dug", "rooms-ended", "skipped", "boosted")
_SECONDS = {
    **dict.fromkeys(("no-ships", "all-placed", "reroll-due", "aa-gun"), 0.12),
    **dict.fromkeys(("placed", "placed-to-dig"), 0.17),
    **dict.fromkeys((*_ROLLS, "rooms-ended", "spawned-empty", "spawned-farthest", "arrow"), 0.3),
    **dict.fromkeys(("mothership-called", "researched", "energy", "caught"), 0.35),
    **dict.fromkeys((*_SHOTS, *_EDGE_ACTIONS, "research-back", "mothership-fires"), 0.55),
    "city-hit": 0.6,
}


class Arrival(NamedTuple):
    """How a piece has come to its place: the arguments of `Scene.piece` that say so."""

    path: Sequence[Point] = ()
    motion: Motion = "slide"
    during: tuple[float, float] = (0, 1)


def pace(event: Event) -> Pace:
    if event.kind in ("descended", "dug", "excavator-back"):
        return Pace(0.08 + 0.06 * (event.values.get("distance") or event.values["steps"]))
    return Pace(0.5 if _is_descent(event) else _SECONDS.get(event.kind, 0.25))


def _is_descent(event: Event) -> bool:
    return event.kind.startswith("mothership-descended")


def last_move(events: Sequence[Event]) -> Sequence[Event]:
    """A bot's moves come as one run of events."""
    starts = (n for n in reversed(range(len(events))) if events[n].kind in _OPENINGS)
    return events[next(starts, 0) :]


def cell_named(name: str) -> Cell:
    return name[0], int(name[1:])


def arrivals(at: Layout, event: Event) -> dict[str, Arrival]:
    """The pieces that an event moves, each named by where it ends."""
    s: State = event.state
    kind, values = event.kind, event.values
    if kind == "descended":
        column, distance = values["column"], values["distance"]
        return {
            cell_name((column, row)): Arrival(
                [at.cell((column, passed)).centre for passed in range(row - distance, row)], "step"
            )
            for row in s.rows_in(column)
        }
    if kind == "arrow":
        return {values["target"]: Arrival([at.cell(cell_named(values["cell"])).centre])}
    if _is_descent(event):
        riders = (cell for cell in s.ships if cell[1] == s.mothership)
        return {cell_name((c, row)): Arrival([at.cell((c, row - 1)).centre]) for c, row in riders}
    if kind.startswith("spawned"):
        return {f"{values['column']}{s.mothership}": Arrival([at.in_bay(s.mothership, 0)])}
    if kind == "city-hit":
        start = at.cell((values["column"], CITY_ROW)).centre
        return {f"bay {values['colour']} 0": Arrival([start], during=(0.45, 1))}
    if kind == "shot-down":
        start = at.cell(cell_named(values["cell"])).centre
        return {"bay purple 0": Arrival([start], during=(0.6, 1))}
    if kind == "white-added":
        start = at.edge(s.mothership).centre
        return {f"bay white {n}": Arrival([start], during=(0.3, 1)) for n in range(values["count"])}
    if kind in ("placed", "placed-to-dig"):
        return {
            f"base {values['space']}": Arrival([at.in_hand(bisect_left(s.hand, values["die"]))])
        }
    if kind == "robot-installed":
        return {f"base {values['space']}": Arrival([at.in_hand(2)])}
    if kind in _ROLLS:
        return {f"hand {n}": Arrival([at.in_hand(n)], "roll") for n in range(len(s.hand))}
    if kind in ("dug", "excavator-back"):
        end, way = DEPTH[s.excavator], 1 if kind == "dug" else -1
        passed = range(end - way * values["steps"], end, way)
        return {"excavator": Arrival([at.space(PATH[depth]).centre for depth in passed], "step")}
    return {}


def effects(scene: Scene, events: Sequence[Event]) -> None:
    """What is seen only while the last event plays: shots and blasts."""
    at, event = layout_of(scene), events[-1]
    kind, values = event.kind, event.values
    if kind in _SHOTS:
        target = at.cell(cell_named(values["cell"])).centre
        rooms = [e.values["space"] for e in events if e.kind == "room-valued"]
        start = (
            at.space(rooms[-1]).centre if rooms else at.cell((values["cell"][0], CITY_ROW)).centre
        )
        with scene.piece(*target, path=[start], motion="vanish", during=(0, 0.55)):
            art.room_icon(scene, 0, 0, RoomKind.FIGHTER, 1.2)
        if kind == "white-shot-down":
            with scene.piece(*target, path=[target], motion="vanish"):
                art.ship(scene, 10 * at.k, 0, Ship.WHITE, 1.2 * at.k)
        if kind != "ship-survives":
            _blast(scene, target, (0.4, 0.9))
    elif kind == "city-hit":
        _blast(scene, at.cell((values["column"], CITY_ROW)).centre, (0, 0.6))
    elif kind == "mothership-fires":
        start, city = at.row(event.state.mothership).centre, at.row(CITY_ROW).centre
        with scene.piece(*city, path=[start], motion="vanish", during=(0, 0.7)):
            scene.line([(0, -14), (0, 8)], theme.DANGER, 6)
        _blast(scene, city, (0.55, 1))


def _blast(scene: Scene, where: Point, during: tuple[float, float]) -> None:
    with scene.piece(*where, motion="burst", during=during):
        scene.polygon(parts.ring(0, 0, [24, 12] * 7), theme.DANGER)
        scene.polygon(parts.ring(0, 0, [14, 7] * 7), theme.YELLOW)


def trails(scene: Scene, events: Sequence[Event]) -> None:
    """What stays of a move until the next: the ways that its pieces took, and where it struck."""
    at = layout_of(scene)
    for event in events:
        kind, values = event.kind, event.values
        for end, arrival in arrivals(at, event).items():
            if kind in ("descended", "arrow"):
                points = [arrival.path[0], at.cell(cell_named(end)).centre]
                parts.trail(scene, points, ring=kind == "descended")
            elif end == "excavator":
                parts.trail(scene, [*arrival.path, at.space(event.state.excavator).centre])
        if _is_descent(event):
            above = at.row(values["row"])
            scene.arrow((9, above.y - above.h), (9, above.y), theme.TRAIL)
        elif kind in ("placed", "placed-to-dig", "robot-installed", "room-valued"):
            scene.rect(*at.space(values["space"]).grown(-1), stroke=theme.TRAIL, width=2, radius=6)
        elif kind.startswith("spawned"):
            drop = at.cell((values["column"], event.state.mothership))
            scene.rect(*drop.grown(-1), stroke=theme.TRAIL, width=1.5, radius=9)
        elif kind == "city-hit" or kind.endswith("shot-down"):
            cell = cell_named(values.get("cell") or f"{values['column']}{CITY_ROW}")
            scene.polygon(
                parts.ring(*at.cell(cell).centre, [15, 9] * 7), stroke=theme.DANGER, width=2
            )


def climbed(track: str, events: Sequence[Event]) -> int:
    """How far these events have moved the marker of a track."""
    steps = 0
    for event in events:
        match track, event.kind:
            case "energy", "energy" | "energy-full":
                steps += event.values["gain"]
            case "energy", "paid" | "dug":
                steps -= event.values.get("cost", DIG_COST)
            case "research", "researched":
                steps += event.values["count"]
            case "research", "research-back":
                steps -= event.values["steps"]
            case ("research", "roswell-research") | ("damage", "damaged"):
                steps += 1
    return steps
