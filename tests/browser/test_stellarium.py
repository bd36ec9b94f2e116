"""Stellarium in real JupyterLab. A twin of each game, in this process, says where to click."""

from PIL import ImageChops
from playwright.sync_api import expect

import gamecore
from gamecore.draw.table import Focus, table_of
from gamecore.stellarium.game import STELLARIUM

TABLE = table_of(STELLARIUM)


def click_move(tab, game, move, picked=()):
    """Make a move with the pointer alone: on the board, by a button, or through a pick."""
    view = STELLARIUM.view(game.state, game.player)
    focus = Focus(game.player, game.legal_moves(), picked)
    scene = TABLE.scene(view, focus)
    if area := next((area for area in scene.areas if area.move == move), None):
        return tab.click(scene, area.key)
    if button := next((b for b in TABLE.buttons(view, focus) if b.move == move), None):
        return tab.press(str(button.label))
    assert not picked, f"{move} cannot be clicked"
    leads = (a for a in scene.areas if a.pick and f" {a.pick[1]} " in f" {move} ")
    area = next(leads)
    tab.click(scene, area.key)
    return click_move(tab, game, move, area.pick)


def test_the_gap_example_then_the_cover(lab):
    options = {"seed": 40, "position": {"turn": 1}}
    twin = gamecore.new("stellarium", **options)
    tab = lab.run(f"import gamecore; gamecore.play(gamecore.new('stellarium', **{options}))")
    tab.press("Show my side")
    for move, shown in [
        ("create anvil", "still lack 1 metal"),
        ("life nimbus", "Gaps asked: 3 gas"),
        ("ready", "Water 6 and gas 4 make a gap of 2"),
        ("spend gas +1 board", "cannot show 5"),
        ("spend gas -1 board", "Player 2 now has 2 gas"),
        ("settle", "Player 1 earns 1 affinity token"),
    ]:
        click_move(tab, twin, move)
        tab.sees(shown)
        if move in twin.legal_moves():
            twin.play(move)
    tab.press("Hide my side")
    tab.sees("Hand the screen to Player 2")
    assert tab.is_drawn()


def test_a_board_drawn_in_patches_is_the_board_drawn_whole(lab):
    twin, greedy = gamecore.new("stellarium", seed=9), gamecore.bot("stellarium", "greedy")
    tab = lab.run(
        "import gamecore; gamecore.play(gamecore.new('stellarium', seed=9), open_hands=True)"
    )
    tab.wait_until(tab.is_drawn)
    tab.unfold()
    # Typed, because a pointer that leaves the board has it drawn whole.
    for _ in range(30):
        move, box = greedy.choose(twin), tab.page.get_by_label("or type")
        if not TABLE.plays_itself(twin.state, twin.legal_moves()):
            box.fill(move)
            box.press("Enter")
            expect(box).to_have_value("")
        twin.play(move)
    tab.press("Log")
    tab.finish_drawing()
    patched = tab.pixels()

    tab.canvas().evaluate("canvas => canvas.getContext('2d').clearRect(0, 0, 9999, 9999)")
    tab.canvas().dispatch_event("mouseout")
    tab.wait_until(tab.is_drawn)
    gap = ImageChops.difference(patched, tab.pixels())
    assert max(top for _, top in gap.getextrema()) <= 32, "more than the smoothing of edges"


def test_the_end_of_a_game_against_a_bot(lab):
    whole, greedy = gamecore.new("stellarium", seed=9), gamecore.bot("stellarium", "greedy")
    turns = {}
    while not whole.over:
        turns.setdefault(whole.state.turn, whole.position())
        whole.play(greedy.choose(whole))
    options = {"seed": 9, "position": turns[whole.state.turn - 3]}
    tab = lab.run(
        "import gamecore\n"
        "from gamecore.widgets.play.player import Player\n"
        "Player.pace = 0\n"
        f"gamecore.play(gamecore.new('stellarium', **{options}), bots=[None, 'greedy'])"
    )
    twin = gamecore.new("stellarium", **options)
    typing_box = tab.page.get_by_label("or type")
    while not twin.over:
        move, moves = greedy.choose(twin), twin.legal_moves()
        if twin.player == 0 and not TABLE.plays_itself(twin.state, moves):
            # The box suggests the first legal move, so it shows when the bot has finished.
            first = str(TABLE.move_label(STELLARIUM.view(twin.state, 0), moves[0]))
            expect(typing_box).to_have_attribute("placeholder", first)
            click_move(tab, twin, move)
        twin.play(move)
    tab.sees(str(TABLE.result(twin.state)[0]))
    totals = tab.page.locator(".gc-scores tr > :last-child")
    expect(totals).to_have_text(["Total", *map(str, STELLARIUM.scores(twin.state))])
