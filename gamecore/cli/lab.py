"""`gamecore lab`: JupyterLab on a copy of the lessons, each of which runs as it is opened."""

from __future__ import annotations

import json
from argparse import Namespace

from gamecore.cli import launching, lessons
from gamecore.formats import files
from gamecore.lessons import notebooks
from gamecore.store import store
from gamecore.words.terminal import tell
from gamecore.words.text import LANGUAGES, language_is_chosen, phrase


def lab(options: Namespace) -> None:
    folder = files.as_path(options.folder).resolve()
    done = lessons.copy_lessons(folder)
    tell(phrase("cli.lessons-copied", folder=folder, copied=done["copied"], kept=done["kept"]))
    if options.copy_only:
        return
    launching.prepare_jupyter()
    from jupyter_server.serverapp import aliases
    from jupyterlab.labapp import LabApp

    from gamecore.widgets.frame import language_switch

    remembered = None if language_is_chosen() else store().get(language_switch.KEY)
    lang = remembered if remembered in LANGUAGES else options.lang
    start = notebooks.translated(folder / notebooks.START, lang, folder)
    ours = {
        "ServerApp.root_dir": folder,
        "ServerApp.port": options.port,
        "LabApp.default_url": f"/lab/tree/{start.relative_to(folder).as_posix()}",
    }
    flags = ["--no-browser"] * options.no_browser
    words = launching.merged(ours, options.for_jupyter, aliases)
    server = LabApp.initialize_server(flags + words)  # type: ignore[no-untyped-call]
    server.web_app.settings["page_config_data"]["gamecoreLessons"] = shipped_code()
    server.start()


def shipped_code() -> dict[str, list[str]]:
    """What `jupyter/labextensions/` may run unasked. It comes from the package, not the copy."""
    return {
        name: [
            "".join(cell["source"])
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
        ]
        for name, path in notebooks.shipped().items()
        if path.suffix == ".ipynb"
    }
