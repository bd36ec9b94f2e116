"""Packs, typed positions and saved records."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

import gamecore
from gamecore.sillage.game import SILLAGE

SAMPLES = Path(__file__).parents[1] / "samples"
PRACTICE = SILLAGE.folder / "packs" / "practice-1"


def test_the_practice_set_has_the_components_of_the_box():
    pack = SILLAGE.bundled_pack()
    assert [len(pile) for pile in pack.piles] == [55, 20, 10, 25]
    habitats = ["forest", "cave", "aquatic", "frozen", "temperate"]
    assert Counter(planet.habitat for planet in pack.planets) == dict.fromkeys(habitats, 2)
    hottards = pack.alien["hottards"]
    assert (hottards.habitat, hottards.value, hottards.home_value) == ("cave", 1, 2)


def test_the_sample_record_still_opens():
    game = gamecore.load(SAMPLES / "sillage-record-1.json")
    # On Umbra, a cave world: Dolmeks at home with red 2 + 2, and Blubs with green 3 + 2.
    assert game.position()["won"] == [{"dolmeks": 4}, {}, {"blubs": 1}]


def test_the_released_pack_never_changes():
    sample = SILLAGE.load_pack(SAMPLES / "sillage-pack-1")
    assert sample.data() == SILLAGE.bundled_pack(1).data()


def edited(tmp_path, table, old, new):
    folder = shutil.copytree(PRACTICE, tmp_path / "mine")
    path = folder / f"{table}.csv"
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    return folder


def test_a_typed_pack_travels_in_its_records(tmp_path):
    folder = edited(
        tmp_path, "actions", "reactor,Reactor,Réacteur,red3", "Big Gun,{Gun} <b>,,Rouge 7"
    )
    game = gamecore.new("sillage", pack=folder, position={"hands": [["BIG-GUN"], ["spy"], []]})
    assert "lays {Gun} <b>, with red 7" in str(game.play("play Big-Gun")[0])
    game.save(tmp_path / "game.json")
    shutil.rmtree(folder)
    assert gamecore.load(tmp_path / "game.json").position() == game.position()


@pytest.mark.parametrize(
    ("table", "old", "new", "cause"),
    [
        ("actions", "red3", "pink3", "not a side"),
        ("actions", "armour", "armor", "Did you mean 'armour'"),
        ("actions", "armour,,", "armour,,red", "makes no use of colour"),
        ("actions", "multiply,,red", "multiply,,", "needs a colour"),
        ("actions", "foundry,", "REACTOR,", "two cards have the id reactor"),
        ("actions", "foundry,", "player2,", "cannot be an id"),
        ("poukrams", "remove", "armour", "discarded at once"),
        ("planets", "forest,4", "forest,0", "at least 1"),
        ("planets", "forest", "desert", "habitat"),
        ("aliens", "cave,1,2", "cave,2,1", "more than value"),
    ],
)
def test_a_faulty_pack_names_the_cause(tmp_path, table, old, new, cause):
    with pytest.raises(gamecore.BadFile, match=cause):
        gamecore.new("sillage", pack=edited(tmp_path, table, old, new))


def test_a_pack_too_small_for_the_players():
    data = SILLAGE.bundled_pack().data()
    data["poukrams"] = data["poukrams"][:13]
    gamecore.new("sillage", players=4, pack=data)
    with pytest.raises(gamecore.BadSetup, match="at least 16"):
        gamecore.new("sillage", players=5, pack=data)


@pytest.mark.parametrize(
    ("position", "phase", "player"),
    [
        ({"round": 3}, "aliens", 2),
        ({"planet": "Karst"}, "aliens", 0),
        ({"aliens": ["hottards", "blubs", "twiggs"]}, "hands", 0),
        ({"hands": [[], ["spy"], []]}, "play", 1),
        ({"tables": [["reactor"]], "round": 5}, "over", None),
    ],
)
def test_a_partial_position(position, phase, player):
    game = gamecore.new("sillage", seed=0, position=position)
    assert (game.position()["phase"], game.player) == (phase, player)
    assert json.loads(json.dumps(game.position())) == game.position()


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"hands": [["spy"], ["spy"]]}, "two places"),
        ({"hands": [["hottards"]]}, "hottards"),
        ({"hands": [["?action"]]}, "hidden card"),
        ({"hands": [[], [], [], ["spy"]]}, "3 players"),
        ({"tables": [{"reactor": "red9"}]}, "no side"),
        ({"won": [{"hottards": 5}]}, "scores 1 or 2"),
        ({"navis": 3}, "0 to 2"),
        ({"round": 6}, "round 5"),
        ({"phase": "planet", "hands": [["spy"]]}, "must be empty"),
        ({"offer": ["blubs", "twiggs", "hottards", "pipits"]}, "more aliens"),
        ({"hands": [["spy"]], "seen": [["rust"]]}, "no hand"),
        ({"hands": [["spy"]], "pending": {"card": "reactor", "player": 1}}, "pending"),
        ({"wanted": [[6, 0]]}, "wanted"),
        ({"hand": []}, "Did you mean 'hands'"),
    ],
)
def test_an_impossible_position_names_the_cause(position, cause):
    with pytest.raises(gamecore.BadSetup, match=cause):
        gamecore.new("sillage", position=position)


def test_hands_that_skip_the_deal_load_with_a_warning():
    with pytest.warns(UserWarning, match="nothing is dealt") as caught:
        game = gamecore.new("sillage", position={"hands": [["reactor"]]})
    assert game.position()["hands"] == [["reactor"], [], []]
    assert caught[0].filename == __file__


@pytest.mark.filterwarnings("error")
def test_both_ways_out_of_that_warning_work():
    start = {"hands": [["reactor"]]}
    gamecore.new("sillage", position={**start, "phase": "play"})
    dealt = {**start, "phase": "hands", "aliens": ["hottards", "blubs", "twiggs"]}
    hands = gamecore.new("sillage", position=dealt).position()["hands"]
    assert [len(hand) for hand in hands] == [6, 6, 6]
    assert "reactor" in hands[0]
