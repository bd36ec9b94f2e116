"""The table and the collision bench, driven by clicks."""

import random

import pytest

import gamecore
from gamecore.draw.table import Focus, table_of
from gamecore.lessons.exercises import find_exercise
from gamecore.stellarium import collision_bench
from gamecore.stellarium.bots.greedy import policy
from gamecore.stellarium.game import STELLARIUM as RULES
from tests.legible import faults, faults_on_a_phone
from tests.stellarium.staging import beings, born, passed, seat, stage

TABLE = table_of(RULES)


@pytest.fixture(autouse=True)
def no_autosave(monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", "off")


def clickable(state):
    """Every move that one click or button plays, or two."""
    actor = RULES.actor(state)
    view, moves = RULES.view(state, actor), RULES.legal_moves(state)

    def controls(picked):
        focus = Focus(actor, moves, picked)
        scene = TABLE.scene(view, focus)
        on_top = [a for a in scene.areas if scene.area_at(a.x + a.w / 2, a.y + a.h / 2) is a]
        return [*on_top, *TABLE.buttons(view, focus)]

    first = controls(())
    second = [each for control in first if control.pick for each in controls(control.pick)]
    return {control.move for control in first + second}


def test_every_legal_move_can_be_clicked():
    rng, game = random.Random(0), gamecore.new("stellarium", seed=4)
    states = {}
    while moves := game.legal_moves():
        states[game.state.step] = game.state
        game.play(rng.choice(moves) if rng.random() < 0.3 else policy(game.state, moves))
    able = {
        "planets": ["dew", "haze", "rust", "fjord"],
        "entities": beings("krill", "wisp*", "flea", "mirage"),
        "powers": ["t13", "t14", "t15", "t16", "t19", "t25", "t27"],
        "loose": {"gas": 1, "water": 1},
        "hand": ["t01"],
    }
    rival = {"planets": ["forge"], "entities": beings("rivet", "spark*"), "powers": ["t21"]}
    builder = {"planets": ["dew"], "entities": beings("slag", "quartz"), "powers": ["t17"]}
    staged = [
        stage(able, rival),
        stage(able, rival, test={"entity": "polyp"}),
        stage(able, rival, test={"entity": "polyp", "dice": {"water": 3, "metal": 2, "gas": 3}}),
        passed(stage(None, rival), "life polyp"),
        stage(builder, collision={"planet": "inferno"}),
        passed(stage({"entities": beings("ember")}), "evolve ember"),
        born("smog", None, {**rival, "powers": []}),
        *map(born, ("imp", "amoeba", "puff", "magnet")),
    ]
    for state in [*states.values(), *(game.state for game in staged)]:
        assert set(RULES.legal_moves(state)) <= clickable(state)


def test_a_hand_of_every_tile_stays_on_the_table():
    hand = [f"t{number:02}" for number in range(1, 50)]
    scene = TABLE.scene(stage({"hand": hand}).state, Focus())
    assert all(scene.area_at(a.x + 1, a.y + 1) is a for a in map(scene.area_named, hand))
    assert all(scene.parts["hand 0"][0].grown(1).holds(a.box) for a in map(scene.area_named, hand))


def test_a_wrong_click_is_explained_and_a_right_one_plays():
    player = gamecore.play(stage(), open_hands=True)
    player.board.click("anvil")
    assert "still lack 1 metal" in player.notice.value
    for key in ("cinder", "t01", "t03"):
        player.board.click(key)
    assert "1 water and 1 gas too many" in player.notice.value
    player.board.click("t02")
    assert seat(player.game)["planets"] == ["dawn", "cinder"]


def test_the_board_is_drawn_at_the_moment_when_a_collision_lacks_nothing():
    game = stage({"powers": ["t17"]}, collision={"planet": "cinder"})
    game.play("add t01")
    complete = game.play("add t02")[0].state
    assert not any(complete.collision.missing)
    assert TABLE.scene(complete, Focus()).area_named("discount 0")


def test_the_hand_stays_in_place_during_a_collision():
    game = stage(collision={"planet": "cinder"})
    before = TABLE.scene(game.state, Focus()).area_named("t02").box
    game.play("add t01")
    assert TABLE.scene(game.state, Focus()).area_named("t02").box == before


@pytest.mark.parametrize("entity", ["nimbus", "polyp", "amoeba"])
def test_the_dice_are_rolled_and_settled_on_the_board_itself(entity):
    position = {"display": [entity]}
    player = gamecore.play(gamecore.new("stellarium", seed=1, position=position), open_hands=True)
    for key in (entity, "ready", "settle"):
        player.board.click(key)
    assert {f"life {entity}", "ready", "settle"} <= set(player.game.moves)


def test_a_puzzle_is_solved_by_clicks():
    puzzle = gamecore.exercise("stellarium/rescue")
    for key in ("t26", "recycle", "metal -1", "lower 0"):
        puzzle.board.click(key)
    assert not puzzle.solved
    puzzle.moves.action_buttons[0].click()
    assert puzzle.solved


def test_there_are_enough_puzzles():
    assert sum(not find_exercise(name).ask for name in gamecore.exercises("stellarium")) >= 8


def test_the_bench_adds_cores_up_against_each_cost():
    bench = collision_bench(tiles=["t01", "T02", "t03"], planets=["cinder", "forge"])
    bench.board.click("t01")
    bench.ticks[1].value = True
    assert bench.made == ["cinder"] and "exactly Cinder" in bench.notice.value
    bench.board.click("t03")
    tip = str(bench.board.scene.area_named("forge").tip)
    assert "Missing: 1 fire and 1 metal. Too much: 1 water and 1 gas." in tip
    assert "Recycled" not in str(bench.picture().shapes)
    bench.fold.button.click()
    written = " ".join(getattr(shape, "text", "") for shape in bench.picture().shapes)
    assert "3 new tiles · a gas fragment · 1 more tile · a fire fragment" in written
    assert "Your opponent: Reroll · Test −2 · Water d8" in written
    bench.deal_button.click()
    assert (len(bench.tiles), len(bench.planets), bench.picked) == (7, 6, [])


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_bench_can_be_read_on_a_phone(lang, monkeypatch):
    gamecore.set_language(lang)
    tiles = [f"t{number}" for number in (13, 19, 21, 22, 39, 41, 44, 45, 47, 49)]
    bench = collision_bench(tiles, picked=tiles)
    bench.fold.button.click()
    assert not faults(bench.picture())
    monkeypatch.setattr(type(bench.board), "tall", True)
    assert not faults_on_a_phone(bench.picture())


@pytest.mark.parametrize(
    "settings", [{"tiles": ["t99"]}, {"planets": ["dawn"]}, {"tile": []}, {"tiles": "t01"}]
)
def test_the_bench_refuses_bad_settings(settings):
    with pytest.raises(gamecore.BadSetup):
        collision_bench(**settings)
