import random
import subprocess
import sys

import pytest

import gamecore
from gamecore.bots.bot import View
from gamecore.coach.advice import expert_for, percent
from gamecore.skies.table.debrief import debrief
from gamecore.widgets.frame import markup
from gamecore.work import finish
from tests.conformance import play_at_random

# A 5 in the two-space research room wins if it joins the 6: the last space costs 11.
LAST_DIE = {"hand": ["g5"], "workers": {"C4": "g6"}, "excavator": "E5", "research": 15}
LAST_DIE |= {"energy": 2, "mothership": 11, "purple": []}
GAMES = [("stellarium", {}), ("sillage", {"players": 2})]


def lost(position, *moves):
    game = gamecore.new("skies", chance="manual", position=position)
    for move in moves:
        game.play(move)
    assert game.over and not game.winners
    return game


def ask(player):
    player.hints.button.click()
    player.wait()


def test_the_first_hint_is_the_winning_move():
    best, second, _ = gamecore.hints(gamecore.new("skies", position=LAST_DIE))
    assert (best.move, best.chance, second.chance) == ("place g5 D4", 1, 0)
    assert "grey 5 on D4" in str(best.effect)


def test_a_hint_in_doubt_is_checked_by_playouts_that_know_nothing_of_the_seed():
    """The white die rerolls the grey one, which wins on a 5 or a 6. Then the mothership lands."""
    workers = {"A1": "g1", "B1": "w1", "C4": "g6"}
    position = LAST_DIE | {"hand": ["w1", "g1"], "workers": workers}
    games = [gamecore.new("skies", seed=seed, position=position) for seed in (1, 2)]
    first, second = (gamecore.hints(game)[0] for game in games)
    assert first.chance == second.chance == pytest.approx(1 / 3, abs=0.05)
    check = expert_for(games[0]).checking(View.of(games[0]), first.move, 0.9)
    assert 1 / 3 < finish(check) < (1 / 3 + 0.9) / 2


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (0.0001, "0.1%"), (0.514, "51%"), (0.954, "95.4%"), (0.9999, "99.9%"), (1, "100%")],
)
def test_only_a_certainty_is_shown_as_one(chance, shown):
    assert str(percent(chance)) == shown


def test_the_hint_button_readies_the_move_and_goes_with_it():
    player = gamecore.play(gamecore.new("skies", position=LAST_DIE))
    ask(player)
    player.chance_bar.switch.value = True
    player.wait()
    assert "assume" in player.hints.footnote.value
    assert 'value="1.000"' in player.chance_bar.widget.value
    player.moves.play_button.click()
    assert player.game.moves == ["place g5 D4"]
    assert player.hints.widget.layout.display == "none"


def test_a_hint_is_played_by_a_click_and_only_once():
    player = gamecore.play(gamecore.new("skies", seed=1))
    ask(player)
    second = gamecore.hints(player.game)[1].move
    for _ in range(2):
        player.hints.choices[1].click()
    assert [move for move in player.game.moves if move.verb != "roll"] == [second]


def test_hints_say_when_all_is_lost():
    player = gamecore.play(gamecore.new("skies", position=LAST_DIE | {"hand": ["g1"]}))
    ask(player)
    assert "next to no chance" in player.hints.footnote.value


def test_a_pack_that_the_expert_never_learnt_comes_with_its_caveat():
    pack = gamecore.new("skies").pack.data()
    pack["upper"]["a"]["start_energy"] = 4
    player = gamecore.play(gamecore.new("skies", pack=pack))
    ask(player)
    caveat = gamecore.bot("skies", "expert").brain.caveat(player.game.pack)
    assert markup.escape(caveat) in player.hints.footnote.value


def test_a_review_finds_the_move_that_threw_the_game_and_offers_it_again():
    review = gamecore.review(lost(LAST_DIE, "place g5 A1", "end"))
    (mistake,) = review.mistakes
    assert (mistake.played, mistake.better, mistake.cost) == ("place g5 A1", "place g5 D4", 1)
    assert (review.luck, review.decisions) == (0, -1)
    assert {"✓", "✗"} <= {getattr(shape, "text", "") for shape in review.board.scene.shapes}
    for review.shown.value in ("played", "better", "both"):
        assert ("Played" in str(review.board.scene.shapes)) == (review.shown.value == "both")
    review.again_button.click()
    assert review.side_game.board.game.position()["hand"] == ["g5"]


def test_a_try_under_way_survives_a_look_at_the_review_and_at_the_game():
    player = gamecore.play(lost(LAST_DIE, "place g5 A1", "end"))
    player.review_button.click()
    review = player.review
    review.wait()
    review.again_button.click()
    review.side_game.board.act(review.side_game.board.play, "place g5 D4")
    player._back.click()
    player.review_button.click()
    assert review.side_game.board.widget not in review.widget.children
    review.again_button.click()
    review.side_game.question.keep_button.click()
    assert review.side_game.board.game.moves == ["place g5 D4"]
    review.side_game.board.language_button.click()
    assert review._back.description == "← Retour à l'analyse"


def test_the_first_hint_is_never_listed_as_a_mistake():
    game = gamecore.new("sillage", players=2, seed=2, position={"round": 6})
    greedy = gamecore.bot("sillage", "greedy")
    while not game.over:
        game.play(gamecore.hints(game)[0].move if game.player == 0 else greedy.choose(game))
    assert gamecore.review(game).mistakes == []


def test_only_a_seat_of_the_game_can_be_reviewed():
    with pytest.raises(gamecore.GameError, match=r"no player 1 to review. Use 0\."):
        gamecore.review(lost(LAST_DIE, "place g5 A1", "end"), player=1)


def test_a_bad_roll_is_luck_and_no_mistake():
    """Only a 5 or a 6 wins: one chance in three."""
    position = {**LAST_DIE, "hand": [], "to_roll": ["g"]}
    review = gamecore.review(lost(position, "roll g1", "place g1 D4", "end"))
    assert (review.luck, review.decisions) == (pytest.approx(-1 / 3), 0)
    assert review.mistakes == []
    assert "Luck cost you more" in str(review.heading()[1])


@pytest.mark.parametrize(
    ("position", "move", "verdict"),
    [
        ({"phase": "rooms", "mothership": 11}, "end", "Research was too slow."),
        (
            {"phase": "rooms", "mothership": 11, "energy": 1, "workers": {"B2": "g6"}},
            "end",
            "Energy ran short.",
        ),
        (
            {"hand": ["g3"], "damage": 5, "purple": ["D15", "D16"]},
            "place g3 D2",
            "Column D was abandoned.",
        ),
    ],
)
def test_a_defeat_is_put_down_to_its_cause(position, move, verdict):
    assert str(debrief(lost(position, move))[0]) == verdict


def midgame(name, setup):
    game, greedy = gamecore.new(name, seed=4, **setup), gamecore.bot(name, "greedy")
    while len(game.steps) < 100 or len(game.legal_moves()) < 5:
        game.play(greedy.choose(game))
    return game


@pytest.mark.parametrize(("name", "setup"), GAMES)
def test_the_searching_expert_repeats_itself_and_ignores_secrets(name, setup):
    game = midgame(name, setup)
    rules, moves, seat = game.rules, game.legal_moves(), game.player
    twin = rules.sample(rules.view(game.state, seat), seat, random.Random(1))
    assert twin != game.state
    expert = gamecore.bot(name, "expert").brain
    expert.playouts = 30
    first, second = (expert.rate(View(rules, s, seat), moves) for s in (game.state, twin))
    assert first == second
    assert [chance for _, chance in first] == sorted((c for _, c in first), reverse=True)
    assert all(move in moves and 0 <= chance <= 1 for move, chance in first)
    assert len(gamecore.hints(game)) == 3


@pytest.mark.parametrize(("name", "setup"), GAMES)
def test_a_review_ends_on_the_result(name, setup, monkeypatch):
    monkeypatch.setattr("gamecore.coach.review._FULL_EFFORT_MOVES", 1)
    game, greedy = midgame(name, setup), gamecore.bot(name, "greedy")
    while not game.over:
        game.play(greedy.choose(game))
    game = game.fork([n for n, step in enumerate(game.steps) if step.actor == 1][-8])
    late = gamecore.new(name, seed=1, position=game.position(), **setup)
    review = gamecore.review(play_at_random(late, random.Random(1)), player=1)
    assert "Unexplained" not in str(review.heading()[0]), "a few playouts cannot split the causes"
    assert review.analysis.points[-1].chance == (1 in late.winners) / len(late.winners)
    assert review.decisions <= 0
    assert all(late.steps[mistake.moves].actor == 1 for mistake in review.mistakes)


def test_the_coach_and_the_bots_need_nothing_that_a_browser_lacks():
    program = f"""
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "matplotlib", "numba", "joblib", "PIL"]))
import gamecore
games = [gamecore.new("skies", position={LAST_DIE}), gamecore.new("stellarium", seed=1)]
for game in [*games, gamecore.new("sillage", players=2, seed=1)]:
    bots = {{1: "expert"}} if game.rules.has_secrets else None
    player = gamecore.play(game, bots=bots, tutor=True)
    player.chance_bar.switch.value = True
    player.wait()
    player.hints.button.click()
    player.wait()
    assert player.hints.shown
    player.act(player.play, player.hints.shown[-1].move)
    player.wait()
    player.review_button.click()
    player.review.wait()
    player.review._repr_mimebundle_()
assert not sys.modules["gamecore.widgets.frame.base"].unexpected
"""
    subprocess.run([sys.executable, "-c", program], check=True)
