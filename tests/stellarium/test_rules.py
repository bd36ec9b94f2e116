"""The rulebook, section by section. Expected values come from its text and from the rulings."""

from collections import Counter
from itertools import combinations

import pytest

import gamecore
from gamecore.lessons.examples import find_example
from gamecore.lessons.exercises import find_exercise
from gamecore.stellarium.rules.elements import total
from tests.stellarium.staging import NO_BOARD, beings, fact, passed, play, refused, seat, stage

ROLLED = {"entity": "nimbus", "dice": {"water": 6, "gas": 4}}
FIVE = ["dew", "haze", "geyser", "rust"]
CINDER = "create cinder, add t01, add t02, reveal flint"


def test_the_set_up():
    game = gamecore.new("stellarium", seed=1)
    position, box = game.position(), game.state.box
    assert len(position["display"]) == 6 and len(position["bag"]) == 49 - 12
    assert [box.planets[planet].pile for planet in position["planets"]] == [1, 2, 3, 4, 5, 6]
    for player in position["players"]:
        assert (len(player["hand"]), len(player["planets"])) == (6, 1)
        assert set(player["board"].values()) == {1}
    assert game.player == 0
    assert gamecore.new("stellarium", seed=2).position()["display"] != position["display"]


def test_a_collision_discards_its_tiles_and_ends_the_turn():
    game = play(stage(), CINDER)
    assert seat(game)["planets"] == ["dawn", "cinder"]
    assert game.position()["discards"] == ["t01", "t02"]
    assert "flint" in game.position()["planets"]
    assert (fact(game, "score"), game.player) == (1, 1)


def test_each_fault_in_a_collision_has_its_own_rule():
    assert refused(stage(), "create flint") == "planet-on-offer"
    assert refused(stage({"hand": ["t01"]}), "create cinder") == "collision-short"
    assert refused(stage({"hand": ["t41", "t02"]}), "create cinder") == "collision-exact"
    game = play(stage({"hand": ["t01", "t02", "t03", "t13"]}), "create cinder")
    assert refused(game, "add t03") == "collision"
    assert refused(game, "add t13") == "dead-end"
    assert refused(game, "add t07") == "own-tile"
    assert refused(game, "recycle t03") == "not-now"


@pytest.mark.parametrize("first", range(13, 44, 3))
def test_a_planet_is_offered_exactly_when_some_tiles_add_up(first):
    hand = ["t01", "t04", *(f"t{number}" for number in range(first, 50, 4)[:7])]
    game = stage({"hand": hand})
    box = game.state.box
    subsets = (tiles for size in range(1, 10) for tiles in combinations(hand, size))
    sums = {total(box.tiles[tile].core for tile in tiles) for tiles in subsets}
    for planet in game.position()["planets"]:
        assert (f"create {planet}" in game.legal_moves()) == (box.planets[planet].cost in sums)


@pytest.mark.parametrize(
    ("planets", "entities", "allowed"),
    [
        (1, [], True),
        (2, ["spark"], False),
        (2, ["spark*"], True),
        (2, ["spark", "rivet"], True),
        (3, [], True),
        (4, ["spark*", "rivet"], False),
        (4, ["spark*", "rivet*"], True),
    ],
)
def test_only_the_fourth_and_sixth_planets_have_a_gate(planets, entities, allowed):
    game = stage({"planets": FIVE[:planets], "entities": beings(*entities)})
    assert ("create cinder" in game.legal_moves()) == allowed
    assert allowed or refused(game, "create cinder") == "level-gate"


def test_the_gap_example():
    game = stage(test=ROLLED)
    assert fact(game, "gap gas") == 2
    assert fact(play(game, "spend gas -1 board"), "gap gas") == 3
    assert fact(play(game, "settle, inhabit dawn"), "entities") == 1


def test_a_gap_counts_when_water_is_the_lower_die():
    game = play(stage(), "life nimbus, ready, roll water 1, roll gas 4, settle")
    assert game.legal_moves() == ["inhabit dawn"]


@pytest.mark.parametrize(("plan", "mine", "theirs", "loose"), [(0, 0, 2, 1), (1, 1, 1, 0)])
def test_only_a_board_fragment_crosses_over(plan, mine, theirs, loose):
    game = find_example("stellarium/fragment-crosses-over").replay(plan)
    assert [fact(game, f"{where} gas") for where in ("board", "rival", "loose")] == [
        mine,
        theirs,
        loose,
    ]
    assert fact(game, "loose gas", 1) == 0


def test_a_fragment_moves_its_own_die_by_one_within_its_faces():
    game = stage(test=ROLLED)
    assert refused(game, "spend gas +1 board") == "faces"
    assert refused(game, "spend gas -2 board") == "fragment"
    assert refused(game, "spend fire -1 board") == "no-die"
    assert refused(game, "spend gas -1 loose") == "no-fragment"
    assert fact(play(stage(test=ROLLED, element_die=6), "spend gas 1 board"), "gap gas") == 1


def test_a_water_fragment_moves_every_gap():
    game = stage(test={"entity": "wisp", "dice": {"water": 4, "fire": 3, "gas": 2}})
    game.play("spend water +1 board")
    assert (fact(game, "gap fire"), fact(game, "gap gas")) == (2, 3)


def test_a_failure_gives_one_fragment_of_a_missed_element():
    game = stage(test={"entity": "wisp", "dice": {"water": 4, "fire": 3, "gas": 2}})
    assert refused(play(game, "settle"), "take gas") == "compensation"
    game.play("take fire")
    assert (fact(game, "loose fire"), fact(game, "entities"), game.player) == (1, 0, 1)


@pytest.mark.parametrize(("plan", "tokens"), [(0, 2), (1, 3)])
def test_affinity_gives_a_token_for_each_matching_icon(plan, tokens):
    game = find_example("stellarium/affinity").replay(plan)
    assert (fact(game, "tokens"), game.player, len(game.position()["display"])) == (tokens, 1, 6)


def test_a_planet_holds_one_life():
    assert refused(stage({"entities": beings("spark")}), "life nimbus") == "empty-planet"
    game = passed(stage({"entities": beings("spark"), "planets": ["dew"]}), "life nimbus")
    assert refused(game, "inhabit dawn") == "one-life"
    assert refused(game, "inhabit dusk") == "own-planet"


def test_evolving_rolls_the_test_of_the_evolved_side():
    game = stage({"entities": beings("nimbus")}, {"entities": beings("spark")})
    assert refused(game, "evolve spark") == "own-entity"
    failed = play(game.fork(), "evolve nimbus, ready, roll water 4, roll gas 1, settle, take gas")
    assert fact(failed, "levels") == 1
    assert fact(passed(game, "evolve nimbus"), "levels") == 2
    assert refused(stage({"entities": beings("nimbus*")}), "evolve nimbus") == "evolved"


def test_cycling_costs_a_fragment_of_the_affinity_but_not_the_action():
    game = play(stage({"loose": {"water": 1}}), "cycle krill board")
    assert refused(game, "reveal krill") == "reveal"
    play(game, "reveal rivet, cycle polyp loose, reveal flea")
    assert (game.position()["under"], game.player) == (["krill", "polyp"], 0)
    assert (fact(game, "rival water"), fact(game, "loose water")) == (2, 0)
    assert refused(stage({"board": NO_BOARD}), "cycle krill board") == "no-fragment"


def test_cards_under_the_deck_come_back_last():
    others = [entity for entity in stage().state.box.entities if entity not in ("krill", "flea")]
    game = play(stage(display=["krill"], under=["flea"], gone=others), "cycle krill board")
    assert game.legal_moves() == ["reveal flea", "reveal krill"]


@pytest.mark.parametrize(
    ("tile", "moves", "hand", "loose", "discards"),
    [
        ("t01", "draw t30", 1, {"gas": 1}, 0),
        ("t25", "draw t30, take metal", 1, {"metal": 1}, 0),
        ("t02", "draw t30, draw t31", 2, {}, 0),
        ("t14", "draw t30, draw t31, draw t32", 3, {}, 0),
        ("t04", "draw t30, draw t31, draw t32, keep t32", 2, {}, 1),
        ("t13", "draw t30, draw t31, draw t32, draw t33, draw t34, keep t31, keep t34", 3, {}, 2),
        ("t06", "draw t30, draw t31", 2, {"metal": 1}, 0),
    ],
)
def test_recycling_draws_one_then_gives_the_whole_remnant(tile, moves, hand, loose, discards):
    game = play(stage({"hand": [tile]}), f"recycle {tile}, {moves}")
    assert (len(seat(game)["hand"]), +Counter(seat(game)["loose"])) == (hand, loose)
    assert (seat(game, 1)["powers"], len(game.position()["discards"])) == ([tile], discards)
    assert (game.player, game.position()["phase"]) == (0, "action")


def test_an_empty_bag_gives_nothing_until_the_turn_ends():
    game = play(stage(None, {"hand": ["t07"]}, bag=[]), "recycle t03")
    assert (fact(game, "hand"), fact(game, "loose fire"), game.player) == (5, 1, 0)
    play(game, CINDER)
    assert game.position()["discards"] == [] and "t01" in game.position()["bag"]
    assert fact(play(game, "draw t01, draw t02"), "hand", 1) == 3 and game.player == 1


def test_passing_needs_no_action_and_two_passes_end_the_game():
    assert refused(stage(), "pass") == "pass"
    stuck = [{"hand": [f"t{n}" for n in tiles], "entities": beings(entity)}
             for tiles, entity in (((13, 14, 15), "spark*"), ((16, 23, 25), "rivet*"))]  # fmt: skip
    game = play(stage(*stuck), "pass")
    assert not game.over
    assert play(game, "pass").winners == [0, 1]
    interrupted = play(stage(None, stuck[1], turn=2), f"pass, {CINDER}, pass")
    assert not interrupted.over


def test_each_player_has_sixty_turns_at_most():
    game = play(stage(turn=119), CINDER)
    assert not game.over
    assert play(game, "life nimbus, ready, roll water 2, roll gas 2, settle, take gas").over


def test_the_game_ends_after_equal_turns():
    rich = {"hand": ["t01", "t02"], "planets": FIVE, "entities": beings("spark*", "rivet*")}
    assert play(stage({}, rich, turn=20), CINDER).over
    game = play(stage(rich, turn=19), CINDER)
    assert game.player == 1
    assert play(game, "life nimbus, ready, roll water 2, roll gas 2, settle, take gas").over


def test_the_score():
    game = find_example("stellarium/last-turn").replay()
    # Planets 2+3+3+1+3+1 and tokens 2; planets 2+3+6+5, tokens 3, Lode 7 and a tile.
    assert (game.rules.scores(game.state), game.winners) == ((15, 28), [1])


@pytest.mark.parametrize(
    ("name", "answer"),
    {"surplus": 0, "recycling": 5, "gate": 0, "affinity": 2, "levels": 2, "last-turn": 1}.items(),
)
def test_the_predictions(name, answer):
    assert find_exercise(f"stellarium/predict-{name}").answer() == answer


@pytest.mark.parametrize(
    "text",
    ["use", "use magic", "add t99", "spend gas", "spend gas up board", "roll gas 44", "life"],
)
def test_text_that_is_no_move(text):
    with pytest.raises(gamecore.NotAMove, match="Write it like"):
        stage().play(text)
