"""Learn the chances of `greedy` and `apprentice`: `python -m tools.training.levels`."""

import argparse
import time
from pathlib import Path

import numpy as np

from gamecore.skies.bots import inputs, network
from gamecore.skies.bots.fast.native import records
from gamecore.skies.bots.kernel.convert import position_of, tables_of
from gamecore.skies.bots.kernel.layout import Position
from gamecore.skies.bots.network import Mind
from gamecore.skies.game import SKIES
from tools.training.descent import SAMPLE, Pupil
from tools.training.notes import notes_of
from tools.training.setups import BATCH, FIRST_SEED, seeds_from, starts_of
from tools.training.watching import Watch, play_batch

GAMES = 400_000  # for each city, shared between the two bots
SKIES_MET = (20, 5, 2, 2, 6)  # how often each sky of threat 0 to 4 comes up
TRACE = 0.6
MEMORY, REPLAYS = 600_000, 2  # positions kept, and draws from them for each new one
STEP, WARM_UP = (
    1.5e-3,
    5_000,
)  # Adam's step falls from this to 0, once it has risen over so many games
UNSURE = 30_000  # games, over which targets come to trust the network
GRAIN = 2**-6


def _from_the_expert(city: str) -> Mind:
    """The expert's network has learnt what to look at. Each level begins as it, but less sure."""
    mind = network.load(city)
    for layer in (mind.second, mind.bias, mind.last):
        layer[1:6] = layer[6:]
    stages = mind.first[inputs.STAGE :]
    stages[2:12] = stages[12:22]
    mind.last *= 0.2
    return mind


def train(city: str, games: int) -> Pupil:
    pupil, starts = Pupil(_from_the_expert(city), 0), starts_of(city, SKIES_MET)
    setups = (
        records([tables_of(s.board) for s in starts]),
        records([*map(position_of, starts)]),
        records([*map(notes_of, starts)]),
    )
    pad, watches, memory = records([Position()] * 2), records([Watch()]), np.zeros(MEMORY, SAMPLE)
    began = time.process_time()
    for played in range(0, games, BATCH):
        known = watches["seen"][0]
        watches["trace"] = np.interp(played, (0, UNSURE), (1, TRACE))
        play_batch(setups, pad, (pupil.minds, watches, memory), seeds_from(FIRST_SEED + played))
        seen, step = watches["seen"][0], np.interp(played, (0, WARM_UP, games), (0, STEP, 0))
        pupil.study(memory[:seen], (seen - known) * REPLAYS, float(step))
        if (played + BATCH) % 50_000 == 0:
            seconds = time.process_time() - began
            print(
                f"{city}: {played + BATCH:,} games, {seen:,} positions, {seconds:.0f} s", flush=True
            )
    first = pupil.minds["first"][0]  # inputs that need a rolled hand are never on: save no weights
    first[inputs.HAND : inputs.TO_ROLL] = 0
    return pupil


def main() -> None:
    cities = list(SKIES.bundled_pack().city)
    parser = argparse.ArgumentParser("levels", description=__doc__)
    parser.add_argument("--out", type=Path, default=network.WEIGHTS, help="the folder to write to")
    parser.add_argument("--games", type=int, default=GAMES, help="for each city")
    parser.add_argument("--cities", nargs="+", default=cities, choices=cities)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for city in args.cities:
        train(city, args.games).save(args.out / f"{city}-levels.npz", GRAIN)


if __name__ == "__main__":
    main()
