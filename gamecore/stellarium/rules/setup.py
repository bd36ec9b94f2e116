"""Mise en place: the starting hands and planets, the resource board, the piles and the display."""

from __future__ import annotations

from gamecore.engine.cards import Pile
from gamecore.stellarium.rules.components import Box
from gamecore.stellarium.rules.elements import NOTHING, ElementDie, Mix
from gamecore.stellarium.rules.state import Seat, State
from gamecore.stellarium.rules.supply import NewEntity, NewPlanet

PILES = range(1, 7)
DISPLAY = 6
ON_THE_BOARD = 1
"""Each player's fragments of each element."""


def new_game(box: Box, element_die: ElementDie) -> State:
    def tiles(start: int) -> Pile:
        return tuple(sorted(name for name, tile in box.tiles.items() if tile.start == start))

    board = Mix(ON_THE_BOARD, ON_THE_BOARD, ON_THE_BOARD, ON_THE_BOARD)
    seats = (
        Seat(tiles(player), (), board, NOTHING, (), (planet,), ())
        for player, planet in enumerate(box.starts, 1)
    )
    return State(
        box,
        element_die,
        tuple(seats),
        bag=tiles(0),
        planets=("",) * len(PILES),
        stacked=tuple(sorted(box.planets.keys() - box.starts)),
        deck=tuple(sorted(box.entities)),
        reserve=box.tokens,
        todo=(*map(NewPlanet, PILES), *[NewEntity()] * DISPLAY),
    )
