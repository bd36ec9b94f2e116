"""Where a game was won or lost: the chance of winning move by move, and what moved it."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from gamecore.analysis.coach import expert_for, hints
from gamecore.bots.bot import View
from gamecore.bots.search import Searcher
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE, resolve
from gamecore.words.errors import GameError
from gamecore.words.text import Text, either, phrase, quote

COSTLIEST = 3
_CHECKED_AGAIN = 8
NOISE = 0.005
"""A cost below this is within the expert's own error."""
_FULL_EFFORT_MOVES = 220
"""A longer game gets fewer playouts for each move, so that it takes no longer."""


class Point(NamedTuple):
    """The player's chance after `moves` moves, and the running totals of what has changed it."""

    moves: int
    chance: float
    luck: float
    decisions: float
    opponents: float


class Mistake(NamedTuple):
    moves: int
    """How many moves came before it."""
    played: Move
    chance: float
    better: Move
    better_chance: float

    @property
    def cost(self) -> float:
        return self.better_chance - self.chance


@dataclass(frozen=True)
class Analysis:
    game: Game
    player: int
    points: list[Point]
    mistakes: list[Mistake]
    """The costliest first."""
    debrief: list[Text]
    """The game's own account of a defeat, if it has one: a verdict, then the evidence."""


def analyse(game: Game, player: int) -> Analysis:
    seats = range(game.rules.players(game.start))
    if type(player) is not int or player not in seats:
        message = phrase("coach.there-is-no-player-player")
        raise GameError(message(player=quote(player), seats=either(seats)))
    game, expert = game.fork(), expert_for(game)
    if isinstance(expert, Searcher):
        share = min(1.0, _FULL_EFFORT_MOVES / max(1, len(game.steps)))
        expert.playouts = max(4, round(expert.playouts * share / 2))
    states = [game.start, *(step.state for step in game.steps)]
    own = [number for number, step in enumerate(game.steps) if step.actor == player]
    suspects = _worst_first(_mistake(game, number, states[number], expert) for number in own)
    confirmed = _worst_first(_confirmed(game, suspect) for suspect in suspects[:_CHECKED_AGAIN])
    costs = {m.moves: m.cost for m in (*confirmed, *suspects[_CHECKED_AGAIN:])}
    points = [Point(0, expert.chance(game.start, player), 0, 0, 0)]

    def mover(number: int) -> str:
        actor = game.steps[number].actor
        return "luck" if actor == CHANCE else "own" if actor == player else "opponents"

    for who, run in groupby(range(len(game.steps)), mover):
        numbers, before = list(run), points[-1]
        chance = expert.chance(states[numbers[-1] + 1], player)
        after = before._replace(moves=numbers[-1] + 1, chance=chance)
        if who == "luck":
            after = after._replace(luck=before.luck + chance - before.chance)
        elif who == "opponents":
            after = after._replace(opponents=before.opponents + chance - before.chance)
        else:
            cost = sum(costs.get(number, 0) for number in numbers)
            after = after._replace(decisions=before.decisions - cost)
        points.append(after)
    costliest = [mistake for mistake in confirmed if mistake.cost >= NOISE]
    debrief = resolve(game.rules.debrief)(game) if game.rules.debrief else []
    return Analysis(game, player, points, costliest[:COSTLIEST], debrief)


def _worst_first(found: Iterable[Mistake | None]) -> list[Mistake]:
    return sorted((m for m in found if m and m.cost > 0), key=lambda m: -m.cost)


def _mistake(game: Game, number: int, state: Any, expert: Any) -> Mistake | None:
    """The expert picks a move, then weighs it against the played one on fresh playouts."""
    view = View(game.rules, state, game.steps[number].actor, number)
    better = expert.choose(view, game.rules.legal_moves(state))
    return _weighed(view, expert, number, game.steps[number].move, better)


def _confirmed(game: Game, suspect: Mistake) -> Mistake | None:
    """Against the hint that the player could have had, and afresh: the largest of many rough
    costs is often only the most overstated."""
    then = game.fork(suspect.moves)
    view = View(game.rules, then.state, game.steps[suspect.moves].actor, len(game.steps))
    return _weighed(view, expert_for(game), suspect.moves, suspect.played, hints(then)[0].move)


def _weighed(view: View, expert: Any, number: int, played: Move, better: Move) -> Mistake | None:
    if better == played:
        return None
    chances = dict(expert.rate(view, [better, played]))
    return Mistake(number, played, chances[played], better, chances[better])
