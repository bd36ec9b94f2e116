"""`gamecore show`: lessons served by Voilà, which starts a kernel for each visitor."""

from __future__ import annotations

import os
import socket
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import Any
from urllib.parse import quote

import voila.app
from tornado.web import HTTPError, RedirectHandler, RequestHandler

from gamecore.cli import lessons
from gamecore.cli.terminal import tell
from gamecore.export.handout import manual_page, read_notebook
from gamecore.formats import files
from gamecore.words.errors import GameError
from gamecore.words.text import phrase

_ABANDONED_AFTER = 1800
"""Seconds until the kernel of a page that vanished without a goodbye is stopped."""


class _Manual(RequestHandler):
    """The pages of the manual that the lessons link to."""

    def get(self, name: str) -> None:
        path = lessons.shipped().get(name)
        if path is None:
            raise HTTPError(404)
        self.write(manual_page(path))


class Voila(voila.app.Voila):  # type: ignore[misc]
    """It keeps its parent's name, by which Voilà's options find it."""

    first_page: str | None = None

    def init_handlers(self) -> list[Any]:
        handlers: list[Any] = super().init_handlers()
        handlers.insert(0, (rf"{self.server_url}voila/(?:render|files)/(docs/.+\.md)", _Manual))
        if self.first_page:
            page = {"url": f"{self.base_url}voila/render/{quote(self.first_page)}"}
            handlers.insert(0, (self.server_url, RedirectHandler, {**page, "permanent": False}))
        return handlers


def show(options: Namespace) -> None:
    _check_address(options.ip)
    given = files.as_path(options.lesson) if options.lesson else None
    if given and given.is_file():
        read_notebook(given)
        # In a copy of the lessons its links should work. Elsewhere, its neighbours stay private.
        given = given.resolve()
        root = next((p for p in given.parents[:2] if (p / lessons.START).exists()), None)
        _serve(options, root or given, root and given.relative_to(root))
    elif given and given.is_dir() and any(given.glob("*.ipynb")):
        start = Path(lessons.START) if (given / lessons.START).exists() else None
        _serve(options, given.resolve(), start)
    else:
        lesson = lessons.find_lesson(options.lesson or lessons.START)
        # A lesson may save files, and the installed package is no place for them.
        with tempfile.TemporaryDirectory(prefix="gamecore-") as copy:
            lessons.copy_lessons(Path(copy))
            _serve(options, Path(copy), lesson.relative_to(lessons.home()))


def _let_page_stop_its_kernel(handler: RequestHandler, **_: object) -> None:
    """Without this cookie Voilà refuses a page's goodbye, and a class soon fills the memory."""
    handler.xsrf_token  # noqa: B018  (reading it sets the cookie)


def _check_address(ip: str) -> None:
    try:
        family, *_, address = socket.getaddrinfo(ip, 0, type=socket.SOCK_STREAM)[0]
        with socket.socket(family) as probe:
            probe.bind(address)
    except (OSError, UnicodeError):
        message = phrase("cli.ip-is-not-address")
        raise GameError(message(ip=ip)) from None


def _serve(options: Namespace, served: Path, first_page: Path | None) -> None:
    lessons.use_this_python()
    templates = [str(Path(__file__).with_name("jupyter")), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, templates))
    os.environ.update(GAMECORE_AUTOSAVE="off", GAMECORE_LANG=options.lang)
    server = Voila.instance()
    server.first_page = first_page and first_page.as_posix()
    server.initialize(
        [
            str(served),
            "--template=gamecore",
            f"--Voila.ip={options.ip}",
            f"--port={options.port}",
            f"--MappingKernelManager.cull_idle_timeout={_ABANDONED_AFTER}",
            *["--no-browser"] * options.no_browser,
            *options.for_jupyter,
        ]
    )
    server.voila_configuration.prelaunch_hook = _let_page_stop_its_kernel
    tell(phrase("cli.press-ctrl-c-to-stop"))
    server.start()
