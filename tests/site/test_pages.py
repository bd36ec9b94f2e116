"""The site's pages and a teacher's material. `in_chromium.py` tries the part that runs."""

import html
import re
import shutil
from urllib.parse import unquote

import pytest

from gamecore.cli import lessons, main
from gamecore.cli.site import publish
from gamecore.site import contents, pages
from gamecore.words.errors import GameError


@pytest.fixture(scope="module")
def site(material, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gamecore.export.handout._figure", lambda *_: "<figure></figure>")  # quicker
        pages.write(folder, contents.Material([material]), {})
    return folder


def test_every_link_is_relative_and_leads_somewhere(site):
    for name in lessons.lessons():
        assert (site / f"{name}.html").exists() and (site / f"fr/{name}.html").exists()
    for page in site.rglob("*.html"):
        for kind, url in re.findall(r'<\w[^<>]* (href|src)="([^"#?]+)', page.read_text("utf-8")):
            if not (url.startswith("data:") or (kind == "href" and url.startswith("http"))):
                target = (page.parent / unquote(html.unescape(url))).resolve()
                assert target.is_file() and target.is_relative_to(site), f"{page}: {url}"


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


def test_only_the_lessons_that_simulate_or_mark_are_pages_to_read():
    to_read = {page.name for page in contents.ours("en") if page.only_to_read}
    assert to_read == {n for n in lessons.lessons() if re.search("strategy|classroom/|bot$", n)}


def test_a_teachers_folder_gives_pages_and_keeps_the_rest_private(material, site):
    own = contents.Material([material])
    names = ["cards", "opening", "week 1/two-rooms", "week 1/monday"]
    assert {page.name for page in own.pages["en"]} == {f"class/{name}" for name in names}
    assert [path.name for path in own.left_out] == ["marks.csv", "zoe-work.json"]
    assert not any(b"Zoe" in content for content in own.files.values())
    assert "<b>rooms" not in (site / "class/week 1/two-rooms.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("added", "cause"),
    [
        (["zoe-work.json"], "not a notebook, an exercise"),
        (["absent.ipynb"], "no such file"),
        (["opening.json", "opening.json"], "the same address"),
    ],
)
def test_what_cannot_be_added_is_named_before_anything_is_built(material, capsys, added, cause):
    words = [f"--add={material / name}" for name in added]
    assert main(["--lang", "en", "site", str(material / "site"), *words]) == 1
    assert cause in capsys.readouterr().err and not (material / "site").exists()


def test_a_folder_in_use_is_left_alone(material, capsys):
    assert main(["--lang", "en", "site", str(material)]) == 1
    assert "already in use" in capsys.readouterr().err


def test_a_rebuild_replaces_only_what_a_build_wrote(tmp_path):
    def build(**pages):
        shutil.rmtree(built, ignore_errors=True)
        built.mkdir()
        for name, text in pages.items():
            (built / name).write_text(text)
        publish(built, folder)

    built, folder = tmp_path / "built", tmp_path / "site"
    build(changed="1", dropped="1")
    (folder / "CNAME").write_text("mine")
    build(changed="2", added="2")
    found = {path.name: path.read_text() for path in folder.glob("[!.]*")}
    assert found == {"changed": "2", "added": "2", "CNAME": "mine"}
    with pytest.raises(GameError, match="CNAME"):
        build(CNAME="ours")
    assert (folder / "CNAME").read_text() == "mine"
