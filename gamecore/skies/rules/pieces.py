"""The dice and the ships. Each name is also the text that moves and positions use."""

from __future__ import annotations

from enum import StrEnum

PURPLE_SHIPS, WHITE_SHIPS, ROBOT_DICE = 5, 4, 2
FACES = range(1, 7)
GREY, WHITE = "g", "w"
WORKER_DICE = 3 * GREY + 2 * WHITE


class Ship(StrEnum):
    PURPLE = "purple"
    WHITE = "white"


class Die(StrEnum):
    """A worker die as it was rolled: "g4" is a grey 4."""

    G1, G2, G3, G4, G5, G6 = "g1", "g2", "g3", "g4", "g5", "g6"
    W1, W2, W3, W4, W5, W6 = "w1", "w2", "w3", "w4", "w5", "w6"

    def __init__(self, name: str) -> None:
        self.colour, self.pips = name[0], int(name[1])


DICE = {colour: [die for die in Die if die.colour == colour] for colour in (GREY, WHITE)}
"""The six faces of each colour, from 1 to 6."""
