import os

import pytest

from tests.browser.driver import Lab, chromium, find_chromium


@pytest.fixture(scope="session")
def browser():
    """The one Chromium of this process: Playwright cannot be started twice."""
    if find_chromium() is None:
        message = "No Chromium on PATH: install it, or set GAMECORE_CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    with chromium() as started:
        yield started


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("lab"), browser=browser) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.close_tabs()
