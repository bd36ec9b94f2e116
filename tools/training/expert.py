"""Teach the expert by self-play: `python -m tools.training.expert`."""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gamecore.skies.bots import network
from gamecore.skies.bots.fast.native import records
from gamecore.skies.bots.kernel.convert import position_of, tables_of
from gamecore.skies.bots.kernel.layout import Position
from gamecore.skies.bots.network import DEEP, HIDDEN, Mind
from gamecore.skies.bots.search import PAD_SIZE
from tools.training.descent import SAMPLE, Pupil
from tools.training.selfplay import Lesson, play_lesson
from tools.training.setups import BATCH, FIRST_SEED, seeds_from, starts_of

# How often each sky of threat 0 to 4 comes up.
EVEN, HARDEST = (8, 2, 1, 2, 12), (8, 2, 1, 2, 24)


class Course(NamedTuple):
    city: str
    start: str | None  # the city whose network it begins with: the sky is the same for all
    games: int
    steps: tuple[float, float]  # Adam's, at the start and at the end
    novices: float = 0.0  # the share of games taken over from a weak player
    eased: int = 1  # the games over which head starts become rare
    careful: bool = False  # so that its chances are those of the expert's real play


LARGE, FALLING, SETTLING = (1e-3, 1e-3), (1e-3, 3e-4), (3e-4, 0.0)
COURSES = (
    Course("roswell", None, 400_000, LARGE, eased=40_000),
    Course("washington", "roswell", 200_000, LARGE, eased=15_000),
    Course("new-york", "roswell", 200_000, LARGE, eased=15_000),
    Course("roswell", "roswell", 1_000_000, FALLING, novices=0.55),
    Course("washington", "washington", 800_000, FALLING, novices=0.75),
    Course("new-york", "new-york", 800_000, FALLING, novices=0.75),
    Course("roswell", "roswell", 750_000, SETTLING, novices=0.55, careful=True),
    Course("washington", "washington", 675_000, SETTLING, novices=0.75, careful=True),
    Course("new-york", "new-york", 750_000, SETTLING, novices=0.75, careful=True),
)
HEAD_STARTS, LATE_HEAD_STARTS = 0.8, 0.05
CUT_SHORT = 0.75  # the share of games that stop once settled
TRACE, WANDERING = 0.55, 0.01
MEMORY, REPLAYS = 1_500_000, 4  # positions kept, and draws from them for each new one
WARM_UP = 5_000  # games, over which the step rises: Adam must first see how large the slopes are
REPORT = 25_000  # games
GRAIN = 2**-11


def _newborn() -> Mind:
    rng, mind = np.random.default_rng(0), Mind()
    mind.first[:] = rng.normal(0, 0.05, mind.first.shape)
    mind.second[:] = rng.normal(0, 0.07, mind.second.shape)
    mind.last[:] = np.r_[np.resize([0.11, -0.11], HIDDEN), np.resize([0.3, -0.3], DEEP)]
    return mind


def train(course: Course, first_seed: int, folder: Path) -> None:
    """Run one course, and write the city's network into `folder`."""
    pupil = Pupil(network.load(course.start, folder) if course.start else _newborn(), first_seed)
    lesson = Lesson(trace=TRACE, novices=course.novices, careful=course.careful)
    lessons, memory = records([lesson]), np.zeros(MEMORY, SAMPLE)
    lessons["wandering"] = 0 if course.careful else WANDERING
    lessons["cut_short"] = CUT_SHORT if course.novices else 0
    states = starts_of(course.city, HARDEST if course.city == "roswell" else EVEN)
    tables = records([tables_of(s.board) for s in states])
    starts = records([*map(position_of, states)])
    pad, began = records([Position()] * (PAD_SIZE + 2)), time.process_time()
    for games in range(BATCH, course.games + 1, BATCH):
        lessons["head_starts"] = max(LATE_HEAD_STARTS, HEAD_STARTS * (1 - games / course.eased))
        known, seeds = lessons["seen"][0], seeds_from(first_seed + games - BATCH)
        play_lesson(tables, starts, pupil.minds, pad, lessons, memory, seeds)
        step = np.interp(games, (0, course.games), course.steps) * min(1, games / WARM_UP)
        seen = lessons["seen"][0]
        pupil.study(memory[:seen], (seen - known) * REPLAYS, float(step))
        if games % REPORT == 0 or games == course.games:
            won, seconds = lessons["wins"][0] / lessons["games"][0], time.process_time() - began
            print(f"  {games:,} games, {won:.1%} won lately, {seconds:.0f} s", flush=True)
            lessons["wins"] = lessons["games"] = 0
            pupil.save(folder / f"{course.city}.npz", GRAIN)


def main() -> None:
    parser = argparse.ArgumentParser("expert", description=__doc__)
    parser.add_argument("--out", type=Path, default=network.WEIGHTS, help="the folder to write to")
    parser.add_argument(
        "--resume",
        type=int,
        default=1,
        choices=range(1, len(COURSES) + 1),
        help="begin at this course, from the networks that the earlier ones left in the folder",
    )
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    for course in COURSES[: args.resume - 1]:
        if not (args.out / f"{course.city}.npz").exists():
            parser.error(f"{args.out} has no network for {course.city} to resume from")
    first_seed = FIRST_SEED
    for number, course in enumerate(COURSES, 1):
        if number >= args.resume:
            print(f"Course {number} of {len(COURSES)}: {course.city}", flush=True)
            train(course, first_seed, args.out)
        first_seed += course.games


if __name__ == "__main__":
    main()
