"""Do the hints' chances come true? `python -m benchmarks.calibration` writes docs/calibration.png.

Each game gives one forecast, at a random decision, so that the forecasts are independent.
"""

import random
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import gamecore
from gamecore.analysis.intervals import rate
from gamecore.engine.game import Game

Forecast = tuple[float, bool]
GAMES = 300  # for each setup
SETUPS = {
    "skies": [
        {"city": city, "threat": threat}
        for city in ("roswell", "new-york", "washington")
        for threat in (2, 3, 4)
    ],
    "stellarium": [{}] * 4,
    "sillage": [{"players": players} for players in (2, 3, 4, 5)],
}


def forecast(game: Game, lots: random.Random) -> Forecast:
    """The first hint's chance, and whether its player wins. Lots settle a shared win."""
    decisions = [number for number, step in enumerate(game.steps) if step.actor >= 0]
    line = game.fork(lots.choice(decisions))
    seat, hint = line.player, gamecore.hints(line)[0]
    if game.rules.name == "skies":  # the expert has already played on from there
        return hint.chance, bool(game.winners)
    greedy = gamecore.bot(game.rules.name, "greedy")
    line.play(hint.move)
    while not line.over:
        line.play(greedy.choose(line))
    return hint.chance, lots.choice(line.winners) == seat


def forecasts(name: str, seed: int, setup: dict[str, Any]) -> list[Forecast]:
    seats = setup.get("players", 2)
    bots = ["expert"] if name == "skies" else ["greedy"] * seats
    run = gamecore.simulate(name, bots, games=GAMES, seed=seed, jobs=1, progress=False, **setup)
    lots = random.Random(seed)
    return [forecast(run.game(row), lots) for row in range(GAMES)]


def draw(axes: Any, name: str) -> None:
    runs = Parallel(2)(delayed(forecasts)(name, *each) for each in enumerate(SETUPS[name]))
    said, came = np.array([pair for run in runs for pair in run]).T
    axes.plot([0, 1], [0, 1], color="grey", linewidth=0.8)
    bins = np.minimum(said * 10, 9).astype(int)
    for chosen in (bins == number for number in np.unique(bins)):
        won = rate(int(came[chosen].sum()), int(chosen.sum()))
        x, reach = said[chosen].mean(), [[won.value - won.low], [won.high - won.value]]
        axes.errorbar(x, won.value, reach, fmt="o", color="#1565c0", clip_on=False)
        print(f"{name} said {x:.1%}: won {won} of {won.games}{'' if x in won else ', a miss'}")
    print(f"{name} overall: said {said.mean():.1%}, won {came.mean():.1%}", flush=True)
    axes.set_title(f"{gamecore.new(name).rules.title}, {len(said):,} games", fontsize=10)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))


if __name__ == "__main__":
    figure = Figure((9.6, 3.7), layout="constrained")
    for axes, name in zip(figure.subplots(1, len(SETUPS), sharey=True), SETUPS, strict=True):
        draw(axes, name)
    figure.supxlabel("Chance that the first hint gave (bars: 95% intervals)", fontsize=10)
    figure.supylabel("Games won from there", fontsize=10)
    figure.savefig(Path(__file__).parents[1] / "docs" / "calibration.png", dpi=110)
