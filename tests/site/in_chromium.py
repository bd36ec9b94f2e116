"""The built site, over plain http:// and under a sub-path. `make test-site` runs this file.

It takes minutes and fetches Pyodide, so its name keeps it out of `make test`.
"""

import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from gamecore.cli.site import contents
from gamecore.lessons.guided_game import Stage
from tests.browser.driver import SCREEN, Tab, free_port, serving
from tests.browser.test_tutorial import Walker
from tests.site.hosting import awake, follow, hosting, tablet_browser

GAMECORE = [sys.executable, "-m", "gamecore"]


def command(*words):
    return subprocess.check_output([*GAMECORE, *words], text=True)


@pytest.fixture(scope="module")
def folder(material, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "school/games"
    assert "class/week 1/two-rooms.html" in command("site", folder, "--add", material)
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
    context.on("weberror", lambda error: faults.append(error.error))
    yield context
    context.close()
    assert faults == []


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
    while game.stage is not Stage.FREE:
        walker.sees_the_card()
        if game.stage is not Stage.TO_PLAY:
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
    marks = (tmp_path / "marks.csv").read_text("utf-8-sig")
    print(marks)
    assert "Léa" in marks


def test_every_page_wakes_on_one_kernel(learner, url, material):
    page, kernels = learner.new_page(), []
    page.on("worker", lambda worker: kernels.append(worker))
    page.goto(url)
    for each in [*contents.ours("en"), *contents.Material([material]).pages["en"]]:
        if each.code and not each.only_to_read:
            french = "fr/" * bool(re.search("/0[02]_|practice", each.name))
            follow(page, f"{url}{french}{each.name}.html")
            awake(page)
            assert ("Français" in page.locator("main").inner_text()) != bool(french), each.name
    page.go_back()
    awake(page)
    assert len(kernels) == 1


def test_a_rebuilt_site_shows_its_new_pages_and_keeps_the_work(learner, url, folder, material):
    page = learner.new_page()
    page.goto(f"{url}my_work.html")
    awake(page)
    page.get_by_label("Your name").fill("Noam")
    page.wait_for_function("JSON.stringify(localStorage).includes('Noam')")
    shutil.copy(material / "opening.json", new := folder.parent / "tuesday.json")
    command("site", folder, "--add", material, "--add", new)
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
