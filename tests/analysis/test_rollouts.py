"""Every move's worth, from games played out."""

import random

import joblib
import pytest

import gamecore
from gamecore.coach.rollouts import Rollouts
from gamecore.engine.registry import _GAMES
from gamecore.lessons.exercises import find_exercise
from gamecore.work import finish
from tests.fourth_game import Pig


def played_out(game, **options):
    rollouts = Rollouts(game, **{"jobs": 1, **options})
    finish(rollouts.work())
    return rollouts


@pytest.fixture
def pig(monkeypatch):
    monkeypatch.setitem(_GAMES, "pig", Pig())
    return gamecore.new("pig", seed=0, target=4, position={"scores": [0, 3], "pot": 4})


def test_a_sure_win_is_told_from_a_gamble(pig):
    rollouts = played_out(pig)
    hold, throw = rollouts.worths
    assert (hold.move, hold.chance, hold.games, throw.games) == ("hold", 1, 100, 100)
    # Throwing at random until a hold survives with x = 5/6 (1/2 + x/2), so x = 5/7.
    assert throw.high > 5 / 7 and throw.high < 1
    assert rollouts.clear and "“hold” is best" in str(rollouts.verdict)


def test_an_interrupted_analysis_keeps_its_games(pig):
    rollouts = Rollouts(pig, jobs=1)
    work = rollouts.work()
    while not rollouts.played:
        next(work)
    work.close()
    assert not rollouts.finished and not rollouts.clear
    assert rollouts.table["games"].tolist() == [5, 5]
    assert "cannot be told" in str(rollouts.verdict)


def test_the_result_is_the_same_on_any_number_of_workers(pig):
    with joblib.parallel_config(backend="threading"):
        assert played_out(pig, jobs=3).worths == played_out(pig).worths


def test_every_skies_move_is_rated_and_the_best_two_get_400_games():
    game = find_exercise("skies/finish-the-research").opened()
    before, rollouts = game.record(), played_out(game, jobs=2)
    table = rollouts.table
    assert list(table) == ["move", "chance", "low", "high", "games"]
    assert sorted(table["move"]) == sorted(game.legal_moves())
    assert table["chance"].is_monotonic_decreasing and table["games"][:2].min() >= 400
    assert ((table["low"] <= table["chance"]) & (table["chance"] <= table["high"])).all()
    chances = dict(zip(table["move"], table["chance"], strict=True))
    assert (chances["use C4"], chances["end"]) == (1, 0), "the mothership lands after this phase"
    assert not rollouts.clear, "skipping a useless die first wins just as surely"
    assert game.record() == before


def test_it_sees_no_secret():
    game = gamecore.new("sillage", seed=1, players=2, position={"round": 6})
    while game.position()["phase"] != "play":
        game.play(game.legal_moves()[0])
    view = game.rules.view(game.state, game.player)
    guess = game.rules.sample(view, game.player, random.Random(0))
    other = gamecore.new("sillage", seed=2, players=2, position=game.rules.position(guess))
    assert other.position() != game.position()
    options = {"games": 4, "moves": game.legal_moves()[:3]}
    assert played_out(game, **options).worths == played_out(other, **options).worths
