"""Phase 2: values, costs, the three kinds of room in Roswell, digging, and the win."""

import pytest

from tests.skies.staging import cited, in_rooms, listed, refused, shows


@pytest.mark.parametrize("move", ["place g1 A1", "roll g1", "spawn A", "robot C2", "boost g1"])
def test_the_phase_has_its_own_moves(move):
    assert refused(in_rooms("B2:g4"), move) == "rooms-phase"


def test_only_end_leaves_the_phase_and_unused_workers_stay_until_then():
    game = in_rooms("A1:g1 B2:g3 C2:w2")
    shows(game, "use B2", phase="rooms", workers={"A1": "g1", "C2": "w2"})
    shows(game, "skip A1", "skip C2", phase="rooms", workers={})
    assert game.legal_moves() == ["end"]


def test_end_discards_the_workers_with_no_effect():
    shows(in_rooms("B2:g6 D3:g1"), "end", workers={}, research=0, energy=2, excavator="E3")


def test_a_worker_is_skipped_for_free():
    game = in_rooms("B2:g6")
    assert refused(game, "skip A2") == "skip"
    shows(game, "skip B2", workers={}, research=0, energy=2)


@pytest.mark.parametrize("space", ["A1", "C2"])
def test_guns_and_tunnels_have_no_action(space):
    assert refused(in_rooms(f"{space}:g6"), f"use {space}") == "no-action"


def test_a_wide_room_adds_its_dice_and_its_modifier_once():
    game = in_rooms("D2:g4 E2:w2", energy=0)
    assert listed(game, "use") == ["D2"]
    shows(game, "use E2", energy=3, workers={})


def test_a_room_needs_a_die_on_each_space_and_works_once():
    assert refused(in_rooms("D2:g6"), "use D2") == "full-room"
    game = in_rooms("B2:g3", energy=4)
    game.play("use B2")
    assert refused(game, "use B2") == "full-room"


def test_a_room_is_never_worth_less_than_0():
    shows(in_rooms("D2:g1 E2:g1"), "use D2", energy=2, workers={})


def test_energy_stops_at_its_maximum():
    shows(in_rooms("D2:g6 E2:g6"), "use D2", energy=7)


def test_a_cost_is_paid_in_full_and_energy_can_be_made_first():
    game = in_rooms("B2:g3 D2:g3 E2:g1", energy=1)
    assert refused(game, "use B2") == "cost"
    shows(game, "use D2", "use B2", energy=0, research=1)


def test_a_room_that_achieves_nothing_is_still_legal_and_paid_for():
    shows(in_rooms("A2:g6 B2:g2", energy=3), "use A2", "use B2", energy=0, research=0)


@pytest.mark.parametrize(("die", "spaces"), [(1, 0), (2, 0), (3, 1), (4, 2), (5, 2), (6, 2)])
def test_research_goes_as_far_as_its_value_pays_for(die, spaces):
    shows(in_rooms(f"B2:g{die}"), "use B2", research=spaces)  # the track starts 3, 1, 3


def test_two_research_rooms_never_add_up():
    game = in_rooms("B2:g2 D3:g3", energy=3, excavator="C3")
    shows(game, "use B2", "use D3", research=0, energy=0)


def test_the_top_of_the_track_wins_at_once_even_under_the_skull():
    fields = {"research": 15, "excavator": "E4", "mothership": 11, "damage": 6}
    shows(in_rooms("C4:g5 D4:g5", **fields), "use C4", research=15, outcome=None)
    game = in_rooms("C4:g5 D4:g6 A3:g1", **fields)
    assert cited(game, "use C4")[-1] == "victory"
    shows(game, phase="over", outcome="won", research=16, mothership=11)
    assert game.over and refused(game, "end") == "game-over"


def test_fighters_destroy_every_ship_on_an_explosion_up_to_their_value():
    # Explosions: C3 is 1, A4 is 2, B7 is 3, E4 is 4. A16 is empty sky.
    game = in_rooms("A2:g4", purple="A16 B7 C3 E4", white="A4")
    shows(game, "use A2", purple="A16 E4", white="", energy=1)
    shows(game, waiting_purple=3, waiting_white=0)


def test_shooting_down_every_ship_does_not_win():
    shows(in_rooms("A2:g6", purple="C3"), "use A2", purple="", outcome=None)


def test_a_ship_on_a_drop_point_is_on_no_explosion():
    shows(in_rooms("A2:g6", mothership=4, purple="A4 E4 E7"), "use A2", purple="A4 E4")


def test_digging_costs_one_energy_whatever_the_distance():
    for space in ("D3", "B4"):
        shows(in_rooms(f"{space}:g6"), "dig", excavator=space, energy=1, workers={})


def test_digging_needs_a_die_and_energy():
    assert refused(in_rooms("B2:g6"), "dig") == "digging"
    assert refused(in_rooms("D3:g6", energy=0), "dig") == "dig-cost"


def test_a_digging_die_does_not_work_its_room():
    game = in_rooms("A3:g6")
    assert refused(game, "use A3") == "buried-room"
    shows(game, "dig", energy=1)
    assert refused(game, "use A3") == "buried-room"


def test_a_half_buried_room_does_nothing():
    assert refused(in_rooms("C3:g6", excavator="B3"), "use B3") == "buried-room"


def test_the_path_behind_the_excavator_is_open_next_round():
    game = in_rooms("A3:g4", mothership=3)
    cited(game, "dig", "end", "roll g1 g1 g1 w1 w1")
    assert [at for at in listed(game, "place g1") if at[1] > "2"] == ["A4", "B3", "C3", "D3", "E3"]
