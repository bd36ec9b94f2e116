"""Each lesson as a handout, in the language that it is written in."""

import html
import re
from pathlib import Path

import nbformat
import pytest
from PIL import ImageStat

import gamecore
from gamecore.draw import picture
from gamecore.draw.table import Focus, table_of
from gamecore.export.handout import handout
from gamecore.export.paper import lightened, on_paper
from gamecore.lessons.examples import find_example
from gamecore.lessons.exercises import find_exercise
from gamecore.words.text import Text

LESSONS = Path(__file__).parents[1] / "notebooks"
TASK = '<section class="task">.*?</section>'
GESTURES = "[Cc]lick|[Cc]liqu|[Pp]ress |[Aa]ppuy|[Pp]oint at|[Pp]ointez|[Hh]over|[Ss]urvolez"
NAMES = sorted(
    path.relative_to(LESSONS).as_posix()
    for path in LESSONS.rglob("*.ipynb")
    if ".ipynb_checkpoints" not in path.parts
)


@pytest.fixture(autouse=True)
def no_encoding(monkeypatch):
    """Writing the pictures out takes most of the time, and the command's tests look at them."""
    monkeypatch.setattr("gamecore.export.handout._figure", lambda *_: "<img>")
    monkeypatch.setattr("gamecore.export.worksheet._figure", lambda *_: "<img>")


def check(path, lang):
    page, cells = html.unescape(handout(path)), nbformat.read(path, as_version=4).cells
    source = "\n".join(cell.source for cell in cells)
    assert f'<html lang="{lang}">' in page
    assert not re.search(r"<p>\*|\*</p>", page)  # italics that did not close
    assert "Run All" not in page and '-only"' not in page
    if is_rules_lesson := re.match(
        r"(skies|stellarium|sillage)/0[1-5]_(?!strategy)", "/".join(path.parts[-2:])
    ):
        assert not re.search(r"<strong>(Next|Suite)</strong>", page)
        assert not re.findall(rf".{{0,60}}\b(?:{GESTURES}).{{0,30}}", page.split("</style>")[1])
    tasks = re.findall(r'^gamecore\.(?:exercise|predict)\("(.+/.+)"\)', source, re.MULTILINE)
    lesson, _, answers = page.partition('<section class="answers">')
    if is_rules_lesson:
        assert (
            lesson.count('<section class="task">') == answers.count('class="answer"') == len(tasks)
        )
    for name in set(tasks) & set(gamecore.exercises()):
        exercise = find_exercise(name)
        assert Text(*exercise.task).say(lang) in lesson
        if why := exercise.explanation and Text(*exercise.explanation).say(lang):
            assert why in answers and why not in "".join(re.findall(TASK, lesson, re.DOTALL))
    names = re.findall(r'^gamecore\.example\("(.+)"\)', source, re.MULTILINE)
    boards = re.findall('<section class="storyboard">(.*?)</section>', page, re.DOTALL)
    assert len(boards) == len(names) and all(board.count("<img") == 2 for board in boards)
    for example in map(find_example, names):
        games = [example.replay(plan) for plan in range(len(example.plans))]
        told = [event.text.say(lang) for game in games for event in game.events("all")]
        assert any(all(sentence in board for sentence in told) for board in boards)


@pytest.mark.parametrize("name", NAMES)
def test_it_tells_its_examples_and_keeps_its_answers_for_the_end(name):
    check(LESSONS / name, "fr" if name.startswith("fr/") else "en")


def test_what_follows_a_question_waits_with_its_answer():
    page = html.unescape(handout(LESSONS / "sillage/01_planets_and_spheres.ipynb"))
    lesson, answers = page.split('<section class="answers">')
    for giveaway in ("Here are the same Hottards", "The habitat bonus.", "One colour is enough."):
        assert giveaway in answers and giveaway not in lesson
    assert "How much influence is enough?" in lesson and "goes on in answer 1," in lesson
    # It follows a heading of its own, and so gives nothing away.
    assert "Only the side that faces the planet" in lesson


def test_it_keeps_its_own_language_whatever_ours_is(tmp_path):
    new = nbformat.v4
    shown = new.new_output("display_data", {"text/plain": "<gamecore worked example>"})
    code = 'gamecore.set_language("fr")\ngamecore.example("sillage/hottards")'
    notebook = new.new_notebook(cells=[new.new_code_cell(code, outputs=[shown])])
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    check(tmp_path / "mine.ipynb", "fr")
    assert gamecore.words.text.language() == "en"


def test_what_a_cell_computes_after_a_prediction_is_its_answer(tmp_path):
    new = nbformat.v4
    asked = new.new_output("display_data", {"text/plain": "<gamecore prediction>"})
    cells = [
        new.new_code_cell("gamecore.predict('How many?', n)", outputs=[asked]),
        new.new_code_cell("print(n)", outputs=[new.new_output("stream", text="forty-two")]),
        new.new_markdown_cell("## Onward"),
        new.new_markdown_cell("Press it.", metadata={"tags": ["screen-only"]}),
    ]
    nbformat.write(new.new_notebook(cells=cells), tmp_path / "mine.ipynb")
    lesson, answers = handout(tmp_path / "mine.ipynb").split('<section class="answers">')
    assert "Onward" in lesson and "forty-two" not in lesson and "forty-two" in answers
    assert "Press" not in lesson


@pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])
def test_a_board_for_paper_is_light(name):
    game = gamecore.new(name, seed=1)
    scene = table_of(game.rules).scene(game.rules.view(game.state, 0), Focus(0))
    dark = picture.image(scene)
    for light in (picture.image(on_paper(scene)), lightened(dark)):
        assert ImageStat.Stat(light.convert("L")).mean[0] > 190
