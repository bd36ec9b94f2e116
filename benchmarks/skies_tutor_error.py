"""How far the Skies expert misjudges the gap between two moves, in chance and in rounds.

A weak player is `greedy` with one move in three at random. One of its placements is drawn by lot,
and the expert plays on from that move and from the first hint, on the same dice. The gap is in
chance where the hint reads from 10% to 90%, and in rounds at threat 0 where it is saturated.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

import gamecore
from gamecore.bots.bot import View
from gamecore.coach.advice import SATURATED
from gamecore.engine.game import Game
from gamecore.engine.moves import Move
from gamecore.skies.bots import fast
from gamecore.skies.bots.expert import DEFEAT, Expert

CITIES = ("roswell", "new-york", "washington")
FIRST_SEED, SLIPS = 2_000_000, 1 / 3
EXPERT = Expert()


def placement(city: str, threat: int, seed: int) -> tuple[Game, Move]:
    game = gamecore.new("skies", city=city, threat=threat, seed=seed)
    greedy, lots = gamecore.bot("skies", "greedy"), random.Random(seed)
    while not game.over and game.state.round <= 5:
        slips = lots.random() < SLIPS
        game.play(lots.choice(sorted(game.legal_moves())) if slips else greedy.choose(game))
    number = lots.choice([n for n, move in enumerate(game.moves) if move.verb == "place"])
    return game.fork(number), game.moves[number]


def played_out(game: Game, move: Move, games: int, *, in_rounds: bool) -> np.ndarray:
    """What each game costs: its rounds from this one on, or else 100 points if it is lost."""
    starts, seeds = [game.rules.apply(game.state, move)] * games, range(games)
    ends = fast.play_games(starts, [game.seed * games + seed for seed in seeds], "expert")
    won = np.array([end.outcome == "won" for end in ends])
    rounds = np.array([end.rounds - game.state.round + 1 for end in ends])
    return np.where(won, rounds, DEFEAT) if in_rounds else 100.0 * ~won


def gaps(cities: list[str], games: int, *, in_rounds: bool) -> Iterator[tuple[float, float, float]]:
    """The gap as the expert says it, as the games show it, and the variance of the latter."""
    for seed in count(FIRST_SEED):
        game, played = placement(cities[seed % len(cities)], 0 if in_rounds else seed % 5, seed)
        best, view = gamecore.hints(game)[0], View.of(game)
        wanted = best.chance >= SATURATED if in_rounds else 0.1 <= best.chance <= 0.9
        if not wanted or best.move == played:
            continue
        moves = [played, best.move]
        if in_rounds:
            costs = dict(EXPERT.outlook(view, moves))
        else:
            costs = {move: 100 * (1 - chance) for move, chance in EXPERT.rate(view, moves)}
        worse, better = (played_out(game, move, games, in_rounds=in_rounds) for move in moves)
        gap = worse - better
        yield costs[played] - costs[best.move], gap.mean(), gap.var(ddof=1) / games


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=45, help="for each measure")
    parser.add_argument("--games", type=int, default=64, help="after each move")
    parser.add_argument("--cities", nargs="+", default=list(CITIES), choices=CITIES)
    args = parser.parse_args()
    for unit in ("points", "rounds"):
        found = gaps(args.cities, args.games, in_rounds=unit == "rounds")
        said, shown, noise = np.array([*islice(found, args.positions)]).T
        error = np.sqrt(max(0, np.mean((said - shown) ** 2) - noise.mean()))
        print(
            f"In {unit}: the gap is said to be {said.mean():.2f} on average, and is "
            f"{shown.mean():.2f}. Correlation {np.corrcoef(said, shown)[0, 1]:.2f}. "
            f"Root mean square error, less the games' own noise, {error:.2f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
