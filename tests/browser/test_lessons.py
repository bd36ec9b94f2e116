"""A lesson's page as a whole: its examples, its language, and a phone."""

import nbformat
import pytest
from playwright.sync_api import expect

import gamecore
from gamecore.draw.scene import Area
from gamecore.lessons.examples import bundled
from gamecore.lessons.guided_game import Status
from tests.browser.driver import PHONE

GAMES = ["skies", "stellarium", "sillage"]
BOARD = "import gamecore; gamecore.play(gamecore.new('skies', seed=1))"


@pytest.mark.parametrize("name", GAMES)
def test_next_goes_through_every_step_of_every_example(lab, name):
    tab = lab.run("import gamecore; gamecore.step(gamecore.new('skies'))")
    tab.page.emulate_media(reduced_motion="reduce")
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


def is_uncovered(tab, scene, key):
    """On the screen as it is, with no scrolling by the test and nothing on top."""
    box, (x, y) = tab.canvas().bounding_box(), scene.area_named(key).box.centre
    zoom = box["width"] / scene.width
    place = [box["x"] + x * zoom, box["y"] + y * zoom]
    found = tab.page.evaluate("([x, y]) => document.elementFromPoint(x, y)?.className", place)
    return "gc-canvas" in (found or "")


@pytest.mark.parametrize("name", GAMES)
def test_on_a_phone_the_instruction_and_the_place_to_tap_are_in_view_together(lab, name):
    tab = lab.run(f"import gamecore; gamecore.tutorial({name!r})", viewport=PHONE, fresh=True)
    tab.page.emulate_media(reduced_motion="reduce")
    tab.command("application:toggle-left-area")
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
                scene = twin.board.scene
                if not twin.game.step.goal:
                    tab.wait_until(lambda s=scene, key=target.key: is_uncovered(tab, s, key))
                    expect(tab.page.locator(".gc-guide")).to_be_in_viewport(ratio=0.99)
                tab.click(scene, target.key)
                twin.board.click(target.key)
            else:
                expect(tab.page.locator(".gc-actions")).to_be_in_viewport(ratio=0.9)
                tab.press(label := str(target.label))
                next(b for b in twin.moves.action_buttons if b.description == label).click()
        assert not tab.small_text()
