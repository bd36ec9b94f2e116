"""The blue dice: built by a room, never rolled, and one lower after each use."""

from __future__ import annotations

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Phase, Verb, each
from gamecore.skies.rules import cities
from gamecore.skies.rules.board import PATH, Space
from gamecore.skies.rules.pieces import ROBOT_DICE
from gamecore.skies.rules.state import Stage, State

BEST_ROBOT = 6


def build(s: State, value: int, log: Log) -> State:
    if value == 0:
        log("no-robot", s)
        return s
    s = s._replace(phase=Stage.ROBOT, building=min(value, BEST_ROBOT))
    log("robot-built", s, value=s.building)
    return s


def install_refusal(s: State, space: Space) -> Refusal | None:
    if len(s.robots) >= (limit := cities.robot_limit(s.board)):
        return refuse("robot-limit" if limit == ROBOT_DICE else "new-york", spaces=sorted(s.robots))
    if not s.excavated(space):
        return refuse("robot-ground", space=space)
    if space in s.workers or space in s.robots:
        return refuse("robot-space", space=space)
    return None


def install(s: State, log: Log, space: Space) -> State:
    robots = {**s.robots, space: s.building}
    s = s._replace(phase=Stage.ROOMS, building=0, robots=robots, exhausted=s.exhausted | {space})
    log("robot-installed", s, space=space, value=robots[space])
    return s


def wear(s: State, space: Space, log: Log) -> State:
    value = s.robots[space] - 1
    if value:
        s = s._replace(robots={**s.robots, space: value}, exhausted=s.exhausted | {space})
    else:
        s = remove(s, space)
    log("robot-worn" if value else "robot-spent", s, space=space, value=value)
    return s


def scrap_refusal(s: State, space: Space) -> Refusal | None:
    return None if space in s.robots else refuse("scrap", space=space, spaces=sorted(s.robots))


def scrap(s: State, log: Log, space: Space) -> State:
    s = remove(s, space)
    log("robot-scrapped", s, space=space)
    return s


def remove(s: State, space: Space) -> State:
    robots = {at: value for at, value in s.robots.items() if at != space}
    return s._replace(robots=robots, exhausted=s.exhausted - {space})


INSTALL = Verb(
    "robot SPACE",
    install,
    example="robot C2",
    options=lambda s: each(PATH),
    refusal=install_refusal,
)
SCRAP = Verb(
    "scrap SPACE",
    scrap,
    example="scrap C2",
    options=lambda s: each(sorted(s.robots)) if s.robots else (),
    refusal=scrap_refusal,
)

INSTALLING = Phase(Stage.ROBOT, INSTALL, SCRAP)
