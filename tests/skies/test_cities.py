"""Each city's power, on each of its sides."""

import pytest

import gamecore
from tests.skies.staging import cited, in_rooms, listed, refused, shows, staged

HAND = "g2 g2 g6 w1 w5"
DAMAGED_WASHINGTON = {"city": "washington", "damaged": True}


def test_damaged_roswell_learns_from_its_first_damage_only():
    game = staged(damaged=True, purple="A16 B16", hand=HAND)
    assert "roswell" in cited(game, "place g2 A2")
    shows(game, damage=1, research=1)
    shows(game, "place g2 B2", damage=2, research=1)


def test_the_motherships_shot_counts_as_roswells_first_damage():
    shows(in_rooms(damaged=True, hard_tiles=[1], mothership=3), "end", damage=1, research=1)


def test_roswells_free_step_can_win_before_a_second_ship_hits():
    game = staged(damaged=True, research=15, purple="A15 A16", hand=HAND)
    shows(game, "place g2 A2", outcome="won", research=16, damage=1)


@pytest.mark.parametrize("town", [{}, {"city": "new-york", "damaged": True}, DAMAGED_WASHINGTON])
def test_no_other_side_learns_from_damage(town):
    shows(staged(purple="A16", hand=HAND, **town), "place g2 A2", damage=1, research=0)


def test_intact_new_york_has_one_robot():
    game = in_rooms("A2:g5", city="new-york", robots="C2:1")
    game.play("use A2")
    assert refused(game, "robot D2") == "new-york"
    shows(game, "scrap C2", "robot D2", robots={"D2": 4})


def test_damaged_new_york_has_two():
    game = in_rooms("A2:g5", city="new-york", damaged=True, robots="C2:1")
    shows(game, "use A2", "robot D2", robots={"C2": 1, "D2": 4})


@pytest.mark.parametrize(
    ("damaged", "workers", "robots", "energy"),
    [
        (False, "C2:g2 D2:g3", "A2:6", 5),
        (False, "C2:g2", "D2:3", 6),
        (True, "C2:g2", "D2:3", 6),
        (True, "", "C2:2 D2:3", 7),
    ],
)
def test_in_new_york_a_room_is_worth_1_more_for_each_robot_in_it(damaged, workers, robots, energy):
    game = in_rooms(workers, robots=robots, energy=0, city="new-york", damaged=damaged)
    shows(game, "use C2", energy=energy)


def test_intact_washingtons_first_roll_has_a_white_6_and_its_rerolls_need_none():
    game = staged(city="washington")
    assert len(game.legal_moves()) == 56 * 6
    assert refused(game, "roll g6 g6 g6 w1 w5") == "washington-six"
    shows(game, "roll g1 g1 g1 w1 w6", "place w1 A1", "roll g2 g2 g2 w2", hand="g2 g2 g2 w2")


def test_the_seed_gives_washington_its_6_in_every_round_and_rolls_the_other_white_die():
    whites = {
        tuple(game.position()["hand"][3:])
        for n in range(1, 61)
        for game in [gamecore.new("skies", city="washington", seed=n, position={"round": n})]
    }
    assert whites == {(f"w{face}", "w6") for face in range(1, 7)}


def test_damaged_washington_may_turn_one_die_of_either_colour_to_6():
    game = staged(**DAMAGED_WASHINGTON)
    game.play(f"roll {HAND}")
    assert listed(game, "boost") == ["g2", "w1", "w5"]
    assert refused(game, "boost g6") == "boost-six"
    assert refused(game, "boost g3") == "die-in-hand"
    shows(game, "boost w1", hand="g2 g2 g6 w5 w6", phase="dice")
    assert refused(game, "boost g2") == "boost-once"


def test_the_boost_is_gone_after_a_placement_or_a_reroll():
    game = staged(hand=HAND, **DAMAGED_WASHINGTON)
    game.play("place g2 A1")
    assert refused(game, "boost g2") == "boost-once"
    cited(game, "place w1 B1", "roll g1 g1 w1")
    assert refused(game, "boost g1") == "boost-once"


def test_the_boost_comes_back_each_round():
    game = in_rooms(boosted=True, mothership=3, **DAMAGED_WASHINGTON)
    shows(game, "end", f"roll {HAND}", "boost g2", hand="g2 g6 g6 w1 w5")


@pytest.mark.parametrize("town", [{"damaged": True}, {"city": "new-york"}, {"city": "washington"}])
def test_no_other_side_boosts(town):
    assert refused(staged(hand=HAND, **town), "boost g2") == "washington-boost"


@pytest.mark.parametrize(
    "name", ["roswell", "new-york", "washington-six", "washington-boost", "boost-once"]
)
def test_a_power_cites_its_tile_and_not_the_rule_text(name):
    rule = gamecore.rule(f"skies.{name}")
    assert rule.origin != "book" and "tile" in str(rule.source)
