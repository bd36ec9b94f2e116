"""Each lesson as a handout, in the language that it is written in."""

import html
import re
from pathlib import Path

import nbformat
import pytest

import gamecore
from gamecore.export.handout import handout
from gamecore.lessons.examples import find_example

LESSONS = Path(__file__).parents[1] / "notebooks"
NAMES = sorted(
    path.relative_to(LESSONS).as_posix()
    for path in LESSONS.rglob("*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)


@pytest.fixture(autouse=True)
def no_encoding(monkeypatch):
    """Writing the pictures out takes most of the time, and the command's tests look at them."""
    monkeypatch.setattr("gamecore.export.handout._figure", lambda *_: "<img>")
    monkeypatch.setattr("gamecore.draw.picture.svg_url", lambda _: "")


def check(path, lang):
    page, cells = html.unescape(handout(path)), nbformat.read(path, as_version=4).cells
    source = "\n".join(cell.source for cell in cells)
    assert f'<html lang="{lang}">' in page
    assert "Run All" not in page and 'class="lab-only"' not in page
    names = re.findall(r'^gamecore\.example\("(.+)"\)', source, re.MULTILINE)
    boards = re.findall('<section class="storyboard">(.*?)</section>', page, re.DOTALL)
    for example, board in zip(map(find_example, names), boards, strict=True):
        games = [example.replay(plan) for plan in range(len(example.plans))]
        assert board.count("<img") > sum(len(plan.moves) for plan in example.plans)
        assert all(event.text.say(lang) in board for game in games for event in game.events("all"))


@pytest.mark.parametrize("name", NAMES)
def test_it_has_every_board_of_its_examples_and_nothing_for_the_lab(name):
    check(LESSONS / name, "fr" if name.startswith("fr/") else "en")


def test_it_keeps_its_own_language_whatever_ours_is(tmp_path):
    new = nbformat.v4
    shown = new.new_output("display_data", {"text/plain": "<gamecore worked example>"})
    code = 'gamecore.set_language("fr")\ngamecore.example("sillage/hottards")'
    notebook = new.new_notebook(cells=[new.new_code_cell(code, outputs=[shown])])
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    check(tmp_path / "mine.ipynb", "fr")
    assert gamecore.words.text.language() == "en"
