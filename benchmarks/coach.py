"""The coach and the searching experts.

python -m benchmarks.coach strength      # expert against greedy, 200 two-player games each
python -m benchmarks.coach speed         # a hint and a review
"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

from joblib import Parallel, delayed

import gamecore
from gamecore.engine.game import Game
from gamecore.simulation.intervals import rate

DUELS = {"stellarium": {}, "sillage": {"players": 2}}


def timed(call: Callable[..., Any], *args: Any) -> tuple[Any, float]:
    start = time.process_time()
    return call(*args), time.process_time() - start


def duel(name: str, number: int) -> tuple[Game, int, list[float]]:
    """Each seed is played twice, with the expert in each seat."""
    game, seat = gamecore.new(name, seed=number // 2, **DUELS[name]), number % 2
    expert, greedy, times = gamecore.bot(name, "expert"), gamecore.bot(name, "greedy"), []
    while not game.over:
        move, seconds = timed((expert if game.player == seat else greedy).choose, game)
        times += [seconds] * (game.player == seat)
        game.play(move)
    return game, seat, times


def judged(name: str, number: int) -> tuple[list[int], list[float]]:
    game, seat, times = duel(name, number)
    return [(winner - seat) % 2 for winner in game.winners], times


def strength() -> None:
    for name in DUELS:
        games = Parallel(2)(delayed(judged)(name, number) for number in range(200))
        won, lost = (sum(winners == [who] for winners, _ in games) for who in (0, 1))
        mean = statistics.mean(seconds for _, times in games for seconds in times)
        print(f"{name}: {won} won, {lost} lost: {rate(won, won + lost)}; {mean:.3f} s a move")


def speed() -> None:
    for name, setup in {
        "skies": {"threat": 2},
        "stellarium": {},
        "sillage": {"players": 5},
    }.items():
        hints, reviews, greedy = [], [], gamecore.bot(name, "greedy")
        for seed in range(3):
            game = gamecore.new(name, seed=seed, **setup)
            while not game.over:
                if game.player == 0:
                    hints.append(timed(gamecore.hints, game)[1])
                game.play(greedy.choose(game))
            reviews.append(timed(gamecore.review, game)[1])
        usual, worst = statistics.median(hints), max(hints)
        print(f"{name}: a hint takes {usual:.2f} s, and {worst:.2f} s at worst")
        print(f"{name}: a review takes {max(reviews):.1f} s at worst")


if __name__ == "__main__":
    {"strength": strength, "speed": speed}[sys.argv[1]]()
