"""What the hand-written LLVM in `fast/native.py` buys, against the best plain Numba loop found.

Each kind runs in a process of its own with an empty cache, so this times cold compiling too.
"""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np

import gamecore
from gamecore.skies.bots import fast, network
from gamecore.skies.bots.fast import native
from gamecore.skies.bots.network import DEEP, HIDDEN, Mind

GAMES = 150


@native.jitable
def plain_forward(mind: Mind, n: int, stage: int) -> None:
    """Four rows at a time, and the second layer transposed: each beat the obvious loop."""
    units, first, on, zero = mind.units, mind.first, mind.on, np.float32(0)
    for unit in range(HIDDEN):
        units[unit] = 0
    for i in range(n % 4):
        a = first[on[i]]
        for unit in range(HIDDEN):
            units[unit] += a[unit]
    for i in range(n % 4, n, 4):
        a, b, c, d = first[on[i]], first[on[i + 1]], first[on[i + 2]], first[on[i + 3]]
        for unit in range(HIDDEN):
            units[unit] += a[unit] + b[unit] + c[unit] + d[unit]
    for unit in range(HIDDEN):
        units[unit] = units[unit] if units[unit] > zero else zero
    for i in range(DEEP):
        total = mind.bias[stage, i]
        for unit in range(HIDDEN):
            total += units[unit] * mind.second[stage, i, unit]
        units[HIDDEN + i] = total


def measure(kind: str) -> None:
    if kind == "plain":
        mind = network.load("roswell")
        mind.second = mind.second.transpose(0, 2, 1).copy()
        native.forward, network.load = plain_forward, lambda name: mind
    began = time.process_time()
    fast.prepare("expert")
    compiling, times = time.process_time() - began, []
    start = gamecore.new("skies", threat=2, seed=0).start
    for _ in range(3):
        began = time.process_time()
        ends = fast.play_games([start] * GAMES, range(GAMES), "expert")
        times.append(time.process_time() - began)
    won = sum(end.outcome == "won" for end in ends)
    print(f"{kind}: compiled in {compiling:.0f} s; {GAMES / min(times):.0f} games/s; won {won}")


def main() -> None:
    for kind in ("llvm", "plain"):
        with tempfile.TemporaryDirectory() as cache:
            command = [sys.executable, "-m", "benchmarks.skies_llvm", kind]
            subprocess.run(command, env=os.environ | {"NUMBA_CACHE_DIR": cache}, check=True)


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
