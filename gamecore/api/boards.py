"""Boards on which to play a game, or step through one."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.api.games import a_game, load, new
from gamecore.engine.game import Game
from gamecore.engine.rules import Viewer
from gamecore.formats import files

if TYPE_CHECKING:
    from gamecore.widgets.board.seats import Seating
    from gamecore.widgets.play.player import Player
    from gamecore.widgets.play.stepper import ExampleStepper, Stepper


def play(
    game: Game | str, *, bots: Seating = None, open_hands: bool = False, tutor: bool = False
) -> Player:
    """A board to play on. End a cell with it.

    Args:
        game: A game, which the board's moves change, or the name of one to start.
        bots: Who is a bot. A name, such as `"greedy"`, seats you first and that bot everywhere
            else. A list or a dictionary goes seat by seat: `[None, "greedy"]`, `{1: my_bot}`.
            Without it, they sit as the game was last seated, and in a new game all are people.
        open_hands: Show everyone's secrets, as for a class.
        tutor: Stop after a costly move, say why, and offer to take it back.

    >>> board = gamecore.play("sillage", bots="greedy")
    >>> board.game.seating[:2]
    (None, 'greedy')
    """
    from gamecore.widgets.play.player import Player

    game = new(game) if isinstance(game, str) else a_game(game)
    return Player(game, bots=bots, open_hands=open_hands, tutor=tutor)


def step(game: Game | files.PathLike, *, player: Viewer = "public") -> Stepper:
    """A board that steps through a game, event by event.

    Args:
        game: A game, or the path of a saved one. It is not changed.
        player: Whose secrets show: a seat's number, `"public"` for nobody's, or `"all"`.

    >>> gamecore.step(gamecore.new("skies", seed=7))
    <gamecore stepper>
    """
    from gamecore.widgets.play.player import side_board
    from gamecore.widgets.play.stepper import Stepper

    return Stepper(game if isinstance(game, Game) else load(game), side_board, player=player)


def example(name: str) -> ExampleStepper:
    """A board that steps through a worked example, one plan after another.

    Args:
        name: The game and the example, such as `"skies/research-order"`.

    >>> len(gamecore.example("skies/research-order").games) > 1
    True
    """
    from gamecore.lessons.examples import find_example
    from gamecore.widgets.play.player import side_board
    from gamecore.widgets.play.stepper import ExampleStepper

    return ExampleStepper(find_example(name), side_board)
