"""`gamecore show`, as a teacher and two visitors see it."""

import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import gamecore
from tests.browser.driver import SCREEN, Tab, free_port, serving

BOARD = "import gamecore; gamecore.play(gamecore.new('skies', seed=7))"


@pytest.fixture
def shown(tmp_path):
    (tmp_path / "skies").mkdir()
    prose = '[Go on](skies/next.ipynb) <span class="lab-only">Run **All**</span>'
    start = [new_markdown_cell(prose), new_code_cell(BOARD)]
    following = [new_markdown_cell("[The manual](../docs/commands.md)")]
    following.append(new_code_cell("import gamecore; gamecore.my_work()"))
    start.append(new_code_cell("gamecore.exercise('skies/finish-the-research')"))
    for name, cells in {"00_start_here": start, "skies/next": following}.items():
        nbformat.write(new_notebook(cells=cells), tmp_path / f"{name}.ipynb")
    port, log = free_port(), tmp_path / "log"
    command = [sys.executable, "-m", "gamecore", "show", tmp_path, "--no-browser", "--lang", "fr"]
    url, env = f"http://127.0.0.1:{port}", {"GAMECORE_AUTOSAVE": str(tmp_path / "saves")}
    with serving([*command, f"--port={port}"], f"{url}/voila/tree", log, env):
        yield url, log


def test_each_visitor_plays_in_french_and_keeps_their_own_work(browser, shown, tmp_path):
    (url, log), asked = shown, []
    teacher = Tab(browser.new_page(viewport=SCREEN))
    visitor = Tab(browser.new_page(viewport={"width": 1920, "height": 1080}))
    for tab in (teacher, visitor):
        tab.page.on("request", lambda request: asked.append(request.url))
        tab.page.goto(url)
        tab.wait_until(tab.is_drawn)
        tab.sees("Règles")
        expect(tab.page.locator(".lab-only")).to_have_css("display", "none")
        assert "import gamecore" not in tab.page.content()
        height, board = tab.page.viewport_size["height"], tab.page.locator(".gc").first
        tabs = board.locator(".gc-more").bounding_box()
        assert 0.8 * height < tabs["y"] + tabs["height"] - board.bounding_box()["y"] <= height
    assert url in log.read_text()

    before = {tab: tab.pixels() for tab in (teacher, visitor)}
    game = gamecore.new("skies", seed=7)
    teacher.type_move(str(game.legal_moves()[0]))
    teacher.wait_until(lambda: teacher.pixels() != before[teacher])
    assert visitor.pixels() == before[visitor]
    assert not (tmp_path / "saves").exists()

    teacher.page.wait_for_function("localStorage.length")
    teacher.page.reload()
    teacher.press("La reprendre")
    expect(teacher.page.get_by_role("button", name="Annuler").first).to_be_enabled()
    teacher.wait_until(lambda: "Kernel shutdown" in log.read_text())

    visitor.unfold(1)
    box = visitor.page.locator(".gc-move-box input:visible").last
    box.fill("use C4")
    box.press("Enter")
    visitor.page.wait_for_function("JSON.stringify(localStorage).includes('use C4')")
    visitor.page.get_by_role("link", name="Go on").click()
    visitor.sees("1 réussi sur")
    visitor.page.get_by_label("Votre nom").fill("Léa")
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("link", name="Télécharger mon travail").click()
    download.value.save_as(tmp_path / "handed-in/lea.json")
    marks = gamecore.results(tmp_path / "handed-in").table
    assert marks.to_dict() == {"skies/finish-the-research": {"Léa": "solved"}}
    expect(visitor.page.get_by_role("link", name="Toutes les leçons")).to_be_visible()
    visitor.page.get_by_role("link", name="The manual").click()
    expect(visitor.page.get_by_role("heading", name="gamecore show")).to_be_visible()
    assert all(each.startswith((url, "data:", "blob:")) for each in asked)
    for tab in (teacher, visitor):
        tab.page.close()
