"""The steps of learning, run as the plain Python that they are: compiling them takes a minute."""

import copy
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from gamecore.skies.bots import network
from gamecore.skies.bots.fast import learn
from gamecore.skies.bots.fast.train import COURSES
from gamecore.skies.bots.lookahead import sigmoid
from gamecore.skies.game import SKIES


def sample(**fields):
    return SimpleNamespace(**{"round": 1, "rounds_estimate": 0, "wandered": False} | fields)


def test_every_city_ends_its_training_on_weak_players_positions_with_the_experts_own_play():
    last = {course.city: course for course in COURSES}
    assert set(last) == set(SKIES.bundled_pack().city)
    assert all(course.novices and course.careful for course in last.values())


def test_a_target_blends_the_next_estimate_with_what_came_after_it():
    memory = [
        sample(round=4, estimate=0.3),
        sample(round=5, estimate=learn.NO_ESTIMATE),
        sample(round=5, estimate=0.6, rounds_estimate=2),
    ]
    learn.set_targets(learn.Lesson(trace=0.25, seen=3), memory, 0, 1.0, 6.0)
    assert [each.target for each in memory] == pytest.approx([0.75 * 0.6 + 0.25] * 2 + [1])
    last_round = 0.75 * 0.6 * 7 + 0.25 * 6  # times the chance of winning, 0.7
    assert [each.rounds_target for each in memory] == pytest.approx(
        [last_round - 2.8, last_round - 3.5, 1]
    )


def test_a_random_move_hides_what_came_after_it():
    memory = [sample(estimate=0.3), sample(estimate=0.6, wandered=True)]
    learn.set_targets(learn.Lesson(trace=0.9, seen=2), memory, 0, 0.0, 6.0)
    assert [each.target for each in memory] == pytest.approx([0.6, 0])


def test_an_update_follows_the_slope_of_the_error(monkeypatch):
    def evaluate(mind, n, stage):
        """As the compiled one, it leaves each unit's sum in `mind.units`."""
        hidden = mind.first[mind.on[:n]].sum(axis=0)
        mind.units[:] = np.r_[hidden, np.maximum(hidden, 0) @ mind.second + mind.bias[stage]]
        return network.evaluate(mind, n, stage)

    monkeypatch.setattr(learn, "evaluate", evaluate)
    before, step = network.load("roswell"), 0.01
    after = copy.deepcopy(before)
    learn.update(
        after, learn.Lesson(step=step), sample(on=[0, 900, 2000], n=3, stage=2, target=0.5)
    )
    moved = after.first[900] - before.first[900]
    unit = np.abs(moved).argmax()

    def cross_entropy(nudge):
        nudged = copy.deepcopy(before)
        nudged.first[900, unit] += nudge
        nudged.on[:3] = [0, 900, 2000]
        chance = sigmoid(network.evaluate(nudged, 3, 2))
        return -np.log(chance * (1 - chance)) / 2

    slope = (cross_entropy(1e-3) - cross_entropy(-1e-3)) / 2e-3
    assert moved[unit] != 0
    assert moved[unit] == pytest.approx(-step * slope, rel=0.02)


def test_the_released_command_still_starts_and_names_a_missing_network(tmp_path):
    command = ["-m", "gamecore.skies.fast.train", "--out", tmp_path, "--resume", "2"]
    ended = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=False)
    assert "has no network for roswell" in ended.stderr
