"""Real JupyterLab in Chromium, for the browser tests and the benchmarks.

with Lab(folder) as lab:
    tab = lab.run("import gamecore; gamecore.play('skies')")
    tab.click(scene, "die 0")
    tab.page.screenshot(path="board.png")
"""

import io
import json
import os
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
expect.set_options(timeout=30_000)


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
        page.set_default_timeout(60_000)

    def canvas(self, board=0):
        return self.page.locator("canvas.gc-canvas:visible").nth(board)

    def settle(self):
        """Wait for the answer to the last click: until then, a panel takes no other."""
        self.page.wait_for_selector(".gc-waiting", state="detached")

    def place(self, scene, key, board=0):
        """Where an area is on the screen. `scene` is the same scene, built by the test."""
        area = scene.area_named(key)
        assert area, f"no area {key!r} among {[area.key for area in scene.areas]}"
        self.settle()
        self.canvas(board).scroll_into_view_if_needed()
        box = self.canvas(board).bounding_box()
        zoom = box["width"] / scene.width
        x, y = area.x + area.w / 2, area.y + area.h / 2
        return box["x"] + x * zoom, box["y"] + y * zoom

    def point(self, scene, key, board=0):
        self.page.mouse.move(*(where := self.place(scene, key, board)))
        return where

    def click(self, scene, key, board=0):
        self.page.mouse.click(*self.point(scene, key, board))

    def tap(self, scene, key, board=0):
        """With a finger, which has no hover. A move takes two taps."""
        self.page.touchscreen.tap(*self.place(scene, key, board))

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).first.click()

    def sees(self, text):
        """Wait until a widget shows this text."""
        shown = self.page.locator(".gc").get_by_text(text).locator("visible=true")
        expect(shown.first).to_be_visible()

    def pixels(self, board=0):
        return Image.open(io.BytesIO(self.canvas(board).screenshot())).convert("RGB")

    def is_drawn(self, board=0):
        """False for a blank canvas, or one with only its background."""
        return len(self.pixels(board).getcolors(10**7)) > 200

    def wait_until(self, condition, seconds=30):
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

    def scroll_to(self, widget=0):
        """Bring the top of a widget to the top of the notebook."""
        self.page.locator(".gc").nth(widget).evaluate("element => element.scrollIntoView()")


class Lab(ExitStack):
    """A JupyterLab that serves `folder` on 127.0.0.1, and a browser to visit it."""

    def __init__(self, folder, *, dark=False, env=None):
        super().__init__()
        self.folder, self._dark, self._env = Path(folder), dark, env or {}
        self._pages = []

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
            "--LabApp.expose_app_in_browser=True",
            "--LabApp.extension_manager=readonly",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        ]
        env = {"JUPYTER_CONFIG_DIR": str(home), "JUPYTER_RUNTIME_DIR": str(home), **self._env}
        self.enter_context(serving(command, f"{self.url}/api", home / "log", env))
        self.browser = self.enter_context(chromium())
        return self

    def open(self, path, **context):
        """A notebook under the folder, not yet run. `context` goes to Playwright."""
        page = self.browser.new_context(**{"viewport": SCREEN, **context}).new_page()
        workspace = secrets.token_hex(4)
        page.goto(f"{self.url}/lab/workspaces/{workspace}/tree/{path}?token={self._token}")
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
        """Close the pages, and stop their kernels."""
        for page in self._pages:
            page.evaluate("async () => { await jupyterapp.serviceManager.sessions.shutdownAll() }")
            page.context.close()
        self._pages.clear()
