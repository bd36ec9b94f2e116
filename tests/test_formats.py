"""What every file and every option goes through: encodings, kinds of file, NumPy, long names."""

import json
from pathlib import Path

import numpy as np
import pytest

import gamecore
from gamecore.classroom.attempts import tidy_name, work_from_bytes
from gamecore.words.text import slug

SAMPLES = Path(__file__).parent / "samples"
NAMES = "Zoé Léa Noël François Müller Éloïse Gaëlle Inès Jérôme Søren Œdipe Çelik Anaïs ÉÈÊË «ç»"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32-le"]
)
def test_a_short_name_survives_each_encoding_of_json(encoding):
    for name in ["Ada", *NAMES.split(), *([] if encoding == "cp1252" else ["李", "محمد", "किरण"])]:
        text = json.dumps({"format": 1, "learner": name, "attempts": []}, ensure_ascii=False)
        assert work_from_bytes(text.encode(encoding)).learner == name


@pytest.mark.parametrize(
    ("read", "file", "cause"),
    [
        (gamecore.load, "exercise-1.json", "It is an exercise, not a saved game"),
        (gamecore.load, "attempts-1.json", "It is a learner's work, not a saved game"),
        (gamecore.load, "sillage-pack-1", "It is a folder"),
        (gamecore.load, "../../notebooks/00_start_here.ipynb", "It is a notebook"),
        (gamecore.exercise, "record-1-saved.json", "It is a saved game, not an exercise"),
        (lambda path: gamecore.new("skies", pack=path), "exercise-1.json", "not a pack's folder"),
    ],
)
def test_a_file_of_another_kind_is_called_by_its_name(read, file, cause):
    with pytest.raises(gamecore.BadFile, match=cause):
        read(SAMPLES / file)


@pytest.mark.parametrize(("text", "cause"), [("", "empty"), ("<!doctype html>", "a web page")])
def test_a_file_that_is_no_json_at_all(tmp_path, text, cause):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(gamecore.BadFile, match=f"It is {cause}"):
        gamecore.load(tmp_path / "game.json")


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("skies", {"threat": np.int64(1), "damaged": np.True_}),
        ("skies", {"hard_tiles": np.array([1, 3]), "position": {"energy": np.int32(4)}}),
        ("stellarium", {"element_die": np.int8(6)}),
        ("sillage", {"players": np.int64(4), "rounds": np.uint8(10)}),
    ],
)
def test_numpy_values_are_options_like_any_other(game, options):
    usual = json.loads(json.dumps(options, default=lambda value: value.tolist()))
    made = gamecore.new(game, seed=np.int64(3), **options)
    assert json.loads(json.dumps(made.record())) == gamecore.new(game, seed=3, **usual).record()
    assert made.position(np.int64(0)) == made.position(0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"game": "skies",\n}', "remove the comma"),
        ('{"moves": ["end", ]}', "remove the comma"),
        ('// my game\n{"game": "skies"}', "no comments"),
        ('```json\n{"game": "skies"}\n```', "remove the ``` lines"),
        ("{“game”: “skies”}", "straight double quotes"),
        ("{'game': 'skies'}", "straight double quotes"),
        ('{"game": "ski', "stops before its end"),
        ('{"game": "skies",', "stops before its end"),
        ('{"game": "skies" "seed": 1}', "column 18 .Expecting ','"),
    ],
)
def test_a_slip_in_typed_json_is_named(tmp_path, text, cause):
    (tmp_path / "game.json").write_text(text, "utf-8")
    with pytest.raises(gamecore.BadFile, match=cause):
        gamecore.load(tmp_path / "game.json")


def test_an_endless_name_is_never_normalised():
    """Putting a run of accents in order takes quadratic time: this one would take minutes."""
    name = "a" + "\u0301\u0323" * 1_000_000
    assert slug(name) == name
    assert len(tidy_name(name)) <= 80
    with pytest.raises(gamecore.BadSetup, match="Unknown game"):
        gamecore.new(name)
    with pytest.raises(gamecore.BadSetup, match="Unknown city"):
        gamecore.new("skies", city=name)
