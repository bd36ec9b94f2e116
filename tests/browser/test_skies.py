import json

from PIL import ImageChops
from playwright.sync_api import expect

import gamecore
from tests.browser.driver import SCREEN
from tests.browser.skies_clicks import play_by_clicks, scene_of

BOARD = "import gamecore\ngamecore.play(gamecore.new('skies', seed=7))"


def differs(first, second):
    return ImageChops.difference(first, second).getbbox() is not None


def test_every_kind_of_click_to_a_victory_then_its_download(lab):
    late = {"round": 5, "phase": "rooms", "mothership": 3, "purple": ["A7", "B7", "C7"]}
    late |= {"energy": 9, "research": 16, "excavator": "E5", "workers": {"B3": "g6", "D5": "w1"}}
    options = {"seed": 7, "city": "washington", "position": late}
    tab = lab.run(f"import gamecore\ngamecore.play(gamecore.new('skies', **{options}))")
    game = gamecore.new("skies", **options)
    tab.wait_until(tab.is_drawn)
    start = tab.pixels()
    for move in ("use B3", "robot A4", "dig", "end", "spawn E"):
        play_by_clicks(tab, game, game.rules.check(game.state, move))
    # The robot's 6, Washington's white 6 and any third die pay the last space's 12.
    for space in ("A1", "B4", "D1", "C4", "E1"):
        hand = game.position()["hand"]
        die = "w6" if space == "C4" else hand[0]
        play_by_clicks(tab, game, game.rules.check(game.state, f"place {die} {space}"))
    play_by_clicks(tab, game, game.rules.check(game.state, "use A4"))
    assert game.winners == [0]
    tab.sees("Victory")
    assert tab.is_drawn() and differs(start, tab.pixels())
    tab.unfold()
    tab.press("Save and open")
    with tab.page.expect_download() as download:
        tab.page.get_by_text("Download this game").click()
    assert json.loads(download.value.path().read_text())["moves"] == game.moves


def test_a_refused_move_the_keyboard_and_a_reload_with_a_single_board(lab):
    tab, game = lab.run(BOARD, fresh=True), gamecore.new("skies", seed=7)
    tab.wait_until(tab.is_drawn)
    top = tab.page.locator(".gc").first.bounding_box()["y"]
    play = tab.page.get_by_role("button", name="More").bounding_box()
    notebook = tab.page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert play["y"] + play["height"] - top <= notebook["height"] < SCREEN["height"]

    tab.click(scene_of(game), "die 0")
    tab.click(scene_of(game), "base E3")
    tab.sees("The excavator stands on E3")

    tab.canvas().focus()
    for _ in range(3):
        tab.page.keyboard.press("Tab")
    assert tab.page.evaluate("document.activeElement.tagName") != "CANVAS"
    tab.type_move(f"place {game.position()['hand'][0]} B2")
    tab.sees("on B2")

    tab.save()
    tab.page.reload()
    tab.wait_until(tab.is_drawn)
    tab.press("Undo")
    tab.click(scene_of(game), "die 0")
    tab.sees("Click a lit space")

    tab.canvas().evaluate("canvas => canvas.getContext('2d').clearRect(0, 0, 9999, 9999)")
    assert not tab.is_drawn(), "the check must notice a blank canvas"


def test_the_stepper_by_touch_on_a_dense_screen(lab):
    code = "import gamecore\ngamecore.example('skies/research-order')"
    tab = lab.run(code, device_scale_factor=2)
    tab.wait_until(tab.is_drawn)
    start = tab.pixels()
    tab.unfold()
    tab.press("Play from here")
    tab.sees("Tap the lit rooms")
    game = gamecore.example("skies/research-order").game.fork(0)
    tab.tap(scene_of(game), "base B2")
    tab.sees("advances research 1 space")  # as a preview
    undo = tab.page.get_by_role("button", name="Undo", exact=True)
    expect(undo).to_be_hidden()
    tab.tap(scene_of(game), "base B2")
    expect(undo).to_be_enabled()

    tab.settle()
    tab.press("← Back to the replay")
    tab.press("Next ›")
    tab.sees("is worth 2")
    tab.press("Auto-play")
    tab.sees("2/")
    tab.press("End »")
    tab.wait_until(lambda: differs(start, tab.pixels()))
