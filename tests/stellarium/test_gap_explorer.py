"""The gap explorer, driven by its controls and by clicks on its board."""

import json
import math
from itertools import product

import pytest

import gamecore
from gamecore.draw.shapes import Label, Piece, flatten
from gamecore.stellarium import gap_explorer, success_chance
from tests.legible import faults, faults_on_a_phone


def words(explorer):
    shapes = flatten(explorer.board.scene.shapes)
    return " | ".join(shape.text for shape in shapes if isinstance(shape, Label))


def place_of(explorer, key):
    shapes = explorer.board.scene.shapes
    return next(s.pose for s in shapes if isinstance(s, Piece) and s.key == key)


def test_the_rulebook_example():
    explorer = gap_explorer()
    assert "Water 6. Gas 4: gap 2, needs 3." in explorer.notice.value
    assert "passes: 7 | with fragments: 4 | fails: 13 | Exact chance: 11/24" in words(explorer)
    die, token = place_of(explorer, "die gas"), place_of(explorer, "gas-0")
    explorer.board.click("gas -1")
    assert explorer.attempt.dice == {"water": 6, "gas": 3}
    assert "from 1 to 2. The test is passed" in explorer.notice.value
    assert place_of(explorer, "die gas").x < die.x
    assert place_of(explorer, "gas-0").y > token.y
    assert "Exact chance: 11/24" in words(explorer)


def test_a_loose_fragment_gives_the_opponent_nothing():
    explorer = gap_explorer()
    explorer.loose.value = True
    explorer.down.click()
    assert explorer.attempt.passed()
    assert explorer.attempt.opponent_has("gas") == 1


def test_only_the_fragment_on_the_board_crosses_over():
    explorer = gap_explorer({"gas": 4}, fragments={"gas": 2})
    explorer.down.click()
    explorer.down.click()
    assert (explorer.attempt.crossed, explorer.attempt.discarded) == (("gas",), ("gas",))
    assert "discarded" in explorer.notice.value


@pytest.mark.parametrize("source", ["board", "loose"])
def test_spending_agrees_with_the_game(source):
    test = {"entity": "nimbus", "dice": {"water": 6, "gas": 4}}
    game = gamecore.new("stellarium", position={"players": [{"loose": {"gas": 1}}], "test": test})
    game.play(f"spend gas -1 {source}")
    attempt = gap_explorer().attempt.spend("gas", -1, loose=source == "loose")
    assert attempt.dice == game.state.test.dice.named()
    assert attempt.opponent_has("gas") == game.state.rival.board.of("gas")


def test_a_water_fragment_moves_every_gap():
    dice = {"water": 5, "gas": 4, "fire": 4}
    explorer = gap_explorer({"gas": 2, "fire": 2}, fragments={"water": 1}, dice=dice)
    explorer.die.value = "water"
    explorer.up.click()
    assert explorer.attempt.passed()


def test_refusals_say_why_and_change_nothing():
    explorer = gap_explorer()
    before = explorer.attempt
    explorer.up.click()
    assert "cannot show 5" in explorer.notice.value
    explorer.reroll.click()
    assert "no reroll" in explorer.notice.value
    explorer.die.value = "water"
    explorer.down.click()
    assert "no water fragment" in explorer.notice.value
    explorer.gaps["gas"].value = 0
    assert "at least one gap" in explorer.notice.value
    assert (explorer.attempt, explorer.gaps["gas"].value) == (before, 3)


def test_setting_faces_starts_a_fresh_try():
    explorer = gap_explorer()
    explorer.down.click()
    explorer.board.click("water 2")
    assert explorer.attempt.dice == {"water": 2, "gas": 3}
    assert explorer.attempt.setting.fragments == {"gas": 1}
    explorer.face.value = 1
    assert explorer.attempt.dice == {"water": 2, "gas": 1}
    explorer.gaps["fire"].value = 2
    explorer.board.click("dice 5 1 2")
    assert explorer.attempt.dice == {"water": 5, "fire": 1, "gas": 2}


def test_the_controls_set_the_test():
    explorer = gap_explorer({"gas": 3})
    explorer.water_die.value, explorer.element_die.value = 8, 6
    assert "21/48 = 7/16" in words(explorer)
    explorer.board.click("water 8")
    explorer.water_die.value, explorer.element_die.value = 6, 4
    explorer.gaps["gas"].value = explorer.gaps["fire"].value = 2
    assert "35/96" in words(explorer)
    assert explorer.attempt.dice["water"] == 6


def test_rolls_reach_every_outcome_and_rerolls_run_out():
    explorer = gap_explorer({"gas": 3}, water_die=4, rerolls=1, seed=1)
    seen = set()
    for _ in range(90):
        explorer.roll.click()
        seen.add(tuple(explorer.attempt.dice.values()))
    assert seen == set(product(range(1, 5), repeat=2))
    explorer.reroll.click()
    assert "0 rerolls left" in explorer.notice.value


@pytest.mark.parametrize("rerolls", [0, 2])
def test_many_rolls_close_in_on_the_exact_chance(rerolls):
    need, fragments = {"gas": 3, "fire": 2}, {"water": 1}
    explorer = gap_explorer(need, fragments=fragments, rerolls=rerolls, seed=0)
    for _ in range(5):
        explorer.roll_many.click()
    p = success_chance(need, fragments=fragments, rerolls={"any": rerolls})
    assert abs(sum(explorer.run) / 5000 - p) < 3 * math.sqrt(p * (1 - p) / 5000)
    assert "of 5,000 passed" in words(explorer)
    explorer.fragments["gas"].value = 1
    assert explorer.run == []


def test_single_rolls_are_tallied_as_plain_data_and_set_dice_are_not():
    explorer, wide = gap_explorer({"gas": 3}, show_odds=False, seed=2), 0
    for _ in range(20):
        explorer.roll.click()
        wide += abs(explorer.attempt.dice["water"] - explorer.attempt.dice["gas"]) >= 3
    explorer.board.click("water 6")
    explorer.board.click("gas 1")
    test, successes, tries = json.loads(json.dumps(explorer.tally))
    assert (successes, tries) == (wide, 20) and f"{wide} of 20 passed" in words(explorer)
    assert gap_explorer(**test).tally == (test, 0, 0)
    explorer.gaps["gas"].value = 2
    assert explorer.tally.tries == 0 and explorer.tally.test != test


def test_hidden_odds_stay_hidden_until_asked_for():
    explorer = gap_explorer({"gas": 3}, show_odds=False)
    explorer.roll.click()
    explorer.roll_many.click()
    shown = words(explorer) + explorer.notice.value + str(explorer.board.scene.areas)
    assert "of 1,001 passed" in shown and "7/24" not in shown and "exact" not in shown.lower()
    explorer.show_odds.value = True
    assert "7/24" in words(explorer)


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("need", [{"gas": 7}, {"gas": 1}, {"fire": 1, "metal": 5, "gas": 7}])
def test_no_text_is_cut_or_off_the_board(need, lang, monkeypatch):
    gamecore.set_language(lang)
    explorer = gap_explorer(need, water_die=8, element_die=6, rerolls=3, fragments={"gas": 3})
    explorer.roll_many.click()
    assert ("Cliquez" in words(explorer)) == (lang == "fr")
    assert not faults(explorer.board.scene)
    monkeypatch.setattr(type(explorer.board), "tall", True)
    assert not faults_on_a_phone(explorer.picture())


@pytest.mark.parametrize(
    ("need", "start", "cause"),
    [
        ({}, {}, "at least one gap"),
        ({"gas": 8}, {}, "gaps up to 7"),
        ({"air": 1}, {}, "air"),
        ({"gas": 3}, {"water_die": 7}, "no such die"),
        ({"gas": 3}, {"dice": {"gas": 6}}, "faces 1 to 4"),
        (None, {"gas": 3}, r'between braces: gap_explorer\({"gas": 3}\)'),
        ("gas 3", {}, "The test must give a number by element"),
        ({"gaz": 2.5}, {}, r"The test \(gaz\) must be a whole number"),
        ({"gas": 3}, {"rerolls": 4}, "at most 3"),
        ({"gas": 3}, {"fragment": {"gas": 1}}, "Did you mean 'fragments'"),
    ],
)
def test_bad_input_names_its_cause(need, start, cause):
    with pytest.raises(gamecore.GameError, match=cause):
        gap_explorer(need, **start)
