"""Real JupyterLab in Chromium, for the browser tests and the benchmarks.

with Lab(folder) as lab:
    tab = lab.run("import gamecore; gamecore.play('skies')")
    tab.click(scene, "die 0")
    tab.page.screenshot(path="board.png")

Loading JupyterLab costs most, so its page serves one notebook after another. A kernel comes
next: `tab.run` puts other cells in the same one.
"""

import io
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, contextmanager
from pathlib import Path

import nbformat
from PIL import Image
from playwright.sync_api import expect, sync_playwright

SCREEN = {"width": 1366, "height": 768}
TABLET = {"width": 820, "height": 1180}
PHONE = {"width": 390, "height": 664}
PROJECTOR = {"width": 1920, "height": 1080}
PATIENCE = 60
"""Seconds. Tests wait for states, so only a failure takes this long."""
expect.set_options(timeout=PATIENCE * 1000)

HAS_MANY_COLOURS = """canvas => {
  const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  const colours = new Set();
  return new Uint32Array(data.buffer).some(pixel => colours.add(pixel).size > 200);
}"""
SMALL_TEXT = """elements => elements.filter(element =>
  element.checkVisibility() && parseFloat(getComputedStyle(element).fontSize) < 12 &&
  (element.matches('input, select, textarea') ||
    [...element.childNodes].some(node => node.nodeValue?.trim()))
).map(element => element.outerHTML.slice(0, 200))"""
CONTROLS = ".gc :is(a, button, input, select, textarea, summary, [role=slider])"
NAMES_IN_SIGHT = """elements => elements
  .filter(element => element.checkVisibility({ visibilityProperty: true }))
  .map(element => element.matches('a, button, summary') ? element.textContent : element.tagName)"""
FRAMES_DRAWN = """async () => {
  const { _models } = [...gamecore.pages.values()].at(-1).widget_manager;
  for (const model of Object.values(_models)) await (await model).currentProcessing;
}"""
SET_CELLS = """sources => {
  const notebook = jupyterapp.shell.currentWidget.content.model.sharedModel;
  const old = notebook.cells.length;
  notebook.insertCells(old, sources.map(source => ({ cell_type: 'code', source })));
  notebook.deleteCellRange(0, old);
}"""
OPEN_NOTEBOOK = "async path => { await jupyterapp.commands.execute('docmanager:open', { path }) }"
CLOSE_NOTEBOOKS = """async () => {
  for (const widget of [...jupyterapp.shell.widgets('main')]) if (widget.context) widget.dispose();
  await jupyterapp.serviceManager.sessions.shutdownAll();
  localStorage.clear();
}"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("GAMECORE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, url, log, env=None):
    """Run a server until `url` answers, and stop it afterwards."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {"GAMECORE_AUTOSAVE": "off", **os.environ, "PATH": path, **(env or {})}
    with open(log, "w") as output:
        server = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(600):
            try:
                direct.open(url, timeout=60).close()
                break
            except OSError:
                assert server.poll() is None, Path(log).read_text()
                time.sleep(0.2)
        yield
    finally:
        server.terminate()
        try:
            server.wait(20)
        except subprocess.TimeoutExpired:
            server.kill()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        # No name resolves, so that nothing but our own server is ever asked.
        flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


class Tab:
    """One page, and the boards on it."""

    def __init__(self, page):
        self.page = page
        page.set_default_timeout(PATIENCE * 1000)

    def canvas(self, board=0):
        return self.page.locator("canvas.gc-canvas:visible").nth(board)

    def settle(self):
        """Wait for the answer to the last click: until then, a panel takes no other."""
        self.page.wait_for_selector(".gc-waiting", state="detached")
        self.page.evaluate("window.gamecore?.motion?.end()")  # or a click would only end it

    def finish_drawing(self):
        """Wait for the answer to the last click, and for the end of every animation before it."""
        self.settle()
        self.page.evaluate(FRAMES_DRAWN)

    def _within_canvas(self, scene, key, board):
        area = scene.area_named(key)
        assert area, f"no area {key!r} among {[area.key for area in scene.areas]}"
        self.settle()
        zoom = self.canvas(board).evaluate("canvas => canvas.clientWidth") / scene.width
        return {"x": area.box.centre[0] * zoom, "y": area.box.centre[1] * zoom}

    def place(self, scene, key, board=0):
        """Where an area is on the screen. `scene` is the same scene, built by the test."""
        within = self._within_canvas(scene, key, board)
        self.canvas(board).scroll_into_view_if_needed()
        box = self.canvas(board).bounding_box()
        return box["x"] + within["x"], box["y"] + within["y"]

    def point(self, scene, key, board=0):
        self.page.mouse.move(*(where := self.place(scene, key, board)))
        return where

    def click(self, scene, key, board=0, **options):
        self.canvas(board).click(position=self._within_canvas(scene, key, board), **options)

    def tap(self, scene, key, board=0):
        """With a finger, which has no hover. A move takes two taps."""
        self.canvas(board).tap(position=self._within_canvas(scene, key, board))

    def press(self, label):
        self.settle()
        self.page.get_by_role("button", name=label, exact=True).first.click()

    def unfold(self, panel=0):
        """Open what a panel keeps under More, unless it is open."""
        self.settle()
        more = self.page.locator(".gc-more:visible").nth(panel)
        if "gc-open" not in more.get_attribute("class"):
            more.click()
            expect(more).to_have_class(re.compile("gc-open"))
        return self

    def type_move(self, text):
        """As someone on the keyboard does, for whom the box shows once they have pressed Tab."""
        self.settle()
        self.page.locator(".gc-more:visible").first.press("Tab")
        box = self.page.locator(".gc-move-box input:visible").first
        box.fill(text)
        box.press("Enter")

    def controls(self):
        """What the widgets show that can be pressed, ticked, chosen or typed in, by name."""
        return self.page.locator(CONTROLS).evaluate_all(NAMES_IN_SIGHT)

    def sees(self, text):
        """Wait until a widget shows this text."""
        shown = self.page.locator(".gc").get_by_text(text).locator("visible=true")
        expect(shown.first).to_be_visible()

    def pixels(self, board=0):
        return Image.open(io.BytesIO(self.canvas(board).screenshot())).convert("RGB")

    def is_drawn(self, board=0):
        """False for a blank canvas, or one with only its background."""
        return self.canvas(board).evaluate(HAS_MANY_COLOURS)

    def small_text(self):
        """The widgets' visible texts and fields whose type is under 12 pixels."""
        return self.page.locator(".gc *").evaluate_all(SMALL_TEXT)

    def wait_until(self, condition, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "the page never got there"
            self.page.wait_for_timeout(100)

    def command(self, name):
        """Run a JupyterLab command, such as "notebook:run-all-cells"."""
        self.page.evaluate("name => { window.jupyterapp.commands.execute(name) }", name)

    def run_all(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        self.page.evaluate(
            "async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }"
        )

    def run(self, *cells):
        """Replace the notebook's cells and run them, in the same kernel."""
        self.page.evaluate(SET_CELLS, list(cells))
        self.run_all()
        self.scroll_to()
        return self

    def save(self):
        self.page.evaluate("async () => { await jupyterapp.commands.execute('docmanager:save') }")

    def scroll_to(self, widget=0):
        """Bring the top of a widget to the top of the notebook."""
        self.page.locator(".gc").nth(widget).evaluate("element => element.scrollIntoView()")


class Lab(ExitStack):
    """A JupyterLab that serves `folder` on 127.0.0.1, and a browser to visit it."""

    def __init__(self, folder, *, dark=False, env=None, browser=None):
        super().__init__()
        self.folder, self._dark, self._env = Path(folder), dark, env or {}
        self.browser = browser
        self._pages, self._shared, self._spare = [], None, None

    def __enter__(self):
        home, port, self._token = self.folder / ".lab", free_port(), secrets.token_hex(8)
        self.url = f"http://127.0.0.1:{port}"
        settings = home / "lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True, exist_ok=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        theme = {"theme": f"JupyterLab {'Dark' if self._dark else 'Light'}"}
        (settings / "themes.jupyterlab-settings").write_text(json.dumps(theme))
        command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
        command += [
            "--ip=127.0.0.1",
            f"--port={port}",
            f"--IdentityProvider.token={self._token}",
            f"--ServerApp.root_dir={self.folder}",
            "--ServerApp.jpserver_extensions=jupyter_lsp=False",  # it searches for node's modules
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        env = {"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_RUNTIME_DIR": str(home), **self._env}
        self.enter_context(serving(command, f"{self.url}/api", home / "log", env))
        self.browser = self.browser or self.enter_context(chromium())
        return self

    def open(self, path, *, fresh=False, viewport=SCREEN, has_touch=True, **context):
        """A notebook under the folder, not yet run. `context` goes to Playwright.

        Ask for a `fresh` page to tamper with it, or to listen to it.
        """
        usual = has_touch and not (fresh or context)
        if usual and self._spare:
            page, self._spare = self._spare, None
            page.set_viewport_size(viewport)
            page.evaluate(OPEN_NOTEBOOK, str(path))
        else:
            page = self.browser.new_context(viewport=viewport, has_touch=has_touch, **context)
            page = page.new_page()
            address = f"{self.url}/lab/workspaces/{secrets.token_hex(4)}/tree/{path}"
            page.goto(f"{address}?token={self._token}", timeout=PATIENCE * 1000)
            self._shared = self._shared or (page if usual else None)
        self._pages.append(page)
        return Tab(page)

    def run(self, *cells, **context):
        """A new notebook with these cells, run, with its first widget in view."""
        name = f"test-{secrets.token_hex(4)}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        tab = self.open(name, **context)
        tab.run_all()
        tab.scroll_to()
        return tab

    def close_tabs(self):
        """Close the notebooks, stop their kernels, and forget what the browser kept."""
        pages, self._pages = self._pages, []
        for page in pages:
            page.wait_for_function("window.jupyterapp")
            page.evaluate(CLOSE_NOTEBOOKS)
            if page is self._shared:
                page.mouse.move(0, 0)
                self._spare = page
            else:
                page.context.close()
