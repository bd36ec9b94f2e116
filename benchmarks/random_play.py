"""Moves a second in random play on the readable rules, beside OpenSpiel's Python dominoes.

Every loop lists the legal moves, picks one and plays it, and counts chance moves too. Our games
go through `Game`, with its history and events, as a learner's loop does. The runs alternate, and
the best of fifteen CPU times is kept.
"""

import random
import time
from collections.abc import Callable
from functools import partial
from itertools import count

import open_spiel.python.games  # noqa: F401 (registers the Python games)
import pyspiel

import gamecore

MOVES = 10_000
"""A run plays whole games until it has made this many moves."""
SEEDS = count()
"""No game is played twice, so that no cache of ours is flattered."""
DOMINOES = pyspiel.load_game("python_block_dominoes")
Play = Callable[[int, random.Random], int]


def dominoes(seed: int, rng: random.Random) -> int:
    state, moves = DOMINOES.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(rng.choice(state.legal_actions()))
        moves += 1
    return moves


def ours(name: str, seed: int, rng: random.Random) -> int:
    game = gamecore.new(name, seed=seed)
    while not game.over:
        game.play(rng.choice(game.legal_moves()))
    return len(game.steps)


def rate(play: Play) -> float:
    rng, moves, start = random.Random(next(SEEDS)), 0, time.process_time()
    while moves < MOVES:
        moves += play(next(SEEDS), rng)
    return moves / (time.process_time() - start)


if __name__ == "__main__":
    loops: dict[str, Play] = {"OpenSpiel python_block_dominoes": dominoes}
    loops |= {name: partial(ours, name) for name in ("skies", "stellarium", "sillage")}
    runs = [[rate(play) for play in loops.values()] for _ in range(15)]
    best = [max(rates) for rates in zip(*runs, strict=True)]
    for name, moves in zip(loops, best, strict=True):
        print(f"{name}: {moves:,.0f} moves/s, {moves / best[0]:.2f} times OpenSpiel")
