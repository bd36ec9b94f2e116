"""A link to a game at one of its moments."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from gamecore.engine.game import Game
from gamecore.formats import links
from gamecore.formats.schema import Model, validate
from gamecore.lessons.timeline import Timeline
from gamecore.words.errors import BadFile
from gamecore.words.text import phrase

_Count = Annotated[int, Field(strict=True, ge=0)]


class _Linked(Model):
    record: dict[str, object]
    at: tuple[_Count, _Count] | None = None
    """The move under way, and how many of its events are still to come. None is the end.

    A count of events alone would point elsewhere once a release told a move in more of them.
    """


def link_to(game: Game, moment: int | None = None) -> str:
    """What follows the address's "#". `moment` is a place in the game's `Timeline`."""
    record = {name: value for name, value in game.record().items() if name != "seats"}
    if moment is None:
        return links.write({"record": record})
    moves = [each.moves for each in Timeline(game, "all").moments]
    at = [moves[moment], moves[moment + 1 :].count(moves[moment])]
    return links.write({"record": record, "at": at})


def follow(link: str) -> tuple[Game, int]:
    """The game that a link holds, and the place in its `Timeline`."""
    linked = validate(_Linked, links.read(link), BadFile)
    game = Game.from_record(linked.record)
    move, to_come = linked.at or (len(game.steps), 0)
    if move > len(game.steps):
        raise BadFile(phrase("links.damaged"))
    moves = [each.moves for each in Timeline(game, "all").moments]
    end = sum(number <= move for number in moves) - 1
    return game, end - min(to_come, moves.count(move))
