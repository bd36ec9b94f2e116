"""The balance of a Stellarium pack, by simulation. It fails if a target is missed.

python benchmarks/stellarium_tuning.py [--games 1000] [--seed 0] [--pack FOLDER]
"""

from __future__ import annotations

import argparse
import random
import statistics
import sys
import time
from collections import Counter
from typing import Any

from scipy.stats import binomtest

from gamecore.engine.luck import Luck
from gamecore.engine.rules import CHANCE, NOBODY, Log, silent
from gamecore.stellarium.bots.greedy import policy
from gamecore.stellarium.game import STELLARIUM as RULES
from gamecore.stellarium.rules.end import entity_points, reason
from gamecore.stellarium.rules.entity_powers import ENTITY_POWERS
from gamecore.stellarium.rules.recycling import REMNANTS
from gamecore.stellarium.rules.state import State
from gamecore.stellarium.rules.tile_powers import TILE_POWERS

POWERS = [
    *(f"tile-{power}" for power in TILE_POWERS),
    *(f"entity-{power}" for power in ENTITY_POWERS),
    *(f"remnant-{icon}" for icon in REMNANTS),
]
# A power that offers a choice counts when it is taken up, not when it is announced.
OFFERS = {
    f"power-{power}" for power in ("steal", "regress", "evolve", "replace", "exchange", "vacate")
}


def play(pack: Any, seed: int, greedy: tuple[bool, bool], log: Log = silent) -> tuple[State, int]:
    """The game that `gamecore.new(seed=seed)` deals, and its number of moves."""
    state, rng, moves = RULES.start({"element_die": 4}, pack, {}), random.Random(seed), 0
    while (actor := RULES.actor(state)) != NOBODY:
        if actor == CHANCE:
            move = RULES.chance(state, Luck(seed, *RULES.place(state)))
        elif greedy[actor]:
            move = policy(RULES.view(state, actor), RULES.legal_moves(state))
        else:
            move = rng.choice(RULES.legal_moves(state))
        state, moves = RULES.apply(state, move, log), moves + 1
    return state, moves


class Uses:
    """The powers that had an effect in one game."""

    def __init__(self) -> None:
        self.powers: set[str] = set()
        self.events: Counter[str] = Counter()

    def __call__(self, kind: str, state: State, /, **values: Any) -> None:
        self.events[kind] += 1
        if kind not in OFFERS:
            self.powers.add(RULES.book.events[kind][0].removeprefix("stellarium."))
        if kind == "recycle":
            self.powers.update(values["remnant"])
        # These have no event: they count when they bear on a choice or on the score.
        if kind == "power-regress" and any(s.power.steady for s in state.sides(state.rival)):
            self.powers.add("entity-steady")
        if (
            kind == "turn"
            and len(state.seat.planets) in (3, 5)
            and any(side.power.levels for side in state.sides(state.seat))
        ):
            self.powers.add("entity-burden")
        for seat in state.seats if kind == "score" else ():
            scoring = (b for b in seat.entities if entity_points(state, seat, b))
            self.powers.update(f"entity-{state.side(being).power.name}" for being in scoring)
            if any(power.points for power in state.held(seat)):
                self.powers.add("tile-points")


def share(name: str, count: int, games: int, low: float, high: float = 1) -> bool:
    interval, met = (
        binomtest(count, games).proportion_ci(method="wilson"),
        low <= count / games <= high,
    )
    print(
        f"{name}: {count}/{games} = {count / games:.1%} (95%: {interval.low:.1%} to "
        f"{interval.high:.1%}); target {low:.0%} to {high:.0%}: {'met' if met else 'MISSED'}"
    )
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--pack", help="a pack's folder (default: the practice set)")
    options = parser.parse_args()
    pack, games = RULES.load_pack(options.pack), options.games
    seeds = range(options.seed, options.seed + games)

    used: Counter[str] = Counter()
    events: Counter[str] = Counter()
    ends = []
    for seed in seeds:
        uses = Uses()
        ends.append(play(pack, seed, (True, True), uses)[0])
        used.update(uses.powers)
        events.update(uses.events)
    decided = [winners[0] for end in ends if len(winners := RULES.winners(end)) == 1]
    sixth = sum(reason(end) == "sixth-planet" for end in ends)
    duels = [(s % 2, play(pack, s, (s % 2 == 0, s % 2 == 1))[0]) for s in seeds]
    met = [
        share("Ended by a sixth planet", sixth, games, 0.95),
        share("First player, of the decided games", decided.count(0), len(decided), 0.42, 0.58),
        share("greedy beats random", sum(RULES.winners(e) == (p,) for p, e in duels), games, 0.8),
        all(used[power] for power in POWERS),
    ]
    print(f"Median turns, both players': {statistics.median(end.turn for end in ends)}")
    print(f"Mean score: {statistics.mean(s for end in ends for s in RULES.scores(end)):.1f}")
    shown = ("create", "inhabit", "evolve", "fail", "recycle", "cycle", "pass")
    print("In a game:", ", ".join(f"{kind} {events[kind] / games:.1f}" for kind in shown))
    print("Games in which each power had an effect:")
    print(", ".join(f"{power} {used[power]}" for power in sorted(POWERS, key=used.__getitem__)))

    for name, greedy in (("random", False), ("greedy", True)):
        start = time.process_time()
        moves = sum(play(pack, seed, (greedy, greedy))[1] for seed in seeds[:100])
        each = (time.process_time() - start) / moves * 1e6
        print(f"{name} playouts: {each:.0f} µs of CPU a move, over {moves} moves")
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
