"""`gamecore site --serve`: the built files, and nothing else, for a room."""

from __future__ import annotations

import asyncio
import logging
import mimetypes
from collections.abc import Sequence
from pathlib import Path

from tornado import httpserver, netutil, routing, web

from gamecore.site import network
from gamecore.words.errors import GameError
from gamecore.words.text import phrase

MAX_BODY = 100_000
"""Bytes in one request. A longer one is refused before it is read."""
# Browsers insist on these, and the registry of Windows can say otherwise.
_TYPES = {".js": "text/javascript", ".wasm": "application/wasm"}


class _Files(web.StaticFileHandler):
    def validate_absolute_path(self, root: str, absolute_path: str) -> str | None:
        if any(part.startswith(".") for part in Path(self.path).parts):  # such as .git
            raise web.HTTPError(404)
        return super().validate_absolute_path(root, absolute_path)

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")

    def compute_etag(self) -> None:
        """Tornado's would outlive a rebuild. The file's date does the job."""


class _Compressed(web.GZipContentEncoding):
    """Python's runtime is a quarter of what a visitor fetches, and shrinks to a third."""

    CONTENT_TYPES = web.GZipContentEncoding.CONTENT_TYPES | {"application/wasm"}


class Server:
    """It takes its port at once, so as to fail before the build rather than after."""

    def __init__(self, ip: str, port: int) -> None:
        network.check_address(ip)
        self._ip, self._port = ip, port
        try:
            self._sockets = netutil.bind_sockets(port, ip)
        except OSError as error:
            # A browser keeps its work by address, so the next free port would hide it all.
            raise GameError(phrase("site.port-refused", port=port, why=error.strerror)) from None

    def addresses(self, path: str) -> list[str]:
        return network.addresses(self._ip, self._port, path)

    def run(self, folder: Path, routes: Sequence[routing.URLSpec] = ()) -> None:
        """Until Ctrl+C. `routes` come before the folder's files."""
        for ending, kind in _TYPES.items():
            mimetypes.add_type(kind, ending)
        logging.getLogger("tornado.access").setLevel(logging.ERROR)
        rest = web.url(r"/(.*)", _Files, {"path": str(folder), "default_filename": "index.html"})

        async def serve() -> None:
            application = web.Application([*routes, rest], transforms=[_Compressed])
            server = httpserver.HTTPServer(application, max_body_size=MAX_BODY, body_timeout=30)
            server.add_sockets(self._sockets)
            await asyncio.Event().wait()

        asyncio.run(serve())

    def close(self) -> None:
        for each in self._sockets:
            each.close()
