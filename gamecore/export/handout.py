"""A lesson as one HTML page to print, with light pictures and the answers at the end."""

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

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from PIL import Image

from gamecore.draw import picture
from gamecore.export import worksheet
from gamecore.export.page import escape, page
from gamecore.export.paper import lightened
from gamecore.export.story import Story
from gamecore.export.worksheet import Task
from gamecore.formats import files
from gamecore.lessons.asking import from_exercise, from_question
from gamecore.lessons.examples import find_example
from gamecore.lessons.exercises import find_exercise
from gamecore.lessons.questions import Question, find_prediction
from gamecore.words.errors import GameError
from gamecore.words.text import language, phrase, switch_language

_CELL_SECONDS = 600
_SCREEN_ONLY = "screen-only"
_NOT_ON_PAPER = re.compile(r'((?<=\S)\s)?<span class="(lab|screen)-only">.*?</span>', re.DOTALL)
"""With the space before it, or italics that end with it would not close."""
_BEFORE_A_BLOCK = re.compile(r"^(?=<h\d)|^(?=<p>(?:(?!</p>).)*</p>\s*\Z)", re.DOTALL | re.MULTILINE)
"""Where prose may be parted: before a heading, and before its last paragraph."""
_SCREENS = {
    f"<gamecore {kind}>" for kind in ("worked example", "exercise", "question", "prediction")
}
_ON_SCREEN = phrase("export.answer-on-screen")
_CALL = re.compile(
    r"""^[^#\n]*\b(example|exercise|predict)\(\s*["']([^"']+)["']\s*\)""", re.MULTILINE
)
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


def read_notebook(path: Path) -> NotebookNode:
    try:
        notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), as_version=4)  # type: ignore[no-untyped-call]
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


def _page(notebook: NotebookNode, path: Path, code: bool) -> str:
    cells = [cell for cell in notebook.cells if _SCREEN_ONLY not in cell.metadata.get("tags", ())]
    left = [part for cell in cells for part in _parts(cell, path, code)]
    parts, answers = list[str](), list[str]()
    while left:
        part = left.pop(0)
        if isinstance(part, Task):
            sequel = "" if part.is_puzzle else _take_sequel(left)
            answers.append(part.answer + sequel)
            go_on = phrase("export.read-the-answer", n=len(answers))
            pointer = f'<p class="quiet">{escape(go_on)}</p>' if sequel else ""
            part = f'<section class="task">{part.question}{pointer}</section>'
        parts.append(part)
    if answers:
        items = "".join(
            f'<li class="answer">{answer or escape(_ON_SCREEN)}</li>' for answer in answers
        )
        heading = f"<h2>{escape(phrase('export.answers'))}</h2>"
        parts.append(f'<section class="answers">{heading}<ol>{items}</ol></section>')
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    title = re.search(r"^# (.+)", prose, re.MULTILINE)
    return page(title[1] if title else path.stem, "handout", "\n".join(parts))


def _parts(cell: NotebookNode, path: Path, code: bool) -> list[str | Task]:
    if cell.cell_type == "markdown":
        prose = prose_html(_NOT_ON_PAPER.sub("", cell.source), path, cell.get("attachments"))
        return [block for block in _BEFORE_A_BLOCK.split(prose) if block.strip()]
    if cell.cell_type != "code":
        return []
    source = [f'<pre class="code">{escape(cell.source)}</pre>'] if code else []
    return [*source, *filter(None, _outputs(cell, path))]


def _take_sequel(left: list[str | Task]) -> str:
    """What follows a question gives it away, as far as the next heading or task.

    A last paragraph that leads into that task stays with it.
    """
    sequel = list[str]()
    while left and isinstance(left[0], str) and not re.match(r"<h\d", left[0]):
        if left[0].startswith("<p>") and any(isinstance(after, Task) for after in left[1:2]):
            break
        sequel.append(left[0])
        del left[0]
    return "".join(sequel)


def manual_page(path: Path) -> str:
    return page(path.stem, "handout", prose_html(path.read_text("utf-8"), path))


def _run(notebook: NotebookNode, path: Path, folder: Path | None) -> None:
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
    source: str, path: Path, attachments: NotebookNode | None = None, relink: Relink | None = None
) -> str:
    renderer = _Markdown(
        escape=False, embed_images=True, path=str(path.parent), attachments=attachments or {}
    )
    renderer.relink = relink
    return str(MarkdownWithMath(renderer=renderer).render(source))


def _outputs(cell: NotebookNode, path: Path) -> list[str | Task]:
    """Examples, exercises and questions are drawn anew. The rest keep their saved pictures."""
    calls = _CALL.findall(cell.source)
    if len(calls) != sum(_description(output) in _SCREENS for output in cell.outputs):
        calls = []  # some name is computed
    parts: list[str | Task] = []
    for output in cell.outputs:
        description, part = _description(output), None
        if description in _SCREENS and calls:
            with suppress(GameError):  # a name that is not ours, or a file that is gone
                part = _for_paper(path.parent, *calls.pop(0))
        if part is None:
            saved = output_html(output, path, for_paper=True)
            part = Task(saved, "") if description == "<gamecore prediction>" else saved
        parts.append(part)
    return parts


def _for_paper(folder: Path, call: str, name: str) -> str | Task:
    if call == "example":
        return worksheet.storyboard(Story.of_example(find_example(name)))
    if call == "predict":
        return worksheet.question(from_question(Question(find_prediction(name))))
    exercise = find_exercise(folder / name if (folder / name).is_file() else name)
    return (
        worksheet.question(from_exercise(exercise)) if exercise.ask else worksheet.puzzle(exercise)
    )


def _description(output: NotebookNode) -> str:
    return str(output.get("data", {}).get("text/plain", output.get("text", "")))


def output_html(output: NotebookNode, path: Path, *, for_paper: bool = False) -> str:
    data, plain = output.get("data", {}), _description(output)
    if "image/png" in data:
        width = output.metadata.get("image/png", {}).get("width")
        return _figure(base64.b64decode(data["image/png"]), plain, width, for_paper)
    if "text/html" in data:
        return "" if picture.STAND_IN in data["text/html"] else str(data["text/html"])
    if "text/markdown" in data:
        return prose_html(data["text/markdown"], path)
    is_widget = plain.startswith("<gamecore ") or any("widget" in kind for kind in data)
    return f"<pre>{escape(plain)}</pre>" if plain and not is_widget else ""


def _figure(png: bytes, description: str, width: int | None, for_paper: bool) -> str:
    is_widget = description.startswith("<gamecore ")
    if width and (is_widget or for_paper):
        # A widget's picture ends with "Run All to play", which makes no sense here.
        image, file = Image.open(io.BytesIO(png)), io.BytesIO()
        caption = picture.CAPTION_HEIGHT * image.width // width if is_widget else 0
        cut = image.crop((0, 0, image.width, image.height - caption))
        (lightened(cut) if for_paper else cut).save(file, "PNG")
        png = file.getvalue()
    size = f' width="{escape(width)}"' if width else ""
    alt = escape(description.strip("<>"))
    return f'<figure><img alt="{alt}"{size} src="{picture.data_url(png)}"></figure>'
