"""Start-up time, the cost of loading long records, and what ten games leave in one player."""

import gc
import os
import random
import statistics
import subprocess
import sys
import time

import ipywidgets
import psutil

import gamecore

START = "import time; t = time.perf_counter(); import gamecore; gamecore.new({!r})"


def start_up() -> None:
    for name in ("skies", "stellarium", "sillage"):
        command = [sys.executable, "-c", f"{START.format(name)}; print(time.perf_counter() - t)"]
        times = [float(subprocess.check_output(command)) for _ in range(7)]
        print(f"import gamecore and a new game of {name}: {statistics.median(times):.2f} s")


def loading() -> None:
    game, rng = gamecore.new("sillage", seed=1, players=2, rounds="all"), random.Random(1)
    while not game.over:
        moves = game.legal_moves()
        game.play(next((move for move in moves if move.verb == "discard"), rng.choice(moves)))
    for share in (4, 2, 1):
        record, start = game.fork(len(game.steps) // share).record(), time.process_time()
        gamecore.Game.from_record(record)
        print(f"loading {len(record['moves'])} moves: {time.process_time() - start:.3f} s")


def ten_games() -> None:
    player = gamecore.play("skies")
    for number in range(1, 11):
        player.new_game.start.click()
        while not player.game.over:
            player.moves.play_button.click()
        gc.collect()
        widgets = len(ipywidgets.widgets.widget._instances)
        print(
            f"game {number}: {widgets} widgets, {psutil.Process().memory_info().rss / 1e6:.1f} MB"
        )


if __name__ == "__main__":
    os.environ["GAMECORE_AUTOSAVE"] = "off"
    start_up()
    loading()
    ten_games()
