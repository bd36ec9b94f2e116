import base64
import html
import io
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from PIL import Image

import gamecore
from gamecore.draw import svg
from gamecore.draw.scene import HEIGHT, WIDTH, Scene
from gamecore.lessons.examples import find_example


def texts(document):
    return [node.text for node in ElementTree.fromstring(document).findall(".//{*}text")]


def pictures(page):
    found = re.findall(r'src="data:image/png;base64,([^"]+)"', Path(page).read_text("utf-8"))
    return [Image.open(io.BytesIO(base64.b64decode(each))) for each in found]


def test_text_stays_text_in_svg():
    scene = Scene()
    scene.text(10, 10, '</text><script>"&\x01')
    assert texts(svg.document(scene, "</title>")) == ['</text><script>"&\ufffd']


@pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])
def test_a_page_holds_every_event_of_every_plan(run, game):
    name = max(gamecore.examples(game), key=lambda name: len(find_example(name).plans))
    run("export", name, "page.html")
    page = Path("page.html").read_text("utf-8")
    data = json.loads(re.search(r'application/json">(.*?)</script>', page)[1])
    example = find_example(name)
    assert len(data["reels"]) == len(example.plans) > 1
    for number, reel in enumerate(data["reels"]):
        told = [data["strings"][slide["sentence"]] for slide in reel["slides"][1:]]
        if example.plans[number].refused:
            assert "is refused" in told.pop()
        assert told == [str(event) for event in example.replay(number).events("all")]


def test_a_record_shows_no_hand_unless_asked(run):
    gamecore.new("sillage", position={"hands": [["monolith"], ["foundry"]]}).save("game.json")
    for words, seen in {
        "public.html": [],
        "public.svg": [],
        "first.html --view 1": ["Monolith"],
        "all.html --view all": ["Monolith", "Foundry"],
    }.items():
        run("export", "game.json", *words.split())
        content = Path(words.split()[0]).read_text("utf-8")
        assert [name for name in ("Monolith", "Foundry") if name in content] == seen


def test_pictures_for_slides(run):
    run("export", "sillage/hottards", "-o", "both.png", "--at", "1")
    run("export", "sillage/hottards", "one.PNG", "--plan", "2", "--at", "0")
    both, one = Image.open("both.png"), Image.open("one.PNG")
    assert (both.width, both.height) == (2 * WIDTH, 2 * one.height)
    assert len(one.getcolors(10**6)) > 200
    run("export", "sillage/hottards", "fr.svg", "--lang", "fr")
    assert any("Sur un monde de cavernes" in text for text in texts(Path("fr.svg").read_bytes()))
    run("export", "sillage/hottards", "ends.svg")
    labels = ElementTree.parse("ends.svg").findall(".//{*}text")
    first, second = (
        next(
            label
            for label in labels
            if plan.label[0].startswith(label.text) and len(label.text) > 5
        )
        for plan in find_example("sillage/hottards").plans
    )
    assert float(first.get("x")) < WIDTH / 2 < float(second.get("x"))
    run("export", "sillage/hottards", "a.gif", "--plan", "1", "--seconds", "0.5")
    gif = Image.open("a.gif")
    assert gif.n_frames == 1 + len(find_example("sillage/hottards").replay().events())
    assert gif.info["duration"] == 500


def test_an_export_replaces_a_file_only_when_told_to(run):
    Path("sillage-hottards.html").write_text("mine")
    assert "--force" in run("export", "sillage/hottards", fails=True)
    assert Path("sillage-hottards.html").read_text() == "mine"
    run("export", "sillage/hottards", "--force")
    assert "Hottards" in Path("sillage-hottards.html").read_text("utf-8")


def test_a_handout_has_the_pictures_and_no_dead_link(run):
    run("export", "skies/02", "plain.html")
    page = Path("plain.html").read_text("utf-8")
    assert page.count('src="data:image/svg+xml') > 5
    assert ".ipynb" not in page and "import gamecore" not in page
    run("export", "skies/02", "code.html", "--code")
    assert "import gamecore" in Path("code.html").read_text("utf-8")


def test_a_handout_has_each_step_of_a_worked_example_and_nothing_for_the_lab(run):
    new = nbformat.v4
    prose = 'Read. <span class="lab-only">Choose **Run All**.</span> <i>Then **go** on.</i>'
    shown = new.new_output("display_data", {"text/plain": "<gamecore worked example>"})
    hidden = new.new_output("display_data", {"text/html": '<div class="gc-stand-in">twin</div>'})
    code = new.new_code_cell("gamecore.example('sillage/hottards')", outputs=[hidden, shown])
    nbformat.write(new.new_notebook(cells=[new.new_markdown_cell(prose), code]), "my.ipynb")
    run("export", "my.ipynb")
    page, example = (
        html.unescape(Path("my.html").read_text("utf-8")),
        find_example("sillage/hottards"),
    )
    assert "Run All" not in page and "twin" not in page
    assert "<i>Then <strong>go</strong> on.</i>" in page
    assert page.count("<img") == 2
    for plan in range(2):
        assert all(str(event) in page for event in example.replay(plan).events("all"))


def test_ones_own_notebook_runs_only_when_asked(run):
    code = "import gamecore; game = gamecore.new('skies'); print(game); gamecore.play(game)"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), "my.ipynb")
    assert "Add --run" in run("export", "my.ipynb", fails=True)
    run("export", "my.ipynb", "--run", "--lang", "fr")
    gamecore.set_language("fr")
    assert repr(gamecore.new("skies"))[1:-1] in Path("my.html").read_text("utf-8").replace(
        "&#x27;", "'"
    )
    (picture,) = pictures("my.html")
    assert picture.height >= 2 * HEIGHT


def test_a_handout_has_the_code_of_a_notebook_whose_code_is_the_lesson(run):
    cell = nbformat.v4.new_code_cell("answer = 6 * 7", execution_count=1)
    for name, metadata in {"plain": {}, "coded": {"gamecore": {"show_code": True}}}.items():
        nbformat.write(nbformat.v4.new_notebook(cells=[cell], metadata=metadata), f"{name}.ipynb")
        run("export", f"{name}.ipynb")
        assert ("6 * 7" in Path(f"{name}.html").read_text("utf-8")) == (name == "coded")


def test_a_french_handout_is_the_french_lesson(run):
    run("export", "skies/02", "lecon.html", "--lang", "fr")
    assert "les dés et la descente" in Path("lecon.html").read_text("utf-8")
