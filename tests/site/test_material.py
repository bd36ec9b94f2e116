"""What `site --add` publishes of a teacher's files, and what it keeps private."""

import json
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

import gamecore
from gamecore.cli import main
from gamecore.engine import registry
from gamecore.site.material import Material
from gamecore.site.pages import Edition


def showing(code, html, plain=""):
    data = {"text/html": html, "text/plain": plain}
    return new_code_cell(code, outputs=[new_output("display_data", data)])


@pytest.fixture
def published(tmp_path, monkeypatch):
    """Gives the lesson's page and its editor's, end to end, and why anything was left out."""
    monkeypatch.setattr("gamecore.site.contents.ours", lambda lang: [])
    monkeypatch.setattr("gamecore.lessons.notebooks.lessons", dict)

    def publish(*cells, added="monday.ipynb"):
        cells = [new_markdown_cell("Welcome"), new_code_cell("import gamecore"), *cells]
        nbformat.write(new_notebook(cells=cells), tmp_path / "monday.ipynb")
        own = Material([tmp_path / added])
        made = Edition("en", own.pages["en"]).files("")
        pages = [made[name].decode() for name in sorted(made)]
        return "".join(pages), " ".join(why.say("en") for _, why in own.left_out)

    return publish


def test_a_folder_gives_pages_and_keeps_the_rest_private(material):
    own = Material([material])
    assert {page.name for page in own.pages["en"]} == {"class/cards", "class/opening"}
    left_out = [path.name for path, _ in own.left_out]
    assert left_out == ["handed-in", "marks.csv", "week 1", "zoe-work.json"]
    assert not any(b"Zoe" in content for content in own.files.values())


def test_a_subfolder_that_is_asked_for_keeps_its_place(material):
    names = {page.name for page in Material([material, material / "week 1"]).pages["en"]}
    assert {"class/week 1/two-rooms", "class/week 1/monday"} < names and len(names) == 4


@pytest.mark.parametrize(
    "settings",
    [
        {"tags": ["remove-cell"]},
        {"tags": ["remove_input"]},
        {"tags": ["hide-output"]},
        {"jupyter": {"source_hidden": True}},
        {"jupyter": {"outputs_hidden": True}},
        {"collapsed": True},
        {"slideshow": {"slide_type": "notes"}},
        {"nbgrader": {"solution": True}},
    ],
)
def test_a_hidden_cell_is_left_out_and_named(published, settings):
    cell = showing("answer = 'SECRET'", "SECRET")
    cell.metadata.update(settings)
    pages, told = published(cell)
    assert "Welcome" in pages and "SECRET" not in pages and told.endswith(": 3.")


def test_what_is_folded_under_a_heading_is_left_out(published):
    folded = new_markdown_cell("## Answers", metadata={"jp-MarkdownHeadingCollapsed": True})
    under = [new_markdown_cell("### SECRET"), new_code_cell("'SECRET'")]
    pages, _ = published(folded, *under, new_markdown_cell("## Homework"))
    assert "SECRET" not in pages and "Homework" in pages


@pytest.mark.parametrize(
    "prose",
    [
        '<span class="lab-only">SECRET\n\nSECRET</span>',
        "<span class='note lab-only'>a <span>b</span> SECRET</span>",
        '<div class="lab-only">\n\n# SECRET\n\n</div>',
        "<!-- SECRET -->",
        "[//]: # (SECRET)",
        "<p hidden>SECRET</p>",
        '<p style="DISPLAY: none">SECRET</p>',
    ],
)
def test_prose_that_does_not_show_is_not_published(published, prose):
    pages, _ = published(new_markdown_cell(f"Shown\n\n{prose}"))
    assert "Shown" in pages and "SECRET" not in pages


def test_marks_are_never_published(published, tmp_path):
    cells = [showing("marked = gamecore.results('in')", ""), showing("marked.table", "Zoe")]
    pages, told = published(*cells)
    assert "Welcome" in pages and "Zoe" not in pages and "mark a class's work: 3." in told
    pages, told = published(*cells, added=".")
    assert "Welcome" not in pages and told == "It marks a class's work."
    pages, _ = published(showing("marked", "Zoe", "<gamecore results of 1>"))
    assert "Zoe" not in pages


def test_saved_outputs_go_only_if_they_may_show_a_private_file(published, tmp_path):
    cell = showing("pandas.read_csv('grades.csv')", "<b>Zoe</b>")
    assert "<b>Zoe</b>" in published(cell)[0]
    (tmp_path / "grades.csv").write_text("Zoe,12")
    pages, told = published(cell)
    assert "Zoe" not in pages and "grades.csv" in told


@pytest.mark.parametrize(
    "html",
    [
        '<img src="x" onerror="RUN()">',
        "<script>RUN()</script>",
        '<a href="javascript:RUN()">a</a>',
        '<a href=" DATA:text/html,RUN()">a</a>',
        '<svg onload="RUN()"></svg><iframe srcdoc="RUN()"></iframe>',
    ],
)
def test_nothing_in_prose_or_an_output_can_run(published, html):
    pages, _ = published(new_markdown_cell(html), showing("1", html))
    assert "RUN" not in pages


def test_a_notebook_cannot_stand_in_for_a_part_of_the_page(published):
    pages, _ = published(new_markdown_cell('<p id="jupyter-config-data" data-cell="x">{}</p>'))
    assert not BeautifulSoup(pages, "html.parser").select("#jupyter-config-data, p[data-cell]")


def test_tables_pictures_and_the_code_are_kept(published):
    picture = '<img src="data:image/svg+xml;base64,PHN2Zy8+" alt="chart">'
    pages, told = published(new_markdown_cell("| a |\n|---|\n| b |"), showing("1 < 2", picture))
    soup = BeautifulSoup(pages, "html.parser")
    assert soup.td.text == "b" and soup.select('img[src^="data:image/svg"]') and not told
    assert json.loads(soup.find(id="original").text)[-1]["source"] == "1 < 2"


def test_the_record_of_an_installed_game_brings_its_code(tmp_path, monkeypatch):
    (package := tmp_path / "lib/farm_games").mkdir(parents=True)
    shutil.copy(Path(gamecore.__file__).parent / "kit/pig.py", package / "__init__.py")
    monkeypatch.syspath_prepend(package.parent)
    monkeypatch.setitem(registry._GAMES, "pig", "farm_games:Pig")
    gamecore.new("pig").save(tmp_path / "pig.json")
    own = Material([tmp_path / "pig.json"])
    assert (own.games, own.packages) == ({"pig": "farm_games:Pig"}, {package})


def test_a_python_file_is_run_only_if_it_is_named(tmp_path):
    (tmp_path / "pupil.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert not Material([tmp_path]).files and not (tmp_path / "ran").exists()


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
