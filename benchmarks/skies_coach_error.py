"""How far the Skies expert's first hint is from the truth, in positions that weak players reach.

The sampling is fixed. For each city, seeds count up from `FIRST_SEED`. A seed sets the threat, the
side and the player: `greedy`, `greedy` with one move in four at random, or `random`. One of that
game's placements in rounds 3 to 7 is drawn by lot. The expert plays 24 games from there, and the
position is dropped if they all end alike. It then plays 400 more, which alone give the true chance,
and the position counts if that is from 5% to 95%. The hint has no say in which positions count.
Training sees neither these seeds nor `greedy`.
"""

import argparse
import random
from collections.abc import Iterator
from itertools import count, islice

import numpy as np

import gamecore
from gamecore.engine.game import Game
from gamecore.skies.bots import fast

CITIES = ("roswell", "new-york", "washington")
FIRST_SEED, POSITIONS = 1_000_000, 40  # for each city
ROUNDS = range(3, 8)
SLIPS = (0.0, 0.25, 0.0, 1.0)  # the share of moves made at random
SCREENING, GAMES = 24, 400


def position(city: str, seed: int) -> Game | None:
    game = gamecore.new("skies", city=city, threat=seed % 5, damaged=seed % 3 == 0, seed=seed)
    greedy, lots, places = gamecore.bot("skies", "greedy"), random.Random(seed), []
    while not game.over and game.state.round <= ROUNDS[-1]:
        if game.state.round in ROUNDS and game.state.hand:
            places.append(len(game.steps))
        slips = lots.random() < SLIPS[seed % len(SLIPS)]
        game.play(
            lots.choice(sorted(game.legal_moves(), key=str)) if slips else greedy.choose(game)
        )
    return game.fork(lots.choice(places)) if places else None


def won(game: Game, first_seed: int, games: int) -> float:
    results = fast.play_games([game.state] * games, range(first_seed, first_seed + games), "expert")
    return sum(result.outcome == "won" for result in results) / games


def errors(city: str, first_seed: int) -> Iterator[tuple[float, str]]:
    for seed in count(first_seed):
        game = position(city, seed)
        if game is None or won(game, seed * 1000 + GAMES, SCREENING) in (0, 1):
            continue
        if 0.05 <= (truth := won(game, seed * 1000, GAMES)) <= 0.95:
            said = gamecore.hints(game, bot="expert")[0].chance
            yield 100 * (said - truth), f"{city}, seed {seed}: said {said:.0%}, won {truth:.0%}"


def report(name: str, found: list[tuple[float, str]]) -> None:
    signed = np.array([error for error, _ in found])
    sizes = np.abs(signed)
    print(
        f"{name}: {len(found)} positions, mean error {sizes.mean():.1f} points "
        f"(signed {signed.mean():+.1f}), {np.mean(sizes <= 15):.1%} within 15, "
        f"worst {sizes.max():.1f} ({found[sizes.argmax()][1]})",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED, help="another, to tune on")
    first_seed, everything = parser.parse_args().first_seed, []
    for city in CITIES:
        found = list(islice(errors(city, first_seed), POSITIONS))
        report(city, found)
        everything += found
    report("all", everything)


if __name__ == "__main__":
    main()
