"""Fit the model with which Stellarium's or Sillage's `expert` judges a board.

    python -m benchmarks.fit_search stellarium

Greedy plays itself, with a few random moves for variety. Least squares gives the weights that
foretell final scores from the start of each round; the spread then makes the wins most likely.
"""

import argparse
import json
import random
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

import gamecore
from gamecore.bots.bot import View

SETUPS = {"stellarium": [{}], "sillage": [{"players": n} for n in (2, 2, 3, 4, 5)]}
FIRST_SEED = 10**9  # clear of the seeds that the win rates use
EXPLORATION = 0.03


def samples(name: str, games: int) -> list[tuple[Any, Any, Any, float]]:
    """For each start of a round: the features, final scores, share of the win, and rounds left."""
    expert, greedy = gamecore.bot(name, "expert").brain, gamecore.bot(name, "greedy").brain
    rng, rows = random.Random(0), []
    for number in range(games):
        setup = SETUPS[name][number % len(SETUPS[name])]
        game = gamecore.new(name, seed=FIRST_SEED + number, **setup)
        while not game.over:
            moves = game.legal_moves()
            explore = rng.random() < EXPLORATION
            game.play(rng.choice(moves) if explore else greedy(View.of(game), moves))
        rules, seats = game.rules, range(game.rules.players(game.state))
        scores = np.array(rules.scores(game.state), float)
        wins = np.array([expert.judge(game.state, seat) for seat in seats])
        starts = {rules.clock(step.state)[0]: step.state for step in reversed(game.steps[:-1])}
        for state in starts.values():
            features = np.array([expert.features(state, seat) for seat in seats], float)
            rows.append((features, scores, wins, expert.rounds_left(state)))
    return rows


def fit(rows: list[tuple[Any, Any, Any, float]]) -> dict[str, list[float]]:
    x = np.vstack([features - features.mean(0) for features, *_ in rows])
    y = np.concatenate([scores - scores.mean() for _, scores, *_ in rows])
    weights = np.linalg.solve(x.T @ x + 10 * np.eye(x.shape[1]), x.T @ y)

    seats = max(len(row[1]) for row in rows)
    foretold, wins = np.full((len(rows), seats), -1e6), np.zeros((len(rows), seats))
    for index, (features, _, won, _) in enumerate(rows):
        foretold[index, : len(won)], wins[index, : len(won)] = features @ weights, won
    left = np.array([row[3] for row in rows])[:, None]

    def surprise(spread: Any) -> float:
        chances = log_softmax(foretold / np.sqrt(spread[0] + spread[1] * left), axis=1)
        return float(-(wins * chances).sum(1).mean())

    spread = minimize(surprise, [1.0, 1.0], bounds=[(0.01, None)] * 2).x
    return {"weights": weights.round(4).tolist(), "spread": spread.round(4).tolist()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SETUPS)
    parser.add_argument("--games", type=int, default=2000)
    args = parser.parse_args()
    model = fit(samples(args.game, args.games))
    (gamecore.new(args.game).rules.folder / "expert.json").write_text(json.dumps(model) + "\n")
    print(model)
