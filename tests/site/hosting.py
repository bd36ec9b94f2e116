"""A built site on a plain static host, as a tablet in the room sees it."""

import re
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.browser.driver import find_chromium, free_port, serving

LAPTOP = "laptop.test"
"""Unlike localhost, a browser does not trust it: no service worker, and no shared memory."""


@contextmanager
def hosting(folder, log):
    port = free_port()
    command = [sys.executable, "-m", "http.server", str(port), "-b", "127.0.0.1", "-d", folder]
    with serving(command, f"http://127.0.0.1:{port}", log):
        yield f"http://{LAPTOP}:{port}"


@contextmanager
def tablet_browser():
    flags = ["--disable-gpu", "--disable-background-networking", "--no-proxy-server"]
    flags.append(f"--host-resolver-rules=MAP {LAPTOP} 127.0.0.1, MAP * ~NOTFOUND")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=flags)


def awake(page):
    """Wait until every cell has run, and check that none failed."""
    page.wait_for_selector("#status:is(.awake, .failed)", state="attached", timeout=300_000)
    assert page.locator("#status").get_attribute("class") == "awake"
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
