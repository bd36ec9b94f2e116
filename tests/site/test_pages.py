"""The site's pages. The `in_*.py` files try the part that runs."""

import html
import re
from urllib.parse import unquote

import pytest

from gamecore.lessons import notebooks
from gamecore.site import building
from gamecore.site.material import Material
from gamecore.site.pages import Edition

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(material, tmp_path_factory):
    own = Material([material, material / "week 1"])
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gamecore.export.handout._figure", lambda *_: "<figure></figure>")  # quicker
        made = building.pages([Edition(lang, own.pages[lang]) for lang in ("en", "fr")], {})
    building.publish(made, folder := tmp_path_factory.mktemp("site"))
    return folder


def links_in(page):
    for kind, url in re.findall(r'<\w[^<>]* (href|src)="([^"#?]+)', page.read_text("utf-8")):
        if not (url.startswith("data:") or (kind == "href" and url.startswith("http"))):
            yield (page.parent / unquote(html.unescape(url))).resolve()


def test_every_link_is_relative_and_leads_somewhere(site):
    for name in notebooks.lessons():
        assert (site / f"{name}.html").exists() and (site / f"fr/{name}.html").exists()
    for page in site.rglob("*.html"):
        for target in links_in(page):
            assert target.is_file() and target.is_relative_to(site), f"{page}: {target}"


def test_no_path_from_the_front_page_leads_to_the_teachers_guide(site):
    reached, waiting = set(), [site / "index.html"]
    while waiting:
        if (page := waiting.pop()) not in reached and page.suffix == ".html":
            reached.add(page)
            waiting += links_in(page)
    guide = site / "classroom/01_teachers_guide.html"
    assert site / "fr/sillage/rules.html" in reached and guide not in reached
    assert guide in links_in(site / "teachers.html")


def test_the_front_page_offers_each_game_in_each_language(site):
    assert (site / "index.html").read_text("utf-8").count("Play your first game") == 3
    french = (site / "fr/index.html").read_text("utf-8")
    assert french.count("Jouez votre première partie") == 3 and ">Deux salles {2}<" in french


def test_the_front_page_leads_to_each_guided_game_and_lists_the_rest_by_topic(site):
    front = (site / "index.html").read_text("utf-8")
    starts = re.findall(r'class="start" href="([^"]+)', front)
    assert starts == [f"{game}/00_first_game.html" for game in ("skies", "stellarium", "sillage")]
    assert '"skies/02_dice_and_descent.html">Dice and descent<' in front


def test_code_shows_from_the_start_only_where_it_is_the_lesson(site):
    shown = 'id="show-code" checked'
    assert shown in (site / "class/week 1/monday.html").read_text("utf-8")
    assert shown not in (site / "skies/00_first_game.html").read_text("utf-8")


def test_the_rules_need_no_python_and_speak_the_pages_language(site):
    rules = (site / "fr/skies/rules.html").read_text("utf-8")
    assert '<html lang="fr">' in rules and 'id="skies.arrow"' in rules and "site.js" not in rules


def test_a_lesson_that_plays_many_games_runs_only_in_the_editor(site):
    def wakes(name):
        return "data-lesson=" in (site / f"{name}.html").read_text("utf-8")

    assert not wakes("write_your_own_bot") and not wakes("sillage/04_strategy")
    assert wakes("write_your_own_bot.code") and wakes("sillage/02_a_round") and wakes("marks")
