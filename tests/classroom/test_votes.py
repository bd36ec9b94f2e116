"""What the lessons do in a live class, given the orders that its script keeps in the store."""

import json
import time
from pathlib import Path

import pytest

import gamecore
from gamecore.classroom import live
from gamecore.classroom.attempts import Try, Work
from gamecore.classroom.journal import journal
from gamecore.stellarium import gap_explorer
from gamecore.store import store
from gamecore.widgets.learn.my_work_list import work_list

GAP = "stellarium/a-gap-of-three"
QUESTIONS = {
    GAP: (lambda: gamecore.predict(GAP), "50%"),
    "skies/minus-one": (lambda: gamecore.exercise("skies/minus-one"), "1"),
    "computed-1": (lambda: gamecore.predict("Faces?", 12, choices=[6, 12]), "0"),
}


@pytest.fixture(autouse=True)
def own_store(tmp_path, monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path / ".store"))
    monkeypatch.setenv("GAMECORE_LESSON", "class/faces")
    monkeypatch.setattr("gamecore.host.cell_id", lambda: "third")
    monkeypatch.setattr("gamecore.widgets.frame.cells.hold", lambda _: None)  # it needs IPython


def order(held=(), shown=(), pool="a", trials=()):
    computed = {"class/faces third": "computed-1"}
    orders = {"held": held, "shown": shown, "pool": pool, "computed": computed, "trials": trials}
    store().put("/class.txt", json.dumps(orders))


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_held_answer_waits_for_the_teacher_even_after_a_reload(name):
    ask, reply = QUESTIONS[name]
    untouched, silent = work_list(journal(), "en"), ask()
    order(held=[name])
    ask().answer(reply)
    reloaded = ask()
    assert (reloaded.reply, reloaded.answer_is_shown) == (reply, False)
    assert work_list(journal(), "en") == untouched
    with pytest.raises(gamecore.GameError):
        reloaded.answer(reply)
    order(shown=[name])
    assert reloaded.answer_is_shown and silent.answer_is_shown


def test_a_computed_question_is_kept_only_in_a_class_and_only_from_its_own_cell(monkeypatch):
    ask = QUESTIONS["computed-1"][0]
    ask().answer("1")
    order()
    ask().answer("0")
    monkeypatch.setattr("gamecore.host.cell_id", lambda: "added by the pupil")
    ask().answer("1")
    assert [(a.exercise, a.answer) for a in journal().attempts()] == [("computed-1", "1. 6")]


def test_my_work_asks_for_no_download_in_a_class(monkeypatch):
    monkeypatch.setattr(store(), "where", "browser")
    gamecore.predict(GAP).answer("50%")
    assert "download it to be safe" in gamecore.my_work()._kept.value
    order()
    store().put("work/seat.txt", "{}")
    said = gamecore.my_work()._kept.value
    assert "nothing to hand in" in said and "download" not in said


def test_a_click_before_the_browser_has_spoken_waits_for_the_teachers_orders(monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", "browser")
    panel = gamecore.predict(GAP)
    panel.bar.buttons[2].click()
    assert not panel.answer_is_shown
    orders = json.dumps({"held": [GAP], "shown": [], "pool": "a", "computed": {}, "trials": []})
    store().receive({"class.txt": (orders, time.time())}, whole=True)
    assert (panel.reply, panel.answer_is_shown) == ("50%", False)
    assert [each.answer for each in journal().attempts()] == ["50%"]


def test_only_the_explorer_that_follows_a_held_question_keeps_its_odds_back():
    for trials, waits in ((["class/faces third"], True), (["class/faces ninth"], False)):
        order(held=[GAP], trials=trials)
        box = gap_explorer({"gas": 3}, show_odds=False).show_odds
        assert box.disabled == ("after the vote" in box.description) == waits


def test_a_vote_that_is_called_off_tells_nothing_to_those_who_had_not_answered():
    order(held=[GAP])
    panel = gamecore.predict(GAP)
    order()
    assert not (panel.held or panel.answer_is_shown)


def test_an_old_class_holds_nothing_and_pools_nothing(monkeypatch):
    order(held=[GAP])
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    live.add_rolls({"need": {"gas": 3}}, 1, 1)
    (panel := gamecore.predict(GAP)).answer("50%")
    assert panel.answer_is_shown and store().entries("class/") == []


def test_rolls_add_up_until_the_pool_is_emptied():
    totals = []
    for pool in "aab":
        order(pool=pool)
        live.add_rolls({"need": {"gas": 3}}, 1, 4)
        (note,) = (json.loads(entry.text) for entry in store().entries("class/"))
        totals.append((note["successes"], note["tries"]))
    assert totals == [(1, 4), (2, 8), (1, 4)]


def test_results_count_each_answer_and_mark_a_teachers_own_question(tmp_path):
    sample = Path(__file__).parents[1] / "samples/question-1.json"
    (tmp_path / sample.name).write_bytes(sample.read_bytes())
    (tmp_path / "gamecore-class.csv").write_text("Name\nAda\nBob\nCy\nDee\nEve\n")
    for number, (name, reply) in enumerate({"Ada": "7/24", "Bob": "1/2", "Cy": "50%"}.items()):
        said = Try(id=f"{number}", started="2026-01-05T09:00Z", exercise="question-1", answer=reply)
        (tmp_path / f"{number}.json").write_text(Work(learner=name, attempts=[said]).to_json())
    results = gamecore.results(tmp_path)
    assert list(results.table["question-1"]) == ["solved", "wrong", "wrong", "", ""]
    assert results.answers[["learners", "right"]].values.tolist() == [[1, True], [2, False]]
    assert results.missing == ["Dee", "Eve"] and results.problems.empty
