"""The static site, beside a bare JupyterLite notebook with one button, and beside JupyterLab.

Both sites are served by `http.server`, uncompressed, to a browser with an empty cache. The bare
notebook has the same Pyodide and the same IPython and ipywidgets, as source, and nothing of ours.
Give a number of rounds; the default is 3.
"""

import hashlib
import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from itertools import islice
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from playwright.sync_api import Page

import gamecore
from benchmarks.clicks import CLICKS, lags
from gamecore.site import downloads, python, runtime
from tests.browser.driver import SCREEN, Lab, Tab
from tests.site.hosting import awake, failure, follow, hosting, tablet_browser

FIRST, NEXT = "skies/01_board_and_goal.html", "skies/02_dice_and_descent.html"
BOARD = "import gamecore\ngamecore.play(gamecore.new('skies', seed=7, threat=1), open_hands=True)"
ONLY_OURS = re.compile("numpy|pydantic|annotated|typing_insp|anyw|psyg|ipycanvas|charset|platformd")
ASKED_FOR = ("comm", "ipykernel", "ipython", "jedi", "micropip", "piplite", "pyodide-kernel")
DRAWN = """() => {
  const canvas = document.querySelector("canvas.gc-canvas");
  return canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data[3];
}"""
RUN_ALL = """async () => {
  await jupyterapp.shell.currentWidget.sessionContext.ready;
  jupyterapp.commands.execute("notebook:run-all-cells");
}"""


def notebook(path: Path, code: str) -> Path:
    made = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)])
    made.metadata.kernelspec = {"name": "python", "display_name": "Python"}
    nbformat.write(made, path)
    return path


def build_bare(folder: Path) -> None:
    button = notebook(folder.parent / "bare.ipynb", "import ipywidgets\nipywidgets.Button()")
    shutil.copytree(runtime.jupyterlite("--apps=notebooks"), folder)
    (folder / "files").mkdir(exist_ok=True)
    shutil.copy(button, folder / "files")
    listed = {"name": button.name, "path": button.name, "type": "notebook", "writable": True}
    (folder / "api/contents").mkdir(parents=True, exist_ok=True)
    (folder / "api/contents/all.json").write_text(json.dumps({"content": [listed]}))
    shutil.copytree(downloads.pyodide(), home := folder / "pyodide")
    libraries = {n: data for n, data in runtime.libraries().items() if not ONLY_OURS.match(n)}
    lock = json.loads((home / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    # The kernel would fetch these from the web unless the lock named them.
    for name, contents in ({name: {} for name in ASKED_FOR} | {"all": libraries}).items():
        (home / f"{name}.zip").write_bytes(archive := python.zipped(contents))
        entry = {"name": name, "version": "0", "file_name": f"{name}.zip", "install_dir": "site"}
        entry |= {"sha256": hashlib.sha256(archive).hexdigest(), "package_type": "package"}
        lock["packages"][name] = entry | {"depends": [], "imports": []}
    (home / "pyodide-lock.json").write_text(json.dumps(lock))
    options = {"packages": list(lock["packages"]), "convertNullToNone": True}
    kernel = {"pyodideUrl": "./pyodide/pyodide.mjs", "loadPyodideOptions": options}
    config = json.loads((folder / "jupyter-lite.json").read_bytes())
    config["jupyter-config-data"] |= {
        "exposeAppInBrowser": True,
        "contentsAllJsonFile": "all.json",
        "litePluginSettings": {f"{runtime.KERNEL}:kernel": kernel | {"disablePyPIFallback": True}},
    }
    (folder / "jupyter-lite.json").write_text(json.dumps(config))


def bare_button(page: Page, url: str) -> float:
    start = time.perf_counter()
    page.goto(f"{url}/bare/notebooks/index.html?path=bare.ipynb")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.sessionContext")
    page.evaluate(RUN_ALL)
    page.wait_for_selector(".jupyter-button")
    return time.perf_counter() - start


def median_click(tab: Tab) -> float:
    return statistics.median(islice(lags(tab, gamecore.new("skies", seed=7, threat=1)), CLICKS))


def our_lessons(page: Page, url: str, host: Path) -> dict[str, float]:
    asked: set[str] = set()
    page.context.on("request", lambda request: asked.add(unquote(urlsplit(request.url).path)))
    figures, start = {}, time.perf_counter()
    page.goto(f"{url}/site/{FIRST}")
    page.wait_for_function(DRAWN, polling=50)
    figures["first live board, s"] = time.perf_counter() - start
    fetched = [host / path[1:] for path in asked if path.startswith("/site/")]
    figures["fetched by then, MB"] = sum(path.stat().st_size for path in fetched) / 1e6
    awake(page)
    start = time.perf_counter()
    follow(page, f"{url}/site/{NEXT}")
    page.wait_for_function(DRAWN, polling=50)
    figures["next lesson's first board, s"] = time.perf_counter() - start
    awake(page)
    figures["next lesson's last cell, s"] = time.perf_counter() - start
    return figures


def bot_lesson(page: Page, url: str) -> float:
    page.goto(f"{url}/site/write_your_own_bot.code.html")
    assert not failure(page)
    start = time.perf_counter()
    page.get_by_role("button", name="Run all").click()
    page.get_by_role("link", name="Download my bot").wait_for()
    return time.perf_counter() - start


def main(host: Path, rounds: int) -> None:
    board = notebook(host / "board.ipynb", BOARD)
    command = [sys.executable, "-m", "gamecore", "site", host / "site", "--add", board]
    subprocess.run(command, check=True)
    build_bare(host / "bare")
    taken = defaultdict(list)
    with hosting(host) as url, tablet_browser() as browser:
        for number in range(rounds):
            (page := browser.new_page(viewport=SCREEN)).set_default_timeout(300_000)
            taken["bare notebook's button, s"].append(bare_button(page, url))
            page.close()
            (page := browser.new_page(viewport=SCREEN)).set_default_timeout(300_000)
            for name, figure in our_lessons(page, url, host).items():
                taken[name].append(figure)
            if number == 0:
                follow(page, f"{url}/site/class/board.html")
                awake(page)
                taken["click on the site, ms"].append(median_click(Tab(page)))
                page.set_default_timeout(900_000)
                taken["the bot lesson in the editor, s"].append(bot_lesson(page, url))
            page.close()
    with Lab(host, env={"GAMECORE_AUTOSAVE": str(host / "saves")}) as lab:
        taken["click in JupyterLab, ms"].append(median_click(lab.run(BOARD)))
    median = {name: statistics.median(figures) for name, figures in taken.items()}
    for name, figure in median.items():
        print(f"{name}: {figure:.1f}")
    first = median["first live board, s"] / median["bare notebook's button, s"]
    click = median["click on the site, ms"] / median["click in JupyterLab, ms"]
    print(f"first board over bare: {first:.2f} (aim 0.5); click over lab: {click:.2f} (aim 1.5)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 3)
