"""A lesson's page as a whole: its examples, its language, and a phone."""

from functools import partial

import nbformat
import pytest
from playwright.sync_api import expect

import gamecore
from gamecore.draw.scene import Area
from gamecore.lessons.examples import bundled
from gamecore.lessons.guided_game import Status
from tests.browser.driver import PHONE

GAMES = ["skies", "stellarium", "sillage"]
IS_ON_THE_BOARD = "([x, y]) => document.elementFromPoint(x, y)?.matches('.gc-canvas')"
BOARD = "import gamecore; gamecore.play(gamecore.new('skies', seed=1))"


@pytest.mark.parametrize("name", GAMES)
def test_next_goes_through_every_step_of_every_example(lab, name):
    tab = lab.run("import gamecore; gamecore.step(gamecore.new('skies'))")
    tab.page.evaluate("localStorage.setItem('gamecore-speed', 'off')")  # test_motion.py has that
    prompt, next_button = tab.page.locator(".gc-prompt").first, tab.page.locator(".gc-next")
    for title in bundled("examples", name):
        twin = gamecore.example(title)
        tab.run(f"gamecore.example({title!r})").sees(str(twin.example.heading)[:12])
        while not twin.replay.next_button.disabled:
            tab.settle()
            next_button.click()
            twin.replay.next_button.click()
            expect(prompt).to_have_text(twin.prompt().say("en"))
        expect(next_button).to_be_disabled()


def test_a_lessons_switch_opens_its_twin_and_a_notebooks_is_remembered(lab):
    (lab.folder / "fr").mkdir(exist_ok=True)
    saves = f"import os; os.environ['GAMECORE_AUTOSAVE'] = {str(lab.folder / 'language')!r}"
    for path, title in (("lesson.ipynb", "# A lesson"), ("fr/lesson.ipynb", "# Une leçon")):
        cells = [nbformat.v4.new_code_cell(code) for code in (saves, BOARD)]
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(title), *cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, lab.folder / path)
    tab = lab.open("lesson.ipynb")
    tab.run_all()
    tab.page.get_by_role("link", name="Français").click()
    expect(tab.page.get_by_role("heading", name="Une leçon")).to_be_visible()
    tab.run_all()
    tab.sees("Règles")

    own = lab.run(saves, BOARD, BOARD)
    own.sees("Règles")
    own.press("English")
    expect(own.page.get_by_role("link", name="Rules")).to_have_count(2)


def can_be_tapped(tab, scene, target):
    """An area that does as `target` does, with no scrolling by the test and nothing on top."""
    box = tab.canvas().bounding_box()
    zoom = box["width"] / scene.width
    for area in scene.areas:
        if (area.move, area.pick) == (target.move, target.pick):
            place = [box["x"] + area.box.centre[0] * zoom, box["y"] + area.box.centre[1] * zoom]
            if tab.page.evaluate(IS_ON_THE_BOARD, place):
                return area.key
    return None


@pytest.mark.parametrize("name", GAMES)
def test_on_a_phone_the_instruction_and_the_place_to_tap_are_in_view_together(lab, name, request):
    tab = lab.run(f"import gamecore; gamecore.tutorial({name!r})", viewport=PHONE)
    tab.page.evaluate("jupyterapp.shell.collapseLeft()")
    request.addfinalizer(lambda: tab.page.evaluate("jupyterapp.shell.expandLeft()"))
    twin = gamecore.tutorial(name)
    twin.restart_button.click()  # it has resumed where an earlier test left it
    twin.ask_first.discard_button.click()
    twin.page.receive({"kind": "room", "room": [300, *PHONE.values(), 1, True]})
    tab.wait_until(lambda: tab.canvas().bounding_box()["height"] > PHONE["width"])
    for _ in range(6):
        if twin.game.stage is Status.DONE:
            tab.press("Next ›")
            twin.card.next_button.click()
            continue
        move = twin.game.model_move()
        for _, target in twin.moves.routes([move])[move]:
            if isinstance(target, Area):
                find = partial(can_be_tapped, tab, twin.board.scene, target)
                tab.settle()
                tab.wait_until(find)
                expect(tab.page.locator(".gc-guide")).to_be_in_viewport(ratio=0.99)
                tab.click(twin.board.scene, key := find() or target.key)
                twin.board.click(key)
            else:
                expect(tab.page.locator(".gc-actions")).to_be_in_viewport(ratio=0.9)
                tab.press(label := str(target.label))
                next(b for b in twin.moves.action_buttons if b.description == label).click()
        assert not tab.small_text()
