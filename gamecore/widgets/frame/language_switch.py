"""A notebook's one language switch, above its first panel. The site has its own.

A lesson's prose is in the notebook itself, so there the switch leads to the lesson's twin. In any
other notebook it switches every panel, and the next notebook starts in that language.
"""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import ipywidgets as w

from gamecore import host
from gamecore.engine.game import Game
from gamecore.store import store
from gamecore.widgets.frame import markup
from gamecore.words.text import LANGUAGES, language_is_chosen, phrase, switch_language

KEY = "/language.txt"


class Lesson(NamedTuple):
    lang: str
    twin: str
    """The address of the same lesson in the other language."""


def lesson_at(notebook: Path) -> Lesson | None:
    """The French lessons are in a folder `fr`, laid out like the English ones around it."""
    for folder in notebook.parents:
        within = notebook.relative_to(folder)
        lang, other = ("fr", folder.parent) if folder.name == "fr" else ("en", folder / "fr")
        if os.path.isfile(other / within):
            twin = Path(os.path.relpath(other / within, notebook.parent))
            return Lesson(lang, quote(twin.as_posix()))
    return None


def _lesson() -> Lesson | None:
    return lesson_at(Path(host.notebook()).absolute()) if host.notebook() else None


def _is_offered() -> bool:
    return bool(host.shell()) and not (host.is_a_visit() or host.is_unattended())


@cache
def settle() -> None:
    """Before the first panel: unless the code has named a language, take the page's."""
    if _is_offered() and not language_is_chosen():
        if lesson := _lesson():
            switch_language(lesson.lang)
        elif (kept := store().get(KEY)) in LANGUAGES and "GAMECORE_LANG" not in os.environ:
            switch_language(str(kept))


def choose(left: str, games: Iterable[Game]) -> None:
    """Go to the language other than the one `left`, with games that had one of their own."""
    lesson = _lesson()
    other = "en" if (lesson.lang if lesson else left) == "fr" else "fr"
    store().put(KEY, other)
    if not lesson:
        for game in games:
            game.lang = None
        switch_language(other)


def controls() -> list[w.Widget]:
    """The switch, where there is to be one. Every panel has it, and the script shows the first."""
    if not _is_offered():
        return []
    # Only from an `Output` does JupyterLab open a link to a notebook in place.
    return [w.Output().add_class("gc-language")]


def label(switch: w.Output, lang: str) -> None:
    lesson = _lesson()
    name = markup.escape(phrase("page.other-language"), lesson.lang if lesson else lang)
    link = f'<a href="{lesson.twin}">{name}</a>' if lesson else f"<button>{name}</button>"
    switch.outputs = ({"output_type": "display_data", "data": {"text/html": link}, "metadata": {}},)
