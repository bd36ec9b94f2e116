"""The shape of the project: its layers, its light import, and its two lists of dependencies."""

import ast
import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

import gamecore

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "gamecore"
GAMES = ("skies", "stellarium", "sillage")
HEAVY = ("numpy", "numba", "pandas", "scipy", "matplotlib", "PIL", "IPython", "ipywidgets")
NOTEBOOKS = sorted(p for p in ROOT.glob("notebooks/**/*.ipynb") if ".ipynb_check" not in str(p))


def loaded_by(code):
    script = f"import sys, gamecore\n{code}\nprint(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_imports_point_one_way_and_make_no_cycle():
    """The contracts are in pyproject.toml."""
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    linted = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert linted.returncode == 0, linted.stdout


def test_no_shared_layer_names_a_game():
    above = (*GAMES, "api")
    shared = [p for p in PACKAGE.glob("*/**/*.py") if p.relative_to(PACKAGE).parts[0] not in above]
    for path in shared:
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                assert not re.fullmatch(
                    rf"(gamecore\.)?({'|'.join(GAMES)})([.:/]\S*)?", node.value
                ), path


def test_playing_by_the_rules_loads_nothing_heavy():
    code = f"""
for name in {GAMES}:
    game, bot = gamecore.new(name, seed=1), gamecore.bot(name, "random")
    while not game.over:
        list(map(str, game.play(bot.choose(game))))
"""
    assert not loaded_by(code) & set(HEAVY)


def test_the_widgets_and_hints_need_no_compiler():
    code = """
player = gamecore.play("skies")
player.hints.button.click()
player.wait()
assert player.hints.marks() and gamecore.hints(gamecore.new("skies"))
"""
    assert not loaded_by(code) & {"numba", "pandas", "scipy"}


def test_no_folder_holds_more_than_twenty_files():
    folders = [PACKAGE, *(path for path in PACKAGE.rglob("*/") if path.name != "__pycache__")]
    code = {
        folder: [p for p in folder.iterdir() if p.suffix in (".py", ".js", ".css")]
        for folder in folders
    }
    assert [folder for folder, files in code.items() if len(files) > 20] == []


def test_no_module_shares_a_name_with_a_public_function():
    assert not {path.stem for path in PACKAGE.iterdir()} & set(gamecore.__all__)


def test_environment_yml_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    environment = yaml.safe_load((ROOT / "environment.yml").read_text())
    conda = {d.replace("-base", "") for d in environment["dependencies"] if isinstance(d, str)}
    everywhere = (d for d in project["dependencies"] if ";" not in d)  # the rest are about wheels
    needed = {*everywhere, f"python{project['requires-python']}"}
    assert needed <= conda
    assert conda - needed <= {"pip", *project["optional-dependencies"]["test"]}
    assert any(name.startswith("nbval") for name in conda)
    assert environment["channels"][0] == "conda-forge"


def test_the_reference_lists_every_public_name():
    reference = (ROOT / "docs/reference.md").read_text("utf-8")
    for module in ("gamecore", *(f"gamecore.{game}" for game in GAMES)):
        for name in __import__(module, fromlist=["__all__"]).__all__:
            assert re.search(rf"`[\w.]*\b{name}\b", reference), f"{module}.{name}"


def test_the_walk_through_the_rules_is_true():
    page = (ROOT / "docs/contributing/reading-the-rules.md").read_text("utf-8")
    exec(re.findall(r"```python\n(.*?)```", page, re.S)[0], names := {})
    with pytest.raises(gamecore.IllegalMove) as refused:
        names["game"].play("place g2 B1")
    assert refused.value.rule == "skies.one-per-column"


def test_the_readme_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)
    names = {}
    exec(code, names)
    assert gamecore.load("mine.json").position() == names["game"].position()


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_saved_notebook_has_pictures_and_no_dead_widget(path):
    notebook = json.loads(path.read_text("utf-8"))
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert all(cell["execution_count"] for cell in code), "nbval would not compare these"
    kinds = {kind for cell in code for output in cell["outputs"] for kind in output.get("data", {})}
    assert "image/png" in kinds
    assert not any("widget" in kind for kind in [*kinds, *notebook["metadata"]])


@pytest.mark.parametrize(
    "path",
    [*sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")]), *NOTEBOOKS],
    ids=lambda p: p.stem,
)
def test_links_lead_somewhere(path):
    for target in re.findall(r"\]\(([^)#:\s]+)(?:#[^)]*)?\)", path.read_text("utf-8")):
        assert (path.parent / target).exists(), target
