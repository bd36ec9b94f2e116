"""Teach the expert by self-play: `python -m gamecore.skies.bots.fast.train`."""

import argparse
import time
from dataclasses import replace
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gamecore.skies.bots import network
from gamecore.skies.bots.fast.learn import SAMPLE, Lesson, learn
from gamecore.skies.bots.fast.native import records
from gamecore.skies.bots.kernel.convert import position_of, tables_of
from gamecore.skies.bots.kernel.layout import Position
from gamecore.skies.bots.network import DEEP, HIDDEN, LAYERS, Mind
from gamecore.skies.bots.search import PAD_SIZE
from gamecore.skies.game import SKIES
from gamecore.skies.pack import TILES

# How often each sky of threat 0 to 4 comes up.
EVEN, MOSTLY_HARD = (1, 1, 1, 1, 1), (2, 1, 1, 2, 4)
BOTH_ENDS, HARDEST = (6, 1, 1, 1, 6), (4, 1, 1, 2, 8)


class Course(NamedTuple):
    city: str
    start: str | None  # the city whose network it begins with: the sky is the same for all
    games: int
    step: float  # falls to 0
    eased: int = 1  # the games over which head starts become rare
    skies: tuple[int, ...] = MOSTLY_HARD
    careful: bool = False  # a third of the speed, but its chances are those of the expert's play
    trace: float = 0.4  # λ
    novices: float = 0.0  # the share of games taken over from a weak player
    replays: int = 2  # updates for each new position
    revives: bool = False  # begin by starting afresh the units that hardly ever fire


def _with_novices(city: str, games: int, step: float, novices: float, **more: Any) -> Course:
    skies = HARDEST if city == "roswell" else BOTH_ENDS
    return Course(city, city, games, step, skies=skies, novices=novices, **more)


def _settling(city: str, games: int, step: float, novices: float) -> Course:
    """Small steps bring the chances up to the careful play. Large ones would add noise."""
    return _with_novices(city, games, step, novices, careful=True, trace=0.7)


COURSES = (
    Course("roswell", None, 120_000, 0.1, eased=40_000, skies=EVEN),
    Course("roswell", "roswell", 800_000, 0.09),
    Course("washington", "roswell", 280_000, 0.1, eased=15_000),
    Course("new-york", "roswell", 280_000, 0.1, eased=15_000),
    Course("roswell", "roswell", 50_000, 0.02, careful=True, trace=0.7),
    Course("washington", "washington", 25_000, 0.02, careful=True, trace=0.7),
    Course("new-york", "new-york", 25_000, 0.02, careful=True, trace=0.7),
    _with_novices("new-york", 150_000, 0.05, 0.8, replays=4, revives=True),
    _settling("new-york", 15_000, 0.005, 0.95),
    _with_novices("roswell", 300_000, 0.05, 0.7, replays=3, revives=True),
    _settling("roswell", 30_000, 0.005, 0.8),
    _with_novices("washington", 100_000, 0.035, 0.6, replays=3, revives=True),
    _settling("washington", 15_000, 0.005, 0.95),
    _settling("new-york", 40_000, 0.006, 0.95),
)
FIRST_SEED = 2**63  # past any seed that a game can have
HEAD_STARTS, LATE_HEAD_STARTS = 0.8, 0.05
CUT_SHORT = 0.75  # in the courses with novices, the share of games that stop once settled
IDLE = 0.004  # the share of positions under which a unit counts as never firing
MEMORY = 100_000  # positions, for each replay
BATCH = 1_000  # games
REPORT = 5_000  # games


def _newborn() -> Mind:
    rng, mind = np.random.default_rng(0), Mind()
    mind.first[:] = rng.normal(0, 0.05, mind.first.shape)
    mind.second[:] = rng.normal(0, 0.07, mind.second.shape)
    mind.last[:] = np.r_[np.resize([0.11, -0.11], HIDDEN), np.resize([0.3, -0.3], DEEP)]
    return mind


def _setups(city: str, skies: tuple[int, ...]) -> tuple[Any, Any]:
    starts = [
        SKIES.start({"city": city, "damaged": side, "hard_tiles": tiles}, SKIES.bundled_pack(), {})
        for side in (False, True)
        for threat, weight in enumerate(skies)
        for tiles in [*combinations(TILES, threat)] * weight
    ]
    return records([tables_of(s.board) for s in starts]), records([*map(position_of, starts)])


def _seeds(first: int) -> Any:
    return np.arange(BATCH, dtype=np.uint64) + np.uint64(first)


def _revive(minds: Any, samples: Any) -> None:
    """Big steps leave many units that never fire, and so can never learn again."""
    first, second, last = (minds[name][0] for name in ("first", "second", "last"))
    sums = np.array([first[sample["on"][: sample["n"]]].sum(axis=0) for sample in samples])
    idle, newborn = (sums > 0).mean(axis=0) < IDLE, _newborn()
    first[:, idle], second[idle] = newborn.first[:, idle], newborn.second[idle]
    last[:, :HIDDEN][:, idle] = newborn.last[:, :HIDDEN][:, idle] / 2


def train(course: Course, first_seed: int, folder: Path) -> None:
    """Run one course, and write the city's network into `folder`."""
    minds = records([network.load(course.start, folder) if course.start else _newborn()])
    lesson = Lesson(trace=course.trace, replays=course.replays, careful=course.careful)
    if course.novices:
        lesson = replace(lesson, novices=course.novices, cut_short=CUT_SHORT, paced=True)
    lessons, (tables, starts) = records([lesson]), _setups(course.city, course.skies)
    pad, memory = records([Position()] * (PAD_SIZE + 2)), np.zeros(MEMORY * course.replays, SAMPLE)
    if course.revives:  # a batch with a step of 0 shows which they are
        learn(tables, starts, minds, pad, lessons, memory, _seeds(first_seed))
        _revive(minds, memory[: lessons["seen"][0]])
    began = time.process_time()
    for done in range(0, course.games, BATCH):
        lessons["step"] = course.step * (1 - done / course.games)
        lessons["head_starts"] = max(LATE_HEAD_STARTS, HEAD_STARTS * (1 - done / course.eased))
        learn(tables, starts, minds, pad, lessons, memory, _seeds(first_seed + done))
        if (games := done + BATCH) % REPORT == 0:
            won, seconds = lessons["wins"][0] / lessons["games"][0], time.process_time() - began
            print(f"  {games:,} games, {won:.1%} won lately, {seconds:.0f} s", flush=True)
            lessons["wins"] = lessons["games"] = 0
    network.save({name: minds[name][0] for name in LAYERS}, folder / f"{course.city}.npz")


def main() -> None:
    parser = argparse.ArgumentParser("train", description=__doc__)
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
