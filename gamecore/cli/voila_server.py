"""Voilà, made fit for a class. All that leans on its internals is here."""

from __future__ import annotations

import posixpath
import re
from collections.abc import AsyncIterator
from pathlib import Path
from urllib.parse import quote, unquote

import voila.app
import voila.handler
from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell
from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RequestHandler, authenticated
from voila.notebook_renderer import NotebookRenderer
from voila.static_file_handler import AllowListFileHandler

from gamecore.export.handout import manual_page, read_notebook
from gamecore.export.page import escape
from gamecore.lessons import notebooks
from gamecore.site import network
from gamecore.words.text import LANGUAGES, language, phrase

UNCLAIMED_SECONDS = 120
"""How long a page that has been sent has to connect to its kernel."""


class Voila(voila.app.Voila):  # type: ignore[misc]
    """It keeps its parent's name, by which Voilà's options find it."""

    first_page: str | None = None

    @property
    def display_url(self) -> str:
        if self.custom_display_url:
            return str(super().display_url)
        token = self.identity_provider.token
        path = self.base_url + (f"?token={quote(token)}" if token else "")
        return "\n".join(network.addresses(self.ip, self.port, path))

    def init_handlers(self) -> list[tuple[object, ...]]:
        voila.handler.NotebookRenderer = _Renderer
        settings = self.voila_configuration
        settings.prelaunch_hook = self._before_page
        if self.notebook_path and "file_allowlist" not in self.config.VoilaConfiguration:
            settings.file_allowlist = list(map(re.escape, _files_named(Path(self.notebook_path))))
        handlers = [
            (route, _Files if handler is AllowListFileHandler else handler, *rest)
            for route, handler, *rest in super().init_handlers()
        ]
        handlers.insert(0, (rf"{self.server_url}voila/(?:render|files)/(docs/.+\.md)", _Manual))
        if self.first_page:
            handlers.insert(0, (self.server_url, _FirstPage, {"server": self}))
        return handlers

    def _before_page(self, handler: RequestHandler, notebook: NotebookNode, **_: object) -> None:
        handler.xsrf_token  # noqa: B018  (sets the cookie without which a page's goodbye is refused)
        if notebooks.shows_code(notebook):
            notebook.cells = [shown for cell in notebook.cells for shown in _with_listing(cell)]
        root, page = Path(self.root_dir), None if self.notebook_path else handler.path_args[0]
        lang = _chosen_language(handler) or language()
        if page and len(_twins(root, page)) > 1:  # the boards follow the prose
            lang = notebooks.split_language(page)[0]
        speak = f"__import__('gamecore').set_language({lang!r})"
        notebook.cells[:0] = [new_markdown_cell(_header(root, page, lang)), new_code_cell(speak)]  # type: ignore[no-untyped-call]


class _FirstPage(RequestHandler):
    """Leads to it, in the language that the visitor chose."""

    def initialize(self, server: Voila) -> None:
        self._server = server

    def get(self) -> None:
        server, page = self._server, self._server.first_page or ""
        page = _twins(Path(server.root_dir), page).get(_chosen_language(self) or "", page)
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(f"{server.base_url}voila/render/{quote(page)}{query}")


class _Renderer(NotebookRenderer):  # type: ignore[misc]
    """Voilà's own goes on working for a visitor who has left, and hangs if a kernel fails."""

    executor: object = None

    async def generate_content_generator(
        self, kernel_id: str, kernel_future: object
    ) -> AsyncIterator[tuple[str, object]]:
        handler, kernels = self.request_handler, self.request_handler.kernel_manager
        try:
            async for piece in super().generate_content_generator(kernel_id, kernel_future):
                if handler.request.connection.stream.closed():
                    break
                yield piece
            else:
                _stop_unless_claimed(kernels, kernel_id, UNCLAIMED_SECONDS)
                return
        except Exception:
            self.log.exception("A page failed")
            failed = escape(phrase("cli.page-did-not-start"))
            yield f"</div></div><style>#loading {{ display: none }}</style><h1>{failed}</h1>", None
        if client := getattr(self.executor, "kc", None):
            client.stop_channels()
        if kernel_id in kernels:
            await kernels.shutdown_kernel(kernel_id, now=True)


def _stop_unless_claimed(kernels: AsyncMappingKernelManager, kernel_id: str, seconds: int) -> None:
    """A page that is left before its script has started never says goodbye."""
    if kernel_id not in kernels or kernels.kernel_model(kernel_id)["connections"]:  # type: ignore[no-untyped-call]
        return
    if seconds:
        IOLoop.current().call_later(1, _stop_unless_claimed, kernels, kernel_id, seconds - 1)
    else:
        IOLoop.current().add_callback(kernels.shutdown_kernel, kernel_id, now=True)


class _Files(AllowListFileHandler, JupyterHandler):  # type: ignore[misc]
    """Voilà's own asks for no token."""

    def write_error(self, status_code: int, **details: object) -> None:
        RequestHandler.write_error(self, status_code)  # Jupyter's page for it fails under Voilà

    @authenticated
    async def get(self, path: str, include_body: bool = True) -> None:
        await super().get(path, include_body)  # type: ignore[misc]


class _Manual(RequestHandler):
    """The pages of the manual that the lessons link to."""

    def get(self, name: str) -> None:
        path = notebooks.shipped().get(name)
        if path is None:
            raise HTTPError(404)
        self.write(manual_page(path))


def _with_listing(cell: NotebookNode) -> list[NotebookNode]:
    """Voilà hides the code of all notebooks or of none, so this one's is repeated as prose."""
    if cell.cell_type != "code":
        return [cell]
    listing = f"~~~~~~python\n{cell.source}\n~~~~~~"
    return [new_markdown_cell(listing), cell]  # type: ignore[no-untyped-call]


def _files_named(notebook: Path) -> list[str]:
    """What its prose shows or links to."""
    prose = (c.source for c in read_notebook(notebook).cells if c.cell_type == "markdown")
    named = re.findall(r"""\]\(([^)\s]+)|(?:src|href)=["']([^"']+)""", "\n".join(prose))
    return [str(Path(unquote("".join(name)))) for name in named]


def _chosen_language(handler: RequestHandler) -> str | None:
    """The one that this visitor has switched to, now or earlier."""
    cookie = f"gamecore-language-{language()}"  # so that a new --lang is obeyed
    if (asked := handler.get_query_argument("language", None)) in LANGUAGES:
        handler.set_cookie(cookie, asked, expires_days=365, samesite="Lax")
        return asked
    return earlier if (earlier := handler.get_cookie(cookie)) in LANGUAGES else None


def _twins(root: Path, page: str) -> dict[str, str]:
    """By language, the editions of a notebook that exist."""
    name = notebooks.split_language(page)[1]
    paths = {lang: notebooks.in_language(name, lang) for lang in LANGUAGES}
    return {lang: path for lang, path in paths.items() if (root / path).is_file()}


def _header(root: Path, page: str | None, lang: str) -> str:
    """Links to the lesson before and the start page, and the page's one language switch."""
    here, links = root / (page or "alone"), {}

    def address(path: Path) -> str:
        return quote(posixpath.relpath(path.as_posix(), here.parent.as_posix()))

    if page and (root / notebooks.START).exists():
        name = notebooks.split_language(page)[1]
        before = [path for path in sorted(here.parent.glob("[0-9]*.ipynb")) if path < here]
        if before and "/" in name:
            links[f"← {phrase('cli.previous-lesson').say(lang)}"] = address(before[-1])
        if name != notebooks.START:
            start = notebooks.translated(root / notebooks.START, lang, root)
            links[phrase("cli.all-lessons").say(lang)] = address(start)
    for other in (other for other in LANGUAGES if other != lang):
        twin = page and address(root / _twins(root, page).get(other, page))
        links[phrase("cli.language-name").say(other)] = f"{twin or ''}?language={other}"
    return " · ".join(f"[{label}]({url})" for label, url in links.items())
