"""The balance of a Sillage pack. Prints the table of docs/sillage.md.

python benchmarks/sillage_tuning.py [--games 300] [--pack FOLDER]
"""

from __future__ import annotations

import argparse
import statistics
from collections import Counter

import gamecore
from gamecore.sillage.components import COLOURS
from gamecore.sillage.game import SILLAGE

PLAYER_COUNTS = (2, 3, 4, 5)


def played(names: list[str], seed: int, pack: object) -> gamecore.Game:
    game = gamecore.new("sillage", players=len(names), seed=seed, pack=pack)
    bots = [gamecore.bot("sillage", name) for name in names]
    while game.player is not None:
        game.play(bots[game.player].choose(game))
    return game


def share(values: list[float]) -> str:
    """The mean of one value per game, with its 95% interval."""
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.1%} ± {100 * margin:.1f}"


def balance(players: int, games: int, pack: object) -> list[str]:
    implanted, wins, colours = [], [], Counter[str]()
    for seed in range(games):
        events = played(["greedy"] * players, seed, pack).events()
        kinds = Counter(event.kind for event in events)
        implanted.append(kinds["implant"] / (kinds["implant"] + kinds["fail"]))
        colours.update(e.values["colour"] for e in events if e.kind in ("enough", "duel-won"))
        seat = seed % players
        names = ["greedy" if player == seat else "random" for player in range(players)]
        winners = played(names, seed, pack).winners
        wins.append((seat in winners) / len(winners))
    by_colour = [f"{colours[colour] / colours.total():.0%}" for colour in COLOURS]
    return [str(players), share(implanted), *by_colour, share(wins), f"{1 / players:.0%}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--pack", help="the folder of a pack (default: the practice pack)")
    args = parser.parse_args()
    pack = SILLAGE.load_pack(args.pack)
    heads = ["Players", "Aliens implanted", "By red", "By blue", "By green"]
    heads += ["One `greedy` among `random` wins", "Fair share"]
    print(f"| {' | '.join(heads)} |\n{'|---' * len(heads)}|")
    for players in PLAYER_COUNTS:
        print(f"| {' | '.join(balance(players, args.games, pack))} |", flush=True)


if __name__ == "__main__":
    main()
