"""The steps of learning, run as the plain Python that they are: compiling them takes a minute."""

import copy
import subprocess
import sys
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest

import gamecore
from gamecore.skies.bots import network
from gamecore.skies.bots.fast import descent, selfplay
from gamecore.skies.bots.fast.train import COURSES
from gamecore.skies.bots.kernel.convert import position_of, tables_of
from gamecore.skies.bots.kernel.layout import Position
from gamecore.skies.bots.lookahead import last_roll, sigmoid
from gamecore.skies.game import SKIES


def sample(**fields):
    plain = {"round": 1, "rounds_estimate": 0, "wandered": False, "luck": 0, "rounds_luck": 0}
    return SimpleNamespace(**plain | fields)


def test_every_city_ends_its_training_on_weak_players_positions_with_the_experts_own_play():
    last = {course.city: course for course in COURSES}
    assert set(last) == set(SKIES.bundled_pack().city)
    assert all(course.novices and course.careful for course in last.values())


def test_a_target_blends_the_next_estimate_with_what_came_after_it():
    memory = [
        sample(round=4, estimate=0.3),
        sample(round=5, estimate=selfplay.NO_ESTIMATE),
        sample(round=5, estimate=0.6, rounds_estimate=2),
    ]
    selfplay.set_targets(selfplay.Lesson(trace=0.25, seen=3), memory, 0, 1.0, 6.0)
    assert [each.target for each in memory] == pytest.approx([0.75 * 0.6 + 0.25] * 2 + [1])
    last_round = 0.75 * 0.6 * 7 + 0.25 * 6  # times the chance of winning, 0.7
    assert [each.rounds_target for each in memory] == pytest.approx(
        [last_round - 2.8, last_round - 3.5, 1]
    )


def test_a_random_move_hides_what_came_after_it():
    memory = [sample(estimate=0.3), sample(estimate=0.6, wandered=True)]
    selfplay.set_targets(selfplay.Lesson(trace=0.9, seen=2), memory, 0, 0.0, 6.0)
    assert [each.target for each in memory] == pytest.approx([0.6, 0])


def test_a_lucky_roll_is_not_credited_to_the_position_before_it():
    memory = [sample(estimate=0.5, luck=0.3), sample(estimate=selfplay.NO_ESTIMATE)]
    selfplay.set_targets(selfplay.Lesson(trace=1, seen=2), memory, 0, 1.0, 6.0)
    assert [each.target for each in memory] == pytest.approx([0.7, 1])


def test_the_luck_of_a_die_is_nothing_on_average(monkeypatch):
    game = gamecore.new("skies", threat=4, seed=1, chance="manual")
    game.replay(["roll g1 g2 g3 w4 w5", "place g1 A2", "place g2 B2", "place g3 C1", "place w4 D2"])
    t, p, mind = tables_of(game.state.board), position_of(game.state), network.load("roswell")
    monkeypatch.setattr(selfplay, "draw", lambda *_: 1234)
    lucks = []
    for face in range(1, 7):
        monkeypatch.setattr(selfplay, "seeded_roll", lambda *_, face=face: last_roll(p, face))
        lucks.append(selfplay.luck_of_roll(t, p, mind, defaultdict(Position), 0))
    assert np.ptp(lucks, axis=0).min() > 0.001
    assert np.mean(lucks, axis=0) == pytest.approx([0, 0], abs=1e-6)


@pytest.mark.parametrize("layer", network.LAYERS)
def test_the_slope_is_that_of_the_two_errors(layer):
    mind, slope, on, stage = network.load("roswell"), network.Mind(), [0, 900, 2000], 2
    for name in network.LAYERS:  # double precision, for the small nudges
        setattr(mind, name, getattr(mind, name).astype(float))
    descent.add_slope(mind, slope, sample(on=on, n=3, stage=stage, target=0.5, rounds_target=1))
    at = np.unravel_index(np.abs(getattr(slope, layer)).argmax(), getattr(slope, layer).shape)

    def error(nudge):
        nudged = copy.deepcopy(mind)
        getattr(nudged, layer)[at] += nudge
        hidden = nudged.first[on].sum(axis=0).clip(0)
        units = np.r_[hidden, (hidden @ nudged.second[stage] + nudged.bias[stage]).clip(0)]
        chance, rounds = sigmoid(units @ nudged.last[stage]), units @ nudged.pace[stage]
        return -np.log(chance * (1 - chance)) / 2 + descent.PACE_WEIGHT * (1 - rounds / 2) ** 2

    downhill = (error(-1e-5) - error(1e-5)) / 2e-5
    assert downhill != 0
    assert getattr(slope, layer)[at] == pytest.approx(downhill, rel=0.01)


def test_the_released_command_still_starts_and_names_a_missing_network(tmp_path):
    command = ["-m", "gamecore.skies.fast.train", "--out", tmp_path, "--resume", "2"]
    ended = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=False)
    assert "has no network for roswell" in ended.stderr
