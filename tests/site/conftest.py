import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import gamecore
from gamecore.cli import main

EXERCISE = {
    "format": 1,
    "name": "two-rooms",
    "game": "skies",
    "title": ["Two <b>rooms</b>", "Deux salles {2}"],
    "task": ["Reach the third research space.", "Atteignez la troisième case de recherche."],
    "position": {"phase": "rooms", "energy": 3, "research": 1, "excavator": "C3"}
    | {"workers": {"B2": "g2", "D3": "g4"}},
    "goal": [{"fact": "research", "at_least": 3}],
    "deadline": "phase",
    "solution": ["use B2", "use D3"],
}


@pytest.fixture(scope="session")
def material(tmp_path_factory):
    """A teacher's folder, with a learner's work and some marks lying in it."""
    folder = tmp_path_factory.mktemp("material")
    (folder / "week 1").mkdir()
    (folder / "week 1/Two Rooms.json").write_text(json.dumps(EXERCISE))
    cells = [new_markdown_cell("# Monday\n\n[Marks](../marks.csv)")]
    cells.append(new_code_cell("import gamecore\ngamecore.exercise('Two Rooms.json')"))
    notebook = new_notebook(cells=cells, metadata={"gamecore": {"show_code": True}})
    nbformat.write(notebook, folder / "week 1/monday.ipynb")
    gamecore.new("skies", seed=1).save(folder / "opening.json")
    assert main(["--lang", "en", "pack", "write", "sillage", str(folder / "cards")]) == 0
    (folder / "zoe-work.json").write_text('{"format": 1, "learner": "Zoe", "attempts": []}')
    (folder / "handed-in/Zoe").mkdir(parents=True)
    homework = new_notebook(cells=[new_markdown_cell("# Zoe's homework")])
    nbformat.write(homework, folder / "handed-in/Zoe/homework.ipynb")
    (folder / "marks.csv").write_text("Zoe,12")
    return folder
