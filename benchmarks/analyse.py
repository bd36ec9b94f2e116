"""How long `gamecore.analyse` takes, and how many games the best two moves get.

The opening is the slowest position, as its games are the longest. The middle is half-way through
a game of `greedy`'s. Numba's cache is warmed first; the workers' start counts.
"""

import sys
import time

import gamecore
from gamecore.engine.game import Game

SETUPS = [
    ("skies", {"threat": 0}),
    ("skies", {"threat": 4}),
    ("stellarium", {}),
    ("sillage", {"players": 2}),
    ("sillage", {"players": 3}),
    ("sillage", {"players": 5}),
]


def positions(name: str, setup: dict[str, int]) -> dict[str, Game]:
    game, greedy, choices = gamecore.new(name, seed=1, **setup), gamecore.bot(name, "greedy"), []
    while not game.over:
        if len(game.legal_moves()) >= 5:
            choices.append(len(game.steps))
        game.play(greedy.choose(game))
    return {"opening": game.fork(choices[0]), "middle": game.fork(choices[len(choices) // 2])}


if __name__ == "__main__":
    gamecore.analyse(gamecore.new("skies"), games=1, progress=False)
    for name, setup in SETUPS:
        if sys.argv[1:] and name not in sys.argv[1:]:
            continue
        for stage, game in positions(name, setup).items():
            start = time.perf_counter()
            games = gamecore.analyse(game, progress=False).table["games"]
            seconds = time.perf_counter() - start
            print(
                f"{name} {setup}, {stage}: {seconds:.1f} s, {len(games)} moves, "
                f"{games.sum()} games, {games[0]} and {games[1]} for the best two",
                flush=True,
            )
