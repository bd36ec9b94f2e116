"""The Skies expert beside `greedy` on packs that it was not trained on, at threat 0 in Roswell."""

import argparse
from typing import Any

import gamecore

REBUILT = "The lower base is laid out anew"


def changed_packs() -> dict[str, dict[str, Any]]:
    """Each has one tile changed."""
    sky, track, costs, hits, rooms = (gamecore.new("skies").pack.data() for _ in range(5))
    sky["sky"]["2"]["easy"]["rows"] = [". M . 3 .", "M . . . 5", "2 . > . .", ". . M . 4"]
    track["sky"]["3"]["easy"]["research"] = [5, 4, 5, 4]
    costs["lower"]["b"]["rooms"] = [
        [kind, spaces, modifier, cost + 1]
        for kind, spaces, modifier, cost in costs["lower"]["b"]["rooms"]
    ]
    rooms["lower"]["b"]["rooms"] = [
        ["research", "A4 B4", 0, 2],
        ["energy", "D4", 1, 0],
        ["fighter", "E4", 0, 1],
        ["research", "C5", 0, 1],
    ]
    hits["upper"]["a"]["hits"] = 1
    return {
        "Other symbols on sky tile 2": sky,
        "Research on sky tile 3 costs 18, not 10": track,
        "Each room of the lower base costs 1 more": costs,
        "The city takes two hits fewer": hits,
        REBUILT: rooms,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    print("| Change | `greedy` | `expert` | Paired difference |\n|---|---|---|---|")
    for change, pack in changed_packs().items():
        result = gamecore.compare("skies", ["greedy", "expert"], games=games, seed=0, pack=pack)
        cells = change, result[0].win_rate, result[1].win_rate, result.difference()
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
