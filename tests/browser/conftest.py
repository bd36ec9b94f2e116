import os

import pytest

from tests.browser.driver import Lab, find_chromium


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    if find_chromium() is None:
        message = "No Chromium on PATH: install it, or set GAMECORE_CHROMIUM."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(message)
    with Lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture
def lab(server):
    yield server
    server.close_tabs()
