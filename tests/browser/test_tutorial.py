"""Each guided game, walked by clicks, with wrong ones on the way."""

import re

import pytest
from playwright.sync_api import expect

import gamecore
from gamecore.draw.scene import Area
from gamecore.lessons.guided_game import Status
from gamecore.words.text import phrase, say
from tests.browser.driver import TABLET


class Walker:
    """Clicks in the browser, and does the same on a twin here, which knows where things are."""

    def __init__(self, tab, name):
        self.tab, self.twin = tab, gamecore.tutorial(name)
        self.twin.restart_button.click()  # it has resumed where an earlier test left it
        self.twin.ask_first.discard_button.click()

    def next(self):
        button = self.twin.card.next_button
        self.tab.press(button.description)
        button.click()

    def play(self, move):
        twin = self.twin
        for _, target in twin.moves.routes([move])[move]:
            if isinstance(target, Area):
                self.tab.click(twin.board.scene, target.key)
                twin.board.click(target.key)
            else:
                self.tab.press(label := say(target.label))
                next(b for b in twin.moves.action_buttons if b.description == label).click()

    def another_move_in_sight(self):
        """A legal move off the script, on the parts of the board that have appeared."""
        twin = self.twin
        for move in twin.game.legal_moves():
            twin.act(twin.moves.preview, move)
            in_sight = twin.board.scene.area_named(twin.board.hover)
            twin.act(twin.moves.preview, None)
            if in_sight and move != twin.game.model_move():
                return move
        return None

    def click_on_nothing(self):
        self.tab.settle()
        self.tab.canvas().click(position={"x": 2, "y": 2})
        self.tab.sees(say(phrase("player.nothing-there")))

    def sees_the_card(self):
        for line in filter(None, self.twin.card.lines(self.twin.game)):
            self.tab.sees(
                re.compile(re.sub("[Cc]lick|[Pp]oint\\\\ at", ".+", re.escape(say(line))))
            )


@pytest.mark.parametrize("name", ["skies", "stellarium", "sillage"])
def test_a_guided_game_by_clicks(lab, name):
    tab = lab.run(f"import gamecore; gamecore.tutorial({name!r})")
    walker, slips = Walker(tab, name), 0
    game = walker.twin.game
    while game.stage is not Status.FREE:
        walker.sees_the_card()
        if game.stage is not Status.TO_PLAY:
            walker.next()
            continue
        if not game.step.goal and not slips and (wrong := walker.another_move_in_sight()):
            slips += 1
            walker.click_on_nothing()
            walker.play(wrong)
            assert game.stage is Status.ASTRAY
        else:
            walker.play(game.model_move())
    walker.sees_the_card()
    assert slips and tab.is_drawn()
    expect(tab.page.locator(".gc-guide")).to_be_in_viewport(ratio=0.95)


def test_by_keyboard_the_focus_goes_to_the_next_thing_to_do(lab):
    tab = lab.run("import gamecore; gamecore.tutorial('skies')")
    walker = Walker(tab, "skies")
    play, go_on = (tab.page.get_by_role("button", name=n, exact=True) for n in ("Play", "Next ›"))
    walker.sees_the_card()
    tab.page.locator(".jp-Cell").last.focus()  # as Run All leaves it
    tab.page.keyboard.press("Tab")
    expect(tab.page.locator(".gc-move-list select")).to_be_focused()
    tab.page.keyboard.press("Tab")
    expect(play).to_be_focused()
    tab.page.keyboard.press("Enter")
    expect(go_on).to_be_focused()
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".gc-move-list select")).to_be_focused()
    walker.twin.play(walker.twin.game.model_move())
    walker.twin.go_on()
    walker.sees_the_card()

    for move in ("place g2 D2", "place g6 E2", "place w6 C1"):
        tab.page.get_by_label("or type").fill(move)
        for part in (".gc-guide", ".gc-keyboard"):
            expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.95)
        tab.page.keyboard.press("Enter")
        tab.settle()
    expect(go_on).to_be_focused()


def test_on_an_upright_tablet_the_card_and_the_buttons_are_on_the_screen(lab):
    code = """
import gamecore
page = gamecore.tutorial("stellarium")
while page.game.model_move() != "ready" and page.game.step:
    page.act(page.play, move) if (move := page.game.model_move()) else page.act(page.go_on)
page
"""
    tab = lab.run(code, viewport=TABLET)
    expect(tab.page.locator(".gc-guide")).to_be_in_viewport(ratio=0.95)
    expect(tab.page.get_by_role("button", name="Roll the dice")).to_be_in_viewport(ratio=1)
    assert not tab.small_text()

    tab.command("application:toggle-left-area")  # which leaves room beside the board
    expect(tab.page.locator(".gc-beside")).to_be_visible()
    tab.scroll_to()
    for part in (tab.canvas(), tab.page.locator(".gc-guide"), tab.page.locator(".gc-more")):
        expect(part).to_be_in_viewport(ratio=0.99)
    # JupyterLab's strip that folds an output must not lie over the board's left edge.
    tab.canvas().tap(position={"x": 10, "y": 300}, trial=True)
