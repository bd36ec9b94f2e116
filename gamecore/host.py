"""Where gamecore is running, and all that differs from one place to another.

The places are JupyterLab, Voilà (`gamecore show`), a browser with no server (JupyterLite), and
tools that run a notebook with nobody watching. Nothing uses a thread, since a browser has none.
"""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, Literal
from urllib.parse import urlsplit

_IN_BROWSER = sys.platform == "emscripten"


def is_a_visit() -> bool:
    """Whether the reader has a page alone: no menu to run it again, and no disk of their own."""
    return "VOILA_REQUEST_URL" in os.environ or _IN_BROWSER


def site_root() -> str | None:
    """The address of the static site, ending with "/", if the reader is on it.

    Elsewhere, `GAMECORE_SITE` may name one, so that a board offers links to it.
    """
    address = os.environ.get("GAMECORE_SITE", "").strip()
    return address.removesuffix("index.html").rstrip("/") + "/" if address else None


def rules_address(game: str, lang: str) -> str | None:
    """The plain page of a game's rules, where there is one."""
    root = site_root() if _IN_BROWSER else None
    return root and f"{root}{'' if lang == 'en' else lang + '/'}{game}/rules.html"


def fetch_the_rest() -> None:
    """Call it before opening a large data file, which the site fetches after its first board."""
    if _IN_BROWSER:
        import_module("gamecore_rest").unpack()


def is_unattended() -> bool:
    """Whether a tool such as nbconvert or nbval runs the cell, so that no widget can come alive."""
    takes_input = _request().get("content", {}).get("allow_stdin", True)
    return not (takes_input or is_a_visit())


def saves_go_to() -> Path | Literal["browser", "memory"]:
    """`GAMECORE_AUTOSAVE` names a folder, or is "browser" or "off"."""
    setting = os.environ.get("GAMECORE_AUTOSAVE", "").strip()
    if setting.lower() == "off":
        return "memory"
    # The visitors of a served lesson share one disk, and a browser's is gone after a reload.
    if setting.lower() == "browser" or (not setting and is_a_visit()):
        return "browser"
    if setting:
        return Path(os.path.expanduser(setting))
    from platformdirs import user_state_path

    return user_state_path("gamecore") / "autosave"


@cache
def can_paint() -> bool:
    """Whether a PNG can be made: it takes Pillow, and the font that comes with matplotlib."""
    return all(find_spec(name) for name in ("PIL", "matplotlib"))


def let_messages_leave(seconds: float) -> None:
    """A server's kernel sends them from a thread, which more work would hold up."""
    if _request() and not _IN_BROWSER:
        time.sleep(seconds)


@cache
def let_none_through() -> None:
    """JupyterLite drops each None from a widget's messages, so what was hidden would stay so."""
    run_js = import_module("pyodide.code").run_js
    shell().send_comm = run_js(
        """send => (kind, content, ...rest) => {
            const text = JSON.stringify(content.toJs(), (_, value) => value ?? null);
            send(kind, JSON.parse(text), ...rest);
        }"""
    )(shell().send_comm)


@contextmanager
def pillow_optional() -> Iterator[None]:
    """To import ipycanvas, which asks for Pillow and never needs it for a board."""
    if find_spec("PIL"):
        yield
        return
    stand_in = sys.modules["PIL"] = ModuleType("PIL")
    vars(stand_in)["Image"] = None
    try:
        yield
    finally:
        del sys.modules["PIL"]


def shell() -> Any:
    """IPython's, if this is a notebook."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def cell_id() -> str | None:
    """The cell that is being run, if the page names it. JupyterLab does, and Voilà does not."""
    return (_request().get("metadata") or {}).get("cellId") or None


def notebook() -> str:
    """The path of the notebook, if the site or the server tells it."""
    served = urlsplit(os.environ.get("VOILA_REQUEST_URL", "")).path
    return os.environ.get("GAMECORE_LESSON") or served or os.environ.get("JPY_SESSION_NAME", "")


def _request() -> dict[str, Any]:
    """The message that the kernel is answering."""
    kernel = getattr(shell(), "kernel", None)
    request = kernel.get_parent() if hasattr(kernel, "get_parent") and kernel else None
    return request if isinstance(request, dict) else {}
