"""The coach and the searching experts: strength, speed, and whether their chances come true.

python -m benchmarks.coach strength      # expert against greedy, 200 two-player games each
python -m benchmarks.coach speed         # a move, a hint and a review
python -m benchmarks.coach calibration   # writes docs/calibration.png
"""

import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import gamecore
from gamecore.analysis.intervals import rate
from gamecore.engine.game import Game

DUELS = {"stellarium": {}, "sillage": {"players": 2}}
CITIES = ("roswell", "new-york", "washington")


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


def judged(name: str, number: int) -> tuple[list[int], list[float], tuple[float, float]]:
    game, seat, times = duel(name, number)
    return [(winner - seat) % 2 for winner in game.winners], times, forecast(game, seat, number)


def forecast(game: Game, seat: int, number: int) -> tuple[float, float]:
    """The first hint's chance at one random decision, so that forecasts are independent."""
    turns = [index for index, step in enumerate(game.steps) if step.actor == seat]
    chance = gamecore.hints(game.fork(random.Random(number).choice(turns)))[0].chance
    return chance, (seat in game.winners) / max(1, len(game.winners))


def strength() -> None:
    for name in DUELS:
        games = Parallel(2)(delayed(judged)(name, number) for number in range(200))
        won, lost = (sum(winners == [who] for winners, *_ in games) for who in (0, 1))
        mean = statistics.mean(seconds for _, times, _ in games for seconds in times)
        print(f"{name}: {won} won, {lost} lost: {rate(won, won + lost)}; {mean:.3f} s a move")
        said, came = np.mean([pair for *_, pair in games], axis=0)
        print(f"  hints against greedy said {said:.1%} on average, and {came:.1%} came true")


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


def skies_forecasts(city: str, threat: int) -> list[tuple[float, float]]:
    games = 300
    run = gamecore.simulate(
        "skies",
        ["expert"],
        games=games,
        seed=threat,
        city=city,
        threat=threat,
        jobs=1,
        progress=False,
    )
    return [forecast(run.game(row), 0, row) for row in range(games)]


def calibration() -> None:
    runs = Parallel(2)(delayed(skies_forecasts)(c, t) for c in CITIES for t in (2, 3, 4))
    said, came = np.array([pair for run in runs for pair in run]).T
    figure = Figure((5.2, 4.6), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="grey", linewidth=0.8)
    bins = np.minimum(said * 10, 9).astype(int)
    for chosen in (bins == number for number in np.unique(bins)):
        won = rate(int(came[chosen].sum()), int(chosen.sum()))
        x, reach = said[chosen].mean(), [[won.value - won.low], [won.high - won.value]]
        axes.errorbar(x, won.value, reach, fmt="o", color="#1565c0", clip_on=False)
        print(f"said {x:.1%}: won {won} of {won.games}")
    print(f"overall: said {said.mean():.1%}, won {came.mean():.1%}")
    axes.set(
        xlabel="Chance that the first hint gave", ylabel="Games that the expert went on to win"
    )
    axes.set_title(f"Under Falling Skies, {len(said):,} games (bars: 95% intervals)", fontsize=10)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    figure.savefig(Path(__file__).parents[1] / "docs" / "calibration.png", dpi=110)


if __name__ == "__main__":
    {"strength": strength, "speed": speed, "calibration": calibration}[sys.argv[1]]()
