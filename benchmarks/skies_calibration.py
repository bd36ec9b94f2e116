"""Do the Skies expert's chances come true? One position from each of its games."""

import argparse
import random

import pandas as pd

import gamecore
from gamecore.skies import fast
from gamecore.skies.bots.expert import Expert
from gamecore.skies.rules import SKIES


def forecasts(city: str, games: int) -> pd.DataFrame:
    """At threats 3 and 4, where the result is most often in doubt."""
    expert, rng, rows = Expert(), random.Random(0), []
    starts = [
        gamecore.new("skies", city=city, threat=3 + seed % 2, seed=seed).start
        for seed in range(games)
    ]
    results = fast.play_games(starts, range(games), "expert", record=True)
    for state, result in zip(starts, results, strict=True):
        for move in result.record[: rng.randrange(result.moves)]:
            state = SKIES.apply(state, move)
        rows.append((city, expert.chance(state), result.outcome == "won"))
    return pd.DataFrame(rows, columns=["city", "said", "won"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="games a city")
    parser.add_argument("--cities", nargs="+", default=[*SKIES.bundled_pack().city])
    args = parser.parse_args()
    table = pd.concat([forecasts(city, args.games) for city in args.cities], ignore_index=True)
    bins = pd.cut(table["said"], [0, 0.2, 0.4, 0.6, 0.8, 0.95, 1], include_lowest=True)
    for groups in (bins, "city"):
        summary = table.groupby(groups, observed=True).agg(
            positions=("won", "size"), said=("said", "mean"), won=("won", "mean")
        )
        print(summary.round(3), end="\n\n")


if __name__ == "__main__":
    main()
