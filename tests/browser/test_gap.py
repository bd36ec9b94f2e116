"""The rulebook's gap example in JupyterLab, by clicks and then by keys."""

from gamecore.stellarium import gap_explorer
from tests.browser.driver import SCREEN


def test_the_gap_example(lab):
    start = {"fragments": {"gas": 1}, "dice": {"water": 1, "gas": 1}}
    scene = gap_explorer({"gas": 3}, **start).board.scene
    tab = lab.run(f"import gamecore.stellarium as s; s.gap_explorer({{'gas': 3}}, **{start})")
    tab.wait_until(tab.is_drawn)
    tab.click(scene, "water 6")
    tab.click(scene, "gas 4")
    tab.sees("Water 6. Gas 4: gap 2, needs 3.")
    tab.click(scene, "gas +1")
    tab.sees("goes from 1 to 4, so it cannot show 5")
    before = tab.pixels()
    tab.click(scene, "gas -1")
    tab.sees("your opponent goes from 1 to 2. The test is passed.")
    tab.wait_until(lambda: tab.pixels() != before)

    tab.scroll_to()
    box = tab.page.locator(".gc").first.bounding_box()
    assert box["y"] + box["height"] < SCREEN["height"] - 30  # above the status bar

    tab.unfold()
    tab.page.get_by_role("slider").last.press("ArrowRight")
    tab.sees("Gas 3: gap 3, needs 4.")
    tab.page.get_by_label("Water die").press("ArrowDown")
    tab.page.get_by_role("button", name="Roll 1,000").press("Enter")
    tab.sees("of 1,000 passed")
    tab.sees("13/32 (40.6%)")  # 2 + 3 + 4 + 4 of the 32 rolls, for water 5 to 8
