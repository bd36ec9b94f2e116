"""Time and memory of `simulate` as the games grow: `python -m benchmarks.simulation_scaling`.

Each size runs in a fresh process, after a warm-up. Memory is traced in a second run, because
tracing is slow.
"""

import argparse
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import gamecore

MEGABYTE = 1e6


def play(games: int) -> object:
    return gamecore.simulate(
        "skies", "random", games=games, seed=0, threat=1, jobs=1, progress=False
    )


def measure(games: int) -> str:
    play(2000)
    wall, cpu = time.perf_counter(), time.process_time()
    table = play(games).table
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    tracemalloc.start()
    result = play(games)
    kept, peak = tracemalloc.get_traced_memory()
    assert result.table.equals(table)
    sizes = (table.memory_usage(deep=True).sum(), kept, peak)
    cells = [f"{games:,}", f"{wall:.2f}", f"{cpu:.2f}", f"{cpu / games * 1e6:.1f}"]
    return " | ".join(["", *cells, *(f"{size / MEGABYTE:.2f}" for size in sizes), ""]).strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", type=int, default=[10_000, 100_000])
    sizes = parser.parse_args().games
    print("| Games | Wall s | CPU s | CPU µs a game | Table MB | Kept MB | Peak MB |")
    print("|---" * 7 + "|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for line in pool.map(measure, sizes):
            print(line, flush=True)


if __name__ == "__main__":
    main()
