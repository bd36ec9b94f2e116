"""Run notebooks, and save them with pictures in place of live widgets.

Each English notebook that is named, or every one, is refreshed with its French twin.
"""

import base64
import io
import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image
from translate_notebooks import Untranslated, english_notebooks, french_path, write

COLOURS = 48
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def shrink(output: nbformat.NotebookNode) -> None:
    """Keep a picture at the size at which it is shown, in few colours: git keeps each for ever."""
    picture = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"]))).convert("RGB")
    width = output.metadata.get("image/png", {}).get("width", picture.width)
    picture.thumbnail((width, picture.height), Image.Resampling.BOX)
    small = io.BytesIO()
    picture.quantize(COLOURS, Image.Quantize.FASTOCTREE).save(small, "PNG", optimize=True)
    output.data["image/png"] = base64.b64encode(small.getvalue()).decode()


def refresh(path: Path) -> None:
    print(path, flush=True)
    notebook = nbformat.read(path, as_version=4)
    ours = {key: value for key, value in notebook.metadata.items() if key == "gamecore"}
    notebook.metadata = nbformat.from_dict(METADATA)
    NotebookClient(notebook, timeout=300, record_timing=False, store_widget_state=False).execute()
    notebook.metadata = nbformat.from_dict(METADATA | ours)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata.pop("lines_to_next_cell", None)
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                shrink(output)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    os.environ["GAMECORE_AUTOSAVE"] = "off"
    # The kernel is whichever `python` comes first.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    named = [Path(name).resolve() for name in sys.argv[1:]]
    for path in named or english_notebooks():
        refresh(path)
        try:
            write(path)
        except Untranslated as cells:
            sys.exit(str(cells))
        refresh(french_path(path))
