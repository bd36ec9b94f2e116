import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import gamecore
from gamecore.cli import main
from gamecore.engine.registry import rules_of
from gamecore.site.contents import games
from tests.browser.driver import SCREEN
from tests.site.hosting import command, hosting, tablet_browser

LAST_DIE = {"hand": ["g5"], "workers": {"C4": "g6"}, "excavator": "E5", "research": 15}
LAST_DIE |= {"energy": 2, "mothership": 11, "purple": []}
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


# What follows builds the whole site, for the in_*.py files.


def ending(name):
    """The code of a game that is a few decisions from its end."""
    game, greedy = gamecore.new(name, seed=2), gamecore.bot(name, "greedy")
    while not game.over:
        game.play(greedy.choose(game))
    decisions = [number for number, step in enumerate(game.steps) if step.actor >= 0]
    return f"gamecore.new({name!r}, position={game.fork(decisions[-5]).position()}, seed=2)"


@pytest.fixture(scope="session")
def added(material, tmp_path_factory):
    """The teacher's material, and pages that start near what is to be tried."""
    cells = {
        "tutor": [f"gamecore.play(gamecore.new('skies', position={LAST_DIE}), tutor=True)"],
        "editor": ["gamecore.author('week 1/Two Rooms.json')"],
        "broken": ["1 / 0", "gamecore.play('skies')"],
    }
    for name in games():
        start = f"gamecore.play({ending(name)}, open_hands=True"
        seats = rules_of(name).players(gamecore.new(name).state)
        cells[f"{name}-hints"] = [f"{start}, bots={[None] * seats})"]
        cells[f"{name}-bots"] = [
            f"{start}, bots={[bot] * seats})" for bot in ["random", *rules_of(name).bots]
        ]
    trials = tmp_path_factory.mktemp("trials")
    for name, code in cells.items():
        notebook = new_notebook(cells=[new_code_cell(f"import gamecore\n{c}") for c in code])
        nbformat.write(notebook, trials / f"{name}.ipynb")
    pig = Path(gamecore.__file__).parent / "kit/pig.py"
    return [f"--add={path}" for path in (material, material / "week 1", trials, pig)]


@pytest.fixture(scope="session")
def folder(added, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "school/games"
    assert "class/week%201/two-rooms.html" in command("site", folder, *added)
    return folder


@pytest.fixture(scope="session")
def url(folder):
    with hosting(folder.parents[1]) as host:
        yield f"{host}/school/games/"


@pytest.fixture(scope="session")
def tablet():
    with tablet_browser() as browser:
        yield browser


@pytest.fixture
def learner(tablet, url):
    """A browser of their own, which may ask nothing of another host, and meet no fault."""
    context, faults = tablet.new_context(viewport=SCREEN), []
    context.set_default_timeout(120_000)
    ours = (url, "data:", "blob:")
    context.on("request", lambda asked: asked.url.startswith(ours) or faults.append(asked.url))
    context.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))
    context.on("weberror", lambda error: faults.append(error.error.message))
    yield context
    context.close()
    # A lesson that is left while it draws has its widgets closed under it. `awake` checks that no
    # page shows this error.
    assert [fault for fault in faults if fault != "widget model not found"] == []
