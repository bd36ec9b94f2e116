"""What may be published of a teacher's notebook: what it plainly shows, and nothing that runs.

The site's address also holds the learners' work, so a script in a page could read all of it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

import nh3
from bs4 import BeautifulSoup
from nbformat import NotebookNode

_HIDING_TAG = re.compile(r"remove|hide|hidden|skip|solution|private|lab.only", re.IGNORECASE)
_HIDING_FLAGS = ("collapsed", "hidden", "hide_input", "hideCode", "hideOutput")
_FOLDING_FLAGS = ("jp-MarkdownHeadingCollapsed", "heading_collapsed")
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_LAB_ONLY = re.compile(r'<span class="lab-only">(?:(?!<span).)*?</span>', re.DOTALL)
_MARKING = re.compile(r"\bresults\s*\(|\bimport\b.*\bresults\b|\bgamecore\s+results\b")
_ID_PREFIX = "own-"
"""Or a notebook could give one of its elements a name that the site's script looks up."""


def hidden_cells(cells: Sequence[NotebookNode]) -> Iterator[int]:
    """The places of those with any part hidden, folded away or tagged for removal."""
    folded_under = 0
    for place, cell in enumerate(cells):
        level = _heading_level(cell)
        if 0 < level <= folded_under:
            folded_under = 0
        if folded_under or _is_hidden(cell.metadata):
            yield place
        if not folded_under and any(map(cell.metadata.get, _FOLDING_FLAGS)):
            folded_under = level


def shows_marks(cell: NotebookNode) -> bool:
    saved = (output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", []))
    marking = cell.cell_type == "code" and _MARKING.search(cell.source)
    return bool(marking) or any(text.startswith("<gamecore results") for text in saved)


def quoted_words(cells: Sequence[NotebookNode]) -> set[str]:
    """Among which are the names of the files that their code opens."""
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    return {word for _, word in re.findall(r"""(["'])([^"'\n\0]{1,200})\1""", code)}


def without_lab_only(markdown: str) -> str:
    """For a span that runs over several paragraphs, which HTML would end at the first."""
    return _LAB_ONLY.sub("", markdown)


def visible(html: str) -> BeautifulSoup:
    soup = BeautifulSoup(html, "html.parser")
    for tag in [*soup.select(".lab-only, .anchor-link, [hidden]"), *soup(style=_HIDING_STYLE)]:
        tag.extract()
    return soup


def harmless(html: str) -> str:
    attributes = {**nh3.ALLOWED_ATTRIBUTES, "*": {"id", "style", "title"}, "details": {"open"}}
    return nh3.clean(
        html,
        attributes=attributes,
        attribute_filter=_kept,
        id_prefix=_ID_PREFIX,
        url_schemes={"http", "https", "mailto", "data"},
        filter_style_properties={"color", "background-color", "font-weight", "text-align"},
    )


def _kept(tag: str, attribute: str, value: str) -> str | None:
    if attribute != "href":
        return value
    if value.startswith("#"):
        return f"#{_ID_PREFIX}{value[1:]}"
    return None if "data:" in "".join(value.lower().split()) else value


def _is_hidden(settings: NotebookNode) -> bool:
    def setting(group: str, name: str) -> object:
        found = settings.get(group)
        return found.get(name) if isinstance(found, dict) else None

    return bool(
        any(map(_HIDING_TAG.search, settings.get("tags", [])))
        or any(map(settings.get, _HIDING_FLAGS))
        or setting("jupyter", "source_hidden")
        or setting("jupyter", "outputs_hidden")
        or setting("nbgrader", "solution")
        or setting("slideshow", "slide_type") in ("skip", "notes")
    )


def _heading_level(cell: NotebookNode) -> int:
    marks = re.findall(r"^(#{1,6}) ", cell.source, re.MULTILINE)
    return min(map(len, marks), default=0) if cell.cell_type == "markdown" else 0
