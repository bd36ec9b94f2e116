"""Packs, positions and records, good and bad."""

import json
import random
import shutil
from collections import Counter
from pathlib import Path

import pytest

import gamecore
from gamecore.draw.table import Focus, table_of
from gamecore.kit.conformance import play_at_random
from tests.stellarium.staging import beings, stage

SAMPLES = Path(__file__).parents[1] / "samples"
PACK = SAMPLES / "stellarium-pack-1"


def test_the_practice_pack_has_the_rulebooks_counts():
    pack = stage().pack
    assert (len(pack.tiles), len(pack.entities)) == (49, 24)
    assert Counter(tile.start for tile in pack.tiles) == {0: 37, 1: 6, 2: 6}
    piles = Counter((planet.pile, planet.size) for planet in pack.planets if planet.pile)
    sizes = sorted((size, count) for (_, size), count in piles.items())
    assert sizes == [("dwarf", 2)] * 3 + [("giant", 4)] + [("medium", 4)] * 2
    assert all(row.name and row.name_fr for row in (*pack.planets, *pack.entities))


def test_the_sample_record_still_replays():
    game = gamecore.load(SAMPLES / "stellarium-record-1.json")
    assert game.over and game.winners == [0] and game.rules.scores(game.state) == (43, 40)


def test_a_small_pack_plays_draws_and_travels_in_its_record(tmp_path):
    for seed in range(3):
        game = play_at_random(gamecore.new("stellarium", pack=PACK, seed=seed), random.Random(seed))
        for step in game.steps[::7]:
            moves = game.rules.legal_moves(step.state)
            table_of(game.rules).scene(step.state, Focus("all", moves))
    game.save(tmp_path / "game.json")
    assert gamecore.load(tmp_path / "game.json").position() == game.position()


def test_a_pack_may_use_french_words_and_any_case():
    box = gamecore.new("stellarium", pack=PACK).state.box
    assert (box.tiles["a2"].remnant, box.tiles["a2"].power.name) == (("gas", "draw1"), "reroll")
    assert (box.entities["moth"].affinity, str(box.planets["p2"].name)) == ("fire", "p2")


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("tiles", "keep1", "keep9", "'keep9' is unknown. Did you mean"),
        ("tiles", "discount", "discuont", "Did you mean 'discount'"),
        ("tiles", "b1,", "a1,", "two cards have the id a1"),
        ("tiles", "a1,2", "a1,-2", "must be at least 0"),
        ("planets", "home2,,,start,", "home2,,,dwarf,3", "2 rows of size start"),
        ("planets", "dwarf,1", "dwarf,", "any other needs one"),
        ("entities", "lower,gas,1", "lower,gas,3", "amount must be 1 or 2"),
        ("entities", "lower,gas,1", "lower,water,1", "element must be fire, metal or gas"),
        ("entities", "draw,,,once", "draw,,,permanent", "timing must be empty or once"),
        ("entities", "Mite,2,", "Mite,,", "its test needs a gap"),
    ],
)
def test_a_faulty_pack_names_its_cause(tmp_path, file, old, new, cause):
    path = shutil.copytree(PACK, tmp_path / "pack") / f"{file}.csv"
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    with pytest.raises(gamecore.BadFile, match=cause):
        gamecore.new("stellarium", pack=path.parent)


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"players": [{"hand": ["t01"], "powers": ["T01"]}]}, "two places"),
        ({"players": [{"hand": ["t99"]}]}, "Unknown tile"),
        ({"players": [{"entities": beings("spark", "rivet")}]}, "planet of its own"),
        ({"players": [{"board": {"gas": 2}}, {"board": {"gas": 1}}]}, "holds 2 fragments"),
        ({"players": [{"tokens": [2] * 11}]}, "fewer affinity tokens"),
        ({"players": [{"loose": {"air": 1}}]}, "air"),
        ({"planets": ["cinder", "flint"]}, "top of pile 1"),
        ({"phase": "adjust"}, "with a test"),
        ({"pending": ["inhabit"]}, "Unknown pending task"),
        ({"test": {"entity": "nimbus", "dice": {"water": 7}}}, "no water die that shows 7"),
        ({"test": {"entity": "imp"}, "display": []}, "is neither"),
        ({"collision": {"planet": "titan"}}, "must still lack"),
        ({"turn": 121}, "at most 120"),
    ],
)
def test_a_faulty_position_names_its_cause(position, cause):
    with pytest.raises(gamecore.BadSetup, match=cause):
        gamecore.new("stellarium", position=position)


def test_a_die_that_does_not_exist_is_refused():
    with pytest.raises(gamecore.BadSetup, match="element_die cannot be 5"):
        gamecore.new("stellarium", element_die=5)


def test_a_position_patched_from_two_games_plays_on_or_is_refused():
    rng = random.Random(0)
    game = gamecore.load(SAMPLES / "stellarium-record-1.json")
    positions = [json.loads(json.dumps(game.rules.position(step.state))) for step in game.steps]
    opened = 0
    for _ in range(300):
        base, other = rng.sample(positions, 2)
        kept = {name: value for name, value in base.items() if rng.random() < 0.85}
        patch = {name: other[name] for name in rng.sample(sorted(other), 2)}
        try:
            patched = gamecore.new("stellarium", seed=0, position=kept | patch)
        except gamecore.BadSetup:
            continue
        opened += 1
        for _ in range(15):
            if not patched.over:
                patched.play(rng.choice(patched.legal_moves()))
    assert opened > 30
