"""Where a game was won or lost: the chance of winning move by move, and what moved it."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from gamecore.analysis.coach import expert_for
from gamecore.engine.bots import View
from gamecore.engine.errors import GameError
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.engine.rules import CHANCE, resolve
from gamecore.engine.search import Searcher
from gamecore.engine.text import Text

COSTLIEST = 3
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
    if not isinstance(game.viewer(player), int):
        raise GameError(Text("Review one player, from 0.", "Analysez un joueur, à partir de 0."))
    game, expert = game.fork(), expert_for(game)
    if isinstance(expert, Searcher):
        share = min(1.0, _FULL_EFFORT_MOVES / max(1, len(game.steps)))
        expert.playouts = max(4, round(expert.playouts * share / 2))
    states = [game.start, *(step.state for step in game.steps)]
    points, mistakes = [Point(0, expert.chance(game.start, player), 0, 0, 0)], []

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
            found = [m for n in numbers if (m := _mistake(game, n, states[n], expert))]
            after = after._replace(decisions=before.decisions - sum(m.cost for m in found))
            mistakes += found
        points.append(after)
    costliest = sorted((m for m in mistakes if m.cost >= NOISE), key=lambda m: -m.cost)
    debrief = resolve(game.rules.debrief)(game) if game.rules.debrief else []
    return Analysis(game, player, points, costliest[:COSTLIEST], debrief)


def _mistake(game: Game, number: int, state: Any, expert: Any) -> Mistake | None:
    """The expert picks a move, then weighs it against the played one on fresh playouts."""
    played, moves = game.steps[number].move, game.rules.legal_moves(state)
    view = View(game.rules, state, game.steps[number].actor, number)
    better = expert.choose(view, moves)
    if better == played:
        return None
    chances = dict(expert.rate(view, [better, played]))
    mistake = Mistake(number, played, chances[played], better, chances[better])
    return mistake if mistake.cost > 0 else None
