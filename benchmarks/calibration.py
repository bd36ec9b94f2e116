"""Do the card games' hints come true? `skies_coach_error` asks the same of Skies.

Each game gives one forecast, at a random decision, so that the forecasts are independent.
"""

import random
from typing import Any

import numpy as np
from joblib import Parallel, delayed

import gamecore
from gamecore.engine.game import Game
from gamecore.simulation.intervals import rate

Forecast = tuple[float, bool]
GAMES = 300  # for each setup
SETUPS = {
    "stellarium": [{}] * 4,
    "sillage": [{"players": players} for players in (2, 3, 4, 5)],
}


def forecast(game: Game, lots: random.Random) -> Forecast:
    """The first hint's chance, and whether its player wins. Lots settle a shared win."""
    decisions = [number for number, step in enumerate(game.steps) if step.actor >= 0]
    line = game.fork(lots.choice(decisions))
    seat, hint = line.player, gamecore.hints(line)[0]
    greedy = gamecore.bot(game.rules.name, "greedy")
    line.play(hint.move)
    while not line.over:
        line.play(greedy.choose(line))
    return hint.chance, lots.choice(line.winners) == seat


def forecasts(name: str, seed: int, setup: dict[str, Any]) -> list[Forecast]:
    bots = ["greedy"] * setup.get("players", 2)
    run = gamecore.simulate(name, bots, games=GAMES, seed=seed, jobs=1, progress=False, **setup)
    lots = random.Random(seed)
    return [forecast(run.game(row), lots) for row in range(GAMES)]


def report(name: str) -> None:
    runs = Parallel(2)(delayed(forecasts)(name, *each) for each in enumerate(SETUPS[name]))
    said, came = np.array([pair for run in runs for pair in run]).T
    bins = np.minimum(said * 10, 9).astype(int)
    for chosen in (bins == number for number in np.unique(bins)):
        won = rate(int(came[chosen].sum()), int(chosen.sum()))
        x = said[chosen].mean()
        print(f"{name} said {x:.1%}: won {won} of {won.games}{'' if x in won else ', a miss'}")
    print(f"{name} overall: said {said.mean():.1%}, won {came.mean():.1%}", flush=True)


if __name__ == "__main__":
    for name in SETUPS:
        report(name)
