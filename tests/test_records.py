import errno
import json
import os
import random
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import strategies as st

import gamecore
from gamecore.engine.luck import Luck
from gamecore.formats import files
from gamecore.kit.conformance import assert_bilingual, play_at_random, playouts

SAMPLES = Path(__file__).parent / "samples"
BY_HAND = json.loads((SAMPLES / "record-1-by-hand.json").read_text())
GAMES = ["skies", "stellarium", "sillage"]


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "game.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return gamecore.load(path)

    return load


def test_format_1_as_written_by_hand():
    position = gamecore.load(SAMPLES / "record-1-by-hand.json").position()
    assert (position["research"], position["energy"]) == (3, 0)


def test_format_1_as_saved():
    game = gamecore.load(SAMPLES / "record-1-saved.json")
    assert game.position()["energy"] == 2 + 2 + 3
    assert game.position()["purple"] == ["A0", "B0", "D3", "D5", "E1"]  # C2's arrow leads to D
    saved = (SAMPLES / "record-1-saved.json").read_text()
    assert files.to_json(game.record()) == saved.replace('"format": 1', '"format": 2')


def test_luck_is_splitmix64():
    """The generator's published first output from the state 0 is our state for the seed 0."""
    assert Luck(0)._x == 0xE220A8397B1DCDAF


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_common_encoding_opens(load, encoding):
    text = json.dumps(BY_HAND, indent=1).replace("\n", "\r\n").replace("roswell", "Roswéll")
    assert load(text.encode(encoding)).position()["research"] == 3


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["use B2", "use B2"]}, "Move 2, 'use B2': B2 has no die"),
        ({"moves": ["uze B2"]}, "Move 1.*Did you mean 'use'"),
        ({"moves": "use B2"}, "moves must be a list"),
        ({"format": 3, "novelty": 1}, "format 3.*Upgrade"),
        ({"seats": [None]}, "seats needs format 2"),
        ({"format": 2, "seats": [None, "greedy"]}, "and 1 entry"),
        ({"format": 2, "seats": [""]}, "seats"),
        ({"versions": {"rules": 9}}, "rules version 9"),
        ({"versions": {"pack": 9}}, "pack version 9"),
        ({"game": "skys"}, "Did you mean 'skies'"),
        ({"mvoes": []}, "Did you mean 'moves'"),
        ({"setup": {"city": "paris"}}, "roswell, new-york or washington"),
        ({"setup": {"threat": 2}}, "drawn at random"),
        ({"position": {"energy": 99}}, "energy is 99"),
        ({"seed": "seven"}, "seed must be a whole number"),
        ({"moves": ["end"] * 100_001}, "at most 100000"),
    ],
)
def test_a_damaged_record_names_its_cause(load, change, cause):
    with pytest.raises(gamecore.BadFile, match=f"game.json: .*{cause}") as error:
        load({**BY_HAND, **change})
    assert error.value.text.say("fr") != error.value.text.say("en")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "It is empty"),
        (b'{"format": 1,\n"game": skies}', "line 2"),
        (b"[]", "must be a table"),
        (b"[" * 100_000, "nested"),
        (b"[" * 30 + b"]" * 30, "nested"),
        (b" " * 5_000_001, "larger than 5 MB"),
        (b'{"seed": ' + b"9" * 5000 + b"}", "too long"),
        (b'{"format": 1, "format": 1}', "twice"),
        (b'{"game": "\\ud800"}', "Unicode"),
        (b"\x89PNG\x81\x8d\x90", "not a text file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_record_names_its_cause(load, content, cause):
    with pytest.raises(gamecore.BadFile, match=cause):
        load(content)


def test_a_missing_file_or_a_folder_is_a_game_error(tmp_path):
    for path in (tmp_path / "none.json", tmp_path, None):
        with pytest.raises(gamecore.BadFile):
            gamecore.load(path)
    with pytest.raises(gamecore.BadFile, match="could not be saved"):
        gamecore.new("skies").save(tmp_path / "no" / "folder.json")


def test_a_record_without_a_seed_keeps_its_rolls_after_undo(load):
    moves = ["roll g1 g2 g3 w1 w5", "place w1 A1", "roll g6 g6 g6 w6"]
    game = load({"format": 1, "game": "skies", "moves": moves})
    game.undo()
    game.play("place w5 B1")
    assert game.position()["hand"] == ["g6", "g6", "g6", "w6"]


def test_a_record_holds_a_pack_that_is_not_bundled(load):
    pack = gamecore.new("skies").pack.data()
    pack["upper"]["a"]["start_energy"] = 4
    record = gamecore.new("skies", pack=pack).record()
    assert load(record).position()["energy"] == 4
    assert "pack" not in gamecore.new("skies").record()


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    gamecore.new("skies", seed=1).save(path)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(gamecore.BadFile, match=r"No space left.*untouched"):
        gamecore.new("skies", seed=2).save(path)
    assert gamecore.load(path).seed == 1
    assert list(tmp_path.iterdir()) == [path]


def test_a_kill_in_mid_write_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "game.json"
    gamecore.new("skies", seed=1).save(path)
    script = "import os, sys, gamecore; os.fsync = lambda _: os._exit(9)\n"
    script += "gamecore.new('skies', seed=2).save(sys.argv[1])"
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 9
    assert gamecore.load(path).seed == 1


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-3, 20)
    | st.integers()
    | st.floats()
    | st.text(max_size=6)
    | st.sampled_from(["?", "A1", "g4", "all", "over", "{0}", ""]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)


def mutate(value, data, rng):
    """Replace, drop or repeat one thing somewhere inside JSON data."""
    if not isinstance(value, dict | list) or not value or rng.random() < 0.1:
        return data.draw(JUNK)
    value, action = value.copy(), rng.random()
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = rng.choice(keys)
    if action < 0.15:
        del value[key]
    elif action < 0.3:
        value[key] = value[rng.choice(keys)]
    else:
        value[key] = mutate(value[key], data, rng)
    return value


@pytest.fixture(scope="module", params=GAMES)
def played(request):
    return play_at_random(gamecore.new(request.param, seed=5), random.Random(5))


@playouts(120)
def test_a_mutated_record_loads_or_is_refused(played, data, seed):
    rng = random.Random(seed)
    record = mutate(played.fork(rng.randrange(60)).record(), data, rng)
    with suppress(gamecore.GameError):
        game = gamecore.Game.from_bytes(json.dumps(record).encode())
        assert game.over or game.legal_moves()


@playouts(250)
def test_a_mutated_position_is_playable_or_refused(played, data, seed):
    rng = random.Random(seed)
    position = mutate(played.rules.position(rng.choice(played.steps).state), data, rng)
    try:
        game = gamecore.new(played.rules.name, position=position, seed=seed, **played.setup)
    except gamecore.GameError as error:
        assert str(error)
        return
    for _ in range(15):
        if not game.over:
            game.play(rng.choice(game.legal_moves()))


@playouts(200)
def test_mutated_move_text_plays_or_is_refused_and_changes_nothing(played, data, seed):
    rng = random.Random(seed)
    number = rng.randrange(len(played.steps))
    state = played.steps[number - 1].state if number else played.start
    position = played.rules.position(state)
    game = gamecore.new(played.rules.name, position=position, chance="manual", **played.setup)
    move, cut = played.moves[number], rng.randrange(12)
    text = move[:cut] + data.draw(st.text("gw1A 9²-é", max_size=3) | st.text()) + move[cut + 1 :]
    try:
        game.play(data.draw(JUNK) if seed % 10 == 0 else text)
    except gamecore.GameError as error:
        assert game.position() == {"setup": played.setup, **position}
        if isinstance(error, gamecore.IllegalMove):
            assert_bilingual(error.text)


def test_format_2_holds_the_seating_and_its_sample_opens_for_ever():
    game = gamecore.load(SAMPLES / "record-2.json")
    assert game.seating == (None, "greedy", None)
    assert files.to_json(game.record()) == (SAMPLES / "record-2.json").read_text()
    game.seating = None
    assert game.record()["format"] == 2 and "seats" not in game.record()


@pytest.mark.parametrize("moves", ["1", 99, -99, 1.0, True])
def test_a_fork_at_no_moment_of_the_game_is_refused(moves):
    with pytest.raises(gamecore.GameError, match="has 1 move, so it cannot be cut at"):
        gamecore.new("skies", seed=1).fork(moves)
