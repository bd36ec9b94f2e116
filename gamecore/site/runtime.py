"""The site's hidden half: JupyterLite, and the Python that it talks to."""

from __future__ import annotations

import json
import shutil
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from jupyter_core.paths import jupyter_path

import gamecore
from gamecore.formats.files import Json
from gamecore.site import downloads, python
from gamecore.site.downloads import Files, files_under
from gamecore.words.errors import GameError
from gamecore.words.text import phrase

KERNEL = "@jupyterlite/pyodide-kernel-extension"
_EXTENSIONS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget", "ipycanvas")
_WITH_SCRIPTS = ("anywidget", "ipycanvas", "ipywidgets")
"""Their Python must match their JavaScript, so both are taken from this installation."""
_NOT_FOR_THE_BROWSER = ("cli", "docs", "notebooks", "site")


def build(installed: Files, pyodide: Path | None) -> tuple[Files, Json]:
    """Their files, and the settings that the site's script needs. `installed` joins gamecore."""
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise GameError(phrase("site.needs-extra"))
    home = Path(gamecore.__file__).parent
    ours = files_under(home, "gamecore", but=_NOT_FOR_THE_BROWSER)
    made, names = python.build(downloads.pyodide(pyodide), libraries(), ours, installed)
    lite = jupyterlite("--apps=repl", "--apps=notebooks")
    config = json.loads((lite / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    # Its own pages would open an editor that knows nothing of gamecore.
    made |= files_under(lite / "build", "lite/build") | files_under(lite / "api", "lite/api")
    made |= files_under(lite / "extensions", "lite/extensions")
    return made, {"jupyter": config, "python": names}


def jupyterlite(*options: str) -> Path:
    """A build of it with our extensions alone, whatever else is installed."""
    extensions = [_extension(name) for name in _EXTENSIONS]

    def fill(folder: Path) -> None:
        build = {"federated_extensions": list(map(str, extensions))}
        settings = {"LiteBuildConfig": {**build, "ignore_sys_prefix": ["federated_extensions"]}}
        (scratch := folder / ".scratch").mkdir()
        (scratch / "jupyter_lite_config.json").write_text(json.dumps(settings))
        command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir=out", *options]
        lean = ["--no-sourcemaps", "--no-unused-shared-packages"]
        downloads.run("jupyter lite build", [*command, *lean], scratch)
        for path in (scratch / "out").iterdir():
            path.rename(folder / path.name)
        shutil.rmtree(scratch)

    manifests = [(extension / "package.json").read_bytes() for extension in extensions]
    key = downloads.digest(repr((version("jupyterlite-core"), manifests, options)).encode())
    return downloads.cached(f"jupyterlite-{key}", fill)


def libraries() -> Files:
    """All that Python needs there, but gamecore."""
    kernels = sorted((_extension(KERNEL) / "static/pypi").glob("*.whl"))
    found = python.unpacked([*downloads.wheels(), *kernels])
    for name in _WITH_SCRIPTS:
        found |= python.installed(name)
    return found


def _extension(name: str) -> Path:
    places = (Path(folder, name) for folder in jupyter_path("labextensions"))
    found = next((place for place in places if place.is_dir()), None)
    if found is None:
        raise GameError(phrase("site.needs-extra"))
    return found
