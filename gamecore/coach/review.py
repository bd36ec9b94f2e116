"""Where a game was won or lost: the chance of winning move by move, and what moved it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from gamecore.bots.bot import View
from gamecore.bots.search import Searcher
from gamecore.coach import advice
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE, resolve
from gamecore.words.errors import GameError
from gamecore.words.text import Text, either, phrase, quote
from gamecore.work import Work

COSTLIEST = 3
_CHECKED_AGAIN = 8
NOISE = 0.005
"""A cost below this is within the expert's own error."""
_FULL_EFFORT_MOVES = 220
"""A longer game gets fewer playouts for each move, so that it takes no longer."""
CAUSES = {
    "luck": phrase("coach.luck"),
    "decisions": phrase("coach.your-decisions"),
    "opponents": phrase("coach.opponents-moves"),
}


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
    causes: list[str]
    """Those of `CAUSES` that are worth showing: none, if a few playouts gave each cost."""

    def round_starts(self, most: int) -> dict[int, int]:
        """Evenly spaced rounds, each with the number of moves before it."""
        game = self.game
        states = [game.start, *(step.state for step in game.steps)]
        starts = {game.rules.clock(s)[0]: n for n, s in reversed(list(enumerate(states)))}
        return {n: starts[n] for n in sorted(starts)[:: 1 + len(starts) // (most + 1)]}


def reviewing(
    game: Game, player: int, progress: Callable[[float], object] = lambda _: None
) -> Work[Analysis]:
    """`progress` is told the share that is done."""
    seats = range(game.rules.players(game.start))
    if type(player) is not int or player not in seats:
        raise GameError(phrase("coach.no-such-player", player=quote(player), seats=either(seats)))
    game, expert = game.fork(), advice.expert_for(game)
    if rough := isinstance(expert, Searcher):
        share = min(1.0, _FULL_EFFORT_MOVES / max(1, len(game.steps)))
        expert.playouts = max(4, round(expert.playouts * share / 2))
    found = []
    for number, step in enumerate(game.steps):
        if step.actor == player:
            found.append((yield from _mistake(game, number, expert)))
            progress(number / len(game.steps) / 2)
    suspects, found = _worst_first(found), []
    for suspect in suspects[:_CHECKED_AGAIN]:
        found.append((yield from _confirmed(game, suspect)))
    confirmed = _worst_first(found)
    costs = {m.moves: m.cost for m in (*confirmed, *suspects[_CHECKED_AGAIN:])}
    points = yield from _course(game, player, expert, costs, progress)
    costliest = [mistake for mistake in confirmed if mistake.cost >= NOISE][:COSTLIEST]
    debrief = resolve(game.rules.debrief)(game) if game.rules.debrief else []
    causes = [] if rough else [c for c in CAUSES if len(seats) > 1 or c != "opponents"]
    return Analysis(game, player, points, costliest, debrief, causes)


def _course(
    game: Game,
    player: int,
    expert: Any,
    costs: dict[int, float],
    progress: Callable[[float], object],
) -> Work[list[Point]]:
    def mover(number: int) -> str:
        actor = game.steps[number].actor
        return "luck" if actor == CHANCE else "own" if actor == player else "opponents"

    points = [Point(0, (yield from advice.estimating(expert, game.start, player)), 0, 0, 0)]
    for who, run in groupby(range(len(game.steps)), mover):
        numbers, before = list(run), points[-1]
        chance = yield from advice.estimating(expert, game.steps[numbers[-1]].state, player)
        after = before._replace(moves=numbers[-1] + 1, chance=chance)
        if who == "luck":
            after = after._replace(luck=before.luck + chance - before.chance)
        elif who == "opponents":
            after = after._replace(opponents=before.opponents + chance - before.chance)
        else:
            cost = sum(costs.get(number, 0) for number in numbers)
            after = after._replace(decisions=before.decisions - cost)
        points.append(after)
        progress((1 + after.moves / len(game.steps)) / 2)
    return points


def _worst_first(found: Iterable[Mistake | None]) -> list[Mistake]:
    return sorted((m for m in found if m and m.cost > 0), key=lambda m: -m.cost)


def _mistake(game: Game, number: int, expert: Any) -> Work[Mistake | None]:
    """The expert picks a move, then weighs it against the played one on fresh playouts."""
    state, step = game.steps[number - 1].state if number else game.start, game.steps[number]
    view = View(game.rules, state, step.actor, number)
    moves = game.rules.legal_moves(state)
    if isinstance(expert, Searcher):
        better = yield from expert.thinking(view, moves)
    else:
        better = expert.choose(view, moves)
    yield None
    return (yield from _weighed(view, expert, number, step.move, better))


def _confirmed(game: Game, suspect: Mistake) -> Work[Mistake | None]:
    """Against the hint that the player could have had, and afresh: the largest of many rough
    costs is often only the most overstated."""
    then, expert = game.fork(suspect.moves), advice.expert_for(game)
    hint, *_ = yield from advice.ranking(expert, View.of(then), then.legal_moves())
    view = View(game.rules, then.state, game.steps[suspect.moves].actor, len(game.steps))
    return (yield from _weighed(view, expert, suspect.moves, suspect.played, hint.move))


def _weighed(
    view: View, expert: Any, number: int, played: Move, better: Move
) -> Work[Mistake | None]:
    if better == played:
        return None
    rated = yield from advice.rating(expert, view, [better, played])
    chances = {each.move: each.chance for each in rated}
    return Mistake(number, played, chances[played], better, chances[better])
