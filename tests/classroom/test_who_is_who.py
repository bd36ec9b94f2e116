"""One row for each pupil: by the platform's name for them, their journal, and the class list."""

import csv
import io
import json
import subprocess
import sys

import pytest

import gamecore
from gamecore.classroom.attempts import work_from_bytes
from gamecore.classroom.journal import Journal, Recorder
from gamecore.classroom.roster import read_roster
from gamecore.lessons.exercises import find_exercise
from tests.classroom.staging import BAD, EXERCISE, GOOD, NAME, attempt, hand_in
from tests.classroom.test_results import causes, column, zipped

PLATFORMS = {
    "Teams": "Submitted files/{first} {last}/Week 1/Version {n}/nora-work.json",
    "Teams, unzipped": "{first} {last}/Week {n}/Version 1/nora-work.json",
    "Moodle": "{first} {last}_{id}_assignsubmission_file/nora-work ({n}).json",
    "Moodle, two weeks": "week{n}/{first} {last}_{id}{n}_assignsubmission_file_nora-work.json",
    "Canvas": "{last}{first}_LATE_{id}_90{n}_nora-work-{n}.json",
    "Blackboard": "Week 1_n{last}_attempt_2026-03-0{n}-09-00-00_nora-work.json",
}
ROSTER = "Last name,First name,Username\nVidal,Nora,nvidal\nKeita,Nora,nkeita\nLi,Tom,tli\n"


@pytest.mark.parametrize("layout", PLATFORMS.values(), ids=PLATFORMS)
def test_two_noras_have_a_row_each_however_often_they_upload(folder, layout):
    vidal = {"first": "Nora", "last": "Vidal", "id": 101}
    hand_in(folder / layout.format(**vidal, n=1), "Nora", attempt(moves=BAD))
    hand_in(folder / layout.format(**vidal, n=2), "nora", attempt(moves=GOOD))
    keita = layout.format(first="Nora", last="Keita", id=102, n=1)
    hand_in(folder / keita, "Nora", attempt(moves=BAD))
    rows = column(folder)
    assert {"Vidal" in name: outcome for name, outcome in rows.items()} == {
        True: "solved",
        False: "tried",
    }
    assert len(rows) == 2 and not causes(folder)

    (folder / "class.csv").write_text(ROSTER)
    results = gamecore.results(folder, roster=folder / "class.csv")
    rows = list(results.table[NAME].items())
    assert rows == [("Nora Vidal", "solved"), ("Nora Keita", "tried"), ("Tom Li", "")]
    assert results.missing == ["Tom Li"] and results.problems.empty


def test_blackboards_receipt_gives_the_full_name_and_is_no_fault(folder):
    stem = "Week_1_nora_v_attempt_2026-03-02-09-00-00"
    (folder / f"{stem}.txt").write_text("Name: Nora Vidal (nora_v)\nAssignment: Week 1\n")
    hand_in(folder / f"{stem}_x-work.json", "xX_Pikachu_Xx", attempt(moves=GOOD))
    assert column(folder) == {"Nora Vidal": "solved"} and not causes(folder)
    (folder / "README.txt").write_text("Downloaded on Monday")
    assert "JSON" not in causes(folder) and "not a .json file" in causes(folder)


def test_two_pupils_of_one_full_name_stay_apart(folder):
    for number, moves in ((1, GOOD), (2, BAD)):
        path = folder / f"Nora Vidal_{number}_assignsubmission_file/w.json"
        hand_in(path, "Nora Vidal", attempt(moves=moves))
    expected = {"Nora Vidal": "solved", "Nora Vidal (2)": "tried"}
    for roster in (None, ["Nora Vidal"], ["Nora Vidal"] * 2):
        assert column(folder, roster=roster) == expected


@pytest.mark.parametrize("place", ["Marie Curie/{}.json", "export_20260302_091500_{}.json"])
def test_a_name_that_the_whole_class_shares_is_no_pupils(folder, place):
    for number, name in enumerate(["Marie", "Marie", "Tom"]):
        hand_in(folder / place.format(number), name, attempt(moves=GOOD))
    assert list(column(folder)) == ["Marie", "Marie (2)", "Tom"]


def test_a_journal_keeps_its_identity_on_another_computer(folder):
    school, home = Journal(), Journal()
    school.rename("Nora")
    (folder / "1.json").write_text(school.work().to_json())
    home.adopt(work_from_bytes((folder / "1.json").read_bytes()))
    Recorder(school, find_exercise(EXERCISE)).played(BAD, solved=False)
    Recorder(home, find_exercise(EXERCISE)).played(GOOD, solved=True)
    home.rename("Nora Vidal")
    for name, journal in (("2.json", school), ("3.json", home)):
        (folder / name).write_text(journal.work().to_json())
    assert column(folder) == {"Nora Vidal": "solved"} and not causes(folder)


def test_a_first_name_takes_a_place_on_the_list_only_if_nobody_else_could(folder):
    for number, name in enumerate(["tom", "Nora", "Ada", "Ada", "MULLER Zoe", "Eve"]):
        hand_in(folder / f"{number}.json", name, attempt(moves=GOOD))
    roster = ["Tom Li", "Nora Vidal", "Nora Keita", "Ada Byron", "Zoé Müller"]
    results = gamecore.results(folder, roster=roster)
    assert list(results.table.index) == [*roster, "Ada", "Ada (2)", "Eve", "Nora"]
    assert results.missing == ["Nora Vidal", "Nora Keita", "Ada Byron"]


def test_notes_reach_the_csv(folder):
    hand_in(folder / "a.json", "Ada Byron", attempt(moves=BAD, solved=True))
    (folder / "Tom Li_4_assignsubmission_file_essay.docx").touch()
    (folder / "cut.json").write_text("{")
    content = gamecore.results(folder, roster=["Ada Byron", "Tom Li", "Eve Roy"]).to_csv()
    notes = {row[0]: row[-1] for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))}
    assert "replay does not solve it" in notes["Ada Byron"] and "essay.docx" in notes["Tom Li"]
    assert notes["Eve Roy"] == "Handed in nothing." and notes[""].startswith("cut.json")


@pytest.mark.parametrize(
    "content",
    [
        "Zoé Müller\r\nTom Li\r\n\r\n".encode(),
        "Classe 5e B;;\n\nNom;Prénom;Né le\nMüller;Zoé;01/02/2013\nLi;Tom;\n;;\n".encode("cp1252"),
        "Surname\tName\tGroup\nMüller\tZoé\tA\nLi\tTom\tB\n".encode("utf-16"),
        'Student,ID,Week 1\n  Points Possible,,10\n"Müller, Zoé",7,\n"Li, Tom",8,\n'.encode(),
        "Full Name,First Name,Email\nZoé Müller,Zoé,z@school.example\nTom Li,Tom,\n".encode(),
    ],
)
def test_a_class_list_as_it_is_saved(tmp_path, content):
    (tmp_path / "class.csv").write_bytes(content)
    zoe, tom = read_roster(tmp_path / "class.csv")
    assert zoe.is_called("Zoé Müller") and tom.is_called("Tom Li") and "Zoé" in zoe.name


@pytest.mark.parametrize(
    ("text", "cause"), [("Name\n", "lists nobody"), ("1;Zoé;5B\n", "Which column holds")]
)
def test_a_class_list_that_cannot_be_read_says_why(tmp_path, text, cause):
    (tmp_path / "class.csv").write_text(text, "utf-8")
    with pytest.raises(gamecore.BadFile, match=f"class.csv.*{cause}"):
        gamecore.results(tmp_path, roster=tmp_path / "class.csv")


def test_dropped_files_are_marked_with_nothing_that_a_browser_lacks(tmp_path):
    work = {"format": 3, "learner": "N", "attempts": [attempt(moves=GOOD)]}
    dropped = {
        "all.zip": zipped({"Nora Vidal_1_assignsubmission_file/w.json": json.dumps(work)}),
        "class.csv": ROSTER.encode(),
        "mine.json": EXERCISE.read_bytes(),
    }
    script = f"""
import sys
lacking = ["PIL", "matplotlib", "pandas", "scipy", "numba", "python_calamine"]
sys.modules.update(dict.fromkeys(lacking))
import gamecore
from tests.classroom.staging import upload
desk = gamecore.results()
for name, content in {dropped!r}.items():
    upload(desk.files, name, content)
assert "results.csv" in desk.link.value and "Tom Li" in desk.tables.value
print(desk.results.to_csv().decode("utf-8-sig").splitlines()[1])
"""
    printed = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    assert printed.stdout.decode().strip() == '"Nora Vidal",1,"solved",""'
