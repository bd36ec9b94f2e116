"""A learner's bots on any number of workers, and runs that fail or are interrupted."""

import itertools
import random
import re
import threading

import joblib
import pandas as pd
import pytest

import gamecore
from gamecore import GameError, compare, simulate
from gamecore.simulation.matches import Match
from gamecore.skies.bots.matches import CompiledSkiesMatch

CELL = """
import random
from functools import cache
from random import randrange
import numpy as np

calls, STRIDE = [], 1

@cache
def triangle(n):
    return n and n + triangle(n - 1)

def forgetful(view, moves):
    calls.append(triangle(3))
    return moves[(len(calls) + randrange(3) + np.random.randint(3)) % len(moves)]

class Counting:
    shared = 0

    def __init__(self, count=0):
        self.count = count

    def choose(self, view, moves):
        self.count += STRIDE
        Counting.shared += 1
        return moves[(self.count + Counting.shared) % len(moves)]
"""
ROUND = {"games": 12, "seed": 2, "position": {"round": 5}}


@pytest.fixture
def cell():
    names = {"__name__": "__main__"}
    exec(CELL, names)
    return names


def run_cell(cell, **how):
    bots = [cell["forgetful"], cell["Counting"], cell["Counting"](7)]
    return simulate("sillage", bots, **ROUND, **how)


def test_stateful_bots_from_a_cell_give_one_table_on_any_workers(cell):
    before = random.getstate()
    alone = run_cell(cell, jobs=1)
    assert random.getstate() == before
    with joblib.parallel_config(backend="threading", n_jobs=3):
        threads = run_cell(cell)
    for other in (run_cell(cell, jobs=2), threads, run_cell(cell)):
        pd.testing.assert_frame_equal(other.table, alone.table)


def test_another_threads_draws_do_not_reach_a_cells_bot(cell):
    exec(
        "def jostled(view, moves):\n"
        "    for _ in range(__import__('secrets').randbelow(3)):\n"
        "        __import__('random').random()\n"
        "    return moves[(randrange(9) + random.randint(0, 9)) % len(moves)]",
        cell,
    )
    one, two = (simulate("sillage", [cell["jostled"]] * 3, jobs=1, **ROUND) for _ in range(2))
    assert one.table.equals(two.table)


def test_a_row_replays_after_the_cell_changes_and_a_new_run_sees_the_change(cell):
    result = run_cell(cell, jobs=1)
    moves = result.game(5).moves
    cell["STRIDE"] = 2
    assert result.game(5).moves == moves
    assert run_cell(cell, jobs=1).game(5).moves != moves


def test_bundled_bots_and_the_kernel_give_one_table_on_any_workers():
    for name, bots, games in (("stellarium", ["greedy", "random"], 4), ("skies", ["expert"], 50)):
        one, two = (simulate(name, bots, games=games, seed=0, jobs=n).table for n in (1, 2))
        pd.testing.assert_frame_equal(one, two)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_table(cell):
    from distributed import Client, LocalCluster

    where = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    where["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=1, threads_per_worker=2, **where) as cluster,
        Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        tables = run_cell(cell).table, simulate("skies", "random", games=2500, seed=0).table
        loaded = client.run(lambda: "gamecore.skies.bots.fast" in __import__("sys").modules)
    assert all(loaded.values()), "the games were not played on the cluster"
    assert tables[0].equals(run_cell(cell, jobs=1).table)
    assert tables[1].equals(simulate("skies", "random", games=2500, seed=0, jobs=1).table)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize(
    ("wrong", "cause"), [(lambda: 1 / 0, "ZeroDivisionError"), (lambda: "dig", "dice")]
)
def test_a_failing_bot_gives_the_earliest_seed_and_its_position(wrong, cause, jobs):
    def fussy(view, moves):
        return wrong() if view["round"] == 1 and view["hand"].count("g6") == 2 else moves[0]

    seeds = simulate("skies", "random", games=80, seed=0).table.seed
    with pytest.raises(GameError, match=cause) as failure:
        simulate("skies", [fussy], games=80, seed=0, jobs=jobs)
    for seed in seeds:
        game, bot = gamecore.new("skies", seed=seed), gamecore.bot("skies", fussy)
        try:
            while game.position()["round"] == 1 and not game.over:
                game.play(bot.choose(game))
        except GameError:
            break
    assert re.search(
        f"bot fussy failed at move {len(game.moves) + 1} .* {seed}", str(failure.value)
    )
    assert str(game.position()) in str(failure.value)


def test_a_bot_that_cannot_be_copied_is_refused():
    lock = threading.Lock()
    with pytest.raises(GameError, match="cannot be copied"):
        simulate("skies", lambda view, moves: lock and moves[0])


def test_a_bot_that_does_not_repeat_itself_is_not_passed_off_as_the_row():
    result = simulate("skies", lambda view, moves: random.SystemRandom().choice(moves), games=8)
    with pytest.raises(GameError, match="does not repeat"):
        for row in result.table.index:
            result.game(row)


def test_a_game_that_never_ends_is_stopped(monkeypatch):
    monkeypatch.setattr("gamecore.simulation.matches.MAX_MOVES", 20)
    with pytest.raises(GameError, match=r"seed \d+ is not over after 20 moves"):
        simulate("stellarium", ["random", "random"], games=1, jobs=1)


def interrupt_at(monkeypatch, game):
    play, calls = Match.play, itertools.count()

    def interrupted(match, numbers):
        if next(calls) == game:
            raise KeyboardInterrupt
        return play(match, numbers)

    monkeypatch.setattr(Match, "play", interrupted)


@pytest.mark.parametrize("finished", [0, 5])
def test_an_interrupted_run_keeps_the_finished_games_and_says_so(finished, monkeypatch):
    whole = simulate("sillage", ["random"] * 3, **ROUND)
    interrupt_at(monkeypatch, finished)
    result = simulate("sillage", ["random"] * 3, jobs=1, **ROUND)
    assert result.partial and not whole.partial
    pd.testing.assert_frame_equal(result.table, whole.table.head(finished))
    assert f"interrupted after {finished} of 12 games" in repr(result)
    assert "PARTIAL" in result.plot().get_suptitle()


def test_an_interrupted_comparison_stays_paired(monkeypatch):
    interrupt_at(monkeypatch, 7)
    result = compare("sillage", ["random", "random"], against="random", jobs=1, **ROUND)
    assert result.partial
    assert [result[line].games for line in result] == [3, 3]


def test_the_terminal_bar_shows_when_asked_for_and_not_in_a_pipe(capsys):
    simulate("skies", "random", games=7)
    assert "/7" not in capsys.readouterr().err
    simulate("skies", "random", games=7, progress=True)
    assert "/7" in capsys.readouterr().err


def test_a_wait_for_the_compiler_is_announced(monkeypatch, capsys):
    monkeypatch.setattr("gamecore.skies.bots.fast.is_compiled", lambda bot: False)
    simulate("skies", "random", games=1, lang="fr")
    assert "Compilation" in capsys.readouterr().err


def test_the_expert_keeps_to_the_moves_that_a_bot_allows_it():
    expert = gamecore.bot("skies", "expert")

    def never_digs(view, moves):
        return expert(
            view, [move for move in moves if move != "dig" and "g" not in move[6:7]] or moves
        )

    game = simulate("skies", never_digs, games=1, seed=0).game(0)
    assert "dig" not in game.moves
    assert [move.args[0][0] for move in game.moves if move.verb == "place"][:5] == list("wwggg")


def test_a_configured_number_of_jobs_gives_the_kernel_as_many_threads(monkeypatch):
    together, play = threading.Barrier(4, timeout=30), CompiledSkiesMatch.play

    def meet(match, numbers):
        together.wait()
        return play(match, numbers)

    monkeypatch.setattr(CompiledSkiesMatch, "play", meet)
    with joblib.parallel_config(n_jobs=4):
        assert simulate("skies", "expert", games=40).games == 40


@pytest.mark.slow
def test_the_multiprocessing_backend_gives_the_same_table(cell):
    with joblib.parallel_config(backend="multiprocessing", n_jobs=2):
        tables = run_cell(cell).table, simulate("skies", "random", games=1500, seed=0).table
    assert tables[0].equals(run_cell(cell, jobs=1).table)
    assert tables[1].equals(simulate("skies", "random", games=1500, seed=0, jobs=1).table)
