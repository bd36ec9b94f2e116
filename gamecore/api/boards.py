"""Boards on which to play a game, or step through one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from gamecore.api.games import a_game, load, new
from gamecore.engine.game import Game
from gamecore.engine.rules import Viewer
from gamecore.formats import files

if TYPE_CHECKING:
    from gamecore.widgets.play.player import Player
    from gamecore.widgets.play.stepper import ExampleStepper, Stepper


def play(
    game: Game | str,
    *,
    bots: Sequence[Any] | Mapping[int, Any] | None = None,
    open_hands: bool = False,
    tutor: bool = False,
) -> Player:
    """The interactive board. `bots` fills seats, as in `[None, "greedy"]` or `{1: "greedy"}`.

    The `tutor` stops you after a costly move, says why, and offers to take it back.
    """
    from gamecore.widgets.play.player import Player

    game = new(game) if isinstance(game, str) else a_game(game)
    return Player(game, bots=bots, open_hands=open_hands, tutor=tutor)


def step(game: Game | files.PathLike, *, player: Viewer = "public") -> Stepper:
    """Step through a game or a saved record, as a player, the "public" or "all" saw it."""
    from gamecore.widgets.play.player import side_board
    from gamecore.widgets.play.stepper import Stepper

    return Stepper(game if isinstance(game, Game) else load(game), side_board, player=player)


def example(name: str) -> ExampleStepper:
    """Step through a worked example, such as "skies/research-order"."""
    from gamecore.lessons.examples import find_example
    from gamecore.widgets.play.player import side_board
    from gamecore.widgets.play.stepper import ExampleStepper

    return ExampleStepper(find_example(name), side_board)
