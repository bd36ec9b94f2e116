"""Phase 3: the mothership descends, acts, and drops the ships that wait on it."""

from __future__ import annotations

from gamecore.engine.rules import Log, Refusal, refuse
from gamecore.engine.verbs import Phase, Verb, each
from gamecore.skies.rules import ending, robots, sky
from gamecore.skies.rules.board import COLUMNS, DEPTH, PATH, Action, Column
from gamecore.skies.rules.pieces import WORKER_DICE, Ship
from gamecore.skies.rules.state import Stage, State
from gamecore.words.text import either

# The descent, and the action of the row


def end(s: State, log: Log) -> State:
    """The player ends the rooms phase, and the mothership takes its turn."""
    s = s._replace(phase=Stage.SPAWN, workers={}, exhausted=frozenset())
    log("rooms-ended", s)
    s = sky.lower_mothership(s, log, "mothership")
    if not s.outcome and s.mothership in s.board.edge:
        action, amount = s.board.edge[s.mothership]
        s = _ACTIONS[action](s, amount, log)
    return s if s.outcome else _next_round_unless_dropping(s, log)


def _add_white_ships(s: State, count: int, log: Log) -> State:
    added = min(count, s.reserve_white)
    s = s._replace(waiting_white=s.waiting_white + added)
    log("white-added" if added else "reserve-empty", s, count=added)
    return s


def _push_excavator_back(s: State, steps: int, log: Log) -> State:
    depth = max(DEPTH[s.excavator] - steps, DEPTH[s.board.excavator])
    moved = DEPTH[s.excavator] - depth
    s = s._replace(excavator=PATH[depth])
    log("excavator-back" if moved else "excavator-stays", s, steps=moved, space=s.excavator)
    for space in sorted(s.robots):
        if not s.excavated(space):
            s = robots.remove(s, space)
            log("robot-buried", s, space=space)
    return s


def _push_research_back(s: State, steps: int, log: Log) -> State:
    lost = min(steps, s.research)
    s = s._replace(research=s.research - lost)
    log("research-back" if lost else "research-stays", s, steps=lost)
    return s


def _fire(s: State, hits: int, log: Log) -> State:
    log("mothership-fires", s)
    for _ in range(hits):
        if not s.outcome:
            s = ending.take_damage(s, log)
    return s


_ACTIONS = {
    Action.WHITE: _add_white_ships,
    Action.EXCAVATOR: _push_excavator_back,
    Action.RESEARCH: _push_research_back,
    Action.DAMAGE: _fire,
}

END: Verb[State] = Verb("end", end)

# Dropping the waiting ships


def next_ship(s: State) -> Ship | None:
    return Ship.PURPLE if s.waiting_purple else Ship.WHITE if s.waiting_white else None


def drop_columns(s: State) -> list[Column]:
    """The empty columns; failing those, the free drop points with the most room under them."""
    empty = COLUMNS
    for column, _ in s.ships:
        empty = empty.replace(column, "")
    if empty:
        return list(empty)
    highest = dict(sorted(s.ships, reverse=True))
    lowest = max(highest.values())
    return [column for column in COLUMNS if highest[column] == lowest > s.mothership]


def spawn_refusal(s: State, column: Column) -> Refusal | None:
    allowed = drop_columns(s)
    if column in allowed:
        return None
    if (column, s.mothership) in s.ships:
        rule = "drop-point-taken"
    else:
        rule = "spawn-farthest" if s.rows_in(allowed[0]) else "spawn-empty"
    return refuse(rule, column=column, allowed=either(allowed))


def spawn(s: State, log: Log, column: Column) -> State:
    colour = next_ship(s)
    assert colour is not None
    kind = "spawned-farthest" if s.rows_in(column) else "spawned-empty"
    ships = {**s.ships, (column, s.mothership): colour}
    s = s._replace(ships=ships, waiting_white=s.waiting_white - (colour == Ship.WHITE))
    log(kind, s, colour=colour, column=column)
    return _next_round_unless_dropping(s, log)


def _next_round_unless_dropping(s: State, log: Log) -> State:
    if next_ship(s):
        if drop_columns(s):
            return s
        log("ships-wait", s, count=s.waiting_purple + s.waiting_white)
    s = s._replace(round=s.round + 1, phase=Stage.ROLL, to_roll=WORKER_DICE, boosted=False)
    log("new-round", s, round=s.round)
    return s


SPAWN = Verb(
    "spawn COLUMN",
    spawn,
    example="spawn C",
    options=lambda s: each(drop_columns(s)),
    refusal=spawn_refusal,
)

DROPPING = Phase(Stage.SPAWN, SPAWN, robots.SCRAP)
