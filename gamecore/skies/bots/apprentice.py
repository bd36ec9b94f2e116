"""Rules of thumb for the table: count a few whole points for each placement, and play the best."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gamecore.bots.view import View
from gamecore.engine.moves import Move
from gamecore.skies.bots import greedy
from gamecore.skies.rules import rooms
from gamecore.skies.rules.board import DEPTH, GUNS, PATH, SKY_ROWS, Room, RoomKind
from gamecore.skies.rules.state import State, pips

DEFEAT, REROLLED = -100, 4  # and what it expects of a die that is rolled again


class Plan(NamedTuple):
    """What the dice that are already placed will bring."""

    energy: int
    research: int
    fighters: int
    lab: list[str]
    """The spaces of the first wide research room, in the order that they are dug."""


@dataclass(frozen=True)
class Apprentice:
    """Each field is a rule of thumb, in points. Set one to 0 to see what it is worth."""

    dig: int = 3  # a step, until the first wide research room is open, with two steps to spare
    research: int = 2  # a point of research that is really spent
    finish: int = 20  # a room that wins; half for a 5 or a 6 in a wide room, at the last space
    keep: int = 4  # off, at the last space, for any other use of that room's columns
    energy: int = 1  # an energy that fits on the track; twice that with fewer than 3 in sight
    debt: int = 3  # off for each energy that a room needs and will not have
    hit: int = 5  # off for a ship that hits the city
    mothership: int = 8  # off for a ship that stops on the mothership's symbol
    aim: int = 2  # a ship that stops on an explosion
    shoot: int = 5  # a ship that fighters will shoot down
    reroll: int = 1  # for a white die: each 1 or 2 that it rerolls, less each 5 or 6

    def choose(self, view: View, moves: Sequence[Move]) -> Move:
        """Rooms, robots and drop points are left to `greedy`: energy first, then the rest."""
        s, placements = view.state, [move for move in moves if move.verb == "place"]
        if not placements or any(move.verb == "boost" for move in moves):
            return greedy.choose(view, moves)
        plan = plan_of(s)
        return max(placements, key=lambda move: self.points(s, plan, *move.args))

    def points(self, s: State, plan: Plan, die: str, space: str) -> float:
        others = sorted(map(pips, s.hand), reverse=True)
        others.remove(pips(die))
        points = self.in_the_sky(s, plan, space[0], pips(die) - (space in GUNS))
        if plan.research == len(s.board.research) - 1 and (space not in plan.lab or pips(die) < 5):
            points -= self.keep * any(at[0] == space[0] for at in plan.lab)
        if die[0] == "w":
            points += self.reroll * sum((other <= 2) - (other >= 5) for other in others)
            others = [REROLLED] * len(others)
        if not s.excavated(space):
            return points + self.dig * (
                min(DEPTH[space], DEPTH[plan.lab[-1]] + 2) - DEPTH[s.excavator]
            )
        room = s.board.rooms.get(space)
        return points + (self.in_a_room(s, plan, room, space, pips(die), others) if room else 0)

    def in_the_sky(self, s: State, plan: Plan, column: str, fall: int) -> int:
        points = 0
        for row in s.rows_in(column) if fall else ():
            if row + fall > SKY_ROWS:
                points += DEFEAT if s.damage + 1 == s.board.fatal_hit else -self.hit
            elif s.board.sky.get((column, row + fall)) == "M":
                points -= self.mothership
            elif need := s.board.explosion((column, row + fall)):
                points += self.shoot if need <= plan.fighters else self.aim
        return points

    def in_a_room(
        self, s: State, plan: Plan, room: Room, space: str, die: int, others: list[int]
    ) -> float:
        """A wide room counts on the best dice left, and shares its points with them."""
        empty = [at for at in room.spaces if at not in (space, *s.workers, *s.robots)]
        taken = {at[0] for at in s.workers}
        if any(not s.excavated(at) or at[0] in taken for at in empty):
            return 0
        value = sum(rooms.dice_in(s, room)) + die + sum(others[: len(empty)]) + room.modifier
        track, gain = s.board.research, 0
        debt = self.debt * max(0, room.cost - max(0, plan.energy))
        if room.kind is RoomKind.ENERGY:
            gain = min(value, s.board.max_energy - plan.energy) * self.energy
            gain *= 2 if plan.energy < 3 else 1
        elif room.kind is RoomKind.FIGHTER:
            cells = [(column, row + die * (column == space[0])) for column, row in s.ships]
            needs = [s.board.explosion(cell) or 0 for cell in cells if cell[1] > s.mothership]
            gain = self.shoot * sum(plan.fighters < need <= value for need in needs)
        elif room.kind is RoomKind.RESEARCH and plan.research < len(track):
            reached = reach(s, plan.research, value)
            if self.finish and reached == len(track):
                return self.finish - debt
            if plan.research == len(track) - 1 and empty and die >= 5:
                return self.finish / 2
            gain = self.research * sum(track[plan.research : reached])
        return (gain - room.cost) / (1 + len(empty)) - debt


def plan_of(s: State) -> Plan:
    energy, research, fighters = s.energy - bool(s.digger), s.research, 0
    for room in dict.fromkeys(s.board.rooms[at] for at in s.workers if at in s.board.rooms):
        value = 0 if rooms.filling_refusal(s, room) else rooms.value_of(s, room)
        if room.kind is RoomKind.ENERGY:
            energy += value
        elif room.kind is RoomKind.FIGHTER and value > fighters:
            energy, fighters = energy - room.cost, value
        elif room.kind is RoomKind.RESEARCH and reach(s, research, value) > research:
            energy, research = energy - room.cost, reach(s, research, value)
    return Plan(energy, research, fighters, first_wide_lab(s))


def reach(s: State, research: int, value: int) -> int:
    for cost in s.board.research[research:]:
        if (value := value - cost) < 0:
            break
        research += 1
    return research


def first_wide_lab(s: State) -> list[str]:
    for room in s.board.rooms.values():
        if room.kind is RoomKind.RESEARCH and len(room.spaces) > 1:
            return sorted(room.spaces, key=DEPTH.__getitem__)
    return [PATH[-1]]
