"""Phase 3: the descent, the row's action, and the dropping of ships."""

import pytest

from tests.skies.staging import in_rooms, listed, refused, shows, staged

ALL_HARD = [1, 2, 3, 4]


def dropping(purple, **fields):
    return staged(phase="spawn", purple=purple, **fields)


def test_ships_on_drop_points_ride_down_and_set_nothing_off():
    # Row 4 has no action, an arrow on C4 and explosions on A4 and E4.
    game = in_rooms(mothership=3)
    shows(game, "end", mothership=4, purple="A4 B4 C4 D4 E4", round=2, phase="roll")


def test_it_catches_the_ships_of_both_colours_just_under_it():
    game = in_rooms(mothership=3, purple="A3 A4 B5 C9 D9", white="E4")
    shows(game, "end", purple="A4 B5 C9 D9", white="", waiting_purple=1, waiting_white=1)
    shows(game, phase="spawn", round=1)


# Each row's (white ships added, steps of the excavator, of research, damage), from row 1.
W1, W2, NONE, HIT = (1, 0, 0, 0), (2, 0, 0, 0), (0, 0, 0, 0), (0, 0, 0, 1)
X1, X2, X3, R1, R2 = (0, 1, 0, 0), (0, 2, 0, 0), (0, 3, 0, 0), (0, 0, 1, 0), (0, 0, 2, 0)


@pytest.mark.parametrize(
    ("hard_tiles", "actions"),
    [
        ([], [W1, X2, W1, NONE, W1, X1, R1, NONE, R1, W1, NONE]),
        (ALL_HARD, [X1, W2, X2, HIT, X3, R2, W2, R1, HIT, NONE]),
    ],
)
def test_each_row_has_its_action_and_then_comes_the_skull(hard_tiles, actions):
    for row, (white, back, lost, damage) in enumerate(actions):
        game = in_rooms(mothership=row, research=5, excavator="B4", hard_tiles=hard_tiles)
        shows(game, "end", waiting_white=white, research=5 - lost, damage=damage, outcome=None)
        shows(game, excavator=["B4", "A4", "A3", "B3"][back])
    game = in_rooms(mothership=len(actions), hard_tiles=hard_tiles)
    shows(game, "end", phase="over", outcome="landed")
    assert game.over and refused(game, "spawn A") == "game-over"


@pytest.mark.parametrize("excavator", ["E3", "D3"])
def test_the_excavator_never_goes_behind_its_start(excavator):
    shows(in_rooms(mothership=1, excavator=excavator), "end", excavator="E3")


@pytest.mark.parametrize("research", [0, 1])
def test_research_never_goes_behind_its_start(research):
    shows(in_rooms(mothership=5, research=research, hard_tiles=[2]), "end", research=0)


def test_its_own_shot_can_destroy_the_city():
    game = in_rooms(mothership=3, damage=6, hard_tiles=[1], purple="A9")
    shows(game, "end", phase="over", outcome="destroyed", purple="A9")


@pytest.mark.parametrize(("white", "waiting"), [("A9 B9", 2), ("A9 B9 C9", 1), ("A9 B9 C9 D9", 0)])
def test_there_are_only_four_white_ships(white, waiting):
    shows(in_rooms(mothership=1, hard_tiles=[1], white=white), "end", waiting_white=waiting)


def test_a_white_ship_that_was_shot_down_can_be_added_again():
    game = in_rooms("A2:g6", white="A4 B9 D9 E9")
    shows(game, "use A2", "end", white="B9 D9 E9", waiting_white=1)


@pytest.mark.parametrize("move", ["end", "roll g1 g1 g1 w1 w1", "use B2", "place g1 A1"])
def test_waiting_ships_are_dropped_before_the_next_round(move):
    assert refused(dropping("A5"), move) == "spawn-phase"


def test_empty_columns_come_first_and_the_player_chooses_among_them():
    game = dropping("A16 C3 E3")
    assert listed(game, "spawn") == ["B", "D"]
    assert refused(game, "spawn A") == "spawn-empty"
    shows(game, "spawn D", phase="spawn")
    assert game.legal_moves() == ["spawn B"]
    shows(game, "spawn B", purple="A16 B0 C3 D0 E3", phase="roll", round=2)


def test_a_column_with_only_a_white_ship_is_not_empty():
    assert listed(dropping("A3 B3 C3", white="D9"), "spawn") == ["E"]


def test_then_the_drop_point_farthest_from_its_highest_ship():
    game = dropping("A2 A16 B7 C6", white="D6 E1")
    assert listed(game, "spawn") == ["B"]
    assert refused(game, "spawn A") == refused(game, "spawn C") == "spawn-farthest"


def test_purple_ships_are_dropped_before_white_ones():
    game = dropping("A5 B5 C4 D4", waiting_white=1, mothership=2)
    shows(game, "spawn E", purple="A5 B5 C4 D4 E2", white="")
    assert listed(game, "spawn") == ["A", "B"]
    shows(game, "spawn B", white="B2", waiting_white=0, phase="roll")


def test_a_drop_point_holds_one_ship_and_the_rest_wait_for_a_later_round():
    game = dropping("A0 B0 C0 D0 E5", waiting_white=2)
    assert refused(game, "spawn A") == "drop-point-taken"
    shows(game, "spawn E", white="E0", waiting_white=1, phase="roll", round=2)


def test_with_no_free_drop_point_the_next_round_begins_at_once():
    shows(in_rooms(), "end", waiting_white=1, white="", phase="roll", round=2)


def test_a_ship_that_waited_is_dropped_in_a_later_round():
    game = in_rooms(mothership=3, purple="A3 B3 C3 D3 E9", waiting_white=1)
    shows(game, "end", "spawn E", white="E4")


def test_a_dropped_ship_sets_off_nothing():
    game = dropping("B9 C9 D9 E9", mothership=3)  # A3 is a mothership symbol
    shows(game, "spawn A", mothership=3, purple="A3 B9 C9 D9 E9")
