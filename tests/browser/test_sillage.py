"""Sillage in real JupyterLab. A twin of each game, in this process, says where to click."""

import re

from playwright.sync_api import expect

import gamecore
from gamecore.draw.table import Focus, table_of
from gamecore.sillage.game import SILLAGE

TABLE = table_of(SILLAGE)
MARKUP = "panels => panels.map(panel => panel.outerHTML)"


def scene_of(game, picked=()):
    view = SILLAGE.view(game.state, game.player)
    return TABLE.scene(view, Focus(game.player, game.legal_moves(), picked))


def click_move(tab, game, move):
    """Make a move with the pointer alone: the card, then its target, then the new side."""
    for depth in range(3):
        picked = tuple(move.args[:depth])
        scene = scene_of(game, picked)
        on_top = [a for a in scene.areas if scene.area_at(a.x + a.w / 2, a.y + a.h / 2) == a]
        if last := next((area for area in on_top if area.move == move), None):
            return tab.click(scene, last.key)
        tab.click(scene, next(a.key for a in on_top if a.pick == tuple(move.args[: depth + 1])))
    raise AssertionError(f"{move} cannot be clicked")


def test_the_last_round_of_a_three_player_game_against_bots(lab):
    last = {"round": 5, "navis": 0, "won": [["solans"], ["blubs", "twiggs"]]}
    tab = lab.run(
        "import gamecore\n"
        "from gamecore.widgets.play.player import Player\n"
        "Player.pace = 0\n"
        f"game = gamecore.new('sillage', seed=5, position={last})\n"
        "gamecore.play(game, bots=[None, 'greedy', 'greedy'])"
    )
    twin, greedy = gamecore.new("sillage", seed=5, position=last), gamecore.bot("sillage", "greedy")
    tab.page.evaluate("localStorage.setItem('gamecore-speed', 'off')")  # or a click may end it
    typing_box = tab.page.get_by_label("or type")
    while not twin.over:
        move = greedy.choose(twin)
        if twin.player == 0:
            # The box suggests the first legal move, so it shows when the bots have finished.
            first = str(TABLE.move_label(twin.state, twin.legal_moves()[0]))
            expect(typing_box).to_have_attribute("placeholder", first)
            click_move(tab, twin, move)
        twin.play(move)
    tab.page.locator(".gc-go-on").click()  # the count waits to be read, even with motion off
    tab.sees(str(TABLE.result(twin.state)[0]))
    totals = ["Total", *(str(sum(won.values())) for won in twin.position()["won"])]
    expect(tab.page.locator(".gc-scores tr > :nth-last-child(2)")).to_have_text(totals)
    assert tab.is_drawn()


def test_a_covered_hand_is_neither_drawn_nor_in_the_page(lab):
    """Two games that differ only in their hands look the same until the cover is lifted."""
    hands = [["reactor", "rust"], ["orchard"], ["spy"]], [["fusion", "heist"], ["hive"], ["oath"]]
    # The cards are named by number, because the cell's own text is on the page too.
    cards = list(SILLAGE.bundled_pack().playable)
    cells = [
        "import gamecore\n"
        "cards = list(gamecore.new('sillage').pack.playable)\n"
        f"hands = [[cards[n] for n in hand] for hand in {[[*map(cards.index, h)] for h in deal]}]\n"
        "gamecore.play(gamecore.new('sillage', position={'phase': 'play', 'hands': hands}))"
        for deal in hands
    ]
    tab = lab.run(*cells)
    tab.sees("Hand the screen to Player 1, who then taps the board")
    tab.unfold()
    for name in ("Position in words", "Log"):
        tab.page.get_by_role("button", name=name).first.click()
    tab.wait_until(lambda: tab.is_drawn(0) and tab.is_drawn(1))
    tab.finish_drawing()
    first, second = (tab.canvas(n).evaluate("canvas => canvas.toDataURL()") for n in (0, 1))
    assert first == second

    def named():
        page = re.sub(r"data:[^\"]*", "", " ".join(tab.page.locator(".gc").evaluate_all(MARKUP)))
        words = set(re.findall(r"\w+", page.lower()))
        return words & {card for deal in hands for hand in deal for card in hand}

    assert named() == set()
    tab.press("Show my side")
    tab.sees("tap a card in your hand")
    tab.wait_until(lambda: named() == {"reactor", "rust"})
    tab.type_move("discard rust")
    tab.sees("Hand the screen to Player 2")
    tab.wait_until(lambda: named() == {"rust"})
