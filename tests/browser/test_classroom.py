"""A learner's work comes back to the teacher and is marked, by clicks and real files."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

import gamecore
from tests.classroom.staging import EXERCISE, GOOD, HOSTILE
from tests.release.test_stored_work import PINS


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=label).click()
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def fits(page, control):
    panel, box = page.locator(".gc").first.bounding_box(), control.bounding_box()
    return box["x"] + box["width"] <= panel["x"] + panel["width"] + 1


@pytest.mark.slow
def test_set_solve_and_hand_in(lab, tmp_path):
    def type_move(move, reply):
        tab.type_move(move)
        tab.sees(reply)

    start = gamecore.exercise(EXERCISE).exercise.position
    tab = lab.run(
        f"import gamecore; gamecore.author(gamecore.new('skies', position={start}))",
        "gamecore.exercise()",
        viewport={"width": 1366, "height": 1400},
    )
    page = tab.page
    page.get_by_label("Edit", exact=True).select_option(label="Dice and base")
    page.get_by_label("Dice placed").select_option(label="B1 · grey 1")
    tab.sees("a column holds one worker at most")
    tab.press("B1 · grey 1 ×")
    tab.press("2. Solution")
    tab.sees("Play a solution, with at least one move")
    type_move(GOOD[0], "which leaves 1")
    type_move(GOOD[1], "which leaves 0")
    tab.press("3. Goal")
    page.get_by_label("Goal", exact=True).select_option(label="Research spaces")
    tab.sees("start: 1, after your solution: 3")
    assert fits(page, page.get_by_label("Goal", exact=True))
    tab.press("4. Words")
    page.get_by_label("Title · English").fill("Two rooms")
    page.get_by_label("Task · English").fill(HOSTILE)
    tab.sees("Ready")
    assert fits(page, page.get_by_label("(optional) · French"))
    tab.press("5. Try and save")
    tab.press("Save")
    expect(page.get_by_text("Saved as").locator("visible=true")).to_be_in_viewport()
    exercise = download(page, "Download the exercise", tmp_path)

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open an exercise file").click()
    chooser.value.set_files(exercise)
    tab.sees(HOSTILE)
    tab.wait_until(tab.is_drawn)
    type_move("use A2", "A2 has no die")
    type_move(GOOD[0], "which leaves 1")
    type_move(GOOD[1], "Solved")
    page.locator(".gc-more:visible").last.click()
    page.get_by_role("button", name="My work").click()
    page.get_by_label("Your name").fill("Zoé")
    tab.sees("From your teacher: 1 of 1 solved")
    assert download(page, "Download my work", tmp_path).name == "zoe-work.json"

    results = gamecore.results(tmp_path)
    assert results.table.to_dict() == {"two-rooms": {"Zoé": "solved"}}
    assert results.rules.rule.tolist() == ["skies.full-room"]


@pytest.mark.slow
def test_a_prediction_practice_and_a_guided_game_reach_the_teachers_table(lab, tmp_path):
    tab = lab.run(
        "import gamecore; gamecore.predict('skies/a-wide-room')",
        "gamecore.practice('skies', seed=0)",
        "gamecore.tutorial('skies')",
    )
    page, (prediction, practice, guide) = tab.page, map(tab.page.locator(".gc").nth, range(3))
    tab.press("7")  # 1 + 6, without the room's −3
    tab.sees("You said 7; the answer is 4")
    working = prediction.get_by_text("is worth 4 (1 + 6 − 3)")
    expect(working.locator("visible=true").first).to_be_in_viewport()
    tab.press("Another like it")
    expect(prediction.get_by_label("Your answer")).to_be_focused()

    tab.scroll_to(1)
    tab.sees("You know 0 of 22 rules")
    expect(practice.locator(".gc-shaky")).to_contain_text("Room value")
    practice.get_by_label("Ask about").select_option(label="The roll")
    for _ in range(3):
        tab.sees("How many dice do you roll")
        practice.get_by_role("button", name="5", exact=True).click()
        tab.sees("Right: 5")
        tab.settle()
        tab.press("Next question")
        expect(practice.get_by_text("Right: 5")).to_be_hidden()
    tab.sees("You know 1 of 22 rules")

    guide.locator(".gc-more").first.click()
    guide.get_by_label("or type").fill("place g4 B2")
    guide.get_by_label("or type").press("Enter")
    tab.sees("Look at the sky")
    guide.get_by_role("button", name="My work").click()
    page.get_by_label("Your name").fill("Zoé")
    tab.sees("Guided game: 1 of 18 steps")
    download(page, "Download my work", tmp_path)

    tab.run(f"gamecore.results({str(tmp_path)!r})")
    for text in ("Zoé", "A wide room", "1 of 18 steps", "1 of 22 rules known"):
        tab.sees(text)
    row = download(page, "Download for a spreadsheet", tmp_path).read_text("utf-8-sig")
    assert row.splitlines()[1] == '"Zoé",0,"tried","wrong","tried"'


IN_A_BROWSER = "import os, gamecore; os.environ['GAMECORE_AUTOSAVE'] = 'browser'"
ANOTHER_VISIT = """
from gamecore import store
from gamecore.widgets.frame.base import close_all
close_all()
store._store_in.cache_clear()
gamecore.my_work()
"""
FILL_UP = """() => {
  for (let size = 1 << 20, n = 0; size; ) {
    try { localStorage.setItem(`filler-${n++}`, "x".repeat(size)) } catch { size >>= 1 }
  }
}"""
DROP = """(zone, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(files)) dataTransfer.items.add(new File([text], name));
  zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.mark.slow
def test_a_shared_tablet_with_the_releases_work_two_sites_and_no_room_left(lab, tmp_path):
    def visit(site):
        page.evaluate("site => { window.gamecoreSite = site }", site)
        tab.run(ANOTHER_VISIT)

    tab = lab.run(IN_A_BROWSER + "; gamecore.my_work()", fresh=True)
    page, name = tab.page, tab.page.get_by_label("Your name")
    tab.sees("are kept in this browser")
    released = json.loads((PINS / "browser.json").read_text("utf-8"))
    page.evaluate("items => { localStorage.clear(); Object.assign(localStorage, items) }", released)
    visit("/year7/")
    expect(name).to_have_value("Zoé")
    tab.sees("never been downloaded")
    solved = dict(page.evaluate("[...gamecoreStored.solvedSoFar()]"))
    marks = gamecore.results(download(page, "Download my work", tmp_path), exercises=EXERCISE)
    assert solved == (marks.table.loc["Zoé"] == "solved").to_dict()
    tab.wait_until(lambda: not page.evaluate("gamecoreStored.hasUndownloadedWork()"))

    page.evaluate(FILL_UP)
    tab.press("Next learner…")
    tab.press("Yes, start afresh")
    expect(name).to_have_value("")
    visit("/year8/")
    expect(name).to_have_value("Zoé")
    visit("/year7/")
    tab.sees("What you solve will show here")
    name.fill("Ada")
    tab.sees("storage is full")
    tab.press("Earlier learners")
    tab.sees("Download their work")
    assert len(zipfile.ZipFile(download(page, "Download (.zip)", tmp_path)).namelist()) == 2
    tab.press("I have the file: clear")
    tab.sees("are kept in this browser")
    visit("/year7/")
    expect(name).to_have_value("Ada")


@pytest.mark.slow
def test_files_dropped_on_the_page_are_marked(lab, tmp_path):
    tab = lab.run("import gamecore; gamecore.results()")
    files = {path.name: path.read_text("utf-8") for path in (PINS / "handed-in").iterdir()}
    files["class.csv"] = "Name\nAda Byron\nTom Li\nZoé Müller\n"
    tab.page.locator(".gc-drop").evaluate(DROP, files)
    tab.sees("Handed in nothing")
    rows = download(tab.page, "Download for a spreadsheet", tmp_path).read_text("utf-8-sig")
    names = [row.partition(",")[0] for row in rows.splitlines()[1:]]
    assert names == ['"Ada Byron"', '"Tom Li"', '"Zoé Müller"']
