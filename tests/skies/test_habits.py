import pytest

import gamecore
from gamecore.skies import habit

LAST_DIE = {"hand": ["g5"], "workers": {"C4": "g6"}, "excavator": "E5", "research": 15}
LAST_DIE |= {"energy": 2, "mothership": 11, "purple": []}

pytestmark = pytest.mark.slow  # a habit in a simulation compiles the expert


def no_aa_guns(view, die, space):
    return not space.endswith("1")


def test_a_habit_that_forbids_nothing_or_everything_is_the_expert():
    bots = ["expert", habit(lambda *_: True), habit(lambda *_: False)]
    result = gamecore.compare("skies", bots, threat=4, games=10, seed=0, jobs=1)
    assert result[0].table.equals(result[1].table)
    assert result[0].table.equals(result[2].table)


def test_a_habit_is_kept_whenever_it_can_be_on_any_number_of_workers():
    alone, shared = (
        gamecore.simulate("skies", habit(no_aa_guns), threat=3, games=10, seed=1, jobs=jobs)
        for jobs in (1, 2)
    )
    assert alone.table.equals(shared.table)
    assert "no_aa_guns" in str(alone)
    game = alone.game(0)
    for number, move in enumerate(game.moves):
        if move.verb == "place" and move.endswith("1"):
            others = game.fork(number).legal_moves()
            assert all(other.endswith("1") for other in others if other.verb == "place")


@pytest.mark.parametrize(("forbidden", "wins"), [("D4", False), ("D2", True)])
def test_a_habit_takes_the_best_of_what_it_allows(forbidden, wins):
    """Only the 5 on D4, beside the 6, makes the 11 that wins."""
    bot = habit(lambda view, die, space: space != forbidden)
    move = gamecore.bot("skies", bot).choose(gamecore.new("skies", position=LAST_DIE))
    assert (move == "place g5 D4") == wins
    assert gamecore.simulate("skies", bot, position=LAST_DIE, games=1).table.won[0] == wins


def test_a_bad_habit_is_a_clear_error():
    with pytest.raises(gamecore.BadSetup, match="is a function"):
        habit("dig early")
    with pytest.raises(gamecore.BadSetup, match="plays only Under Falling Skies"):
        gamecore.simulate("stellarium", [habit(no_aa_guns), "greedy"], games=1)
    with pytest.raises(gamecore.GameError, match="must return True or False"):
        gamecore.simulate("skies", habit(lambda *_: None), games=1)
    with pytest.raises(gamecore.GameError, match=r"seed \d+. ZeroDivisionError"):
        gamecore.simulate("skies", habit(lambda *_: 1 / 0), games=1)
