"""Phase 2: resolve the rooms, in any order."""

from __future__ import annotations

from gamecore.engine.moves import Move, spell
from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.skies.rules import cities, robots, sky, tracks
from gamecore.skies.rules.board import DEPTH, Room, cell_name
from gamecore.skies.rules.state import State, pips

DIG_COST = 1


def moves(s: State) -> list[Move]:
    manned = {room.spaces[0] for at in (*s.workers, *s.robots) if (room := s.board.rooms.get(at))}
    allowed = [spell("use", space) for space in sorted(manned) if not use_refusal(s, space)]
    if not dig_refusal(s):
        allowed.append(spell("dig"))
    return [*allowed, spell("end"), *[spell("skip", space) for space in sorted(s.workers)]]


def filling_refusal(s: State, room: Room) -> Refusal | None:
    """Why the room is not full of dice that can work."""
    for space in room.spaces:
        if not s.excavated(space):
            return refuse("buried-room", space=space)
        if space in s.exhausted:
            return refuse("exhausted", space=space)
        if space not in s.workers and space not in s.robots:
            return refuse("full-room", space=space, spaces=room.spaces)
    return None


def dice_in(s: State, room: Room) -> list[int]:
    return [pips(s.workers[at]) if at in s.workers else s.robots.get(at, 0) for at in room.spaces]


def robot_bonus(s: State, room: Room) -> int:
    return cities.bonus_per_robot(s.board) * len(s.robots.keys() & room.spaces)


def value_of(s: State, room: Room) -> int:
    return max(0, sum(dice_in(s, room)) + room.modifier + robot_bonus(s, room))


def sum_of(s: State, room: Room) -> str:
    """How the value comes about, such as "1 + 6 − 3"."""
    terms = [*dice_in(s, room), *filter(None, [room.modifier, robot_bonus(s, room)])]
    return " + ".join(map(str, terms)).replace("+ -", "− ")


def use_refusal(s: State, space: str) -> Refusal | None:
    room = s.board.rooms.get(space)
    if room is None:
        return refuse("no-action", space=space)
    if refusal := filling_refusal(s, room):
        return refusal
    return refuse("cost", cost=room.cost, energy=s.energy) if room.cost > s.energy else None


def use(s: State, log: Log, space: str) -> State:
    room = s.board.rooms[space]
    value = value_of(s, room)
    log("room-valued", s, room=room.kind, space=space, sum=sum_of(s, room), value=value)
    if bonus := robot_bonus(s, room):
        log("new-york-bonus", s, bonus=bonus)
    s = s._replace(workers=_workers_without(s, *room.spaces), energy=s.energy - room.cost)
    if room.cost:
        log("paid", s, cost=room.cost, energy=s.energy)
    for at in room.spaces:
        if at in s.robots:
            s = robots.wear(s, at, log)
    return _EFFECTS[room.kind](s, value, log)


def _gain_energy(s: State, value: int, log: Log) -> State:
    gain = min(value, s.board.max_energy - s.energy)
    s = s._replace(energy=s.energy + gain)
    log("energy" if gain == value else "energy-full", s, gain=gain, energy=s.energy)
    return s


def _fight(s: State, value: int, log: Log) -> State:
    flying = [cell for cell in sorted(s.ships) if cell[1] > s.mothership]
    exposed = [(cell, need) for cell in flying if (need := s.board.explosion(cell))]
    for cell, need in exposed:
        if need <= value:
            kind = "shot-down" if s.ships[cell] == "purple" else "white-shot-down"
            s = s._replace(ships=sky.without(s, cell))
        else:
            kind = "ship-survives"
        log(kind, s, cell=cell_name(cell), need=need, value=value)
    if not exposed:
        log("no-target", s)
    return s


def _research(s: State, value: int, log: Log) -> State:
    track, reached, left = s.board.research, s.research, value
    while reached < len(track) and track[reached] <= left:
        left -= track[reached]
        reached += 1
    costs = track[s.research : reached]
    s = s._replace(research=reached)
    if costs:
        log("researched", s, value=value, count=len(costs), costs=costs, left=left)
    else:
        log("research-stalled", s, value=value, cost=track[reached])
    return tracks.win_at_the_top(s, log)


_EFFECTS = {"energy": _gain_energy, "fighter": _fight, "research": _research, "robot": robots.build}


def dig_refusal(s: State) -> Refusal | None:
    if s.digger is None:
        return refuse("digging")
    return refuse("dig-cost") if s.energy < DIG_COST else None


def dig(s: State, log: Log) -> State:
    space = s.digger
    assert space is not None
    steps = DEPTH[space] - DEPTH[s.excavator]
    s = s._replace(excavator=space, energy=s.energy - DIG_COST, workers=_workers_without(s, space))
    log("dug", s, space=space, steps=steps, energy=s.energy)
    return s


def skip_refusal(s: State, space: str) -> Refusal | None:
    return None if space in s.workers else refuse("skip", space=space, spaces=sorted(s.workers))


def skip(s: State, log: Log, space: str) -> State:
    s = s._replace(workers=_workers_without(s, space))
    log("skipped", s, space=space)
    return s


def _workers_without(s: State, *spaces: str) -> dict[str, str]:
    return {at: die for at, die in s.workers.items() if at not in spaces}
