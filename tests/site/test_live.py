"""A live class's server, through plain requests. `in_class.py` has the browsers."""

import json
import re
from pathlib import Path
from shutil import copytree

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4

import gamecore
from gamecore.classroom.marking import SIGNS
from gamecore.export.handout import read_notebook
from gamecore.lessons import notebooks
from gamecore.site.live.room import Room
from gamecore.site.material import Material
from gamecore.site.serving import MAX_BODY
from tests.site.conftest import EXERCISE
from tests.site.teaching import Class, attempt

GUN, GAP = "skies/use-the-gun", "stellarium/a-gap-of-three"


@pytest.fixture(scope="module")
def live(tmp_path_factory):
    with Class(tmp_path_factory.mktemp("class")) as running:
        yield running


def soup(html):
    return BeautifulSoup(html, "html.parser")


def text(html):
    return " ".join(soup(html).get_text(" ").split())


def row(live, name):
    return soup(live.parts()["grid"]).table.find("bdi", string=name).find_parent("tr")


def signs(live, name):
    return [cell.text[0] for cell in row(live, name).select(".mark")]


def seat(live, token):
    return live.request("/live/work", {"token": token})[1]


def test_marks_come_from_replay_and_a_cell_opens_on_a_board(live):
    honest, boaster = (live.join(name)["token"] for name in ("Honest", "Boaster"))
    live.sync(honest, attempt(GUN, moves=["place g3 A1"]))
    live.sync(boaster, attempt(GUN, solved=True))
    assert (signs(live, "Honest"), signs(live, "Boaster")) == (["✓"], ["○"])
    pupil = seat(live, honest)["id"]
    assert "A1" in live.teacher(f"/teach/attempt?pupil={pupil}&name={GUN}&n=1")


def test_who_is_stuck_and_on_which_page(live):
    token = live.join("Stuck")["token"]
    refused = attempt(GUN, refused=[{"after": 0, "move": "place g3 E6"}] * 2)
    live.sync(token, refused, page="skies/02_dice_and_descent")
    assert row(live, "Stuck")["class"] == ["here"] and "descent" in row(live, "Stuck").text
    live.sync(token, refused, slips=1)
    assert "3 misses" in row(live, "Stuck").text
    live.sync(token, attempt(GUN, moves=["place g3 A1"], solved=True))
    assert row(live, "Stuck")["class"] == ["here"]
    live.sync(token, idle=250)
    assert "No move for 4 min" in row(live, "Stuck").text


def test_a_vote_shows_the_count_then_the_chart_then_the_working(live):
    live.order("vote", GAP, "held")
    for name, reply in {"Una": "50%", "Duo": "50%", "Trio": "29%"}.items():
        said = live.sync(
            live.join(name)["token"], attempt(GAP, activity="prediction", answer=reply)
        )
        assert GAP in said["orders"]["held"]
    stage = live.parts("")["stage"]
    assert "3 of" in stage and not soup(stage).select(".bar b") and signs(live, "Trio") == ["●"]
    live.order("vote", GAP, "chart")
    stage = live.parts("")["stage"]
    assert "13% 0 29% 1 50% 2 67% 0" in text(stage) and "✓" not in stage
    live.order("vote", GAP, "working")
    assert "29% ✓" in text(live.parts("")["stage"]) and signs(live, "Trio") == ["✓"]
    assert "<svg" in live.teacher(f"/teach/picture?name={GAP}&stage=working")


def test_the_teachers_own_question_counts_the_first_real_answer(live):
    token = live.join("Numbers")["token"]
    live.order("ask", "A gap of <3>?", "", "7/24")
    name = live.sync(token)["question"]["name"]
    replies = [
        live.sync(token, notes={"n": {"question": name, "reply": reply}})
        for reply in ("1/0", "29 %", "1/2")
    ]
    assert [reply["refused"] for reply in replies] == [["n"], [], []]
    assert replies[-1]["question"]["said"] == "You said 29 %." and "7/24" not in str(replies)
    live.order("vote", name, "working")
    assert signs(live, "Numbers") == ["✓"]
    with pytest.raises(AssertionError, match="none of the choices"):
        live.order("ask", "Which?", "gas\nwater", "fire")


def test_dice_are_pooled_and_the_odds_wait(live):
    for name, successes in {"Roller": 2, "Tosser": 5}.items():
        token = live.join(name)["token"]
        rolls = {"pool": live.sync(token)["orders"]["pool"], "successes": successes, "tries": 10}
        notes = {"a": rolls | {"test": {"need": {"gas": 3}}}, "b": rolls | {"test": {"need": "?"}}}
        assert live.sync(token, notes=notes)["refused"] == ["b"]
    live.order("screen", "dice")
    assert "7 of 20" in (stage := live.parts("")["stage"]) and "7/24" not in stage
    live.order("screen", "odds")
    assert "7/24" in live.parts("")["stage"]
    live.order("empty-pool")
    assert "7 of 20" not in live.parts("")["stage"]


def test_work_goes_to_another_device_only_with_the_teachers_say(live):
    first = live.join("Léa Martin")["token"]
    live.sync(first, attempt(GUN, moves=["place g3 A1"]))
    pupil = seat(live, first)["id"]
    assert live.join(" léa  MARTIN") == {"taken": "Léa Martin"}
    namesake = seat(live, live.join("Léa Martin", choice="namesake")["token"])
    assert namesake["name"] == "Léa Martin (2)" and "A1" not in str(namesake)
    for allowed in (False, True):
        second = live.join("Léa Martin", choice="mine")["token"]
        waiting = seat(live, second)
        assert list(waiting) == ["waiting"]
        live.order("admit", [[pupil, waiting["waiting"]]], allowed)
        assert ("place g3 A1" in str(seat(live, second))) == allowed
    assert live.sync(first)["status"] == 401


def test_only_the_teacher_sees_the_class_and_the_projector_names_nobody(live):
    name = "../<b>Zed</b>"
    live.sync(token := live.join(name)["token"], attempt(GUN))
    assert row(live, name) and not list(live.folder.parent.glob("**/*Zed*"))
    for path in ("", "/projector", "/parts?page=", "/marks", f"?token={token}"):
        assert live.request(f"/teach{path}")[0] == 403
    assert live.request("/teach/order", ["screen", "grid"])[0] == 403
    assert live.request(f"/teach?token={live.token}")[0] == 302
    for file in (f"pupil-{seat(live, token)['id']}.json", ".class/class.json", "../class.json"):
        assert live.request(f"/{file}")[0] in (403, 404)
    live.order("screen", "grid")
    projected = str(live.parts("")) + live.teacher("/teach/projector")
    assert "<table>" in projected and "Zed" not in projected and live.token not in projected
    live.order("hide-names", True)
    assert "Zed" not in str(live.parts())
    live.order("hide-names", False)


def test_limits_fall_on_whoever_passes_them(live):
    flood, other = (live.join(name)["token"] for name in ("Flood", "Other"))
    assert 429 in (live.request("/live/sync", {"token": flood})[0] for _ in range(500))
    assert live.request("/live/sync", {"token": other})[0] == 200
    assert live.request("/live/sync", {}, **{"Content-Length": str(MAX_BODY + 1)})[0] == 400
    for body in ([], {"token": 3}, {"token": other, "idle": "x"}):
        assert live.request("/live/sync", body)[0] == 400


@pytest.mark.slow
def test_a_listed_class_outlasts_a_kill_and_its_folder_gives_the_same_table(tmp_path):
    (listed := tmp_path / "list.csv").write_text(
        "Name\nTom Roy\nLéa Martin\nLéa Martin\nWork\nZoé\n"
    )
    (own := tmp_path / "rooms.json").write_text(json.dumps(EXERCISE))
    live = Class(tmp_path / "4B", f"--roster={listed}", f"--add={own}")
    with live:
        assert "error" in live.join("Stranger")
        tom, lea, work = (live.join(n)["token"] for n in ("Léa Martin", "Léa Martin (2)", "Work"))
        assert live.join("Léa Martin", choice="namesake") == {"taken": "Léa Martin"}
        live.sync(tom, attempt("two-rooms", moves=["use B2", "use D3"]))
        live.order("release", seat(live, tom)["id"])
        assert live.sync(tom)["status"] == 401
        assert live.join("Tom Roy", token=tom) == {"token": tom}
        assert "use B2" not in str(seat(live, live.join("Léa Martin")["token"]))
        live.order("assign", ["two-rooms"], True)
        live.order("ask", "Which?", "gas\nwater", "Gas")
        live.sync(lea, notes={"n": {"question": "question-1", "reply": "B"}})
    with live:
        assert live.sync(lea)["question"]["said"] == "You said water."
        assert live.sync(work, attempt(GUN))["assigned"][0][::2] == ["two-rooms", "class/rooms"]
        live.order("vote", "question-1", "working")
        results = gamecore.results(live.folder)
        names = [each.text for each in soup(live.parts()["grid"]).select("th bdi")]
        assert names == list(results.table.index) and results.problems.empty
        marks = {n: [SIGNS[o] for o in outcomes if o] for n, outcomes in results.table.iterrows()}
        assert marks == {name: signs(live, name) for name in names}
        assert list(marks.values()) == [["✓"], [], ["✗"], ["○"], []]
        assert results.missing == ["Léa Martin", "Zoé"]
        assert re.search(r"question-1 +water +1", str(results))
        guesses = [live.request("/live/join", {"code": "WRONG"})[0] for _ in range(25)]
        assert (guesses[0], guesses[-1]) == (403, 429) and live.sync(tom)["status"] == 200


@pytest.mark.slow
def test_the_first_format_of_a_class_opens_and_computed_questions_can_be_held(tmp_path):
    folder = copytree(Path(__file__).parents[1] / "samples/class-1", tmp_path / "class")
    room = Room(folder, Material([]))
    assert room.desk_of("adas-token").marks[GUN].outcome == "solved"
    for name, path in notebooks.lessons().items():
        code = "".join(c.source for c in read_notebook(path).cells if c.cell_type == "code")
        listed = [each for each in room.menu.on_page.get(name, {}).values() if each.is_question]
        assert len(listed) >= code.count("predict(") or name not in room.menu.titles, name


@pytest.mark.slow
def test_a_computed_question_is_counted_across_languages_on_the_page_and_in_results(tmp_path):
    code = '%time 1\nn = 2\nwords = f"Faces of {n} dice?"\ngamecore.predict(words, answer=6 * n)'
    cells = [v4.new_code_cell(code, id="faces"), v4.new_code_cell("gamecore.predict('A?', 1)")]
    nbformat.write(v4.new_notebook(cells=cells), own := tmp_path / "dice.ipynb")
    with Class(tmp_path / "4B", f"--add={own}") as live:
        assert "Faces of … dice?" in live.parts("class/dice")["lesson"]
        tokens = [live.join(name)["token"] for name in "ABCD"]
        name = live.sync(tokens[0])["orders"]["computed"]["class/dice faces"]
        live.order("vote", name, "chart")
        for token, said in zip(
            tokens, ["2. Douze", "2. Twelve", "1. Six", "2. Twelve"], strict=True
        ):
            live.sync(token, attempt(name, answer=said, solved=True))
        assert "Six 1 Twelve 3" in text(live.parts("")["stage"])
    results = gamecore.results(live.folder)
    assert results.answers[["answer", "learners"]].values.tolist() == [["Six", 1], ["Twelve", 3]]
    assert results.table.to_dict("list") == {name: ["tried"] * 4} and results.problems.empty


def test_a_lesson_that_does_not_run_is_voted_on_with_a_card(live):
    token, page = live.join("Reader")["token"], "sillage/04_strategy"
    name = live.sync(token)["orders"]["computed"][f"{page} cell-4"]
    live.order("vote", name, "held")
    assert name not in str(live.sync(token, page="skies/play")["question"])
    card = live.sync(token, page=page)["question"]
    assert card["choices"]["3. aims at random"] == "aims at random"
    assert "Lequel" in live.sync(token, lang="fr", page=page)["question"]["task"]
    note = {"question": name, "reply": "3. aims at random"}
    said = live.sync(token, page=page, notes={"n": note})
    assert said["question"]["said"] == "You said aims at random."
    live.order("vote", name, "working")
    assert "aims at random 1" in text(live.parts("")["stage"])
    live.order("go", page, None)
    assert live.sync(token, page=page)["question"] is None


def test_a_held_question_closes_its_lesson_before_an_example_but_after_an_explorer(live):
    token = live.join("Peeker")["token"]
    for page, name, more in (
        ("skies/02_dice_and_descent", "skies/four-on-a-gun", 0),
        ("stellarium/02_the_dice_gap", "stellarium/one-water-die", 1),
    ):
        live.order("vote", name, "held")
        told = live.sync(token, page=page)
        (held, last), trials = told["gate"], told["orders"]["trials"]
        assert (last, len(trials)) == (held + more, more)
        live.order("screen", "join")
        live.order("go", page, held)
        assert "Show the answers" in live.parts("")["stage"]
        live.order("call-off", name)


@pytest.mark.slow
def test_a_full_class_and_too_much_work_are_refused_and_lose_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("gamecore.site.live.room.MAX_PUPILS", 1)
    monkeypatch.setattr("gamecore.site.live.desk.MAX_WORK", 500)
    room = Room(tmp_path, Material([]))
    desk = room.desk_of(room.join("Ada", "", "")["token"])
    with pytest.raises(gamecore.GameError, match="full"):
        room.join("Bob", "", "")
    desk.take([attempt(GUN, moves=["place g3 A1"])], {}, [])
    with pytest.raises(gamecore.GameError, match="too much"):
        desk.take([attempt(GUN) for _ in range(10)], {}, [])
    assert len(desk.attempts) == 1 and gamecore.results(tmp_path).table[GUN]["Ada"] == "solved"
