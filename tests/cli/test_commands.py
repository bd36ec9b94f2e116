import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gamecore
from gamecore.cli import launching, lessons
from gamecore.engine import registry
from gamecore.lessons import notebooks
from gamecore.site import network


def test_help_and_version(run):
    assert run("--version") == f"gamecore {gamecore.__version__}\n"
    manual = (notebooks.home("docs") / "commands.md").read_text("utf-8")
    for command in (
        "lab",
        "show",
        "site",
        "export",
        "replay",
        "list",
        "pack",
        "results",
        "tournament",
    ):
        assert command in run("--help") and f"`{command}" in manual
        assert f"usage: gamecore {command}" in run(command, "--help")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("dance", "invalid choice"),
        ("replay", "required: file"),
        ("replay none.json", "none.json: There is no such file"),
        ("replay none.json --lang fr", "n'existe pas"),
        ("replay junk.ipynb", "not valid JSON"),
        ("show sillage/2_a_rund", "Did you mean 'sillage/02_a_round'"),
        ("show 02", "'02' fits several lessons: classroom/02_"),
        ("show junk.ipynb", "not a Jupyter notebook"),
        ("show --port 99999", "from 1 to 65535"),
        ("lab junk.ipynb", "junk.ipynb"),
        ("export junk.ipynb", "not a Jupyter notebook"),
        ("export sillage/hotards", "Did you mean 'sillage/hottards'"),
        ("export sillage/hottards a.pdf", "Use .html, .png, .svg or .gif"),
        ("export sillage/hottards a.png --at 99", "no moment 99"),
        ("export sillage/hottards a.png --plan 0", "Use 1 or 2"),
        ("export sillage/hottards a.html --at 0", "--at does nothing"),
        ("export sillage/hottards a.png --view 0", "Use 1, 2, 3, public or all"),
        ("export sillage/hottards no/such/a.svg", "could not be saved"),
        ("pack check .", "pack.toml: There is no such file"),
        ("pack write silage mine", "Did you mean 'sillage'"),
        ("results nowhere", "nowhere"),
    ],
)
def test_an_error_is_one_line_and_writes_nothing(run, words, cause):
    Path("junk.ipynb").write_text("junk")
    assert cause in run(*words.split(), fails=True)
    assert os.listdir() == ["junk.ipynb"]


def test_replay_narrates_and_keeps_secrets(run):
    game = gamecore.new("sillage", seed=1)
    while game.position()["phase"] != "play":
        game.play(game.legal_moves()[0])
    game.save("game.json")
    hand = [game.pack.label[card].en for card in game.position()["hands"][1]]
    assert "Round 1" in run("replay", "game.json")
    assert "Le joueur 1" in run("replay", "game.json", "--lang", "fr")
    assert "[sillage." in run("replay", "game.json", "--rules")
    assert not any(name in run("replay", "game.json") for name in hand)
    assert all(name in run("replay", "game.json", "--view", "2") for name in hand)


def test_replay_in_an_ascii_terminal_with_an_escape_in_a_name(tmp_path):
    pack = gamecore.new("sillage").pack.data()
    for planet in pack["planets"]:
        planet["name"] = "\x1b[2JÉté"
    gamecore.new("sillage", pack=pack).save(tmp_path / "game.json")
    command = [sys.executable, "-m", "gamecore", "replay", tmp_path / "game.json"]
    printed = subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert b"[2J?t?" in printed and b"\x1b" not in printed


def test_a_pack_is_written_checked_and_never_overwritten(run):
    run("pack", "write", "Sillage", "mine")
    assert "aliens: 25 rows" in run("pack", "check", "mine")
    edited = Path("mine/aliens.csv").read_bytes().replace(b"cave", b"cavve", 1)
    Path("mine/aliens.csv").write_bytes(edited)
    assert "left as it is" in run("pack", "write", "sillage", "mine", fails=True)
    assert Path("mine/aliens.csv").read_bytes() == edited
    assert "aliens.csv, row 2, column D" in run("pack", "check", "mine/pack.toml", fails=True)


def test_results_lists_a_bad_file_and_saves_a_table(run):
    Path("bad.json").write_text("{")
    assert "bad.json" in run("results", ".", "--csv", "marks.csv")
    assert "Learner" in Path("marks.csv").read_text("utf-8-sig")
    assert "already exists" in run("results", ".", "--csv", "marks.csv", fails=True)


def test_lab_renews_old_lessons_but_never_an_edited_one(run, tmp_path, monkeypatch):
    release = {name: tmp_path / name for name in ("old.ipynb", "edited.ipynb", "lost.ipynb")}
    monkeypatch.setattr(lessons, "shipped", lambda: release)
    for version in ("first", "second"):
        for path in release.values():
            path.write_text(version)
        printed = run("lab", "mine", "--copy-only")
        if version == "first":
            Path("mine/edited.ipynb").write_text("my work")
            Path("mine/lost.ipynb").unlink()
    assert "2 files copied, 1 left with your edits" in printed
    assert [Path("mine", name).read_text() for name in release] == ["second", "my work", "second"]
    Path("mine/.gamecore-lessons.json").write_text("damaged")
    run("lab", "mine", "--copy-only")
    assert Path("mine/edited.ipynb").read_text() == "my work"


def test_the_links_of_a_copied_lesson_stay_inside_the_copy(run, tmp_path):
    run("lab", "--copy-only")
    copy = tmp_path / "gamecore-lessons"
    assert (copy / notebooks.START).exists()
    for path in copy.rglob("*.ipynb"):
        cells = json.loads(path.read_text("utf-8"))["cells"]
        prose = "".join("".join(c["source"]) for c in cells if c["cell_type"] == "markdown")
        for link in re.findall(r"\]\(([^)#:\s]+)[)#]", prose):
            target = (path.parent / link).resolve()
            assert target.exists() and target.is_relative_to(copy.resolve()), f"{path}: {link}"


def test_a_lesson_goes_by_any_part_of_its_name():
    for name in ("sillage/02_a_round", "Sillage/02", "notebooks/sillage/02_a_round.ipynb"):
        assert notebooks.find_lesson(name).name == "02_a_round.ipynb"
    assert notebooks.find_lesson("sillage") == min((notebooks.home() / "sillage").glob("*.ipynb"))
    with pytest.raises(gamecore.GameError, match=r"sillage/01.*skies/01"):
        notebooks.find_lesson("/01")


def test_a_lesson_is_found_in_french_where_it_exists(tmp_path, monkeypatch):
    for name in ("go/01_a.ipynb", "go/01_a.fr.toml", "fr/go/01_a.ipynb", "go/02_b.ipynb"):
        (tmp_path / "notebooks" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "notebooks" / name).touch()
    monkeypatch.setattr(notebooks, "home", lambda name="notebooks": tmp_path / name)
    french = tmp_path / "notebooks/fr/go/01_a.ipynb"
    assert notebooks.find_lesson("01", "fr") == notebooks.find_lesson("fr/go/01") == french
    assert notebooks.find_lesson("01") == tmp_path / "notebooks/go/01_a.ipynb"
    assert notebooks.find_lesson("02", "fr") == tmp_path / "notebooks/go/02_b.ipynb"
    assert sorted(notebooks.shipped()) == ["fr/go/01_a.ipynb", "go/01_a.ipynb", "go/02_b.ipynb"]


def test_a_lesson_that_was_only_run_and_saved_is_still_renewed(run, tmp_path, monkeypatch):
    def notebook(code, *outputs):
        return json.dumps({"cells": [{"source": code, "outputs": outputs}]})

    ours, mine = tmp_path / "a.ipynb", Path("mine/a.ipynb")
    monkeypatch.setattr(lessons, "shipped", lambda: {"a.ipynb": ours})
    ours.write_text(notebook("old"))
    run("lab", "mine", "--copy-only")
    mine.write_text(notebook(["old"], "a board"))
    assert "0 files copied, 0 left" in run("lab", "mine", "--copy-only")
    ours.write_text(notebook("new"))
    run("lab", "mine", "--copy-only")
    assert mine.read_text() == notebook("new")


def test_the_users_options_displace_ours():
    ours, aliases = {"App.port": 1, "App.ip": "a", "App.theme": "b"}, {"port": "App.port"}
    theirs = ["--port", "2", "--App.ip=c"]
    assert launching.merged(ours, theirs, aliases) == ["--App.theme=b", *theirs]


def test_the_address_for_a_room_is_one_that_can_be_typed(monkeypatch):
    monkeypatch.setattr("jupyter_client.localinterfaces.public_ips", lambda: ["192.0.2.7"])
    assert network.addresses("0.0.0.0", 80, "/?token=t") == ["http://192.0.2.7:80/?token=t"]
    assert network.addresses("::1", 80) == ["http://[::1]:80/"]
    assert network.is_private("127.0.0.1") and not network.is_private("0.0.0.0")


def test_redirected_output_on_windows_keeps_its_minus_signs():
    code = "from gamecore.words import terminal as t; t.spare_old_encodings(); t.tell('é −1 → 2')"
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    assert subprocess.check_output([sys.executable, "-c", code], env=env).strip() == b"\xe9 -1 -> 2"


def test_a_killed_pack_write_can_be_tried_again_unless_a_table_was_edited(run):
    run("pack", "write", "sillage", "mine")
    whole = {path.name: path.read_bytes() for path in Path("mine").iterdir()}
    Path("mine/pack.toml").rename("mine/.pack.toml.0.tmp")  # the last to be written
    Path("mine/planets.csv").write_text("my own")
    assert "left as it is" in run("pack", "write", "sillage", "mine", fails=True)
    Path("mine/planets.csv").unlink()
    run("pack", "write", "sillage", "mine")
    assert {path.name: path.read_bytes() for path in Path("mine").glob("[!.]*")} == whole


def test_a_game_of_ones_own_is_found_only_in_a_file_that_is_named(run, monkeypatch):
    monkeypatch.setattr(registry, "_GAMES", dict(registry._GAMES))
    registry._GAMES.pop("pig", None)
    shutil.copy(Path(gamecore.__file__).parent / "kit/pig.py", "pig.py")
    record = {"format": 1, "game": "pig", "seed": 1, "moves": ["throw"]}
    Path("pig.json").write_text(json.dumps(record))
    assert "Unknown game" in run("replay", "pig.json", fails=True)
    assert "not over" in run("replay", "pig.json", "--game-file", "pig.py")
