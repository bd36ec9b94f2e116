"""Marking a folder: nothing that a learner's file claims is believed."""

import csv
import io
import json
import random
import shutil

import pytest

import gamecore
from gamecore.lessons.exercises import find_exercise
from tests.classroom.staging import (
    ATTEMPTS,
    BAD,
    EXERCISE,
    GOOD,
    HOSTILE,
    HOTTARDS,
    NAME,
    assert_stays_text,
    attempt,
    hand_in,
    sample,
    write,
)
from tests.conformance import playouts
from tests.test_records import mutate

EASIER = sample(goal=[{"fact": "research", "at_least": 2}])


def column(folder, name=NAME, **options):
    return gamecore.results(folder, **options).table[name].to_dict()


def causes(folder, **options):
    return " | ".join(gamecore.results(folder, **options).problems.cause)


def test_the_sample_opens_for_ever(folder):
    shutil.copy(ATTEMPTS, folder)
    results = gamecore.results(folder)
    assert results.table.to_dict("index") == {"Zoé Müller": {NAME: "solved", HOTTARDS: "solved"}}
    assert results.details.iloc[0].tolist() == ["Zoé Müller", NAME, "solved", 2, 1, 2, ""]
    assert set(results.rules.rule) == {"skies.full-room", "skies.rooms-phase"}


def test_claims_count_for_nothing(folder):
    hand_in(folder / "a.json", "Ada", attempt(moves=GOOD, solved=False))
    hand_in(folder / "b.json", "Bob", attempt(moves=BAD, solved=True))
    hand_in(folder / "c.json", "Cy", attempt(moves=["use B2", "use B2"], solved=True))
    assert column(folder) == {"Ada": "solved", "Bob": "tried", "Cy": "tried"}
    problems = gamecore.results(folder).problems.set_index("file").cause
    assert "replay does not solve it" in problems["b.json"] and "Move 2" in problems["c.json"]
    assert len(problems) == 2


def test_an_eased_copy_is_marked_against_the_teachers(folder):
    hand_in(folder / "a.json", "Ada", attempt(find_exercise(EASIER), moves=["use D3"]))
    assert column(folder) == {"Ada": "tried"} and "another version" in causes(folder)
    write(folder / "ada" / "mine.json", EASIER)
    table = gamecore.results(folder).table
    assert table.to_dict() == {NAME: {"Ada": ""}, f"{NAME} (2)": {"Ada": "solved"}}
    assert "Another exercise is called" in causes(folder)
    assert gamecore.results(folder, exercises=EXERCISE).table.to_dict() == {NAME: {"Ada": "tried"}}
    assert "not among those that you gave" in causes(folder, exercises=[EXERCISE])


def test_a_bundled_exercise_cannot_be_replaced(folder):
    forged = write(folder / "x.json", {**EASIER, "name": HOTTARDS})
    hand_in(folder / "a.json", "Ada", attempt(find_exercise(forged), moves=["use D3"]))
    assert column(folder, HOTTARDS) == {"Ada": "wrong"} and "comes with gamecore" in causes(folder)


def test_an_exercise_that_is_not_there_is_flagged(tmp_path):
    hand_in(tmp_path / "a.json", "Ada", attempt(moves=GOOD, solved=True))
    assert gamecore.results(tmp_path).table.shape == (1, 0)
    assert f"'{NAME}' cannot be marked" in causes(tmp_path)


def test_exercises_may_be_a_folder(folder, tmp_path):
    hand_in(tmp_path / "in" / "a.json", "Ada", attempt(moves=GOOD))
    shutil.copy(ATTEMPTS, folder)
    assert column(tmp_path / "in", exercises=folder) == {"Ada": "solved"}


def test_only_a_first_answer_solves_a_question(folder):
    question = find_exercise(HOTTARDS)
    for name, replies in {"Ada": "21", "Bob": "12", "Cy": "13"}.items():
        attempts = [attempt(question, answer=reply) for reply in replies]
        hand_in(folder / f"{name}.json", name, *reversed(attempts))
    assert column(folder, HOTTARDS) == {"Ada": "solved", "Bob": "corrected", "Cy": "wrong"}
    assert gamecore.results(folder).details.first_answer.tolist() == ["2", "1", "1"]


def test_times_are_compared_across_zones_and_accents_are_composed(folder):
    question = find_exercise(HOTTARDS)
    right = attempt(question, answer="2", started="2026-01-05 10:00+02:00")
    wrong = attempt(question, answer="1", started="2026-01-05T09:00:00Z")
    hand_in(folder / "a.json", "Zoe\u0301", wrong, right)
    assert column(folder, HOTTARDS) == {"Zoé": "solved"}


def test_refused_moves_are_replayed_to_find_their_rule(folder):
    def refused(*pairs):
        return attempt(moves=GOOD, refused=[{"after": n, "move": move} for n, move in pairs])

    hand_in(folder / "a.json", "Ada", refused(*[(0, "place g1 A1")] * 3, (0, "use A2")))
    # B2 is allowed at first, and empty once it has been used.
    hand_in(folder / "b.json", "Bob", refused((0, "use B2"), (1, "use B2"), (0, "fly"), (9, "dig")))
    rules = gamecore.results(folder).rules[["rule", "learners", "refusals"]]
    assert rules.to_numpy().tolist() == [["skies.full-room", 2, 2], ["skies.rooms-phase", 1, 3]]


def test_bad_files_are_listed_and_the_rest_are_read(folder):
    good = hand_in(folder / "Ada_assignsubmission" / "work.json", "Ada", attempt(moves=GOOD))
    (folder / "cut.json").write_bytes(good.read_bytes()[:50])
    (folder / "essay.docx").write_bytes(b"PK")
    (folder / "._work.json").write_bytes(b"\0\5")
    (folder / "bob.json").write_text(good.read_text().replace("Ada", "Bob"), "utf-16")
    write(folder / "new.json", {"format": 2, "learner": "Cy", "attempts": []})
    gamecore.new("skies").save(folder / "game.json")
    results = gamecore.results(folder)
    assert results.table[NAME].to_dict() == {"Ada": "solved", "Bob": "solved"}
    problems = results.problems.set_index("file").cause.to_dict()
    expected = {
        "cut.json": "not valid JSON",
        "essay.docx": "not a .json file",
        "new.json": "format 2",
        "game.json": "not a learner's work",
        "bob.json": "'Bob' has attempts in common with 'Ada'",
    }
    assert problems.keys() == expected.keys()
    assert all(cause in problems[file] for file, cause in expected.items())


def test_two_downloads_of_one_learner_count_once(folder):
    early = attempt(moves=GOOD[:1], refused=[{"after": 0, "move": "use A2"}])
    hand_in(folder / "lea (1).json", "Léa", {**early, "moves": GOOD})
    hand_in(folder / "lea.json", " lea", early)
    results = gamecore.results(folder)
    assert results.details.iloc[:, :6].to_numpy().tolist() == [["Léa", NAME, "solved", 1, 0, 1]]
    assert results.problems.empty


def test_a_file_for_each_lesson_makes_one_row(folder):
    hand_in(folder / "1.json", "Léa", attempt(moves=GOOD))
    hand_in(folder / "2.json", "Léa", attempt(find_exercise(HOTTARDS), answer="2"))
    assert gamecore.results(folder).table.to_numpy().tolist() == [["solved", "solved"]]
    assert "count as one learner" in causes(folder)


def test_namesakes_keep_their_own_rows(folder):
    hand_in(folder / "1.json", "Léa", attempt(moves=GOOD))
    hand_in(folder / "2.json", "Léa", attempt(moves=BAD))
    assert column(folder) == {"Léa": "solved", "Léa (2)": "tried"}
    assert "each has its own row" in causes(folder)


@pytest.mark.parametrize(
    ("lang", "separator", "word"), [("en", ",", "solved"), ("fr", ";", "réussi")]
)
def test_the_csv_suits_a_spreadsheet(folder, lang, separator, word):
    risky = ["=1+1", "+33", "-2", "@SUM(A1)", "＝3+3", "007", "1/2"]
    plain = ['Zoé "Z", jr; =1', "Anne-Marie"]
    for number, name in enumerate([*risky, *plain, "\t=2+2\r\n"]):
        hand_in(folder / f"{number}.json", name, attempt(moves=GOOD))
    gamecore.results(folder).to_csv(folder / "out.csv", lang=lang)
    content = (folder / "out.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=separator)
    assert {row[0] for row in rows} == {*plain, *(f"'{name}" for name in [*risky, "=2+2"])}
    assert all(row[1:] == ["1", word] for row in rows)
    assert gamecore.results(folder).problems.empty  # the CSV is not taken for a bad file


def test_text_stays_text_in_both_languages(folder):
    exercise = find_exercise(
        write(folder / "x.json", {**EASIER, "name": HOSTILE, "title": HOSTILE})
    )
    lost = {**attempt(), "exercise": HOSTILE + "?", "fingerprint": "0"}
    hand_in(folder / "a.json", HOSTILE, attempt(exercise, moves=[HOSTILE]), lost)
    results = gamecore.results(folder)
    for lang, heading in (("en", "Who solved what"), ("fr", "Qui a réussi quoi")):
        gamecore.set_language(lang)
        html = results._repr_mimebundle_()[0]["text/html"]
        assert_stays_text(html)
        assert heading in html and heading in str(results)


def test_a_missing_folder_and_an_empty_one(tmp_path):
    with pytest.raises(gamecore.BadFile, match="no such folder"):
        gamecore.results(tmp_path / "nowhere")
    results = gamecore.results(tmp_path)
    assert results.table.empty and "No learner's file" in str(results)


@pytest.fixture(scope="module")
def shared_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    shutil.copy(EXERCISE, folder)
    hand_in(folder / "ada.json", "Ada", attempt(moves=GOOD))
    return folder


@playouts(100)
def test_a_mutated_file_is_marked_or_listed(shared_folder, data, seed):
    rng = random.Random(seed)
    work = json.loads(ATTEMPTS.read_text("utf-8"))
    key = rng.choice([None, "attempts", "attempts", "attempts"])
    work = {**work, key: mutate(work[key], data, rng)} if key else mutate(work, data, rng)
    write(shared_folder / "zoe.json", work)
    results = gamecore.results(shared_folder)
    learners, *_, problems = results.sheets()
    assert ["Ada", 1] in [row[:2] for row in learners.rows]
    assert len(learners.rows) == 2 or problems.rows[0][0] == "zoe.json"
    assert str(results) and results.to_csv()
