"""Robots, in Washington, whose power leaves them alone. B3 builds them for 2 energy."""

from functools import partial

import pytest

from tests.skies import staging
from tests.skies.staging import cited, listed, refused, shows

staged = partial(staging.staged, city="washington", excavator="A4")
in_rooms = partial(staged, phase="rooms")


def test_a_robot_has_its_rooms_value_and_arrives_exhausted_with_no_descent():
    game = in_rooms(workers="B3:g4")
    shows(game, "use B3", phase="robot", building=4, energy=1)
    shows(game, "robot D3", phase="rooms", robots={"D3": 4}, exhausted="D3", building=0)
    shows(game, purple="A0 B0 C0 D0 E0")
    assert refused(game, "use D3") == "exhausted"


def test_a_robot_is_worth_6_at_most():
    # New York's E5 has no modifier, and a robot in it adds 1.
    game = in_rooms(city="new-york", damaged=True, excavator="E6", robots="E5:6")
    shows(game, "use E5", "robot A1", robots={"A1": 6, "E5": 5})


def test_a_room_worth_0_builds_nothing():
    game = in_rooms(city="new-york", workers="A2:g1")
    shows(game, "use A2", phase="rooms", robots={}, energy=1, workers={})


@pytest.mark.parametrize("move", ["end", "use D3", "skip D3", "dig"])
def test_it_is_installed_before_anything_else(move):
    assert refused(staged(phase="robot", building=3, workers="D3:g2"), move) == "robot-phase"


def test_it_goes_on_any_free_excavated_space():
    game = in_rooms(workers="A1:g1 B3:g4", robots="C2:2")
    game.play("use B3")
    assert " ".join(listed(game, "robot")) == "A2 A3 B1 B2 B3 C1 C3 D1 D2 D3 E1 E2 E3"
    assert refused(game, "robot A1") == refused(game, "robot C2") == "robot-space"
    assert refused(game, "robot A4") == refused(game, "robot B4") == "robot-ground"


def test_a_third_robot_needs_one_scrapped_first():
    game = in_rooms(workers="B3:g4", robots="C2:2 D2:1")
    game.play("use B3")
    assert listed(game, "") == ["scrap C2", "scrap D2"]
    assert refused(game, "robot A1") == "robot-limit"
    shows(game, "scrap D2", "robot D2", robots={"C2": 2, "D2": 4}, exhausted="D2")


def test_it_stays_is_never_rolled_and_is_ready_next_round():
    game = in_rooms(mothership=3, robots="D3:4", exhausted="D3")
    shows(game, "end", robots={"D3": 4}, exhausted="", to_roll="g g g w w")
    assert refused(game, "roll g1 g1 g1 g4 w1 w6") == "roll"


def test_its_column_still_takes_a_worker_and_only_the_worker_moves_ships():
    game = staged(hand="g2 g3", robots="D3:4", purple="D0")
    shows(game, "place g2 D2", robots={"D3": 4}, workers={"D2": "g2"}, purple="D2")


def test_a_robot_on_a_gun_slows_nothing():
    shows(staged(hand="g2 g3", robots="D1:4", purple="D0"), "place g2 D2", purple="D2")


def test_a_worker_on_its_space_removes_it():
    shows(staged(hand="g2 g3", robots="D3:4"), "place g2 D3", robots={}, workers={"D3": "g2"})


def test_it_works_like_a_die_then_loses_one_and_is_exhausted():
    game = in_rooms(robots="D3:4", energy=0)
    shows(game, "use D3", energy=3, robots={"D3": 3}, exhausted="D3")
    assert refused(game, "use D3") == "exhausted"


def test_used_at_2_it_stays_and_used_at_1_it_goes():
    shows(in_rooms(robots="D3:2"), "use D3", robots={"D3": 1})
    shows(in_rooms(robots="A3:1", research=2), "use A3", research=3, robots={}, exhausted="")


def test_it_shares_a_wide_room_unless_exhausted():
    fields = {"excavator": "E6", "workers": "C6:g2", "robots": "D6:4"}
    shows(in_rooms(**fields), "use C6", research=1, robots={"D6": 3}, workers={})
    assert refused(in_rooms(exhausted="D6", **fields), "use C6") == "exhausted"


@pytest.mark.parametrize(
    "moment",
    [
        {"hand": "g1"},
        {"phase": "rooms"},
        {"phase": "robot", "building": 2},
        {"phase": "spawn", "purple": "A1"},
    ],
)
def test_it_can_be_scrapped_in_any_phase_but_the_roll(moment):
    game = staged(robots="D3:4", **moment)
    phase = game.position()["phase"]
    assert refused(game, "scrap D2") == "scrap"
    shows(game, "scrap D3", robots={}, phase=phase)


def test_it_is_not_a_worker_to_skip():
    assert refused(in_rooms(robots="D3:4"), "skip D3") == "skip"


@pytest.mark.parametrize(("space", "buried"), [("A3", True), ("B3", True), ("C3", False)])
def test_it_is_buried_when_the_excavator_retreats_onto_or_past_it(space, buried):
    game = in_rooms(mothership=1, robots=f"{space}:4")  # row 2 pushes it back two steps
    assert ("robot-buried" in cited(game, "end")) == buried
    shows(game, excavator="B3", robots={} if buried else {space: 4})
