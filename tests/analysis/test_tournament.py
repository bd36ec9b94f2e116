"""No bot can wreck a tournament, and each is told where it went wrong."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import gamecore
from gamecore.cli import main
from gamecore.simulation.intervals import rate, rate_on_shared_seeds
from gamecore.skies.rules.dice import place_worker
from gamecore.tournaments import contestants
from gamecore.tournaments.hand_ins import hand_ins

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


def write(folder, texts):
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.mark.slow
def test_each_broken_bot_loses_its_games_and_the_rest_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(contestants, "BANK_SECONDS", 2)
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


def test_each_student_is_found_under_their_name_and_nobody_is_skipped_in_silence(tmp_path):
    texts = {
        "Nora Vidal_77_assignsubmission_file_/bot.py": FIRST,
        "Nora Vidal_77_assignsubmission_file_/try_it.py": "from bot import choose",
        "Omar/Bots/Version 9/bot.py": FIRST,
        "Omar/Bots/Version 10/bot.py": FIRST,
        "Inès/one.py": "\ufeff" + FIRST,
        "Inès/two.py": FIRST,
        "Paul/essay.txt": "",
        "zoe.ipynb": "{}",
        "ada.py": "import os, sums\n" + FIRST,
        "sums.py": "",
        "_forfeits/old.py": FIRST,
    }
    found = hand_ins(write(tmp_path, texts))
    paths = {bot.name: bot.path for bot in found.bots}
    assert list(paths) == ["ada", "Inès/one", "Inès/two", "Nora Vidal", "Omar"]
    assert paths["Omar"].parent.name == "Version 10"
    assert found.skipped == ["Paul", "zoe.ipynb"]


def test_a_hand_in_that_cannot_be_read_stops_nobody_else(tmp_path, monkeypatch):
    write(tmp_path, dict.fromkeys(["ada.py", "shut.py", "Omar/shut.py", "shut/bot.py"], FIRST))

    def refusing(method):  # permissions would not stop a test that runs as root
        def refuse(path, *arguments):
            if path.stem == "shut":
                raise PermissionError(13, "Permission denied")
            return method(path, *arguments)

        return refuse

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refusing(Path.open))
        patch.setattr(Path, "iterdir", refusing(Path.iterdir))
        found = hand_ins(tmp_path)
    assert ([bot.name for bot in found.bots], found.skipped) == (["ada", "shut"], ["Omar", "shut"])


AT_HOME = """
import tools
from lib import counter
assert open("weights.txt").read() == tools.WEIGHT and not counter.games
counter.games.append(1)
def choose(view, moves):
    print("→", list({*moves})[:3])
    return moves[0] if view["round"] == 1 else tools.fail()
"""


def test_a_bot_plays_as_at_home_afresh_and_its_author_gets_the_forfeit(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    texts = {"bot.py": AT_HOME, "weights.txt": "7", "lib/counter.py": "games = []"}
    texts["tools.py"] = "WEIGHT = '7'\ndef fail():\n    raise ValueError('\\x1b[2J')"
    write(tmp_path / "class" / "Nora", texts)
    cup, again = (gamecore.tournament("skies", tmp_path / "class", games=2, seed=0) for _ in "12")
    assert list(cup.problems.cause) == ["tools.py, line 3: ValueError:  [2J"] * 2
    assert cup.problems.equals(again.problems), "a set of moves had another order"
    assert "\x1b" not in repr(cup)
    cup.save_forfeits(tmp_path / "out")
    game = gamecore.load(tmp_path / "out/Nora/game-1.json")
    assert (game.seed, game.position()["round"]) == (cup.problems.seed[1], 2)
    told = (tmp_path / "out/Nora/game-1.txt").read_text("utf-8")
    assert told.count("→") == sum(step.actor == 0 for step in game.steps) + 1


def test_a_slow_import_draws_on_the_bank(tmp_path):
    slow = "def choose(view, moves):\n    import _model\n    return moves[0]\n"
    write(tmp_path, {"omar.py": slow, "_model.py": "import time\ntime.sleep(0.3)"})
    assert gamecore.tournament("skies", tmp_path, games=2, seconds=0.1).problems.empty


def test_a_bot_that_keeps_running_out_of_time_keeps_only_the_bank_that_it_has_needed():
    bot = contestants.Contestant("omar", hand_ins(Path(__file__)).bots[0], 1)
    bot.most_drawn = 0.5
    assert bot.bank() == 10
    bot.timeouts = 3
    assert bot.bank() == 1


def test_a_process_serves_all_the_meetings_of_its_bot(tmp_path):
    telling = "import os\ndef choose(view, moves):\n    raise ValueError(os.getpid())\n"
    write(tmp_path, dict.fromkeys(["a.py", "b.py", "c.py"], telling))
    cup = gamecore.tournament("sillage", tmp_path, games=2, seed=0, jobs=3)
    assert len(cup.problems) == 6 and cup.problems.cause.nunique() == 3


@pytest.mark.slow
def test_a_game_defined_in_a_notebook_is_played(tmp_path):
    write(tmp_path, {"ada.py": FIRST})
    script = (Path(__file__).parents[1] / "release/released_pig.py").read_text("utf-8")
    script += f"""
import gamecore
gamecore.register("pig", Pig())
cup = gamecore.tournament("pig", [{str(tmp_path)!r}, "random"], games=2, seed=0)
assert cup.problems.empty, cup
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.slow
def test_the_command_plays_a_game_from_a_file_and_keeps_the_forfeits(tmp_path):
    pig = (Path(gamecore.__file__).parent / "kit/pig.py").read_text("utf-8")
    write(tmp_path, {"pig.py": pig, "ada.py": FIRST, "bob.py": "def choose(view, moves): 1 / 0"})
    words = ["tournament", tmp_path, "--game", tmp_path / "pig.py", "--games", "2"]
    printed = subprocess.check_output([sys.executable, "-m", "gamecore", *words], text=True)
    assert "ada" in printed and "pig.py" not in printed
    assert {path.parent.name for path in tmp_path.glob("_forfeits/*/*/*.json")} == {"bob"}


def test_a_house_rule_is_played():
    def rich_placing(state, *others):
        return place_worker(state._replace(energy=7), *others)

    rich = gamecore.house_rule("skies", "Rich", "place", effect=rich_placing)
    bot = {"broke": lambda view, moves: moves[0] if view["energy"] < 7 else "stop"}
    assert gamecore.tournament(rich, bot, games=1, seed=0).game(0).position()["energy"] == 7


LINGERING = """
import pathlib, time
def choose(view, moves):
    while True:
        pathlib.Path("alive").touch()
        time.sleep(0.02)
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_no_bot_runs_on_after_the_tournament_is_stopped(name, status, tmp_path):
    write(tmp_path, {"a.py": LINGERING, "b.py": LINGERING})
    alive, words = tmp_path / "alive", ["tournament", tmp_path, "--seconds", "100"]
    with subprocess.Popen(
        [sys.executable, "-m", "gamecore", *words],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        while not alive.exists() and command.poll() is None:
            time.sleep(0.05)
        command.send_signal(getattr(signal, name))
    assert command.returncode == status
    time.sleep(1)
    alive.unlink()
    time.sleep(1)
    assert not alive.exists()


@pytest.mark.parametrize("luck", [0, 0.5, 0.9])
@pytest.mark.parametrize(("seeds", "truth"), [(10, 0.5), (40, 0.5), (40, 0.9)])
def test_the_interval_holds_the_truth_when_the_deal_decides_many_meetings(seeds, truth, luck):
    rng, inside = np.random.default_rng(0), []
    for _ in range(600):
        deal, play = rng.random(seeds) < truth, rng.random((11, seeds)) < truth
        points = np.where(rng.random((11, seeds)) < luck, deal, play)
        inside.append(truth in rate_on_shared_seeds(points.tolist()))
    assert np.mean(inside) > 0.93


def test_one_meeting_has_wilsons_interval():
    assert rate_on_shared_seeds([[1, 0, 1, 1]]) == rate(3, 4)
