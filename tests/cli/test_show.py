"""The server of `gamecore show`, with no browser: its files, its token and its kernels."""

import base64
import socket
import sys
import time
import urllib.error
import urllib.request

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gamecore.cli.voila_server import _header
from tests.browser.driver import free_port, serving

IMPATIENT = (
    "import sys, gamecore.cli as cli, gamecore.cli.voila_server as server;"
    "server.UNCLAIMED_SECONDS = 1; sys.exit(cli.main())"
)


@pytest.fixture(scope="module")
def shown(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("shown"), free_port()
    cells = [new_markdown_cell('<img src="mine.png">'), new_code_cell("print(6 * 7, 'boards')")]
    notebook = new_notebook(cells=cells, metadata={"gamecore": {"show_code": True}})
    nbformat.write(notebook, folder / "my.ipynb")
    for name in ("mine.png", "private.png"):
        (folder / name).write_bytes(base64.b64decode("iVBORw0KGgo="))
    command = [sys.executable, "-c", IMPATIENT, "show", folder / "my.ipynb", "--no-browser"]
    command += ["--", f"--port={port}", "--Voila.ip=127.0.0.1", "--no-browser", "--token=sesame"]
    with serving(command, f"http://127.0.0.1:{port}/login", folder / "log"):
        yield port, folder / "log"


def fetch(port, path):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(f"http://127.0.0.1:{port}{path}") as reply:
            return reply.read()
    except urllib.error.HTTPError as error:
        return error.code


def wait_for(log, text, count):
    deadline = time.monotonic() + 60
    while log.read_text().count(text) < count:
        assert time.monotonic() < deadline, log.read_text()
        time.sleep(0.1)


def test_only_what_the_notebook_names_is_served_and_only_with_the_token(shown):
    port, log = shown
    assert f"http://127.0.0.1:{port}/?token=sesame" in log.read_text()
    assert fetch(port, "/voila/files/mine.png?token=sesame").startswith(b"\x89PNG")
    assert fetch(port, "/voila/files/private.png?token=sesame") == 403
    assert b"password" in fetch(port, "/voila/files/mine.png")


def test_a_page_left_while_it_loads_leaves_no_kernel(shown):
    port, log = shown
    with socket.create_connection(("127.0.0.1", port)) as visitor:
        visitor.sendall(b"GET /?token=sesame HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        wait_for(log, "Kernel started", 1)
    wait_for(log, "Kernel shutdown", 1)
    page = fetch(port, "/?token=sesame")  # whole, but its script never runs
    assert b"42 boards" in page and b">print<" in page  # it asks for its code to be shown
    wait_for(log, "Kernel shutdown", 2)
    assert "Traceback" not in log.read_text()


def test_a_lesson_leads_back_and_to_its_translation(tmp_path):
    for name in ("00_start_here", "go/01_a", "go/02_b"):
        for path in (tmp_path / f"{name}.ipynb", tmp_path / f"fr/{name}.ipynb"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch()
    assert _header(tmp_path, "fr/go/02_b.ipynb", "fr").split(" · ") == [
        "[← Leçon précédente](01_a.ipynb)",
        "[Toutes les leçons](../00_start_here.ipynb)",
        "[English](../../go/02_b.ipynb?language=en)",
    ]
    french = "[Français](fr/00_start_here.ipynb?language=fr)"
    assert _header(tmp_path, "00_start_here.ipynb", "en") == french
    assert _header(tmp_path, None, "fr") == "[English](?language=en)"


@pytest.mark.slow
def test_the_boards_follow_the_language_switch_which_is_remembered(tmp_path):
    speaks = "from gamecore.words.text import language; print('boards-in-' + language())"
    for path in (tmp_path / "00_start_here.ipynb", tmp_path / "fr/00_start_here.ipynb"):
        path.parent.mkdir(exist_ok=True)
        nbformat.write(new_notebook(cells=[new_code_cell(speaks)]), path)
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = [sys.executable, "-m", "gamecore", "show", tmp_path, "--no-browser", "--lang=fr"]
    handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
    visitor = urllib.request.build_opener(*handlers)
    with serving([*command, f"--port={port}"], f"{url}/voila/tree", tmp_path / "log"):
        assert b"boards-in-fr" in visitor.open(url).read()
        english = f"{url}/voila/render/00_start_here.ipynb?language=en"
        assert b"boards-in-en" in visitor.open(english).read()
        assert b"boards-in-en" in visitor.open(url).read()
