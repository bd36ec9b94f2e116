"""What an exercise says of a miss, and how the others are reached from it."""

import pytest

import gamecore
from gamecore.classroom.journal import journal
from gamecore.draw.table import table_of
from gamecore.lessons import misses, news
from gamecore.lessons.attempt import Attempt
from gamecore.lessons.exercises import find_exercise
from gamecore.store import store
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


def test_a_miss_names_the_goal_that_broke_and_what_broke_it():
    said = tried("skies/save-the-city", "place g5 B2").help.value
    assert "The city survives" in said and "All five dice" not in said
    assert "grey 5 on B2" in said and "column B hits the city" in said


def test_a_goal_out_of_reach_is_told_at_once_and_an_undo_takes_that_back():
    puzzle = tried("skies/finish-the-research", "skip C4")
    assert puzzle.game.status == "open" and "can no longer" in puzzle.help.value
    puzzle.moves.undo_button.click()
    puzzle.wait()
    assert not puzzle.miss and "can no longer" not in puzzle.help.value


def test_a_harmless_detour_is_not_called_a_miss():
    puzzle = tried("skies/finish-the-research", "skip B2")
    assert not puzzle.game.on_script and not puzzle.miss


@pytest.mark.parametrize(
    ("name", "move", "lost", "cause"),
    [
        # The 4 can still make B2 worth 4, but it then brings down the ship that the arrow moved.
        ("skies/mind-the-arrow", "place g2 A3", ["damage"], "column B hits the city"),
        ("skies/one-each", "place g2 A2", ["damage", "mothership"], "calls the mothership"),
        ("sillage/patience", "play reactor", ["implanted"], "plays the Poukram Stampede"),
    ],
)
def test_a_miss_that_is_foreseen_blames_no_goal_that_is_still_open(name, move, lost, cause):
    miss = tried(name, move).miss
    assert [goal.fact for goal in miss.goals] == lost and cause in str(miss.text)


@pytest.mark.parametrize("name", PUZZLES)
def test_each_puzzles_usual_mistake_gets_a_goal_and_a_reason(name):
    attempt = Attempt(find_exercise(name))
    assert all(goal.says for goal in attempt.exercise.goal)
    for move in attempt.exercise.mistake:
        attempt.play(move)
    miss = finish(misses.explain(attempt, table_of(attempt.rules).move_label))
    assert miss.goals and not any(met for goal, _, met in attempt.progress() if goal in miss.goals)
    assert miss.events and "…" not in str(miss.text)


@pytest.mark.parametrize(
    ("name", "moves", "cause"),
    [
        ("out-of-the-rubble", ["end"], "the unused workers leave"),
        ("out-of-the-rubble", ["use B3", "robot D3", "end"], "is installed on D3"),
        ("power-first", ["end"], "the unused workers leave"),
    ],
)
def test_a_miss_by_omission_says_what_was_done_instead(name, moves, cause):
    puzzle = tried(f"skies/{name}", *moves)
    said = str(puzzle.miss.text)
    assert cause in said and "mothership" not in said
    assert str(gamecore.rule(puzzle.exercise.rule).text) not in said


@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_a_long_story_loses_only_what_is_routine(game):
    played, bot = gamecore.new(game, seed=1), gamecore.bot(game, "random")
    for _ in range(40):
        if not played.over:
            played.play(bot.choose(played))
    story = " ".join(map(str, news.turns(played, 0, 0)))
    assert all(str(event) in story for event in played.events(0) if not event.routine)
    assert "…" not in story and len(story) < len(" ".join(map(str, played.events(0))))
    book = played.rules.book
    matter = {"city-hit", "mothership-called", "gap-short", "token", "poukram", "remove", "take"}
    assert book.routine <= set(book.events) - matter


def test_the_next_learner_finds_no_move_hint_or_redo():
    puzzle = tried("skies/use-the-gun", "place g3 A1")
    puzzle.brief.button.click()
    puzzle.moves.undo_button.click()
    store().hand_over()
    assert not puzzle.game.can_redo and not puzzle.help.value
    assert not journal().attempts() and "gc-chip" not in puzzle._task.value


def test_a_returning_learner_sees_what_they_solved():
    assert "gc-chip" not in tried("skies/use-the-gun")._task.value
    tried("skies/use-the-gun", "place g3 A1")
    assert "solved" in tried("skies/use-the-gun")._task.value


def test_a_goal_about_the_others_names_the_one_who_broke_it():
    said = tried("sillage/spoil-it", "play whirl-1 reactor blue1").help.value
    assert "Player 2 implants" in said and "Player 1 implants" not in said


@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_every_exercise_opens_from_any_other_without_code(game):
    first, second, *later = gamecore.exercises(game)
    page = gamecore.exercise(second)
    page.tabs.buttons["exercises"].click()
    others = page.others
    assert [name for _, name in others.choice.options] == [first, *later]
    others.button.click()
    assert others.opened[later[0]].widget in page.widget.children


def test_the_list_ticks_what_is_solved_and_keeps_what_is_under_way():
    name = "skies/finish-the-research"
    page = gamecore.exercise("skies/dig-deep")
    page.tabs.buttons["exercises"].click()
    others = page.others
    others.choice.value = name
    others.button.click()
    opened = others.opened[name]
    opened.act(opened.play, "use C4")
    page._back.click()
    assert others.choice.label.endswith("✓")
    others.button.click()
    assert others.opened[name] is opened and opened.solved
