"""Research and damage, and the three ways that the game ends."""

from __future__ import annotations

from gamecore.engine.rules import Log
from gamecore.skies.rules import cities
from gamecore.skies.rules.board import SKY_ROWS
from gamecore.skies.rules.state import State


def finish(s: State, outcome: str, log: Log) -> State:
    """The game stops at once: ships that were still to hit the city never do."""
    late = [colour for (_, row), colour in s.ships.items() if row > SKY_ROWS]
    s = s._replace(
        phase="over",
        outcome=outcome,
        ships={cell: colour for cell, colour in s.ships.items() if cell[1] <= SKY_ROWS},
        waiting_white=s.waiting_white + late.count("white"),
    )
    log(outcome, s)
    return s


def win_at_the_top(s: State, log: Log) -> State:
    return finish(s, "won", log) if s.research == len(s.board.research) else s


def take_damage(s: State, log: Log) -> State:
    s = s._replace(damage=s.damage + 1)
    log("damaged", s, damage=s.damage, fatal=s.board.fatal_hit)
    if s.damage == s.board.fatal_hit:
        return finish(s, "destroyed", log)
    if s.damage == 1 and cities.learns_from_first_damage(s.board):
        s = s._replace(research=s.research + 1)
        log("roswell-research", s)
        return win_at_the_top(s, log)
    return s
