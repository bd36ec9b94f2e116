"""Games written to the release's manual. `released_pig.py` is its own, to the letter.

A game stays registered for good, so these checks run in a process of their own.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import pytest

import gamecore
from gamecore.engine.registry import register
from tests.release.own_game import editing
from tests.release.released_pig import Pig


def test_games_written_to_the_released_manual_still_work():
    command = [sys.executable, "-m", "tests.release.test_own_games"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr + done.stdout


def the_released_fourth_game_plays_draws_and_simulates(tmp_path):
    register("pig", Pig())
    game = gamecore.new("pig", chance="manual", target=6)
    with pytest.raises(gamecore.IllegalMove, match="The pot is empty"):
        game.play("hold")
    with pytest.raises(gamecore.NotAMove):
        game.play("roll 7")
    for move in ("throw", "Roll 6", "hold"):
        events = game.play(move)
    assert (game.winners, str(events[0])) == ([0], "Player 1 banks 6.")
    game.save(tmp_path / "pig.json")
    assert gamecore.load(tmp_path / "pig.json").position()["scores"] == [6, 0]
    assert any(kind.startswith("image/") for kind in drawn(game))
    assert gamecore.play(gamecore.new("pig", seed=1)).game.legal_moves() == ["throw"]
    assert drawn(gamecore.step(game))
    run = gamecore.simulate("pig", ["random", "random"], games=5, seed=0, jobs=1, target=8)
    assert len(run.table) == 5


def a_game_with_a_folder_has_packs_lessons_fields_and_hints():
    register("pig", "tests.release.own_game.rules:HOG")
    assert gamecore.new("pig").setup == {"target": 9}
    assert gamecore.examples("pig") == ["pig/bank-it"]
    assert gamecore.example("pig/bank-it").games[0].position()["scores"] == [5, 0]
    assert gamecore.exercises("pig") == ["pig/take-the-win"]
    assert not gamecore.exercise("pig/take-the-win").solved

    game = gamecore.new("pig", seed=0, position={"scores": [5, 8], "pot": 4})
    assert gamecore.bot("pig", "greedy").choose(game) == "hold"
    assert gamecore.bot("pig", "expert").choose(game) == "hold"
    assert gamecore.hints(game)[0].move == "hold"
    with mock.patch.object(editing, "fields", wraps=editing.fields) as fields:
        gamecore.author(game)
    assert fields.call_args.args[0]["pot"] == 4


def drawn(shown):
    bundle = shown._repr_mimebundle_()
    return bundle[0] if isinstance(bundle, tuple) else bundle


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        the_released_fourth_game_plays_draws_and_simulates(Path(folder))
    a_game_with_a_folder_has_packs_lessons_fields_and_hints()
