"""A teacher's exercise goes to a learner and comes back marked, by clicks and real files."""

from playwright.sync_api import expect

import gamecore
from tests.classroom.staging import EXERCISE, GOOD, HOSTILE


def test_set_solve_and_hand_in(lab, tmp_path):
    def download(label):
        with page.expect_download() as started:
            page.get_by_role("link", name=label).click()
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        return path

    def type_move(move, reply):
        box = page.get_by_label("or type").locator("visible=true")
        box.fill(move)
        box.press("Enter")
        tab.sees(reply)

    start = gamecore.exercise(EXERCISE).exercise.position
    tab = lab.run(
        f"import gamecore; gamecore.author(gamecore.new('skies', position={start}))",
        "gamecore.exercise()",
        viewport={"width": 1366, "height": 1400},
    )
    page = tab.page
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
    tab.press("4. Words")
    page.get_by_label("Title · English").fill("Two rooms")
    page.get_by_label("Task · English").fill(HOSTILE)
    tab.sees("Ready")
    tab.press("5. Try and save")
    tab.press("Save")
    expect(page.get_by_text("Saved as").locator("visible=true")).to_be_in_viewport()
    exercise = download("Download the exercise")

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open an exercise file").click()
    chooser.value.set_files(exercise)
    tab.sees(HOSTILE)
    tab.wait_until(tab.is_drawn)
    type_move("use A2", "A2 has no die")
    type_move(GOOD[0], "which leaves 1")
    type_move(GOOD[1], "Solved")
    page.get_by_role("button", name="My work").click()
    page.get_by_label("Your name").fill("Zoé")
    tab.sees("From your teacher: 1 of 1 solved")
    assert download("Download my work").name == "zoe-work.json"

    results = gamecore.results(tmp_path)
    assert results.table.to_dict() == {"two-rooms": {"Zoé": "solved"}}
    assert results.rules.rule.tolist() == ["skies.full-room"]
