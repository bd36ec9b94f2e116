"""A teacher's own files on the site. What they did not plainly mean to publish stays private."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from nbformat import NotebookNode

import gamecore
from gamecore.engine.pack_folders import playable
from gamecore.engine.phased import PhasedRules
from gamecore.engine.registry import register_file, rules_of
from gamecore.export.handout import read_notebook
from gamecore.formats import files
from gamecore.lessons.exercises import find_exercise
from gamecore.site import contents, privacy
from gamecore.site.contents import Page
from gamecore.words.errors import BadFile
from gamecore.words.text import LANGUAGES, Text, phrase, say, slug

OWN = "class"
"""The site's folder for it."""


class Material:
    def __init__(self, paths: Iterable[Path], skipping: Path | None = None) -> None:
        self.pages: dict[str, list[Page]] = {lang: [] for lang in LANGUAGES}
        self.files: dict[str, bytes] = {}
        """What their code can open, by its path on the site."""
        self.games: dict[str, str] = {}
        """Games that are not ours: the file on the site, or the "module:name", of each."""
        self.packages: set[Path] = set()
        """The code of the installed ones among them."""
        self.left_out: list[tuple[Path, Text]] = []
        """With the reason."""
        self._sources: dict[str, Path] = {}
        named = [path.parent if path.name == "pack.toml" else path for path in paths]
        named = [path.resolve() for path in named]
        folders = [path for path in named if path.is_dir() and not _is_pack(path)]
        found = [path for folder in folders for path in sorted(folder.glob("[!._]*"))]
        items = [path for path in named if path not in folders]
        items += [path for path in found if path not in [*named, skipping]]
        self._folders = folders
        # A record needs its game first, and a notebook is judged by what else is published.
        for path in sorted(items, key=lambda p: (p.suffix != ".py", p.suffix.lower() == ".ipynb")):
            if why := self._add(path, is_named=path in named):
                if path in named:
                    raise files.in_file(path, why)
                self.left_out.append((path, why))

    def _add(self, path: Path, is_named: bool) -> Text | None:
        """Gives the reason if it cannot be."""
        if not path.exists():
            return phrase("site.not-found")
        if _is_pack(path):
            self._add_pack(path)
        elif path.is_dir():
            return phrase("site.a-subfolder")
        elif path.suffix.lower() == ".ipynb":
            return self._add_notebook(path, is_named)
        elif path.suffix == ".py" and is_named:  # it is run
            self._add_games(path)
        elif (kind := _kind(path)) == "exercise":
            exercise = find_exercise(path)
            self._add_file(path, rules_of(exercise.game), Text(*exercise.title), "exercise")
        elif kind == "record":
            rules = gamecore.load(path).rules
            self._add_file(path, rules, f"{rules.title}: {path.stem}", "step")
        else:
            return phrase("site.cannot-add")
        return None

    def _add_pack(self, path: Path) -> None:
        rules, reading = playable(path)
        # Written anew, so that a workbook becomes tables that the browser can read.
        for name, data in reading.files("en").items():
            self.files[str(self._place(path) / name)] = data
        game = f"gamecore.new({rules.name!r}, pack={path.name!r})"
        title = f"{rules.title}: {reading.pack.name}"
        self._add_call(path, path.name, rules, title, f'play({game}, bots="greedy")')

    def _add_games(self, path: Path) -> None:
        self.files[str(self._place(path))] = files.read_bytes(path)
        for rules in map(rules_of, register_file(path)):
            self.games[rules.name] = str(self._place(path))
            self._add_call(path, rules.name, rules, rules.title, f"play({rules.name!r})")

    def _add_file(self, path: Path, rules: PhasedRules, title: Text | str, function: str) -> None:
        self.files[str(self._place(path))] = files.read_bytes(path)
        self._add_call(path, path.stem, rules, title, f"{function}({path.name!r})")

    def _add_call(
        self, path: Path, stem: str, rules: PhasedRules, title: Text | str, call: str
    ) -> None:
        if rules.name not in [*self.games, *contents.games()]:
            self._add_installed(rules)
        name = self._name(path, stem)
        for lang, listed in self.pages.items():
            listed.append(contents.of_call(name, say(title, lang), call))

    def _add_installed(self, rules: PhasedRules) -> None:
        kind = type(rules)
        self.games[rules.name] = f"{kind.__module__}:{kind.__name__}"
        top = sys.modules[kind.__module__.partition(".")[0]]
        if top is not gamecore and top.__file__:
            code = Path(top.__file__)
            self.packages.add(code.parent if code.stem == "__init__" else code)

    def _add_notebook(self, path: Path, is_named: bool) -> Text | None:
        notebook = read_notebook(path)
        cells = notebook.cells
        marking = [place for place, cell in enumerate(cells) if privacy.shows_marks(cell)]
        if marking and not is_named:
            return phrase("site.holds-marks")
        hidden = list(privacy.hidden_cells(cells))
        for places, why in ((marking, "site.marking-cells"), (hidden, "site.hidden-cells")):
            if places:
                self.left_out.append((path, phrase(why, cells=[place + 1 for place in places])))
        if private := self._private_files(path, cells):
            self.left_out.append((path, phrase("site.opens-private", names=private)))
        notebook.cells = [cell for place, cell in enumerate(cells) if place not in marking + hidden]
        for cell in notebook.cells:
            if "outputs" in cell and (marking or private):
                cell.outputs = []
        page = contents.of_notebook(self._name(path, path.stem), notebook, path)
        for listed in self.pages.values():
            listed.append(page)
        return None

    def _private_files(self, notebook: Path, cells: list[NotebookNode]) -> list[str]:
        """Those that its code names and the site lacks, and that its saved outputs may show."""
        published = {source.resolve() for source in self._sources.values()}
        private = []
        for word in sorted(privacy.quoted_words(cells)):
            with suppress(OSError):  # not a path at all
                path = (notebook.parent / files.as_path(word)).resolve()
                if word.strip("./ ") and path.exists() and not published & {path, *path.parents}:
                    private.append(word)
        return private

    def _place(self, path: Path) -> PurePosixPath:
        """A subfolder that is added too keeps its place, so that relative paths still work."""
        around = [folder for folder in path.parents if folder in self._folders]
        return PurePosixPath(OWN, *path.relative_to(around[-1] if around else path.parent).parts)

    def _name(self, path: Path, stem: str) -> str:
        """A page's name, fit to type."""
        name = str(self._place(path).with_name(re.sub(r"[^\w-]+", "-", slug(stem)) or "-"))
        if name in self._sources:
            raise files.in_file(path, phrase("site.same-name", other=self._sources[name]))
        self._sources[name] = path
        return name


def _is_pack(path: Path) -> bool:
    return (path / "pack.toml").is_file()


def _kind(path: Path) -> str | None:
    if path.suffix.lower() not in (".json", ".txt"):
        return None
    try:
        return files.kind_of(files.parse_json(files.decode(files.read_bytes(path))))
    except BadFile as error:
        if path.suffix.lower() == ".txt":  # most are plain notes
            return None
        raise files.in_file(path, error.text) from None
