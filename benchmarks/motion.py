"""Frames a second while moves play out, in JupyterLab and on the site, with no graphics card.

Greedy bots play each game against themselves, at normal speed. The page notes the time of each
frame that it shows while the board moves, so the rate counts every stall, the kernel's included.
Give "lab" or "site" to measure only one. The aim is 30.
"""

import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import nbformat

from tests.browser.driver import PROJECTOR, SCREEN, Lab, Tab
from tests.site.hosting import awake, hosting, tablet_browser

BOARDS = {
    name: f"import gamecore\ngamecore.play(gamecore.new({name!r}, seed=7, **{json.dumps(setup)}),"
    f" bots=['greedy'] * {seats}, open_hands=True)"
    for name, setup, seats in (
        ("skies", {}, 1),
        ("stellarium", {}, 2),
        ("sillage", {"players": 4}, 4),
    )
}
SECONDS = 6
GAPS = """seconds => new Promise(resolve => {
  const gaps = [], end = performance.now() + 1000 * seconds;
  let last = null;
  const note = now => {
    const moving = gamecore.motion.reels.values().next().value;
    if (moving?.held) moving.skip();
    if (moving && last) gaps.push(now - last);
    last = moving ? now : null;
    if (now < end) requestAnimationFrame(note); else resolve(gaps);
  };
  requestAnimationFrame(note);
})"""


def measure(tab: Tab, title: str) -> None:
    tab.wait_until(tab.is_drawn)
    tab.canvas().scroll_into_view_if_needed()
    for screen in ("1366×768", "full screen"):
        if screen == "full screen":
            tab.page.set_viewport_size(PROJECTOR)
            tab.page.get_by_role("button", name="Full screen").first.click()
            tab.page.wait_for_timeout(1000)
        gaps = tab.page.evaluate(GAPS, SECONDS)
        rate, slow = 1000 / statistics.mean(gaps), statistics.quantiles(gaps, n=20)[-1]
        print(
            f"{title}, {screen}: {rate:.0f} frames/s; 95% within {slow:.0f} ms; {len(gaps)} frames"
        )
    tab.page.evaluate("document.exitFullscreen()")


def in_lab(folder: Path) -> None:
    with Lab(folder) as lab:
        for name, code in BOARDS.items():
            measure(lab.run(code), f"JupyterLab, {name}")
            lab.close_tabs()


def on_site(folder: Path) -> None:
    command = [sys.executable, "-m", "gamecore", "site", str(folder / "site")]
    for name, code in BOARDS.items():
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
        nbformat.write(notebook, folder / f"{name}.ipynb")
        command += ["--add", str(folder / f"{name}.ipynb")]
    subprocess.run(command, check=True)
    with hosting(folder) as url, tablet_browser() as browser:
        for name in BOARDS:
            tab = Tab(browser.new_page(viewport=SCREEN))
            tab.page.goto(f"{url}/site/class/{name}.html")
            awake(tab.page)
            measure(tab, f"site, {name}")
            tab.page.close()


if __name__ == "__main__":
    for place in sys.argv[1:] or ("lab", "site"):
        with tempfile.TemporaryDirectory() as scratch:
            {"lab": in_lab, "site": on_site}[place](Path(scratch))
