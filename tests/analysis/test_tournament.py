"""No bot can wreck a tournament, and each is told where it went wrong."""

import pytest

import gamecore
from gamecore.cli import main

FIRST = "def choose(view, moves):\n    return moves[0]\n"
BROKEN = {
    "raises": ("def choose(view, moves):\n    return 1 / 0\n", "line 2: ZeroDivisionError"),
    "bouclé": ("def choose(view, moves):\n    while True: pass\n", "line 2: It was still running"),
    "exits": ("import sys\ndef choose(view, moves):\n    sys.exit(3)\n", "line 3: SystemExit"),
    "dies": ("import os\ndef choose(view, moves):\n    os._exit(0)\n", "ended its own process"),
    "asks": ("def choose(view, moves):\n    return input()\n", "line 2: EOFError"),
    "nonsense": ("def choose(view, moves):\n    return 42\n", "It returned 42"),
    "illegal": ("def choose(view, moves):\n    return 'dig'\n", "It returned 'dig'"),
    "typo": ("x = 1\ndef choose(view, moves)\n", "line 2: SyntaxError"),
    "missing": ("import no_such_module\n", "line 1: ModuleNotFoundError"),
    "empty": ("", "no function choose"),
}


def test_each_broken_bot_loses_its_games_and_the_rest_go_on(tmp_path):
    for name, (code, _) in BROKEN.items():
        (tmp_path / f"{name}.py").write_text(code, "utf-8")
    # As Notepad saves it, with a chatty bot that is named after a module of the library.
    chatty = "\ufeffimport random\nprint('{')\n" + FIRST
    (tmp_path / "random.py").write_text(chatty, "utf-8", newline="\r\n")
    cup = gamecore.tournament("skies", [tmp_path, "greedy"], games=1, seed=0, seconds=1, jobs=1)
    causes = dict(zip(cup.problems["bot"], cup.problems["cause"], strict=True))
    assert causes.keys() == BROKEN.keys()
    for name, (_, cause) in BROKEN.items():
        assert causes[name].startswith(f"{name}.py") and cause in causes[name]
        assert cup.standings.loc[name, ["wins", "forfeits"]].tolist() == [0, 1]
    assert set(cup.standings.index[:2]) == {"random", "greedy"}


def test_it_plays_the_same_games_as_simulate(tmp_path):
    (tmp_path / "first.py").write_text(FIRST)
    cup = gamecore.tournament("sillage", [tmp_path, "random"], games=2, seed=4, seconds=30)
    bots = [lambda view, moves: moves[0], "random"]
    table = gamecore.simulate("sillage", bots, players=2, games=2, seed=4, jobs=1).table
    wins = table["won"].sum() + table["winner"].isna().sum() / 2
    assert cup.standings.loc["first", "wins"] == wins
    assert cup.cross.loc["first", "random"] == wins / 2 == 1 - cup.cross.loc["random", "first"]
    assert cup.problems.empty


def test_a_bot_starts_again_after_a_crash_and_its_rival_wins():
    def crashes(view, moves):
        __import__("os")._exit(1)

    bots = {"<b>": crashes, "ours": "random"}
    cup = gamecore.tournament("stellarium", bots, games=2, seed=1, seconds=30)
    assert cup.standings["wins"].to_dict() == {"ours": 2, "<b>": 0}
    assert cup.problems["seed"].nunique() == 2
    assert "&lt;b&gt;" in cup._repr_html_()


def test_the_command_warns_and_gives_the_standings(tmp_path, capsys):
    (tmp_path / "ada.py").write_text(FIRST)
    assert main(["tournament", str(tmp_path), "--games", "1", "--seconds", "30"]) == 0
    printed = capsys.readouterr()
    assert "ada" in printed.out and "no sandbox" in printed.err


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        ("no/such/folder", {}, "No bot was found"),
        (["gredy", "random"], {}, "Did you mean 'greedy'"),
        (["greedy"], {}, "two bots"),
        (["greedy", "random"], {"seconds": 0}, "seconds must be"),
    ],
)
def test_bad_input_is_refused_before_any_game(bots, options, cause):
    with pytest.raises(gamecore.BadSetup, match=cause):
        gamecore.tournament("sillage", bots, **options)
