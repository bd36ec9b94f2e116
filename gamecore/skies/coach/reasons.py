"""What tells two moves apart in Under Falling Skies, once the round is played on after each.

The weights only pick which true difference to tell. They are rules of thumb, like `greedy`'s.
"""

from __future__ import annotations

from itertools import takewhile
from statistics import fmean

from gamecore.coach.reasons import Aspects, Line
from gamecore.skies.bots import greedy
from gamecore.skies.game import SKIES
from gamecore.skies.rules import rooms
from gamecore.skies.rules.board import DEPTH, SKY_ROWS, RoomKind
from gamecore.skies.rules.dice import open_columns
from gamecore.skies.rules.state import Outcome, State, pips
from gamecore.skies.table import tips
from gamecore.words.text import Text, phrase

_LOW = SKY_ROWS - 4
"""From this row down, a 5 or a 6 takes a ship to the city."""


def reasons(line: Line[State]) -> Aspects:
    found = Aspects(lambda key: phrase(f"skies.why-{key}"))
    outcome = line.round.state.outcome
    found.add("research", "won", outcome == Outcome.WON, 50)
    found.add("hit", "destroyed", outcome == Outcome.DESTROYED, -60, _hitting(line))
    if line.before.board.skull_row - line.before.mothership > 1:  # or it lands even uncalled
        found.add("mothership", "landed", outcome == Outcome.LANDED, -60, _calling(line))
    _in_the_sky(found, line)
    _in_the_base(found, line)
    return found


def _in_the_sky(found: Aspects, line: Line[State]) -> None:
    before, end, told = line.before, line.round.state, line.round.of_kind
    spare = before.board.fatal_hit - before.damage
    found.add("hit", "hits", len(told("city-hit")), -4 - 10 / spare, _hitting(line))
    found.add("mothership", "called", len(told("mothership-called")), -9, _calling(line))
    found.add("ships", "shot", len(told("shot-down", "white-shot-down")), 2.5, _exposing(line))
    if not end.outcome and len(told("city-hit")) == 0:  # a ship that hits is no longer low
        found.add("ships", "low", sum(row >= _LOW for _, row in end.ships), -1.5, row=_LOW)
    fallen = sum(event.values["count"] * event.values["distance"] for event in told("descended"))
    found.add("ships", "fallen", fallen, -0.15)


def _in_the_base(found: Aspects, line: Line[State]) -> None:
    before, end, told = line.before, line.round.state, line.round.of_kind
    board, job = before.board, _job(line)
    spaces = sum(event.values["count"] for event in told("researched"))
    next_costs = board.research[before.research :][:3]
    found.add("research", "research", spaces, 1.3 * fmean(next_costs), job.get("research"))
    labs = [room for room in board.rooms.values() if room.kind == RoomKind.RESEARCH]
    buried = any(not before.excavated(at) for room in labs for at in room.spaces)
    steps = sum(event.values["steps"] for event in told("dug"))
    found.add("digging", "dug", steps, 1.5 if buried else 0.2, job.get("dig"))
    if end.outcome:
        return
    found.add("energy", "unpaid", _unpaid(line), -7)
    found.add("energy", "energy", end.energy, 1, job.get("energy"))
    useful = sum(value for at, value in end.robots.items() if at in board.rooms)
    found.add("robot", "robots", useful, 0.8, job.get("robot"))
    rerolled = 0
    if line.now.of_kind("reroll-due"):
        rerolled = sum(pips(die) >= 5 for die in before.hand) - (pips(line.move.args[0]) >= 5)
    found.add("reroll", "rerolled", rerolled, -0.9)


def _unpaid(line: Line[State]) -> int:
    """The useful rooms and the dig that stood ready when the phase ended, and cost too much."""
    if not line.round.of_kind("rooms-ended"):
        return 0
    earlier = list(takewhile(lambda event: event.kind != "rooms-ended", line.round.events))
    s = earlier[-1].state if earlier else line.before
    useful = [
        at
        for at in rooms.manned_rooms(s)
        if greedy.gain(s, s.board.rooms[at], rooms.value_of(s, s.board.rooms[at]))
    ]
    refusals = [rooms.dig_refusal(s), *(rooms.use_refusal(s, at) for at in useful)]
    return sum(r is not None and r.rule in ("cost", "dig-cost") for r in refusals)


# What the move itself does


def _hitting(line: Line[State]) -> Text | None:
    if hits := line.now.of_kind("city-hit"):
        return phrase("skies.cause-hit", n=len(hits), **hits[0].values)
    s = line.now.state
    least = min(map(pips, s.hand), default=0) - 1  # on a gun
    doomed = [c for c in open_columns(s) if max(s.rows_in(c), default=0) + least > SKY_ROWS]
    return phrase("skies.cause-doomed", column=doomed[0]) if doomed else None


def _calling(line: Line[State]) -> Text | None:
    calls = line.now.of_kind("mothership-called")
    return phrase("skies.cause-call", **calls[0].values) if calls else None


def _exposing(line: Line[State]) -> Text | None:
    if stops := line.now.of_kind("on-explosion"):
        return phrase("skies.cause-explosion", **stops[-1].values)
    return _job(line).get("fighter")


def _job(line: Line[State]) -> dict[str, Text]:
    """What a die that has just been placed works at, under the name of that work."""
    if line.move.verb != "place":
        return {}
    s, (die, at) = line.before, line.move.args
    placed = {"die": SKIES.book.word(die), "at": at}
    if DEPTH[at] > DEPTH[s.excavator]:
        return {"dig": phrase("skies.cause-dig", **placed)}
    room = s.board.rooms.get(at)
    return (
        {room.kind: phrase("skies.cause-room", room=tips.room_name(room), **placed)} if room else {}
    )
