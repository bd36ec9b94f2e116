"""What a learner does on an exercise's board reaches the file that they hand in."""

import base64
import io
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

import gamecore
from gamecore.classroom.journal import Journal, Recorder
from gamecore.classroom.put_aside import clearable, put_aside
from gamecore.lessons.exercises import find_exercise
from gamecore.store import BrowserStore, FolderStore, store
from gamecore.widgets.learn import my_work
from gamecore.widgets.play.autosave import Slot
from tests.classroom.staging import (
    ATTEMPTS,
    EXERCISE,
    GOOD,
    HOSTILE,
    HOTTARDS,
    NAME,
    SAMPLES,
    assert_stays_text,
    html_of,
    sample,
    upload,
    write,
)
from tests.release.test_stored_work import PINS
from tests.test_store import Browser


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
    page.question.discard_button.click()
    assert page.name_box.value == "" and not page.journal.attempts()
    play(puzzle, "use B2")
    assert lines(page.journal) == [(["use B2"], [])]
    page.earlier.button.click()
    assert 'download="ada-work-20' in page.earlier.link.value
    assert b"use A2" in downloaded(page.earlier)
    page.earlier.back_button.click()
    page.question.discard_button.click()
    assert page.name_box.value == "Ada" and lines(page.journal) == [([], [(0, "use A2")])]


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
    assert page.journal.store.folder is None and "not yet confirmed" in html_of(page.widget)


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
    for button, count in ((page.question.keep_button, 0), (page.question.discard_button, 3)):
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


def test_two_exercises_with_one_title_have_a_line_each(tmp_path):
    easier = write(tmp_path / "x.json", sample(goal=[{"fact": "research", "at_least": 2}]))
    play(gamecore.exercise(EXERCISE), *GOOD)
    play(gamecore.exercise(easier), "use A2")
    assert "From your teacher: 1 of 2 solved" in gamecore.my_work().list.value


def test_the_list_goes_by_lesson_and_links_to_it(monkeypatch):
    monkeypatch.chdir(SAMPLES.parents[1] / "notebooks" / "sillage")
    gamecore.exercise("skies/minus-one").answer("77")
    begun, _, rest = gamecore.my_work().list.value.partition("Lessons not begun")
    assert re.search(r"Under Falling Skies \d.* 0 of \d+ solved", begun)
    (link,) = re.findall('href="([^"]*)"', begun)
    assert "skies/minus-one" in Path(link).read_text("utf-8") and "Sillage 1" in rest


def test_earlier_work_brings_back_the_place_in_a_guided_game():
    guide, page = gamecore.tutorial("skies"), gamecore.my_work()
    upload(page.earlier_file, "zoe.json", (PINS / "handed-in" / "z-work.json").read_bytes())
    assert guide.game.index == 8


def test_old_practice_answers_lose_their_position_and_never_their_count(folder, monkeypatch):
    monkeypatch.setattr("gamecore.classroom.journal.KEPT_POSITIONS", 20)
    question, journal = gamecore.practice("skies", seed=0).question, Journal()
    replies = {question.asked.accepts(reply): reply for reply in map(str, range(12))}
    if isinstance(question.asked.answer, str):
        replies = {question.asked.accepts(reply): reply for reply in question.asked.choices}
    for right in [True] * 3 + [False] * 30 + [True] * 20:
        journal.keep_answer(question, replies[right])
    assert sum(each.question is not None for each in journal.attempts()) == 20
    assert journal.standings("skies")[question.rule.id][:2] == (53, 23)
    journal.rename("Ada")
    work = json.loads(journal.work().to_json())
    for attempts, expected in (
        (work["attempts"], [53, 20, True]),
        (work["attempts"][:3], [3, 0, False]),
    ):
        write(folder / "ada.json", {**work, "attempts": attempts})
        results = gamecore.results(folder)
        assert results.practice.iloc[0, 2:].tolist() == expected
        assert "3 old answers, said to be right" in results.problems.cause[0]


def test_the_sample_of_format_3_opens_for_ever(folder):
    shutil.copy(SAMPLES / "attempts-3.json", folder)
    results = gamecore.results(folder)
    assert results.problems.empty and results.table[NAME].to_dict() == {"Zoé Müller": "solved"}
    assert results.practice.to_numpy().tolist() == [["Zoé Müller", "skies.descent", 3, 1, False]]


@pytest.fixture
def browser(monkeypatch):
    monkeypatch.setenv("GAMECORE_AUTOSAVE", "browser")
    opened = Browser()
    opened.open(store())
    return opened


def test_a_browser_keeps_every_learner_and_lists_those_who_left_something(browser):
    for number in range(8):
        my_work.journal().rename(f"Pupil {number}")
        Recorder(my_work.journal(), find_exercise(EXERCISE)).played(GOOD, solved=True)
        store().hand_over()
        store().hand_over()
    names = [each.work.learner for each in put_aside(browser.open(BrowserStore()))]
    assert names == [f"Pupil {number}" for number in reversed(range(8))]


def test_work_that_was_never_downloaded_is_pointed_out(browser):
    puzzle, page = gamecore.exercise(EXERCISE), gamecore.my_work()
    page.name_box.value, tab = "Ada", puzzle.tabs.buttons["work"]
    assert "kept in this browser" in html_of(page.widget) and not tab.tooltip
    for move in GOOD:
        play(puzzle, move)
        assert "never been downloaded" in html_of(page.widget) and tab.tooltip == "not downloaded"
        page.download.clicked()
        assert "never been downloaded" not in html_of(page.widget) and not tab.tooltip
    browser.full = True
    play(gamecore.exercise(EXERCISE), "use A2")
    assert "kept in this browser" not in html_of(page.widget)


def test_room_is_made_from_games_first_and_only_after_their_download(browser):
    play(gamecore.exercise(EXERCISE), *GOOD)
    store().hand_over()
    for number in range(40):
        Slot("skies", "board").keep(f"game {number}")
    assert len(store().entries("skies-")) == 40
    offer = gamecore.my_work().storage_offer
    assert offer.widget.layout.display == "none"
    store().nearly_full = True
    offer.clear_button.click()
    assert "35 old games" in html_of(offer.widget) and len(store().entries("skies-")) == 40
    offer.link.clicked()
    saved = zipfile.ZipFile(io.BytesIO(downloaded(SimpleNamespace(link=offer.link.widget))))
    offer.clear_button.click()
    left = {entry.text for entry in store().entries("skies-")}
    assert len(left) == 5 and len(left | {saved.read(n).decode() for n in saved.namelist()}) == 40
    assert clearable(store()).learners == 1


def test_no_board_keeps_anything_of_the_last_learner(on_disk):
    puzzle, question = play(gamecore.exercise(EXERCISE), *GOOD), gamecore.exercise(HOTTARDS)
    prediction, guide = gamecore.predict("skies/a-wide-room"), gamecore.tutorial("skies")
    board, author = gamecore.play(gamecore.new("skies", seed=7)), gamecore.author("skies")
    starts = [panel.game.moves for panel in (guide, board, author)]
    puzzle.brief.button.click()
    question.answer("2")
    prediction.answer("4")
    for panel in (guide, board, author):
        play(panel, "place g4 B2" if panel is guide else panel.game.legal_moves()[0])
    page = gamecore.my_work()
    page.afresh_button.click()
    page.question.discard_button.click()

    for button in (puzzle.moves.undo_button, puzzle.moves.redo_button, board.moves.redo_button):
        button.click()
    assert not (page.journal.attempts() or puzzle.solved or question.reply or prediction.reply)
    assert [panel.game.moves for panel in (guide, board, author)] == starts
    for panel in (board, gamecore.play(gamecore.new("skies", seed=7))):
        assert panel.resume.widget.layout.display == "none"
    play(puzzle, *GOOD)
    assert [each.hints for each in page.journal.attempts()] == [0]
