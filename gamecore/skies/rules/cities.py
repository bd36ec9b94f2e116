"""The power of each city, on each of its sides."""

from __future__ import annotations

from gamecore.skies.rules.board import Board
from gamecore.skies.rules.pieces import ROBOT_DICE

_POWERS = {
    ("roswell", True): "roswell",
    ("new-york", False): "new-york",
    ("new-york", True): "new-york",
    ("washington", False): "washington-six",
    ("washington", True): "washington-boost",
}
"""For a city and whether it is damaged, the rule in `messages.toml` that states its power."""


def power(board: Board) -> str | None:
    return _POWERS.get((board.city, board.damaged))


def learns_from_first_damage(board: Board) -> bool:
    return board.city == "roswell" and board.damaged


def robot_limit(board: Board) -> int:
    return 1 if board.city == "new-york" and not board.damaged else ROBOT_DICE


def bonus_per_robot(board: Board) -> int:
    return 1 if board.city == "new-york" else 0


def starts_with_a_six(board: Board) -> bool:
    return board.city == "washington" and not board.damaged


def may_boost(board: Board) -> bool:
    return board.city == "washington" and board.damaged
