"""What the site has a page for: our lessons and manual, a few tools, and a teacher's material."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from nbformat import NotebookNode

import gamecore
from gamecore.engine.pack_folders import playable
from gamecore.engine.registry import game_names, rules_of
from gamecore.export.handout import read_notebook
from gamecore.formats import files
from gamecore.lessons import notebooks
from gamecore.lessons.exercises import find_exercise
from gamecore.words.errors import BadFile
from gamecore.words.text import LANGUAGES, Text, phrase, say, slug

OWN = "class"
"""The site's folder for a teacher's material."""
TOOLS = {"play": "play", "practice": "practice", "editor": "author"}
"""The pages that each game has besides its lessons, with the function that each one shows."""
_NEEDS_AN_INSTALL = re.compile(
    r"\bgamecore\.(simulate|compare|estimate|results|analyse|tournament)\("
    r"|^\s*from gamecore import .*\b(simulate|compare|estimate|results|analyse|tournament)\b"
    r"|^\s*(import|from) (pandas|matplotlib|scipy|numba|PIL|joblib|subprocess)\b",
    re.MULTILINE,
)


@dataclass(frozen=True)
class Page:
    name: str
    """Its path without the language or an ending, such as "skies/02_dice_and_descent"."""
    title: str
    cells: list[Any]
    source: Path | None = None
    """The file from which its links and pictures start."""
    shows_code: bool = False

    @property
    def code(self) -> list[str]:
        return [cell.source for cell in self.cells if cell.cell_type == "code"]

    @property
    def topic(self) -> str:
        """Its title under its game's: "Sillage 2: a round" is "A round"."""
        topic = re.sub(r"^[^:]* \d+\s?: ", "", self.title)
        return topic[:1].upper() + topic[1:]

    @property
    def only_to_read(self) -> bool:
        """Whether its code needs a library that the browser lacks."""
        return any(map(_NEEDS_AN_INSTALL.search, self.code))


def ours(lang: str) -> list[Page]:
    known = notebooks.lessons().items()
    found = [_of_notebook(name, notebooks.translated(path, lang)) for name, path in known]
    for game in game_names():
        for tool, function in TOOLS.items():
            title = phrase(f"site.title-{tool}", game=rules_of(game).title).say(lang)
            found.append(_of_call(f"{game}/{tool}", title, f'{function}("{game}")'))
    found.append(_of_call("my_work", phrase("site.my-work").say(lang), "my_work()"))
    for name, path in notebooks.shipped().items():
        if path.suffix == ".md":
            cells = _cells({"cell_type": "markdown", "source": path.read_text("utf-8")})
            found.append(Page(name.removesuffix(".md"), _title(cells, path), cells, path))
    return found


class Material:
    """A teacher's files. Any other file among them, such as a learner's work, stays private."""

    def __init__(self, paths: Iterable[Path], skipping: Path | None = None) -> None:
        self.pages: dict[str, list[Page]] = {lang: [] for lang in LANGUAGES}
        self.files: dict[str, bytes] = {}
        """What their code can open, by its path on the site."""
        self.left_out: list[Path] = []
        self._skipping = skipping
        self._sources: dict[str, Path] = {}
        for path in map(Path.resolve, paths):
            path = path.parent if path.name == "pack.toml" else path
            if path.is_dir() and not _is_pack(path):
                for each in self._walk(path):
                    if not self._add(each, each.relative_to(path).as_posix()):
                        self.left_out.append(each)
            elif not self._add(path, path.name):
                why = "site.cannot-add" if path.exists() else "site.not-found"
                raise files.in_file(path, phrase(why))

    def _walk(self, folder: Path) -> Iterator[Path]:
        for path in sorted(folder.iterdir()):
            if path.name.startswith((".", "__")) or path == self._skipping:
                continue
            if path.is_dir() and not path.is_symlink() and not _is_pack(path):
                yield from self._walk(path)
            else:
                yield path

    def _add(self, path: Path, relative: str) -> bool:
        place = PurePosixPath(OWN, relative)
        if _is_pack(path):
            rules, reading = playable(path)
            # Written anew, so that a workbook becomes tables that the browser can read.
            self.files |= {f"{place}/{n}": data for n, data in reading.files("en").items()}
            game = f"gamecore.new({rules.name!r}, pack={place.name!r})"
            self._add_call(path, place, f"{rules.title}: {reading.pack.name}", f"play({game})")
        elif path.suffix.lower() == ".ipynb" and path.is_file():
            page = _of_notebook(self._name(path, place.with_suffix("")), path)
            for listed in self.pages.values():
                listed.append(page)
        elif (kind := _kind(path)) in ("exercise", "record"):
            title: Text | str
            if kind == "exercise":
                title, call = Text(*find_exercise(path).title), f"exercise({place.name!r})"
            else:
                title, call = _checked_record(path), f"step({place.name!r})"
            self.files[str(place)] = files.read_bytes(path)
            self._add_call(path, place.with_suffix(""), title, call)
        else:
            return False
        return True

    def _add_call(self, path: Path, place: PurePosixPath, title: Text | str, call: str) -> None:
        name = self._name(path, place)
        for lang, listed in self.pages.items():
            listed.append(_of_call(name, say(title, lang), call))

    def _name(self, path: Path, place: PurePosixPath) -> str:
        """A page's name: its folder as it is, since its code runs there, and a stem fit to type."""
        name = str(place.with_name(re.sub(r"[^\w-]+", "-", slug(place.name)) or "-"))
        if name in self._sources:
            raise files.in_file(path, phrase("site.same-name", other=self._sources[name]))
        self._sources[name] = path
        return name


def _is_pack(path: Path) -> bool:
    return (path / "pack.toml").is_file()


def _kind(path: Path) -> str | None:
    if path.suffix.lower() not in (".json", ".txt") or not path.is_file():
        return None
    try:
        return files.kind_of(files.parse_json(files.decode(files.read_bytes(path))))
    except BadFile as error:
        if path.suffix.lower() == ".txt":  # most are plain notes
            return None
        raise files.in_file(path, error.text) from None


def _checked_record(path: Path) -> str:
    return f"{gamecore.load(path).rules.title}: {path.stem}"


def _of_notebook(name: str, path: Path) -> Page:
    notebook = read_notebook(path)
    cells = notebook.cells
    return Page(name, _title(cells, path), cells, path, notebooks.shows_code(notebook))


def _of_call(name: str, title: str, call: str) -> Page:
    heading = f"<h1>{html.escape(' '.join(title.split()))}</h1>"
    cells = _cells(
        {"cell_type": "markdown", "source": heading},
        {"cell_type": "code", "source": f"import gamecore\n\ngamecore.{call}", "outputs": []},
    )
    return Page(name, title, cells)


def _cells(*cells: dict[str, object]) -> list[Any]:
    return list(map(NotebookNode, cells))


def _title(cells: list[Any], path: Path) -> str:
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    heading = re.search(r"^# (.+)", prose, re.MULTILINE)
    return re.sub("[*`]", "", heading[1]).strip() if heading else path.stem
