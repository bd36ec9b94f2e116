"""Phase 1: rolling, placing, and what falling ships set off."""

import pytest

import gamecore
from tests.skies.staging import cited, listed, refused, shows, staged

HAND = "g2 g4 g6 w1 w5"


def test_a_round_starts_with_three_grey_and_two_white_dice_in_any_order():
    game = staged()
    assert len(game.legal_moves()) == 56 * 21  # multisets of three dice, and of two
    for wrong in ("roll g2 g4 w1 w5", "roll g2 g4 g6 g1 w5", "roll g1 g2 g4 g6 w1 w5"):
        assert refused(game, wrong) == "roll"
    shows(game, "roll w5 g6 w1 g2 g4", phase="dice", hand=HAND)


@pytest.mark.parametrize("move", ["place g4 B2", "use B2", "dig", "end", "spawn A"])
def test_nothing_comes_before_the_roll(move):
    assert refused(staged(city="new-york", robots="C2:3"), move) == "roll-phase"


def test_that_a_robot_waits_for_the_roll_is_our_ruling():
    assert refused(staged(city="new-york", robots="C2:3"), "scrap C2") == "scrap-time"
    assert gamecore.rule("skies.scrap-time").origin == "ruling"


@pytest.mark.parametrize("move", ["use B2", "skip B2", "dig", "end", "roll g1", "robot C2"])
def test_all_five_workers_are_placed_before_any_room(move):
    assert refused(staged(hand="g2", workers="A1:g1 B2:g4 C1:w1 D3:w2"), move) == "dice-phase"


def test_only_a_rolled_die_is_placed_and_only_once():
    game = staged(hand=HAND)
    assert refused(game, "place g3 B2") == refused(game, "place w4 B2") == "die-in-hand"
    shows(game, "place g4 B2", hand="g2 g6 w1 w5", workers={"B2": "g4"})
    assert refused(game, "place g4 C2") == "die-in-hand"


def test_equal_dice_are_listed_once():
    # Ten excavated spaces, and the three that a 3 can dig to.
    assert len(staged(hand="g3 g3 g3").legal_moves()) == 13
    assert len(staged(hand="g3 g3 w3").legal_moves()) == 26


def test_a_column_takes_one_worker_be_it_a_digger_or_in_a_wide_room():
    game = staged(hand=HAND)
    cited(game, "place g2 D3", "place g4 E2")
    assert {refused(game, f"place g6 {at}") for at in ("D1", "D2", "E1")} == {"one-per-column"}


def test_a_worker_may_idle_in_a_tunnel():
    shows(staged(hand="g5 g1"), "place g5 C2", workers={"C2": "g5"}, purple="A0 B0 C5 D0 E0")


def test_no_die_goes_on_the_excavator():
    assert refused(staged(hand=HAND), "place g6 E3") == "excavator-space"


@pytest.mark.parametrize(
    ("excavator", "ahead"),
    [("E3", "D3 C3 B3 A3 A4 B4"), ("C4", "D4 E4 E5 D5 C5 B5"), ("B5", "A5 A6 B6 C6 D6 E6")],
)
def test_a_digging_die_covers_the_steps_of_the_winding_path(excavator, ahead):
    for steps, space in enumerate(ahead.split(), 1):
        game = staged(hand=f"g{steps} w{max(steps - 1, 1)}", excavator=excavator)
        if steps > 1:
            assert refused(game, f"place w{steps - 1} {space}") == "dig-distance"
        shows(game, f"place g{steps} {space}", workers={space: f"g{steps}"}, excavator=excavator)


def test_one_die_digs_and_its_ships_fall_too():
    game = staged(hand=HAND)
    shows(game, "place g2 D3", purple="A0 B0 C0 D2 E0")
    assert refused(game, "place g6 C3") == "one-digger"


def test_every_ship_of_the_column_falls_and_no_other():
    game = staged(hand=HAND, purple="A1 B0 C5", white="B4")
    shows(game, "place g4 B2", purple="A1 B4 C5", white="B8")


def test_a_modifier_does_not_change_the_descent():
    shows(staged(hand=HAND, purple="D0"), "place g4 D2", purple="D4")


def test_an_empty_column_still_takes_its_worker():
    shows(staged(hand=HAND, purple="A1"), "place g6 B2", purple="A1", workers={"B2": "g6"})


def test_spaces_passed_over_do_nothing():
    # A3 and A5 are mothership symbols, and A4 is an explosion.
    game = staged(hand=HAND, purple="A0")
    assert cited(game, "place g6 A2") == ["one-per-column", "descent"]
    shows(game, purple="A6", mothership=0)


def test_an_aa_gun_takes_one_off_the_descent():
    game = staged(hand=HAND, purple="B0 B5")
    assert "aa-gun" in cited(game, "place g4 B1")
    shows(game, purple="B3 B8")


@pytest.mark.parametrize("ship", ["A3", "A8"])
def test_a_1_on_a_gun_does_not_set_off_the_symbol_under_a_ship(ship):
    shows(staged(hand="g1 g2", purple=ship), "place g1 A1", purple=ship, mothership=0)


def test_an_explosion_destroys_nothing_by_itself():
    game = staged(hand=HAND, purple="E0")
    assert "explosion" in cited(game, "place g4 E2")
    shows(game, purple="E4")


@pytest.mark.parametrize(("column", "lands"), [("B", "A2"), ("C", "D2")])
def test_an_arrow_moves_the_ship_that_stops_on_it(column, lands):
    shows(staged(hand=HAND, purple=f"{column}0"), f"place g2 {column}2", purple=lands)


def test_an_arrow_does_nothing_when_its_target_is_taken():
    shows(staged(hand=HAND, purple="B0", white="A2"), "place g2 B2", purple="B2", white="A2")


def test_a_ship_pushed_into_an_open_column_falls_again_with_it():
    shows(staged(hand=HAND, purple="B0"), "place g2 B2", "place g4 A2", purple="A6")


@pytest.mark.parametrize(("hard_tiles", "arrows"), [([], 15), ([1, 2, 3, 4], 14)])
def test_no_arrow_sets_off_the_space_that_it_points_to(hard_tiles, arrows):
    falls = [
        cited(
            staged(hand="g2 g2", purple=f"{column}{row}", hard_tiles=hard_tiles),
            f"place g2 {column}1",
        )
        for column in "ABCDE"
        for row in range(16)
    ]
    assert [rules[3:] for rules in falls if "arrow" in rules] == [["arrow"]] * arrows


def test_all_ships_move_before_their_spaces_resolve_from_the_top_down():
    # C3 is an explosion, C4 an arrow, and 17 is the city.
    game = staged(hand=HAND, purple="C1 C2 C15")
    assert cited(game, "place g2 C2")[1:] == ["descent", "explosion", "arrow", "city-hit", "damage"]
    shows(game, purple="B4 C3", damage=1)


def test_a_mothership_symbol_lowers_it_and_skips_the_rows_action():
    # Row 1's action would add a white ship.
    game = staged(hand="g3 g1")
    assert "mothership-symbol" in cited(game, "place g3 A2")
    shows(game, mothership=1, purple="A3 B1 C1 D1 E1", waiting_white=0, phase="dice")


def test_ships_caught_in_the_dice_phase_wait_for_the_end_of_the_round():
    game = staged(hand="g3 g1", purple="A0 B1 C0 D0 E0", white="E1")
    shows(game, "place g3 A2", purple="A3 C1 D1 E1", white="", waiting_purple=1, waiting_white=1)


def test_two_symbols_lower_it_twice_and_a_ship_can_be_caught_by_its_own_call():
    game = staged(hand="g1 g1", mothership=2, purple="A2 A4")
    shows(game, "place g1 A2", mothership=4, purple="A5", waiting_purple=4)


def test_the_skull_counts_in_the_dice_phase():
    game = staged(hand="g1 g1", mothership=11, purple="D12 D16")
    shows(game, "place g1 D2", phase="over", outcome="landed", mothership=12, damage=0)


def test_the_last_row_of_the_sky_is_not_yet_the_city():
    shows(staged(hand=HAND, purple="A14"), "place g2 A2", purple="A16", damage=0)


@pytest.mark.parametrize("die", ["g1", "g6"])
def test_a_ship_does_one_damage_however_far_it_goes(die):
    game = staged(hand=f"{die} g2", purple="A16 B0 C0 D0 E0")
    shows(game, f"place {die} A2", damage=1, purple="B0 C0 D0 E0", waiting_purple=1)


def test_each_ship_does_its_damage_and_a_white_one_waits_on_the_mothership():
    game = staged(hand=HAND, purple="A15", white="A16")
    shows(game, "place g2 A2", damage=2, white="", waiting_white=1, waiting_purple=5)


def test_the_fatal_hit_ends_the_game_at_once():
    game = staged(hand="w2 g1", purple="A15 A16", damage=6)
    shows(game, "place w2 A2", phase="over", outcome="destroyed", damage=7)
    assert game.over and game.legal_moves() == []
    assert refused(game, "place g1 B2") == "game-over"


def test_a_white_die_rerolls_every_unplaced_die_and_no_other():
    game = staged(hand=HAND)
    shows(game, "place g4 B2", "place w1 A1", phase="roll", hand="", to_roll="g g w")
    assert refused(game, "place g6 C2") == "roll-phase"
    assert refused(game, "roll g1 w1") == refused(game, "roll g1 g1 g1 w1") == "reroll"
    shows(game, "roll g1 g3 w2", hand="g1 g3 w2", workers={"A1": "w1", "B2": "g4"})
    shows(game, "place w2 C1", phase="roll", to_roll="g g")


def test_a_white_die_placed_last_rerolls_nothing():
    game = staged(hand="w1", workers="A1:g1 B1:g1 C1:g1 D1:w1")
    shows(game, "place w1 E1", phase="rooms", to_roll="")
    assert listed(game, "roll") == []


def test_moves_ignore_case_and_spacing():
    shows(staged(hand=HAND), "  PLACE  G4   b2 ", workers={"B2": "g4"})


@pytest.mark.parametrize(
    ("text", "help_given"),
    [
        ("plcae g4 B2", "place"),
        ("place g7 B2", "g1-g6"),
        ("place x4 B2", "g1-g6"),
        ("place g4 F2", "A-E"),
        ("place g4 B7", "1-6"),
        ("place B2 g4", "place g4 B2"),
        ("place g4", "place g4 B2"),
        ("spawn 3", "spawn C"),
        ("end now", "end"),
        ("roll", "roll g2"),
        ("", "place"),
        (None, "place"),
        (42, "place"),
    ],
)
def test_a_misspelt_move_says_what_would_be_accepted(text, help_given):
    game = staged(hand=HAND)
    with pytest.raises(gamecore.NotAMove, match=help_given):
        game.play(text)
    shows(game, hand=HAND, workers={})
