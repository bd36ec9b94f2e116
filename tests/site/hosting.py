"""A built site on a plain static host, as a tablet in the room sees it."""

import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import find_chromium

GAMECORE = [sys.executable, "-m", "gamecore"]
LAPTOP = "laptop.test"
"""Unlike localhost, a browser does not trust it: no service worker, and no shared memory."""


def command(*words):
    return subprocess.check_output([*GAMECORE, *words], text=True)


class PlainHost(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, host=PlainHost):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://{LAPTOP}:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def tablet_browser():
    flags = ["--disable-gpu", "--disable-background-networking", "--no-proxy-server"]
    flags.append(f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1, MAP * ~NOTFOUND")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def failure(page):
    """Wait until the page has woken or given up. Gives its reason in that case."""
    page.wait_for_selector("#status:is(.awake, .failed)", state="attached", timeout=300_000)
    return page.locator("#status .failed").text_content()


def awake(page):
    """Wait until every cell has run, and check that none failed."""
    assert not failure(page)
    assert page.locator(".broken").all_inner_texts() == [], page.url
    expect(page.locator(".gc:visible").first).to_be_visible()
    fault = re.compile(r"gamecore \(|Error displaying widget|model not found")
    expect(page.get_by_text(fault).locator("visible=true")).to_have_count(0)


def follow(page, url):
    """Go to a page of the site as a link does, which keeps the kernel."""
    click = """url => {
        const main = document.querySelector("main"), link = document.createElement("a");
        link.href = url;
        main.append(link);
        main.id = "leaving";
        link.click();
    }"""
    page.evaluate(click, url)
    page.wait_for_selector("#leaving", state="detached")
