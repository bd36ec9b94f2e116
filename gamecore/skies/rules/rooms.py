"""Phase 2: resolve the rooms, in any order."""

from __future__ import annotations

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Phase, Verb, each
from gamecore.skies.rules import cities, ending, mothership, notation, robots, sky
from gamecore.skies.rules.board import Cell, Room, RoomKind, Space, cell_name
from gamecore.skies.rules.pieces import Die, Ship
from gamecore.skies.rules.state import Stage, State

DIG_COST = 1

# What a room is worth


def filling_refusal(s: State, room: Room) -> Refusal | None:
    """Why the room is not full of dice that can work."""
    for space in room.spaces:
        if not s.excavated(space):
            return refuse("buried-room", space=space)
        if space in s.exhausted:
            return refuse("exhausted", space=space)
        if space not in s.workers and space not in s.robots:
            return refuse("full-room", space=space)
    return None


def dice_in(s: State, room: Room) -> list[int]:
    return [s.workers[at].pips if at in s.workers else s.robots.get(at, 0) for at in room.spaces]


def robot_bonus(s: State, room: Room) -> int:
    return cities.bonus_per_robot(s.board) * len(s.robots.keys() & room.spaces)


def value_of(s: State, room: Room) -> int:
    return max(0, sum(dice_in(s, room)) + room.modifier + robot_bonus(s, room))


def sum_of(s: State, room: Room) -> str:
    """How the value comes about, such as "1 + 6 − 3"."""
    terms = [*dice_in(s, room), *filter(None, [room.modifier, robot_bonus(s, room)])]
    return " + ".join(map(str, terms)).replace("+ -", "− ")


# Using a room


def manned_rooms(s: State) -> list[Space]:
    """A full room has a die on its leftmost space, which is the room's name."""
    return sorted(s.board.room_names.intersection([*s.workers, *s.robots]))


def use_refusal(s: State, space: Space) -> Refusal | None:
    room = s.board.rooms.get(space)
    if room is None:
        return refuse("no-action", space=space)
    if refusal := filling_refusal(s, room):
        return refusal
    return refuse("cost", cost=room.cost, energy=s.energy) if room.cost > s.energy else None


def use(s: State, log: Log, space: Space) -> State:
    room = s.board.rooms[space]
    value, terms = value_of(s, room), sum_of(s, room)
    working = "" if terms == str(value) else f" ({terms})"
    log("room-valued", s, room=room.kind, space=space, sum=terms, working=working, value=value)
    if bonus := robot_bonus(s, room):
        log("new-york-bonus", s, bonus=bonus, space=space)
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


def exposed_ships(s: State) -> dict[Cell, int]:
    """The ships on explosions, with the value that shoots each one down."""
    on_symbols = filter(s.symbol_at, sorted(s.ships))
    return {cell: need for cell in on_symbols if (need := s.board.explosion(cell))}


def _fight(s: State, value: int, log: Log) -> State:
    exposed = exposed_ships(s)
    for cell, need in exposed.items():
        if need <= value:
            kind = "shot-down" if s.ships[cell] == Ship.PURPLE else "white-shot-down"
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
    return ending.win_at_the_top(s, log)


_EFFECTS = {
    RoomKind.ENERGY: _gain_energy,
    RoomKind.FIGHTER: _fight,
    RoomKind.RESEARCH: _research,
    RoomKind.ROBOT: robots.build,
}

USE = Verb(
    "use SPACE",
    use,
    example="use B2",
    options=lambda s: each(manned_rooms(s)),
    refusal=use_refusal,
    tidy=notation.leftmost_space,
)

# Digging


def dig_refusal(s: State) -> Refusal | None:
    if s.digger is None:
        return refuse("digging")
    return refuse("dig-cost") if s.energy < DIG_COST else None


def dig(s: State, log: Log) -> State:
    space = s.digger
    assert space is not None
    steps = s.steps_to(space)
    s = s._replace(excavator=space, energy=s.energy - DIG_COST, workers=_workers_without(s, space))
    log("dug", s, space=space, steps=steps, energy=s.energy)
    return s


DIG = Verb("dig", dig, options=lambda s: [()] if s.digger else (), refusal=dig_refusal)

# Giving up a worker


def skip_refusal(s: State, space: Space) -> Refusal | None:
    return None if space in s.workers else refuse("skip", space=space, spaces=sorted(s.workers))


def skip(s: State, log: Log, space: Space) -> State:
    s = s._replace(workers=_workers_without(s, space))
    log("skipped", s, space=space)
    return s


def _workers_without(s: State, *spaces: Space) -> dict[Space, Die]:
    return {space: die for space, die in s.workers.items() if space not in spaces}


SKIP = Verb(
    "skip SPACE",
    skip,
    example="skip B2",
    options=lambda s: each(sorted(s.workers)),
    refusal=skip_refusal,
)

RESOLVING = Phase(Stage.ROOMS, USE, DIG, mothership.END, SKIP, robots.SCRAP)
