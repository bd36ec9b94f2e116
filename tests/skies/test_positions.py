"""Positions as data: whole, partial and impossible."""

import json

import pytest

import gamecore
from tests.skies.staging import shows, staged

WHOLE = {
    "round": 3,
    "phase": "dice",
    "outcome": None,
    "mothership": 2,
    "purple": ["A2", "B7", "D4"],
    "white": ["C5"],
    "waiting_purple": 2,
    "waiting_white": 0,
    "energy": 3,
    "research": 4,
    "damage": 1,
    "excavator": "A3",
    "hand": ["g2", "g6", "w1", "w5"],
    "workers": {"B2": "g4"},
    "robots": {"C2": 3},
    "exhausted": [],
}


def test_a_whole_position_comes_back_as_it_went_in():
    position = gamecore.new("skies", position=WHOLE).position()
    assert json.loads(json.dumps(position)).items() >= WHOLE.items()


def test_a_field_left_out_is_as_at_the_start():
    assert staged(energy=5).position() == {**staged().position(), "energy": 5}


def test_purple_ships_stand_on_the_drop_points_unless_listed_and_then_the_rest_wait():
    shows(staged(mothership=3), purple="A3 B3 C3 D3 E3", waiting_purple=0)
    shows(staged(purple="B7"), purple="B7", waiting_purple=4)


def test_lists_are_sorted_as_text_whatever_their_case():
    shows(staged(purple="b2 B11 a9", hand="W1 g6 G2"), purple="A9 B11 B2", hand="g2 g6 w1")


def test_a_short_hand_is_played_out():
    shows(staged(hand="g1"), "place g1 A1", phase="rooms")


def test_a_roll_is_due_for_the_dice_that_are_not_placed():
    shows(staged(workers="A1:w1 B1:g1"), phase="roll", to_roll="g g w")


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ({"energy": 8}, "energy is 8.*0 to 7"),
        ({"energy": -1}, "energy"),
        ({"energy": "lots"}, "energy"),
        ({"energie": 3}, "energy"),
        ({"round": 0}, "round"),
        ({"research": 16}, "research is 16.*won"),
        ({"damage": 7}, "damage is 7.*destroyed"),
        ({"mothership": 12}, "mothership is 12.*landed"),
        ({"mothership": 11, "hard_tiles": [3]}, "mothership is 11"),
        ({"mothership": 40}, "mothership is 40"),
        ({"outcome": "won"}, "research is 0"),
        ({"phase": "over"}, "outcome"),
        ({"phase": "lunch"}, "rooms"),
        ({"purple": "A1 A2 A3 A4 A5 A6"}, "5 purple"),
        ({"purple": "A1", "waiting_purple": 1}, "5 purple"),
        ({"white": "A1 A2 A3", "waiting_white": 2}, "4 white"),
        ({"purple": "A1 A1"}, "share a space"),
        ({"white": "A0"}, "share a space"),
        ({"purple": "A17"}, "A17.*0-16"),
        ({"purple": "F3"}, "F3.*A-E"),
        ({"purple": "A1", "mothership": 2}, "above the drop points"),
        ({"excavator": "E2"}, "behind its start, E3"),
        ({"excavator": "A7"}, "A7"),
        ({"hand": "g7"}, "g7"),
        ({"hand": "g1 g1 g1 g1"}, "three grey"),
        ({"hand": "w1 w1", "workers": "A1:w1"}, "two white"),
        ({"hand": "g1", "workers": "A1:g1 A2:g1"}, "one worker"),
        ({"hand": "g1", "workers": "E3:g1"}, "ahead of the excavator"),
        ({"hand": "g1", "workers": "C3:g1"}, "reach"),
        ({"hand": "g1", "workers": "C3:g6 D3:g6"}, "only one worker may dig"),
        ({"robots": "A1:1 B1:1 C1:1"}, "at most 2 robots"),
        ({"robots": "A1:1 B1:1", "city": "new-york"}, "at most 1 robot"),
        ({"robots": "A1:7"}, "robots"),
        ({"robots": "A4:1"}, "excavated"),
        ({"robots": "A1:1", "workers": "A1:g1"}, "of its own"),
        ({"exhausted": "A1"}, "hold a robot"),
        ({"phase": "dice"}, "hand"),
        ({"phase": "rooms", "hand": "g1"}, "hand"),
        ({"phase": "robot"}, "building"),
        ({"phase": "spawn"}, "waiting ship"),
    ],
)
def test_an_impossible_position_names_its_cause(position, cause):
    with pytest.raises(gamecore.BadSetup, match=cause):
        staged(**position)


def test_a_whole_position_carries_its_setup_and_options_beside_it_win():
    setup = {"city": "new-york", "damaged": True, "hard_tiles": [2, 4]}
    position = json.loads(json.dumps(gamecore.new("skies", **setup).position()))

    def loaded(**options):
        return gamecore.new("skies", position=position, seed=0, **options).setup

    assert loaded() == loaded(threat=2) == setup
    assert loaded(threat=0) == {**setup, "hard_tiles": []}
    assert loaded(hard_tiles=[1], damaged=False) == {**setup, "hard_tiles": [1], "damaged": False}
    del position["setup"], position["excavator"]
    assert loaded() == {"city": "roswell", "damaged": False, "hard_tiles": []}
