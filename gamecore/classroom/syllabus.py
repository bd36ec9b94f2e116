"""Which lesson holds which exercises, predictions and guided games, read from the notebooks."""

from __future__ import annotations

import json
import os
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gamecore.classroom.attempts import guide_name, practice_name
from gamecore.engine.registry import game_names
from gamecore.formats.files import Json

_CALL = re.compile(r"""\b(exercise|predict|tutorial|practice)\(\s*["']([\w/-]+)["']""")
_NAMED_AFTER_THE_GAME = {"tutorial": guide_name, "practice": practice_name}


class Lesson(NamedTuple):
    title: str
    link: str
    """Its path from the top of the site, or of the lessons' folder."""
    activities: list[str]


def activities_in(notebook: Json) -> list[str]:
    return activities_of(_source(notebook, "code"))


def activities_of(code: str) -> list[str]:
    """By the names of their columns in a class's results."""
    calls = _CALL.findall(code)
    names = (_NAMED_AFTER_THE_GAME.get(call, str)(name) for call, name in calls)
    return list(dict.fromkeys(name for name in names if "/" in name))


@cache
def syllabus(lang: str) -> list[Lesson]:
    """The site has no notebooks, so it names a file that lists its pages."""
    if listed := os.environ.get("GAMECORE_SYLLABUS"):
        pages = json.loads(Path(listed).read_bytes()).get(lang, [])
        return [Lesson(page["title"], page["link"], page["activities"]) for page in pages]
    package = Path(__file__).parents[1]
    # They are inside the package once it is installed, and beside it in a checkout.
    top = next((p for p in (package, package.parent) if (p / "notebooks").is_dir()), package)
    home, lessons = top / "notebooks", []
    for game in game_names():
        for path in sorted(
            home.glob(f"{game}/*.ipynb" if lang == "en" else f"{lang}/{game}/*.ipynb")
        ):
            notebook = json.loads(path.read_bytes())
            title = _source(notebook, "markdown").partition("\n")[0].lstrip("# ")
            link = path.relative_to(home).as_posix()
            lessons.append(Lesson(title, link, activities_in(notebook)))
    return lessons


def _source(notebook: Json, kind: str) -> str:
    cells = (cell for cell in notebook["cells"] if cell["cell_type"] == kind)
    return "\n".join("".join(cell["source"]) for cell in cells)
