"""What the release kept for its learners still opens, and none of their marks falls."""

import json
import shutil
from pathlib import Path

import pytest

import gamecore
from gamecore import store as stores
from gamecore.classroom import guides
from gamecore.classroom.attempts import work_from_bytes
from gamecore.classroom.draft import Draft
from gamecore.classroom.journal import journal
from gamecore.classroom.put_aside import put_aside
from gamecore.lessons.guide import GuideStep, find_guide
from gamecore.widgets.play import autosave

PINS = Path(__file__).parent / "stored_work"
MARKS = json.loads((PINS / "marks.json").read_text("utf-8"))
FILES = {"Ada": "a-work.json", "Zoé": "z-work.json"}
RANK = {"wrong": 0, "tried": 0, "corrected": 1, "solved": 2}


@pytest.fixture(params=FILES)
def learner(request, tmp_path, monkeypatch):
    """Ada's folder or Zoé's browser becomes the store."""
    stores._store_in.cache_clear()
    if request.param == "Ada":
        monkeypatch.setenv("GAMECORE_AUTOSAVE", str(tmp_path / "autosave"))
        shutil.copytree(PINS / "autosave", tmp_path / "autosave")
    else:
        monkeypatch.setenv("GAMECORE_AUTOSAVE", "browser")
        items = {}
        for name, item in json.loads((PINS / "browser.json").read_text("utf-8")).items():
            time, text = item.split(" ", 1)
            items[name.removeprefix("gamecore:")] = text, float(time)
        stores.store().receive(items, whole=True)
    yield request.param
    stores._store_in.cache_clear()


def assert_no_mark_falls(results, learners):
    def pairs(table, key):
        now = {(r["learner"], r[key]): r for r in getattr(results, table).to_dict("records")}
        then = [row for row in MARKS[table] if row["learner"] in learners]
        return [(row, now[row["learner"], row[key]]) for row in then]

    for then, now in pairs("details", "exercise"):
        assert RANK[now["outcome"]] >= RANK[then["outcome"]], then
        assert now["first_answer"] == then["first_answer"], then
    for then, now in pairs("progress", "exercise"):
        assert now["done"] >= then["done"], then
        assert now["done"] * then["of"] >= then["done"] * now["of"], then
    for then, now in pairs("practice", "rule"):
        assert now["asked"] == then["asked"], then
        assert now["right"] >= then["right"] and now["known"] >= then["known"], then
    assert results.problems.empty, results.problems.to_string()


def test_the_files_that_were_handed_in_keep_their_marks():
    assert_no_mark_falls(gamecore.results(PINS / "handed-in"), FILES)


def test_they_keep_them_when_a_guides_script_changes(monkeypatch):
    def rewritten(game):
        guide = find_guide(game)
        return guide.model_copy(
            update={"step": [GuideStep(free="round")] * 40, "seed": guide.seed + 1}
        )

    monkeypatch.setattr(guides, "find_guide", rewritten)
    guides.guide_progress.cache_clear()
    try:
        assert_no_mark_falls(gamecore.results(PINS / "handed-in"), FILES)
    finally:
        guides.guide_progress.cache_clear()


def test_the_work_that_a_browser_had_put_aside_is_listed(learner):
    names = [each.work.learner for each in put_aside(stores.store())]
    assert names == ([] if learner == "Ada" else ["Tom"])


def test_the_journal_holds_all_that_was_handed_in(learner):
    handed_in = work_from_bytes((PINS / "handed-in" / FILES[learner]).read_bytes())
    today = work_from_bytes(journal().work().to_json().encode())
    assert (today.learner, today.attempts) == (learner, handed_in.attempts)


@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_a_guided_game_goes_on_from_its_step(learner, game):
    guided = gamecore.tutorial(game).game
    assert guided.finished if learner == "Ada" else guided.index == 8


def test_games_open_with_their_seats_and_drafts_with_their_words(learner):
    (skies,), (sillage,) = autosave.saves("skies"), autosave.saves("sillage")
    for save in (skies, sillage):
        game = gamecore.Game.from_bytes(save.entry.text.encode())
        assert game.moves == json.loads(save.entry.text)["moves"]
    assert list(game.seating) == [None, "greedy", None]
    drafts = [Draft.restored(entry.text) for entry in stores.store().entries("draft-")]
    titles = {draft.title: sketch.title[0] for draft, sketch in drafts}
    assert titles == {"skies": "Half done", "stellarium": ""}
