"""The beginner's and the regular's chances and hints, against that bot's own games.

    python -m benchmarks.skies_levels

Training never meets the seeds of the test sets, and the network has no say in them. Each seed deals
a game, by turns in the three cities and at threats 0 and 1. The level's bot plays it, with none, a
tenth or a quarter of its moves made at random. A round is drawn by lot, and then one of its
decisions. The bot plays 400 games from there, which give the true chance. A set takes the first 120
positions whose true chance is from 10% to 90%, and the first 120 others. `skies_levels.json` keeps
each one's seed and wins; `--fix` writes it anew, which is needed only if a bot or a rule changes.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gamecore
from benchmarks.skies_changed_packs import changed_packs
from gamecore.bots.view import View
from gamecore.engine.game import Game
from gamecore.skies.bots.expert import Expert
from gamecore.skies.bots.judges import Beginner, Regular
from gamecore.skies.rules.state import State
from gamecore.work import finish

JUDGES = {"greedy": Beginner(), "apprentice": Regular()}
TEST_SETS = Path(__file__).with_suffix(".json")
CITIES = ("roswell", "new-york", "washington")
FIRST_SEED, HALF, GAMES = 3_000_000, 120, 400
SLIPS = (0.0, 0.0, 0.1, 0.1, 0.25)


class Case(NamedTuple):
    game: Game
    truth: float

    @property
    def in_doubt(self) -> bool:
        return 0.1 <= self.truth <= 0.9


def won(bot: str, state: State, first_seed: int) -> float:
    from tools.training import twins  # loads Numba, which reading a test set does not need

    return float(twins.wins(bot, state, range(first_seed, first_seed + GAMES)).mean())


def position(bot: str, seed: int, threats: Sequence[int] = (0, 1), **setup: object) -> Game:
    setup = {"city": CITIES[seed % 3], "threat": threats[seed // 3 % len(threats)]} | setup
    game, lots = gamecore.new("skies", seed=seed, **setup), random.Random(seed)
    player, decisions = gamecore.bot("skies", bot), {}
    while not game.over:
        decisions.setdefault(game.state.round, []).append(len(game.steps))
        slips = lots.random() < SLIPS[seed % len(SLIPS)]
        game.play(lots.choice(sorted(game.legal_moves())) if slips else player.choose(game))
    return game.fork(lots.choice(lots.choice([*decisions.values()])))


def draw_cases(bot: str) -> Iterator[Case]:
    wanted = {True: HALF, False: HALF}
    for seed in count(FIRST_SEED):
        game = position(bot, seed)
        case = Case(game, won(bot, game.state, seed * 1000))
        if wanted[case.in_doubt]:
            wanted[case.in_doubt] -= 1
            yield case
        if not any(wanted.values()):
            return


def fix_test_sets() -> None:
    sets = {bot: {c.game.seed: round(c.truth * GAMES) for c in draw_cases(bot)} for bot in JUDGES}
    TEST_SETS.write_text(json.dumps(sets) + "\n")


def fixed_cases(bot: str) -> list[Case]:
    kept = json.loads(TEST_SETS.read_text())[bot].items()
    return [Case(position(bot, int(seed)), wins / GAMES) for seed, wins in kept]


def errors(bot: str, cases: Sequence[Case]) -> np.ndarray:
    """In points: what the level says, less the truth."""
    return np.array([100 * (finish(JUDGES[bot].estimating(g.state, 0)) - p) for g, p in cases])


def report_chances(name: str, bot: str, cases: Sequence[Case]) -> None:
    signed = errors(bot, cases)
    sizes, in_doubt = np.abs(signed), [case.in_doubt for case in cases]
    doubtful = sizes[in_doubt].sum() / max(1, sum(in_doubt))
    print(
        f"{bot}, {name}: {len(cases)} positions, mean error {sizes.mean():.1f} points "
        f"(signed {signed.mean():+.1f}; {doubtful:.1f} in the {sum(in_doubt)} in doubt), "
        f"{np.mean(sizes <= 15):.1%} within 15, worst {sizes.max():.1f}",
        flush=True,
    )


def report_hints(bot: str, cases: Sequence[Case]) -> None:
    """The first hint beside the bot's own move, on the same new dice."""
    gains, misses, doubts, seconds = [], [], [], []
    for game, _ in cases:
        view, moves, began = View.of(game), game.legal_moves(), time.process_time()
        hints = finish(JUDGES[bot].advising(view, moves))
        seconds.append(time.process_time() - began)
        experts = dict(Expert().rate(view, moves))
        doubts.append(100 * (max(experts.values()) - min(experts[move] for move, _ in hints)))
        own, gain = gamecore.bot("skies", bot).choose(game), 0.0
        if own != hints[0].move:
            after = (game.rules.apply(game.state, move) for move in (hints[0].move, own))
            better, worse = (won(bot, state, game.seed * 1000 + GAMES) for state in after)
            gain, said = better - worse, finish(JUDGES[bot].comparing(view, own, hints[0].move))
            misses.append(100 * (said.cost - gain))
        gains.append(100 * gain)
    margin = 1.96 * np.std(gains, ddof=1) / np.sqrt(len(gains))
    print(
        f"{bot}, {len(cases)} hints: the first gains {np.mean(gains):+.1f} ± {margin:.1f} points; "
        f"that gap is misjudged by {np.sqrt(np.mean(np.square(misses))):.1f} (root mean square); "
        f"the expert rates none over {max(doubts):.1f} below its best; "
        f"{np.mean(seconds):.2f} s on average, {max(seconds):.2f} s at worst",
        flush=True,
    )


def report_elsewhere(bot: str) -> None:
    """Positions as they come, with no quota: under a hard sky, hardly any is in doubt."""
    packs = [{"threats": (0,), "city": "roswell", "pack": p} for p in changed_packs().values()]
    others = {
        "damaged cities": [{"damaged": True}],
        "threats 2 to 4": [{"threats": (2, 3, 4)}],
        "changed packs": packs,
    }
    for name, setups in others.items():
        seeds = range(2 * FIRST_SEED, 2 * FIRST_SEED + 50)
        games = [position(bot, seed, **setups[seed // 5 % len(setups)]) for seed in seeds]
        report_chances(name, bot, [Case(g, won(bot, g.state, g.seed * 1000)) for g in games])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fix", action="store_true", help="write the test sets, and stop")
    parser.add_argument("--elsewhere", action="store_true", help="other threats, sides and packs")
    args = parser.parse_args()
    if args.fix:
        return fix_test_sets()
    for bot in JUDGES:
        if args.elsewhere:
            report_elsewhere(bot)
            continue
        cases = fixed_cases(bot)
        report_chances("test set", bot, cases)
        report_hints(bot, cases[::2])


if __name__ == "__main__":
    main()
