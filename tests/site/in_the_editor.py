"""A lesson as a notebook, on plain http://."""

import json
from pathlib import Path

import nbformat
from playwright.sync_api import expect

import gamecore
from tests.site.hosting import awake, failure

EDITS = (Path(__file__).parents[1] / "samples/edits-1.json").read_text("utf-8")
SAME_EVERYWHERE = (
    "gamecore.simulate('sillage', ['greedy', 'random', 'random'], games=4, seed=1).game(3).moves"
)


def press(page, label):
    page.locator("#tools").get_by_role("button", name=label).click()


def run_new_cell(page, code):
    """Gives its output."""
    page.locator(".jp-Notebook .cm-content:visible").last.click()
    press(page, "Add a cell")
    (cell := page.locator(".jp-CodeCell").last).locator(".cm-content:focus").wait_for()
    page.keyboard.insert_text(code)
    page.keyboard.press("Control+Enter")
    return cell.locator(".jp-OutputArea")


def test_edit_run_stop_come_back_download_and_restore(learner, url):
    page = learner.new_page()
    page.goto(f"{url}skies/play.html")
    page.get_by_role("link", name="Change the code").click()
    expect(page.locator("#tools")).to_be_attached()
    awake(page)
    expect(run_new_cell(page, "1 / 0")).to_contain_text("ZeroDivisionError")
    expect(run_new_cell(page, "input()")).to_contain_text("does not work on the site")
    played = run_new_cell(page, f"print({SAME_EVERYWHERE})")
    expect(played).to_contain_text(str(eval(SAME_EVERYWHERE)))
    table = run_new_cell(page, "gamecore.simulate('skies', ['random'], games=2).table")
    expect(table).to_contain_text("install")
    late = "gamecore.new('skies', position={'hand': ['g5'], 'research': 15, 'mothership': 11})"
    analysed = run_new_cell(page, f"gamecore.analyse({late}, games=20)")
    expect(analysed).to_contain_text("%")
    assert "Error" not in analysed.inner_text()

    expect(run_new_cell(page, "while True: print('again')")).to_contain_text("press Stop")
    press(page, "Stop")
    expect(page.get_by_text("Stopped.")).to_be_visible(timeout=120_000)
    expect(run_new_cell(page, "import gamecore; gamecore.new('skies').over")).to_contain_text(
        "False"
    )
    page.close()

    page = learner.new_page()
    page.goto(f"{url}skies/play.code.html")
    expect(page.get_by_text("while True")).to_be_attached(timeout=120_000)
    expect(page.get_by_text("The original has changed")).to_be_hidden()
    with page.expect_download() as download:
        press(page, "Download the notebook")
    nbformat.validate(notebook := nbformat.read(download.value.path(), 4))
    assert download.value.suggested_filename == "play.ipynb"
    assert notebook.metadata.kernelspec.name == "python3" and notebook.cells[2].source == "1 / 0"

    other = learner.new_page()  # a second tab, with edits of an older original
    other.goto(f"{url}teachers.html")
    other.evaluate("text => gamecoreStored.set('code/en~skies~play.json', text)", EDITS)
    expect(page.get_by_text(json.loads(EDITS)["cells"][1]["source"])).to_be_visible()
    expect(page.get_by_text("The original has changed")).to_be_visible()
    page.once("dialog", lambda question: question.accept())
    press(page, "Back to the original")
    expect(page.locator(".jp-CodeCell")).to_contain_text(["gamecore.play"])
    assert other.evaluate("gamecoreStored.get('code/en~skies~play.json')") is None


def test_the_bot_lesson_runs_to_a_bot_that_plays_a_tournament(learner, url, tmp_path):
    page = learner.new_page()
    page.goto(url)
    page.get_by_role("link", name="Write your own bot").click()
    assert not failure(page)
    press(page, "Run all")
    link = page.get_by_role("link", name="Download my bot")
    errors = page.locator('.jp-OutputArea [data-mime-type="application/vnd.jupyter.stderr"]')
    expect(link.or_(errors).first).to_be_visible(timeout=900_000)
    assert errors.all_inner_texts() == []
    assert page.locator('.jp-OutputArea img[src^="data:image/svg"]:visible').count() >= 3
    with page.expect_download() as download:
        link.dispatch_event("click")
    download.value.save_as(tmp_path / "lea.py")
    cup = gamecore.tournament("skies", [tmp_path], games=1, seed=1, seconds=30)
    assert "lea" in repr(cup) and not len(cup.problems)
