"""The player, its hints, tutor and review, and a prediction, in real JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

import gamecore
from gamecore.draw.table import Focus, table_of
from tests.browser.driver import SCREEN, TABLET
from tests.widgets.test_player import SPYING

LAST_DIE = {"hand": ["g5"], "workers": {"C4": "g6"}, "excavator": "E5", "research": 15}
LAST_DIE |= {"energy": 2, "mothership": 11, "purple": []}
LAST_CARD = """
game, greedy = gamecore.new("sillage", players=5, seed=1), gamecore.bot("sillage", "greedy")
while not game.over:
    game.play(greedy.choose(game))
game.undo()
gamecore.play(game, open_hands=True)"""


def on_screen(tab, *selectors):
    """Whole, with no scrolling by the test, and with nothing over it."""
    for selector in selectors:
        shown = tab.page.locator(selector).locator("visible=true").last
        expect(shown).to_be_in_viewport(ratio=0.98)
    assert not tab.small_text()


@pytest.mark.parametrize("viewport", [SCREEN, TABLET], ids=["laptop", "tablet"])
def test_what_a_click_brings_up_is_on_screen(lab, viewport):
    board = "import gamecore; gamecore.play(gamecore.new('skies', seed=1), tutor=True)"
    tab = lab.run(board, viewport=viewport)
    tab.press("Hint")
    on_screen(tab, ".gc-hint-1", ".gc-hint")
    tab.run(f"gamecore.play(gamecore.new('skies', position={LAST_DIE}), tutor=True)")
    tab.type_move("place g5 A1")
    on_screen(tab, ".gc-tutor", "button:text-is('Undo')")
    tab.press("Show me")
    tab.sees("Better was")
    on_screen(tab, ".gc-tutor", "canvas.gc-canvas")

    tab.run(LAST_CARD).press("Redo")
    on_screen(tab, "button:text-is('Play again')", ".gc-scores")

    tab.run("gamecore.exercise('skies/save-the-city')")
    tab.type_move("place g5 B2")
    on_screen(tab, ".gc-note.gc-wrong", "button:text-is('Undo')")
    tab.unfold().press("More exercises")
    tab.press("Open")
    on_screen(tab, ".gc-back", ".gc-goal")


def test_the_list_of_moves_by_keyboard_then_double_clicks(lab):
    tab = lab.run("import gamecore; gamecore.play(gamecore.new('skies', seed=1))")
    moves, keys = tab.page.locator(".gc-move-list select"), tab.page.keyboard
    tab.page.locator(".gc-more:visible").first.press("Tab")
    moves.focus()
    keys.press("ArrowDown")
    on_screen(tab, ".gc-tip", "canvas.gc-canvas", ".gc-move-list")
    keys.press("Tab")
    keys.press("Enter")
    tab.sees("The grey 3 is placed")
    expect(tab.page.get_by_role("button", name="Play", exact=True)).to_be_focused()
    on_screen(tab, "canvas.gc-canvas")

    twin = gamecore.new("stellarium", seed=40, position={"turn": 1})
    twin.play("life nimbus")
    tab.run(f"gamecore.play(gamecore.Game.from_record({twin.record()}))").press("Show my side")
    tab.page.get_by_role("button", name="Roll the dice").dblclick(delay=120)
    tab.sees("make a gap of 2")
    tab.settle()
    tab.unfold().press("Log")
    expect(tab.page.locator(".gc details").first).to_contain_text("gap")
    expect(tab.page.get_by_role("button", name="Settle, and fail")).to_be_visible()

    hands = {"hands": [["market", "foundry"], ["reactor", "vault"]]}
    twin = gamecore.new("sillage", players=2, seed=1, position=SPYING | hands)
    tab.run(f"gamecore.play(gamecore.Game.from_record({twin.record()}))").press("Show my side")
    scene = table_of(twin.rules).scene(twin.state, Focus(twin.player, twin.legal_moves()))
    tab.click(scene, "hand market")
    tab.page.mouse.dblclick(*tab.point(scene, "hand market"), delay=120)
    tab.sees("Hand the screen to Player 2")
    tab.settle()
    tab.unfold().press("Log")
    tab.sees("The latest events come first")
    tab.sees("Hand the screen to Player 2")
    expect(tab.page.locator(".gc-move-list")).not_to_contain_text("Reactor")


def test_a_defeat_is_reviewed_and_the_hint_wins_the_second_try(lab):
    tab = lab.run(
        f"import gamecore; game = gamecore.new('skies', position={LAST_DIE})\n"
        "game.play('place g5 A1'); game.play('end'); gamecore.play(game)"
    )
    tab.press("Review")
    tab.sees("Better: grey 5 on D4")
    tab.page.locator(".gc-note").last.scroll_into_view_if_needed()
    tab.press("Try again from here")
    back = tab.page.locator(".gc-back:visible")
    expect(back).to_have_text(["← Back to the review"])
    expect(back).to_be_in_viewport()
    tab.wait_until(tab.is_drawn)
    tab.press("Hint")
    tab.page.get_by_role("button", name="1 · grey 5 on D4 (research room) · 100%").click()
    tab.sees("The grey 5 is placed on D4")
    expect(tab.page.locator(".gc-hint:visible")).to_have_count(0)


def test_what_follows_a_prediction_is_blurred_until_it_is_answered(lab):
    cells = "import gamecore; gamecore.predict('Is it?', True)", "print('It is')", "1", "2"
    tab = lab.run(*cells)
    spoiler = tab.page.locator(".jp-Cell-outputWrapper", has_text="It is")
    expect(spoiler).to_have_css("filter", "blur(7px)")
    tab.press("Yes")
    expect(spoiler).to_have_css("filter", "none")


def test_our_style_does_not_make_the_browser_restyle_the_page_when_its_toolbar_changes(lab):
    """The toolbar changes at every click, to show that the kernel is busy."""
    tab = lab.run("import gamecore; gamecore.predict('Is it?', True)", "1")
    tab.sees("Is it?")
    lab.browser.start_tracing(page=tab.page, categories=["devtools.timeline"])
    tab.page.locator(".jp-NotebookPanel-toolbar .jp-Toolbar-item").first.evaluate(
        "item => { const added = item.appendChild(document.createElement('div'));"
        "added.offsetWidth; added.remove() }"
    )
    events = json.loads(lab.browser.stop_tracing())["traceEvents"]
    restyled = [event["args"].get("elementCount", 0) for event in events]
    assert 0 < max(restyled) < tab.page.locator("*").count() / 4
