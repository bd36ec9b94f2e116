"""What the site has a page for: our lessons, the manual, and a few tools."""

from __future__ import annotations

import html
import re
from dataclasses import dataclass
from pathlib import Path

from nbformat import NotebookNode

from gamecore.classroom.syllabus import activities_in
from gamecore.engine.registry import game_names, rules_of
from gamecore.export.handout import prose_html, read_notebook
from gamecore.lessons import notebooks
from gamecore.site import privacy
from gamecore.words.text import phrase

TOOLS = {
    "play": 'play("{}", bots="greedy")',
    "practice": 'practice("{}")',
    "editor": 'author("{}")',
}
"""The pages that each game has besides its lessons, with the call that each one shows."""
OPEN, MARKS, MY_WORK = "open", "marks", "my_work"
_OPENS_A_LINK = "from gamecore.widgets.play.linked import linked_game\n\nlinked_game()"
_SLOW_OR_NEEDS_AN_INSTALL = re.compile(
    r"\b(simulate|compare|results|analyse|tournament|card_worth)\((?!\))"
    r"|^\s*(import|from) (pandas|matplotlib|scipy|numba|PIL|joblib|subprocess)\b",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Page:
    name: str
    """Its path without the language or an ending, such as "skies/02_dice_and_descent"."""
    title: str
    cells: list[NotebookNode]
    source: Path | None = None
    """The file from which its links and pictures start."""
    shows_code: bool = False

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.cell_type == "code"]

    @property
    def code_ids(self) -> list[str]:
        return [id_of(c, n) for n, c in enumerate(self.cells) if c.cell_type == "code"]

    @property
    def topic(self) -> str:
        """Its title under its game's: "Sillage 2: a round" is "A round"."""
        topic = re.sub(r"^[^:]* \d+\s?: ", "", self.title)
        return topic[:1].upper() + topic[1:]

    @property
    def activities(self) -> list[str]:
        return activities_in({"cells": self.cells})

    @property
    def only_to_read(self) -> bool:
        """Whether it runs only in the editor, where a long cell holds up no other lesson."""
        return any(map(_SLOW_OR_NEEDS_AN_INSTALL.search, self.code))

    @property
    def editable(self) -> bool:
        return bool(self.code) and self.name not in (OPEN, MARKS, MY_WORK)


def id_of(cell: NotebookNode, number: int) -> str:
    """What the page calls a cell. An old notebook gives them no id."""
    return str(cell.get("id", number))


def games() -> list[str]:
    """Those that have lessons."""
    folders = {name.partition("/")[0] for name in notebooks.lessons()}
    return [game for game in game_names() if game in folders]


def ours(lang: str) -> list[Page]:
    found = []
    for name, english in notebooks.lessons().items():
        path = notebooks.translated(english, lang)
        found.append(of_notebook(name, read_notebook(path), path))
    for game in games():
        for tool, call in TOOLS.items():
            title = phrase(f"site.title-{tool}", game=rules_of(game).title).say(lang)
            found.append(of_call(f"{game}/{tool}", title, call.format(game)))
    found.append(of_call(MY_WORK, phrase("site.my-work").say(lang), "my_work()"))
    found.append(of_call(MARKS, phrase("site.marks").say(lang), "results()"))
    found.append(_of_code(OPEN, phrase("site.linked-game").say(lang), _OPENS_A_LINK))
    for name, path in notebooks.shipped().items():
        if path.suffix == ".md":
            cells = [_cell("markdown", path.read_text("utf-8"))]
            found.append(Page(name.removesuffix(".md"), _title(cells, path), cells, path))
    return found


def of_notebook(name: str, notebook: NotebookNode, path: Path) -> Page:
    cells = notebook.cells
    return Page(name, _title(cells, path), cells, path, notebooks.shows_code(notebook))


def of_call(name: str, title: str, call: str) -> Page:
    return _of_code(name, title, f"import gamecore\n\ngamecore.{call}")


def _of_code(name: str, title: str, code: str) -> Page:
    heading = f"<h1>{html.escape(' '.join(title.split()))}</h1>"
    return Page(name, title, [_cell("markdown", heading), _cell("code", code)])


def _cell(kind: str, source: str) -> NotebookNode:
    """With no id, since nbformat's would be a new one at each build."""
    return NotebookNode(cell_type=kind, source=source, outputs=[])  # type: ignore[no-untyped-call]


def _title(cells: list[NotebookNode], path: Path) -> str:
    for cell in cells:
        if cell.cell_type == "markdown":
            start = privacy.without_lab_only(cell.source)[:2000]
            if heading := privacy.visible(prose_html(start, path, cell.get("attachments"))).h1:
                return heading.get_text().strip()
    return path.stem
