"""Moves a second in random play on the readable rules, beside OpenSpiel's Python dominoes.

Both loops list the legal moves, pick one and apply it, and both count chance moves. The runs
alternate, and the best of five CPU times is kept.
"""

import random
import time
from collections.abc import Callable

import open_spiel.python.games  # noqa: F401 (registers the Python games)
import pyspiel

import gamecore
from gamecore.engine.luck import Luck
from gamecore.engine.rules import CHANCE, NOBODY

RNG = random.Random(0)
DOMINOES = pyspiel.load_game("python_block_dominoes")
SKIES = gamecore.new("skies", chance="manual")


def dominoes(seed: int) -> int:
    state, moves = DOMINOES.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(RNG.choice(state.chance_outcomes())[0])
        else:
            state.apply_action(RNG.choice(state.legal_actions()))
        moves += 1
    return moves


def skies_rules(seed: int) -> int:
    rules, state, moves = SKIES.rules, SKIES.start, 0
    while (actor := rules.actor(state)) != NOBODY:
        if actor == CHANCE:
            state = rules.apply(state, rules.chance(state, Luck(seed, *rules.place(state))))
        else:
            state = rules.apply(state, RNG.choice(rules.legal_moves(state)))
        moves += 1
    return moves


def skies_game(seed: int) -> int:
    game = gamecore.new("skies", seed=seed)
    while not game.over:
        game.play(RNG.choice(game.legal_moves()))
    return len(game.steps)


def rate(play: Callable[[int], int]) -> float:
    start = time.process_time()
    return sum(play(seed) for seed in range(500)) / (time.process_time() - start)


if __name__ == "__main__":
    loops = {
        "OpenSpiel python_block_dominoes": dominoes,
        "Skies, the rules alone": skies_rules,
        "Skies, through Game (checks, history, events)": skies_game,
    }
    runs = [[rate(play) for play in loops.values()] for _ in range(5)]
    for name, rates in zip(loops, zip(*runs, strict=True), strict=True):
        print(f"{name}: {max(rates):,.0f} moves/s")
