"""What the first release saved opens whole, and goes on with the same luck. Never edit a pin."""

import json
from pathlib import Path

import pytest

import gamecore
from tests.release.digests import digest, ending, from_position, moment, play_on


def pins(name):
    lines = Path(__file__).with_name(f"{name}.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("pin", pins("games"), ids=lambda p: "{game}-{seed}".format(**p["record"]))
def test_a_saved_game_goes_on_and_ends_alike(pin, tmp_path):
    record = pin["record"]
    (tmp_path / "saved.json").write_text(json.dumps(record), "utf-8")
    game = gamecore.load(tmp_path / "saved.json")
    assert game.moves == record["moves"]
    assert play_on(game, pin["decisions"]) == pin["stretches"]
    assert ending(game) == {key: pin[key] for key in ("over", "winners", "last")}

    start = {"seed": record["seed"], "position": record.get("position")}
    again = gamecore.new(record["game"], **start, **record["setup"])
    while len(again.moves) < len(record["moves"]):
        again.play(record["moves"][len(again.moves)])
    assert again.moves == record["moves"]


@pytest.mark.parametrize("pin", pins("positions"), ids=lambda p: f"{p['game']}-{p['due']}")
def test_a_position_loads_and_goes_on_alike(pin):
    assert digest(moment(from_position(pin, "manual"))) == pin["loaded"]
    assert play_on(from_position(pin), pin["decisions"]) == pin["stretches"]


def test_the_exercises_keep_their_fingerprints():
    """A learner's file names each exercise by its fingerprint."""
    released = dict(pins("fingerprints"))
    assert len(released) == 65
    assert {name: fingerprint(name) for name in released} == released


def fingerprint(name):
    try:
        from gamecore.lessons.exercises import find_exercise
    except ImportError:  # so that these tests also run against the release itself
        from gamecore.engine.exercises import find_exercise
    return find_exercise(name).fingerprint()
