"""What every panel does in a real page: gestures, room, the browser's store, life and death."""

from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gamecore
from gamecore.draw.scene import WIDE
from gamecore.draw.table import table_of
from tests.browser.driver import PROJECTOR, SCREEN, TABLET
from tests.widgets.probe import GO_ON, scene_of

SETUP = f"""import os, sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
os.environ["GAMECORE_AUTOSAVE"] = "browser"
import gamecore
from tests.widgets.probe import Probe"""
BOARD = scene_of()
NAMES = ["skies", "stellarium", "sillage"]
GAMES = [
    "gamecore.play(gamecore.new('skies', seed=7))",
    "gamecore.play(gamecore.new('stellarium', seed=9), open_hands=True)",
    "gamecore.play(gamecore.new('sillage', seed=5, players=5), open_hands=True)",
]
LIVE_WIDGETS = """() => {
  const page = [...gamecore.pages.values()].at(-1);
  return [gamecore.pages.size, Object.keys(page.widget_manager._models).length];
}"""


@pytest.fixture(scope="module")
def shared(server):
    yield server.run(SETUP, "Probe()")
    server.close_tabs()


@pytest.fixture
def tab(shared):
    """With a new probe."""
    shared.page.set_viewport_size(SCREEN)
    shared.run(SETUP, "Probe()").wait_until(shared.is_drawn)
    return shared


def button(tab, name):
    return tab.page.get_by_role("button", name=name, exact=True)


def has_done(tab, words):
    """A last click shows that nothing else is on its way."""
    tab.press("Once")
    expect(tab.page.locator(".done")).to_have_text(f"[{words} once]")


def click_again(tab):
    """The second click of a double click, so late that the first has had its answer."""
    tab.settle()
    tab.page.mouse.down(click_count=2)
    tab.page.mouse.up(click_count=2)


def test_one_gesture_does_one_thing(tab, server):
    tab.click(BOARD, "left", button="right")
    tab.page.keyboard.press("Escape")
    tab.click(BOARD, "left", modifiers=["Control"])
    button(tab, "Once").click(modifiers=["Control"])
    tab.click(BOARD, "left")
    click_again(tab)
    for name in ("Once", "Many"):
        tab.press(name)
        click_again(tab)
    tab.page.get_by_label("Tick").hover()  # as if it had moved under the pointer
    click_again(tab)
    tab.page.get_by_label("Tick").click()
    tab.press("Slow")
    tab.canvas().click(position={"x": 300, "y": 70})  # before the answer to Slow can be seen
    (server.folder / GO_ON).touch()
    has_done(tab, "left0 once many many tick slow")


def test_typing_thinking_and_tapping_lose_nothing(tab, server):
    box = tab.page.get_by_label("Type", exact=True)
    tab.press("Slow")  # so that the keys are held back
    box.press_sequentially("abcdefghij\n")
    (server.folder / GO_ON).touch()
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


def test_a_panel_can_be_heard_and_its_answers_seen(tab):
    expect(tab.page.get_by_role("img", name="The board")).to_be_visible()
    expect(button(tab, "Open")).to_be_visible()
    status = tab.page.locator(".gc").get_by_role("status")
    status.evaluate("region => region.marked = true")

    tab.page.set_viewport_size({"width": 1366, "height": 400})
    refuse = button(tab, "Refuse")
    refuse.evaluate("button => { button.focus(); button.scrollIntoView(false) }")
    expect(status).not_to_be_in_viewport()
    tab.page.keyboard.press("Enter")
    expect(status.get_by_text("No way.")).to_be_in_viewport(ratio=0.9)
    assert status.evaluate("region => region.marked"), "a screen reader follows one element"
    expect(refuse).to_be_focused()

    tab.canvas().focus()
    tab.page.keyboard.press("Tab")
    expect(button(tab, "Once")).to_be_focused()


def is_about(canvas, width, height):
    box = canvas.bounding_box()
    return width <= box["width"] < 1.3 * width and box["height"] >= height


def test_each_game_uses_the_room_that_it_has(shared):
    """A scene's own text is 12 pixels high or more, so it is enough not to shrink it."""
    tab = shared.run(SETUP, *GAMES)
    upright = [table_of(gamecore.new(name).rules).upright for name in NAMES]
    for size, sizes in [(TABLET, upright), (PROJECTOR, [(1300, 636)] * 3), (SCREEN, [WIDE] * 3)]:
        tab.page.set_viewport_size(size)
        for board, least in enumerate(sizes):
            tab.scroll_to(board)
            tab.wait_until(partial(is_about, tab.canvas(board), *least))
            tab.wait_until(partial(tab.is_drawn, board))
            tab.scroll_to(board)
            expect(button(tab, "More").nth(board)).to_be_in_viewport(ratio=1)
            assert tab.canvas(board).evaluate("c => c.width >= c.clientWidth * devicePixelRatio")
            assert not tab.small_text()


def test_a_cell_that_is_run_again_leaves_nothing_in_the_browser(tab):
    before = tab.page.evaluate(LIVE_WIDGETS)
    for _ in range(3):
        old = tab.canvas().element_handle()
        tab.run_all()
        old.wait_for_element_state("hidden")
        tab.wait_until(tab.is_drawn)
    tab.wait_until(lambda: tab.page.evaluate(LIVE_WIDGETS) == before)


def test_work_stays_in_the_browser_and_a_dead_board_says_so(tab):
    page, kept = tab.page, tab.page.locator(".kept")
    page.evaluate("() => { window.keepItem = Storage.prototype.setItem }")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new RangeError() } }")
    tab.press("Keep")
    tab.sees("this browser will not keep it")
    page.evaluate("() => { Storage.prototype.setItem = keepItem }")
    tab.press("Keep")
    expect(page.get_by_text("this browser will not keep it")).to_have_count(0)
    other = page.context.new_page()
    other.goto(page.url.split("/lab/")[0] + "/api")
    other.evaluate("localStorage.setItem('gamecore:work/other', '5 from another tab')")
    other.close()
    both = r"[('work/mine', 'é\n1'), ('work/other', 'from another tab')]"
    expect(kept).to_have_text(both)

    tab.save()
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
