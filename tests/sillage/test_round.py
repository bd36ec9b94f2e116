"""The printed rules and our rulings, phase by phase."""

from collections import Counter

import pytest

import gamecore
from gamecore.engine.luck import Luck
from gamecore.lessons.examples import find_example
from gamecore.lessons.exercises import find_exercise
from gamecore.sillage.game import SILLAGE
from tests.sillage.staging import after, refused, staged

PACK = SILLAGE.bundled_pack()
EVERY_ALIEN = [alien.id for alien in PACK.aliens]


def mix(hand):
    actions = sum(card in PACK.action for card in hand)
    return actions, len(hand) - actions


def finished(pick, **setup):
    game = gamecore.new("sillage", seed=1, **setup)
    while not game.over:
        game.play(game.legal_moves()[pick])
    return game


@pytest.mark.parametrize("players", [3, 4, 5])
def test_navis_chooses_an_alien_and_takes_a_seventh_card(players):
    game = gamecore.new("sillage", players=players, seed=4)
    offer = game.position()["offer"]
    assert game.legal_moves() == [f"keep {alien}" for alien in offer]
    assert len(offer) == players
    assert refused(game, f"keep {min(set(EVERY_ALIEN) - set(offer))}") == "not-offered"
    position = after(game, f"keep {offer[1]}")
    assert (position["aliens"][0], sorted(position["aliens"])) == (offer[1], offer)
    assert [mix(hand) for hand in position["hands"]] == [(3, 3)] * players
    assert refused(game, "ask 4 2") == "usual-hand"
    assert refused(game, f"discard {position['hands'][0][0]}") == "not-now"
    assert mix(after(game, "extra poukram")["hands"][0]) == (3, 4)
    assert game.player == 0


def test_two_players_name_their_hands_before_seeing_a_card():
    game = gamecore.new("sillage", players=2, seed=4, position={"round": 2})
    game.play(game.legal_moves()[0])
    assert (game.player, len(game.legal_moves())) == (1, 7)
    assert refused(game, "ask 4 3") == "six-cards"
    assert after(game, "ask 4 2")["hands"] == [[], []]
    position = after(game, "ask 0 6", "extra action")
    assert [mix(hand) for hand in position["hands"]] == [(0, 6), (5, 2)]


def test_the_other_aliens_are_dealt_evenly():
    position = {"planet": "karst", "offer": ["blubs", "hottards", "twiggs"]}
    game = gamecore.new("sillage", chance="manual", position=position)
    game.play("keep hottards")
    assert refused(game, "draw pipits") == "not-there"
    dealt = Counter(SILLAGE.chance(game.state, Luck(seed)) for seed in range(1000))
    assert set(dealt) == {"draw blubs", "draw twiggs"}
    assert abs(dealt["draw blubs"] - 500) < 50  # three standard deviations


def test_two_plans_meet_the_same_planets():
    def planets(pick):
        game = gamecore.new("sillage", seed=9)
        while not game.over:
            game.play(game.legal_moves()[pick])
        return [e.values["planet"] for e in game.events() if e.kind == "planet"]

    assert planets(0) == planets(-1)


def test_players_take_turns_and_an_empty_hand_is_skipped():
    game = staged("", "reactor foundry//market orchard")
    assert refused(game, "play market") == "not-in-hand"
    position = after(game, "play reactor", "discard market")
    assert position["tables"] == [{"reactor": "red3"}, {}, {}]
    assert (position["discards"]["actions"], game.player) == (["market"], 0)


@pytest.mark.parametrize(
    ("table", "implants"),
    [("reactor", True), ("reactor foundry", True), ("foundry orchard market", False), ("", False)],
)
def test_one_colour_must_reach_its_threshold(table, implants):
    position = after(staged(table, "spy"), "discard spy")
    assert position["won"][0] == ({"hottards": 1} if implants else {})
    assert ("hottards" in position["discards"]["aliens"]) != implants


def test_the_round_is_cleared_and_navis_moves_on():
    position = after(staged("reactor/orchard", "spy", planet="karst"), "discard spy")
    assert position["won"] == [{"hottards": 2}, {}, {}]
    assert position["discards"]["actions"] == ["orchard", "reactor", "spy"]
    assert position["discards"]["planets"] == ["karst"]
    assert (position["round"], position["navis"], position["tables"]) == (2, 1, [{}, {}, {}])


@pytest.mark.parametrize(
    ("tables", "threshold", "winners"),
    [
        ("gyro/", False, [0]),
        ("reactor/orchard market", False, [0]),
        ("reactor foundry/biodome orchard", False, []),
        ("/", False, []),
        ("reactor/market", True, [1]),  # Ondine asks for red 4, blue 3 or green 2
        ("reactor/orchard", True, []),
        ("reactor foundry/market", True, [0]),
        ("biodome/embassy", True, []),
    ],
)
def test_the_two_player_contest(tables, threshold, winners):
    game = staged(tables, "spy", planet="ondine", players=2, setup={"duel_threshold": threshold})
    assert [p for p, won in enumerate(after(game, "discard spy")["won"]) if won] == winners


def test_a_player_without_an_alien_still_contests():
    game = staged("orchard/reactor", "spy", players=2, aliens=["hottards", None])
    assert after(game, "discard spy")["won"] == [{}, {}]


def test_the_last_aliens_go_in_seat_order_from_the_reshuffled_discards():
    position = {"round": 3, "won": [EVERY_ALIEN[2:]], "decks": {"aliens": []}}
    game = gamecore.new("sillage", players=4, seed=0, position=position)
    assert "reshuffle" in [event.kind for event in game.events()]
    position = after(game, "keep grumls")
    assert position["aliens"] == [None, None, "grumls", "hottards"]
    assert [len(hand) for hand in position["hands"]] == [6] * 4


def test_the_game_ends_when_every_alien_is_won():
    game = staged("reactor", "spy", aliens=["hottards"], won=[[], EVERY_ALIEN[1:]])
    game.play("discard spy")
    assert (game.over, game.winners) == (True, [1])


@pytest.mark.parametrize(
    ("setup", "rounds"),
    [({}, 5), ({"players": 2}, 6), ({"rounds": 6}, 6), ({"rounds": 10}, 10), ({"rounds": 15}, 15)],
)
def test_game_lengths(setup, rounds):
    only_discarding = finished(-1, **setup)
    assert only_discarding.position()["round"] == rounds


def test_a_game_to_the_last_alien():
    assert sum(map(len, finished(0, players=5, rounds="ALL").position()["won"])) == 25
    endless = staged("", "spy", setup={"rounds": "all"}, round=100, turn=0)
    endless.play("discard spy")
    assert endless.over


@pytest.mark.parametrize(
    "setup",
    [
        *({"players": players} for players in (1, 6, "3", True, 2.5, None)),
        *({"rounds": rounds} for rounds in (0, 7, "ten", 5.0, True, [5])),
        {"duel_threshold": "yes"},
        {"player": 3},
    ],
)
def test_a_setup_that_does_not_exist(setup):
    with pytest.raises(gamecore.BadSetup, match=next(iter(setup))):
        gamecore.new("sillage", **setup)


@pytest.mark.parametrize(
    ("name", "plan", "won"),
    [
        ("one-colour", 0, [{"hottards": 1}, {}, {"twiggs": 1}]),
        ("turning", 0, [{"skarns": 3}, {}, {}]),
        ("turning", 1, [{}, {}, {}]),
        ("contest", 0, [{"yetuks": 3}, {}]),
        ("contest", 1, [{}, {}]),
        ("contest-threshold", 0, [{}, {"kelpies": 3}]),
    ],
)
def test_who_implants_in_the_examples(name, plan, won):
    assert find_example(f"sillage/{name}").replay(plan).position()["won"] == won


def test_the_examples_of_the_habitat_bonus():
    def value(name, plan):
        return SILLAGE.facts(find_example(name).replay(plan).state, 0)["alien-value"]

    assert (value("sillage/hottards", 0), value("sillage/hottards", 1)) == (2, 1)
    assert value("sillage/aquatic-bonus", 0) == 4


def test_the_tie_break_and_the_shared_win():
    example = find_example("sillage/tie-break")
    assert [example.replay(plan).winners for plan in (0, 1)] == [[0], [0, 1]]


def test_the_answers_of_the_predictions():
    answers = {"value": 2, "mixed-colours": 0, "hand": 7, "compulsory": 0, "shield": 1}
    answers |= {"tie-break": 0, "duel": 0}
    assert {n: find_exercise(f"sillage/predict-{n}").answer() for n in answers} == answers
