"""`gamecore show`: what to serve, and with which settings."""

from __future__ import annotations

import os
import tempfile
from argparse import Namespace
from pathlib import Path

from gamecore.cli import launching, lessons
from gamecore.cli.voila_server import Voila
from gamecore.export.handout import read_notebook
from gamecore.formats import files
from gamecore.lessons import notebooks
from gamecore.site import network
from gamecore.words.terminal import tell
from gamecore.words.text import phrase

_SETTINGS: dict[str, object] = {
    "VoilaConfiguration.template": "gamecore",
    # The kernel of a page that vanished without a goodbye stops after half an hour.
    "MappingKernelManager.cull_idle_timeout": 1800,
    # When a class arrives at once, the defaults run out, and boards go missing without a word.
    "VoilaExecutor.startup_timeout": 300,
    "VoilaExecutor.iopub_timeout": 300,
    "VoilaExecutor.raise_on_iopub_timeout": True,
}
if os.name == "posix":
    # A port chosen for a kernel can be taken before the kernel has started, and a socket file
    # cannot. Its path has to be short, which a Mac's own temporary folder is not.
    _SETTINGS |= {"KernelManager.transport": "ipc", "Voila.connection_dir_root": "/tmp"}


def show(options: Namespace) -> None:
    network.check_address(options.ip)
    given = files.as_path(options.lesson).resolve() if options.lesson else None
    if given and given.is_file():
        read_notebook(given)
        # In a copy of the lessons its links should work. Elsewhere, its neighbours stay private.
        copies = [folder for folder in given.parents[:3] if (folder / notebooks.START).exists()]
        _serve(options, copies[-1] if copies else given, given if copies else None)
    elif given and given.is_dir() and any(given.glob("*.ipynb")):
        start = notebooks.translated(given / notebooks.START, options.lang, given)
        _serve(options, given, start if start.exists() else None)
    else:
        lesson = notebooks.find_lesson(options.lesson or notebooks.START, options.lang)
        # A lesson may save files, and the installed package is no place for them.
        with tempfile.TemporaryDirectory(prefix="gamecore-") as copy:
            lessons.copy_lessons(Path(copy))
            _serve(options, Path(copy), copy / lesson.relative_to(notebooks.home()))


def _serve(options: Namespace, served: Path, first_page: Path | None) -> None:
    launching.prepare_jupyter()
    if os.environ.get("GAMECORE_AUTOSAVE", "").lower() != "off":
        os.environ["GAMECORE_AUTOSAVE"] = "browser"  # never the teacher's own folder
    ours = {**_SETTINGS, "Voila.ip": options.ip, "Voila.port": options.port}
    words = launching.merged(ours, options.for_jupyter, Voila.aliases)
    server = Voila.instance()
    server.first_page = first_page and first_page.relative_to(served).as_posix()
    server.initialize([str(served), *["--no-browser"] * options.no_browser, *words])
    if not network.is_private(server.ip):
        tell(phrase("cli.memory-warning"))
    tell(phrase("cli.how-to-stop"))
    server.start()
