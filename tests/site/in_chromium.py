"""The built site, on plain http:// under a sub-path. `make test-site` runs the in_*.py files.

They take minutes and fetch Pyodide, so their names keep them out of `make test`.
"""

import csv
import re
import shutil
import subprocess
import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

import gamecore
from gamecore.engine.registry import rules_of
from gamecore.lessons.guided_game import Status
from gamecore.lessons.links import follow as read_link
from gamecore.site import contents
from gamecore.site.material import Material
from tests.browser.driver import Tab, free_port, serving
from tests.browser.test_tutorial import Walker
from tests.site.hosting import GAMECORE, awake, command, failure, follow


def test_a_guided_game_an_exercise_a_reload_and_the_hand_in(learner, url, material, tmp_path):
    tab = Tab(page := learner.new_page())
    page.goto(url)
    expect(page.locator(".so-far:visible")).to_have_count(0)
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
    expect(page.locator(".start .so-far:visible")).to_have_count(1)
    expect(page.get_by_text("has never been downloaded")).to_be_visible()
    page.get_by_role("link", name="Two <b>rooms</b>").click()
    awake(page)
    for move in ("use B2", "use D3"):
        tab.type_move(move)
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

    follow(page, f"{url}marks.html")
    awake(page)
    with page.expect_file_chooser() as chooser:
        page.locator(".widget-upload").first.click()
    chooser.value.set_files([tmp_path / "lea.json", tmp_path / "Two Rooms.json"])
    with page.expect_download() as download:
        page.get_by_role("link", name="(CSV)").first.click()
    assert download.value.path().read_bytes() == (tmp_path / "marks.csv").read_bytes()


def test_bots_hints_the_tutor_the_review_and_the_editor(learner, url):
    def visit(name):
        follow(page, f"{url}class/{name}.html")
        awake(page)

    tab = Tab(page := learner.new_page())
    page.goto(url)
    visit("tutor")
    tab.type_move("place g5 A1")
    tab.press("Show me")
    tab.sees("Better was")

    for name in contents.games():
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
    page.goto(f"{url}fr/sillage/play.html")
    awake(page)
    assert page.title().endswith("une partie entière")
    follow(page, f"{url}class/pig.html")
    awake(page)
    follow(page, f"{url}class/broken.html")
    expect(page.locator(".broken")).to_contain_text("division by zero")
    expect(page.locator("canvas.gc-canvas")).to_be_visible()  # the next cell has still run
    for each in [*contents.ours("en"), *Material([material, material / "week 1"]).pages["en"]]:
        if each.code and not each.only_to_read and each.name != contents.OPEN:
            french = "fr/" * bool(re.search("/0[02]_|practice", each.name))
            follow(page, f"{url}{french}{each.name}.html")
            awake(page)
            offered = page.get_by_text("English" if french else "Français", exact=True)
            expect(offered.locator("visible=true")).to_have_count(1)
    left = page.locator("main").element_handle()
    page.go_back()
    page.wait_for_function("main => !main.isConnected", arg=left)
    awake(page)
    assert len(kernels) == 1


def test_the_language_and_a_link_to_the_game(learner, url):
    tab = Tab(page := learner.new_page())
    page.goto(f"{url}sillage/play.html")
    awake(page)
    expect(page.get_by_text("Hand the screen")).to_have_count(0)
    page.get_by_role("link", name="Français").click()
    expect(page.get_by_role("heading", name="une partie entière")).to_be_visible()
    awake(page)
    rules = page.locator(".gc").get_by_role("link", name="Règles").first
    assert rules.get_attribute("href").partition("#")[0] == f"{url}fr/sillage/rules.html"
    tab.unfold().press("Copier le lien (il contient les cartes cachées)")
    tab.sees("Copié.")
    link = page.locator(".gc-link").input_value()
    assert link.startswith(f"{url}fr/open.html#1.") and read_link(link)[0].rules.name == "sillage"

    follow(page, f"{url}open.html")  # the English page gives way to the chosen language
    page.wait_for_url(f"{url}fr/open.html")
    assert not failure(page)
    (box := page.get_by_label("Collez un lien")).press("Control+V")
    expect(box).to_have_value(link)
    box.press("Enter")
    tab.wait_until(tab.is_drawn)
    page.evaluate("location.hash = location.hash.slice(0, -20)")
    expect(page.locator(".broken")).to_contain_text("abîmé ou tronqué")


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
