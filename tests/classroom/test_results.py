"""Marking a folder: nothing that a learner's file claims is believed."""

import csv
import io
import json
import random
import shutil
import zipfile

import pytest

import gamecore
from gamecore.classroom import marking
from gamecore.kit.conformance import playouts
from gamecore.lessons.exercises import find_exercise
from tests.classroom.staging import (
    ATTEMPTS,
    BAD,
    EXERCISE,
    GOOD,
    HOSTILE,
    HOTTARDS,
    NAME,
    SAMPLES,
    assert_stays_text,
    attempt,
    hand_in,
    sample,
    write,
)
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
    write(folder / "more" / "mine.json", EASIER)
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
    good = hand_in(
        folder / "Ada_12_assignsubmission_file_" / "work.json", "Ada", attempt(moves=GOOD)
    )
    (folder / "cut.json").write_bytes(good.read_bytes()[:50])
    (folder / "essay.docx").write_bytes(b"PK")
    (folder / "lesson.html").write_text("<!doctype html>")
    (folder / "marks.csv").write_text("a,b")
    (folder / "renamed.json").write_text("<!doctype html>")
    (folder / "shortcut.json").symlink_to(folder / "gone.json")
    (folder / "._work.json").write_bytes(b"\0\5")
    (folder / "bob.json").write_text(good.read_text().replace("Ada", "Bob"), "utf-16")
    write(folder / "new.json", {"format": 4, "learner": "Cy", "attempts": []})
    gamecore.new("skies").save(folder / "game.json")
    results = gamecore.results(folder)
    assert results.table[NAME].to_dict() == {"Ada": "solved", "Bob": "solved"}
    problems = results.problems.set_index("file").cause.to_dict()
    expected = {
        "cut.json": "not valid JSON",
        "essay.docx": "not a .json file",
        "lesson.html": "not a .json file",
        "marks.csv": "not a .json file",
        "renamed.json": "a web page",
        "shortcut.json": "a shortcut",
        "new.json": "format 4",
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


def test_a_file_for_each_lesson_makes_one_row_under_a_full_name_only(folder):
    assert two_learners(folder, "1.json", "2.json") == {"Léa": "solved", "Léa (2)": ""}
    assert two_learners(folder, "1.json", "2.json", ["Léa Roux"] * 2) == {"Léa Roux": "solved"}
    assert "count as one learner" in causes(folder)


def two_learners(folder, first, second, names=("Léa", "Léa")):
    hand_in(folder / first, names[0], attempt(moves=GOOD))
    hand_in(folder / second, names[1], attempt(find_exercise(HOTTARDS), answer="2"))
    return column(folder)


@pytest.mark.parametrize("layout", ["{}/lea-work.json", "{}_lea-work.json"])
def test_a_platform_tells_namesakes_apart(folder, layout):
    rows = two_learners(folder, layout.format("Léa Martin_17"), layout.format("Léa Roux_23"))
    assert rows == {"Léa Martin": "solved", "Léa Roux": ""}


def test_a_folder_for_each_lesson_still_makes_one_row(folder):
    two_learners(folder, "monday/lea-work.json", "friday/lea-work.json", ["Léa Roux"] * 2)
    two_learners(folder, "monday/ada-work.json", "friday/ada-work.json", ("Ada Li", "ADA LI"))
    assert gamecore.results(folder).table.to_numpy().tolist() == [["solved", "solved"]] * 2


@pytest.mark.parametrize(
    "names", [("Hùng", "Hưng"), ("René", "Rene"), ("ゆき", "ゆぎ"), ("ต้น", "ตน")]
)
def test_an_accent_or_a_mark_makes_another_learner(folder, names):
    assert two_learners(folder, "1.json", "2.json", names) == {names[0]: "solved", names[1]: ""}


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def test_a_platforms_archive_is_read(folder, tmp_path):
    def work(name):
        return hand_in(tmp_path / "x.json", name, attempt(moves=GOOD)).read_bytes()

    members = {
        "Ada_1/ada-work.json": work("Ada"),
        "Bob_2\\mine.zip": zipped({"bob-work.json": work("Bob"), "more.zip": zipped({})}),
        "Cy_3/lesson.html": "<html>",
        "Dan_4/cut.zip": zipped({"work.json": work("Dan")})[:-30],
        "Eve_5/large.json": " " * 6_000_000,
        "__MACOSX/Ada_1/._ada-work.json": "\0",
    }
    (folder / "all.zip").write_bytes(zipped(members))
    for results in (
        gamecore.results(folder),
        gamecore.results(folder / "all.zip", exercises=EXERCISE),
    ):
        assert results.table[NAME].to_dict() == {"Ada": "solved", "Bob": "solved"}
        problems = results.problems.set_index("file").cause.to_dict()
        expected = {
            "all.zip/Bob_2/mine.zip/more.zip": "within two others",
            "all.zip/Cy_3/lesson.html": "not a .json file",
            "all.zip/Dan_4/cut.zip": "cannot be read",
            "all.zip/Eve_5/large.json": "larger than 5 MB",
        }
        assert problems.keys() == expected.keys()
        assert all(cause in problems[file] for file, cause in expected.items())


@pytest.mark.parametrize("packing", ["folders", "one archive", "an archive each"])
@pytest.mark.parametrize(
    "extra",
    [
        {f"junk/{n}.json": "{}" for n in range(30)},
        {f"{n}.txt": " " * 900 for n in range(15)},
        {"film.mp4": "\0" * 20_000},
    ],
    ids=["many files", "many bytes", "a video"],
)
def test_one_learners_upload_spoils_nobody_elses(folder, tmp_path, monkeypatch, packing, extra):
    monkeypatch.setattr("gamecore.classroom.inbox.MAX_FILES", 20)
    monkeypatch.setattr("gamecore.classroom.inbox.MAX_UNPACKED", 10_000)
    members, names = {}, ["Ada", "Bob", "Cy"]
    for name in names:
        work = hand_in(tmp_path / "x.json", name, attempt(moves=GOOD)).read_bytes()
        own = {"a-work.json": work, **(extra if name == "Ada" else {})}
        own = {"mine.zip": zipped(own)} if packing == "an archive each" else own
        members |= {f"{name}/{file}": content for file, content in own.items()}
    (folder / "all.zip").write_bytes(zipped(members))
    if packing == "folders":
        shutil.unpack_archive(folder / "all.zip", folder)
        (folder / "all.zip").unlink()
    results = gamecore.results(folder)
    assert results.table[NAME][["Bob", "Cy"]].tolist() == ["solved", "solved"]
    assert len(results.problems) and all("Ada/" in file for file in results.problems.file)


def test_a_mistyped_field_loses_only_itself(folder):
    question = attempt(find_exercise(HOTTARDS), answer="2", started="yesterday")
    work = {"format": "3", "learner": "Ada", "attempts": [attempt(moves=GOOD, hints="1"), question]}
    write(folder / "a.json", work)
    assert gamecore.results(folder).table.to_dict("index") == {"Ada": {NAME: "solved"}}
    assert all(part in causes(folder) for part in ("format", "Attempt 1", "hints", "'yesterday'"))


def test_a_flood_of_attempts_is_not_all_replayed(folder, monkeypatch):
    replayed = []
    monkeypatch.setattr(marking, "guide_progress", lambda *a: replayed.append(a) or (0, 18))
    guide = {"activity": "guide", "exercise": "skies/guided-game", "fingerprint": None}
    flood = [{**attempt(), **guide} for _ in range(1000)]
    hand_in(folder / "a.json", "Ada", *flood, attempt(moves=GOOD))
    assert column(folder) == {"Ada": "solved"} and len(replayed) == 20


@pytest.mark.parametrize(
    "place", ["ada/mine.json", "ada/more/mine.json", "lovelaceada_17_904_mine.json", "ada.zip"]
)
def test_an_exercise_among_a_learners_files_is_not_trusted(folder, tmp_path, place):
    eased = attempt(find_exercise(EASIER), moves=["use D3"])
    if place.endswith(".zip"):
        work = hand_in(tmp_path / "x.json", "Ada", eased).read_bytes()
        (folder / place).write_bytes(zipped({"w.json": work, "mine.json": json.dumps(EASIER)}))
    else:
        hand_in(folder / place.replace("more/", "").replace("mine", "work"), "Ada", eased)
        write(folder / place, EASIER)
    assert gamecore.results(folder).table.to_numpy().tolist() == [["tried"]]
    assert "among one learner's files" in causes(folder)


def test_namesakes_keep_their_own_rows(folder):
    hand_in(folder / "1.json", "Léa", attempt(moves=GOOD))
    hand_in(folder / "2.json", "Léa", attempt(moves=BAD))
    assert column(folder) == {"Léa": "solved", "Léa (2)": "tried"}
    assert "nothing shows that they are one" in causes(folder)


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


def test_one_learners_file_is_marked_alone(tmp_path):
    path = hand_in(tmp_path / "zoe.json", "Zoé", attempt(moves=GOOD))
    hand_in(tmp_path / "tom.json", "Tom", attempt(moves=BAD))
    assert gamecore.results(path, exercises=EXERCISE).table.to_dict() == {NAME: {"Zoé": "solved"}}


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


@playouts(40)
def test_a_mutated_file_is_marked_or_listed(shared_folder, data, seed):
    rng = random.Random(seed)
    work = json.loads((SAMPLES / f"attempts-{rng.choice([1, 2, 3])}.json").read_text("utf-8"))
    key = rng.choice([None, "attempts", "attempts", "attempts"])
    work = {**work, key: mutate(work[key], data, rng)} if key else mutate(work, data, rng)
    write(shared_folder / "zoe.json", work)
    results = gamecore.results(shared_folder)
    learners, *_, problems = results.sheets()
    assert ["Ada", 1] in [row[:2] for row in learners.rows]
    assert len(learners.rows) == 2 or problems.rows[0][0] == "zoe.json"
    assert str(results) and results.to_csv()
