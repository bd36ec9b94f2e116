"""The start of a game, the numbers on the tiles, the rematch, and luck."""

import random

import pytest

import gamecore
from tests.skies.staging import cited, in_rooms, listed, shows, staged

ALL_HARD = [1, 2, 3, 4]


def test_the_default_is_roswell_at_threat_0():
    game = gamecore.new("skies", chance="manual")
    assert game.record()["setup"] == {"city": "roswell", "damaged": False, "hard_tiles": []}
    shows(game, round=1, phase="roll", outcome=None, mothership=0, research=0, damage=0)
    shows(game, purple="A0 B0 C0 D0 E0", white="", waiting_purple=0, waiting_white=0)
    shows(game, hand="", workers={}, robots={}, exhausted="")


@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.parametrize(
    ("city", "start", "most", "fatal", "excavator", "energy_room"),
    [
        ("roswell", 2, 7, 7, "E3", "A3"),
        ("new-york", 2, 8, 6, "E2", "E3"),
        ("washington", 3, 9, 6, "E2", "B2"),
    ],
)
def test_each_citys_tracks(city, damaged, start, most, fatal, excavator, energy_room):
    town = {"city": city, "damaged": damaged}
    shows(staged(**town), energy=start, excavator=excavator)
    game = in_rooms(f"{energy_room}:g6", energy=most - 1, excavator="E6", **town)
    shows(game, f"use {energy_room}", energy=most)
    for damage, outcome in ((fatal - 2, None), (fatal - 1, "destroyed")):
        game = staged(damage=damage, purple="A16", hand="g2 g2", **town)
        shows(game, "place g2 A1", damage=damage + 1, outcome=outcome)


EASY_TRACK = [3, 1, 3, 1, 4, 1, 3, 2, 1, 6, 1, 3, 5, 1, 3, 11]
HARD_TRACK = [3, 2, 1, 5, 3, 1, 3, 7, 2, 3, 4, 2, 3, 5, 1, 12]


@pytest.mark.parametrize(
    ("setup", "room", "track"),
    [
        ({}, "B6 C6 D6", EASY_TRACK),
        ({"hard_tiles": ALL_HARD}, "B6 C6 D6", HARD_TRACK),
        ({"hard_tiles": [4]}, "B6 C6 D6", HARD_TRACK[:4] + EASY_TRACK[4:]),
        ({"city": "new-york"}, "A6 B6", [2, *EASY_TRACK]),
        ({"city": "new-york", "damaged": True}, "A6 B6", [3, *EASY_TRACK]),
        ({"city": "washington"}, "C6 D6", [6, *EASY_TRACK]),
        ({"city": "washington", "damaged": True}, "C6 D6", [6, *EASY_TRACK]),
    ],
)
def test_the_research_track_climbs_from_the_city_through_tiles_4_to_1(setup, room, track):
    sixes = " ".join(f"{space}:g6" for space in room.split())
    for reached, cost in enumerate(track):
        game = in_rooms(sixes, research=reached, energy=4, excavator="E6", **setup)
        events = game.play(f"use {room[:2]}")
        assert next(e for e in events if e.kind == "researched").values["costs"][0] == cost
    assert game.position()["outcome"] == "won"


def test_the_five_disputed_places_take_the_majority_reading():
    assert "explosion" in cited(staged(hand="g4"), "place g4 A2")
    assert "explosion" not in cited(staged(hand="g4"), "place g4 B2")
    # 3 + 1 is two spaces of hard tile 3, where the other reading's 3 + 2 would be one.
    shows(in_rooms("B2:g4", research=4, hard_tiles=[3]), "use B2", research=6)
    shows(in_rooms("D2:g4", city="washington"), "use D2", energy=2)
    game = in_rooms("A3:g4 C3:g4", city="new-york", excavator="E6")
    assert listed(game, "use") == ["C3"]
    shows(in_rooms("A5:g2", city="washington", excavator="E6"), "use A5", energy=6)


def test_roswell_has_no_robot_room():
    for space in (f"{column}{row}" for column in "ABCDE" for row in range(1, 7)):
        if space != "E6":
            game = in_rooms(f"{space}:g6", energy=7, excavator="E6")
            assert "robot" not in cited(game, *[f"use {at}" for at in listed(game, "use")])


@pytest.mark.parametrize(("threat", "skies"), [(0, 1), (1, 4), (2, 6), (3, 4), (4, 1)])
def test_the_threat_is_the_number_of_hard_tiles_and_the_seed_draws_them(threat, skies):
    def drawn(seed):
        return gamecore.new("skies", threat=threat, seed=seed).record()["setup"]["hard_tiles"]

    draws = [drawn(seed) for seed in range(60)]
    assert {len(set(tiles)) for tiles in draws} == {threat}
    assert len(set(map(tuple, draws))) == skies
    assert drawn(5) == draws[5]


def test_hard_tiles_are_counted_from_the_top():
    # B1 is empty on tile 1's easy side, and an explosion on its hard side.
    assert "explosion" in cited(staged(hand="g1", hard_tiles=[1]), "place g1 B2")
    assert "explosion" not in cited(staged(hand="g1", hard_tiles=[2, 3, 4]), "place g1 B2")


def test_a_city_is_named_in_any_case():
    assert gamecore.new("skies", city=" New  York ").record()["setup"]["city"] == "new-york"


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"city": "paris"}, "paris.*roswell"),
        ({"city": "washingtn"}, "washington"),
        ({"threat": 5}, "threat.*4"),
        ({"threat": -1}, "threat.*0"),
        ({"threat": "high"}, "threat"),
        ({"threat": 1, "hard_tiles": [2]}, "not both"),
        ({"hard_tiles": [0]}, "hard_tiles"),
        ({"hard_tiles": [2, 2]}, "repeats"),
        ({"damaged": "perhaps"}, "damaged"),
        ({"town": "roswell"}, "town"),
    ],
)
def test_a_bad_setup_names_its_cause(setup, words):
    with pytest.raises(gamecore.BadSetup, match=words):
        gamecore.new("skies", **setup)


@pytest.mark.parametrize(
    "loss", [{"outcome": "destroyed", "damage": 6}, {"outcome": "landed", "mothership": 12}]
)
def test_the_rematch_is_the_damaged_side_with_the_hard_tiles_drawn_again(loss):
    lost = staged(city="new-york", hard_tiles=[1, 2], **loss)
    setups = [lost.rematch().record()["setup"] for _ in range(30)]
    assert {(s["city"], s["damaged"], len(s["hard_tiles"])) for s in setups} == {
        ("new-york", True, 2)
    }
    assert len({tuple(s["hard_tiles"]) for s in setups}) > 1
    shows(lost.rematch(), round=1, damage=0, mothership=0, outcome=None)


@pytest.mark.parametrize("position", [{}, {"outcome": "won", "research": 16}])
def test_only_a_defeat_earns_a_rematch(position):
    with pytest.raises(gamecore.GameError, match="no rematch"):
        staged(**position).rematch()


def first_rolls(seed, whim, city):
    game, rng, rolls = gamecore.new("skies", seed=seed, city=city), random.Random(whim), {}
    while not game.over:
        position = game.position()
        rolls.setdefault(position["round"], position["hand"])
        game.play(rng.choice(game.legal_moves()))
    return list(rolls.values())


@pytest.mark.parametrize("city", ["roswell", "new-york", "washington"])
def test_a_seed_gives_each_round_the_same_first_roll_whatever_was_played(city):
    games = [first_rolls(3, whim, city) for whim in range(6)]
    longest = max(games, key=len)
    assert len({tuple(hand) for hand in longest}) >= 4
    assert all(rolls == longest[: len(rolls)] for rolls in games)
    assert first_rolls(4, 0, city)[:3] != longest[:3]


def test_undoing_gives_no_fresh_reroll():
    game = gamecore.new("skies", seed=1)
    move = f"place {game.position()['hand'][-1]} A1"
    game.play(move)
    rerolled = game.position()
    game.undo()
    game.play(move)
    assert game.position() == rerolled and len(rerolled["hand"]) == 4


def test_what_the_rule_text_does_not_say_is_never_credited_to_it():
    """The text leaves the cities' powers to their tiles."""
    rulings = """riding white-returns arrow-target excavator-space idle-worker never-negative
        research-all-the-way robot-space scrap-time robot-buried last-use roswell-wins boost-six
        rematch-tiles roswell new-york washington-six washington-boost boost-once"""
    rules = gamecore.new("skies").rules.book.rules.values()
    ours = {rule.id.removeprefix("skies.") for rule in rules if rule.origin != "book"}
    assert ours == set(rulings.split())
