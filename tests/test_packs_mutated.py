"""A damaged pack either raises a `GameError`, or gives a game that can be played and drawn."""

import random
import re
import shutil
from pathlib import Path

import pytest
from hypothesis import strategies as st

import gamecore
from gamecore.draw.table import Focus, table_of
from gamecore.engine.registry import rules_of
from gamecore.kit.conformance import playouts
from tests.test_records import mutate

SAMPLES = Path(__file__).parent / "samples"
WORDS = ["", "0", "1", "9", "-1", "3,0", "1e9", '"', ";", "\n", "\0", "{0}", "=1+1", "[", "start"]
each_game = pytest.mark.parametrize("game", ["skies", "stellarium", "sillage"])


def play_or_refuse(game, pack, rng):
    try:
        played = gamecore.new(game, pack=pack, seed=rng.randrange(1000))
    except gamecore.GameError as error:
        assert error.text.say("en") and error.text.say("fr")
        return
    for _ in range(12):
        if not played.over:
            assert all(map(str, played.play(rng.choice(played.legal_moves()))))
    assert table_of(played.rules).scene(played.state, Focus("all")).shapes
    assert gamecore.Game.from_record(played.record()).position() == played.position()


@each_game
@playouts(50)
def test_mutated_data(game, data, seed):
    rng = random.Random(seed)
    play_or_refuse(game, mutate(rules_of(game).bundled_pack().data(), data, rng), rng)


@each_game
@playouts(50)
def test_mutated_files(game, tmp_path, data, seed):
    rng = random.Random(seed)
    folder = shutil.copytree(SAMPLES / f"{game}-pack-1", tmp_path / "pack", dirs_exist_ok=True)
    path = rng.choice(sorted(folder.iterdir()))
    parts = re.split(rb"([\w-]+)", path.read_bytes())
    here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
    typed = (st.sampled_from(WORDS) | st.text(max_size=5)).map(str.encode)
    parts[here] = data.draw(typed | st.binary(max_size=4) | st.just(parts[there]))
    path.write_bytes(b"".join(parts[: here + 1] if rng.random() < 0.15 else parts))
    play_or_refuse(game, folder, rng)
