"""What a learner does on an exercise's board reaches the file that they hand in."""

import base64
import re
import subprocess
import sys

import gamecore
from gamecore.classroom.journal import Journal, Recorder
from gamecore.lessons.exercises import find_exercise
from gamecore.store import FolderStore
from gamecore.widgets.learn import my_work
from tests.classroom.staging import (
    ATTEMPTS,
    EXERCISE,
    GOOD,
    HOSTILE,
    HOTTARDS,
    NAME,
    assert_stays_text,
    html_of,
    sample,
    upload,
    write,
)


def play(puzzle, *moves):
    for move in moves:
        puzzle.act(puzzle.play, move)
    return puzzle


def lines(journal):
    return [(a.moves, [(r.after, r.move) for r in a.refused]) for a in journal.attempts()]


def downloaded(page):
    return base64.b64decode(re.search('base64,([^"]*)', page.link.value)[1])


def test_from_the_board_to_the_teacher(folder):
    puzzle = play(gamecore.exercise(EXERCISE), "use D3", "use A2", "nonsense")
    assert not hasattr(puzzle, "my_work")
    puzzle.tabs.buttons["work"].click()
    page = puzzle.my_work
    assert "href" not in page.link.value and "0 of 1 solved" in page.list.value
    page.name_box.value = "Zoé"
    puzzle.moves.undo_button.click()
    puzzle.moves.redo_button.click()
    puzzle.restart_button.click()
    play(puzzle, *GOOD)
    for reply in "12":
        gamecore.exercise(HOTTARDS).answer(reply)
    assert lines(page.journal)[:2] == [(["use D3"], [(1, "use A2")]), (GOOD, [])]
    assert "1 of 1 solved" in page.list.value and 'aria-label="corrected"' in page.list.value

    (folder / "zoe.json").write_bytes(downloaded(page))
    results = gamecore.results(folder)
    assert results.table.to_dict("index") == {"Zoé": {NAME: "solved", HOTTARDS: "corrected"}}
    assert results.rules.rule.tolist() == ["skies.full-room"] and results.problems.empty


def test_kernels_share_the_journal(on_disk):
    puzzle = play(gamecore.exercise(EXERCISE), "use B2")
    other = (
        "import gamecore;"
        f"gamecore.exercise('{HOTTARDS}').answer('2'); gamecore.my_work().name_box.value = 'Ada'"
    )
    subprocess.run([sys.executable, "-c", other], check=True)
    play(puzzle, "use D3")
    (on_disk / "work" / "damaged.json").write_text("{")
    work = Journal(FolderStore(on_disk)).work()
    assert [(a.exercise, a.solved) for a in work.attempts] == [(NAME, True), (HOTTARDS, True)]
    assert work.learner == gamecore.my_work().name_box.value == "Ada"


def test_the_next_learner_starts_afresh_and_nothing_is_lost(on_disk):
    puzzle, page = play(gamecore.exercise(EXERCISE), "use A2"), gamecore.my_work()
    page.name_box.value = "Ada"
    page.afresh_button.click()
    assert page.journal.attempts()
    page.confirm_button.click()
    assert page.name_box.value == "" and not page.journal.attempts()
    play(puzzle, "use B2")
    assert lines(page.journal) == [(["use B2"], [])]
    (aside,) = on_disk.glob("work-*")
    assert '"Ada"' in aside.read_text() and "use A2" in aside.read_text()


def test_a_disk_that_refuses_says_so_and_loses_nothing(on_disk):
    on_disk.write_text("a file, where the folder should be")
    puzzle = play(gamecore.exercise(EXERCISE), "use A2")
    assert "skies.full-room" in puzzle.notice.value
    play(puzzle, "use B2")
    assert "Not a directory" in puzzle.notice.value
    assert lines(my_work.journal()) == [(["use B2"], [(0, "use A2")])]
    on_disk.unlink()
    play(puzzle, "use D3")
    assert lines(Journal(FolderStore(on_disk))) == [(GOOD, [(0, "use A2")])]


def test_a_served_page_writes_nothing_on_the_server(monkeypatch):
    monkeypatch.delenv("GAMECORE_AUTOSAVE")
    monkeypatch.setenv("VOILA_REQUEST_URL", "/")
    page = gamecore.my_work()
    assert page.journal.store.folder is None and "in this browser" in html_of(page.widget)


def test_earlier_work_can_be_added_twice_without_harm():
    page = gamecore.my_work()
    for _ in range(2):
        upload(page.earlier_file, "old.json", ATTEMPTS.read_bytes())
    upload(page.earlier_file, "wrong.json", EXERCISE.read_bytes())
    assert "wrong.json" in page.notice.value
    assert page.name_box.value == "Zoé Müller" and len(page.journal.attempts()) == 3


def test_a_classmates_file_is_added_only_on_purpose():
    page = gamecore.my_work()
    page.name_box.value = "Ada"
    for button, count in ((page.cancel_button, 0), (page.confirm_button, 3)):
        upload(page.earlier_file, "zoe-work.json", ATTEMPTS.read_bytes())
        assert "is signed &#x27;Zoé Müller" in html_of(page.widget) and not page.journal.attempts()
        button.click()
        assert len(page.journal.attempts()) == count
    assert page.journal.name == "Ada"


def test_hints_count_whenever_they_are_read(folder):
    journal = Journal()
    puzzle, question = (Recorder(journal, find_exercise(each)) for each in (EXERCISE, HOTTARDS))
    puzzle.played(["use D3"], solved=False)
    puzzle.hinted(1)
    question.hinted(1)
    Recorder(journal, find_exercise(HOTTARDS)).answered("2", right=True)  # after a reload
    journal.rename("Ada")
    (folder / "ada.json").write_text(journal.work().to_json(), "utf-8")
    assert '"format": 1' in journal.work().to_json()
    results = gamecore.results(folder)
    assert results.details[["outcome", "hints"]].to_numpy().tolist() == [
        ["tried", 1],
        ["solved", 1],
    ]
    assert results.problems.empty


def test_a_learner_uploads_an_exercise():
    opener = gamecore.exercise()
    upload(opener.file, "work.json", ATTEMPTS.read_bytes())
    assert "not an exercise" in opener.notice.value
    upload(opener.file, "x.json", EXERCISE.read_text("utf-8").encode("utf-16"))
    assert "Small room first?" in html_of(opener.widget).replace("\xa0", " ")


def test_text_stays_text(tmp_path):
    words = dict.fromkeys(["name", "title", "task", "explanation"], HOSTILE)
    goal = [{"fact": "research", "at_least": 3, "says": HOSTILE}]
    puzzle = gamecore.exercise(
        write(tmp_path / "x.json", sample(**words, hints=[HOSTILE], goal=goal))
    )
    puzzle.brief.button.click()
    assert_stays_text(puzzle.help.value)
    play(puzzle, *GOOD).tabs.buttons["work"].click()
    puzzle.my_work.name_box.value = f'"{HOSTILE}'
    for widget in (puzzle._task, puzzle.help, puzzle.my_work.list, puzzle.widget):
        assert_stays_text(html_of(widget))
    assert puzzle._repr_mimebundle_()[0]["image/png"]
