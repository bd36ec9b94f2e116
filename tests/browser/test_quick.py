"""What only a browser can see, in brief: a blank board, a lost click, a page that is reloaded."""

import gamecore

GAMES = ["skies", "stellarium", "sillage"]
AN_OLD_IPAD = "delete AbortSignal.any"


def test_each_board_is_drawn_takes_a_click_and_outlives_a_reload(lab):
    cells = [f"({name} := gamecore.play(gamecore.new({name!r}, seed=1)))" for name in GAMES]
    tab = lab.run("import gamecore", *cells, fresh=True)
    for board in range(len(GAMES)):
        tab.scroll_to(board)
        tab.wait_until(lambda board=board: tab.is_drawn(board))
    assert tab.controls().count("Français") == 1

    tab.save()
    tab.page.add_init_script(AN_OLD_IPAD)
    tab.page.reload()
    # On a busy machine JupyterLab gives up on an output before it has heard from the kernel.
    tab.page.wait_for_function("window.gamecore?.pages.size === 3")
    tab.run("skies").wait_until(tab.is_drawn)
    tab.click(gamecore.play(gamecore.new("skies", seed=1)).board.scene, "base B2")
    tab.sees("Pick one of your dice first")
