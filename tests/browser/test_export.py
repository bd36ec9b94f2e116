"""An exported page in Chromium, from a file, with no server."""

import re

import pytest
from playwright.sync_api import expect

import gamecore
from gamecore.cli import main
from gamecore.lessons.examples import find_example
from tests.browser.driver import SCREEN

NAME = "</script><img src=x onerror=alert(1)>&"


@pytest.fixture
def exported(browser, tmp_path):
    page, trouble = browser.new_page(viewport=SCREEN), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or trouble.append(r.url))

    def export(source, *options):
        assert main(["export", str(source), str(tmp_path / "page.html"), "--force", *options]) == 0
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield export
    page.close()
    assert not trouble


def test_a_worked_example_steps_through_each_plan(exported):
    page, example = exported("sillage/hottards"), find_example("sillage/hottards")
    sentence, start = page.locator("#sentence"), page.locator("#board").screenshot()
    button = page.get_by_role("button", name="Next")
    expect(button).to_be_in_viewport(ratio=1)
    button.click()
    expect(sentence).to_have_text(str(example.replay(0).events("all")[0]))
    assert page.locator("#board").screenshot() != start
    page.keyboard.press("ArrowLeft")
    assert page.locator("#board").screenshot() == start
    page.get_by_label("Compare").select_option(index=1)
    page.get_by_role("button", name="End").click()
    expect(sentence).to_have_text(str(example.replay(1).events("all")[-1]))
    button.click()
    expect(sentence).to_have_text("How each plan ends.")
    for plan in example.plans:
        expect(page.locator("#board")).to_contain_text(plan.label[0][:20])


def test_a_cards_name_stays_text(exported, tmp_path):
    pack = gamecore.new("sillage").pack.data()
    for planet in pack["planets"]:
        planet["name"] = NAME
    gamecore.new("sillage", pack=pack).save(tmp_path / "game.json")
    page = exported(tmp_path / "game.json")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#sentence")).to_contain_text(NAME)
    expect(page.locator("#board")).to_contain_text(NAME[:12])
    assert page.locator("img").count() == 0


def test_a_handout_shows_its_pictures(exported):
    widths = exported("skies/01").evaluate("[...document.images].map(i => i.naturalWidth)")
    assert len(widths) > 5 and all(widths)


def test_the_rules_are_searched_in_either_language_and_fit_a_phone(exported):
    page = exported("skies/rules")
    page.set_viewport_size({"width": 390, "height": 664})
    for word in ("arrows", "FLECHE"):
        page.get_by_role("searchbox").fill(word)
        expect(page.locator("h3:visible")).to_have_text(["Arrow", "Arrows do not chain"])
    page.locator("summary:visible").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.get_by_role("searchbox").fill("dragon")
    expect(page.get_by_text("No rule has")).to_be_visible()
    page.evaluate("location.hash = 'skies.robot-wear'")
    expect(page.get_by_text("Robots wear out")).to_be_in_viewport()


@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_the_aid_is_one_printed_page(exported, game):
    page = exported(f"{game}/aid", "--lang", "fr")  # French is the longer
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
