"""The goal: research wins the game, and damage or the mothership loses it, each at once."""

from __future__ import annotations

from gamecore.engine.rules import Log
from gamecore.engine.verbs import Phase
from gamecore.skies.rules import cities
from gamecore.skies.rules.board import SKY_ROWS
from gamecore.skies.rules.pieces import Ship
from gamecore.skies.rules.state import Outcome, Stage, State


def win_at_the_top(s: State, log: Log) -> State:
    return _finish(s, Outcome.WON, log) if s.research == len(s.board.research) else s


def lose_at_the_skull(s: State, log: Log) -> State:
    return _finish(s, Outcome.LANDED, log) if s.mothership == s.board.skull_row else s


def take_damage(s: State, log: Log) -> State:
    s = s._replace(damage=s.damage + 1)
    log("damaged", s, damage=s.damage, fatal=s.board.fatal_hit)
    if s.damage == s.board.fatal_hit:
        return _finish(s, Outcome.DESTROYED, log)
    if s.damage == 1 and cities.learns_from_first_damage(s.board):
        s = s._replace(research=s.research + 1)
        log("roswell-research", s)
        return win_at_the_top(s, log)
    return s


def _finish(s: State, outcome: Outcome, log: Log) -> State:
    """The game stops at once: ships that were still to hit the city never do."""
    late = [ship for (_, row), ship in s.ships.items() if row > SKY_ROWS]
    s = s._replace(
        phase=Stage.OVER,
        outcome=outcome,
        ships={cell: ship for cell, ship in s.ships.items() if cell[1] <= SKY_ROWS},
        waiting_white=s.waiting_white + late.count(Ship.WHITE),
    )
    log(outcome.value, s)
    return s


OVER: Phase[State] = Phase(Stage.OVER)
