"""A lesson as one HTML page with its pictures, to print or to pass on."""

from __future__ import annotations

import base64
import io
import os
import re
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from PIL import Image

from gamecore.draw import picture
from gamecore.export.page import escape, page
from gamecore.export.story import Story
from gamecore.export.storyboard import storyboard
from gamecore.formats import files
from gamecore.lessons.examples import find_example
from gamecore.words.errors import GameError
from gamecore.words.text import language, phrase, switch_language

_CELL_SECONDS = 600
_LAB_ONLY = re.compile(r'<span class="lab-only">.*?</span>', re.DOTALL)
_EXAMPLE = re.compile(r"""^[^#\n]*\bexample\(\s*["']([^"']+)["']\s*\)""", re.MULTILINE)
_SETS_LANGUAGE = re.compile(r"""^gamecore\.set_language\(["'](en|fr)["']\)""", re.MULTILINE)
Relink = Callable[[str], str | None]
"""Gives the address that a link to another file now has, or None if that file is left behind."""


class _Markdown(IPythonRenderer):
    relink: Relink | None = None

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """A handout travels alone, so only links to the web or within the page still work."""
        target = url if re.match("https?://|#", url) else self.relink and self.relink(url)
        return super().link(text, target, title) if target else text

    # To embed pictures, nbconvert parses each tag alone, and so closes every span that is opened.

    def inline_html(self, html: str) -> str:
        return super().inline_html(html) if "<img" in html else html

    def block_html(self, html: str) -> str:
        return super().block_html(html) if "<img" in html else html


def read_notebook(path: Path) -> Any:
    try:
        notebook = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)  # type: ignore[no-untyped-call]
        nbformat.validate(notebook)
    except OSError:
        raise
    except Exception:  # nbformat fails in many ways on JSON that is not a notebook
        problem = phrase("export.not-a-notebook")
        raise files.in_file(path, problem) from None
    return notebook


def handout(
    path: Path, *, code: bool = False, run: bool = False, folder: Path | None = None
) -> str:
    """With the pictures that the notebook has saved, or else with new ones if it is `run`."""
    notebook = read_notebook(path)
    if run:
        _run(notebook, path, folder)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    if cells and not run and not any(cell.execution_count or cell.outputs for cell in cells):
        unrun = phrase("export.never-run")
        raise files.in_file(path, unrun)
    # What we add to the page speaks the lesson's own language.
    asked, own = language(), _SETS_LANGUAGE.search("\n".join(cell.source for cell in cells))
    switch_language(own[1] if own else asked)
    try:
        return _page(notebook, path, code)
    finally:
        switch_language(asked)


def _page(notebook: Any, path: Path, code: bool) -> str:
    parts = []
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            parts.append(prose_html(_LAB_ONLY.sub("", cell.source), path, cell.get("attachments")))
        elif cell.cell_type == "code":
            if code:
                parts.append(f'<pre class="code">{escape(cell.source)}</pre>')
            parts += _outputs(cell, path)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    title = re.search(r"^# (.+)", prose, re.MULTILINE)
    return page(title[1] if title else path.stem, "handout", "\n".join(parts))


def manual_page(path: Path) -> str:
    return page(path.stem, "handout", prose_html(path.read_text("utf-8"), path))


def _run(notebook: Any, path: Path, folder: Path | None) -> None:
    env = {**os.environ, "GAMECORE_AUTOSAVE": "off", "GAMECORE_LANG": language()}
    with tempfile.TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, timeout=_CELL_SECONDS, kernel_name="python3")
        try:
            client.execute(cwd=str(folder or scratch), env=env, stderr=subprocess.DEVNULL)
        except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
            why = (
                f"{error.ename}: {error.evalue}"
                if isinstance(error, CellExecutionError)
                else repr(error)
            )
            failed = phrase("export.cell-failed", why=why[:300])
            raise files.in_file(path, failed) from None


def prose_html(
    source: str, path: Path, attachments: Any = None, relink: Relink | None = None
) -> str:
    renderer = _Markdown(
        escape=False, embed_images=True, path=str(path.parent), attachments=attachments or {}
    )
    renderer.relink = relink
    return str(MarkdownWithMath(renderer=renderer).render(source))


def _outputs(cell: Any, path: Path) -> list[str]:
    """On paper there is no Next to press, so a worked example shows all its boards."""
    parts = [output_html(output, path) for output in cell.outputs]
    told = [output.get("data", {}).get("text/plain") for output in cell.outputs]
    places = [n for n, text in enumerate(told) if text == "<gamecore worked example>"]
    # A name that is computed, or not one of ours, keeps its saved picture.
    with suppress(GameError):
        if len(names := _EXAMPLE.findall(cell.source)) == len(places):
            for place, name in zip(places, names, strict=True):
                parts[place] = storyboard(Story.of_example(find_example(name)))
    return parts


def output_html(output: Any, path: Path) -> str:
    data = output.get("data", {})
    plain = data.get("text/plain", output.get("text", ""))
    if "image/png" in data:
        width = output.metadata.get("image/png", {}).get("width")
        return _figure(base64.b64decode(data["image/png"]), plain, width)
    if "text/html" in data:
        return "" if picture.STAND_IN in data["text/html"] else str(data["text/html"])
    if "text/markdown" in data:
        return prose_html(data["text/markdown"], path)
    is_widget = plain.startswith("<gamecore ") or any("widget" in kind for kind in data)
    return f"<pre>{escape(plain)}</pre>" if plain and not is_widget else ""


def _figure(png: bytes, description: str, width: int | None) -> str:
    if description.startswith("<gamecore ") and width:
        # A widget's picture ends with "Run All to play", which makes no sense on paper.
        image, file = Image.open(io.BytesIO(png)), io.BytesIO()
        caption = picture.CAPTION_HEIGHT * image.width // width
        image.crop((0, 0, image.width, image.height - caption)).save(file, "PNG")
        png = file.getvalue()
    size = f' width="{escape(width)}"' if width else ""
    alt = escape(description.strip("<>"))
    return f'<figure><img alt="{alt}"{size} src="{picture.data_url(png)}"></figure>'
