"""Every move's worth, from games played out."""

import random
from statistics import fmean

import joblib
import pytest

import gamecore
from gamecore.coach.contest import Contest
from gamecore.coach.rollouts import Rollouts, default_bot
from gamecore.engine.registry import _GAMES
from gamecore.kit.pig import Pig
from gamecore.lessons.exercises import find_exercise
from gamecore.simulation.entrants import Entrant
from gamecore.simulation.runs import Progress


def played_out(game, bot=None, **options):
    entrant = Entrant(game.rules, bot or default_bot(game.rules))
    rollouts = Rollouts(game, entrant, **{"jobs": 1, **options})
    rollouts.finish(Progress())
    return rollouts


@pytest.fixture
def pig(monkeypatch):
    monkeypatch.setitem(_GAMES, "pig", Pig())
    return gamecore.new("pig", seed=0, target=4, position={"scores": [0, 3], "pot": 4})


def test_a_sure_win_is_told_from_a_gamble(pig):
    rollouts = played_out(pig)
    hold, throw = rollouts.contest.worths
    assert (hold.move, hold.chance, hold.games, throw.games) == ("hold", 1, 100, 100)
    # Throwing at random until a hold survives with x = 5/6 (1/2 + x/2), so x = 5/7.
    assert throw.high > 5 / 7 and throw.high < 1
    assert rollouts.clear and "“hold” is best" in str(rollouts.verdict)


def test_an_interrupted_analysis_keeps_its_games(pig):
    rollouts = Rollouts(pig, Entrant(pig.rules, "random"))
    work = rollouts.work()
    while rollouts.contest.played < 10:
        next(work)
    work.close()
    assert not rollouts.contest.finished and not rollouts.clear
    assert rollouts.table["games"].tolist() == [5, 5]
    assert "the figures are rough" in str(rollouts.verdict)


@pytest.mark.parametrize("bot", ["random", lambda view, moves: random.choice(moves)])
def test_the_result_is_the_same_on_any_number_of_workers(pig, bot):
    with joblib.parallel_config(backend="threading"):
        shared = played_out(pig, bot, games=20, jobs=3)
    assert shared.contest.worths == played_out(pig, bot, games=20).contest.worths


def made_up(chances, games, seed):
    """A finished contest in which each move wins each game by lot, with its own chance."""
    lots, contest = random.Random(seed), Contest(list(chances), games)
    planned = contest.planned
    while due := contest.due(games):
        for move, numbers in due:
            contest.add(move, [lots.random() < chances[move] for _ in numbers])
    assert contest.finished and contest.played == contest.planned <= planned
    return contest


def test_of_many_equal_moves_the_one_that_is_chosen_gets_an_honest_figure():
    equal = dict.fromkeys(range(40), 0.5)
    contests = [made_up(equal, 100, seed) for seed in range(200)]
    best = [contest.worths[0] for contest in contests]
    assert fmean(worth.low <= 0.5 <= worth.high for worth in best) >= 0.91
    assert fmean(worth.chance for worth in best) == pytest.approx(0.5, abs=0.012)
    gaps = [c.difference(c.worths[0].move, c.worths[1].move) for c in contests]
    assert fmean(gap.low > 0 for gap in gaps) <= 0.08


def test_a_move_that_leads_by_15_points_is_seldom_dropped_at_the_first_heat():
    chances = dict.fromkeys(range(39), 0.5) | {"good": 0.65}
    tables = [made_up(chances, 100, seed).worths for seed in range(200)]
    games = [next(w.games for w in worths if w.move == "good") for worths in tables]
    assert fmean(count == 12 for count in games) < 0.1
    assert fmean(count == 100 for count in games) > 0.4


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
    assert played_out(game, **options).contest.worths == played_out(other, **options).contest.worths
