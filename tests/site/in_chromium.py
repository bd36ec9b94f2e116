"""The built site, over plain http:// and under a sub-path. `make test-site` runs this file.

It takes minutes and fetches Pyodide, so its name keeps it out of `make test`.
"""

import csv
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

import gamecore
from gamecore.engine.registry import game_names, rules_of
from gamecore.lessons.guided_game import Status
from gamecore.site import contents
from tests.browser.driver import SCREEN, Tab, free_port, serving
from tests.browser.test_coach import LAST_DIE
from tests.browser.test_tutorial import Walker
from tests.site.hosting import awake, follow, hosting, tablet_browser

GAMECORE = [sys.executable, "-m", "gamecore"]


def command(*words):
    return subprocess.check_output([*GAMECORE, *words], text=True)


def ending(name):
    """The code of a game that is a few decisions from its end."""
    game, greedy = gamecore.new(name, seed=2), gamecore.bot(name, "greedy")
    while not game.over:
        game.play(greedy.choose(game))
    decisions = [number for number, step in enumerate(game.steps) if step.actor >= 0]
    return f"gamecore.new({name!r}, position={game.fork(decisions[-5]).position()}, seed=2)"


@pytest.fixture(scope="module")
def added(material, tmp_path_factory):
    """The teacher's material, and pages that start near what is to be tried."""
    cells = {
        "tutor": [f"gamecore.play(gamecore.new('skies', position={LAST_DIE}), tutor=True)"],
        "editor": ["gamecore.author('week 1/Two Rooms.json')"],
        "broken": ["1 / 0", "gamecore.play('skies')"],
    }
    for name in game_names():
        start = f"gamecore.play({ending(name)}, open_hands=True"
        seats = rules_of(name).players(gamecore.new(name).state)
        cells[f"{name}-hints"] = [f"{start}, bots={[None] * seats})"]
        cells[f"{name}-bots"] = [
            f"{start}, bots={[bot] * seats})" for bot in ["random", *rules_of(name).bots]
        ]
    trials = tmp_path_factory.mktemp("trials")
    for name, code in cells.items():
        notebook = new_notebook(cells=[new_code_cell(f"import gamecore\n{c}") for c in code])
        nbformat.write(notebook, trials / f"{name}.ipynb")
    return ["--add", material, "--add", trials]


@pytest.fixture(scope="module")
def folder(added, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "school/games"
    assert "class/week%201/two-rooms.html" in command("site", folder, *added)
    return folder


@pytest.fixture(scope="module")
def url(folder):
    with hosting(folder.parents[1], folder.parent / "log") as host:
        yield f"{host}/school/games/"


@pytest.fixture(scope="module")
def browser():
    with tablet_browser() as browser:
        yield browser


@pytest.fixture
def learner(browser, url):
    """A browser of their own, which may ask nothing of another host, and meet no fault."""
    context, faults = browser.new_context(viewport=SCREEN), []
    ours = (url, "data:", "blob:")
    context.on("request", lambda asked: asked.url.startswith(ours) or faults.append(asked.url))
    context.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
    context.on("weberror", lambda error: faults.append(error.error.message))
    yield context
    context.close()
    # A lesson that is left while it draws has its widgets closed under it. `awake` checks that no
    # page shows this error.
    assert [fault for fault in faults if fault != "widget model not found"] == []


def type_move(tab, move):
    box = tab.page.get_by_label("or type")
    tab.settle()
    box.fill(move)
    box.press("Enter")
    expect(box).to_have_value("")


def test_a_guided_game_an_exercise_a_reload_and_the_hand_in(learner, url, material, tmp_path):
    tab = Tab(page := learner.new_page())
    page.goto(url)
    assert not page.evaluate("isSecureContext")
    page.get_by_role("link", name="Play your first game").first.click()
    awake(page)
    expect(page.locator(".code").first).to_be_hidden()
    page.get_by_label("Show the code").check()
    expect(page.get_by_text("gamecore.tutorial")).to_be_visible()
    walker, reloaded = Walker(tab, "skies"), False
    game = walker.twin.game
    while game.stage is not Status.FREE:
        walker.sees_the_card()
        if game.stage is not Status.TO_PLAY:
            walker.next()
        elif len(game.moves) > 4 and not reloaded:
            reloaded = page.reload()
            awake(page)
        else:
            walker.play(game.model_move())
    walker.sees_the_card()
    assert reloaded and tab.is_drawn()

    page.get_by_role("link", name="All the lessons").click()
    page.get_by_role("link", name="Two <b>rooms</b>").click()
    awake(page)
    for move in ("use B2", "use D3"):
        type_move(tab, move)
    expect(page.locator(".gc-right").first).to_be_visible()
    page.wait_for_function("JSON.stringify(localStorage).includes('use D3')")
    page.close()

    page = learner.new_page()
    page.goto(f"{url}my_work.html")
    awake(page)
    page.get_by_label("Your name").fill("Léa")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my work").click()
    download.value.save_as(tmp_path / "lea.json")
    shutil.copy(material / "week 1/Two Rooms.json", tmp_path)
    command("results", tmp_path, "--csv", tmp_path / "marks.csv")
    (marks,) = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert (marks["Learner"], marks["two-rooms"]) == ("Léa", "solved")
    assert marks["skies/guided-game"] == ("solved" if game.finished else "tried")


def test_bots_hints_the_tutor_the_review_and_the_editor(learner, url):
    def visit(name):
        follow(page, f"{url}class/{name}.html")
        awake(page)

    tab = Tab(page := learner.new_page())
    page.goto(url)
    visit("tutor")
    type_move(tab, "place g5 A1")
    tab.press("Take it back")
    tab.sees("marks the better move")

    for name in game_names():
        visit(f"{name}-bots")
        over = page.get_by_role("button", name="Play again")
        expect(over).to_have_count(1 + len(rules_of(name).bots), timeout=240_000)
        page.get_by_role("button", name="Review").last.click()
        expect(page.locator(".gc-back + .gc canvas").first).to_be_visible(timeout=240_000)
        visit(f"{name}-hints")
        tab.press("Hint")
        page.locator(".gc-hint-1 button").click()
        expect(page.get_by_role("button", name="Undo")).to_be_enabled()

    visit("editor")
    tab.press("5. Try and save")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the exercise").click()
    assert '"use D3"' in download.value.path().read_text("utf-8")


def test_every_page_wakes_on_one_kernel(learner, url, material):
    page, kernels = learner.new_page(), []
    page.on("worker", lambda worker: kernels.append(worker))
    page.goto(f"{url}fr/skies/play.html")
    awake(page)
    expect(page.get_by_role("button", name="Annuler")).to_be_visible()
    assert page.title().endswith("une partie entière")
    follow(page, f"{url}class/broken.html")
    expect(page.locator(".broken")).to_contain_text("division by zero")
    expect(page.locator("canvas.gc-canvas")).to_be_visible()  # the next cell has still run
    for each in [*contents.ours("en"), *contents.Material([material]).pages["en"]]:
        if each.code and not each.only_to_read:
            french = "fr/" * bool(re.search("/0[02]_|practice", each.name))
            follow(page, f"{url}{french}{each.name}.html")
            awake(page)
            offered = "English" if french else "Français"
            expect(page.locator(".gc-button:visible", has_text=offered).first).to_be_visible()
    left = page.locator("main").element_handle()
    page.go_back()
    page.wait_for_function("main => !main.isConnected", arg=left)
    awake(page)
    assert len(kernels) == 1


def test_a_rebuilt_site_shows_its_new_pages_and_keeps_the_work(learner, url, folder, added):
    page = learner.new_page()
    page.goto(f"{url}my_work.html")
    awake(page)
    page.get_by_label("Your name").fill("Noam")
    page.wait_for_function("JSON.stringify(localStorage).includes('Noam')")
    gamecore.new("skies").save(new := folder.parent / "tuesday.json")
    command("site", folder, *added, "--add", new)
    page.get_by_role("link", name="All the lessons").click()
    page.get_by_role("link", name="tuesday").click()
    awake(page)
    page.get_by_role("link", name="My work").click()
    expect(page.get_by_label("Your name")).to_have_value("Noam")


def test_serve_gives_the_site_and_no_hidden_file(tmp_path):
    port = free_port()
    host, log = f"http://127.0.0.1:{port}", tmp_path / "log"
    words = ["site", tmp_path / "site", "--serve", "--ip=127.0.0.1", f"--port={port}"]
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with serving([*GAMECORE, *words], host, log):
        assert b"Play your first game" in direct.open(host).read()
        assert f"Learners open: {host}/" in log.read_text()
        with pytest.raises(urllib.error.HTTPError, match="404"):
            direct.open(f"{host}/.gamecore-site")
        again = subprocess.run([*GAMECORE, *words], capture_output=True, text=True)
        assert again.returncode == 1 and f"Port {port} cannot be used" in again.stderr
