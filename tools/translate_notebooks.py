"""Make `notebooks/fr/` from the English notebooks, and the French catalogue beside each one.

`lesson.fr.toml` has the prose of `lesson.ipynb`, a cell at a time, under the fingerprint of the
English cell. So a changed cell has no translation until it is given a new one:

    [prose]
    3fa1c2d4 = '''## Où poser mes dés ?'''
    [code]                           # optional: words in the code's strings and comments
    "Share of wins" = "Part de victoires"

Run this on a notebook to list the cells that lack a translation, with their fingerprints.
`refresh_notebooks.py` then gives the French notebook its pictures.
"""

import hashlib
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import nbformat
from nbformat import NotebookNode

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
FRENCH = NOTEBOOKS / "fr"
CREDIT = "*Cette leçon a été traduite de l'anglais par un modèle de langue.*"
_IMPORTS = re.compile(r"\A(?:(?:import|from) .*\n*)+")
_WORDS_IN_CODE = re.compile(r'"[^"\n]*"|#.*')


class Untranslated(Exception):
    pass


def english_notebooks() -> list[Path]:
    found = (path for path in NOTEBOOKS.rglob("*.ipynb") if FRENCH not in path.parents)
    return sorted(path for path in found if ".ipynb_checkpoints" not in path.parts)


def french_path(english: Path) -> Path:
    return FRENCH / english.relative_to(NOTEBOOKS)


def fingerprint(prose: str) -> str:
    """Wrapping the lines anew changes nothing."""
    return hashlib.sha256(" ".join(prose.split()).encode()).hexdigest()[:8]


def translated(english: Path) -> NotebookNode:
    """The French notebook, still with the English one's outputs."""
    notebook, source = nbformat.read(english, as_version=4), english.with_suffix(".fr.toml")
    catalogue = tomllib.loads(source.read_text("utf-8")) if source.exists() else {}
    prose = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    french = catalogue.get("prose", {})
    wanted = {fingerprint(cell.source): cell.source for cell in prose}
    faults = [f"{key} = '''{text}'''" for key, text in wanted.items() if key not in french]
    faults += [
        f"# {key} translates no cell: update or drop it" for key in french if key not in wanted
    ]
    words = catalogue.get("code", {})
    faults += [f"# {w!r} is in no code cell" for w in words if not any(w in c.source for c in code)]
    if faults:
        raise Untranslated("\n".join([f"# {source.relative_to(NOTEBOOKS.parent)}", *faults]))
    for cell in prose:
        cell.source = _relinked(french[fingerprint(cell.source)].strip(), english)
    prose[-1].source += f"\n\n{CREDIT}"
    for cell in code:
        cell.source = _WORDS_IN_CODE.sub(lambda found: _reworded(found[0], words), cell.source)
    first = code[0].source
    imports = _IMPORTS.match(first)[0]
    switch = f'{imports.rstrip()}\n\ngamecore.set_language("fr")\n{first.removeprefix(imports)}'
    code[0].source = switch.rstrip()
    return _formatted(notebook)


def _formatted(notebook: NotebookNode) -> NotebookNode:
    """French strings are longer, so some lines must be wrapped anew."""
    command = [sys.executable, "-m", "ruff", "format", "--stdin-filename", "lesson.ipynb"]
    text = nbformat.writes(notebook).encode()
    done = subprocess.check_output(command, input=text, cwd=Path(__file__).parents[1])
    return nbformat.reads(done.decode(), as_version=4)


def _reworded(text: str, words: dict[str, str]) -> str:
    """A string or a comment. Only a whole one is replaced."""
    english = text.strip('"') if text.startswith('"') else text.lstrip("# ")
    return text.replace(english, words[english]) if english in words else text


def _relinked(prose: str, english: Path) -> str:
    """A link that leaves `notebooks/` has one more folder to climb."""

    def relink(link: re.Match[str]) -> str:
        inside = NOTEBOOKS.resolve() in (english.parent / link[1]).resolve().parents
        return link[0] if inside else f"](../{link[1]})"

    return re.sub(r"\]\((\.\./[^)]*)\)", relink, prose)


def write(english: Path) -> None:
    """Cells whose code has not changed keep their French outputs."""
    notebook, target = translated(english), french_path(english)
    before = nbformat.read(target, as_version=4).cells if target.exists() else []
    outputs = {cell.source: cell.outputs for cell in before if cell.cell_type == "code"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = outputs.get(cell.source, [])
    target.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, target)


if __name__ == "__main__":
    untranslated = False
    for path in [Path(name).resolve() for name in sys.argv[1:]] or english_notebooks():
        try:
            write(path)
        except Untranslated as cells:
            untranslated = True
            print(cells)
    sys.exit(untranslated)
