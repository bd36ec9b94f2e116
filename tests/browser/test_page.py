"""What every panel does in a real page: gestures, room, the browser's store, life and death."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from gamecore.draw.scene import TALL
from tests.browser.driver import SCREEN
from tests.widgets.probe import scene_of

SETUP = f"""import os, sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
os.environ["GAMECORE_AUTOSAVE"] = "browser"
from tests.widgets.probe import Probe"""
BOARD = scene_of()


@pytest.fixture(scope="module")
def shared(server):
    yield server.run(SETUP, "Probe()", has_touch=True)
    server.close_tabs()


@pytest.fixture
def tab(shared):
    """With a new probe."""
    old = shared.canvas().element_handle()
    shared.run_all()
    old.wait_for_element_state("hidden")
    shared.wait_until(shared.is_drawn)
    return shared


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def has_done(tab, words):
    """A last click shows that nothing else is on its way."""
    tab.press("Once")
    expect(tab.page.locator(".done")).to_have_text(f"[{words} once]")


def test_one_gesture_does_one_thing(tab):
    mouse, left = tab.page.mouse, tab.point(BOARD, "left")
    mouse.click(*left, button="right")
    tab.page.keyboard.press("Escape")
    for target in (tab.canvas(), button(tab, "Once")):
        target.click(modifiers=["Control"])
    mouse.dblclick(*left, delay=120)
    button(tab, "Once").dblclick(delay=120)
    button(tab, "Many").dblclick()
    right = tab.place(BOARD, "right")
    tab.press("Slow")
    mouse.click(*right)  # before the answer to Slow can be seen
    has_done(tab, "left0 once many many slow")


def test_typing_thinking_and_tapping_lose_nothing(tab):
    box = tab.page.get_by_label("Type", exact=True)
    box.click()
    tab.press("Slow")  # so that the keys are held back
    box.press_sequentially("abcdefghij\n")
    expect(tab.page.locator(".done")).to_have_text("[slow abcdefghij]")
    tab.press("Think")
    tab.tap(BOARD, "left")
    tab.sees("About left.")
    tab.tap(BOARD, "right")
    tab.sees("Tap it again")
    tab.tap(BOARD, "right")
    tab.sees("thought")
    has_done(tab, "slow abcdefghij right0 thought")
    expect(box).to_have_value("")


def test_a_board_has_a_name_and_fits_its_room(tab):
    expect(tab.page.get_by_role("img", name="The board")).to_be_visible()
    expect(tab.page.locator(".gc").get_by_role("status")).to_have_count(1)
    expect(button(tab, "Open")).to_be_visible()
    sizes = {(820, 1180): TALL, (1920, 1080): (1300, 636), tuple(SCREEN.values()): (900, 440)}
    for (width, height), least in sizes.items():
        tab.page.set_viewport_size({"width": width, "height": height})

        def fits(least=least):
            box = tab.canvas().bounding_box()
            return least[0] <= box["width"] < 1.2 * least[0] and box["height"] >= least[1]

        tab.wait_until(fits)
        tab.wait_until(tab.is_drawn)
        tab.scroll_to()
        expect(button(tab, "Once")).to_be_in_viewport(ratio=1)
        assert tab.canvas().evaluate("c => c.width >= c.clientWidth * devicePixelRatio")


def test_work_stays_in_the_browser_and_a_dead_board_says_so(tab):
    page, kept = tab.page, tab.page.locator(".kept")
    tab.press("Keep")
    other = page.context.new_page()
    other.goto(page.url.split("/lab/")[0] + "/api")
    other.evaluate("localStorage.setItem('gamecore:work/other', '5 from another tab')")
    other.close()
    both = r"[('work/mine', 'é\n1'), ('work/other', 'from another tab')]"
    expect(kept).to_have_text(both)

    page.evaluate("async () => { await jupyterapp.commands.execute('docmanager:save') }")
    page.evaluate("() => jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    expect(page.locator(".gc-if-dead")).to_be_visible()
    assert "Run All" in page.locator(".gc-if-dead").get_attribute("data-text")

    page.reload()
    error = page.get_by_text("model not found")
    expect(error).to_be_attached()
    expect(error).to_be_hidden()
    expect(page.get_by_role("img", name="gamecore widget")).to_be_visible()
    tab.run_all()
    expect(kept).to_have_text(both)
    expect(page.get_by_role("img", name="gamecore widget")).to_be_hidden()

    page.evaluate("() => { Storage.prototype.setItem = () => { throw new RangeError() } }")
    tab.press("Keep")
    tab.sees("this browser will not keep it")
