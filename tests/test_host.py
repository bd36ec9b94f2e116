import re
from pathlib import Path

import gamecore


def test_only_the_host_asks_where_it_runs():
    package = Path(gamecore.__file__).parent
    asks = re.compile(r"\bemscripten|IN_BROWSER|VOILA_REQUEST|JPY_SESSION|import (js|pyodide)\b")
    found = [path.name for path in package.rglob("*.py") if asks.search(path.read_text("utf-8"))]
    assert found == ["host.py"]


def test_only_the_canvas_knows_ipycanvas():
    package = Path(gamecore.__file__).parent
    imports = re.compile(r"(from|import) ipycanvas\b(?!,)")
    found = [path.name for path in package.rglob("*.py") if imports.search(path.read_text("utf-8"))]
    assert found == ["canvas.py"]
