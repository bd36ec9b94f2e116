"""Another number, another rule, another game."""

import pickle
import shutil
import subprocess
import sys

import cloudpickle
import pytest

import gamecore
from gamecore.bots.view import View
from gamecore.engine import registry
from gamecore.engine.phased import PhasedRules
from gamecore.engine.rules import refuse
from gamecore.kit import pig
from gamecore.skies.rules.dice import place_refusal, place_worker

HAND = {"hand": ["g2", "g4", "g6", "w1", "w5"]}


def test_a_changed_pack_is_a_copy_that_a_record_carries(tmp_path):
    harder = gamecore.pack("skies").changed({"sky.1.easy.research": [5, 1, 3, 13]})
    game = gamecore.new("skies", pack=harder)
    game.save(tmp_path / "game.json")
    assert gamecore.load(tmp_path / "game.json").state.board.research[-1] == 13
    assert gamecore.new("skies").state.board.research[-1] == 11
    one = gamecore.pack("skies").changed({"Sky.1.easy.research.4": 13})
    assert one.data() == harder.data()


@pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])
def test_a_pack_with_no_change_is_the_same(name):
    assert gamecore.pack(name).changed({}).data() == gamecore.pack(name).data()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"sky.1.easy.reserch": [1]}, "Did you mean 'research'"),
        ({"sky.1.easy.research.5": 1}, "Use 1, 2, 3 or 4"),
        ({"sky.1.easy.research": [0]}, r"sky\.1\.easy\.research.*1"),
        ({"name.x": 1}, "Unknown key 'x'"),
        (["sky"], "is not a dict"),
    ],
)
def test_a_wrong_change_names_its_cause(changes, cause):
    with pytest.raises(gamecore.BadSetup, match=cause):
        gamecore.pack("skies").changed(changes)


@pytest.fixture
def calm():
    return gamecore.house_rule("skies", "No reroll", "place", effect=place_worker)


def test_a_house_rule_changes_one_verb_and_leaves_the_real_game(calm):
    changed, real = (gamecore.new(name, seed=3, position=HAND) for name in (calm, "skies"))
    for game in (changed, real):
        game.play("place w1 A1")
    assert [move.verb for move in changed.moves] == ["place"]
    assert [move.verb for move in real.moves] == ["place", "roll"]
    assert gamecore.new(calm, seed=3).moves == gamecore.new("skies", seed=3).moves
    assert calm not in registry.game_names()


def test_a_house_rule_keeps_its_board_and_its_readable_bots(calm):
    game = gamecore.new(calm, seed=3)
    for name in ("random", "greedy", "apprentice"):
        game.play(gamecore.bot(calm, name).choose(game))
    assert gamecore.play(game).game.moves == game.moves
    with pytest.raises(gamecore.BadSetup, match="expert"):
        gamecore.bot(calm, "expert")
    with pytest.raises(gamecore.BadSetup):
        gamecore.bot("skies", "expert").choose(game)
    with pytest.raises(gamecore.GameError):
        gamecore.hints(game)


def test_a_house_rules_record_never_opens_under_the_real_rules(calm, tmp_path):
    gamecore.new(calm).save(tmp_path / "game.json")
    assert gamecore.load(tmp_path / "game.json").rules.name == calm
    del registry._GAMES[calm]
    with pytest.raises(gamecore.BadFile, match="Unknown game 'no-reroll'"):
        gamecore.load(tmp_path / "game.json")


def test_house_rules_stack_refuse_in_their_own_words_and_reach_another_process(calm):
    def no_guns(state, die, space):
        return refuse("house-rule") if space[1] == "1" else place_refusal(state, die, space)

    both = gamecore.house_rule(calm, "No guns", "place", refusal=no_guns, says="No {guns}.")
    rules = pickle.loads(cloudpickle.dumps(registry.rules_of(both)))
    game = gamecore.Game(rules, position=HAND)
    assert not [move for move in game.legal_moves() if move.endswith("1")]
    with pytest.raises(gamecore.IllegalMove, match=r"No \{guns\}") as refused:
        game.play("place w1 A1")
    assert gamecore.rule(refused.value.rule).origin == "ours"
    game.play("place w1 A2")
    assert game.position()["hand"] == ["g2", "g4", "g6", "w5"]


@pytest.mark.parametrize(
    ("args", "parts", "cause"),
    [
        (("skies", "Sillage", "place"), {"effect": place_worker}, "a name that no game has"),
        (("skies", "x", "plase"), {"effect": place_worker}, "Did you mean 'place'"),
        (("skies", "x", "place"), {}, "Give a function"),
        (("skies", "x", "roll"), {"effect": place_worker}, "a roll or a draw"),
        (("stellarium", "x", "take"), {"effect": place_worker}, "phase='fragment' or 'compensate'"),
    ],
)
def test_a_wrong_house_rule_names_its_cause(args, parts, cause):
    with pytest.raises(gamecore.BadSetup, match=cause):
        gamecore.house_rule(*args, **parts)


def test_register_says_what_a_game_lacks():
    class Bare(PhasedRules):
        name = "bare"

    class Wordless(pig.Pig):
        words = {}  # noqa: RUF012

    with pytest.raises(
        gamecore.BadSetup, match=r"lacks title, book, table, phases, clock.*winners"
    ):
        gamecore.register("bare", Bare)
    with pytest.raises(gamecore.BadSetup, match="words for FACE"):
        gamecore.register("pig", Wordless)


def test_a_game_with_no_rule_for_its_phases_is_told_so_and_still_refuses():
    class Terse(pig.Pig):
        untimely = PhasedRules.untimely

    with pytest.warns(UserWarning, match="choose-phase and roll-phase"):
        gamecore.register("pig", Terse)
    with pytest.raises(gamecore.GameError, match="'roll' cannot be played in the phase 'choose'"):
        gamecore.new("pig").play("roll 3")


def test_a_game_is_found_in_a_file_and_by_an_entry_point(tmp_path):
    shutil.copy(pig.__file__, tmp_path / "my_pig.py")
    assert registry.register_file(tmp_path / "my_pig.py") == ["pig"]
    gamecore.new("pig", seed=1).save(tmp_path / "game.json")
    sent = pickle.dumps(registry.rules_of("pig"))
    receive = "import pickle, sys; print(pickle.loads(sys.stdin.buffer.read()).title)"
    assert subprocess.check_output([sys.executable, "-c", receive], input=sent).strip() == b"Pig"

    (installed := tmp_path / "my_pig-1.dist-info").mkdir()
    (installed / "METADATA").write_text("Name: my-pig\nVersion: 1\n")
    (installed / "entry_points.txt").write_text("[gamecore.games]\npig = my_pig:Pig\n")
    load = [sys.executable, "-c", "import gamecore; print(gamecore.load('game.json'))"]
    assert "Pig: turn 1" in subprocess.check_output(load, cwd=tmp_path, text=True)


@pytest.mark.parametrize("name", ["my_pig.py", "gamecore.kit.pig:Pig", "gamecore.kit.pig"])
def test_a_record_cannot_name_a_path_or_a_module(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(pig.__file__, "my_pig.py")
    with pytest.raises(gamecore.BadFile, match="Unknown game"):
        gamecore.Game.from_record({"format": 2, "game": name, "moves": []})


@pytest.mark.parametrize(("code", "cause"), [("x = 1", "no game"), ("1 / 0", "ZeroDivision")])
def test_a_file_that_gives_no_game_says_why(code, cause, tmp_path):
    (tmp_path / "mine.py").write_text(code)
    with pytest.raises(gamecore.BadFile, match=cause):
        registry.register_file(tmp_path / "mine.py")


def test_a_sample_is_seen_from_another_seat():
    game = gamecore.new("sillage", players=2, seed=1)
    while not any(game.position()["hands"]) or game.position()["phase"] != "play":
        game.play(game.legal_moves()[0])
    view = View.of(game)
    sample, other = view.sample(), 1 - game.player
    seen = sample.seen_by(other)
    assert (view.to_move, seen.to_move, seen.player) == (game.player, game.player, other)
    assert seen["hands"][other] == sample["hands"][other]
    assert not set(seen["hands"][game.player]) & set(view["hands"][game.player])
    assert View.of(gamecore.new("skies", chance="manual")).to_move is None


def test_a_rule_is_found_by_its_name_or_title():
    assert gamecore.rule("arrow").id == "skies.arrow"
    assert gamecore.rule(gamecore.rule("skies.arrow").title.fr).id == "skies.arrow"
    with pytest.raises(gamecore.GameError, match="Did you mean 'arrow'"):
        gamecore.rule("arow")
    with pytest.raises(gamecore.GameError, match=r"'skies\.game-over', 'stellarium\.game-over'"):
        gamecore.rule("game-over")
