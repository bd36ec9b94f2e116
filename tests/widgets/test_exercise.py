"""What an exercise says of a miss, and how the others are reached from it."""

import pytest

import gamecore
from gamecore.lessons import misses
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.exercises import find_exercise
from gamecore.work import finish

PUZZLES = [name for name in gamecore.exercises() if not find_exercise(name).ask]


@pytest.fixture(autouse=True)
def saves(monkeypatch, tmp_path):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path))


def tried(name, *moves):
    puzzle = gamecore.exercise(name)
    for move in moves:
        puzzle.act(puzzle.play, move)
    puzzle.wait()
    return puzzle


def test_a_miss_says_what_the_move_did_and_how_far_off_it_is():
    said = tried("skies/save-the-city", "place g5 B2").help.value
    assert "at most 6 (you are at 7, 1 over)" in said
    assert "grey 5 on B2" in said and "column B hits the city" in said


def test_a_goal_out_of_reach_is_told_at_once_and_an_undo_takes_that_back():
    puzzle = tried("skies/finish-the-research", "skip C4")
    assert puzzle.game.status == "open" and puzzle.out_of_reach
    assert "Not met" in puzzle.help.value
    puzzle.moves.undo_button.click()
    puzzle.wait()
    assert not puzzle.out_of_reach and "Not met" not in puzzle.help.value


def test_a_harmless_detour_is_not_called_a_miss():
    puzzle = tried("skies/finish-the-research", "skip B2")
    assert not puzzle.game.on_script and finish(misses.searching(puzzle.game)) is True
    assert not puzzle.out_of_reach


@pytest.mark.parametrize("name", PUZZLES)
def test_each_puzzles_usual_mistake_is_told_from_the_learners_side(name):
    attempt = Attempt(find_exercise(name))
    for move in attempt.exercise.mistake:
        attempt.play(move)
    assert attempt.status == "failed" and misses.shortfall(attempt)
    me, told = attempt.exercise.player + 1, " ".join(map(str, misses.what_happened(attempt)))
    if any(each.fact == "others-implanted" for each in attempt.exercise.goal):
        return  # there, another's result is the miss itself
    verdicts = ("counts", "implants", "reaches", "discards", "scores")
    assert told and not any(
        f"Player {n} {v}" in told for n in {1, 2, 3, 4} - {me} for v in verdicts
    )


def test_a_goal_about_the_others_names_the_one_who_broke_it():
    said = tried("sillage/spoil-it", "play whirl-1 reactor blue1").help.value
    assert "Player 2 implants" in said and "Player 1 implants" not in said


@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_every_exercise_opens_from_any_other_without_code(game):
    first, second, *later = gamecore.exercises(game)
    page = gamecore.exercise(second)
    page.tabs.buttons["exercises"].click()
    others = page.brief.others
    assert [name for _, name in others.choice.options] == [first, *later]
    others.button.click()
    assert others.opened[later[0]].widget in page.widget.children


def test_the_list_ticks_what_is_solved_and_keeps_what_is_under_way():
    name = "skies/finish-the-research"
    page = gamecore.exercise("skies/dig-deep")
    page.tabs.buttons["exercises"].click()
    others = page.brief.others
    others.choice.value = name
    others.button.click()
    opened = others.opened[name]
    opened.act(opened.play, "use C4")
    page._back.click()
    assert others.choice.label.endswith("✓")
    others.button.click()
    assert others.opened[name] is opened and opened.solved
