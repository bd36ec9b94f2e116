"""The site's hidden half: JupyterLite, Python for the browser, and gamecore itself."""

from __future__ import annotations

import json
import shutil
import sys
import tempfile
from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

import gamecore
from gamecore.site import downloads, python
from gamecore.widgets.frame.lesson_page import FILES
from gamecore.words.errors import GameError
from gamecore.words.text import phrase

PYTHON = f"pyodide-{downloads.PYODIDE}"
_KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (_KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", "ipycanvas")
_UNWANTED = (
    "@jupyterlite/application-extension:service-worker-manager",  # plain http:// has none
    "@jupyterlite/repl-extension:console",  # kernel.js opens its own
    "@jupyterlab/apputils-extension:notification",
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/codemirror-extension:commands",
)
_NOT_FOR_THE_BROWSER = {"cli", "docs", "notebooks", "__pycache__"}


def build(folder: Path, own_files: Mapping[str, bytes], pyodide: Path | None) -> dict[str, Any]:
    """Fills the folder, and gives JupyterLite's configuration, with addresses relative to it."""
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise GameError(phrase("site.needs-extra"))
    options = python.install_compiled(
        folder / PYTHON,
        downloads.pyodide(pyodide),
        libraries=python.unpacked(wheels()),
        ours=_package(),
        lessons={f"{FILES}/{name}": data for name, data in own_files.items()},
    )
    config = jupyterlite(folder, "repl")
    return {
        **config,
        "disabledExtensions": _UNWANTED,
        "litePluginSettings": kernel_settings(options),
    }


def jupyterlite(folder: Path, app: str, *more: str) -> dict[str, Any]:
    """Build one of its applications, with our extensions alone, whatever else is installed."""
    build = {"federated_extensions": [str(_extension(name)) for name in _EXTENSIONS]}
    settings = {"LiteBuildConfig": {**build, "ignore_sys_prefix": ["federated_extensions"]}}
    command = [sys.executable, "-m", "jupyterlite_core", "build", f"--apps={app}"]
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "jupyter_lite_config.json").write_text(json.dumps(settings))
        options = ["--no-sourcemaps", "--no-unused-shared-packages", "--output-dir=out"]
        downloads.run("jupyter lite build", [*command, *options, *more], Path(scratch))
        shutil.copytree(Path(scratch, "out"), folder, dirs_exist_ok=True)
    config: dict[str, Any] = json.loads((folder / "jupyter-lite.json").read_bytes())
    config = config["jupyter-config-data"]
    places = {"appUrl": app, "settingsUrl": "build/schemas", "themesUrl": "./build/themes"}
    return {**config, **places, "exposeAppInBrowser": True}


def kernel_settings(options: Mapping[str, Any]) -> dict[str, Any]:
    """`options` name files beside Pyodide, and these go from JupyterLite's folder."""
    placed = {key: f"{PYTHON}/{name}" for key, name in options.items() if key.endswith("URL")}
    kernel = {
        "pyodideUrl": f"./{PYTHON}/pyodide.mjs",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {**options, **placed, "convertNullToNone": True},
    }
    return {f"{_KERNEL}:kernel": kernel}


def wheels() -> list[Path]:
    kernels = sorted((_extension(_KERNEL) / "static/pypi").glob("*.whl"))
    return [*downloads.wheels(), *kernels]


def _package() -> dict[str, bytes]:
    home = Path(gamecore.__file__).parent
    found = [path for path in home.rglob("*") if path.is_file()]
    return {
        f"gamecore/{path.relative_to(home).as_posix()}": path.read_bytes()
        for path in found
        if not _NOT_FOR_THE_BROWSER.intersection(path.relative_to(home).parts)
    }


def _extension(name: str) -> Path:
    places = (Path(folder, name) for folder in jupyter_path("labextensions"))
    found = next((place for place in places if place.is_dir()), None)
    if found is None:
        raise GameError(phrase("site.needs-extra"))
    return found
