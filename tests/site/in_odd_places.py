"""The site on hosts that are not ours, in Firefox, and where it may keep nothing."""

import itertools
import json
import re
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from http import HTTPStatus
from pathlib import Path

import pytest
import websocket
from playwright.sync_api import expect

from tests.browser.driver import HAS_MANY_COLOURS, Tab, free_port, serving
from tests.site.hosting import PlainHost, awake, failure, hosting

NGINX = """daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  include /etc/nginx/mime.types; default_type application/octet-stream; access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .; server {{ listen 127.0.0.1:{port}; root {root}; }}
}}"""
DENY_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })"""


@contextmanager
def firefox(profile):
    """Gives a function that sends it a command of WebDriver BiDi, which Playwright cannot."""
    port, numbers = free_port(), itertools.count()
    profile.mkdir()
    # It finds no host by name, and so can reach only our server.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    program = shutil.which("firefox-esr") or "firefox"
    words = [program, "--headless", "--profile", profile, f"--remote-debugging-port={port}"]
    with subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as browser:
        try:
            assert any(b"BiDi listening" in line for line in browser.stderr)
            options = {"suppress_origin": True, "http_no_proxy": ["127.0.0.1"]}
            line = websocket.create_connection(f"ws://127.0.0.1:{port}/session", **options)

            def send(method, **params):
                line.send(json.dumps({"id": next(numbers), "method": method, "params": params}))
                return json.loads(line.recv())["result"]

            with closing(line):
                send("session.new", capabilities={})
                yield send
        finally:
            browser.terminate()


def test_firefox_on_stock_nginx(folder, tmp_path):
    url = f"http://127.0.0.1:{(port := free_port())}/"
    (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, root=folder))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    nginx = [program, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]
    with serving(nginx, url, tmp_path / "log"), firefox(tmp_path / "profile") as send:
        tab = {"context": send("browsingContext.getTree")["contexts"][0]["context"]}

        def once_true(script):
            for _ in range(600):
                reply = send("script.evaluate", expression=script, target=tab, awaitPromise=False)
                if value := reply.get("result", {}).get("value"):
                    return value
                time.sleep(0.5)
            pytest.fail(f"never true: {script}")

        drawn = f"({HAS_MANY_COLOURS})(document.querySelector('canvas.gc-canvas'))"
        for page in ("skies/00_first_game.html", "skies/play.code.html"):
            send("browsingContext.navigate", url=url + page, wait="interactive", **tab)
            ended = once_true("document.querySelector('#status:is(.awake, .failed)').className")
            assert ended == "awake" and once_true(drawn)


class AwkwardHost(PlainHost):
    """It takes ".html" off addresses and links, knows no .wasm, and drops each archive once."""

    extensions_map = {".wasm": "application/octet-stream"}  # noqa: RUF012
    dropped = set()  # noqa: RUF012

    def do_GET(self):
        page = Path(self.translate_path(self.path) + ".html")
        if self.path.endswith(".html"):
            self.answer(HTTPStatus.MOVED_PERMANENTLY, b"", Location=self.path[: -len(".html")])
        elif page.is_file():
            self.answer(HTTPStatus.OK, page.read_bytes().replace(b'.html"', b'"'))
        elif self.path.endswith((".zip", ".wasm", ".asm.js")) and self.path not in self.dropped:
            self.dropped.add(self.path)
            self.answer(HTTPStatus.OK, b"PK", length=1000)
        else:
            super().do_GET()

    def answer(self, status, body, length=None, **headers):
        self.send_response(status)
        headers |= {"Content-Type": "text/html", "Content-Length": length or len(body)}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


def test_an_awkward_host_and_no_storage(tablet, folder):
    with hosting(folder, AwkwardHost) as url, closing(tablet.new_page()) as page:
        tab, kernels = Tab(page), []
        page.add_init_script(DENY_STORAGE)
        page.on("worker", lambda worker: kernels.append(worker))
        page.goto(f"{url}/index.html")
        page.get_by_role("link", name="Two <b>rooms</b>").click()
        awake(page)
        tab.type_move("use B2")
        tab.sees("will not keep it")
        assert page.url.endswith("two-rooms") and len(kernels) == 1


@pytest.mark.parametrize("lost", [r"first-\w+\.zip", r"pyodide\.asm\.wasm", r"bundle\.js"])
def test_a_file_that_the_host_lacks_is_named_at_once(tablet, folder, lost):
    class Forgetful(PlainHost):
        def send_head(self):
            return self.send_error(404) if re.search(lost, self.path) else super().send_head()

    with hosting(folder, Forgetful) as url, closing(tablet.new_page()) as page:
        page.goto(f"{url}/skies/play.html")
        expect(page.locator("#status.failed")).to_be_visible()
        assert re.search(f"host does not give {lost}", failure(page))


def test_the_first_board_does_not_wait_for_the_rest(tablet, folder):
    class WithoutTheRest(PlainHost):
        def send_head(self):
            return self.send_error(404) if "/rest-" in self.path else super().send_head()

    with hosting(folder, WithoutTheRest) as url, closing(tablet.new_page()) as page:
        page.goto(f"{url}/skies/01_board_and_goal.html")
        awake(page)
        assert page.locator(".gc-wrong").count() == 0


def test_two_sites_on_one_host_keep_their_work_apart(tablet, folder, tmp_path):
    for name in ("year7", "year8"):
        (tmp_path / name).symlink_to(folder)
    work = {"attempts": [{"exercise": "skies/guided-game", "solved": True}]}
    with hosting(tmp_path) as url, closing(tablet.new_page()) as page:
        page.goto(f"{url}/year7/fr/teachers.html")
        page.evaluate("text => gamecoreStored.set('work/a.json', text)", json.dumps(work))
        page.goto(f"{url}/year7/")
        expect(page.locator(".so-far:visible")).to_have_text(["✓"])
        page.goto(f"{url}/year8/")
        assert page.evaluate("gamecoreStored.solvedSoFar().size") == 0
