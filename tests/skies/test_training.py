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
from gamecore.skies.bots.inputs import LEVELS
from gamecore.skies.bots.kernel.convert import position_of, tables_of
from gamecore.skies.bots.kernel.layout import Position
from gamecore.skies.bots.lookahead import last_roll, sigmoid
from tools.training import descent, selfplay, watching
from tools.training.notes import notes_of

# The seeded dice rely on 64-bit sums that wrap round.
pytestmark = pytest.mark.filterwarnings("ignore:overflow encountered")


def sample(**fields):
    return SimpleNamespace(**{"on": [0] * 64, "wandered": False, "luck": 0, "weight": 1} | fields)


def watched(monkeypatch, game, bot, slips):
    """The positions that one game leaves, each with the plain result as its target."""
    monkeypatch.setattr(watching, "SLIPS", (slips,))
    monkeypatch.setattr(watching, "OTHER_SLIPS", 1)
    monkeypatch.setattr(watching, "GIFTS", (0,))
    monkeypatch.setattr(watching, "CUT_SHORT", 0)
    monkeypatch.setattr(watching, "draw", lambda seed, major, minor, below: 0)
    s, watch, memory = game.start, watching.Watch(trace=1), [sample() for _ in range(60)]
    table = tables_of(s.board), [position_of(s), Position()], notes_of(s)
    mind, seed = network.load("roswell"), np.uint64(game.seed)
    watching.watch_game(*table, mind, watch, memory, LEVELS.index(bot), seed)
    return memory[: watch.seen]


@pytest.mark.parametrize("bot", LEVELS)
def test_a_level_learns_the_result_of_its_bots_game_at_each_roll(monkeypatch, bot):
    results = set()
    for seed in range(4):
        game, player = gamecore.new("skies", seed=seed), gamecore.bot("skies", bot)
        while not game.over:
            game.play(player.choose(game))
        rolls = sum(move.verb == "roll" for move in game.moves)
        targets = [each.target for each in watched(monkeypatch, game, bot, slips=0)]
        assert targets == pytest.approx([len(game.winners)] * rolls)
        results.add(len(game.winners))
    assert results == {0, 1}


def test_a_level_learns_nothing_from_moves_that_are_not_its_own(monkeypatch):
    assert watched(monkeypatch, gamecore.new("skies", seed=0), "greedy", slips=1) == []


def test_self_play_teaches_the_true_chance_where_it_is_known(monkeypatch):
    """Only a 5 or a 6 makes 11 with the 6 on C4. Otherwise the mothership lands."""
    position = {"research": 15, "excavator": "E4", "mothership": 11, "purple": []}
    position["workers"] = {"A1": "g1", "B1": "g1", "C4": "g6", "E1": "w1"}
    state = gamecore.new("skies", chance="manual", position=position).state
    t, mind, targets = tables_of(state.board), network.load("roswell"), []
    monkeypatch.setattr(selfplay, "draw", lambda *_: 1234)
    monkeypatch.setattr(selfplay, "chance_draw", lambda *_: 0.5)
    for face in range(1, 7):
        monkeypatch.setattr(selfplay, "seeded_roll", lambda t, p, _, n=face: last_roll(p, n))
        lesson, memory, pad = selfplay.Lesson(), [sample() for _ in range(9)], defaultdict(Position)
        result = selfplay.play(t, position_of(state), mind, pad, lesson, memory, np.uint64(0))
        descent.set_targets(memory, 0, lesson.seen, result, 1)
        targets.append(memory[0].target)
    assert np.mean(targets) == pytest.approx(2 / 6)
    assert np.std(targets) < np.std([0, 0, 0, 0, 1, 1])  # most of the luck is taken out


def test_a_target_blends_the_next_estimate_with_what_came_after_it():
    memory = [sample(estimate=0.3), sample(estimate=descent.NO_ESTIMATE), sample(estimate=0.6)]
    descent.set_targets(memory, 0, 3, 1.0, trace=0.25)
    assert [each.target for each in memory] == pytest.approx([0.7, 0.7, 1])


def test_a_random_move_hides_what_came_after_it():
    memory = [sample(estimate=0.3), sample(estimate=0.6, wandered=True)]
    descent.set_targets(memory, 0, 2, 0.0, trace=0.9)
    assert [each.target for each in memory] == pytest.approx([0.6, 0])


def test_a_lucky_roll_is_not_credited_to_the_position_before_it():
    memory = [sample(estimate=0.5, luck=0.3), sample(estimate=descent.NO_ESTIMATE)]
    descent.set_targets(memory, 0, 2, 1.0, trace=1)
    assert [each.target for each in memory] == pytest.approx([0.7, 1])


@pytest.mark.parametrize("layer", network.LAYERS)
def test_the_slope_is_that_of_the_error(layer):
    mind, slope, on, stage = network.load("roswell"), network.Mind(), [0, 900, 2000], 2
    for name in network.LAYERS:  # double precision, for the small nudges
        setattr(mind, name, getattr(mind, name).astype(float))
    descent.add_slope(mind, slope, sample(on=on, n=3, stage=stage, target=0.5))
    at = np.unravel_index(np.abs(getattr(slope, layer)).argmax(), getattr(slope, layer).shape)

    def error(nudge):
        nudged = copy.deepcopy(mind)
        getattr(nudged, layer)[at] += nudge
        hidden = nudged.first[on].sum(axis=0).clip(0)
        units = np.r_[hidden, (hidden @ nudged.second[stage] + nudged.bias[stage]).clip(0)]
        chance = sigmoid(units @ nudged.last[stage])
        return -np.log(chance * (1 - chance)) / 2

    downhill = (error(-1e-5) - error(1e-5)) / 2e-5
    assert downhill != 0
    assert getattr(slope, layer)[at] == pytest.approx(downhill, rel=0.01)


@pytest.mark.slow
def test_the_experts_command_names_a_missing_network(tmp_path):
    command = ["-m", "tools.training.expert", "--out", tmp_path, "--resume", "2"]
    ended = subprocess.run([sys.executable, *command], capture_output=True, text=True, check=False)
    assert "has no network for roswell" in ended.stderr
