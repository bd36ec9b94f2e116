"""The coach's three levels in Skies."""

import subprocess
import sys

import numpy as np
import pytest

import gamecore
from benchmarks import skies_levels
from benchmarks.skies_changed_packs import changed_packs
from gamecore.bots.view import View
from gamecore.skies.bots.expert import Expert
from gamecore.skies.bots.judges import Beginner, ExpertJudge, Regular
from gamecore.skies.game import SKIES
from gamecore.work import finish

JUDGES = {"greedy": Beginner(), "apprentice": Regular(), "expert": ExpertJudge()}
each_level = pytest.mark.parametrize("judge", JUDGES.values(), ids=JUDGES)
# The last round: C4-D4 is a research room that costs 2, and the last space needs 11.
LAST_ROUND = {"research": 15, "excavator": "E4", "mothership": 11, "purple": []}


def staged(position, **setup):
    return gamecore.new("skies", chance="manual", position=position, **setup)


def chance(judge, state):
    return finish(judge.estimating(state, 0))


def advice(judge, game):
    return finish(judge.advising(View.of(game), game.legal_moves()))


@pytest.mark.parametrize(("bot", "win_rate"), [("greedy", 0.246), ("apprentice", 0.671)])
def test_a_first_game_opens_at_the_share_of_5000_that_the_bot_won(bot, win_rate):
    assert chance(JUDGES[bot], staged({}).state) == pytest.approx(win_rate, abs=0.04)


@pytest.mark.slow
@pytest.mark.parametrize("bot", skies_levels.JUDGES)
def test_a_levels_chances_come_true_in_its_bots_games(bot):
    cases = skies_levels.fixed_cases(bot)
    errors = np.abs(skies_levels.errors(bot, cases))
    assert errors.mean() <= 6
    assert np.mean(errors <= 15) >= 0.9
    assert errors[[case.in_doubt for case in cases]].mean() <= 8


@pytest.mark.parametrize("city", skies_levels.CITIES)
@pytest.mark.parametrize("damaged", [False, True])
def test_a_stronger_player_and_an_easier_sky_have_the_better_chance(city, damaged):
    starts = [staged({}, city=city, damaged=damaged, threat=n).state for n in (0, 4)]
    easy, hard = ([chance(judge, start) for judge in JUDGES.values()] for start in starts)
    assert max(easy[:2]) < easy[2]
    assert all(0 < low < high < 1 for low, high in zip(hard, easy, strict=True))


@each_level
def test_the_chance_is_exact_when_the_last_die_decides(judge):
    game = staged(LAST_ROUND | {"workers": {"A1": "g1", "B1": "g1", "C4": "g6", "E1": "w1"}})
    assert chance(judge, game.state) == pytest.approx(2 / 6)  # a 5 or a 6
    game.play("roll w5")
    assert advice(judge, game) == [("place w5 D4", 1)]
    game.replay(["place w5 D4", "end"])
    assert chance(judge, game.state) == 0


@each_level
def test_a_win_that_is_one_click_away_comes_first(judge):
    workers = {"A3": "g2", "C4": "g6", "D4": "g5"}
    game = staged(LAST_ROUND | {"phase": "rooms", "energy": 2, "workers": workers})
    assert advice(judge, game)[0] == ("use C4", 1)


@each_level
def test_no_hint_wastes_a_die_or_a_room(judge):
    """The fighters on A2 have nothing to shoot."""
    game = staged({"phase": "rooms", "workers": {"A2": "g5", "B1": "g2"}, "robots": {"C1": 3}})
    assert {"use A2", "skip B1", "scrap C1"} < set(game.legal_moves())
    assert [move for move, _ in advice(judge, game)] == ["end"]


@each_level
@pytest.mark.parametrize("seed", range(5_000_000, 5_000_003))
def test_a_hint_has_the_figure_of_the_position_after_it_and_is_sound(judge, seed):
    game = skies_levels.position("greedy", seed, threats=(0, 3), damaged=seed % 2 == 1)
    view, moves, hints = View.of(game), game.legal_moves(), advice(judge, game)
    chances = [chance(judge, SKIES.apply(game.state, move)) for move, _ in hints]
    assert [hint.chance for hint in hints] == chances == sorted(chances, reverse=True)
    experts = dict(Expert().rate(view, moves))
    assert all(experts[move] > max(experts.values()) - 0.1 for move, _ in hints)
    assert finish(judge.glancing(view, moves)) in moves


@each_level
def test_a_level_judges_other_tiles_and_says_that_it_has_not_learnt_them(judge):
    assert judge.caveat(SKIES.bundled_pack()) is None
    game = gamecore.new("skies", seed=0, pack=changed_packs()["The city takes two hits fewer"])
    assert "this pack" in str(judge.caveat(game.pack))
    assert 0 < chance(judge, game.state) < chance(judge, gamecore.new("skies", seed=0).state)


def test_a_level_reads_one_file_when_it_is_asked_and_never_loads_numba():
    code = """
import sys, gamecore
from gamecore.skies.bots.judges import Beginner
from gamecore.work import finish
read = []
sys.addaudithook(lambda event, args: event == "open" and read.append(str(args[0])))
finish(Beginner().estimating(gamecore.new("skies", city="new-york").state, 0))
(weights,) = [name for name in read if name.endswith(".npz")]
assert weights.endswith("new-york-levels.npz") and "numba" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
