import random
import subprocess
import sys

import numpy as np
import pytest

import gamecore
from gamecore.bots.bot import View
from gamecore.bots.judge import Judge, Rated
from gamecore.coach.advice import percent
from gamecore.coach.levels import level_of
from gamecore.coach.review import reviewing
from gamecore.engine.moves import Move
from gamecore.kit.conformance import play_at_random
from gamecore.store import store
from gamecore.widgets.frame import markup
from gamecore.work import finish
from tests.stellarium.staging import stage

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


@pytest.fixture(autouse=True)
def a_learner_of_its_own(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path_factory.mktemp("saves")))


def ask(player):
    player.hints.button.click()
    player.wait()


@pytest.mark.parametrize("bot", [None, "greedy", "apprentice", "expert"])
def test_where_one_move_wins_it_is_the_only_hint(bot):
    (best,) = gamecore.hints(gamecore.new("skies", position=LAST_DIE), bot=bot)
    assert (best.move, best.chance) == ("place g5 D4", 1)
    assert "grey 5" in str(best.effect) and "D4" in str(best.effect)


def test_a_hint_says_whose_chance_it_gives():
    game = gamecore.new("skies", seed=1)
    expert, beginner = (gamecore.hints(game, bot=bot)[0] for bot in (None, "greedy"))
    assert "for the expert" in repr(expert) and expert.chance > 0.9
    assert "for a beginner" in repr(beginner) and beginner.chance < 0.7


@pytest.mark.parametrize(("name", "bot"), [("skies", "random"), ("skies", len), ("sillage", "x")])
def test_a_bot_that_is_no_level_is_refused(name, bot):
    for call in (gamecore.hints, gamecore.review):
        with pytest.raises(gamecore.GameError, match=r"level of the coach.*greedy"):
            call(gamecore.new(name, seed=1), bot=bot)


def test_dice_that_already_pass_get_no_hint_to_spend_a_fragment():
    game = stage(test={"entity": "nimbus", "dice": {"water": 6, "gas": 1}})
    assert any(move.verb == "spend" for move in game.legal_moves())
    assert [hint.move for hint in gamecore.hints(game)] == ["settle"]


def test_a_hint_knows_nothing_of_the_seed():
    """The white die rerolls the grey one, which wins on a 5 or a 6. Then the mothership lands."""
    workers = {"A1": "g1", "B1": "w1", "C4": "g6"}
    position = LAST_DIE | {"hand": ["w1", "g1"], "workers": workers}
    games = [gamecore.new("skies", seed=seed, position=position) for seed in (1, 2)]
    first, second = (gamecore.hints(game)[0] for game in games)
    assert first.chance == second.chance == pytest.approx(1 / 3, abs=0.05)


def test_a_board_starts_at_beginner_and_remembers_a_change():
    def shown(player):
        player.chance_bar.switch.value = True
        ask(player)
        return player.chance_bar.widget.value, player.hints.footnote.value

    first = gamecore.play(gamecore.new("skies", position=LAST_DIE))
    assert all("for a beginner" in words for words in shown(first))
    first.coaching.level.widget.value = "apprentice"
    assert not first.hints.shown, "those were a beginner's"
    second = gamecore.play(gamecore.new("skies", position=LAST_DIE))
    assert all("for a regular" in words for words in shown(second))
    cards = gamecore.play(
        stage(test={"entity": "nimbus", "dice": {"water": 6, "gas": 1}}), bots={1: "greedy"}
    )
    assert all("for the greedy bot" in words for words in shown(cards))
    assert cards.coaching.level.widget.layout.display == "none"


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
    assert 'value="1.000"' in player.chance_bar.widget.value
    player.moves.play_button.click()
    assert player.game.moves == ["place g5 D4"]
    assert player.hints.widget.layout.display == "none"


def test_a_hint_is_played_by_a_click_and_only_once():
    player = gamecore.play(gamecore.new("skies", seed=1))
    ask(player)
    second = gamecore.hints(player.game, bot="greedy")[1].move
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
    caveat = level_of(player.game).judge.caveat(player.game.pack)
    assert markup.escape(caveat) in player.hints.footnote.value


def test_a_review_finds_the_move_that_threw_the_game_and_offers_it_again():
    review = gamecore.review(lost(LAST_DIE, "place g5 A1", "end"))
    assert "Research wasted" in review.verdict and "for a beginner" in str(review.heading()[2])
    assert review.table.iloc[0].tolist()[3:] == ["place g5 A1", "place g5 D4", 1, "research"]
    (mistake,) = review.mistakes
    assert (mistake.played, mistake.better, mistake.cost) == ("place g5 A1", "place g5 D4", 1)
    assert (review.luck, review.decisions) == (0, -1)
    assert {"✓", "✗"} <= {getattr(shape, "text", "") for shape in review.case.board.scene.shapes}
    for review.case.shown.value in ("played", "better", "both"):
        assert ("Played" in str(review.case.board.scene.shapes)) == (
            review.case.shown.value == "both"
        )
    review.case.again_button.click()
    assert review.case.side_game.board.game.position()["hand"] == ["g5"]


def test_a_try_under_way_survives_a_look_at_the_review_and_at_the_game():
    player = gamecore.play(lost(LAST_DIE, "place g5 A1", "end"))
    player.review_button.click()
    review = player.review
    review.wait()
    review.case.again_button.click()
    review.case.side_game.board.act(review.case.side_game.board.play, "place g5 D4")
    player._back.click()
    player.review_button.click()
    assert review.case.side_game.board.widget not in review.widget.children
    review.case.again_button.click()
    review.case.side_game.question.keep_button.click()
    assert review.case.side_game.board.game.moves == ["place g5 D4"]
    gamecore.set_language("fr")
    assert review._back.description == "← Retour à l'analyse"


@pytest.mark.slow
def test_the_first_hint_is_never_listed_as_a_mistake():
    game = gamecore.new("sillage", players=2, seed=2, position={"round": 6})
    greedy = gamecore.bot("sillage", "greedy")
    while not game.over:
        game.play(gamecore.hints(game)[0].move if game.player == 0 else greedy.choose(game))
    assert gamecore.review(game).mistakes == []


def test_only_a_seat_of_the_game_can_be_reviewed():
    with pytest.raises(gamecore.GameError, match=r"no player 1 to review. Use 0\."):
        gamecore.review(lost(LAST_DIE, "place g5 A1", "end"), player=1)


def test_the_seat_to_review_may_come_from_a_table_of_results():
    game = gamecore.new("sillage", players=2, seed=0)
    assert gamecore.review(game, player=np.int32(1)).analysis.player == 1


def test_a_bad_roll_is_luck_and_no_mistake():
    """Only a 5 or a 6 wins: one chance in three."""
    position = {**LAST_DIE, "hand": [], "to_roll": ["g"]}
    review = gamecore.review(lost(position, "roll g1", "place g1 D4", "end"))
    assert (review.luck, review.decisions) == (pytest.approx(-1 / 3), 0)
    assert review.mistakes == []
    assert "Luck cost you more" in str(review.heading()[0])


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_a_review_lists_a_win_that_was_one_click_away_however_little_it_cost(bot):
    ready = {"phase": "rooms", "workers": {"C4": "g6", "D4": "g5", "A1": "g1"}, "hand": []}
    game = gamecore.new("skies", seed=1, position=LAST_DIE | ready | {"mothership": 1, "energy": 7})
    game.play("skip A1")  # the win is still there
    game.play("end")
    (mistake,) = gamecore.review(game, bot=bot).mistakes
    assert (mistake.played, mistake.better) == ("end", "use C4")
    assert mistake.reason.kind.name == "missed-win"


def test_several_games_or_a_folder_show_what_recurs(tmp_path):
    thrown = [lost(LAST_DIE, f"place g5 {space}", "end") for space in ("A1", "B1")]
    fatal = LAST_DIE | {"research": 3, "mothership": 1, "damage": 6, "purple": ["D15"]}
    games = [*thrown, lost(fatal, "place g5 D2")]
    review = gamecore.review(games)
    assert review.table.query("cost > 0").game.tolist() == [0, 1, 2]
    assert "“Research wasted”, in 2 moves" in review.verdict
    assert "A hit that could be spared" in review.choice.options[-1][0]
    review.choice.index = 2
    review.case.again_button.click()
    assert review.case.side_game.board.game.position()["damage"] == 6

    for number, game in enumerate(thrown):
        game.save(tmp_path / f"game {number}.json")
    (tmp_path / "notes.json").write_text("[1]")
    folder = gamecore.review(tmp_path)
    assert set(folder.table.game) == {"game 0.json", "game 1.json"}
    assert "notes.json" in str(*folder.skipped)


@pytest.mark.parametrize(("given", "said"), [([], "no game to review"), ([3], "3"), (None, "None")])
def test_what_is_no_game_is_not_reviewed(given, said):
    with pytest.raises(gamecore.GameError, match=said):
        gamecore.review(given)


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
    first, second = (
        finish(expert.advising(View(rules, s, seat), moves)) for s in (game.state, twin)
    )
    assert first == second
    assert [chance for _, chance in first] == sorted((c for _, c in first), reverse=True)
    assert all(move in moves and 0 <= chance <= 1 for move, chance in first)


@pytest.mark.parametrize(("name", "setup"), GAMES)
@pytest.mark.slow
def test_a_review_ends_on_the_result(name, setup, monkeypatch):
    monkeypatch.setattr("gamecore.coach.review._FULL_EFFORT_MOVES", 1)
    game, greedy = midgame(name, setup), gamecore.bot(name, "greedy")
    while not game.over:
        game.play(greedy.choose(game))
    game = game.fork([n for n, step in enumerate(game.steps) if step.actor == 1][-8])
    late = gamecore.new(name, seed=1, position=game.position(), **setup)
    review = gamecore.review(play_at_random(late, random.Random(1)), player=1)
    assert "Unexplained" not in str(review.heading()[1]), "a few playouts cannot split the causes"
    assert review.analysis.points[-1].chance == (1 in late.winners) / len(late.winners)
    assert review.decisions <= 0
    assert all(late.steps[mistake.moves].actor == 1 for mistake in review.mistakes)


@pytest.mark.slow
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
board = gamecore.analyse(gamecore.new("skies", position={LAST_DIE}), games=4)
assert board.worths[0][:2] == ("place g5 D4", 1) and "place g5 D4" in board.verdict
try:
    board.table
except gamecore.GameError as error:
    assert "pandas" in str(error)
assert not sys.modules["gamecore.widgets.frame.base"].unexpected
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_board_reads_no_network_until_the_coach_is_asked():
    program = """
import sys, gamecore
opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
player = gamecore.play("skies", tutor=True)
assert not [path for path in opened if path.endswith(".npz")]
player.hints.button.click()
player.wait()
assert [path for path in opened if path.endswith(".npz")]
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_my_work_shows_a_learners_own_mistakes_and_not_the_last_learners():
    for space in ("A1", "B1"):
        player = gamecore.play(gamecore.new("skies", position=LAST_DIE))
        player.act(player.play, f"place g5 {space}")
    work = gamecore.my_work()
    work.mistakes.button.click()
    habits = work.mistakes.habits
    assert "“Research wasted”" in habits.verdict and "in 2 moves" in habits.verdict
    habits.case.again_button.click()
    tried = habits.case.side_game.board
    tried.act(tried.play, "place g5 E1")
    work.mistakes.button.click()
    assert "in 2 moves" in habits.verdict, "a second try is not another game"

    store().hand_over()
    work.mistakes.button.click()
    assert habits.table.empty and "Play a game" in str(*habits.heading())


def test_a_move_that_only_comes_in_another_order_is_not_blamed():
    """The 5 wins on D4, before the 1 is placed or after."""

    class Hasty(Judge):
        def estimating(self, state, player):
            yield None
            return 0.9 if "D4" in state.workers else 0.1

        def advising(self, view, moves):
            yield None
            return [Rated(Move("place g5 D4"), 0.9)]

    workers = {"A1": "w1", "B1": "w1", "C4": "g6"}
    game = gamecore.new("skies", position=LAST_DIE | {"hand": ["g1", "g5"], "workers": workers})
    game.play("place g1 E1")
    game.play("place g5 D1")
    analysis = finish(reviewing(game, 0, level_of(game)._replace(judge=Hasty())))
    assert [mistake.played for mistake in analysis.mistakes] == ["place g5 D1"]
