"""The speed of the Skies kernel beside the readable rules, and of the expert on NumPy alone.

All figures are CPU time on one core, except the last, which is wall-clock time on two.
"""

import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from statistics import mean

import gamecore
from gamecore.bots.bot import View
from gamecore.engine.luck import Luck
from gamecore.skies.bots import fast
from gamecore.skies.bots.expert import Expert
from gamecore.skies.game import SKIES
from gamecore.skies.rules.state import State

CITIES = ("roswell", "new-york", "washington")


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    work()
    return clock() - began


def readable(start: State, games: int) -> None:
    """The bare rules, with no `Game`, checks or events: the hardest yardstick."""
    rng = random.Random(0)
    for seed in range(games):
        s = start
        while not s.outcome:
            if s.phase == "roll":
                s = SKIES.apply(s, SKIES.chance(s, Luck(seed, *SKIES.luck_key(s))))
            else:
                s = SKIES.apply(s, rng.choice(SKIES.legal_moves(s)))


def compiled(start: State, bot: str, games: int) -> None:
    fast.play_games([start] * games, range(games), bot)


def thinking_times(city: str) -> str:
    expert, choices, ratings = Expert(), [], []
    for seed in range(3):
        game = gamecore.new("skies", city=city, threat=2, seed=seed)
        while not game.over:
            question = View.of(game), game.legal_moves()
            choices.append(seconds(partial(expert.choose, *question)))
            ratings.append(seconds(partial(expert.rate, *question)))
            game.play(expert.choose(*question))
    return (
        f"choose {mean(choices) * 1000:.1f} ms on average; "
        f"rate {mean(ratings):.2f} s on average, {max(ratings):.2f} s at worst"
    )


def main() -> None:
    for bot in fast.BOTS:
        how = "loaded from the cache" if fast.is_compiled(bot) else "compiled"
        print(f"{bot}: {how}, {seconds(partial(fast.prepare, bot)):.1f} s")

    start = gamecore.new("skies").start
    slow = 300 / min(seconds(partial(readable, start, 300)) for _ in range(3))
    quick = 50_000 / min(seconds(partial(compiled, start, "random", 50_000)) for _ in range(3))
    print(f"random: {slow:,.0f} games/s readable, {quick:,.0f} compiled, {quick / slow:.0f} times")

    for city in CITIES:
        start = gamecore.new("skies", city=city, threat=2, seed=0).start
        play = partial(compiled, start, "expert")
        play(1)
        print(f"expert, {city}, on NumPy: {thinking_times(city)}")
        print(f"  compiled: {500 / seconds(partial(play, 500)):,.0f} games/s on one core")
        with ThreadPoolExecutor(2) as pool:
            wall = seconds(partial(list, pool.map(play, [500, 500])), time.perf_counter)
        print(f"  compiled: {1000 / wall:,.0f} games/s on two")


if __name__ == "__main__":
    main()
