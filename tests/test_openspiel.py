"""The manual's adapter, under OpenSpiel's own checks and one of its bots."""

import re
import sys
from pathlib import Path
from types import ModuleType

import numpy as np
import pytest

import gamecore

pyspiel = pytest.importorskip("pyspiel")
pytestmark = pytest.mark.slow


@pytest.fixture
def adapter(monkeypatch):
    (page,) = Path(__file__).parents[1].glob("docs/**/openspiel.md")
    (code,) = re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)
    monkeypatch.setitem(sys.modules, "adapter", module := ModuleType("adapter"))
    exec(code, vars(module))
    return module


@pytest.mark.parametrize(("name", "players"), [("skies", 1), ("stellarium", 2), ("sillage", 3)])
def test_openspiels_random_simulation_passes(adapter, name, players):
    game = adapter.Game(gamecore.new(name, seed=1, chance="manual"), players)
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False, mask_test=False)
    assert adapter.MOVES


def test_its_ismcts_bot_plays_a_round_of_legal_moves(adapter):
    from open_spiel.python.algorithms import ismcts, mcts

    rng = np.random.RandomState(0)
    real = gamecore.new("sillage", players=2, seed=1, chance="manual", position={"round": 6})
    game = adapter.Game(real, 2)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2.0, 10, random_state=rng)
    state = game.new_initial_state()
    while not state.is_terminal():
        action = bot.step(state) if real.player is not None else state.chance_outcomes()[0][0]
        real.play(state.action_to_string(action))
        state.apply_action(action)
    assert real.over and state.returns() == [float(p in real.winners) for p in range(2)]
