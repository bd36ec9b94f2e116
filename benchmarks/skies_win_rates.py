"""How often a Skies bot wins, for every city, side and threat, with 95% Wilson intervals.

The seeds count from 0. Training takes its seeds from 2**63 up, where no game's can be.
"""

import argparse

from scipy.stats import binomtest

import gamecore
from gamecore.skies.bots import fast
from gamecore.skies.bots.inputs import LEVELS
from tools.training import twins

CITIES, THREATS = ("roswell", "new-york", "washington"), range(5)


def wins(bot: str, games: int, **setup: object) -> int:
    starts = [gamecore.new("skies", seed=seed, **setup).start for seed in range(games)]
    if bot in LEVELS:
        return sum(int(twins.wins(bot, start, [seed])[0]) for seed, start in enumerate(starts))
    return sum(end.outcome == "won" for end in fast.play_games(starts, range(games), bot))


def cell(won: int, games: int) -> str:
    low, high = binomtest(won, games).proportion_ci(method="wilson")
    return f"{won / games:.1%} ({low * 100:.1f}-{high * 100:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bot", default="expert", choices=(*fast.BOTS, *LEVELS))
    parser.add_argument("--games", type=int, default=2000, help="games a cell")
    parser.add_argument("--threats", type=int, nargs="+", default=THREATS, choices=THREATS)
    parser.add_argument("--cities", nargs="+", default=CITIES, choices=CITIES)
    args = parser.parse_args()
    print("| City |", " | ".join(f"Threat {threat}" for threat in args.threats), "|")
    print("|---" * (len(args.threats) + 1) + "|")
    for city in args.cities:
        for damaged in (False, True):
            cells = [
                cell(wins(args.bot, args.games, city=city, damaged=damaged, threat=n), args.games)
                for n in args.threats
            ]
            print(f"| `{city}`{', damaged' * damaged} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
