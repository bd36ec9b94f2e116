"""Where the bundled lessons are, in each language."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from gamecore.words.errors import GameError, one_of
from gamecore.words.text import LANGUAGES, either, phrase, quote, slug

START = "00_start_here.ipynb"


def home(name: str = "notebooks") -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    return package / name if (package / name).is_dir() else package.parent / name


def shipped() -> dict[str, Path]:
    """The lessons, and the manual that they link to, by their path in a learner's copy."""
    found = {}
    for prefix, folder in (("", home()), ("docs/", home("docs"))):
        for path in sorted(folder.rglob("*")):
            parts = path.relative_to(folder).parts
            hidden = any(part.startswith((".", "__")) for part in parts)
            if path.is_file() and not hidden and not path.name.endswith(".fr.toml"):
                found[prefix + "/".join(parts)] = path
    return found


def lessons() -> dict[str, Path]:
    """The English ones, by name."""
    return {
        name.removesuffix(".ipynb"): path
        for name, path in shipped().items()
        if path.suffix == ".ipynb" and split_language(name)[0] == "en"
    }


def split_language(name: str) -> tuple[str, str]:
    """The path "fr/skies/01" is "skies/01" in French."""
    first, _, rest = name.partition("/")
    return (first, rest) if rest and first in LANGUAGES else ("en", name)


def in_language(name: str, lang: str) -> str:
    return name if lang == "en" else f"{lang}/{name}"


def translated(lesson: Path, lang: str, root: Path | None = None) -> Path:
    """An English lesson under `root` in another language, if it exists in that language."""
    root = root or home()
    translation = root / in_language(lesson.relative_to(root).as_posix(), lang)
    return translation if translation.exists() else lesson


def matching(name: str) -> dict[str, Path]:
    """The lessons that a name may mean. It need not be whole: "skies/01" or "skies" will do."""
    typed, known = slug(_as_typed(name)[1]), lessons()
    exact = {full: path for full, path in known.items() if slug(full) == typed}
    starting = {full: path for full, path in known.items() if slug(full).startswith(typed)}
    return exact or starting or {full: path for full, path in known.items() if typed in slug(full)}


def find_lesson(name: str, lang: str = "en") -> Path:
    """The one lesson that a name means, or the first of a game's."""
    named_lang, typed = _as_typed(name)
    found = matching(name)
    if not found:
        found = matching(one_of(typed, lessons(), phrase("cli.lesson"), GameError))
    if len(found) > 1 and {path.parent.name for path in found.values()} != {slug(typed.strip("/"))}:
        raise GameError(phrase("cli.ambiguous-lesson", name=quote(name), choices=either(found)))
    return translated(next(iter(found.values())), lang if named_lang == "en" else named_lang)


def _as_typed(name: str) -> tuple[str, str]:
    return split_language(name.replace("\\", "/").removesuffix(".ipynb").removeprefix("notebooks/"))


def shows_code(notebook: Mapping[str, Mapping[str, object]]) -> bool:
    """Whether its metadata says that the code is the lesson, and so is not to be hidden."""
    settings = notebook["metadata"].get("gamecore")
    return isinstance(settings, dict) and settings.get("show_code") is True
